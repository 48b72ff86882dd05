"""Moves pieces between zones, and follows a move up: attached pieces, variables and triggers."""

from bisect import insort
from collections.abc import Sequence
from typing import TypeVar

from . import events
from .lists import distinct
from .machine import Machine, spend
from .piece_state import clear_states
from .recall import recall_moving
from .subset import inlined

T = TypeVar("T")

# Up to this many pieces, work on a zone is covered by what the step itself costs.
_SMALL_ZONE = 200
# So few pieces are taken out of their zones one by one.
_FEW = 8
_UNDER_WAY = -1


def put_pieces(machine: Machine, pieces: Sequence[int], target: int) -> None:
    at, zone = machine.at, machine.zones[target]
    for piece in pieces:
        at[piece] = target
    zone += pieces
    if machine.layout.is_hand[target]:
        zone.sort()
    if len(zone) > _SMALL_ZONE:
        spend(machine, len(pieces) + len(zone) // 10)


@inlined
def move_piece(machine: Machine, piece: int, target: int, openly: bool) -> None:
    if machine.observer:
        machine.observer.notify(machine, events.Moved((piece,), target, openly))
    if machine.recall:
        recall_moving(machine, machine.recall, (piece,), target, openly)
    at, zones = machine.at, machine.zones
    if len(at) > _SMALL_ZONE:
        spend(machine, len(zones[at[piece]]) // 5)
    zones[at[piece]].remove(piece)
    at[piece] = target
    if machine.layout.is_hand[target]:
        insort(zones[target], piece)
    else:
        zones[target].append(piece)


def move_pieces(
    machine: Machine, moving: Sequence[int], target: int, openly: bool, at_random: bool = False
) -> None:
    """They arrive in the order listed. None may be listed twice."""
    if not moving:
        return
    zones, at = machine.zones, machine.at
    if machine.observer:
        event = events.Moved(tuple(moving), target, openly, at_random=at_random)
        machine.observer.notify(machine, event)
    if machine.recall:
        recall_moving(machine, machine.recall, moving, target, openly)
    if len(moving) <= _FEW and len(at) <= _SMALL_ZONE:
        zone = zones[target]
        for piece in moving:
            zones[at[piece]].remove(piece)
            zone.append(piece)
            at[piece] = target
        if machine.layout.is_hand[target]:
            zone.sort()
        return
    sources = distinct([at[piece] for piece in moving])
    for piece in moving:
        at[piece] = _UNDER_WAY
    for source in sources:
        spend(machine, len(zones[source]) * (len(at) > _SMALL_ZONE))
        zones[source][:] = [piece for piece in zones[source] if at[piece] != _UNDER_WAY]
    put_pieces(machine, moving, target)


def note_places(machine: Machine) -> tuple[int, ...]:
    spend(machine, len(machine.at))
    return tuple(machine.at[:])


def _bring_attached(machine: Machine, before: Sequence[int]) -> None:
    at, first, is_done = machine.at, machine.layout.first_host, False
    while not is_done:
        is_done = True
        spend(machine, 3 * len(at))
        for piece in range(len(at)):
            host = machine.slots[first + piece]
            if host is not None and at[piece] == before[piece] and at[host] != before[host]:
                move_piece(machine, piece, at[host], False)
                is_done = False


def settle(machine: Machine, before: Sequence[int]) -> tuple[int, ...]:
    """Gives the pieces that have changed zone since `note_places`, as they now lie."""
    if machine.layout.first_host >= 0:
        _bring_attached(machine, before)
    at = machine.at
    moved: list[int] = []
    spend(machine, 2 * len(at))
    for zone in sorted(distinct([at[p] for p in range(len(at)) if at[p] != before[p]])):
        moved += [piece for piece in machine.zones[zone] if before[piece] != zone]
    spend(machine, 5 * len(moved) * len(machine.layout.piece_states))
    clear_states(machine, moved, before)
    if machine.observer:
        machine.observer.notify(machine, events.Arrived(tuple(moved)))
    return tuple(moved)


def sources_of(machine: Machine, before: Sequence[int], pieces: Sequence[int]) -> tuple[int, ...]:
    return tuple([before[piece] for piece in pieces])


def targets_of(machine: Machine, pieces: Sequence[int]) -> tuple[int, ...]:
    return tuple([machine.at[piece] for piece in pieces])


def item_at(items: Sequence[T], number: int) -> T:
    return items[number - 1]


def announce_trigger(machine: Machine, piece: int, condition: bool) -> None:
    """The observer needs only the secret of the condition."""
    if machine.observer:
        machine.observer.notify(machine, events.Triggered(piece))
