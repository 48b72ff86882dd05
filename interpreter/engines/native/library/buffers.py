"""Buffers. Each lies as a list does, but its length counts bytes."""

from ....runtime.core import buffers as runtime
from ....runtime.core.buffers import Buffer
from .instructions import as_value, bits, load, load8, replaces, store, store8, zero_bytes
from .memory import data_of, new_list, set_length


@replaces(runtime.new_buffer)
def new_buffer(size: int) -> Buffer:
    made: list[int] = new_list(size // 8 + 1)
    set_length(made, size)
    zero_bytes(data_of(made), size)
    buffer: Buffer = as_value(made)
    return buffer


@replaces(runtime.clear_bytes)
def clear_bytes(buffer: Buffer, start: int, count: int) -> None:
    zero_bytes(data_of(buffer) + start, count)


@replaces(runtime.byte_at)
def byte_at(buffer: Buffer, index: int) -> int:
    return load8(data_of(buffer) + index)


@replaces(runtime.put_byte)
def put_byte(buffer: Buffer, index: int, number: int) -> None:
    store8(data_of(buffer) + index, number)


@replaces(runtime.whole_at)
def whole_at(buffer: Buffer, index: int) -> int:
    return load(data_of(buffer) + 8 * index)


@replaces(runtime.put_whole)
def put_whole(buffer: Buffer, index: int, number: int) -> None:
    store(data_of(buffer) + 8 * index, number)


@replaces(runtime.put_float)
def put_float(buffer: Buffer, index: int, number: float) -> None:
    store(data_of(buffer) + 8 * index, bits(number))
