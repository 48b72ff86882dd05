"""The features of the game as it stands: zones, variables, terms, points and the latest moves."""

from ...runtime.core.machine import Machine
from ...runtime.core.recall import A_PIECE, ANY_FACE, EVENT, KEPT
from ...runtime.core.running import renew_budget
from ...runtime.core.subset import inlined
from .features import (
    ASPECT,
    COUNT,
    EVENTS,
    EXACT,
    FACE,
    LEAD,
    LEGAL,
    NO_ITEM,
    PLACE,
    PLACES,
    POINTS,
    SEAT,
    TERMS,
    TOP,
    label,
    size,
    topic_of,
)
from .pieces import add_hints, add_piece, is_placed
from .sight import Observation, add_variable, add_zone_states, points_in_sight, term_item, whose_is

# So many of the latest events are observed, and of so many also their order.
_EVENTS, _IN_ORDER = 8, 4


def observe(machine: Machine, seen: Observation, seat: int) -> None:
    """Replaces the features with those of the game as it stands."""
    seen.features.clear()
    seen.near.clear()
    seen.seat, seen.decision = seat, seen.decision + 1
    depth, machine.depth = machine.depth, 0
    renew_budget(machine)
    seen.features.append(topic_of(SEAT, 0) + label(seat))
    if machine.layout.hinted or seen.piece_terms:
        _count_unseen(machine, seen)
    for zone in range(len(machine.layout.zones) - 1):
        if machine.zones[zone]:
            _add_zone(machine, seen, zone)
        sight = machine.program.observable.zones[seat][zone]
        if sight.is_seen and sight.whose < 2 and not sight.is_pile:
            seen.near.append(zone)
    for variable in machine.program.observable.variables[seat]:
        add_variable(machine, seen, topic_of(variable.subject, variable.whose), variable, 0)
    for number, term in enumerate(seen.terms):
        item = term_item(machine, term, seat)
        seen.term_items[number] = item
        if item != NO_ITEM:
            seen.features.append(topic_of(TERMS, 0) + number * ASPECT + item)
    _add_points(machine, seen)
    _add_history(machine, seen)
    machine.depth = depth


@inlined
def observe_legal_action(seen: Observation, form: int) -> None:
    seen.features.append(topic_of(LEGAL, 0) + label(form))


def _count_unseen(machine: Machine, seen: Observation) -> None:
    """Hints are judged by what everyone can see, as they are meant for another."""
    seen.unseen[:], layout = machine.program.observable.copies, machine.layout
    for zone, pieces in enumerate(machine.zones):
        if (
            layout.zones[zone].is_open
            if layout.hinted
            else layout.zones[zone].sees >> seen.seat & 1
        ):
            for piece in pieces:
                seen.unseen[layout.face_numbers[piece]] -= 1


def _add_zone(machine: Machine, seen: Observation, zone: int) -> None:
    pieces, features = machine.zones[zone], seen.features
    sight = machine.program.observable.zones[seen.seat][zone]
    topic, faces = topic_of(sight.subject, sight.whose), machine.layout.face_numbers
    features.append(topic + COUNT * ASPECT + size(len(pieces)))
    add_zone_states(machine, seen, topic, zone)
    if not machine.layout.is_hand[zone] and is_placed(machine, seen, pieces[-1]):
        features.append(topic + TOP * ASPECT + FACE + faces[pieces[-1]])
    if sight.is_seen and sight.is_pile:
        for piece in pieces:
            features.append(topic + FACE + faces[piece])
    elif sight.is_seen:
        for piece in pieces:
            add_piece(machine, seen, topic, piece)
    else:
        _add_hidden_zone(machine, seen, topic, zone)


def _add_hidden_zone(machine: Machine, seen: Observation, topic: int, zone: int) -> None:
    """Features come in an order that tells nothing of where the unknown pieces lie."""
    layout, pieces, recall = machine.layout, machine.zones[zone], seen.recall
    observable = machine.program.observable
    if len(layout.pieces_by_back) > 1:
        counts = [0] * len(layout.pieces_by_back)
        for piece in pieces:
            counts[observable.backs[piece]] += 1
        for back, count in enumerate(counts):
            if count and back < PLACES:
                seen.features.append(topic + (PLACE + PLACES + back) * ASPECT + size(count))
    if not recall.is_tracked[zone] and layout.first_face_up < 0:
        return
    faces: list[int] = []
    for index, piece in enumerate(pieces):
        if is_placed(machine, seen, piece):
            add_piece(machine, seen, topic, piece)
            if observable.zones[seen.seat][zone].is_grid and index < PLACES:
                seen.features.append(
                    topic + (PLACE + index) * ASPECT + FACE + layout.face_numbers[piece]
                )
            continue
        if recall.known[piece] >> seen.seat & 1:
            faces.append(layout.face_numbers[piece])
        if layout.hinted and recall.could_be[piece] != ANY_FACE:
            add_hints(machine, seen, topic, piece, False)
    faces.sort()
    for face in faces:
        seen.features.append(topic + FACE + face)


def _add_points(machine: Machine, seen: Observation) -> None:
    sources, layout = machine.program.observable.sources, machine.layout
    if not sources:
        return
    own, best, seen.has_large_points = 0, -(1 << 50), False
    for side in layout.sides:
        total = 0
        for seat in side:
            points = points_in_sight(machine, seat)
            total, seen.points = total + points, points if seat == seen.seat else seen.points
        whose = min([whose_is(machine, seen, seat) for seat in side])
        seen.features.append(topic_of(POINTS, whose) + size(total))
        seen.has_large_points = seen.has_large_points or not -EXACT <= total <= EXACT
        total = -total if layout.lowest_wins else total
        own, best = (total, best) if whose == 1 else (own, max(best, total))
    if len(layout.sides) > 1:
        seen.features.append(topic_of(LEAD, 0) + size(own - best))


def _add_history(machine: Machine, seen: Observation) -> None:
    history = seen.recall.history
    for age in range(min(seen.recall.events, _EVENTS)):
        start = (seen.recall.events - age - 1) % KEPT * EVENT
        whose, key, picked = (
            whose_is(machine, seen, history[start]),
            history[start + 1],
            history[start + 2],
        )
        when = min(age, _IN_ORDER) * ASPECT
        if picked != A_PIECE:
            target = whose_is(machine, seen, picked) if picked >= 0 else 0
            seen.features.append(topic_of(key, whose) + when + label(target))
        elif not age:
            seen.features.append(topic_of(EVENTS, whose) + FACE + machine.layout.face_numbers[key])
