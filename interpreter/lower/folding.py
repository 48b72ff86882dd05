"""Constant folding: works out before play whatever does not depend on the course of the game."""

from collections.abc import Callable, Mapping
from typing import Any

from ..runtime.core import limits
from ..runtime.core.faults import Fault
from ..typed import expressions as typed
from ..typed.expressions import Expr, Local
from ..typed.types import PIECE, PLAYER, list_of
from ..typed.walk import rewritten
from . import ir
from .inference import NOTHING
from .reads import is_fixed
from .tables import Tables

# Works an expression out, given its locals and a budget. Gives its value and the budget left.
Evaluate = Callable[[Expr, Mapping[Local, Any], int], tuple[Any, int]]
# What it costs to try, in the budget's units.
_ATTEMPT = 1_000


class Folder:
    """It has the engine run an expression, so a folded value is the one that play would give."""

    def __init__(self, tables: Tables, evaluate: Evaluate) -> None:
        self._evaluate, self._work_left = evaluate, limits.WORK // 2
        self._counts = {PIECE: len(tables.faces), PLAYER: tables.seats}
        self.tables = tables
        self._settled: dict[Expr, Expr] = {}
        self._found: dict[tuple[Any, ...], ir.Const | None] = {}

    def fold(self, expr: Expr, values: Mapping[Local, ir.Value]) -> ir.Value | None:
        """A constant; or, if it depends on one piece or player alone, an entry of a table."""
        if expr.reads_state or not (expr.parts or isinstance(expr, typed.TermCall)):
            return None
        if isinstance(expr, typed.ZoneNamed | typed.SlotOf | typed.Present):
            return None
        known = {k: v.value for k in expr.free if isinstance(v := values[k], ir.Const)}
        unknown = expr.free - known.keys()
        if not unknown:
            return self._attempt(expr, expr, known)
        if len(unknown) > 1 or _is_one_lookup(expr):
            return None
        (local,) = unknown
        key = values[local]
        if (
            local.type not in self._counts
            or not isinstance(key, ir.Register)
            or key.traits & NOTHING
        ):
            return None
        table = self._attempt(expr, self._for_each(local, expr), known)
        return table and ir.Item(table, key)

    def settled(self, expr: Expr) -> Expr:
        """Partial evaluation: a Constant, if play cannot change this number, word or truth.

        So with the option `passing` off, `passing and any(hand)` is false. A fact that is the same
        for every seat, as `dummy` is at a table without one, is settled too.
        """
        if expr not in self._settled:
            self._settled[expr] = self._partly_evaluated(expr)
        return self._settled[expr]

    def _partly_evaluated(self, expr: Expr) -> Expr:
        match expr:
            case typed.Constant():
                return expr
            case (typed.SeatFact(fact="dummy") as fact) | typed.Exists(
                items=typed.SeatFact() as fact
            ):
                return self._for_any_seat(expr, fact)
            case typed.TermCall() if not expr.term.recursive and not is_fixed(expr):
                if isinstance(body := self.settled(expr.term.body), typed.Constant):
                    return body
        if not is_fixed(expr):
            whole = expr
            expr = rewritten(expr, lambda part: None if part is whole else self.settled(part))
        if isinstance(expr, typed.Conditional) and isinstance(expr.condition, typed.Constant):
            return expr.then if expr.condition.value else expr.otherwise
        if isinstance(expr, typed.Logic):
            known = [bool(side.value) for side in expr.parts if isinstance(side, typed.Constant)]
            if (expr.word == "or") in known:
                return typed.Constant(expr.span, expr.type, expr.word == "or")
        if not is_fixed(expr) or expr.type.kind not in ("number", "truth", "word"):
            return expr
        found = self._attempt(expr, expr, {})
        return typed.Constant(expr.span, expr.type, found.value) if found else expr

    def _for_any_seat(self, expr: Expr, fact: typed.SeatFact) -> Expr:
        anyone = typed.Use(expr.span, PLAYER, Local("", PLAYER))
        general = rewritten(expr, lambda part: anyone if part is fact.player else None)
        found = self._attempt(general, self._for_each(anyone.local, general), {})
        values = set(found.value) if found else set()
        return typed.Constant(expr.span, expr.type, *values) if len(values) == 1 else expr

    def _for_each(self, local: Local, expr: Expr) -> Expr:
        every = typed.Constant(expr.span, list_of(local.type), range(self._counts[local.type]))
        return typed.Map(expr.span, list_of(expr.type), local, every, expr)

    def _attempt(self, source: Expr, expr: Expr, known: Mapping[Local, Any]) -> ir.Const | None:
        """A failure is left to happen in play, where it may never be reached."""
        same = source.term if isinstance(source, typed.TermCall) and not source.parts else source
        key = (same, frozenset((local, repr(value)) for local, value in known.items()))
        if key not in self._found and self._work_left > 0:
            try:
                value, self._work_left = self._evaluate(expr, known, self._work_left - _ATTEMPT)
                self._found[key] = ir.Const(value)
            except Fault as fault:
                self._found[key] = None
                self._work_left -= self._work_left if fault.code == "limit" else 10 * _ATTEMPT
        return self._found.get(key)


def _is_one_lookup(expr: Expr) -> bool:
    """A table would be no quicker."""
    simple = all(isinstance(part, typed.Use | typed.Constant) for part in expr.parts)
    return simple and not isinstance(expr, typed.TermCall)
