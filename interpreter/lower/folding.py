"""Works out before play whatever does not depend on the course of the game."""

from collections.abc import Callable, Mapping
from typing import Any

from ..runtime.core import limits
from ..runtime.core.faults import Fault
from ..typed import expressions as typed
from ..typed.expressions import Expr, Local
from ..typed.types import PIECE, PLAYER, list_of
from . import ir
from .inference import NOTHING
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
        every = typed.Constant(expr.span, list_of(local.type), range(self._counts[local.type]))
        table = self._attempt(
            expr, typed.Map(expr.span, list_of(expr.type), local, every, expr), known
        )
        return table and ir.Item(table, key)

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
