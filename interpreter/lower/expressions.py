"""Lowers expressions. Each gives a value, after any operations that it needs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import assert_never

from ..runtime.core import limits, lists, numbers
from ..runtime.core.layout import Role
from ..runtime.knowledge.tracing import Trace
from ..typed import expressions as typed
from ..typed.expressions import Expr, Local
from ..typed.primitives import Sees
from ..typed.span import Span
from ..typed.walk import walk
from . import ir
from .arithmetic import NUMBER, arithmetic, offset
from .builder import Builder
from .inference import FRACTION, NOTHING
from .invariants import kept_over_passes
from .loops import Loops
from .operands import TRUTH, Operands, may_be_nothing
from .reads import is_fixed
from .scoring import score_procedure
from .subexpressions import shared
from .unit import Unit

# Inside more loops than this, an expression's loops get a procedure: Python nests only 20.
_DEEPEST_LOOP = 12
_LOOPS = (typed.Filter, typed.Map, typed.FlatMap, typed.Sum, typed.Count, typed.Exists)


def free_locals(expr: Expr) -> list[Local]:
    """In the order written, so that everything made from them is the same in every run."""
    used = (node.local for node in walk([expr], False) if isinstance(node, typed.Use))
    return [local for local in dict.fromkeys(used) if local in expr.free]


def procedure_of(
    unit: Unit,
    name: str,
    expr: Expr,
    parameters: Sequence[Local],
    traced: Mapping[Local, int] | None = None,
    frozen: bool = False,
) -> ir.Procedure:
    """A procedure that gives this expression's value."""

    def declare() -> ir.Procedure:
        return ir.Procedure(name, list(map(unit.register, parameters)), framed=False)

    def fill(builder: Builder) -> None:
        lower = Expressions(unit, builder, traced)
        lower.values.update(zip(parameters, builder.procedure.parameters, strict=True))
        builder.emit(ir.Return(lower.frozen(expr) if frozen else lower(expr)))

    return unit.procedure((expr, *parameters, traced is None, frozen), declare, expr.span, fill)


class Expressions(Operands):
    def __call__(self, expr: Expr) -> ir.Value:
        self.builder.cost(1)
        if self.traced is not None and is_fixed(expr):
            return self._untraced(expr)
        if folded := self.folded(expr):
            return folded
        if self.builder.loops >= _DEEPEST_LOOP and isinstance(expr, _LOOPS):
            free = free_locals(expr)
            procedure = procedure_of(self.unit, "inner", expr, free, self.traced)
            return self.call(expr, procedure, [self.values[local] for local in free])
        if self.builder.is_sharing:
            return shared(self, expr, self._lower)
        with self.builder.sharing():
            return kept_over_passes(self, expr, self._lower)

    def _untraced(self, expr: Expr) -> ir.Value:
        traced, self.traced = self.traced, None
        value = self(expr)
        self.traced = traced
        return value

    def folded(self, expr: Expr) -> ir.Value | None:
        if self.unit.folder is None or (self.traced is not None and not is_fixed(expr)):
            return None
        return self.unit.folder.fold(expr, self.values)

    def slot(self, expr: typed.VariableValue | typed.SlotOf) -> ir.Value:
        owner = self.present(expr.owner) if expr.owner else None
        if owner and expr.owner:
            lies_so = expr.variable.role in Role.OF_THE_PLACE
            owner = self.read(Trace.read_places if lies_so else Trace.read_faces, expr.owner, owner)
        return offset(self.tables.first_slot[expr.variable], owner)

    def neighbour(self, player: ir.Value, seats: ir.Value) -> ir.Value:
        if direction := self.tables.rules.direction:
            seats = ir.Binary("*", seats, ir.Slot(ir.Const(self.tables.first_slot[direction])))
        return ir.Binary("%", ir.Binary("+", player, seats), ir.Const(self.tables.seats))

    def _lower(self, expr: Expr) -> ir.Value:
        tables = self.tables
        match expr:
            case typed.Constant():
                return ir.Const(expr.value)
            case typed.OptionValue():
                return ir.Const(tables.option(expr.name))
            case typed.Use():
                if self.traced and expr.local in self.traced:
                    self.builder.observe(Trace.read_local, ir.Const(self.traced[expr.local]))
                return self.values[expr.local]
            case typed.VariableValue():
                return self._variable(expr)
            case typed.SlotOf():
                return self.slot(expr)
            case typed.ZoneNamed():
                return self._zone(expr)
            case typed.Contents():
                return self.contents(expr)
            case typed.PiecesOf():
                return ir.Const(tables.pieces_of(expr.component))
            case typed.Attribute():
                piece = self.read(Trace.read_faces, expr.piece, self.present(expr.piece))
                return ir.Item(ir.Const(tables.attribute(expr.name, expr.type)), piece)
            case typed.ZoneOf():
                return ir.ZoneOf(self.read(Trace.read_places, expr.piece, self.present(expr.piece)))
            case typed.ZoneFact():
                return ir.Item(ir.Const(tables.zone_facts(expr.fact)), self.present(expr.zone))
            case typed.Players():
                return ir.Const(tables.players(expr.one_of_each_team))
            case typed.SeatFact():
                return ir.Item(ir.Const(tables.seating(expr.fact)), self.present(expr.player))
            case typed.Neighbour():
                return self._neighbour(expr)
            case typed.TurnOrder():
                return self._turn_order(expr)
            case typed.Score():
                procedure = score_procedure(self.unit, self.traced is not None, Expressions)
                return self.call(expr, procedure, [self.present(expr.player)])
            case typed.Arithmetic():
                left, right = self.present(expr.left), self.present(expr.right)
                whole = not (self.traits.of(expr.left) | self.traits.of(expr.right)) & FRACTION
                small = self.bounds.unchecked(expr) <= limits.NUMBER
                return arithmetic(
                    self.builder, expr.span, expr.sign, left, right, whole=whole, small=small
                )
            case typed.Compare():
                return ir.Binary(expr.sign, self.present(expr.left), self.present(expr.right))
            case typed.Equal():
                return self._equal(expr)
            case typed.In():
                return self._in(expr)
            case typed.Not():
                return negated(self.condition(expr.condition))
            case typed.Logic():
                return self._logic(expr)
            case typed.Conditional():
                return self._choose(
                    expr,
                    self.condition(expr.condition),
                    lambda: self(expr.then),
                    lambda: self(expr.otherwise),
                )
            case typed.Otherwise():
                first = self.simple(expr.first)
                stands = (
                    ir.Filled(first) if expr.type.kind == "list" else ir.Not(ir.IsNothing(first))
                )
                return self._choose(expr, stands, lambda: first, lambda: self(expr.second))
            case typed.Present():
                return self.present(expr.value, expr.unless_alone)
            case typed.Single():
                return self._single(expr)
            case typed.Join():
                return self._join(expr)
            case typed.Bind():
                self.bounds.note(expr.local, expr.value)
                self.values[expr.local] = self.simple(expr.value)
                return self(expr.body)
            case typed.Filter() | typed.Map() | typed.FlatMap():
                return Loops(self).collect(expr)
            case typed.Count():
                return Loops(self).count(expr)
            case typed.Exists():
                return Loops(self).exists(expr)
            case typed.Sum():
                return Loops(self).sum(expr)
            case typed.Apply():
                return self._apply(expr)
            case typed.TermCall():
                return self._term(expr)
            case _:
                assert_never(expr)

    def _variable(self, expr: typed.VariableValue) -> ir.Value:
        slot = self.slot(expr)
        if self.traced is not None:
            slot = self.builder.simple(slot, NUMBER)
            self.builder.observe(Trace.read_variable, slot)
        return ir.Slot(slot)

    def _zone(self, expr: typed.ZoneNamed) -> ir.Value:
        owner = self.present(expr.owner) if expr.owner else None
        if not expr.zone.count:
            return offset(self.tables.first_zone[expr.zone.name], owner)
        families = self.tables.numbered_zones(expr.zone)
        return ir.Item(ir.Const(families), owner) if owner else ir.Const(families[0])

    def _neighbour(self, expr: typed.Neighbour) -> ir.Value:
        player, seats = self.present(expr.player), self.present(expr.seats)
        if self.traits.of(expr.seats) & FRACTION:
            seats = ir.Apply(expr.span, numbers.whole, (seats, ir.Const("a number of seats")))
        return self.neighbour(player, seats)

    def _turn_order(self, expr: typed.TurnOrder) -> ir.Value:
        tables, first = self.tables, self.present(expr.first)
        orders: ir.Value = ir.Const(tables.turn_orders(1))
        if direction := tables.rules.direction:
            clockwise = ir.Binary(">", ir.Slot(ir.Const(tables.first_slot[direction])), ir.Const(0))
            orders = ir.Select(clockwise, orders, ir.Const(tables.turn_orders(-1)))
        return ir.Item(orders, first)

    def _equal(self, expr: typed.Equal) -> ir.Value:
        left, right = self.compared(expr.parts, [self(expr.left), self(expr.right)])
        if isinstance(right, ir.Const) and right.value is None:
            return ir.IsNothing(left)
        return ir.Binary("==", left, right)

    def _in(self, expr: typed.In) -> ir.Value:
        item, items = self.compared(expr.parts, [self(expr.item), self(expr.items)])
        if isinstance(items, ir.Contents) and not self.traits.of(expr.item) & NOTHING:
            return ir.Binary("==", ir.ZoneOf(item), items.zone)
        if isinstance(items, ir.Const):
            return ir.Binary("in", item, ir.Const(frozenset(items.value)))
        return ir.Binary("in", item, self.charged(expr.items, items))

    def _apart(self, lower: Callable[[], ir.Value]) -> tuple[list[ir.Op], ir.Value]:
        """Lowers a part that may not be reached, keeping its operations to one side."""
        ops: list[ir.Op] = []
        with self.builder.inside(ops):
            return ops, lower()

    def _logic(self, expr: typed.Logic) -> ir.Value:
        left, is_and = self.condition(expr.left), expr.word == "and"
        if isinstance(left, ir.Const) and self.unit.folder:
            return self.condition(expr.right) if left.value == is_and else left
        ops, right = self._apart(lambda: self.condition(expr.right))
        if not ops:
            return ir.Binary(expr.word, left, right)
        result = self.builder.register(left, TRUTH)
        self.builder.emit(
            ir.If(result if is_and else ir.Not(result), [*ops, ir.Set(result, right)], [])
        )
        return result

    def _choose(
        self, expr: Expr, condition: ir.Value, *branches: Callable[[], ir.Value]
    ) -> ir.Value:
        if isinstance(condition, ir.Const) and self.unit.folder:
            return branches[0 if condition.value else 1]()
        (then_ops, then), (other_ops, other) = map(self._apart, branches)
        if not then_ops and not other_ops:
            return ir.Select(condition, then, other)
        result = ir.Register("", expr.type.shape, self.traits.of(expr))
        self.builder.emit(
            ir.If(condition, [*then_ops, ir.Set(result, then)], [*other_ops, ir.Set(result, other)])
        )
        return result

    def _single(self, expr: typed.Single) -> ir.Value:
        item = self(expr.item)
        if not (self.traits.of(expr.item) & NOTHING and may_be_nothing(item)):
            return ir.Pack((item,))
        item = self.simple(expr.item, item)
        return ir.Select(ir.IsNothing(item), ir.Const(()), ir.Pack((item,)))

    def _join(self, expr: typed.Join) -> ir.Value:
        parts = [self(part) for part in expr.lists]
        packs = [part for part in parts if isinstance(part, ir.Pack)]
        if len(packs) == len(parts) and len(parts) <= limits.LIST:
            return ir.Pack(tuple(item for pack in packs for item in pack.items))
        return ir.Apply(expr.span, lists.join, tuple(map(self.charged, expr.lists, parts)))

    def _argument(self, expr: Expr) -> ir.Value:
        return self(expr) if expr.type.kind == "list" else self.present(expr)

    def _apply(self, expr: typed.Apply) -> ir.Value:
        builder, primitive, (first, *rest) = self.builder, expr.primitive, expr.arguments
        builder.cost(5)
        values = [self._argument(first)]
        if self.traced is not None and primitive.chooses:
            values[0], mark = self.simple(first, values[0]), ir.Register("mark", NUMBER)
            builder.observe(Trace.mark, result=mark)
            values += [self.simple(argument, self._argument(argument)) for argument in rest]
            with builder.when(ir.Binary("<", ir.Length(values[0]), ir.Const(2))):
                builder.observe(Trace.forget_since, mark)
        else:
            values += map(self._argument, rest)
        if primitive.sees is Sees.SAMENESS:
            values = self.compared(expr.arguments, values)
        for method in _READS[primitive.sees]:
            values = [self.read(method, *pair) for pair in zip(expr.arguments, values, strict=True)]
        for index, argument in enumerate(expr.arguments):
            if argument.type.kind == "list" and not primitive.instant:
                values[index] = self.charged(argument, values[index])
        result: ir.Value = ir.Apply(
            expr.span, primitive.body, tuple(values), primitive.takes_machine
        )
        if primitive.may_give_nothing and expr.type.kind == "list":
            result = self.simple(expr, result)
            return ir.Select(ir.IsNothing(result), ir.Const(()), result)
        return result

    def _term(self, expr: typed.TermCall) -> ir.Value:
        term = expr.term
        parameters, arguments = list(term.parameters), list(expr.arguments)
        if term.player and expr.player:
            parameters, arguments = [*parameters, term.player], [*arguments, expr.player]
        values = [self.simple(a, name=p.name) for p, a in zip(parameters, arguments, strict=True)]
        if term in self.unit.inlined:
            self.values.update(zip(parameters, values, strict=True))
            return self(term.body)
        traced = None if self.traced is None else dict[Local, int]()
        procedure = procedure_of(self.unit, term.name, term.body, parameters, traced)
        with nested(self.builder, expr.span, term.recursive):
            return self.call(expr, procedure, values)


_READS: dict[Sees, tuple[Callable[..., None], ...]] = {
    Sees.COUNT: (),
    Sees.ORDER: (Trace.read_order,),
    Sees.SAMENESS: (),
    Sees.ALL: (Trace.read_faces, Trace.read_sameness, Trace.read_order),
}


@contextmanager
def nested(builder: Builder, span: Span, is_recursive: bool) -> Iterator[None]:
    if is_recursive:
        builder.emit(ir.Nest(span, 1))
    yield
    if is_recursive:
        builder.emit(ir.Nest(span, -1))


def negated(condition: ir.Value) -> ir.Value:
    if isinstance(condition, ir.Const):
        return ir.Const(not condition.value)
    return condition.condition if isinstance(condition, ir.Not) else ir.Not(condition)
