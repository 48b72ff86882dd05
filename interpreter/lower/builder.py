"""Adds operations to a procedure, and charges their work to the budget."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from ..runtime.core import faults
from ..runtime.core.layout import Shape
from ..runtime.core.machine import OVERDRAFT
from ..typed.span import Span
from . import ir

# A loop that runs at most so often, alone and with those round it, is charged at a flat rate: as
# for a few items, or a tenth of what it could have.
_SHORT, _SHORT_IN_ALL = 130, 3_000
# A branch that costs no more than this is charged whether or not it is taken.
_CHEAP_BRANCH = 300
_A_PASS = 5


class OpenLoop(NamedTuple):
    """An expression's loop that is being lowered, and the operations among which it stands."""

    each: ir.Each
    ops: list[ir.Op]

    def precede_with(self, more: list[ir.Op]) -> None:
        """Engines look for a new list right before the loop that fills it."""
        place = len(self.ops) - 1
        assert self.ops[place] is self.each
        place -= place > 0 and isinstance(self.ops[place - 1], ir.NewList)
        self.ops[place:place] = more


class Builder:
    """Appends operations to the procedure that is being lowered."""

    def __init__(self, procedure: ir.Procedure, span: Span) -> None:
        self.procedure, self.ops = procedure, procedure.body
        # Work is charged once for each call and for each pass of a loop.
        self._charge = self._entry = ir.Charge(span, OVERDRAFT, faults.too_much_work)
        self.ops.append(self._entry)
        self._rate = self._passes = 1
        self.loops = 0
        self.open_loops: list[OpenLoop] = []
        self.calls = False
        # The common subexpressions that have been worked out on every path to here.
        self.known: dict[Hashable, ir.Value] = {}
        self.is_sharing = False

    def finish(self) -> None:
        """What a small procedure costs is covered by the charge for its call."""
        if self._entry.work <= _CHEAP_BRANCH and not self.calls:
            del self.procedure.body[0]

    def cost(self, work: int) -> None:
        self._charge.work += work * self._rate

    def is_short(self, longest: int) -> bool:
        return longest <= _SHORT and longest * self._passes <= _SHORT_IN_ALL

    def cost_of_pass(self, span: Span, items: ir.Value, longest: int) -> None:
        """Of one quick pass over a list."""
        if self.is_short(longest):
            self.cost(12)
        else:
            self.emit(ir.Charge(span, OVERDRAFT, faults.too_much_work, 2, ir.Length(items)))

    def emit(self, op: ir.Op) -> None:
        self.ops.append(op)

    def observe(
        self, method: Callable[..., Any], *arguments: ir.Value, result: ir.Register | None = None
    ) -> None:
        self.emit(ir.Observe(method, arguments, result))

    def check(self, condition: ir.Value, span: Span, fault: Callable[[], faults.Fault]) -> None:
        self.emit(ir.Check(condition, ir.Apply(span, fault, ())))

    def register(
        self, value: ir.Value, shape: Shape, traits: int = 0, name: str = ""
    ) -> ir.Register:
        register = ir.Register(name, shape, traits)
        self.emit(ir.Set(register, value))
        return register

    def simple(self, value: ir.Value, shape: Shape, traits: int = 0, name: str = "") -> ir.Value:
        """The value if it is free to repeat, and otherwise a register that holds it."""
        if isinstance(value, ir.Register | ir.Const):
            return value
        return self.register(value, shape, traits, name)

    def new_list(self, shape: Shape, traits: int = 0, name: str = "") -> ir.Register:
        register = ir.Register(name, shape, traits)
        self.emit(ir.NewList(register))
        return register

    @contextmanager
    def inside(self, ops: list[ir.Op]) -> Iterator[None]:
        outer, self.ops, count = self.ops, ops, len(self.known)
        yield
        self.ops = outer
        while len(self.known) > count:
            self.known.popitem()

    @contextmanager
    def sharing(self) -> Iterator[None]:
        """Round operations that do not change the game, so what is `known` stays true."""
        self.is_sharing = True
        yield
        self.is_sharing = False
        self.known.clear()

    @contextmanager
    def when(self, condition: ir.Value) -> Iterator[ir.If]:
        choice = ir.If(condition, [], [])
        self.emit(choice)
        with self.inside(choice.then):
            yield choice

    @contextmanager
    def branch(self, ops: list[ir.Op], span: Span, cheap: int = _CHEAP_BRANCH) -> Iterator[None]:
        charge, passes = ir.Charge(span, OVERDRAFT, faults.too_much_work), self._passes
        with self._charging(charge, passes), self.inside(ops):
            yield
        if charge.work > cheap:
            ops.insert(0, charge)
        else:
            self.cost(charge.work)

    @contextmanager
    def _charging(self, charge: ir.Charge, passes: int = 1, rate: int = 1) -> Iterator[None]:
        outer = self._charge, self._rate, self._passes
        self._charge, self._rate, self._passes = charge, rate, passes
        yield
        self._charge, self._rate, self._passes = outer

    @contextmanager
    def each(self, span: Span, item: ir.Register, items: ir.Value, longest: int) -> Iterator[None]:
        """An expression's loop over a list, which is paid for in advance."""
        body: list[ir.Op] = []
        if self.is_short(longest):
            usual = longest if isinstance(items, ir.Const) else max(min(longest, 3), longest // 10)
            passes = self._passes * max(longest, 1)
            charging = self._charging(self._charge, passes, self._rate * usual)
        else:
            items = self.simple(items, Shape(item.shape.kind, item.shape.depth + 1))
            charge = ir.Charge(span, OVERDRAFT, faults.too_much_work, times=ir.Length(items))
            self.emit(charge)
            charging = self._charging(charge)
        self.emit(loop := ir.Each(item, items, body))
        self.open_loops.append(OpenLoop(loop, self.ops))
        with charging, self._in_loop(body):
            yield
        self.open_loops.pop()

    @contextmanager
    def each_pass(self, span: Span, item: ir.Register, items: ir.Value) -> Iterator[None]:
        """A step's loop over a list. It pays pass by pass, as a decision renews the budget."""
        charge = ir.Charge(span, OVERDRAFT, faults.too_much_work)
        body: list[ir.Op] = [charge]
        self.emit(ir.Each(item, items, body))
        with self._charging(charge), self._in_loop(body):
            yield

    @contextmanager
    def loop(self, span: Span, fault: Callable[[], faults.Fault]) -> Iterator[None]:
        """It may not overdraw the budget, so it is blamed before the steps inside it."""
        charge = ir.Charge(span, 0, fault)
        body: list[ir.Op] = [charge]
        self.emit(ir.Loop(body))
        with self._charging(charge), self._in_loop(body):
            yield

    @contextmanager
    def _in_loop(self, body: list[ir.Op]) -> Iterator[None]:
        self.loops += 1
        self.cost(_A_PASS)
        with self.inside(body):
            yield
        self.loops -= 1
