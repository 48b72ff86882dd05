"""Deals again the pieces that one seat has not seen, and rolls again the dice."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..core.chance import Chance
from ..core.machine import Machine, Sealed
from ..core.picks import picked_values
from ..core.running import list_moves

ATTEMPTS = 300
NO_PIECE = -1
# How many times its usual swaps a deal may take to meet its demands.
_PATIENCE = 50


class Group(NamedTuple):
    """Items that could be in the same places, and those places.

    An item is a piece or, if it is a higher number, one that has since been shown from a hand.
    """

    items: Sequence[int]
    places: Sequence[int]


class Demand(NamedTuple):
    """One of these items must be in one of these places."""

    items: Sequence[int]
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
    # They are numbered through all the zones. Those that get a piece are the zones' gaps.
    places: int
    # The most confined come first.
    groups: Sequence[Group]
    rolls: Sequence[Roll] = ()
    demands: Sequence[Demand] = ()
    swaps: int = 0


def deal(machine: Machine, plan: Plan, chance: Chance) -> list[int] | None:
    """Gives the item that is dealt to each place, or None if it found no way."""
    dealt = [NO_PIECE] * plan.places
    # For each place, the group of its item.
    groups = [0] * plan.places
    for group in range(len(plan.groups)):
        items, places = plan.groups[group]
        free = [place for place in places if dealt[place] == NO_PIECE]
        chance.mix(free)
        for index, item in enumerate(items):
            if index < len(free):
                dealt[free[index]], groups[free[index]] = item, group
            elif not _squeeze_in(plan, item, group, dealt, groups, chance):
                return None
    if plan.swaps and not _stir(plan, dealt, groups, chance):
        return None
    _fill_gaps(machine, plan, pieces_among(machine, dealt))
    return dealt


def pieces_among(machine: Machine, items: Sequence[int]) -> list[int]:
    return [item for item in items if item < len(machine.at)]


def _fill_gaps(machine: Machine, plan: Plan, pieces: Sequence[int]) -> None:
    gap = 0
    for zone, seen in plan.zones:
        here = machine.zones[zone]
        here[:] = seen
        for index, piece in enumerate(seen):
            if piece == NO_PIECE:
                here[index] = pieces[gap]
                machine.at[pieces[gap]] = zone
                gap += 1
        if machine.layout.is_hand[zone]:
            here.sort()


def _squeeze_in(
    plan: Plan, item: int, group: int, dealt: list[int], groups: list[int], chance: Chance
) -> bool:
    """All its places are taken, so shift other items along to make room."""
    # For each place that has been reached, the one whose item would move there. -1 is the new item.
    comes_from = [-2] * len(dealt)
    waiting, done = [-1], 0
    while done < len(waiting):
        left = waiting[done]
        places = plan.groups[groups[left] if done else group].places
        done += 1
        options = [place for place in places if comes_from[place] == -2]
        chance.mix(options)
        for place in options:
            comes_from[place] = left
            if dealt[place] != NO_PIECE:
                waiting.append(place)
                continue
            vacant = place
            while comes_from[vacant] >= 0:
                source = comes_from[vacant]
                dealt[vacant], groups[vacant] = dealt[source], groups[source]
                vacant = source
            dealt[vacant], groups[vacant] = item, group
            return True
    return False


def _unmet(plan: Plan, dealt: list[int]) -> int:
    count = 0
    for items, places in plan.demands:
        count += not any(dealt[place] in items for place in places)
    return count


def _stir(plan: Plan, dealt: list[int], groups: list[int], chance: Chance) -> bool:
    """Swaps items at random, which meets the demands and then makes all deals about as likely."""
    unmet, swaps = _unmet(plan, dealt), 0
    for _ in range(_PATIENCE * plan.swaps):
        swaps += not unmet
        if swaps > plan.swaps:
            break
        a, b = chance.below(len(dealt)), chance.below(len(dealt))
        if a in plan.groups[groups[b]].places and b in plan.groups[groups[a]].places:
            dealt[a], dealt[b] = dealt[b], dealt[a]
            after = _unmet(plan, dealt)
            if after > unmet:
                dealt[a], dealt[b] = dealt[b], dealt[a]
            else:
                unmet, groups[a], groups[b] = after, groups[b], groups[a]
    return not unmet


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


def deal_until_playable(
    machine: Machine, plan: Plan, seat: int, chance: Chance
) -> list[int] | None:
    """Enough for a resample, where nothing else rests on the unseen pieces and dice."""
    for _ in range(ATTEMPTS):
        dealt = deal(machine, plan, chance)
        _roll_again(machine, plan, chance)
        if dealt is not None and choose_again(machine, seat, chance):
            return dealt
    return None
