"""Stable sorting."""

import bisect
from collections.abc import Sequence
from typing import Any, TypeVar

from ....runtime.core import lists as runtime
from .instructions import count_ones, replaces, trailing_zeros
from .lists import append
from .memory import new_list, set_length

T = TypeVar("T")
# Runs of this length are sorted by insertion, and then merged.
_RUN, _FEW = 8, 6


@replaces(runtime.order_of)
def order_of(keys: Sequence[Any]) -> list[int]:
    count = len(keys)
    if count <= _FEW:
        return _order_of_few(keys)
    order = list(range(count))
    for index in range(count):
        place = index
        while place % _RUN and keys[index] < keys[order[place - 1]]:
            order[place] = order[place - 1]
            place -= 1
        order[place] = index
    width = _RUN
    while width < count:
        runs = order[:]
        for start in range(0, count, 2 * width):
            left, right = start, min(start + width, count)
            middle, end = right, min(right + width, count)
            for place in range(start, end):
                if left == middle or (right < end and keys[runs[right]] < keys[runs[left]]):
                    order[place] = runs[right]
                    right += 1
                else:
                    order[place] = runs[left]
                    left += 1
        width *= 2
    return order


def _order_of_few(keys: Sequence[Any]) -> list[int]:
    """Counts the keys that come before each one, so that no branch depends on them."""
    order: list[int] = new_list(len(keys))
    set_length(order, len(keys))
    for index, key in enumerate(keys):
        place = 0
        for earlier in range(index):
            place += not key < keys[earlier]
        for later in range(index + 1, len(keys)):
            place += keys[later] < key
        order[place] = index
    return order


@replaces(sorted)
def in_order(items: Sequence[T]) -> list[T]:
    return [items[index] for index in order_of(items)]


@replaces(list.sort)
def sort(numbers: list[int]) -> None:
    """Different numbers below 64, as most hands are, are sorted by way of a bit mask."""
    mask, every = 0, 0
    for number in numbers:
        mask |= 1 << number
        every |= number
    if every >> 6 or count_ones(mask) < len(numbers):
        numbers[:] = in_order(numbers)
        return
    for index in range(len(numbers)):
        numbers[index] = trailing_zeros(mask)
        mask &= mask - 1


@replaces(bisect.insort)
def insert(numbers: list[int], number: int) -> None:
    place = len(numbers)
    append(numbers, number)
    while place and numbers[place - 1] > number:
        numbers[place] = numbers[place - 1]
        place -= 1
    numbers[place] = number
