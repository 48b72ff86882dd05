"""Bytes that code of the subset shares with Python, which reads and writes them where they lie.

A buffer holds bytes, or else whole numbers or floats of eight bytes each. An index counts those.
"""

from struct import pack_into, unpack_from
from typing import TypeAlias

Buffer: TypeAlias = memoryview


def new_buffer(size: int) -> Buffer:
    """Of so many bytes, all 0."""
    return memoryview(bytearray(size))


def clear_bytes(buffer: Buffer, start: int, count: int) -> None:
    buffer[start : start + count] = bytes(count)


def byte_at(buffer: Buffer, index: int) -> int:
    return buffer[index]


def put_byte(buffer: Buffer, index: int, number: int) -> None:
    buffer[index] = number & 255


def whole_at(buffer: Buffer, index: int) -> int:
    return int(unpack_from("q", buffer, 8 * index)[0])


def put_whole(buffer: Buffer, index: int, number: int) -> None:
    pack_into("q", buffer, 8 * index, number)


def put_float(buffer: Buffer, index: int, number: float) -> None:
    pack_into("d", buffer, 8 * index, number)
