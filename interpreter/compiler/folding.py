"""Works out before play whatever does not depend on the course of the game."""

import ast
from collections.abc import Callable
from typing import Any

from ..language.model import Expr, Local
from ..language.types import PIECE, PLAYER
from ..runtime import faults
from ..runtime.machine import Machine
from .locals import Locals

UNKNOWN = object()


class Folding:
    """It compiles an expression and runs it, so that a folded value is the one play would give."""

    def __init__(self, locals_: Locals, compile_: Callable[[Expr], ast.expr]) -> None:
        self.code, self.tables, self.locals = locals_.code, locals_.tables, locals_
        self._compile = compile_
        self._folding = True
        self._values: dict[Expr, Any] = {}
        self._scratch = Machine()
        self._scratch.fuel, self._scratch.fuelled_at, self._scratch.history = faults.FUEL, 0, []
        self._scratch.fuel_burnt = 0

    def evaluate(self, expr: Expr, subject: Local | None = None, count: int = 1) -> list[Any]:
        """Run an expression now, for each of the first `count` values of its one free local."""
        code, outer = self.code, self.code.here
        folding, self._folding = self._folding, False
        try:
            with code.defining("s, subject") as function, code.blaming(expr.span):
                code.functions.remove(function)
                if subject:
                    code.emit("_0 = subject", self.locals.declare(subject))
                code.emit("return _0", self._compile(expr))
            code.run([function])
        finally:
            code.here, self._folding = outer, folding
        return [code.namespace[function.name](self._scratch, index) for index in range(count)]

    def _attempt(
        self, expr: Expr, subject: Local | None = None, count: int = 1
    ) -> list[Any] | None:
        """A failure is left to happen in play, where it may never be reached."""
        if not self._folding or self._scratch.fuel < 0:
            return None
        self._scratch.fuel -= count * expr.size // 4
        try:
            return self.evaluate(expr, subject, count)
        except (faults.Fault, ArithmeticError, TypeError, ValueError):
            return None

    def known(self, expr: Expr) -> Any:
        """The expression's value if that is fixed for the whole game."""
        if expr.op == "constant":
            return expr.value
        if expr.op == "option":
            return self.tables.options[expr.value]
        if expr.op == "players":
            return tuple(range(self.tables.seats))
        if expr.reads_state or expr.free or (expr.op == "zone" and not expr.value.count):
            return UNKNOWN
        if expr not in self._values and (values := self._attempt(expr)):
            self._values[expr] = values[0]
        return self._values.get(expr, UNKNOWN)

    def truth(self, expr: Expr) -> bool | None:
        """Whether a condition always holds or never does; None if that depends on the game."""
        value = self.known(expr)
        return None if value is UNKNOWN else bool(value)

    def table(self, expr: Expr) -> list[Any] | None:
        """Its value for each piece or player, if it depends on one such thing alone."""
        if expr.reads_state or len(expr.free) != 1 or expr.size < 3 or expr.op == "zone":
            return None
        (local,) = expr.free
        counts = {PIECE: len(self.tables.faces), PLAYER: self.tables.seats}
        # A comparison with nothing must work, and a table has no entry for it.
        uses = [
            arg
            for part in expr.walk()
            if part.op not in ("attribute", "seating")
            for arg in part.args
        ]
        if local.type not in counts or any(
            arg.op == "local" and arg.value is local for arg in uses
        ):
            return None
        return self._attempt(expr, local, counts[local.type])
