"""The features of what a seat can foresee of a move's outcome, such as the points that it wins."""

from ...runtime.core.machine import Machine
from ...runtime.core.moves import Move
from ...runtime.core.observable import PIECE
from ...runtime.core.running import Position, preview, put_back
from ...runtime.core.subset import FAULTS, inlined
from .comparing import add_rivals
from .features import ASPECT, CHANGE, COUNT, GAIN, NO_ITEM, PLACE, TOTAL, size, topic_of, within
from .sight import Observation, points_in_sight, term_item


def add_outcome(machine: Machine, seen: Observation, move: Move, before: Position) -> None:
    """What the seat can foresee of the move's outcome."""
    recall, depth = machine.recall, machine.depth
    machine.recall, machine.depth = None, 0
    try:
        preview(machine, move.form.number, seen.seat, move)
        _add_changes(machine, seen, move, before)
    except FAULTS:
        seen.features.append(topic_of(GAIN, 0))
    put_back(machine, before)
    machine.recall, machine.depth = recall, depth


def _add_changes(machine: Machine, seen: Observation, move: Move, before: Position) -> None:
    observable, features = machine.program.observable, seen.features
    for number, term in enumerate(seen.terms):
        item, was = term_item(machine, term, seen.seat), seen.term_items[number]
        if item != was and item != NO_ITEM:
            features.append(topic_of(CHANGE, 0) + (PLACE + number) * ASPECT + item)
            if was != NO_ITEM:
                features.append(topic_of(CHANGE, 0) + number * ASPECT + size(item - was))
    gain = points_in_sight(machine, seen.seat) - seen.points
    if gain:
        features.append(topic_of(GAIN, 0) + size(gain))
    for zone in seen.near:
        if len(machine.zones[zone]) != len(before.zones[zone]):
            _add_what_is_left(machine, seen, zone)
    for pick in observable.picks[move.form.number] if seen.piece_terms else ():
        piece = move[pick.place]
        is_a_piece = pick.kind == PIECE and not pick.depth and piece is not None
        if is_a_piece and machine.at[piece] != before.at[piece]:
            add_rivals(machine, seen, topic_of(pick.subject, 0), piece, machine.at[piece])


@inlined
def _add_what_is_left(machine: Machine, seen: Observation, zone: int) -> None:
    """For the next player, in a zone that is nobody's."""
    observable = machine.program.observable
    sight, total = observable.zones[seen.seat][zone], 0
    if not sight.whose:
        topic = within(topic_of(CHANGE, 0), sight.subject)
        for piece in machine.zones[zone]:
            total += observable.sizes[piece]
        seen.features.append(topic + COUNT * ASPECT + size(len(machine.zones[zone])))
        seen.features.append(topic + TOTAL * ASPECT + size(total))
