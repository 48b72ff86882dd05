"""The functions that give lists of lists: groups, sets, runs, sums, covers, and a grid's lines."""

import math
from collections.abc import Callable, Sequence
from itertools import combinations, product
from typing import Any, TypeVar

from ..language.expressions import build
from ..language.expressions.call import Call
from ..runtime.core import limits
from ..runtime.core.faults import Fault
from ..runtime.core.lists import may_repeat
from ..runtime.core.machine import Machine, spend
from ..runtime.core.numbers import Number, add, lowest_bit
from ..runtime.core.picks import subsets
from ..runtime.core.subset import inlined
from ..typed.expressions import Exists, Expr, Filter, ZoneNamed
from ..typed.primitives import Primitive, Sees
from ..typed.types import NUMBER, PIECES, TRUTH, UNKNOWN, ZONE, list_of
from .declare import BY_ANYTHING, BY_NUMBER, LIST, ListBy, composed, function

T = TypeVar("T")
Keys = Sequence[Any]
# No set that is tried comes near it, and native arithmetic does not overflow above it.
_FAR_BELOW = -1000 * limits.NUMBER
_LARGEST_BIT, _FEW_KEYS = 30, 14
_SEARCHES: dict[str, Any] = {"sees": Sees.ORDER, "takes_machine": True, "never_repeats": True}


def _grouped(items: Sequence[T], keys: Keys) -> dict[Any, list[T]]:
    found: dict[Any, list[T]] = {}
    for member, key in zip(items, keys, strict=True):
        found.setdefault(key, []).append(member)
    return found


def _allow(machine: Machine, already: int, ways: int, size: int) -> None:
    if already + ways > limits.MOVES:
        message = f"there are more than the limit of {limits.MOVES:,} groups to go through here"
        raise Fault("limit", message, "Look among fewer things.")
    spend(machine, ways * (2 + size))


@function(
    "groups(hand by suit)",
    "{0} grouped by {by}",
    [BY_ANYTHING],
    list_of,
    sees=Sees.ORDER,
    shortens=True,
)
def groups(items: Sequence[T], keys: Keys) -> list[tuple[T, ...]]:
    return [tuple(group) for group in _grouped(items, keys).values()]


@function(
    "sets(hand by rank, 3)",
    "the sets of {1} or more in {0} with the same {by}",
    [BY_ANYTHING, NUMBER],
    list_of,
    **_SEARCHES,
)
def sets(machine: Machine, items: Sequence[T], keys: Keys, fewest: Number) -> list[tuple[T, ...]]:
    found: list[tuple[T, ...]] = []
    if not may_repeat(keys, math.ceil(fewest)):
        return found
    for group in _grouped(items, keys).values():
        if len(group) >= fewest:
            for size in range(max(math.ceil(fewest), 1), len(group) + 1):
                _allow(machine, len(found), math.comb(len(group), size), size)
                found += combinations(group, size)
    return found


def _steps_by_suit(keys: Keys, suits: Keys) -> dict[Any, int]:
    """A bit for each key. Empty unless they are all small whole numbers."""
    masks: dict[Any, int] = {}
    for key, suit in zip(keys, suits, strict=True):
        if type(key) is not int or not 0 <= key <= _LARGEST_BIT:
            return {}
        step: int = key
        masks[suit] = masks.get(suit, 0) | 1 << step
    return masks


def _in_threes(mask: int) -> int:
    """Those of its bits that stand in a row of three or more."""
    lowest = mask & mask >> 1 & mask >> 2
    return lowest | lowest << 1 | lowest << 2


def _is_in(mask: int, bit: int) -> bool:
    return mask >> bit & 1 == 1


@function(
    "runs(hand by value per suit, 3)",
    "the runs of {1} or more in {0} by {by}, within one {per}",
    [ListBy((NUMBER, None)), NUMBER],
    list_of,
    **_SEARCHES,
)
def runs(
    machine: Machine, items: Sequence[T], keys: Keys, suits: Keys, fewest: Number
) -> list[tuple[T, ...]]:
    masks = _steps_by_suit(keys, suits) if fewest > 2 else {}
    if masks and not any(_in_threes(mask) for mask in masks.values()):
        return []
    suit_steps: dict[Any, dict[Any, list[T]]] = {}
    starts: list[tuple[dict[Any, list[T]], Any]] = []
    for member, key, suit in zip(items, keys, suits, strict=True):
        if masks and not _is_in(_in_threes(masks[suit]), key):
            continue
        if suit not in suit_steps:
            suit_steps[suit] = {}
        steps = suit_steps[suit]
        if key not in steps:
            starts.append((steps, key))
        steps.setdefault(key, []).append(member)
    found: list[tuple[T, ...]] = []
    for steps, start in starts:
        ladder: list[list[T]] = []
        while len(steps) >= fewest and start + len(ladder) in steps:
            ladder.append(steps[start + len(ladder)])
            spend(machine, 10)
            if len(ladder) >= fewest:
                _allow(machine, len(found), math.prod(len(step) for step in ladder), len(ladder))
                found += product(*ladder)
    return found


@function(
    "sums(table by value, 15)",
    "the sets of one or more in {0} whose {by} adds up to {last}",
    [BY_NUMBER, NUMBER],
    list_of,
    **_SEARCHES,
)
def sums(
    machine: Machine, items: Sequence[T], keys: Keys, total: Number
) -> Sequence[tuple[T, ...]]:
    if type(total) is not int or not 0 <= total <= _LARGEST_BIT or len(keys) > _FEW_KEYS:
        return _sums_by_trial(machine, items, keys, total)
    lasts = _last_items(keys, len(keys), total)
    if lasts < 0:
        return _sums_by_trial(machine, items, keys, total)
    if not lasts:
        return ()
    found: list[tuple[T, ...]] = []
    _add_sums(items, keys, lasts, total, (), found)
    spend(machine, 20 * len(found))
    return found


@inlined
def _last_items(keys: Keys, stop: int, total: int) -> int:
    """A bit for each item that ends a set with this total, or -1 unless all keys are small."""
    sums_made, lasts, up_to_total = 1, 0, (2 << total) - 1
    for index in range(stop):
        key = keys[index]
        if type(key) is not int or not 0 < key <= _LARGEST_BIT:
            return -1
        with_it = sums_made << key & up_to_total
        lasts |= with_it >> total << index
        sums_made |= with_it
    return lasts


def _add_sums(
    items: Sequence[T],
    keys: Sequence[int],
    lasts: int,
    total: int,
    later: tuple[T, ...],
    found: list[tuple[T, ...]],
) -> None:
    """Each set that makes the total, followed by `later`. No try is in vain."""
    while lasts:
        index = lowest_bit(lasts)
        lasts &= lasts - 1
        chosen = (items[index], *later) if later else (items[index],)
        rest = total - keys[index]
        if rest:
            _add_sums(items, keys, _last_items(keys, index, rest), rest, chosen, found)
        else:
            found.append(chosen)


def _sums_by_trial(
    machine: Machine, items: Sequence[T], keys: Keys, total: Number
) -> list[tuple[T, ...]]:
    # A set that has passed the total by more than all the negative keys can be given up.
    fewest = 0
    for key in keys:
        if key < 0:
            fewest = max(fewest + key, _FAR_BELOW)
    found: list[tuple[T, ...]] = []
    # Each set that is tried: what it lacks, its last item, and the set that it is one more than.
    tried = [(total, 0, 0)]
    for index, key in enumerate(keys):
        if total - key < fewest:
            continue
        for smaller in range(len(tried)):
            lacking = tried[smaller][0] - key
            if lacking >= fewest:
                tried.append((lacking, index, smaller))
                if lacking == 0:
                    found.append(_last_set(items, tried))
        if len(tried) > 100:
            _allow(machine, len(tried), 0, 0)
            spend(machine, 8 * len(tried))
    return found


def _last_set(items: Sequence[T], tried: Sequence[tuple[Any, int, int]]) -> tuple[T, ...]:
    chosen: list[T] = []
    place = len(tried) - 1
    while place:
        _, index, place = tried[place]
        chosen.append(items[index])
    return tuple(chosen[::-1])


@function(
    "combinations(hand, 5)",
    "every way to take {1} of {0}",
    [LIST, NUMBER],
    list_of,
    is_addition=True,
    **_SEARCHES,
)
def ways_to_take(machine: Machine, items: Sequence[T], count: Number) -> list[tuple[T, ...]]:
    return subsets(machine, items, (count,))


def _groups_in_a_list(call: Call) -> Expr:
    items = call.items()
    if items.type.shape.depth < 2 and items.type.shape.kind != "unknown":
        return build.as_list(
            call.misused("'best_cover' chooses among groups, such as sets and runs")
        )
    return items


def cover_of(machine: Machine, all_groups: Sequence[Sequence[T]], keys: Keys) -> list[Sequence[T]]:
    """Of several that are worth as much, the one that takes the earliest groups."""
    useful = [index for index in range(len(keys)) if keys[index] > 0]
    best: list[int] = []
    best_total: Number = 0
    # Each: the groups taken, their total, and the later groups that overlap none of them.
    pending: list[tuple[list[int], Number, list[int]]] = [([], 0, useful)]
    while pending:
        taken, total, free = pending.pop()
        if total > best_total:
            best, best_total = taken, total
        for place in range(len(free) - 1, -1, -1):
            group = all_groups[free[place]]
            spend(machine, 20 + 3 * len(group) * (len(free) - place))
            rest = [
                n for n in free[place + 1 :] if not any(item in group for item in all_groups[n])
            ]
            pending.append((taken + [free[place]], add(total, keys[free[place]]), rest))  # noqa: RUF005
    return [all_groups[index] for index in best]


@composed(
    "best_cover(melds by sum(it by value))",
    "those of {0} that do not overlap, and have the highest total {by}",
    is_addition=True,
)
def best_cover(call: Call) -> Expr:
    primitive = Primitive(cover_of, takes_machine=True, shortens=True)
    return build.binding(
        _groups_in_a_list(call),
        lambda items: build.apply(
            primitive, items.type, items, build.present(call.keys(items, NUMBER))
        ),
    )


def first_free(zones: Sequence[int]) -> int:
    if not zones:
        raise Fault("limit", "all of these zones are in use", "Give the zone a higher 'count'.")
    return zones[0]


@composed("new(meld)", "a new one of {0}", is_addition=True)
def new(call: Call) -> Expr:
    zones = call.argument(0)
    if (
        isinstance(zones, Filter)
        and isinstance(zones.items, ZoneNamed)
        and zones.items.zone.as_needed
    ):
        zones = zones.items
    if zones.type.kind != "list" or zones.type.element.kind != "zone":
        return (
            call.misused("'new' takes a zone that has a 'count'")
            if zones.type != UNKNOWN
            else zones
        )
    free = build.filtered(
        zones, lambda zone: build.negate(Exists(call.span, TRUTH, build.as_list(zone)))
    )
    return build.apply(Primitive(first_free, instant=True), zones.type.element, free)


def columns(items: Sequence[T], width: int) -> list[tuple[T, ...]]:
    return [
        tuple([items[index] for index in range(column, len(items), width)])
        for column in range(min(width, len(items)))
    ]


def rows(items: Sequence[T], width: int) -> list[tuple[T, ...]]:
    return [tuple(items[start : start + width]) for start in range(0, len(items), width)]


def _declare_lines(body: Callable[..., Any]) -> None:
    @composed(f"{body.__name__}(grid)", f"the {body.__name__} of {{0}}")
    def check(call: Call) -> Expr:
        grid = call.argument(0, ZONE)
        widths = {call.scope.catalog.zones[str(name)].columns for name in grid.type.choices}
        if grid.type.kind == "zone" and (len(widths) != 1 or 0 in widths):
            return call.misused("this zone has no 'columns'")
        width = build.constant(max(widths, default=1), call.span)
        primitive = Primitive(body, Sees.ORDER, shortens=True)
        return build.apply(primitive, list_of(PIECES), build.as_list(grid), width)


_declare_lines(columns)
_declare_lines(rows)
