"""Exact numbers. Whole ones and small fractions are worked out here, and large ones by Python."""

import math
import operator
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, TypeVar

from ....runtime.core import faults, limits
from ....runtime.core import numbers as runtime
from ....runtime.core.numbers import Number
from ....runtime.core.subset import inlined
from ..values import FRACTION, SMALL
from .instructions import (
    as_float,
    as_value,
    bits,
    give_up,
    quotient,
    remainder,
    replaces,
    root,
    select,
    trailing_zeros,
    unsigned_less,
)
from .machine import with_large_numbers
from .memory import is_list

Ordered = TypeVar("Ordered", bound=Any)
# Two numbers within this can be added in 64 bits without reaching a tag.
_LARGE = 1 << 60
# A count of ways stops growing here, far past every limit.
_COUNTLESS = 1 << 40


def _is_within(number: Any, limit: int) -> bool:
    return unsigned_less(bits(number) + limit, 2 * limit)


def _is_small(number: Any) -> bool:
    return bits(number) >= FRACTION or _is_within(number, SMALL)


def _numerator(number: Any) -> int:
    return select((bits(number) - FRACTION >> 31) - SMALL, number, bits(number) >= FRACTION)


def _denominator(number: Any) -> int:
    return select(bits(number) & 2 * SMALL - 1, 1, bits(number) >= FRACTION)


def _fraction(numerator: int, denominator: int) -> Number:
    """The denominator is above 0."""
    common, rest = denominator, max(numerator, -numerator)
    while rest:
        common, rest = rest, remainder(common, rest)
    above, below = quotient(numerator, common), quotient(denominator, common)
    if below == 1:
        return above
    if -SMALL < above < SMALL and below < SMALL:
        return FRACTION | above + SMALL << 31 | below
    large: Number = with_large_numbers(Fraction, (above, below))
    return large


@inlined
def whole_modulo(a: int, b: int) -> int:
    rest = remainder(a, b)
    return rest + select(b, 0, rest != 0 and rest ^ b < 0)


def whole_divide(a: int, b: int) -> int:
    return quotient(a - whole_modulo(a, b), b)


def product_or_large(a: int, b: int) -> int:
    """What would overflow is past the limit of numbers anyway."""
    return a * b if -1e18 < float(a) * float(b) < 1e18 else _LARGE


@inlined
def add(a: Number, b: Number) -> Number:
    is_quick = _is_within(a, _LARGE) and _is_within(b, _LARGE)
    return bits(a) + bits(b) if is_quick else _sum(as_value(a), as_value(b), 1)


@inlined
def subtract(a: Number, b: Number) -> Number:
    is_quick = _is_within(a, _LARGE) and _is_within(b, _LARGE)
    return bits(a) - bits(b) if is_quick else _sum(as_value(a), as_value(b), -1)


def _sum(a: Any, b: Any, sign: int) -> Number:
    total: Number
    if _is_small(a) and _is_small(b):
        above = _numerator(a) * _denominator(b) + sign * _numerator(b) * _denominator(a)
        total = _fraction(above, _denominator(a) * _denominator(b))
    elif sign > 0:
        total = with_large_numbers(operator.add, (a, b))
    else:
        total = with_large_numbers(operator.sub, (a, b))
    return total


def multiply(a: Number, b: Number) -> Number:
    product: Number
    if _is_small(a) and _is_small(b):
        product = _fraction(_numerator(a) * _numerator(b), _denominator(a) * _denominator(b))
    else:
        product = with_large_numbers(operator.mul, (a, b))
    return product


@replaces(Fraction)
def divide(a: Number, b: Number) -> Number:
    ratio: Number
    if _is_small(a) and _is_small(b):
        above, below = _numerator(a) * _denominator(b), _denominator(a) * _numerator(b)
        ratio = _fraction(above, below) if below > 0 else _fraction(-above, -below)
    else:
        ratio = with_large_numbers(Fraction, (a, b))
    return ratio


def floor_divide(a: Number, b: Number) -> Number:
    if type(a) is int and type(b) is int:
        return bits(a) // bits(b)
    return floor(divide(a, b))


def modulo(a: Number, b: Number) -> Number:
    if type(a) is int and type(b) is int:
        return bits(a) % bits(b)
    return a - b * (a // b)


@replaces(math.floor)
def floor(number: Number) -> Number:
    if type(number) is int:
        return number
    if _is_small(number):
        return _numerator(number) // _denominator(number)
    rounded: Number = with_large_numbers(math.floor, (number,))
    return rounded


@replaces(math.ceil)
def ceiling(number: Number) -> Number:
    return -floor(-number)


@replaces(runtime.bounded)
@inlined
def bounded(number: Number) -> Number:
    if type(number) is int:
        if not -limits.NUMBER <= bits(number) <= limits.NUMBER:
            raise faults.too_large()
        return number
    within: Number = number if _is_small(number) else with_large_numbers(runtime.bounded, (number,))
    return within


def to_float(number: Any) -> float:
    if type(number) is int:
        return float(bits(number))
    if _is_small(number):
        return _numerator(number) / _denominator(number)
    return as_float(with_large_numbers(float, (number,)))


def less(a: Any, b: Any) -> bool:
    return (
        bits(a) < bits(b) if type(a) is int and type(b) is int else _less(as_value(a), as_value(b))
    )


def more(a: Any, b: Any) -> bool:
    return less(b, a)


def _less(a: Any, b: Any) -> bool:
    if is_list(a):
        for index in range(min(len(a), len(b))):
            if a[index] != b[index]:
                return less(a[index], b[index])
        return len(a) < len(b)
    if _is_small(a) and _is_small(b):
        return _numerator(a) * _denominator(b) < _numerator(b) * _denominator(a)
    return bits(with_large_numbers(operator.lt, (a, b))) != 0


@replaces(max)
def largest(items: Sequence[Ordered], default: int = 0) -> Ordered:
    best: Ordered = items[0] if items else as_value(default)
    for index in range(1, len(items)):
        best = max(best, items[index])
    return best


@replaces(min)
def smallest(items: Sequence[Ordered], default: int = 0) -> Ordered:
    best: Ordered = items[0] if items else as_value(default)
    for index in range(1, len(items)):
        best = min(best, items[index])
    return best


@replaces(sum)
def total_of(numbers: Sequence[Number]) -> Number:
    total: Number = 0
    for number in numbers:
        total += number
    return total


@inlined
def whole_total(numbers: Sequence[int]) -> int:
    total = 0
    for number in numbers:
        total += number
    return total


@replaces(math.comb)
def ways_to_choose(count: int, size: int) -> int:
    if size <= 2:  # the usual sizes, with no division
        return min(1 if size == 0 else count if size == 1 else count * (count - 1) >> 1, _COUNTLESS)
    ways = 1 if size <= count else 0
    for taken in range(min(size, count - size)):
        ways = quotient(ways * (count - taken), taken + 1)
        if ways >= _COUNTLESS:
            return _COUNTLESS
    return ways


@replaces(math.prod)
def product_of(counts: Sequence[int]) -> int:
    ways = 1
    for count in counts:
        ways = min(ways * count, _COUNTLESS)
    return ways


@replaces(math.sqrt)
def square_root(number: float) -> float:
    return root(number)


def stay_in_range(total: int) -> None:
    if not _is_within(total, _LARGE):
        give_up()


@replaces(runtime.lowest_bit)
def lowest_bit(mask: int) -> int:
    return trailing_zeros(mask)
