"""The built-in functions of the rule language. None changes the game.

One that goes `by` something takes the items and, beside them, each item's key.
"""

import math
from collections.abc import Sequence
from itertools import combinations, pairwise, product
from typing import Any, TypeVar

from . import faults
from .faults import Fault, whole
from .machine import Machine, spend

T = TypeVar("T")
Items = Sequence[T]
Keys = Sequence[Any]

round_down, round_up = math.floor, math.ceil


def too_long() -> Fault:
    message = f"this makes a list longer than the limit of {faults.LIST:,} items"
    return Fault("limit", message, "Use a shorter range or list.")


def within_limit(number: float) -> float:
    if abs(number) > faults.NUMBER:
        raise OverflowError
    return number


def divide(a: float, b: float) -> float:
    quotient = within_limit(a / b)
    return int(quotient) if quotient == int(quotient) else quotient


def numbers(lowest: float, highest: float) -> range:
    found = range(whole(lowest, "the start of a range"), whole(highest, "a count") + 1)
    if found.stop - found.start > faults.LIST:
        raise too_long()
    return found


def single(item: T | None) -> tuple[T, ...]:
    return () if item is None else (item,)


def join(*lists: Items[T]) -> tuple[T, ...]:
    joined: list[T] = []
    for items in lists:
        joined += items
        if len(joined) > faults.LIST:
            raise too_long()
    return tuple(joined)


def without(items: Items[T], unwanted: Items[T]) -> list[T]:
    excluded = set(unwanted) if len(unwanted) > 8 else unwanted
    return [item for item in items if item not in excluded]


def same_items(a: Items[T], b: Items[T]) -> bool:
    return sorted(a, key=repr) == sorted(b, key=repr)


def first(items: Items[T]) -> T | None:
    return items[0] if items else None


def last(items: Items[T]) -> T | None:
    return items[-1] if items else None


def only(items: Items[T]) -> T | None:
    return items[0] if len(items) == 1 else None


def item(items: Items[T], number: float) -> T | None:
    index = whole(number, "a position") - 1
    return items[index] if 0 <= index < len(items) else None


def seat(seats: Items[int], number: float) -> int:
    if number not in range(1, len(seats) + 1):
        message = f"there is no seat {number} at a table of {len(seats)}"
        raise Fault("no-seat", message, "Seats are counted from 1.")
    return int(number) - 1


def first_few(items: Items[T], count: float) -> Items[T]:
    return items[: max(whole(count, "a count"), 0)]


def last_few(items: Items[T], count: float) -> Items[T]:
    return first_few(items[::-1], count)


def max_of(keys: Keys) -> Any:
    return max(keys, default=0)


def min_of(keys: Keys) -> Any:
    return min(keys, default=0)


def highest(items: Items[T], keys: Keys) -> T | None:
    return items[keys.index(max(keys))] if items else None


def lowest(items: Items[T], keys: Keys) -> T | None:
    return items[keys.index(min(keys))] if items else None


def _with_key(items: Items[T], keys: Keys, wanted: Any) -> list[T]:
    return [item for item, key in zip(items, keys, strict=True) if key == wanted]


def most(items: Items[T], keys: Keys) -> list[T]:
    return _with_key(items, keys, max_of(keys))


def least(items: Items[T], keys: Keys) -> list[T]:
    return _with_key(items, keys, min_of(keys))


def in_order(items: Items[T], keys: Keys) -> list[T]:
    return [items[index] for index in sorted(range(len(items)), key=keys.__getitem__)]


def distinct(keys: Keys) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(keys))


def consecutive(keys: Keys) -> bool:
    return all(b - a == 1 for a, b in pairwise(sorted(keys)))


def _grouped(items: Items[T], keys: Keys) -> dict[Any, list[T]]:
    found: dict[Any, list[T]] = {}
    for member, key in zip(items, keys, strict=True):
        found.setdefault(key, []).append(member)
    return found


def groups(items: Items[T], keys: Keys) -> list[tuple[T, ...]]:
    return list(map(tuple, _grouped(items, keys).values()))


def columns(items: Items[T], width: int) -> list[tuple[T, ...]]:
    return [tuple(items[column::width]) for column in range(min(width, len(items)))]


def rows(items: Items[T], width: int) -> list[tuple[T, ...]]:
    return [tuple(items[start : start + width]) for start in range(0, len(items), width)]


def _allow(machine: Machine, already: int, ways: int, size: int) -> None:
    if already + ways > faults.MOVES:
        raise faults.too_many_moves()
    spend(machine, ways * (2 + size))


def subsets(machine: Machine, items: Items[T], sizes: Sequence[float]) -> list[tuple[T, ...]]:
    found: list[tuple[T, ...]] = []
    for wanted in sizes if isinstance(sizes, range) else dict.fromkeys(sizes):
        size = wanted if type(wanted) is int else whole(wanted, "a pick's count")
        if 0 <= size <= len(items):
            if len(items) > 7:
                _allow(machine, len(found), math.comb(len(items), size), size)
            found += combinations(items, size)
    return found


def sets(machine: Machine, items: Items[T], keys: Keys, fewest: float) -> list[tuple[T, ...]]:
    found: list[tuple[T, ...]] = []
    for group in _grouped(items, keys).values():
        if len(group) >= fewest:
            found += subsets(machine, group, range(max(math.ceil(fewest), 1), len(group) + 1))
            _allow(machine, len(found), 0, 0)
    return found


def runs(
    machine: Machine, items: Items[T], keys: Keys, suits: Keys, fewest: float
) -> list[tuple[T, ...]]:
    steps = _grouped(items, list(zip(suits, keys, strict=True)))
    found: list[tuple[T, ...]] = []
    for suit, start in steps:
        ladder: list[list[T]] = []
        while (suit, start + len(ladder)) in steps:
            ladder.append(steps[suit, start + len(ladder)])
            spend(machine, 3)
            if len(ladder) >= fewest:
                _allow(machine, len(found), math.prod(map(len, ladder)), len(ladder))
                found += product(*ladder)
    return found


def sums(machine: Machine, items: Items[T], keys: Keys, total: float) -> list[tuple[T, ...]]:
    """Every way to choose one or more items whose keys add up to the total."""
    # With no negative keys, a set that has passed the total can be given up.
    ceiling = total - sum(key for key in keys if key < 0) if keys and min(keys) < 0 else total
    found: list[tuple[T, ...]] = []
    partial: list[tuple[float, tuple[T, ...]]] = [(0, ())]
    for index, key in enumerate(keys):
        if key > ceiling:
            continue
        for reached, chosen in partial[:]:
            reached += key
            if reached <= ceiling:
                chosen += (items[index],)
                partial.append((reached, chosen))
                if reached == total:
                    found.append(chosen)
        if len(partial) > 100:
            _allow(machine, len(partial), 0, 0)
            spend(machine, 4 * len(partial))
    return found


def unlike_pieces(machine: Machine, pieces: Items[int]) -> Items[int]:
    """The pieces, with identical ones in one zone offered only once."""
    twins, at = machine.layout.twins, machine.at
    found: dict[tuple[int, int], int] = {}
    for piece in pieces:
        found.setdefault((twins[piece], at[piece]), piece)
    return list(found.values())


def unlike_sets(machine: Machine, choices: Items[tuple[int, ...]]) -> Items[tuple[int, ...]]:
    twins, at = machine.layout.twins, machine.at
    found: dict[tuple[tuple[int, int], ...], tuple[int, ...]] = {}
    for pieces in choices:
        found.setdefault(tuple(sorted([(twins[piece], at[piece]) for piece in pieces])), pieces)
    return list(found.values())


def places(machine: Machine, pieces: Items[int]) -> tuple[tuple[int, int], ...]:
    return tuple([(machine.at[p], machine.zones[machine.at[p]].index(p)) for p in pieces])


def at_places(machine: Machine, chosen: Items[tuple[int, int]]) -> tuple[int, ...]:
    return tuple([machine.zones[zone][index] for zone, index in chosen])
