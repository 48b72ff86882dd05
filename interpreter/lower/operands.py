"""What lowering any expression needs: its operands held, checked, charged for and traced."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence

from ..runtime.core import faults, lists
from ..runtime.core.layout import Shape
from ..runtime.knowledge.tracing import Trace
from ..typed import expressions as typed
from ..typed.expressions import Expr, Local
from ..typed.steps import Perform
from . import ir
from .builder import Builder
from .inference import HOLES, NOTHING
from .reads import is_fixed
from .unit import Unit

TRUTH = Shape("truth")
_A_CALL = 20


class Operands(ABC):
    """`traced` is None, or else all that is read of the hidden state is told to a Trace.

    It then has the place of each local among the site's arguments.
    """

    def __init__(
        self, unit: Unit, builder: Builder, traced: Mapping[Local, int] | None = None
    ) -> None:
        self.unit, self.builder, self.traced = unit, builder, traced
        self.tables, self.traits, self.bounds = unit.tables, unit.traits, unit.bounds
        self.values: dict[Local, ir.Value] = {}
        # The locals of steps, whose lists are frozen already.
        self.stored: set[Local] = set()

    @abstractmethod
    def __call__(self, expr: Expr) -> ir.Value:
        """The expression's value, after any operations that it needs."""

    def simple(self, expr: Expr, value: ir.Value | None = None, name: str = "") -> ir.Value:
        value = self(expr) if value is None else value
        return self.builder.simple(value, expr.type.shape, self.traits.of(expr), name)

    def frozen(self, expr: Expr) -> ir.Value:
        """A value that is safe to keep: a zone's own list would change under it."""
        value = self(expr)
        if expr.type.kind != "list" or isinstance(value, ir.Const | ir.Pack | ir.Slot | ir.Item):
            return value
        if isinstance(expr, typed.Join) or (
            isinstance(expr, typed.Use) and expr.local in self.stored
        ):
            return value
        return ir.Frozen(self.charged(expr, value))

    def charged(self, items: Expr, value: ir.Value) -> ir.Value:
        """The list, after charging for one quick pass over it."""
        longest = self.longest(items, value)
        if not self.builder.is_short(longest):
            value = self.simple(items, value)
        self.builder.cost_of_pass(items.span, value, longest)
        return value

    def longest(self, items: Expr, value: ir.Value) -> int:
        return len(value.value) if isinstance(value, ir.Const) else self.bounds.longest(items)

    def condition(self, expr: Expr) -> ir.Value:
        value = self(expr)
        if isinstance(value, ir.Const):
            return ir.Const(bool(value.value))
        return ir.Binary("==", value, ir.TRUE) if self.traits.of(expr) & NOTHING else value

    def present(
        self, expr: Expr, unless_alone: bool = False, value: ir.Value | None = None
    ) -> ir.Value:
        """A value that is not nothing, or a list that has no nothing in it."""
        value = self(expr) if value is None else value
        traits = self.traits.of(expr)
        if traits & HOLES:
            value = self.charged(expr, self.simple(expr, value))
            sound: ir.Value = ir.Not(ir.Binary("in", ir.NOTHING, value))
            if unless_alone:
                sound = ir.Binary("or", ir.Binary("<", ir.Length(value), ir.Const(2)), sound)
            self.builder.check(sound, expr.span, faults.nothing)
        elif traits & NOTHING and may_be_nothing(value):
            value = self.simple(expr, value)
            self.builder.check(ir.Not(ir.IsNothing(value)), expr.span, faults.nothing)
            if isinstance(value, ir.Const):  # the check fails, so anything will do
                return ir.Const(0)
        return value

    def arguments_of(self, step: Perform) -> tuple[ir.Value, ...]:
        values = [self.present(part, value=self.frozen(part)) for part in step.arguments]
        if step.operation.takes_each_once and not self.bounds.never_repeats(step.arguments[0]):
            items = self.simple(step.arguments[0], values[0])
            several = ir.Binary(">", ir.Length(items), ir.Const(1))
            values[0] = ir.Select(several, ir.Apply(step.span, lists.distinct, (items,)), items)
        return tuple(values)

    def call(self, expr: Expr, procedure: ir.Procedure, arguments: Sequence[ir.Value]) -> ir.Value:
        result = ir.Register("", expr.type.shape, self.traits.of(expr))
        self.builder.cost(_A_CALL)
        self.builder.calls = True
        self.builder.emit(ir.Call(procedure, tuple(arguments), result))
        return result

    def contents(self, expr: typed.Contents, only_to_count: bool = False) -> ir.Value:
        may_be_none = expr.or_empty and self.traits.of(expr.zone) & NOTHING
        zone = self.simple(expr.zone) if may_be_none else self.present(expr.zone)
        if self.traced is not None and not only_to_count:
            zone = self.simple(expr.zone, zone)
            self.builder.observe(Trace.read_zone, zone)
        if may_be_none:
            return ir.Select(ir.IsNothing(zone), ir.Const(()), ir.Contents(zone))
        return ir.Contents(zone)

    def read(self, method: Callable[..., None], expr: Expr, value: ir.Value) -> ir.Value:
        """Tells the trace what is read of the pieces in a value."""
        shape = expr.type.shape
        if self.traced is not None and shape.kind == "piece":
            value = self.simple(expr, value)
            self.builder.observe(method, value, ir.Const(shape.depth))
        return value

    def compared(self, sides: Sequence[Expr], values: Sequence[ir.Value]) -> list[ir.Value]:
        """To compare a piece with one that is named is to read its face."""
        named = any(map(is_fixed, sides))
        if any(side.type.shape.kind == "nothing" for side in sides):
            return list(values)
        return [
            value
            if is_fixed(side)
            else self.read(Trace.read_faces if named else Trace.read_sameness, side, value)
            for side, value in zip(sides, values, strict=True)
        ]


def may_be_nothing(value: ir.Value) -> bool:
    """An inlined term may have been given something surer than its other callers give it."""
    if isinstance(value, ir.Const):
        return value.value is None
    return not isinstance(value, ir.Register) or bool(value.traits & NOTHING)
