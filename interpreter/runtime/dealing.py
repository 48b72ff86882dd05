"""Deals again the pieces that one seat has not seen, and rolls again the dice."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .chance import Chance
from .knowledge import Knowledge
from .machine import Machine, Sealed
from .picks import picked_values
from .running import list_moves

ATTEMPTS = 300
_NO_PIECE = -1


class Group(NamedTuple):
    """Pieces that could be in the same places, and those places."""

    pieces: Sequence[int]
    places: Sequence[int]


class Roll(NamedTuple):
    """Unseen dice that lie in a variable."""

    slot: int
    faces: Sequence[Any]
    # None for one die that is not in a list.
    dice: int | None


class Plan(NamedTuple):
    """Where each unseen piece could be. It holds only what the seat knows."""

    # Each zone that has such a piece, with the pieces that the seat knows in their public order.
    zones: Sequence[tuple[int, Sequence[int]]]
    # How many gaps those leave. The places are numbered through all the zones.
    places: int
    # The most confined come first.
    groups: Sequence[Group]
    rolls: Sequence[Roll] = ()


def plan_deals(machine: Machine, knowledge: Knowledge, seat: int) -> tuple[Plan, list[int]]:
    """The plan, and the true piece in each of its places."""
    known, zones, zone_of_place, occupants = knowledge.known, [], [], []
    for zone, pieces in enumerate(machine.zones):
        if not pieces or machine.layout.zones[zone].sees >> seat & 1:
            continue
        ordered = knowledge.in_public_order(zone, pieces, seat)
        if unseen := [piece for piece in ordered if not known[piece] >> seat & 1]:
            zones.append((zone, [p if known[p] >> seat & 1 else _NO_PIECE for p in ordered]))
            zone_of_place += [zone] * len(unseen)
            occupants += unseen
    groups = _groups(machine, zone_of_place, occupants, knowledge, seat)
    return Plan(zones, len(occupants), groups), occupants


def _groups(
    machine: Machine,
    zone_of_place: list[int],
    occupants: list[int],
    knowledge: Knowledge,
    seat: int,
) -> list[Group]:
    infos, maybe = machine.layout.pieces, knowledge.maybe[seat]
    occupied = sum({1 << zone for zone in zone_of_place})
    hints = [(n, knowledge.could_be[p]) for n, p in enumerate(occupants) if p in knowledge.could_be]
    alike: dict[tuple[str, int, tuple[int, ...]], list[int]] = {}
    for piece in sorted(occupants):
        ruled_out = tuple([number for number, fitting in hints if piece not in fitting])
        alike.setdefault((infos[piece].back, maybe[piece] & occupied, ruled_out), []).append(piece)
    groups = [
        Group(
            pieces,
            [
                number
                for number, zone in enumerate(zone_of_place)
                if zones >> zone & 1
                and infos[occupants[number]].back == back
                and number not in ruled_out
            ],
        )
        for (back, zones, ruled_out), pieces in alike.items()
    ]
    return sorted(groups, key=lambda group: (len(group.places), group.places, group.pieces))


def deal(machine: Machine, plan: Plan, chance: Chance) -> list[int]:
    """Gives the piece that is dealt to each place."""
    dealt = [_NO_PIECE] * plan.places
    for pieces, places in plan.groups:
        free = [place for place in places if dealt[place] == _NO_PIECE]
        chance.mix(free)
        for index, piece in enumerate(pieces):
            if index < len(free):
                dealt[free[index]] = piece
            else:
                _squeeze_in(plan, piece, dealt, chance)
    place = 0
    for zone, seen in plan.zones:
        here = machine.zones[zone]
        here[:] = seen
        for index, piece in enumerate(seen):
            if piece == _NO_PIECE:
                here[index] = dealt[place]
                machine.at[dealt[place]] = zone
                place += 1
        if machine.layout.is_hand[zone]:
            here.sort()
    return dealt


def _squeeze_in(plan: Plan, piece: int, dealt: list[int], chance: Chance) -> None:
    """All its places are taken, so shift other pieces along to make room."""
    # For each place, the piece that would move there and the place that this would leave.
    comes, leaves = [_NO_PIECE] * len(dealt), [-1] * len(dealt)
    waiting, done = [-1], 0
    # The true deal fits, so there is always a way.
    while True:
        left = waiting[done]
        mover = dealt[left] if done else piece
        done += 1
        options = [place for place in _places_of(plan, mover) if comes[place] == _NO_PIECE]
        chance.mix(options)
        for place in options:
            comes[place], leaves[place] = mover, left
            if dealt[place] != _NO_PIECE:
                waiting.append(place)
                continue
            vacant = place
            while vacant >= 0:
                dealt[vacant] = comes[vacant]
                vacant = leaves[vacant]
            return


def _places_of(plan: Plan, piece: int) -> Sequence[int]:
    for group in plan.groups:
        if piece in group.pieces:
            return group.places
    raise AssertionError("each unseen piece is in a group")


def _roll_again(machine: Machine, plan: Plan, chance: Chance) -> None:
    for slot, faces, dice in plan.rolls:
        if dice is None:
            machine.slots[slot] = faces[chance.below(len(faces))]
        else:
            machine.slots[slot] = tuple([faces[chance.below(len(faces))] for _ in range(dice)])


def choose_again(machine: Machine, seat: int, chance: Chance) -> bool:
    """Draws the others' sealed moves afresh. False if this deal leaves someone without a move."""
    actor = machine.actor
    if actor is None:
        return True
    sealed = list(machine.sealed)
    for index in range(len(sealed)):
        other = sealed[index].seat
        if other != seat:
            moves = list_moves(machine, other)
            if not moves:
                return False
            move = moves[chance.below(len(moves))]
            sealed[index] = Sealed(other, move, picked_values(machine, move))
    machine.sealed = tuple(sealed)
    if actor != seat:
        machine.legal = list_moves(machine, actor)
    return actor == seat or bool(machine.legal)


def deal_until_playable(machine: Machine, plan: Plan, seat: int, chance: Chance) -> bool:
    """Enough for a resample, where nothing else rests on the unseen pieces and dice."""
    for _ in range(ATTEMPTS):
        deal(machine, plan, chance)
        _roll_again(machine, plan, chance)
        if choose_again(machine, seat, chance):
            return True
    return False
