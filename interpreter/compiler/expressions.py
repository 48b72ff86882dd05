"""Compiles typed expressions. Each gives a Python expression, after any statements it needs."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..language.model import Expr, Local, Variable, Zone
from ..language.types import PIECE
from ..runtime import faults, functions
from ..runtime.machine import score, spend
from . import cost
from .code import Code
from .folding import UNKNOWN, Folding
from .locals import Locals
from .tables import Tables

_OPERATORS = {"add": "_0 + _1", "subtract": "_0 - _1", "mod": "_0 % _1"}
_COMPARISONS = {sign: f"_0 {sign} _1" for sign in ("==", "<", "<=", ">", ">=")}
_PYTHON_FUNCTIONS = {"max": max, "min": min, "abs": abs, "sorted": functions.in_order}
_NEED_MACHINE = ("sums", "sets", "runs")
_INSTANT = ("first", "last", "only", "item", "single", "numbers")
_LOOPS = ("filter", "map", "flatmap")


class Expressions:
    def __init__(self, code: Code, tables: Tables) -> None:
        self.code, self.tables = code, tables
        self.locals = Locals(code, tables)
        self.fixed = Folding(self.locals, self._untraced)
        # While a value is traced: the list that notes what it reads, as `Witness.hides` takes it.
        self.reads: ast.expr | None = None
        # The locals whose values were traced, each with its key in `Witness.derived`.
        self.traced: dict[Local, int] = {}
        self._attributes: dict[str, ast.expr] = {}
        self._short_locals: set[Local] = set()

    def __call__(self, expr: Expr) -> ast.expr:
        with self.code.blaming(expr.span):
            if (value := self.fixed.known(expr)) is not UNKNOWN:
                return self.code.value(value)
            if not self.reads and (table := self.fixed.table(expr)):
                (local,) = expr.free
                return self.code.expr("_0[_1]", table, self.locals.read(local))
            node: ast.expr = getattr(self, f"on_{expr.op}", self._arithmetic)(expr)
            return node

    def _untraced(self, expr: Expr) -> ast.expr:
        reads, self.reads = self.reads, None
        try:
            return self.lasting(expr)
        finally:
            self.reads = reads

    def lasting(self, expr: Expr) -> ast.expr:
        """A value that is safe to keep: a zone's own list would change under it."""
        node = self(expr)
        if expr.type.kind != "list" or expr.op in ("local", "variable", "constant", "turn_order"):
            return node
        if (expr.op == "call" and expr.value in ("numbers", "join", "single")) or self.fixed.known(
            expr
        ) is not UNKNOWN:
            return node
        return self.code.expr("tuple(_0)", self.paid_for(expr, node))

    def is_short(self, expr: Expr) -> bool:
        value = self.fixed.known(expr)
        if value is not UNKNOWN:
            return value is None or len(value) <= cost.FEW_PIECES
        return cost.is_short(expr, len(self.tables.faces), self._short_locals)

    def paid_for(self, items: Expr, node: ast.expr, each: int = 0) -> ast.expr:
        """Charge for a pass over a list that may be long, or for a loop of `each` per item."""
        if items.type.kind != "list":
            return node
        free = self.is_short(items) and not (each and self.code.here.loops > 1)
        if free and not (each and self.code.metered):
            return node
        node = self.code.simple(node)
        work = self.code.expr("len(_0) * _1", node, each or 1)
        if free:
            self.code.emit("s.fuel_burnt += _0", work)
        else:
            self.charge(work)
        return node

    def charge(self, fuel: Any) -> None:
        self.code.emit("s.fuel -= _0", fuel)
        with self.code.block("if s.fuel < 0:"):
            self.code.emit("_0(s, 0)", spend)

    @contextmanager
    def each(self, expr: Expr) -> Iterator[ast.expr]:
        """Loop over what a list expression gives, without building the lists on the way."""
        code = self.code
        if expr.op not in _LOOPS or not (expr.reads_state or expr.free):
            item = code.name(code.fresh("t"))
            with code.block("for _0 in _1:", item, self.paid_for(expr, self(expr), 2)):
                yield item
            return
        source, body = expr.args
        items = self.paid_for(source, self(source), cost.expression_cost(body))
        with code.block("for _0 in _1:", self.locals.declare(expr.value), items):
            if expr.op == "filter":
                with code.block("if _0:", self(body)):
                    yield self.locals.read(expr.value)
            elif expr.op == "map":
                yield self.lasting(body)
            else:
                with self.each(body) as item:
                    yield item

    def on_filter(self, expr: Expr) -> ast.expr:
        code = self.code
        source, body = expr.args
        result = code.temporary(code.expr("[]"))
        items = self.paid_for(source, self(source), cost.expression_cost(body))
        with code.block("for _0 in _1:", self.locals.declare(expr.value), items):
            if expr.op == "filter":
                with code.block("if _0:", self(body)):
                    code.emit("_0.append(_1)", result, self.locals.read(expr.value))
            elif expr.op == "map":
                code.emit("_0.append(_1)", result, self.lasting(body))
            else:
                code.emit("_0 += _1", result, self.paid_for(body, self(body)))
                if not (self.is_short(source) and self.is_short(body)):
                    with code.block("if len(_0) > _1:", result, faults.LIST):
                        code.emit("raise _0()", functions.too_long)
        return result

    on_map = on_flatmap = on_filter

    def on_sum(self, expr: Expr) -> ast.expr:
        total = self.code.temporary(0)
        with self.each(expr.args[0]) as number:
            self.code.emit("_0 += _1", total, number)
        return total

    def on_count(self, expr: Expr) -> ast.expr:
        if expr.args[0].op != "filter":
            return self.code.expr("len(_0)", self(expr.args[0]))
        total = self.code.temporary(0)
        with self.each(expr.args[0]):
            self.code.emit("_0 += 1", total)
        return total

    def on_any(self, expr: Expr) -> ast.expr:
        if expr.args[0].op != "filter":
            return self.code.expr("not not _0", self(expr.args[0]))
        found = self.code.temporary(False)
        with self.each(expr.args[0]):
            self.code.emit("_0 = True", found)
            self.code.emit("break")
        return found

    def _noted(self, piece: ast.expr) -> ast.expr:
        if self.reads:
            piece = self.code.simple(piece)
            self.code.emit("_0.append(_1)", self.reads, piece)
        return piece

    def on_local(self, expr: Expr) -> ast.expr:
        if self.reads and expr.value in self.traced:
            self.code.emit("_0 += w.derived.get(_1, ())", self.reads, self.traced[expr.value])
        return self.locals.read(expr.value)

    def on_bind(self, expr: Expr) -> ast.expr:
        value = self(expr.args[0])
        if expr.value.type.kind == "list" and self.is_short(expr.args[0]):
            self._short_locals.add(expr.value)
        self.code.emit("_0 = _1", self.locals.declare(expr.value), value)
        return self(expr.args[1])

    def on_teams(self, expr: Expr) -> ast.expr:
        return self.code.value(tuple(sorted({team[0] for team in self.tables.layout.teams})))

    def on_component(self, expr: Expr) -> ast.expr:
        pieces = self.tables.layout.pieces
        return self.code.value(
            tuple(n for n, piece in enumerate(pieces) if piece.kind == expr.value)
        )

    def on_seating(self, expr: Expr) -> ast.expr:
        return self.code.expr("_0[_1]", self.tables.seating(expr.value), self(expr.args[0]))

    def on_attribute(self, expr: Expr) -> ast.expr:
        if expr.value not in self._attributes:
            self._attributes[expr.value] = self.code.value(
                self.tables.attribute(expr.value, expr.type)
            )
        piece = self._noted(self(expr.args[0]))
        return self.code.expr("_0[_1]", self._attributes[expr.value], piece)

    def on_zone_owner(self, expr: Expr) -> ast.expr:
        zone = self(expr.args[0])
        zone = self.code.expr("at[_0]", self._noted(zone)) if expr.op == "holder" else zone
        return self.code.expr("_0[_1]", [info.owner for info in self.tables.layout.zones], zone)

    on_holder = on_zone_owner

    def on_zone(self, expr: Expr) -> ast.expr:
        zone: Zone = expr.value
        first = self.tables.first_zone[zone.name]
        if not zone.count:
            return self._offset(first, expr)
        families = [
            tuple(range(first + seat * zone.count, first + (seat + 1) * zone.count))
            for seat in range(self.tables.seats)
        ]
        return self.code.expr("_0[_1]", families, self(expr.args[0]) if expr.args else 0)

    def _offset(self, first: int, expr: Expr) -> ast.expr:
        if not expr.args:
            return self.code.value(first)
        owner = self(expr.args[0])
        # Adding 0 is not idle: it fails, as it should, if the owner is nothing.
        return self.code.expr("_0 + _1", owner, first)

    def on_contents(self, expr: Expr) -> ast.expr:
        return self.code.expr("z[_0]", self(expr.args[0]))

    def slot(self, expr: Expr) -> ast.expr:
        return self._offset(self.tables.first_slot[expr.value], expr)

    def on_variable(self, expr: Expr) -> ast.expr:
        slot = self.slot(expr)
        variable: Variable = expr.value
        if self.reads and variable.seen_by != "all":
            self.code.emit("_0.append(~_1)", self.reads, slot)
        return self.code.expr("v[_0]", slot)

    def on_score(self, expr: Expr) -> ast.expr:
        sources = self.tables.rules.scoring.sources
        self.charge(
            self.tables.seats * sum(cost.expression_cost(s.worth) for s in sources if s.worth)
        )
        if self.reads and not all(source.public for source in sources):
            self.code.emit("_0 += range(len(at))", self.reads)
        return self.code.expr("_0(s, _1)", score, self(expr.args[0]))

    def _direction(self) -> ast.expr | None:
        direction = self.tables.rules.direction
        return self.code.expr("v[_0]", self.tables.first_slot[direction]) if direction else None

    def on_next(self, expr: Expr) -> ast.expr:
        player, seats = self(expr.args[0]), self(expr.args[1])
        if not (isinstance(seats, ast.Constant) and type(seats.value) is int):
            seats = self.code.call(faults.whole, seats, "a number of seats")
        if direction := self._direction():
            seats = self.code.expr("_0 * _1", seats, direction)
        return self.code.expr("(_0 + _1) % _2", player, seats, self.tables.seats)

    def on_turn_order(self, expr: Expr) -> ast.expr:
        seats = range(self.tables.seats)
        orders = {
            way: [tuple((first + way * step) % len(seats) for step in seats) for first in seats]
            for way in (1, -1)
        }
        direction = self._direction()
        table = self.code.expr("_0[_1]", orders, direction) if direction else orders[1]
        return self.code.expr("_0[_1]", table, self(expr.args[0]))

    def on_call(self, expr: Expr) -> ast.expr:
        code, name = self.code, expr.value
        args = [self(arg) for arg in expr.args]
        if name in ("first", "last"):
            items = code.simple(args[0])
            return code.expr("_0[_1] if _0 else None", items, 0 if name == "first" else -1)
        if name == "single":
            item = code.simple(args[0])
            return code.expr("() if _0 is None else (_0,)", item)
        if name not in _INSTANT:
            args = [self.paid_for(arg, node) for arg, node in zip(expr.args, args, strict=True)]
        if name in _NEED_MACHINE:
            args.insert(0, code.name("s"))
        return code.call(_PYTHON_FUNCTIONS.get(name) or getattr(functions, name), *args)

    def _arithmetic(self, expr: Expr) -> ast.expr:
        a, b = map(self, expr.args)
        if expr.op == "divide":
            return self.code.call(functions.divide, a, b)
        if expr.op == "multiply":
            return self.code.expr("_0(_1 * _2)", functions.within_limit, a, b)
        return self.code.expr(_OPERATORS[expr.op], a, b)

    def on_compare(self, expr: Expr) -> ast.expr:
        a, b = map(self, expr.args)
        if expr.value == "==" and isinstance(b, ast.Constant) and b.value is None:
            return self.code.expr("_0 == None" if isinstance(a, ast.Constant) else "_0 is None", a)
        return self.code.expr(_COMPARISONS[expr.value], a, b)

    def on_in(self, expr: Expr) -> ast.expr:
        item, items = expr.args
        if (fixed := self.fixed.known(items)) is not UNKNOWN:
            return self.code.expr("_0 in _1", self(item), frozenset(fixed))
        wanted, members = self(item), self.paid_for(items, self(items))
        if self.reads and item.type == PIECE:
            members = self.code.simple(members)
            self.code.emit("_0 += _1", self.reads, members)
        return self.code.expr("_0 in _1", wanted, members)

    def on_not(self, expr: Expr) -> ast.expr:
        return self.code.expr("not _0", self(expr.args[0]))

    def _apart(self, expr: Expr) -> tuple[list[ast.stmt], ast.expr]:
        """Compile a part that may not be reached, keeping its statements to one side."""
        statements: list[ast.stmt] = []
        with self.code.inside(statements):
            return statements, self(expr)

    def _unless(
        self, first: ast.expr, header: str, second: tuple[list[ast.stmt], ast.expr]
    ) -> ast.expr:
        result = self.code.temporary(first)
        with self.code.block(header, result):
            self.code.here.statements += second[0]
            self.code.emit("_0 = _1", result, second[1])
        return result

    def on_and(self, expr: Expr) -> ast.expr:
        is_and = expr.op == "and"
        if (settled := self.fixed.truth(expr.args[0])) is not None:
            return self(expr.args[1]) if settled == is_and else self.code.value(settled)
        first, second = self(expr.args[0]), self._apart(expr.args[1])
        if not second[0]:
            return self.code.expr("_0 and _1" if is_and else "_0 or _1", first, second[1])
        return self._unless(first, "if _0:" if is_and else "if not _0:", second)

    on_or = on_and

    def on_otherwise(self, expr: Expr) -> ast.expr:
        header = "if not _0:" if expr.type.kind == "list" else "if _0 is None:"
        return self._unless(self(expr.args[0]), header, self._apart(expr.args[1]))

    def on_if(self, expr: Expr) -> ast.expr:
        code = self.code
        if (settled := self.fixed.truth(expr.args[0])) is not None:
            return self(expr.args[1 if settled else 2])
        test = self(expr.args[0])
        branches = [self._apart(branch) for branch in expr.args[1:]]
        if not any(statements for statements, _ in branches):
            return code.expr("_0 if _1 else _2", branches[0][1], test, branches[1][1])
        result = code.name(code.fresh("t"))
        choice = code.emit("if _0:", test)
        choice.body, choice.orelse = (
            [*statements, code.statement("_0 = _1", result, value)]
            for statements, value in branches
        )
        return result
