"""The functions that give a number."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from ..language.expressions import build
from ..language.expressions.call import Call
from ..runtime.core.numbers import Number
from ..typed.expressions import Expr, Sum
from ..typed.primitives import Primitive
from ..typed.types import NUMBER
from .declare import composed, function

MOST_ARGUMENTS = 19


@composed("sum(hand by value)", "the total {by} of {0}")
def sum_(call: Call) -> Expr:
    return Sum(call.span, NUMBER, call.keys(call.items(), NUMBER))


def max_of(numbers: Sequence[Number]) -> Number:
    return max(numbers) if numbers else 0


def min_of(numbers: Sequence[Number]) -> Number:
    return min(numbers) if numbers else 0


def _declare_extreme(
    word: str, of_several: Callable[..., Any], of_list: Callable[..., Any]
) -> None:
    name = of_several.__name__
    phrases = dict.fromkeys(range(2, MOST_ARGUMENTS + 1), f"the {word} of {{all}}")

    @composed(
        f"{name}(hand by value) or {name}(a, b)", {1: f"the {word} {{by}} of {{0}}", **phrases}
    )
    def check(call: Call) -> Expr:
        if call.count == 1:
            keys = build.present(call.keys(call.items(), NUMBER), unless_alone=True)
            return build.apply(Primitive(of_list), NUMBER, keys)
        numbers = [call.argument(index, NUMBER) for index in range(call.count)]
        return build.apply(Primitive(of_several), NUMBER, *numbers)


_declare_extreme("highest", max, max_of)
_declare_extreme("lowest", min, min_of)


@function("abs(a - b)", "{0} without its sign", [NUMBER], NUMBER)
def without_sign(number: Number) -> Number:
    return max(number, -number)


@function("round_down(a / b)", "{0}, rounded down", [NUMBER], NUMBER, gives_whole=True)
def round_down(number: Number) -> int:
    return math.floor(number)


@function("round_up(a / b)", "{0}, rounded up", [NUMBER], NUMBER, gives_whole=True)
def round_up(number: Number) -> int:
    return math.ceil(number)


ROUND_DOWN = Primitive(round_down, gives_whole=True)
