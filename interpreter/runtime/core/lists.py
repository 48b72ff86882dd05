"""What the operators do with lists."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, TypeVar

from . import faults, limits
from .numbers import Number, whole

T = TypeVar("T")


def from_to(lowest: Number, highest: Number) -> range:
    start, stop = whole(lowest, "the start of a range"), whole(highest, "a count") + 1
    if stop - start > limits.LIST:
        raise faults.too_long()
    return range(start, stop)


def join(*lists: Sequence[T]) -> tuple[T, ...]:
    length = 0
    for items in lists:
        length += len(items)
    if length > limits.LIST:
        raise faults.too_long()
    return tuple(chain(*lists))


def without(items: Sequence[T], unwanted: Sequence[T]) -> list[T]:
    if len(unwanted) <= 8:
        return [item for item in items if item not in unwanted]
    excluded = set(unwanted)
    return [item for item in items if item not in excluded]


def same_items(a: Sequence[T], b: Sequence[T]) -> bool:
    if len(a) != len(b):
        return False
    surplus: dict[T, int] = {}
    for one, other in zip(a, b, strict=True):
        surplus[one] = surplus.get(one, 0) + 1
        surplus[other] = surplus.get(other, 0) - 1
    return all(count == 0 for count in surplus.values())


def order_of(keys: Sequence[Any]) -> list[int]:
    """The indexes of the keys, from that of the lowest. Equal keys keep their order."""
    return sorted(range(len(keys)), key=keys.__getitem__)


def distinct(items: Sequence[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(items))


def exchange(one: list[T], other: list[T]) -> None:
    """Each gets the other's items. Both must have been kept."""
    one[:], other[:] = other[:], one[:]


def may_repeat(items: Sequence[T], times: int) -> bool:
    """False only if no item comes so many times. Engines may differ in how sure they are."""
    return len(items) - len(set(items)) >= times - 1


def appended(items: Sequence[T], item: T, most: int) -> tuple[T, ...]:
    """The latest so many of them."""
    return (*items[max(len(items) - most + 1, 0) :], item)
