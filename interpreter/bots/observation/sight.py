"""An observation that is being made, and how it reads the author's terms and variables."""

import math
from dataclasses import dataclass
from typing import Any

from ...runtime.core.keys import key_of_value
from ...runtime.core.machine import Machine, Recall
from ...runtime.core.observable import NUMBER, PIECE, PLAYER, WORD, Readable
from ...runtime.core.running import term_of
from ...runtime.core.subset import FAULTS, inlined
from .features import COUNT, FACE, NO_ITEM, label, size, within

MOST_PIECE_TERMS = 4
# Of a longer list, only the start is read.
_LONGEST = 32


@dataclass
class Observation:
    """It is used again and again, for one decision after another."""

    recall: Recall
    # The numbers of the observable terms that are read: of the game or the seat, and of a piece.
    terms: list[int]
    piece_terms: list[int]
    features: list[int]
    seat: int
    decision: int
    # The items of the `terms`, and the seat's own points.
    term_items: list[int]
    points: int
    # Whether any side has more points than a size tells exactly.
    has_large_points: bool
    # The zones in sight that are the seat's own or nobody's, and are not piles.
    near: list[int]
    # For each face: the decision at which its terms were last worked out, and their values.
    worked_out: list[int]
    amounts: list[int]
    # For each face, how many of its copies are out of sight.
    unseen: list[int]
    # For each piece: the decision at which its fellows were last counted, and those counts.
    counted: list[int]
    fellows: list[int]
    # For each move that is weighed, the line of advice that fits it and its worth there; the best.
    lines: list[int]
    worths: list[int]
    best: int


def new_observation(
    machine: Machine, recall: Recall, terms: list[int], piece_terms: list[int]
) -> Observation:
    faces, pieces = [0] * len(machine.program.observable.pieces), [0] * len(machine.layout.pieces)
    amounts = [0] * (len(faces) * MOST_PIECE_TERMS)
    return Observation(
        recall,
        terms,
        piece_terms,
        [],
        0,
        0,
        terms[:],
        0,
        False,
        [],
        faces,
        amounts,
        faces[:],
        pieces,
        pieces[:],
        [],
        [],
        0,
    )


@inlined
def whose_is(machine: Machine, seen: Observation, seat: int) -> int:
    return seat - seen.seat + (1 if seat >= seen.seat else 1 + machine.layout.seats)


def _term(machine: Machine, term: int, seat: int, piece: int) -> Any:
    try:
        return term_of(machine, term, seat, piece)
    except FAULTS:
        machine.depth = 0
    return None


@inlined
def _whole(number: Any) -> int:
    return number if isinstance(number, int) else math.floor(number)


def term_item(machine: Machine, term: int, seat: int) -> int:
    value = _term(machine, term, seat, 0)
    return NO_ITEM if value is None else size(_whole(value))


@inlined
def work_out(machine: Machine, seen: Observation, face: int) -> None:
    """The terms of one piece that has the face, so that it cannot tell one copy from another."""
    if seen.worked_out[face] != seen.decision:
        seen.worked_out[face], piece = seen.decision, machine.program.observable.pieces[face]
        for number, term in enumerate(seen.piece_terms):
            value = _term(machine, term, seen.seat, piece)
            seen.amounts[face * MOST_PIECE_TERMS + number] = 0 if value is None else _whole(value)


@inlined
def amount_of(seen: Observation, face: int, number: int) -> int:
    """After `work_out`, the value of one of the piece terms."""
    return seen.amounts[face * MOST_PIECE_TERMS + number]


def points_in_sight(machine: Machine, seat: int) -> int:
    """Those that all can count."""
    observable, total = machine.program.observable, 0
    for number, source in enumerate(observable.sources):
        worth = _term(machine, len(observable.terms) + number, seat, 0)
        total += _whole(machine.slots[machine.layout.tally(seat, source)])
        total += 0 if worth is None else _whole(worth)
    return total


def add_variable(
    machine: Machine, seen: Observation, topic: int, variable: Readable, offset: int
) -> None:
    value = machine.slots[variable.slot + offset]
    if value is None:
        return
    if not variable.depth:
        seen.features.append(topic + item_of(machine, seen, variable.kind, value))
        return
    seen.features.append(within(topic, COUNT) + size(len(value)))
    for item in value[:_LONGEST] if variable.depth == 1 else ():
        if item is not None:
            seen.features.append(topic + item_of(machine, seen, variable.kind, item))


def item_of(machine: Machine, seen: Observation, kind: int, value: Any) -> int:
    if kind == NUMBER:
        return size(_whole(value))
    if kind == WORD or not isinstance(value, int):
        return label(key_of_value(machine, value, 0, False))
    if kind == PLAYER:
        return label(whose_is(machine, seen, value))
    if kind == PIECE:
        return FACE + machine.layout.face_numbers[value]
    return label(value)


@inlined
def add_zone_states(machine: Machine, seen: Observation, topic: int, zone: int) -> None:
    for state in machine.program.observable.zone_states:
        add_variable(machine, seen, within(topic, state.subject), state, zone)
