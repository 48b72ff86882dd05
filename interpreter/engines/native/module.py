"""One WebAssembly module while it is being written: its functions, constants and machine."""

import re
from collections import deque
from collections.abc import Callable, Hashable
from typing import Any

from ...runtime.core.chance import Chance
from ...runtime.core.machine import Machine, Program
from ...runtime.core.subset import Entry
from .code import Code, Known, Placed
from .library import TWINS
from .types import ANY, INT, OBJECT, Hints, Type, fields_of, list_of
from .values import DATA_AT, HEADER, LIST, MEMORY, NONE, Objects, Writer

# Stands for the one machine that native code has. Its small parts are globals.
MACHINE = Known(Machine, OBJECT)
_PARTS = (
    "actor",
    "chance",
    "depth",
    "frame",
    "legal",
    "opener",
    "over",
    "recall",
    "sealed",
    "stack",
)
_ARENA = ("top", "floor", "tidy_at")
_COUNTERS = ("work_left", "effort", "calls", "large_sums")
_GLOBALS = (*_PARTS, *_ARENA, *_COUNTERS, "result0", "result1")
_COLLECTIONS = (tuple, list, frozenset)
_PAGE = 1 << 16
_ZONE_ROOM, _ROOM_IN_ALL = 128, 50_000


class Module:
    def __init__(self, program: Program, entry: Entry, inlines_rules: bool) -> None:
        self.inlines_rules, self._recalls = inlines_rules, entry.recalls
        self.is_brief = entry.is_brief
        self.program, self.objects = program, Objects()
        self.hints = Hints({**TWINS, Chance: TWINS.get(entry.chance, entry.chance)})
        self.data = Writer(self.objects, DATA_AT)
        # Functions that an instruction may call by name, and how to write each.
        self.named: dict[str, Callable[[str], str]] = {}
        # For each inlined body, whatever the translator keeps to write it out again.
        self.inlined: dict[Hashable, Any] = {}
        self._encoded: dict[int, tuple[Any, int]] = {}
        self._types: dict[int, tuple[Any, Type]] = {}
        self._names: dict[Hashable, str] = {}
        self._pending: deque[tuple[str, Callable[[str], str]]] = deque()
        self.zones = self._place_zones()
        self.at, self.slots = self._place(program.at, INT), self._place(program.slots, ANY)
        self.constants_at = self.data.end

    def _place(self, items: list[Any], item: Type) -> Placed:
        return Placed(self.data.add_list([NONE] * len(items)), len(items), list_of(item, list))

    def _place_zones(self) -> Placed:
        """Their headers lie side by side, so that a zone's address can be worked out."""
        count, data = len(self.program.zones), self.data
        room = min(len(self.program.at), _ZONE_ROOM, _ROOM_IN_ALL // count)
        first, items = data.end, data.end + HEADER * count
        for zone in range(count):
            data.words.extend([room << 32, items + 8 * room * zone])
        data.words.extend([0] * room * count)
        bits = data.add_list([LIST + first + HEADER * zone for zone in range(count)])
        return Placed(bits, count, list_of(list_of(INT, list), list), LIST + first, HEADER)

    def machine_part(self, name: str) -> Code:
        if name in ("zones", "at", "slots"):
            return {"zones": self.zones, "at": self.at, "slots": self.slots}[name]
        known = {"layout": self.program.layout, "program": self.program, "observer": None}
        if not self._recalls:
            known["recall"] = None
        if name in known:
            return self.constant(known[name])
        return Code(f"global.get ${name}", self.hints.type_of(fields_of(Machine)[name]))

    def constant(self, value: Any) -> Known:
        if type(value) is int:
            return Known(value, INT, self.encode)
        if not isinstance(value, _COLLECTIONS):
            return Known(value, self.hints.of_value(value), self.encode)
        if id(value) not in self._types:
            self._types[id(value)] = value, self.hints.of_value(value)
        kind = self._types[id(value)][1]
        if kind.kind == "list" and kind.item == OBJECT:
            # Each object is its place in the list, and each of their attributes will be a table.
            return Known(range(len(value)), list_of(Type("choice", of=tuple(value))), self.encode)
        return Known(value, kind, self.encode)

    def encode(self, value: Any) -> int:
        if type(value) is int or id(value) in self._encoded:
            return value if type(value) is int else self._encoded[id(value)][1]
        if isinstance(value, frozenset):
            bits = self.data.add_list(sorted(map(self.data.encode, value)))
        else:
            bits = self.data.encode(value)
        self._encoded[id(value)] = value, bits
        return bits

    def function(self, key: Hashable, title: str, write: Callable[[str], str]) -> str:
        """The name of this key's function. It is written later, so calls use up no stack."""
        if key not in self._names:
            name = title if key == title else f"${title}.{len(self._names)}"
            self._names[key] = name
            self._pending.append((name, write))
        return self._names[key]

    def need_those_called_in(self, text: str) -> None:
        for name in re.findall(r"call (\$\w+)", text):
            if name in self.named:
                self.function(name, name, self.named[name])

    def text(self) -> str:
        parts = [
            '(module (import "cardrules" "python" (func $python))',
            f'(memory (export "memory") {MEMORY // _PAGE} {MEMORY // _PAGE}) (tag $fault)',
            "(func $throw i64.const 0 global.set $calls throw $fault)",
            *(f"(global ${name} (mut i64) (i64.const 0))" for name in _GLOBALS),
        ]
        while self._pending:
            name, write = self._pending.popleft()
            parts.append(write(name))
        return "\n".join([*parts, ")"])
