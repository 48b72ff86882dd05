"""Compiles messages, and traces what a value was worked out from, so that no secret slips out.

All of it runs only in a game that has a witness.
"""

import ast
from collections.abc import Iterator
from contextlib import contextmanager

from ..language.model import Expr, Local, Say
from ..language.types import PIECE
from ..runtime import faults
from ..runtime.witness import Told
from .expressions import Expressions
from .tables import shape_of


def withheld() -> faults.Fault:
    message = "this message would give away something hidden, so players read '(hidden)' instead"
    hint = (
        "Reveal it first, or say it only 'to' those who know. If it is meant, add 'openly: true'."
    )
    return faults.Fault("leak", message, hint)


class Telling:
    def __init__(self, expressions: Expressions) -> None:
        self.expr, self.code = expressions, expressions.code

    @contextmanager
    def _aside(self) -> Iterator[None]:
        """Work that cannot change the game, not even by failing or by using up its budget."""
        code = self.code
        with code.block("if w:"):
            budget = code.temporary(code.expr("s.fuel, s.fuelled_at, s.fuel_burnt"))
            guard = code.emit("try: pass\nexcept Exception as error: w.mishaps.append(error)")
            with code.inside(guard.body):
                yield
            code.emit("s.fuel, s.fuelled_at, s.fuel_burnt = _0", budget)

    def _traced(self, expr: Expr) -> tuple[ast.expr, ast.expr]:
        """The value, and the list of what was read for it."""
        reads = self.expr.reads = self.code.temporary(self.code.expr("[]"))
        value = self.code.temporary(self.expr(expr))
        self.expr.reads = None
        return value, reads

    def _may_be_secret(self, expr: Expr) -> bool:
        return any(
            part.op in ("attribute", "holder", "score")
            or (part.op == "in" and part.args[0].type == PIECE)
            or (part.op == "variable" and part.value.seen_by != "all")
            or (part.op == "local" and part.value in self.expr.traced)
            for part in expr.walk()
        )

    def say(self, step: Say) -> None:
        code = self.code

        def told(part: Expr) -> ast.expr:
            value, reads = self._traced(part)
            return code.call(Told, value, shape_of(part.type), reads)

        with self._aside():
            parts = [part if isinstance(part, str) else told(part) for part in step.parts]
            audience = self.expr(step.audience) if step.audience else None
            with code.block("if w.say(_0, _1, _2):", code.tuple(*parts), audience, step.openly):
                code.emit("raise _0()", withheld)

    def name(self, local: Local, value: Expr) -> None:
        """Giving a secret a name does not make it fit to tell."""
        if self._may_be_secret(value):
            with self._aside():
                _, reads = self._traced(value)
                number = self.expr.traced.setdefault(local, len(self.expr.traced))
                self.code.emit("w.derived[_0] = w.secrets_among(_1)", number, reads)

    def show(self, value: Expr) -> None:
        """A step shows this value to everyone. The validator wants to know if it was a secret."""
        if self._may_be_secret(value):
            with self._aside():
                self.code.emit(
                    "w.suspects[_0] = w.secrets_among(_1)", value.span, self._traced(value)[1]
                )
