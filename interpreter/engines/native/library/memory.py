"""The arena. A new list goes at `top`, and all from `floor` up is freed at once.

A list that lies below the floor grows into a lasting region of its own, so that it is not freed.
"""

from typing import Any, TypeVar

from ....runtime.core import subset
from ....runtime.core.subset import inlined
from ..values import FRACTION, HEADER, LASTING_AT, LASTING_END_AT, LIST, LOW, NONE
from .instructions import Instruction, as_value, bits, copy_bytes, give_up, load, replaces, store

T = TypeVar("T")
top = Instruction[int]("global.get $top")
set_top = Instruction[None]("{0.text} global.set $top", None)
floor = Instruction[int]("global.get $floor")
set_floor = Instruction[None]("{0.text} global.set $floor", None)
tidy_at = Instruction[int]("global.get $tidy_at")
set_tidy_at = Instruction[None]("{0.text} global.set $tidy_at", None)
capacity_of = Instruction[int]("{0.low} i64.load32_u offset=4")
data_of = Instruction[int]("{0.low} i64.load32_u offset=8")
extra_of = Instruction[int]("{0.low} i64.load32_u offset=12")
set_length = Instruction[None]("{0.low} {1.low} i32.store", None)
set_capacity = Instruction[None]("{0.low} {1.low} i32.store offset=4", None)
set_data = Instruction[None]("{0.low} {1.low} i32.store offset=8", None)
set_extra = Instruction[None]("{0.low} {1.low} i32.store offset=12", None)
# Small enough to stay in the processor's cache.
ROOM = 1 << 18
# In place of a capacity: the list has moved, or holds only the two values that its items come from.
_MOVED, COUNTED = LOW, LOW - 1
# Up to so many, a loop is quicker than a call of the system's own copy.
_FEW_WORDS = 12
# In bytes.
_WORTH_FREEING = 4_000


def is_whole(value: Any) -> bool:
    return bits(value) < NONE


def is_list(value: Any) -> bool:
    return type(value) is not int and LIST <= bits(value) < FRACTION


@inlined
def new_list(capacity: int) -> list[T]:
    """Past the end of memory, the first store stops the code."""
    made = top()
    set_top(made + HEADER + 8 * capacity)
    store(made, capacity << 32)
    set_data(made, made + HEADER)
    set_extra(made, 0)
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
    set_capacity(items, capacity)
    set_data(items, data)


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
    return _moved_list(value, start) if start <= bits(value) < FRACTION else value


def _moved_list(value: Any, start: int) -> Any:
    if capacity_of(value) == _MOVED:
        return LIST + data_of(value)
    held = 2 if capacity_of(value) == COUNTED else len(value)
    copy: list[Any] = new_list(held)
    for index in range(held):
        copy[index] = moved(value[index], start)
    set_length(copy, len(value))
    set_extra(copy, extra_of(value))
    if capacity_of(value) == COUNTED:
        set_capacity(copy, COUNTED)
    set_capacity(value, _MOVED)
    set_data(value, copy)
    return copy


@replaces(subset.compact)
def compact(items: list[T], mark: int, limit: int) -> int:
    if top() - mark <= limit:
        return limit
    size = _move_down(as_value(items), mark) - mark
    return 2 * ROOM + max(min(8 * size, 32 * ROOM), 2 * size)


@replaces(subset.keep_only)
@inlined
def keep_only(record: Any, mark: int) -> None:
    """It is far cheaper now, while all is in the processor's cache, than in a later `compact`."""
    if top() - mark > _WORTH_FREEING:
        _move_down(as_value(record), mark)


def _move_down(items: list[Any], mark: int) -> int:
    """Copies what they hold to above the rest, and then down to the mark. Gives the new top."""
    above = top()
    _move_each(items, mark)
    set_top(mark)
    _move_each(items, above)
    return keep()


def _move_each(items: list[Any], start: int) -> None:
    for index in range(len(items)):
        items[index] = moved(items[index], start)
