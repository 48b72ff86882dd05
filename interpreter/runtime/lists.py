"""What the operators do with lists."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from . import faults, limits
from .numbers import Number, whole

T = TypeVar("T")


def from_to(lowest: Number, highest: Number) -> range:
    found = range(whole(lowest, "the start of a range"), whole(highest, "a count") + 1)
    if found.stop - found.start > limits.LIST:
        raise faults.too_long()
    return found


def join(*lists: Sequence[T]) -> tuple[T, ...]:
    joined: list[T] = []
    for items in lists:
        joined += items
        if len(joined) > limits.LIST:
            raise faults.too_long()
    return tuple(joined)


def without(items: Sequence[T], unwanted: Sequence[T]) -> list[T]:
    excluded = set(unwanted) if len(unwanted) > 8 else unwanted
    return [item for item in items if item not in excluded]


def same_items(a: Sequence[T], b: Sequence[T]) -> bool:
    return Counter(a) == Counter(b)


def distinct(items: Sequence[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(items))
