"""Numbers that stand for values. They are the same on both engines."""

from typing import Any

from .machine import Machine
from .subset import inlined

_KEY_BITS, PART_BITS = (1 << 36) - 1, (1 << 20) - 1
SCRAMBLE, DIGEST_BITS = 0x1E37_79B9_7F4A_7C15, (1 << 60) - 1


@inlined
def mixed(key: int, part: int) -> int:
    key = (key ^ part & _KEY_BITS) * 11_400_713 + 7_046_029 & _KEY_BITS
    return key ^ key >> 17


@inlined
def digested(digest: int, number: int) -> int:
    """A digest has 60 bits, so it can stand for all the numbers that have gone into it."""
    return ((digest ^ digest >> 29) * SCRAMBLE + number) * SCRAMBLE & DIGEST_BITS


@inlined
def key_of_value(machine: Machine, value: Any, depth: int, is_piece: bool) -> int:
    """Identical pieces share a key, and the order of a list is left out."""
    if depth == 0 and isinstance(value, int):
        return machine.layout.twins[value] if is_piece else value & PART_BITS
    return _key_of_another(machine, value, depth, is_piece)


def _key_of_another(machine: Machine, value: Any, depth: int, is_piece: bool) -> int:
    if value is None:
        return PART_BITS
    if depth:
        total = 0
        for item in value:
            total += mixed(depth, key_of_value(machine, item, depth - 1, is_piece))
        return total
    words = machine.layout.words
    return words.index(value) if value in words else 0
