"""Numbers keys in the order that they are met.

A dict would not do: native code frees what was allocated during a game, and so a dict that grew.
"""

from dataclasses import dataclass

from ...runtime.core.keys import SCRAMBLE
from ...runtime.core.subset import inlined

MOST_KEYS = 1 << 14
_BUCKETS = 2 * MOST_KEYS


@dataclass
class Numbering:
    """A hash table. The first numbers are kept back, and 0 stands for none."""

    keys: list[int]
    buckets: list[int]


def new_numbering(first: int) -> Numbering:
    return Numbering([0] * first, [0 for _ in range(_BUCKETS)])


def restart(numbering: Numbering, first: int) -> None:
    del numbering.keys[first:]
    for bucket in range(_BUCKETS):
        numbering.buckets[bucket] = 0


@inlined
def _bucket_of(numbering: Numbering, key: int) -> int:
    """The one that holds the key, or else the empty one that would."""
    keys, buckets = numbering.keys, numbering.buckets
    bucket = (key ^ key >> 24) * SCRAMBLE >> 44 & _BUCKETS - 1
    while buckets[bucket] and keys[buckets[bucket]] != key:
        bucket = bucket + 1 & _BUCKETS - 1
    return bucket


def look_up(numbering: Numbering, key: int) -> int:
    return numbering.buckets[_bucket_of(numbering, key)]


@inlined
def number_of(numbering: Numbering, key: int) -> int:
    """A new key gets the next number, or 0 if there are too many."""
    keys, buckets, bucket = numbering.keys, numbering.buckets, _bucket_of(numbering, key)
    if not buckets[bucket] and len(keys) < MOST_KEYS:
        buckets[bucket] = len(keys)
        keys.append(key)
    return buckets[bucket]
