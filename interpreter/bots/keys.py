"""Numbers that stand for moves, and for what a seat sees. They are the same on both engines."""

from collections.abc import Sequence
from typing import Any

from ..runtime.core.keys import PART_BITS, key_of_value, mixed
from ..runtime.core.machine import Machine
from ..runtime.core.moves import Move
from ..runtime.core.subset import inlined


@inlined
def key_of_move(machine: Machine, move: Move) -> int:
    key = mixed(1, move.form.number)
    for place, depth, is_piece in move.form.pick_outlines:
        key = mixed(key, key_of_value(machine, move[place], depth, is_piece))
    return key


def is_seen_by_all(machine: Machine, move: Move) -> bool:
    """Of a move that has just been made: whether the others can tell what it picked."""
    if move.form.secret or machine.sealed:
        return False
    for place, several in move.form.piece_picks:
        for piece in move[place] if several else (move[place],):
            if piece is not None and not machine.layout.zones[machine.at[piece]].is_open:
                return False
    return True


def _key_of_numbers(key: int, values: Sequence[Any]) -> int:
    for value in values:
        if isinstance(value, int):
            key = mixed(key, value & PART_BITS)
    return key


def key_of_view(machine: Machine, seat: int) -> int:
    """Of what the seat can see now, the points awarded, and the steps that are under way."""
    layout, key = machine.layout, _key_of_numbers(seat, machine.frame)
    for frame in machine.stack:
        key = _key_of_numbers(key, frame)
    key = _key_of_numbers(key, machine.slots[layout.first_tally :])
    for zone, pieces in enumerate(machine.zones):
        key = mixed(key, len(pieces))
        if layout.zones[zone].sees >> seat & 1:
            for piece in pieces:
                key = mixed(key, layout.twins[piece])
    for slot, sees, depth, is_piece in layout.variable_outlines:
        if sees >> seat & 1 and not is_piece:
            key = mixed(key, key_of_value(machine, machine.slots[slot], depth, False))
    return key
