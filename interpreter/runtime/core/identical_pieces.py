"""Identical pieces in a pick: which are offered as one, and which would only read alike."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import chain
from operator import itemgetter
from typing import Any

from .layout import pieces_in
from .machine import Machine
from .subset import IN_PYTHON

# What tells a piece from its like: the slot of a variable that holds it, and how many times; or
# the first slot of a variable of its own, counted down from OWN, and its value.
Mark = tuple[int, Any]
PICKED_EARLIER, OWN = -1, -2
_LARGEST_SUM = 1 << 59


def marks_of(
    machine: Machine, pieces: Sequence[int], earlier: Sequence[int]
) -> dict[int, list[Mark]]:
    """For each piece that the rules can tell from its like, what tells it."""
    layout, slots = machine.layout, machine.slots
    marks: dict[int, list[Mark]] = {}
    for piece in earlier:
        marks[piece] = [(PICKED_EARLIER, 1)]
    for variable in layout.piece_variables:
        if slots[variable.slot] is None:  # as most are, where each piece has one
            continue
        held: dict[int, int] = {}
        for piece in pieces_in(slots[variable.slot], variable.shape.depth):
            held[piece] = held.get(piece, 0) + 1
        for piece in held:
            marks.setdefault(piece, []).append((variable.slot, held[piece]))
    for state in layout.piece_states:
        for piece in pieces:
            value = slots[state.first + piece]
            if value != machine.program.slots[state.first + piece]:
                marks.setdefault(piece, []).append((OWN - state.first, value))
    return marks


def _look(machine: Machine, piece: int) -> int:
    """The same for identical pieces in one zone."""
    return machine.layout.twins[piece] * len(machine.zones) + machine.at[piece]


def kind_of(machine: Machine, piece: int, marks: dict[int, list[Mark]]) -> Hashable:
    return (_look(machine, piece), tuple(marks[piece])) if piece in marks else _look(machine, piece)


def is_picked_blind(machine: Machine, piece: int, seat: int, blind: Sequence[int]) -> bool:
    """`blind` has, for each zone, a bit for each seat that picks from it without seeing it."""
    face_up = machine.layout.first_face_up
    is_face_up = face_up >= 0 and bool(machine.slots[face_up + piece])
    return bool(blind[machine.at[piece]] >> seat & 1) and not is_face_up


def unlike(
    machine: Machine,
    choices: Sequence[Any],
    several: bool,
    earlier: Sequence[int],
    apart: list[int],
    ordered: Sequence[bool],
    seat: int,
    blind: Sequence[int],
) -> Sequence[Any]:
    """Offers identical pieces in one zone once, unless it is `ordered` or they are picked blind.

    If blind picks were offered once, their number would show that a hidden hand holds a pair.
    Pieces that would read alike go in `apart`.
    """
    pieces: Sequence[int] = choices
    if several:
        pieces = list(dict.fromkeys(chain(*choices)))
    if machine.layout.later_twins.isdisjoint(pieces):
        if machine.layout.has_unlike_namesakes:
            note_namesakes(machine, pieces, False, apart)
        return choices
    marks = marks_of(machine, pieces, earlier)
    numbers: dict[Hashable, int] = {}
    kinds: dict[int, int] = {}
    for piece in pieces:
        if ordered[machine.at[piece]] or is_picked_blind(machine, piece, seat, blind):
            kinds[piece] = -1 - piece
        else:
            kinds[piece] = numbers.setdefault(kind_of(machine, piece, marks), len(numbers))
    if IN_PYTHON:
        apart += namesakes(machine, kinds)
    found: dict[Hashable, Any] = {}
    if not several:
        for choice in choices:
            found.setdefault(kinds[choice], choice)
        return list(found.values())
    weights = _weights(kinds, max([len(choice) for choice in choices]))
    for choice in choices:
        if weights:
            found.setdefault(sum([weights[piece] for piece in choice]), choice)
        else:
            found.setdefault(tuple(sorted([kinds[piece] for piece in choice])), choice)
    return list(found.values())


def _weights(kinds: dict[int, int], longest: int) -> dict[int, int]:
    """For each piece, a number such that the sum for a choice tells how many it has of each kind.

    That is far quicker than sorting. There are none if the sums would be too large.
    """
    weights: dict[int, int] = {}
    of_kinds: dict[int, int] = {}
    weight = 1
    for piece in kinds:
        if kinds[piece] not in of_kinds:
            if weight > _LARGEST_SUM // (longest + 1):
                return {}
            of_kinds[kinds[piece]], weight = weight, weight * (longest + 1)
        weights[piece] = of_kinds[kinds[piece]]
    return weights


def note_namesakes(
    machine: Machine, choices: Sequence[Any], several: bool, apart: list[int]
) -> None:
    """Of choices that are all offered: the pieces that would read alike go in `apart`."""
    if IN_PYTHON:
        pieces = set(chain(*choices)) if several else choices
        if len(pieces) > 1 and len(set(itemgetter(*pieces)(machine.layout.labels))) < len(pieces):
            apart += namesakes(machine, {piece: piece for piece in pieces})


def namesakes(machine: Machine, kinds: Mapping[int, Hashable]) -> list[int]:
    """The pieces that have the label of one of another kind."""
    infos, first, shared = machine.layout.pieces, dict[str, Hashable](), set[str]()
    for piece, kind in kinds.items():
        if first.setdefault(infos[piece].label, kind) != kind:
            shared.add(infos[piece].label)
    return [piece for piece in kinds if infos[piece].label in shared] if shared else []
