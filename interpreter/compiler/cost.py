"""Estimates the work in expressions and steps, which loops pay for out of the game's budget."""

from ..language.model import Effect, Expr, Local, Say, Step, own_expressions, walk_steps

# In a game with at most this many pieces, one pass over a zone is too cheap to be worth counting.
FEW_PIECES = 120
_PASS = 12
_EFFECT = 60
_PASSES = frozenset(["call", "filter", "map", "flatmap", "sum", "in", "score"])
_SHORT = frozenset(["players", "teams", "turn_order", "seating"])
_SHORTENING = frozenset(
    ["single", "without", "most", "least", "sorted", "distinct", "groups", "first_few", "last_few"]
)


def expression_cost(expr: Expr) -> int:
    return sum(_PASS if part.op in _PASSES else 1 for part in expr.walk())


def steps_cost(steps: list[Step]) -> int:
    return 5 + sum(
        (_EFFECT if isinstance(step, Effect | Say) else 1)
        + sum(map(expression_cost, own_expressions(step)))
        for step in walk_steps(steps)
    )


def is_short(expr: Expr, pieces: int, short_locals: set[Local]) -> bool:
    """Whether this list is sure to be short."""
    if expr.op in ("contents", "component"):
        return pieces <= FEW_PIECES
    if expr.op in ("filter", "map"):
        return is_short(expr.args[0], pieces, short_locals)
    if expr.op == "flatmap":
        return expr.args[0].op in _SHORT and is_short(expr.args[1], pieces, short_locals)
    if expr.op == "local":
        return expr.value in short_locals
    if expr.op == "call" and expr.value in _SHORTENING:
        return expr.value == "single" or is_short(expr.args[0], pieces, short_locals)
    if expr.op in ("if", "otherwise"):
        return all(is_short(branch, pieces, short_locals) for branch in expr.args[-2:])
    return expr.op in _SHORT
