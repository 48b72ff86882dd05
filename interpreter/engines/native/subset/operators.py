"""Python's operators, in as few instructions as the types allow."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..code import (
    Code,
    Known,
    Test,
    as_f64,
    choice,
    either,
    from_f64,
    length_of,
    negated,
    truth,
    whole,
)
from ..function import Function
from ..library import dicts, lists, numbers
from ..module import Module
from ..types import BOOL, FLOAT, INT, Type, join
from ..values import NONE

_FOLDED = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": operator.lshift,
    ">>": operator.rshift,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_BITWISE = {"&": "and", "|": "or", "^": "xor", "<<": "shl", ">>": "shr_s"}
_ARITHMETIC = {"+": "add", "-": "sub", "*": "mul", "/": "div"}
_ORDER = {"<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_OF_ANY_NUMBERS: dict[str, Callable[..., Any]] = {
    "+": numbers.add,
    "-": numbers.subtract,
    "*": numbers.multiply,
    "//": numbers.floor_divide,
    "%": numbers.modulo,
}


class Operators(ABC):
    def __init__(self, module: Module, function: Function) -> None:
        self.module, self.function = module, function

    @abstractmethod
    def invoke(
        self, callee: Any, arguments: Sequence[Code], keywords: Mapping[str, Code] = {}
    ) -> Code:
        """A call of a Python function, or of its twin in the library."""

    def converted(self, value: Code, kind: Type) -> Code:
        if kind == FLOAT != value.type:
            is_whole = value.type.is_whole
            return from_f64(as_f64(value)) if is_whole else self.invoke(numbers.to_float, [value])
        return value.typed(kind)

    def arithmetic(self, sign: str, left: Code, right: Code) -> Code:
        """On two `int`s it wraps round at 64 bits."""
        if left.type.is_sequence:
            return self.invoke(lists.repeated if sign == "*" else lists.joined, [left, right])
        if sign == "/" or FLOAT in (left.type, right.type):
            sides = (s if s.type.is_whole else self.converted(s, FLOAT) for s in (left, right))
            return from_f64(f"{' '.join(map(as_f64, sides))} f64.{_ARITHMETIC[sign]}")
        are_whole = left.type.is_whole and right.type.is_whole
        if are_whole and isinstance(left, Known) and isinstance(right, Known) and right.value:
            return whole(_wrapped(_FOLDED[sign](left.value, right.value)))
        if sign in _BITWISE:
            return Code(f"{left.text} {right.text} i64.{_BITWISE[sign]}", INT)
        if not are_whole:
            return self.invoke(_OF_ANY_NUMBERS[sign], [left, right])
        if sign in _ARITHMETIC:
            return Code(f"{left.text} {right.text} i64.{_ARITHMETIC[sign]}", INT)
        if isinstance(right, Known) and right.value > 0 and right.value.bit_count() == 1:
            if sign == "%":
                return self.arithmetic("&", left, whole(right.value - 1))
            return self.arithmetic(">>", left, whole(right.value.bit_length() - 1))
        helper = numbers.whole_modulo if sign == "%" else numbers.whole_divide
        return self.invoke(helper, [left, right])

    def ordered(self, sign: str, left: Code, right: Code) -> Code:
        if FLOAT in (left.type, right.type):
            return Test(f"{as_f64(left)} {as_f64(right)} f64.{_ORDER[sign]}")
        if left.type.is_whole and right.type.is_whole:
            if isinstance(left, Known) and isinstance(right, Known):
                return truth(_FOLDED[sign](left.bits, right.bits))
            return Test(f"{left.text} {right.text} i64.{_ORDER[sign]}_s")
        less = self.invoke(numbers.less if sign in ("<", ">=") else numbers.more, [left, right])
        return less if sign in "<>" else negated(less)

    def extreme(self, sign: str, best: Code, other: Code) -> Code:
        """The other if it is beyond the best, which `sign` says."""
        (first, best), (second, other) = self.function.hold(best), self.function.hold(other)
        kind = join([best.type, other.type])
        sides = self.converted(other, kind), self.converted(best, kind)
        return choice(self.ordered(sign, other, best), *sides, kind).after(first + second)

    def equal(self, left: Code, right: Code) -> Code:
        if isinstance(left, Known) and isinstance(right, Known):
            return truth(left.value == right.value)
        if FLOAT in (left.type, right.type):
            return Test(f"{as_f64(left)} {as_f64(right)} f64.eq")
        if left.type.is_atom or right.type.is_atom:
            return Test(f"{left.text} {right.text} i64.eq")
        return self.invoke(lists.equal, [left, right])

    def is_none(self, value: Code) -> Code:
        if isinstance(value, Known):
            return truth(value.value is None)
        return Test(f"{value.text} i64.const {NONE} i64.eq")

    def contains(self, items: Code, item: Code) -> Code:
        if isinstance(items, Known) and items.type.item.is_atom:
            if isinstance(item, Known):
                return truth(item.value in items.value)
            if isinstance(items.value, frozenset):
                return self._is_among(items, item)
        is_hashed = items.type.kind == "dict"
        return self.invoke(dicts.has if is_hashed else lists.contains, [items, item])

    def _is_among(self, items: Known, item: Code) -> Code:
        bits = sorted(map(self.module.encode, items.value))
        if len(bits) > 2 and bits[-1] - bits[0] < 63:
            mask = sum(1 << number - bits[0] for number in bits)
            return self.invoke(lists.is_in_mask, [item, whole(bits[0]), whole(mask)])
        if len(bits) > 4:
            return self.invoke(lists.is_in_sorted, [items, item])
        start, item = self.function.hold(item)
        found: Code = truth(False)
        for number in bits:
            found = either(found, Test(f"{item.text} i64.const {number} i64.eq"))
        return found.after(start)

    def truth_of(self, value: Code) -> Code:
        kind = value.type
        if isinstance(value, Known):
            return truth(bool(value.value))
        if kind == BOOL:
            return value
        if kind.is_sequence:
            return self.ordered(">", length_of(value), whole(0))
        if kind.is_whole:
            return Test(f"{value.text} i64.const 0 i64.ne")
        if kind == FLOAT:
            return negated(self.equal(value, whole(0)))
        if kind.kind in ("record", "callable"):
            return negated(self.is_none(value))
        return self.invoke(lists.is_true, [value])


def _wrapped(number: int) -> int:
    return (number + (1 << 63)) % (1 << 64) - (1 << 63)
