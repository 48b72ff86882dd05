"""Prints the values of the lowered form."""

from collections.abc import Sequence
from typing import assert_never

from ....lower import ir
from ....runtime.core.moves import Form
from ..code import (
    Code,
    Known,
    Test,
    both,
    choice,
    either,
    item_of,
    length_of,
    negated,
    truth,
    whole,
)
from ..function import Function
from ..library import machine, numbers
from ..module import MACHINE, Module
from ..subset.statements import Translator
from ..types import ATOM, BOOL, INT, MOVE, MOVES, join, list_of
from .registers import InLocals, InMemory, is_secret

# A number within the limit can be multiplied by less than this without overflow.
_LITTLE = 1000
# For a register that stands for the first picks of a move: its form, and those picks.
Begun = dict[ir.Register, tuple[Form, list[Code]]]


class Values:
    def __init__(
        self, module: Module, function: Function, registers: InLocals | InMemory, begun: Begun
    ) -> None:
        self.module, self.function, self.registers, self.begun = module, function, registers, begun
        self.python = Translator(module, function)

    def set(self, register: ir.Register, value: Code) -> str:
        return "" if is_secret(register) else self.registers.set(register, value)

    def frame(self, segment: ir.Segment, values: Sequence[ir.Value] | None = None) -> Code:
        held = segment.saved if values is None else values
        return self.function.parts([whole(segment.number), *map(self.value, held)])

    def picks(self, value: ir.Value) -> tuple[Form, list[Code]]:
        if isinstance(value, ir.Item):
            form, earlier = self.picks(value.items)
            return form, [*earlier, self.value(value.key)]
        if isinstance(value, ir.Register):
            return self.begun[value]
        assert isinstance(value, ir.Const)
        return value.value.kind.form, []

    def begin(self, table: ir.Value) -> Code:
        """A move that lacks its last pick."""
        form, picks = self.picks(table)
        if not picks:
            return self.module.constant(form.move(()))
        action = self.module.constant(form.action)
        return Code(self.function.pack([action, *picks], whole(form.number)), MOVE)

    def value(self, value: ir.Value) -> Code:
        of, module, python = self.value, self.module, self.python
        match value:
            case ir.Register():
                return module.constant(None) if is_secret(value) else self.registers.get(value)
            case ir.Const():
                return module.constant(value.value)
            case ir.Item():
                return item_of(of(value.items), of(value.key))
            case ir.Slot():
                return item_of(module.slots, of(value.number))
            case ir.Contents():
                return item_of(module.zones, of(value.zone))
            case ir.ZoneOf():
                return item_of(module.at, of(value.piece))
            case ir.Length():
                return length_of(of(value.items))
            case ir.Filled():
                return python.ordered(">", length_of(of(value.items)), whole(0))
            case ir.Binary():
                return self._binary(value.sign, of(value.left), of(value.right))
            case ir.Not():
                return negated(of(value.condition))
            case ir.IsNothing():
                return python.is_none(of(value.value))
            case ir.Within():
                shifted = f"{of(value.number).text} i64.const {value.limit} i64.add"
                return Test(f"{shifted} i64.const {2 * value.limit} i64.le_u")
            case ir.Select():
                then, otherwise = of(value.then), of(value.otherwise)
                return choice(
                    of(value.condition), then, otherwise, join([then.type, otherwise.type])
                )
            case ir.Pack():
                parts = self.function.parts(list(map(of, value.items)))
                return parts.typed(list_of(parts.type.item))
            case ir.Frozen():
                items = of(value.items)
                if items.type == MOVES:
                    return items
                end = whole(module.constants_at)
                return python.invoke(machine.frozen, [items, end]).typed(items.type)
            case ir.Apply():
                arguments = [*[MACHINE] * value.takes_machine, *map(of, value.arguments)]
                return python.invoke(value.body, arguments)
            case _:
                assert_never(value)

    def _binary(self, sign: str, left: Code, right: Code) -> Code:
        python = self.python
        if sign in ("and", "or"):
            return (both if sign == "and" else either)(_as_truth(left), _as_truth(right))
        if sign == "==":  # lists are compared by a primitive
            return python.equal(left.typed(ATOM), right)
        if sign == "in":
            return python.contains(right, left)
        if sign[0] in "<>":
            return python.ordered(sign, left, right)
        sides = [left.typed(INT), right.typed(INT)]
        is_by_little = any(isinstance(side, Known) and abs(side.bits) < _LITTLE for side in sides)
        if sign == "*" and not is_by_little:
            return python.invoke(numbers.product_or_large, sides)
        return python.arithmetic(sign, *sides)


def _as_truth(condition: Code) -> Code:
    return truth(bool(condition.value)) if isinstance(condition, Known) else condition.typed(BOOL)
