"""Lowers sums and products: plain and checked for whole numbers, and primitives for fractions."""

from ..runtime.core import faults, limits, numbers
from ..runtime.core.layout import Shape
from ..typed.span import Span
from . import ir
from .builder import Builder

NUMBER = Shape("number")
_EXACT = {
    "+": numbers.add,
    "-": numbers.subtract,
    "*": numbers.multiply,
    "/": numbers.divide,
    "mod": numbers.remainder,
}
_A_FRACTION = 60


def arithmetic(
    builder: Builder,
    span: Span,
    sign: str,
    left: ir.Value,
    right: ir.Value,
    *,
    whole: bool,
    small: bool,
) -> ir.Value:
    """`whole` says that both sides are, and `small` that the result is within the limit."""
    if not whole or sign == "/":
        builder.cost(_A_FRACTION)
        return ir.Apply(span, _EXACT[sign], (left, right))
    if sign == "mod":
        right = builder.simple(right, NUMBER)
        if not (isinstance(right, ir.Const) and right.value):
            builder.check(ir.Not(ir.Binary("==", right, ir.Const(0))), span, faults.divide_by_zero)
        return ir.Binary("%", left, right)
    result = ir.Binary(sign, left, right)
    return result if small else within_limit(builder, span, result)


def within_limit(builder: Builder, span: Span, number: ir.Value) -> ir.Value:
    number = builder.simple(number, NUMBER)
    builder.check(ir.Within(number, limits.NUMBER), span, faults.too_large)
    return number


def offset(base: int, index: ir.Value | None) -> ir.Value:
    if index is None:
        return ir.Const(base)
    if isinstance(index, ir.Const) and index.value is not None:
        return ir.Const(base + index.value)
    return ir.Binary("+", index, ir.Const(base)) if base else index
