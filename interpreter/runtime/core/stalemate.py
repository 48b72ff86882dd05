"""Counts how often a position has come up, going by what everyone can see."""

from typing import Any

from . import events, limits
from .keys import DIGEST_BITS, SCRAMBLE, digested
from .lists import appended
from .machine import Machine, spend
from .piece_state import is_turned_up


def _digest_of_pieces(machine: Machine, seat: int) -> int:
    layout, digest = machine.layout, seat
    for zone, pieces in enumerate(machine.zones):
        is_open = layout.zones[zone].is_open
        digest = digested(digest, 0)
        for piece in pieces:
            look = layout.twins[piece] + 2 if is_open or is_turned_up(machine, piece) else 1
            digest = digest * SCRAMBLE + look & DIGEST_BITS
    return digest


def note_position(machine: Machine, seat: int, slot: int) -> int:
    """Adds it to the recent ones in the slot, and gives how many of them it now is."""
    slots, recent = machine.slots, machine.slots[slot]
    spend(machine, 3 * (len(machine.at) + len(slots) + len(recent)))
    digest = _digest_of_pieces(machine, seat)
    others: list[Any] = []
    for open_slot in machine.layout.open_slots:
        value = slots[open_slot]
        if isinstance(value, int):
            digest = digested(digest, value)
        else:
            others.append((open_slot, value))
    # In most games a position is just a number, so the list of them is quick to search and to copy.
    position: Any = digest
    if others:
        position = digest, tuple(others)
    times = 1
    for earlier in recent:
        times += earlier == position
    slots[slot] = appended(recent, position, limits.POSITIONS)
    if machine.observer:
        machine.observer.notify(machine, events.PositionNoted(slot))
    return times
