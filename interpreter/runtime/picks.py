"""What a pick can choose between: its combinations, its places, and its identical pieces."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, combinations
from typing import Any, TypeVar

from . import faults, limits
from .layout import pieces_in
from .machine import Machine, spend
from .moves import Move
from .numbers import Number, whole

T = TypeVar("T")
Place = tuple[int, int]
# So few things have too few combinations to be worth counting.
_FEW = 7


def _sizes(counts: Sequence[Number], most: int) -> list[int]:
    sizes = [whole(count, "a pick's count") for count in dict.fromkeys(counts)]
    return [size for size in sizes if 0 <= size <= most]


def subsets(machine: Machine, items: Sequence[T], counts: Sequence[Number]) -> list[tuple[T, ...]]:
    """Every way to take so many of these different things, in the order of the list."""
    found: list[tuple[T, ...]] = []
    if len(items) <= _FEW and len(counts) <= _FEW:
        for count in dict.fromkeys(counts):
            size = count if type(count) is int else whole(count, "a pick's count")
            found += combinations(items, size) if size >= 0 else ()
        return found
    for size in _sizes(counts, len(items)):
        ways = math.comb(len(items), size)
        if len(found) + ways > limits.WAYS:
            raise faults.too_many_ways()
        spend(machine, ways * (2 + size))
        found += combinations(items, size)
    return found


def value_subsets(
    machine: Machine, items: Sequence[T], counts: Sequence[Number]
) -> list[tuple[T, ...]]:
    """Of a list in which a number or word may come twice, and so be picked twice."""
    return _unlike_subsets(machine, items, items, counts)


def piece_subsets(
    machine: Machine, pieces: Sequence[int], counts: Sequence[Number], earlier: Sequence[int]
) -> list[tuple[int, ...]]:
    """Where there would be very many, identical pieces are taken as one from the start."""
    if len(pieces) > _FEW:
        ways = sum(math.comb(len(pieces), size) for size in _sizes(counts, len(pieces)))
        if ways > limits.MOVES:
            marks = _marks(machine, earlier)
            kinds = [_kind(machine, piece, marks) for piece in pieces]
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
        ways: list[list[int]] = []
        for way in _shares(machine, list(places.values()), size):
            if len(found) + len(ways) >= limits.WAYS:
                raise faults.too_many_ways()
            ways.append(sorted(way))
        found += [tuple([items[index] for index in way]) for way in sorted(ways)]
    return found


def _shares(machine: Machine, groups: list[list[int]], size: int) -> Iterator[list[int]]:
    """Every way to take `size` in all, taking the first few of each group."""
    left = [0] * (len(groups) + 1)
    for index in reversed(range(len(groups))):
        left[index] = left[index + 1] + len(groups[index])
    pending: list[tuple[int, list[int]]] = [(0, [])]
    while pending:
        index, taken = pending.pop()
        spend(machine, 10 + len(taken))
        wanted = size - len(taken)
        if not wanted:
            yield taken
            continue
        for count in range(max(wanted - left[index + 1], 0), min(wanted, len(groups[index])) + 1):
            pending.append((index + 1, taken + groups[index][:count]))


def _marks(machine: Machine, earlier: Sequence[int]) -> dict[int, list[str]]:
    """For each piece that the rules can tell from its like, what tells it."""
    marks: dict[int, list[str]] = {piece: [""] for piece in earlier}
    for variable in machine.layout.piece_variables:
        name = variable.name.replace("_", " ")
        if variable.owner is not None:
            name = f"{machine.layout.names[variable.owner]}'s {name}"
        held = Counter(pieces_in(machine.slots[variable.slot], variable.shape.depth))
        for piece, times in held.items():
            marks.setdefault(piece, []).append(name if times == 1 else f"{name} × {times}")
    return marks


def _kind(machine: Machine, piece: int, marks: dict[int, list[str]]) -> Hashable:
    return machine.layout.twins[piece], machine.at[piece], *marks.get(piece, ())


def unlike(
    machine: Machine,
    choices: Sequence[Any],
    several: bool,
    earlier: Sequence[int],
    apart: list[int],
) -> Sequence[Any]:
    """Offers identical pieces in one zone once. Those that rules can tell apart go in `apart`."""
    pieces = set(chain(*choices)) if several else choices
    if machine.layout.later_twins.isdisjoint(pieces):
        return choices
    marks = _marks(machine, earlier)
    numbers: dict[Hashable, int] = {}
    kinds = {p: numbers.setdefault(_kind(machine, p, marks), len(numbers)) for p in pieces}
    if marks:
        places = {kinds[piece]: _kind(machine, piece, {}) for piece in kinds}
        shared = Counter(places.values())
        apart += [piece for piece, kind in kinds.items() if shared[places[kind]] > 1]
    found: dict[Hashable, Any] = {}
    for choice in choices:
        key = tuple(sorted([kinds[piece] for piece in choice])) if several else kinds[choice]
        found.setdefault(key, choice)
    return list(found.values())


def worded_apart(machine: Machine, moves: Sequence[Move], apart: Sequence[int]) -> list[Move]:
    """The moves, each with notes on any piece that would read like another."""
    marks, unclear, worded = _marks(machine, ()), set(apart), []
    for move in moves:
        notes: dict[str, dict[int, str]] = {}
        picked: dict[int, str] = {}
        for name, shape, value in move.chosen():
            pieces = pieces_in(value, shape.depth) if shape.kind == "piece" else []
            for piece in unclear.intersection(pieces):
                again = [f"the {picked[piece]}"] if piece in picked else []
                if note := ", ".join([*again, *marks.get(piece, ())]):
                    notes.setdefault(name, {})[piece] = note
            picked |= dict.fromkeys(pieces, name.replace("_", " "))
        worded.append(move.form.move(move[1:], notes) if notes else move)
    return worded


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
    if len(move.form.piece_picks) == len(move) - 1:
        return move[1:]
    return tuple(
        value
        if shape.kind != "place"
        else pieces_at(machine, value)
        if shape.depth
        else piece_at(machine, value)
        for _, shape, value in move.chosen()
    )
