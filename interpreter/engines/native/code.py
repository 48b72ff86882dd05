"""Pieces of WebAssembly text, each of which leaves one 64-bit value."""

import re
from collections.abc import Callable
from typing import Any

from .types import ANY, BOOL, FLOAT, INT, MOVES, Type
from .values import HEADER, LOW

_COSTLY = re.compile(r"call|load|store|div|rem|br|unreachable|global.set")


class Code:
    # Whether it costs nothing to repeat.
    is_simple = False

    def __init__(self, text: str, kind: Type) -> None:
        self._text, self.type = text, kind

    @property
    def text(self) -> str:
        return self._text

    @property
    def low(self) -> str:
        """Its low 32 bits: a list's address, an index, or a truth."""
        return f"{self.text} i32.wrap_i64"

    def typed(self, kind: Type) -> "Code":
        return self if kind == self.type else Code(self.text, kind)

    def after(self, statements: str) -> "Code":
        return Code(f"{statements} {self.text}", self.type) if statements.strip() else self


class Test(Code):
    """A truth that is worked out in 32 bits."""

    def __init__(self, text: str) -> None:
        super().__init__(text, BOOL)

    @property
    def text(self) -> str:
        return f"{self._text} i64.extend_i32_u"

    @property
    def low(self) -> str:
        return self._text

    def after(self, statements: str) -> Code:
        return Test(f"{statements} {self._text}")


class Local(Code):
    is_simple = True

    def __init__(self, name: str, kind: Type) -> None:
        super().__init__(f"local.get {name}", kind)
        self.name = name

    def typed(self, kind: Type) -> "Local":
        return Local(self.name, kind)

    def set(self, value: Code) -> str:
        return f"{value.text} local.set {self.name}\n"


class Known(Code):
    """A value that is known while translating. It is laid in memory only if that is needed."""

    is_simple = True

    def __init__(self, value: Any, kind: Type, encode: Callable[[Any], int] = int) -> None:
        super().__init__("", kind)
        self.value, self._encode = value, encode

    @property
    def bits(self) -> int:
        return self._encode(self.value)

    @property
    def text(self) -> str:
        return f"i64.const {self.bits}"

    @property
    def low(self) -> str:
        return f"i32.const {self.bits & LOW}"

    def typed(self, kind: Type) -> "Known":
        return self if self.type.kind == "object" else Known(self.value, kind, self._encode)


class Placed(Code):
    """A list whose address and length never change. Its items may rise evenly by `step`."""

    is_simple = True

    def __init__(self, bits: int, length: int, kind: Type, first: int = 0, step: int = 0) -> None:
        super().__init__(f"i64.const {bits}", kind)
        self.data, self.length, self.first, self.step = (bits & LOW) + HEADER, length, first, step

    def typed(self, kind: Type) -> Code:
        return self


class Parts(Code):
    """A tuple that is made only if it is not taken apart."""

    def __init__(self, parts: list[Code], pack: Callable[[list[Code]], str]) -> None:
        super().__init__("", Type("tuple", tuple(part.type for part in parts)))
        self.parts, self._pack = parts, pack

    @property
    def text(self) -> str:
        return self._pack(self.parts)


def whole(number: int) -> Known:
    return Known(number, INT)


def truth(holds: bool) -> Known:
    return Known(holds, BOOL)


def negated(condition: Code) -> Code:
    if isinstance(condition, Known):
        return truth(not condition.value)
    return Test(f"{condition.low} i32.eqz")


def choice(condition: Code, then: Code, otherwise: Code, kind: Type) -> Code:
    if isinstance(condition, Known):
        return then if condition.value else otherwise
    if kind == BOOL:
        return Test(f"{condition.low} if (result i32) {then.low} else {otherwise.low} end")
    if then.is_simple and otherwise.is_simple:
        return Code(f"{then.text} {otherwise.text} {condition.low} select", kind)
    return Code(f"{condition.low} if (result i64) {then.text} else {otherwise.text} end", kind)


def _is_cheap(value: Code) -> bool:
    """Whether to work it out in any case costs less than a branch round it, and cannot fail."""
    return len(value.text) < 200 and not _COSTLY.search(value.text)


def both(left: Code, right: Code) -> Code:
    if isinstance(right, Known) and right.value:
        return left
    if not isinstance(left, Known) and _is_cheap(right):
        return Test(f"{left.low} {right.low} i32.and")
    return choice(left, right, truth(False), BOOL)


def either(left: Code, right: Code) -> Code:
    if not isinstance(left, Known) and _is_cheap(right):
        return Test(f"{left.low} {right.low} i32.or")
    return choice(left, truth(True), right, BOOL)


def branch(condition: Code, then: str, otherwise: str = "") -> str:
    return f"{condition.low} if\n{then}{f' else {otherwise}' * bool(otherwise)} end\n"


def as_f64(number: Code) -> str:
    return f"{number.text} f64.{'reinterpret_i64' if number.type == FLOAT else 'convert_i64_s'}"


def from_f64(text: str) -> Code:
    return Code(f"{text} i64.reinterpret_f64", FLOAT)


def length_of(items: Code) -> Code:
    if isinstance(items, Known):
        return whole(len(items.value))
    if isinstance(items, Placed):
        return whole(items.length)
    return Code(f"{items.low} i64.load32_u offset={12 * (items.type == MOVES)}", INT)


def data_of(items: Code) -> str:
    """The address of a list's first item."""
    if isinstance(items, Known):
        return f"i32.const {(items.bits & LOW) + HEADER}"
    if isinstance(items, Placed):
        return f"i32.const {items.data}"
    return f"{items.low} i32.load offset=8"


def place_of(items: Code, index: Code) -> tuple[str, str]:
    """An item's address, and the offset that a load or a store must add."""
    start, offset = data_of(items), 0
    if items.type.kind in ("tuple", "record", "move") and not isinstance(items, Known):
        start, offset = items.low, HEADER
    if isinstance(index, Known):
        return start, f"offset={offset + 8 * (index.value or 0)}"
    scaled = f"{index.low} i32.const 3 i32.shl"
    if isinstance(items, Known | Placed):
        return scaled, f"offset={start.removeprefix('i32.const ')}"
    return f"{start} {scaled} i32.add", f"offset={offset}"


def item_of(items: Code, index: Code) -> Code:
    """Nothing checks the index: the lowering has, and WebAssembly confines a mistake."""
    kind = items.type.item
    if items.type.kind in ("tuple", "record") and isinstance(index, Known):
        kind = items.type.parts[index.value]
    if isinstance(items, Placed) and items.step:
        step, first = f"i64.const {items.step}", f"i64.const {items.first}"
        return Code(f"{index.text} {step} i64.mul {first} i64.add", kind)
    address, offset = place_of(items, index)
    return Code(f"{address} i64.load {offset}", ANY if kind.kind == "never" else kind)


def set_item(items: Code, index: Code, value: Code) -> str:
    address, offset = place_of(items, index)
    return f"{address} {value.text} i64.store {offset}\n"
