"""How values lie in native memory. Each is 64 bits, and equal atoms have equal bits.

A whole number is itself, and true and false are 1 and 0. The rest lie above every whole number.
A list points to four 32-bit fields: its length, its capacity, the address of its items, and one
for other uses, such as a move's form. Tuples and records are lists whose items follow the fields.
"""

import struct
from array import array
from dataclasses import is_dataclass
from fractions import Fraction
from itertools import repeat
from typing import Any

from ...runtime.core.moves import Form, Move
from ...runtime.core.vectors import Vectors
from ..failures import OutOfRoom
from .types import ANY, BUFFER, FLOAT, VECTORS, Type, fields_of

NONE = 1 << 61
# Words, large fractions and whatever else only Python can read are numbered from here.
FIRST_OBJECT = NONE + 1
LIST = NONE + (1 << 60)
# A small fraction holds its numerator plus SMALL, and then its denominator, in 31 bits each.
FRACTION, SMALL = 1 << 62, 1 << 30
LOW, HEADER = (1 << 32) - 1, 16
# Vectors start at a multiple of so many bytes, which makes them quicker to read.
CACHE_LINE = 64
# What a call to Python gives if it does not return.
FAULT, STOP = LIST - 1, LIST - 2

# The cap. Only the pages that are used take up room.
MEMORY = 256 << 20
# The start of memory. Nothing is at 0, so that None reads as an empty list.
TOP_AT, LASTING_AT, LASTING_END_AT = 16, 24, 32
# Where arguments and results are passed, which is quicker than through wasmtime.
PASSED_AT = 40
# The state of an entry that has later functions.
KEPT_AT = 48
# A byte for each of the first objects: whether it is a rule that has been applied.
APPLIED_AT = 64
DATA_AT = APPLIED_AT + (1 << 18)

_SEQUENCES = (tuple, list, range)
_MOST_OBJECTS = 500_000


class Objects:
    def __init__(self) -> None:
        self.things: list[Any] = []
        self._numbers: dict[Any, int] = {}

    def number(self, thing: Any) -> int:
        if thing not in self._numbers:
            if len(self.things) == _MOST_OBJECTS:
                raise OutOfRoom
            self._numbers[thing] = len(self.things)
            self.things.append(thing)
        return self._numbers[thing]

    def copy(self) -> "Objects":
        twin = Objects()
        twin.things, twin._numbers = self.things[:], dict(self._numbers)
        return twin

    def keep_only(self, count: int) -> None:
        while len(self.things) > count:
            del self._numbers[self.things.pop()]


class Writer:
    """Lays values out for the memory from `start` on."""

    def __init__(self, objects: Objects, start: int) -> None:
        self.objects, self.start, self.words = objects, start, array("q")

    @property
    def end(self) -> int:
        return self.start + 8 * len(self.words)

    def encode(self, value: Any) -> int:
        if isinstance(value, _SEQUENCES):
            items = list(value)
            # Only a sum on its way to be checked can be too large, and that is never in a list.
            for index, item in enumerate(items if set(map(type, items)) != {int} else ()):
                if type(item) is not int:
                    items[index] = self.encode(item)
            return self.add_list(items, value.form.number if isinstance(value, Move) else 0)
        if isinstance(value, Vectors):
            return self._add_vectors(value)
        if type(value) is str:
            return FIRST_OBJECT + self.objects.number(value)
        if isinstance(value, int) and -NONE <= value < NONE:
            return int(value)
        if value is None:
            return NONE
        if isinstance(value, float):
            return int(struct.unpack("q", struct.pack("d", value))[0])
        if isinstance(value, Fraction):
            if value.denominator == 1:
                return self.encode(value.numerator)
            if abs(value.numerator) < SMALL and value.denominator < SMALL:
                return FRACTION | (value.numerator + SMALL) << 31 | value.denominator
        elif is_dataclass(value):
            record: type = type(value)
            return self.encode([getattr(value, name) for name in fields_of(record)])
        return FIRST_OBJECT + self.objects.number(value)

    def add_list(self, items: list[int], extra: int = 0) -> int:
        words, length = self.words, len(items)
        address = self.start + 8 * len(words)
        words.extend((length | length << 32, address + HEADER | extra << 32))
        words.fromlist(items)
        return LIST + address

    def _add_vectors(self, vectors: Vectors) -> int:
        self.words.frombytes(bytes(-(self.end + HEADER) % CACHE_LINE))
        bits = self.add_list([])
        self.words[-2] = len(vectors) // 2
        self.words.frombytes(memoryview(vectors).cast("B"))
        return bits


class Reader:
    def __init__(self, memory: memoryview, objects: Objects, forms: list[Form]) -> None:
        self._words, self._floats = memory.cast("q"), memory.cast("d")
        self._bytes, self._objects, self._forms = memory, objects, forms

    def decode(self, bits: int, kind: Type = ANY) -> Any:
        """Without a type, a list comes back as a tuple."""
        if kind == FLOAT:
            return struct.unpack("d", struct.pack("q", bits))[0]
        if bits < NONE:
            return bool(bits) if kind.kind == "bool" else bits
        if bits >= FRACTION:
            return Fraction((bits - FRACTION >> 31) - SMALL, bits & (1 << 31) - 1)
        if bits >= LIST:
            return self._list((bits - LIST) // 8, kind)
        return None if bits == NONE else self._objects.things[bits - FIRST_OBJECT]

    def _list(self, header: int, kind: Type) -> Any:
        start = (self._words[header + 1] & LOW) // 8
        stop = start + (self._words[header] & LOW)
        if kind == BUFFER:
            return self._bytes[8 * start : 8 * start + stop - start]
        if kind == VECTORS:
            return Vectors(self._words[start:stop].tobytes())
        if kind.kind in ("record", "tuple"):
            items = list(map(self.decode, self._words[start:stop], kind.parts))
            return kind.of(*items) if kind.kind == "record" else tuple(items)
        if kind.item == FLOAT:
            items = self._floats[start:stop].tolist()
        elif kind.item.kind == "int":
            items = self._words[start:stop].tolist()
        elif kind.item.kind == "bool":
            items = list(map(bool, self._words[start:stop]))
        else:
            items = list(map(self.decode, self._words[start:stop], repeat(kind.item)))
        if kind.kind == "move":
            return self._forms[self._words[header + 1] >> 32].move_class(items)
        return items if kind.of is list else tuple(items)
