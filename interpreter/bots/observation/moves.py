"""The features of a move: its action, its picks, and what the author's strategy makes of it."""

import math
from typing import Any

from ...runtime.core.machine import NO_LINE, Machine
from ...runtime.core.moves import Move
from ...runtime.core.observable import PIECE, PLAYER, TRUTH, ZONE, PickInSight
from ...runtime.core.observable import PLACE as A_PLACE
from ...runtime.core.running import Position, advice_on
from ...runtime.core.subset import FAULTS, inlined
from .comparing import add_betters, add_fellows
from .features import (
    ACTION,
    ADVICE,
    ASPECT,
    BACK,
    COUNT,
    INDEX,
    SAME,
    SOURCE,
    WHOSE,
    label,
    size,
    topic_of,
    within,
)
from .outcomes import add_outcome
from .pieces import add_hints, add_piece, is_placed
from .sight import (
    Observation,
    add_variable,
    add_zone_states,
    item_of,
    whose_is,
)

# A strategy's worths are told apart down to one part in so many.
_FINENESS = 16


def take_advice(machine: Machine, seen: Observation, indexes: list[int]) -> None:
    """Rates these of the legal moves, as the author's strategy does."""
    lines, worths = seen.lines, seen.worths
    lines.clear()
    worths.clear()
    if not machine.program.observable.has_advice:
        return
    depth, best = machine.depth, 0
    for index in indexes:
        machine.depth = 0
        try:
            line, worth = advice_on(machine, seen.seat, machine.legal[index])
        except FAULTS:
            line, worth = NO_LINE, 0
        lines.append(line)
        worths.append(math.floor(worth * _FINENESS))
        if line < lines[best] or (line == lines[best] and worths[-1] > worths[best]):
            best = len(lines) - 1
    machine.depth, seen.best = depth, best


def observe_move(
    machine: Machine, seen: Observation, move: Move, number: int, before: Position
) -> None:
    """Replaces the features with those of the move that has this number among those advised on.

    `before` is the position that was observed.
    """
    features, form = seen.features, move.form.number
    features.clear()
    features.append(topic_of(ACTION, 0) + label(form))
    if seen.lines:
        _add_advice(seen, number)
    for pick in machine.program.observable.picks[form]:
        topic, value = topic_of(pick.subject, 0), move[pick.place]
        if value is None:
            continue
        if not pick.depth:
            _add_pick(machine, seen, topic, pick, value, move)
            continue
        features.append(topic + COUNT * ASPECT + size(len(value)))
        for item in value if pick.depth == 1 else ():
            _add_pick(machine, seen, topic, pick, item, move)
    add_outcome(machine, seen, move, before)


def _add_advice(seen: Observation, number: int) -> None:
    """Whether the strategy would make this move; and if not, how far it falls short."""
    line, best = seen.lines[number], seen.lines[seen.best]
    gap = seen.worths[seen.best] - seen.worths[number]
    if line == best and line != NO_LINE:
        seen.features.append(topic_of(ADVICE, 0) + label(gap == 0))
        seen.features.append(
            topic_of(ADVICE, 0)
            + (2 + line % 64) * ASPECT
            + size((gap + _FINENESS - 1) // _FINENESS)
        )
    else:
        seen.features.append(
            topic_of(ADVICE, 0) + ASPECT + label(min(line, 63) * 64 + min(best, 63))
        )


def _add_pick(
    machine: Machine, seen: Observation, topic: int, pick: PickInSight, value: Any, move: Move
) -> None:
    kind = pick.kind
    if value is None:
        return
    if kind == PIECE:
        _add_picked_piece(machine, seen, topic, value, pick.is_whole)
        if is_placed(machine, seen, value):
            add_fellows(machine, seen, topic, value)
            if seen.piece_terms and not pick.depth:
                add_betters(machine, seen, topic, value)
    elif kind == A_PLACE:
        _add_picked_piece(machine, seen, topic, machine.zones[value[0]][value[1]], True)
    elif kind == ZONE:
        _add_picked_zone(machine, seen, topic, value)
    else:
        seen.features.append(topic + item_of(machine, seen, kind, value))
        if kind == PLAYER:
            _add_picked_player(machine, seen, topic, whose_is(machine, seen, value))
        elif kind != TRUTH:
            _add_matches(machine, seen, topic, value, move)


@inlined
def _add_picked_piece(
    machine: Machine, seen: Observation, topic: int, piece: int, has_place: bool
) -> None:
    zone = machine.at[piece]
    sight = machine.program.observable.zones[seen.seat][zone]
    is_known = is_placed(machine, seen, piece)
    if sight.whose != 1 or not sight.is_seen:
        seen.features.append(topic + sight.whose * WHOSE + SOURCE * ASPECT + label(sight.subject))
    if (sight.is_grid if is_known else has_place) and not machine.layout.is_hand[zone]:
        seen.features.append(topic + INDEX * ASPECT + size(machine.zones[zone].index(piece)))
    if is_known:
        add_piece(machine, seen, topic, piece)
        return
    seen.features.append(topic + BACK * ASPECT + label(machine.program.observable.backs[piece]))
    if machine.layout.hinted:
        add_hints(machine, seen, topic, piece, False)


def _add_picked_zone(machine: Machine, seen: Observation, topic: int, zone: int) -> None:
    sight, pieces = machine.program.observable.zones[seen.seat][zone], machine.zones[zone]
    seen.features.append(topic + sight.whose * WHOSE + SOURCE * ASPECT + label(sight.subject))
    seen.features.append(topic + INDEX * ASPECT + label(machine.layout.zones[zone].number))
    seen.features.append(topic + COUNT * ASPECT + size(len(pieces)))
    add_zone_states(machine, seen, topic, zone)
    if pieces and not machine.layout.is_hand[zone] and is_placed(machine, seen, pieces[-1]):
        add_piece(machine, seen, topic, pieces[-1])


def _add_picked_player(machine: Machine, seen: Observation, topic: int, whose: int) -> None:
    observable = machine.program.observable
    for zone, sight in enumerate(observable.zones[seen.seat]):
        if sight.whose == whose:
            seen.features.append(within(topic, sight.subject) + size(len(machine.zones[zone])))
    for variable in observable.variables[seen.seat]:
        if variable.whose == whose:
            add_variable(machine, seen, within(topic, variable.subject), variable, 0)


def _add_matches(machine: Machine, seen: Observation, topic: int, value: Any, move: Move) -> None:
    """What has the value that is picked: the seat's hearts if it names hearts, or its sixes."""
    observable, target = machine.program.observable, 1
    if move.form.player_pick and move[move.form.player_pick] is not None:
        target = whose_is(machine, seen, move[move.form.player_pick])
    for zone, sight in enumerate(
        observable.zones[seen.seat] if machine.layout.hinted or not isinstance(value, int) else ()
    ):
        is_near = sight.whose == 1 or sight.whose == target
        if sight.is_seen and is_near and not sight.is_pile:
            inner = within(topic + (sight.whose == 1) * WHOSE, sight.subject)
            for piece in machine.zones[zone]:
                if value in observable.values[piece]:
                    add_piece(machine, seen, inner, piece)
    for variable in observable.variables[seen.seat]:
        held = machine.slots[variable.slot]
        if (
            variable.whose == 1
            and variable.depth == 1
            and variable.kind != PIECE
            and held is not None
        ):
            same = len([item for item in held if item == value])
            seen.features.append(within(topic, variable.subject) + SAME * ASPECT + size(same))
