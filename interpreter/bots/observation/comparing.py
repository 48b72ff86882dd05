"""The features that compare a picked piece with others."""

from ...runtime.core.machine import Machine
from .features import (
    ASPECT,
    BETTERS,
    FELLOWS,
    RIVALS,
    WHOSE,
    label,
    size,
)
from .sight import Observation, amount_of, work_out

# Fellows are counted in so many zones, and no more better pieces than _MANY.
_NEAREST, _MANY = 4, 5


def add_fellows(machine: Machine, seen: Observation, topic: int, piece: int) -> None:
    """How many pieces near at hand are of its suit, or of its rank."""
    if seen.counted[piece] != seen.decision:
        seen.counted[piece], seen.fellows[piece] = (
            seen.decision,
            _count_fellows(machine, seen, piece),
        )
    observable, counts, place = machine.program.observable, seen.fellows[piece], 0
    while counts:
        if counts & 15:
            subject = observable.zones[seen.seat][seen.near[place // 2]].subject
            seen.features.append(
                topic + (FELLOWS + place % 2) * ASPECT + label(subject * 16 + (counts & 15))
            )
        counts, place = counts >> 4, place + 1


def _count_fellows(machine: Machine, seen: Observation, piece: int) -> int:
    """Packed, with four bits for each zone and way to sort."""
    counts = 0
    for place in range(min(len(seen.near), _NEAREST)):
        for number, groups in enumerate(machine.program.observable.groups):
            count = 0
            for other in machine.zones[seen.near[place]]:
                count += groups[other] == groups[piece] and other != piece
            counts |= min(count, 15) << 8 * place + 4 * number
    return counts


def add_betters(machine: Machine, seen: Observation, topic: int, piece: int) -> None:
    """Of its suit: how many pieces are out of sight, and by each term how many of those top it."""
    own, count, higher = machine.layout.face_numbers[piece], 0, 0
    for face in machine.program.observable.suits[own]:
        if seen.unseen[face]:
            work_out(machine, seen, face)
            count += seen.unseen[face]
            for number in range(len(seen.piece_terms)):
                if amount_of(seen, face, number) > amount_of(seen, own, number):
                    higher += seen.unseen[face] << 14 * number
    seen.features.append(topic + BETTERS * ASPECT + size(count))
    for number in range(len(seen.piece_terms)):
        count = min(higher >> 14 * number & (1 << 14) - 1, _MANY)
        seen.features.append(topic + (BETTERS + 1 + number) * ASPECT + size(count))


def add_rivals(machine: Machine, seen: Observation, topic: int, piece: int, target: int) -> None:
    """By each term: whether it tops the pieces that lie where it goes, and whose is the highest."""
    sights, faces = machine.program.observable.zones[seen.seat], machine.layout.face_numbers
    if sights[target].is_pile:
        return
    for number in range(len(seen.piece_terms)):
        highest, whose = 0, -1
        for zone in machine.program.observable.namesakes[target]:
            for other in machine.zones[zone] if sights[zone].is_seen else ():
                amount = amount_of(seen, faces[other], number)
                if other != piece and (whose < 0 or amount > highest):
                    highest, whose = amount, sights[zone].whose
        if whose >= 0:
            own = amount_of(seen, faces[piece], number)
            order = label((own > highest) + (own >= highest))
            seen.features.append(topic + whose * WHOSE + (RIVALS + number) * ASPECT + order)
