"""Works out only once what is the same in every pass of an expression's loop.

In `hand where value > sum(table by value)`, the sum is worked out when it is first needed, and then
kept. So it fails, or is never reached, just as it would otherwise.
"""

from collections.abc import Callable

from ..typed import expressions as typed
from ..typed.expressions import Expr
from . import ir
from .operands import TRUTH, Operands
from .segments import all_ops

_MAY_BE_COSTLY = (
    *(typed.Filter, typed.Map, typed.FlatMap, typed.Sum, typed.Count, typed.Exists),
    *(typed.Apply, typed.TermCall, typed.Join, typed.Score),
)


def may_be_kept(lower: Operands, expr: Expr) -> bool:
    """A trace must be told of every read, so traced code keeps nothing."""
    return isinstance(expr, _MAY_BE_COSTLY) and bool(lower.unit.folder) and lower.traced is None


def is_costly(ops: list[ir.Op]) -> bool:
    return any(isinstance(op, ir.Each | ir.Call) for op in all_ops(ops))


def kept_over_passes(lower: Operands, expr: Expr, lowered: Callable[[Expr], ir.Value]) -> ir.Value:
    builder, loops = lower.builder, lower.builder.open_loops
    if not (loops and may_be_kept(lower, expr)):
        return lowered(expr)
    level = _outermost_unaffected(lower, expr)
    if level == len(loops):
        return lowered(expr)
    ops: list[ir.Op] = []
    builder.open_loops = loops[:level]
    with builder.inside(ops):
        value = lowered(expr)
    builder.open_loops = loops
    if not is_costly(ops):
        builder.ops += ops
        return value
    kept = ir.Register("kept", expr.type.shape, lower.traits.of(expr))
    is_known = ir.Register("is_known", TRUTH)
    loops[level].precede_with([ir.Set(kept, ir.NOTHING), ir.Set(is_known, ir.FALSE)])
    builder.emit(
        ir.If(ir.Not(is_known), [*ops, ir.Set(kept, value), ir.Set(is_known, ir.TRUE)], [])
    )
    return kept


def _outermost_unaffected(lower: Operands, expr: Expr) -> int:
    """The level of the outermost open loop whose passes cannot change it, or the number of them."""
    loops = lower.builder.open_loops
    newest = -1
    for value in map(lower.values.get, expr.free):
        if isinstance(value, ir.Register):
            newest = max(newest, value.serial)
        elif not isinstance(value, ir.Const):
            return len(loops)
    return sum(loop.each.item.serial <= newest for loop in loops)
