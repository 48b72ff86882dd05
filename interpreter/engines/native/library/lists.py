"""Lists and tuples."""

import itertools
from collections.abc import Sequence
from typing import Any, TypeVar

from ....runtime.core import lists as runtime
from ....runtime.core.subset import inlined
from ..values import NONE
from .instructions import (
    as_value,
    bits,
    load,
    replaces,
    select,
    store,
    unsigned_less,
    unsigned_shift,
)
from .memory import copy_many_words, copy_words, data_of, is_list, new_list, reserve, set_length

T = TypeVar("T")
U = TypeVar("U")


@replaces(list.append)
@inlined
def append(items: list[T], item: T) -> None:
    length = len(items)
    reserve(items, length + 1)
    set_length(items, length + 1)
    items[length] = item


@inlined
def extend(items: list[T], more: Sequence[T]) -> None:
    length, added = len(items), len(more)
    reserve(items, length + added)
    copy_words(data_of(items) + 8 * length, data_of(more), added)
    set_length(items, length + added)


@replaces(list.clear)
def clear(items: list[T]) -> None:
    set_length(items, 0)


@replaces(list.pop)
@inlined
def pop(items: list[T]) -> T:
    set_length(items, len(items) - 1)
    return items[len(items)]


@inlined
def replace_all(items: list[T], others: Sequence[T]) -> None:
    reserve(items, len(others))
    copy_many_words(data_of(items), data_of(others), len(others))
    set_length(items, len(others))


@replaces(runtime.exchange)
@inlined
def exchange(one: list[T], other: list[T]) -> None:
    """Only their headers change places."""
    first, second = load(bits(one)), load(bits(one) + 8)
    store(bits(one), load(bits(other)))
    store(bits(one) + 8, load(bits(other) + 8))
    store(bits(other), first)
    store(bits(other) + 8, second)


def _clamped(index: int, length: int) -> int:
    return max(index + length, 0) if index < 0 else min(index, length)


def cut(items: list[T], start: int) -> None:
    set_length(items, _clamped(start, len(items)))


def _part(items: Any, start: int, count: int, room: int) -> Any:
    made: list[Any] = new_list(count + room)
    copy_words(data_of(made), data_of(items) + 8 * start, count)
    set_length(made, count)
    return made


def copied(items: Sequence[T]) -> list[T]:
    return with_room(items, 0)


@inlined
def with_room(items: Sequence[T], room: int) -> list[T]:
    made: list[T] = _part(bits(items), 0, len(items), room)
    return made


@inlined
def sliced(items: Sequence[T], start: int, stop: int) -> list[T]:
    first = _clamped(start, len(items))
    made: list[T] = _part(bits(items), first, max(_clamped(stop, len(items)) - first, 0), 0)
    return made


@replaces(runtime.appended)
def appended(items: Sequence[T], item: T, most: int) -> list[T]:
    kept = min(len(items), most - 1)
    made: list[T] = new_list(kept + 1)
    copy_many_words(data_of(made), data_of(items) + 8 * (len(items) - kept), kept)
    set_length(made, kept + 1)
    made[kept] = item
    return made


def backwards(items: Sequence[T]) -> list[T]:
    return [items[index] for index in range(len(items) - 1, -1, -1)]


@inlined
def joined(items: Sequence[T], more: Sequence[T]) -> list[T]:
    made = with_room(items, len(more))
    extend(made, more)
    return made


def repeated(items: Sequence[T], times: int) -> list[T]:
    made: list[T] = new_list(len(items) * max(times, 0))
    set_length(made, len(items) * max(times, 0))
    for first, item in enumerate(items):
        for place in range(first, len(made), len(items)):
            made[place] = item
    return made


@replaces(itertools.chain)
def chain(*lists: Sequence[T]) -> list[T]:
    made: list[T] = new_list(16)
    for items in lists:
        made += items
    return made


def is_true(value: Any) -> bool:
    return len(value) > 0 if is_list(value) else bits(value) != 0 and bits(value) != NONE


def equal(a: Any, b: Any) -> bool:
    return bits(a) == bits(b) or (is_list(a) and is_list(b) and _equal_lists(a, b))


def _equal_lists(a: Sequence[Any], b: Sequence[Any]) -> bool:
    return len(a) == len(b) and all(x == y for x, y in zip(a, b, strict=True))


@replaces(list.index)
@inlined
def index(items: Sequence[T], item: U) -> int:
    """Gives -1 where Python would raise."""
    for position, other in enumerate(items):
        if other == item:
            return position
    return -1


def contains(items: Sequence[T], item: U) -> bool:
    return index(items, item) >= 0


def is_in_mask(item: Any, lowest: int, mask: int) -> bool:
    return unsigned_shift(mask, _at_most_63(bits(item) - lowest)) & 1 != 0


def _at_most_63(number: int) -> int:
    return select(number, 63, unsigned_less(number, 63))


def is_in_sorted(items: Sequence[Any], item: Any) -> bool:
    low, high = 0, len(items)
    while high - low > 1:
        middle = (low + high) // 2
        if bits(items[middle]) <= bits(item):
            low = middle
        else:
            high = middle
    return bits(items[low]) == bits(item)


@replaces(frozenset.isdisjoint)
@inlined
def is_disjoint(constants: Any, items: Sequence[T]) -> bool:
    return not any(item in constants for item in items)


@replaces(list.remove)
@inlined
def remove(items: list[int], item: int) -> None:
    """Of a list that holds the item once. No branch depends on where."""
    place = data_of(items)
    for other in items:
        store(place, other)
        place += 8 * (other != item)
    set_length(items, len(items) - 1)


@replaces(itertools.combinations)
def combinations(items: Sequence[T], size: int) -> list[tuple[T, ...]]:
    if size == 0:
        return [()]
    if size == 1:
        return [(item,) for item in items]
    found: list[tuple[T, ...]] = new_list(32)
    places = list(range(size - 1))
    while size <= len(items):
        for last in range(places[size - 2] + 1, len(items)):
            way: list[T] = new_list(size)
            set_length(way, size)
            for position, place in enumerate(places):
                way[position] = items[place]
            way[size - 1] = items[last]
            append(found, as_value(way))
        moving = size - 2
        while moving >= 0 and places[moving] == len(items) - size + moving:
            moving -= 1
        if moving < 0:
            break
        places[moving] += 1
        for later in range(moving + 1, size - 1):
            places[later] = places[later - 1] + 1
    return found


@replaces(itertools.product)
def product(*lists: Sequence[T]) -> list[tuple[T, ...]]:
    """None of the lists may be empty."""
    found: list[tuple[T, ...]] = []
    places = [0] * len(lists)
    while True:
        append(found, tuple([items[place] for items, place in zip(lists, places, strict=True)]))
        last = len(lists) - 1
        while last >= 0 and places[last] == len(lists[last]) - 1:
            places[last] = 0
            last -= 1
        if last < 0:
            return found
        places[last] += 1
