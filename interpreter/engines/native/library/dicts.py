"""Dicts and sets. Each is the list of its keys, whose extra field points to the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from ....runtime.core import lists as runtime
from ....runtime.core.subset import inlined
from ..values import LIST
from . import lists
from .instructions import as_value, bits, count_ones, replaces, unsigned_shift
from .memory import extra_of, is_list, new_list, set_extra, set_length

K = TypeVar("K")
V = TypeVar("V")
# So few keys are searched one by one.
_FEW = 16
_SCRAMBLE = 0x1E37_79B9_7F4A_7C15


@dataclass
class _Rest:
    values: list[Any]
    # Each holds a key's position or -1. There are none while there are few keys.
    buckets: Sequence[int]
    # It has each key's bit.
    mask: int


@inlined
def _rest(table: Any) -> _Rest:
    rest: _Rest = as_value(LIST + extra_of(table))
    return rest


def new_dict() -> dict[K, V]:
    keys: list[Any] = new_list(_FEW)
    set_extra(keys, bits(_Rest(new_list(_FEW), (), 0)))
    table: dict[K, V] = as_value(keys)
    return table


def _hash(key: Any) -> int:
    mixed = bits(key)
    if is_list(key):
        mixed = len(key)
        for item in key:
            mixed = (mixed ^ _hash(item)) * _SCRAMBLE
    return unsigned_shift((mixed ^ mixed >> 31) * _SCRAMBLE, 32)


def _bucket(keys: Any, key: Any) -> int:
    """The one that holds the key, or else the empty one that would."""
    buckets = _rest(keys).buckets
    bucket = _hash(key) & len(buckets) - 1
    while buckets[bucket] >= 0 and keys[buckets[bucket]] != key:
        bucket = bucket + 1 & len(buckets) - 1
    return bucket


def _bit_of(key: Any) -> int:
    return 1 << (_hash(key) if is_list(key) else bits(key))


@inlined
def _position(table: dict[K, V], key: Any) -> int:
    """Most keys are plainly new, or else the same as the last."""
    rest = _rest(table)
    if not rest.mask & _bit_of(key):
        return -1
    if _keys(table)[len(table) - 1] == key:
        return len(table) - 1
    if len(table) <= _FEW:
        return lists.index(_keys(table), key)
    return rest.buckets[_bucket(as_value(table), as_value(key))]


@inlined
def _insert(keys: Any, key: Any, value: Any) -> None:
    count, values = len(keys), _rest(keys).values
    _rest(keys).mask |= _bit_of(key)
    if count < _FEW:  # a new dict has room for so many
        keys[count], values[count] = key, value
        set_length(keys, count + 1)
        set_length(values, count + 1)
    else:
        _insert_among_many(keys, key, value)


def _insert_among_many(keys: Any, key: Any, value: Any) -> None:
    rest = _rest(keys)
    lists.append(keys, key)
    lists.append(rest.values, value)
    first = len(keys) - 1
    if 2 * len(keys) > len(rest.buckets):
        first, rest.buckets = 0, [-1] * max(4 * len(rest.buckets), 8 * _FEW)
    buckets: list[int] = as_value(rest.buckets)
    for position in range(first, len(keys)):
        buckets[_bucket(keys, keys[position])] = position


def has(table: dict[K, V], key: Any) -> bool:
    return _position(table, key) >= 0


@replaces(dict.values)
def values(table: dict[K, V]) -> Sequence[V]:
    return _rest(table).values


@replaces(dict.items)
def items(table: dict[K, V]) -> list[tuple[K, V]]:
    return [(key, value) for key, value in zip(table, values(table), strict=True)]


def value_of(table: dict[K, V], key: Any) -> V:
    return values(table)[_position(table, key)]


@inlined
def _keys(table: dict[K, V]) -> Sequence[K]:
    keys: Sequence[K] = as_value(table)
    return keys


@replaces(dict.get)
@inlined
def get(table: dict[K, V], key: Any, default: V) -> V:
    position = _position(table, key)
    return values(table)[position] if position >= 0 else default


@replaces(dict.setdefault)
def set_default(table: dict[K, V], key: K, value: V) -> V:
    position = _position(table, key)
    if position >= 0:
        return values(table)[position]
    _insert(as_value(table), as_value(key), as_value(value))
    return value


def set_value(table: dict[K, V], key: K, value: V) -> None:
    position = _position(table, key)
    if position >= 0:
        _rest(table).values[position] = value
    else:
        _insert(as_value(table), as_value(key), as_value(value))


@replaces(set.add)
def add(table: dict[K, None], key: K) -> None:
    set_default(table, key, None)


@replaces(dict.fromkeys, set)
def from_keys(keys: Sequence[K] = ()) -> dict[K, None]:
    table: dict[K, None] = new_dict()
    for key in keys:
        add(table, key)
    return table


@replaces(runtime.distinct)
def distinct(items: Sequence[K]) -> Sequence[K]:
    """Most lists hold nothing twice, or only small numbers. A bit for each item can show that."""
    mask, every = 0, 0
    for item in items:
        mask |= _bit_of(item)
        every |= bits(item)
    if count_ones(mask) == len(items):
        return items
    if every >> 6:
        return _keys(from_keys(items))
    firsts: list[K] = new_list(len(items))
    count = 0
    for item in items:
        firsts[count] = item
        count += mask >> bits(item) & 1
        mask &= -1 ^ 1 << bits(item)
    set_length(firsts, count)
    return firsts
