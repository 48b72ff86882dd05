"""Counts how often a position has come up, going by what everyone can see."""

from . import events, limits
from .lists import appended
from .machine import Machine, spend
from .piece_state import is_turned_up

_FACTOR, _BITS = 0x1E37_79B9_7F4A_7C15, (1 << 60) - 1


def _digest_of_pieces(machine: Machine, seat: int) -> int:
    layout, digest = machine.layout, seat
    for zone, pieces in enumerate(machine.zones):
        is_open = layout.zones[zone].is_open
        digest = (digest ^ digest >> 31) * _FACTOR & _BITS
        for piece in pieces:
            look = layout.twins[piece] + 2 if is_open or is_turned_up(machine, piece) else 1
            digest = digest * _FACTOR + look & _BITS
    return digest


def note_position(machine: Machine, seat: int, slot: int) -> int:
    """Adds it to the recent ones in the slot, and gives how many of them it now is."""
    slots, recent = machine.slots, machine.slots[slot]
    spend(machine, 3 * (len(machine.at) + len(slots) + len(recent)))
    digest = _digest_of_pieces(machine, seat)
    values = tuple([slots[open_slot] for open_slot in machine.layout.open_slots])
    times = 1
    for earlier in recent:
        if earlier[0] == digest and earlier[1] == values:
            times += 1
    slots[slot] = appended(recent, (digest, values), limits.POSITIONS)
    if machine.observer:
        machine.observer.notify(machine, events.PositionNoted(slot))
    return times
