"""The instructions that the library is made of, and the decorators that it uses."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from ..code import Code, Test
from ..types import Hints

T = TypeVar("T")
# For a function or class of Python's or the runtime's, the one that native code uses instead.
TWINS: dict[Any, Any] = {}


def replaces(*originals: Any) -> Callable[[T], T]:
    def declare(twin: T) -> T:
        TWINS.update(dict.fromkeys(originals, twin))
        return twin

    return declare


class Instruction(Generic[T]):
    """The template takes each argument once and in order: `.text` all of it, `.low` 32 bits."""

    def __init__(self, template: str, result: Any = int) -> None:
        self.template, self.result = template, result

    def __call__(self, *arguments: Any) -> T:
        raise NotImplementedError

    def code(self, arguments: Sequence[Code], hints: Hints) -> Code:
        text = self.template.format(*arguments)
        if self.result is None:
            return Code(f"{text} i64.const 0", hints.type_of(int))
        return Test(text) if self.result is bool else Code(text, hints.type_of(self.result))


bits = Instruction[int]("{0.text}")
as_value = Instruction[Any]("{0.text}", Any)
as_float = Instruction[float]("{0.text}", float)
load = Instruction[int]("{0.low} i64.load")
load32 = Instruction[int]("{0.low} i64.load32_u")
load8 = Instruction[int]("{0.low} i64.load8_u")
store = Instruction[None]("{0.low} {1.text} i64.store", None)
store8 = Instruction[None]("{0.low} {1.text} i64.store8", None)
copy_bytes = Instruction[None]("{0.low} {1.low} {2.low} memory.copy", None)
zero_bytes = Instruction[None]("{0.low} i32.const 0 {1.low} memory.fill", None)
quotient = Instruction[int]("{0.text} {1.text} i64.div_s")
remainder = Instruction[int]("{0.text} {1.text} i64.rem_s")
unsigned_quotient = Instruction[int]("{0.text} {1.text} i64.div_u")
unsigned_remainder = Instruction[int]("{0.text} {1.text} i64.rem_u")
unsigned_less = Instruction[bool]("{0.text} {1.text} i64.lt_u", bool)
unsigned_shift = Instruction[int]("{0.text} {1.text} i64.shr_u")
leading_zeros = Instruction[int]("{0.text} i64.clz")
trailing_zeros = Instruction[int]("{0.text} i64.ctz")
count_ones = Instruction[int]("{0.text} i64.popcnt")
# The first if the third holds, and else the second, without a branch.
select = Instruction[int]("{0.text} {1.text} {2.low} select")
root = Instruction[float]("{0.text} f64.reinterpret_i64 f64.sqrt i64.reinterpret_f64", float)
# Ends the whole call, which Python then does instead.
give_up = Instruction[None]("unreachable", None)
