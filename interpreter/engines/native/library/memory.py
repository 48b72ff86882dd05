"""The arena. A new list goes at `top`, and all from `floor` up is freed at once.

A list that lies below the floor grows into a lasting region of its own, so that it is not freed.
"""

from typing import Any, TypeVar

from ....runtime import subset
from ....runtime.subset import inlined
from ..values import FRACTION, HEADER, LASTING_AT, LASTING_END_AT, LIST, LOW, NONE
from .instructions import (
    Instruction,
    as_value,
    bits,
    copy_bytes,
    give_up,
    load,
    load32,
    replaces,
    store,
    store32,
)

T = TypeVar("T")
top = Instruction[int]("global.get $top")
set_top = Instruction[None]("{0.text} global.set $top", None)
floor = Instruction[int]("global.get $floor")
set_floor = Instruction[None]("{0.text} global.set $floor", None)
tidy_at = Instruction[int]("global.get $tidy_at")
set_tidy_at = Instruction[None]("{0.text} global.set $tidy_at", None)
# Small enough to stay in the processor's cache.
ROOM = 1 << 18
_MOVED = LOW
# Up to so many, a loop is quicker than a call of the system's own copy.
_FEW_WORDS = 12


def is_whole(value: Any) -> bool:
    return bits(value) < NONE


def is_list(value: Any) -> bool:
    return type(value) is not int and LIST <= bits(value) < FRACTION


def capacity_of(items: Any) -> int:
    return load32(bits(items) + 4)


def data_of(items: Any) -> int:
    return load32(bits(items) + 8)


def extra_of(items: Any) -> int:
    return load32(bits(items) + 12)


def set_length(items: Any, length: int) -> None:
    store32(items, length)


def set_extra(items: Any, extra: int) -> None:
    store32(bits(items) + 12, extra)


@inlined
def new_list(capacity: int) -> list[T]:
    """Past the end of memory, the first store stops the code."""
    made = top()
    set_top(made + HEADER + 8 * capacity)
    store(made, capacity << 32)
    store(made + 8, made + HEADER & LOW)
    items: list[T] = as_value(made)
    return items


@inlined
def copy_words(target: int, source: int, count: int) -> None:
    for offset in range(0, 8 * count, 8):
        store(target + offset, load(source + offset))


def copy_many_words(target: int, source: int, count: int) -> None:
    if count > _FEW_WORDS:
        copy_bytes(target, source, 8 * count)
    else:
        copy_words(target, source, count)


def reserve(items: Any, length: int) -> None:
    if length > capacity_of(items):
        _grow(as_value(items), length)


def _grow(items: Any, length: int) -> None:
    capacity = max(2 * capacity_of(items), length, 8)
    if bits(items) < floor():
        data = load(LASTING_AT)
        store(LASTING_AT, data + 8 * capacity)
        if data + 8 * capacity > load(LASTING_END_AT):
            give_up()
    else:
        data = top() & LOW
        set_top(top() + 8 * capacity)
    copy_bytes(data, data_of(items), 8 * len(items))
    store32(bits(items) + 4, capacity)
    store32(bits(items) + 8, data)


@replaces(subset.keep)
def keep() -> int:
    release(top())
    return top()


@replaces(subset.release)
def release(mark: int) -> None:
    set_top(mark)
    set_floor(mark)
    set_tidy_at(mark + ROOM)


def moved(value: Any, start: int) -> Any:
    """The value, with each of its lists that lies from `start` up copied to the top."""
    if not start <= bits(value) < FRACTION:
        return value
    if capacity_of(value) == _MOVED:
        return LIST + data_of(value)
    copy: list[Any] = new_list(len(value))
    set_length(copy, len(value))
    set_extra(copy, extra_of(value))
    for index, item in enumerate(value):
        copy[index] = moved(item, start)
    store32(bits(value) + 4, _MOVED)
    store32(bits(value) + 8, copy)
    return copy
