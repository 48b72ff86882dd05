"""Exact numbers. A whole number is always an int, and any other a Fraction."""

from fractions import Fraction
from typing import Any, TypeAlias

from . import faults, limits
from .subset import inlined

Number: TypeAlias = int | Fraction


def exact(value: Any) -> Any:
    """A value from a file, with a float as the decimal that was written."""
    return bounded(Fraction(repr(value))) if isinstance(value, float) else value


def plain(value: Any) -> Any:
    """A value for programs and JSON, with a fraction as the nearest float."""
    return float(value) if type(value) is Fraction else value


def bounded(number: Number) -> Number:
    """Fractions are cut off somewhere, or a score that is halved each turn would fill memory."""
    if type(number) is int and -limits.NUMBER <= number <= limits.NUMBER:
        return number
    if number.denominator > limits.DENOMINATOR:
        number = Fraction(round(number * limits.DENOMINATOR), limits.DENOMINATOR)
    if not -limits.NUMBER <= number <= limits.NUMBER:
        raise faults.too_large()
    return whole_if_it_is(number)


def whole_if_it_is(number: Number) -> Number:
    return number.numerator if number.denominator == 1 else number


def add(a: Number, b: Number) -> Number:
    return bounded(a + b)


def subtract(a: Number, b: Number) -> Number:
    return bounded(a - b)


def multiply(a: Number, b: Number) -> Number:
    return bounded(a * b)


def divide(a: Number, b: Number) -> Number:
    if not b:
        raise faults.divide_by_zero()
    return bounded(Fraction(a, b) if a % b else a // b)


def remainder(a: Number, b: Number) -> Number:
    if not b:
        raise faults.divide_by_zero()
    return bounded(a % b)


@inlined
def whole(number: Number, what: str) -> int:
    if isinstance(number, int):
        return number
    hint = "Use round_down(…) or round_up(…)."
    raise faults.Fault("not-whole", f"{what} must be a whole number, not {float(number):g}", hint)


def lowest_bit(mask: int) -> int:
    return (mask & -mask).bit_length() - 1
