"""What a pick can choose between: its combinations and its places."""

import math
from collections.abc import Hashable, Sequence
from itertools import combinations
from typing import Any, TypeVar

from . import faults, limits
from .identical_pieces import is_picked_blind, kind_of, marks_of
from .lists import distinct
from .machine import Machine, spend
from .moves import Move
from .numbers import Number, whole

T = TypeVar("T")
Place = tuple[int, int]
# So few things have too few combinations to be worth counting.
_FEW = 7


def _sizes(counts: Sequence[Number], most: int) -> list[int]:
    sizes: list[int] = []
    for count in distinct(counts) if len(counts) > 1 else counts:
        size = count if type(count) is int else whole(count, "a pick's count")
        if 0 <= size <= most:
            sizes.append(size)
    return sizes


def subset_sizes(machine: Machine, length: int, counts: Sequence[Number]) -> list[int]:
    """Those that a list of this length allows. Pays for all the ways to take so many."""
    sizes, all_ways = _sizes(counts, length), 0
    if length > _FEW or len(counts) > _FEW:
        for size in sizes:
            ways = math.comb(length, size)
            all_ways += ways
            if all_ways > limits.WAYS:
                raise faults.too_many_ways()
            spend(machine, ways * (2 + size))
    return sizes


def subsets(machine: Machine, items: Sequence[T], counts: Sequence[Number]) -> list[tuple[T, ...]]:
    """Every way to take so many of these different things, in the order of the list."""
    found: list[tuple[T, ...]] = []
    for size in subset_sizes(machine, len(items), counts):
        found += combinations(items, size)
    return found


def offered_subsets(
    machine: Machine, items: Sequence[T], counts: Sequence[Number]
) -> list[tuple[T, ...]]:
    """For a last pick that nothing narrows, so that the native engine need only count them."""
    return subsets(machine, items, counts)


def value_subsets(
    machine: Machine, items: Sequence[T], counts: Sequence[Number]
) -> list[tuple[T, ...]]:
    """Of a list in which a number or word may come twice, and so be picked twice."""
    return _unlike_subsets(machine, items, items, counts)


def piece_subsets(
    machine: Machine,
    pieces: Sequence[int],
    counts: Sequence[Number],
    earlier: Sequence[int],
    most: int,
    seat: int,
    blind: Sequence[int],
) -> list[tuple[int, ...]]:
    """Where there would be more than `most`, identical pieces are taken as one from the start.

    Those that are picked blind stay apart, for as long as there are not too many moves.
    """
    if len(pieces) > _FEW:
        ways = sum(math.comb(len(pieces), size) for size in _sizes(counts, len(pieces)))
        if most < ways <= limits.MOVES:
            for piece in pieces:
                if is_picked_blind(machine, piece, seat, blind):
                    return subsets(machine, pieces, counts)
        if ways > most:
            marks = marks_of(machine, pieces, earlier)
            kinds = [kind_of(machine, piece, marks) for piece in pieces]
            return _unlike_subsets(machine, pieces, kinds, counts)
    return subsets(machine, pieces, counts)


def _unlike_subsets(
    machine: Machine, items: Sequence[T], kinds: Sequence[Hashable], counts: Sequence[Number]
) -> list[tuple[T, ...]]:
    places: dict[Hashable, list[int]] = {}
    for index, kind in enumerate(kinds):
        places.setdefault(kind, []).append(index)
    if len(places) == len(items):
        return subsets(machine, items, counts)
    found: list[tuple[T, ...]] = []
    for size in _sizes(counts, len(items)):
        ways = _shares(machine, list(places.values()), size, limits.WAYS - len(found))
        found += [tuple([items[index] for index in way]) for way in sorted(ways)]
    return found


def _shares(machine: Machine, groups: list[list[int]], size: int, most: int) -> list[list[int]]:
    """Every way to take `size` in all, taking the first few of each group."""
    left = [0] * (len(groups) + 1)
    for index in range(len(groups) - 1, -1, -1):
        left[index] = left[index + 1] + len(groups[index])
    ways: list[list[int]] = []
    pending: list[tuple[int, list[int]]] = [(0, [])]
    while pending:
        index, taken = pending.pop()
        spend(machine, 10 + len(taken))
        wanted = size - len(taken)
        if not wanted:
            if len(ways) >= most:
                raise faults.too_many_ways()
            ways.append(sorted(taken))
            continue
        for count in range(max(wanted - left[index + 1], 0), min(wanted, len(groups[index])) + 1):
            pending.append((index + 1, taken + groups[index][:count]))
    return ways


def places(machine: Machine, pieces: Sequence[int]) -> tuple[Place, ...]:
    return tuple([(machine.at[p], machine.zones[machine.at[p]].index(p)) for p in pieces])


def places_of_each(machine: Machine, choices: Sequence[Sequence[int]]) -> list[tuple[Place, ...]]:
    return [places(machine, pieces) for pieces in choices]


def piece_at(machine: Machine, place: Place | None) -> int | None:
    return None if place is None else machine.zones[place[0]][place[1]]


def pieces_at(machine: Machine, chosen: Sequence[Place]) -> tuple[int, ...]:
    return tuple([machine.zones[zone][index] for zone, index in chosen])


def picked_values(machine: Machine, move: Move) -> tuple[Any, ...]:
    """A move's picks as its steps see them: for a place, the piece that lies there."""
    if not move.form.picks_places:
        return move[1:]
    return tuple(
        value
        if shape.kind != "place"
        else pieces_at(machine, value)
        if shape.depth
        else piece_at(machine, value)
        for shape, value in zip(move.form.shapes, move[1:], strict=True)
    )
