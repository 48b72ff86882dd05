"""Common subexpressions: works out only once what is written twice.

In `runs * (runs - 1)`, or in the conditions of several actions that are offered together, a costly
part keeps its first value. Nothing can change the game in the middle of an expression, or while
the moves are being listed, so a value is kept for just that long.
"""

from collections.abc import Callable, Hashable, Mapping

from ..typed.expressions import Constant, Expr, Expression, Local
from ..typed.walk import walk
from . import ir
from .invariants import is_costly, kept_over_passes, may_be_kept
from .operands import Operands


def shared(lower: Operands, expr: Expr, lowered: Callable[[Expr], ir.Value]) -> ir.Value:
    """The value of an earlier expression like this one, or else its own."""
    builder, start = lower.builder, len(lower.builder.ops)
    if not may_be_kept(lower, expr):
        return lowered(expr)
    if builder.known and (key := _key(expr, lower.values)) in builder.known:
        return builder.known[key]
    value = kept_over_passes(lower, expr, lowered)
    if is_costly(builder.ops[start:]) and (key := _key(expr, lower.values)):
        value = builder.known[key] = lower.simple(expr, value)
    return value


def _key(expr: Expr, values: Mapping[Local, ir.Value]) -> Hashable:
    """The same for two expressions that are written alike, and are given the same values."""
    names: dict[Local, Hashable] = {}
    for local in expr.free:
        value = values[local]
        if not isinstance(value, ir.Register | ir.Const):
            return None
        names[local] = value if isinstance(value, ir.Register) else repr(value)
    key: list[object] = []
    for node in walk([expr], into_definitions=False):
        if isinstance(node, Constant):
            key.append(repr(node.value))
        elif isinstance(node, Expression):
            key += type(node), len(node.parts)
            fields: tuple[str, ...] = node.__match_args__
            for field in (getattr(node, name) for name in fields[1:]):
                if isinstance(field, Local):
                    key.append(names.setdefault(field, len(names)))
                elif not isinstance(field, Expression | list):
                    key.append(field)
    return tuple(key)
