"""Further features, for an agent that is shown those of the game but none of its moves."""

from ...runtime.core.machine import Machine
from ...runtime.core.observable import NUMBER
from ...runtime.core.recall import ANY_FACE, NOT_SHOWN
from .features import (
    ASPECT,
    EXACT,
    FACE,
    PLACE,
    PLACES,
    POINTS,
    REST,
    SHOWN,
    label,
    topic_of,
    within,
)
from .pieces import add_hints
from .sight import Observation, points_in_sight, whose_is


def observe_details(machine: Machine, seen: Observation) -> None:
    """After `observe`."""
    _add_places(machine, seen)
    for variable in machine.program.observable.variables[seen.seat]:
        value = machine.slots[variable.slot]
        if variable.kind == NUMBER and isinstance(value, int):
            _add_rest(seen, topic_of(variable.subject, variable.whose), value)
    if seen.has_large_points:
        for seat in range(machine.layout.seats):
            topic = topic_of(POINTS, whose_is(machine, seen, seat))
            _add_rest(seen, topic, points_in_sight(machine, seat))
    for number in range(len(machine.layout.hidden_values)):
        key = seen.recall.shown[number * machine.layout.seats + seen.seat]
        if key != NOT_SHOWN:
            seen.features.append(within(topic_of(SHOWN, 0), number) + label(key))


def _add_rest(seen: Observation, topic: int, number: int) -> None:
    """What a large number's size leaves out."""
    if not -EXACT <= number <= EXACT:
        seen.features.append(topic + REST * ASPECT + label(number & EXACT - 1))


def _add_places(machine: Machine, seen: Observation) -> None:
    """What lies in each place of a grid."""
    recall, faces = seen.recall, machine.layout.face_numbers
    for zone in machine.layout.grids:
        sight, pieces = machine.program.observable.zones[seen.seat][zone], machine.zones[zone]
        for index in range(min(len(pieces), PLACES)):
            piece, topic = pieces[index], topic_of(sight.subject, sight.whose)
            if sight.is_seen:
                seen.features.append(topic + (PLACE + index) * ASPECT + FACE + faces[piece])
            if machine.layout.hinted and recall.could_be[piece] != ANY_FACE:
                add_hints(machine, seen, within(topic, index), piece, False)
