"""Dicts and sets. Each is the list of its keys, whose extra field points to the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from ....runtime.core import lists as runtime
from ....runtime.core.keys import SCRAMBLE
from ....runtime.core.subset import inlined
from ..values import LIST
from . import lists
from .instructions import (
    as_value,
    bits,
    count_ones,
    load,
    load8,
    replaces,
    select,
    store,
    store8,
    unsigned_shift,
)
from .memory import data_of, extra_of, is_list, new_list, set_extra, set_length

K = TypeVar("K")
V = TypeVar("V")
# So few keys are searched one by one.
_FEW = 16


@dataclass
class _Rest:
    values: list[Any]
    # Each holds a key's position or -1. There are none while there are few keys.
    buckets: Sequence[int]
    # A bit for the digest of each key; and the address of a byte for each, with a likely position.
    mask: int
    guesses: int


@inlined
def _rest(table: Any) -> _Rest:
    rest: _Rest = as_value(LIST + extra_of(table))
    return rest


def new_dict() -> dict[K, V]:
    keys: list[Any] = new_list(_FEW)
    set_extra(keys, bits(_Rest(new_list(_FEW), (), 0, data_of(new_list(8)))))
    table: dict[K, V] = as_value(keys)
    return table


def _hash(key: Any) -> int:
    mixed = bits(key)
    if is_list(key):
        mixed = len(key)
        for item in key:
            mixed = (mixed ^ _hash(item)) * SCRAMBLE
    return unsigned_shift((mixed ^ mixed >> 31) * SCRAMBLE, 32)


def _bucket(keys: Any, key: Any) -> int:
    """The one that holds the key, or else the empty one that would."""
    buckets = _rest(keys).buckets
    bucket = _hash(key) & len(buckets) - 1
    while buckets[bucket] >= 0 and keys[buckets[bucket]] != key:
        bucket = bucket + 1 & len(buckets) - 1
    return bucket


def _digest(key: Any) -> int:
    """From 0 to 63. Small numbers differ in it, and so do the first words."""
    return (_hash(key) if is_list(key) else bits(key) + unsigned_shift(bits(key), 56)) & 63


@inlined
def _position(table: dict[K, V], key: Any) -> int:
    rest, digest = _rest(table), _digest(key)
    if not rest.mask >> digest & 1:
        return -1
    if _keys(table)[load8(rest.guesses + digest)] == key:
        return load8(rest.guesses + digest)
    if len(table) <= _FEW:
        return lists.index(_keys(table), key)
    return rest.buckets[_bucket(as_value(table), as_value(key))]


@inlined
def _insert(keys: Any, key: Any, value: Any) -> None:
    count, rest = len(keys), _rest(keys)
    rest.mask |= 1 << _digest(key)
    store8(rest.guesses + _digest(key), count)
    if count < _FEW:  # a new dict has room for so many
        keys[count], rest.values[count] = key, value
        set_length(keys, count + 1)
        set_length(rest.values, count + 1)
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
    """With no branch for each item, unless two that differ share a digest."""
    mask = 0
    for item in items:
        mask |= 1 << _digest(item)
    if count_ones(mask) == len(items):
        return items
    firsts: list[K] = new_list(len(items))
    last, count, clashes = data_of(new_list(64)), 0, 0
    for item in items:
        digest = _digest(item)
        is_new = mask >> digest & 1
        clashes |= select(0, load(last + 8 * digest) ^ bits(item), is_new)
        store(last + 8 * digest, bits(item))
        firsts[count], count, mask = item, count + is_new, mask ^ is_new << digest
    set_length(firsts, count)
    return _keys(from_keys(items)) if clashes else firsts


@replaces(runtime.may_repeat)
def may_repeat(items: Sequence[K], times: int) -> bool:
    """Each mask has the digests that have come at least so often."""
    once, twice, thrice, more = 0, 0, 0, 0
    for item in items:
        bit = 1 << _digest(item)
        more, thrice, twice = more | thrice & bit, thrice | twice & bit, twice | once & bit
        once |= bit
    return (more if times > 3 else thrice if times == 3 else twice if times == 2 else once) != 0
