"""The primitives, as the manual words them, written apart from their declarations."""

import math
from fractions import Fraction
from itertools import combinations, product


class Failure(Exception):
    """The rules fail, with this code."""


def need(value):
    if value is None:
        raise Failure("nothing")
    return value


def whole(number):
    if number != int(number):
        raise Failure("not-whole")
    return int(number)


def exact(number):
    number = Fraction(number)
    if number.denominator > 10**18:
        number = Fraction(round(number * 10**18), 10**18)
    if abs(number) > 10**15:
        raise Failure("limit")
    return int(number) if number.denominator == 1 else number


def once_each(items):
    return [item for index, item in enumerate(items) if item not in items[:index]]


def with_key(items, keys, key):
    return [item for item, own in zip(items, keys, strict=True) if own == key]


def groups(items, keys):
    return [with_key(items, keys, key) for key in once_each(keys)]


def sets(items, keys, fewest):
    return [
        list(chosen)
        for group in groups(items, keys)
        for size in range(1, len(group) + 1)
        for chosen in combinations(group, size)
        if size >= fewest
    ]


def runs(items, keys, suits, fewest):
    pairs, found = list(zip(suits, keys, strict=True)), []
    for suit, start in once_each(pairs):
        for size in range(1, len(items) + 1):
            rungs = [with_key(items, pairs, (suit, start + step)) for step in range(size)]
            found += map(list, product(*rungs)) if size >= fewest else []
    return found


def sums(items, keys, total):
    """In the order of counting in binary, with the first item as the lowest digit."""
    ways = ([n for n in range(len(items)) if mask >> n & 1] for mask in range(1, 2 ** len(items)))
    return [[items[n] for n in way] for way in ways if sum(keys[n] for n in way) == total]


def seat(number, seats):
    if number not in range(1, seats + 1):
        raise Failure("no-seat")
    return number - 1


def most(items, keys):
    return with_key(items, keys, max(keys)) if items else []


def least(items, keys):
    return with_key(items, keys, min(keys)) if items else []


def item(items, number):
    return items[number - 1] if 1 <= whole(number) <= len(items) else None


def refined_ranks(ranks, keys):
    both = list(zip(ranks, keys, strict=True))
    return [sorted(once_each(both)).index(pair) for pair in both]


def cover_of(groups, keys):
    useful = [n for n, key in enumerate(keys) if key > 0]
    ways = [way for size in range(len(useful) + 1) for way in combinations(useful, size)]
    apart = [
        w for w in ways if all({*groups[a]}.isdisjoint(groups[b]) for a, b in combinations(w, 2))
    ]
    return [groups[n] for n in min(apart, key=lambda way: (-sum(keys[n] for n in way), way))]


def first_free(zones):
    if not zones:
        raise Failure("limit")
    return zones[0]


def seats_on(order, playing, seats):
    place = 0
    for _ in range(abs(whole(seats)) if playing else 0):
        place += 1 if seats > 0 else -1
        while order[place % len(order)] not in playing:
            place += 1 if seats > 0 else -1
    return order[place % len(order)]


FUNCTIONS = {
    "item_at": item,
    "repeats": lambda count: count,
    "last_given": lambda items: item(items, len(items)),
    "product": lambda numbers: exact(math.prod(numbers)),
    "greatest": max,
    "refined_ranks": refined_ranks,
    "ways_to_take": lambda items, n: (
        list(map(list, combinations(items, whole(n)))) if n >= 0 else []
    ),
    "cover_of": cover_of,
    "first_free": first_free,
    "last_of_each": lambda items, keys: [group[-1] for group in groups(items, keys)],
    "seats_on": seats_on,
    "from_to": lambda low, high: list(range(whole(low), whole(high) + 1)),
    "without": lambda items, others: [item for item in items if item not in others],
    "same_items": lambda a, b: len(a) == len(b) and all(a.count(x) == b.count(x) for x in a),
    "in_same_order": lambda a, b: a == b,
    "distinct": once_each,
    "all_same": lambda keys: len(once_each(keys)) <= 1,
    "highest": lambda items, keys: item(most(items, keys), 1),
    "lowest": lambda items, keys: item(least(items, keys), 1),
    "most": most,
    "least": least,
    "in_order": lambda items, keys: [
        x for k in sorted(set(keys)) for x in with_key(items, keys, k)
    ],
    "reverse": lambda items: items[::-1],
    "first": lambda items: item(items, 1),
    "last": lambda items: item(items, len(items)),
    "first_few": lambda items, count: items[: max(whole(count), 0)],
    "last_few": lambda items, count: items[::-1][: max(whole(count), 0)],
    "only": lambda items: items[0] if len(items) == 1 else None,
    "item": item,
    "form_a_run": lambda keys: (
        len(keys) < 2 or sorted(keys) == [min(keys) + n for n in range(len(keys))]
    ),
    "groups": groups,
    "sets": sets,
    "runs": runs,
    "sums": sums,
    "columns": lambda items, width: groups(items, [n % width for n in range(len(items))]),
    "rows": lambda items, width: groups(items, [n // width for n in range(len(items))]),
    "max": max,
    "min": min,
    "max_of": lambda numbers: max(numbers) if numbers else 0,
    "min_of": lambda numbers: min(numbers) if numbers else 0,
    "without_sign": abs,
    "round_down": math.floor,
    "round_up": math.ceil,
    "player_in_seat": seat,
}
