"""Settles what a `let` of a zone names: the pieces there now, unless it is used as a place."""

from dataclasses import replace

from ...typed.expressions import Contents, Expr, Local, Use
from ...typed.steps import Let, Step
from ...typed.types import PIECES
from ...typed.walk import rewritten, walk


def settle_zone_names(steps: list[Step], zone_lets: set[Local]) -> list[Step]:
    """`zone_lets` are the locals that a `let` gave a zone. The number of steps stays the same."""
    for index in reversed(range(len(steps))):
        let = steps[index]
        if isinstance(let, Let) and let.local in zone_lets:
            steps = [*steps[:index], *_as_pieces(let, steps[index + 1 :])]
    return steps


def _as_pieces(let: Let, rest: list[Step]) -> list[Step]:
    pieces = Local(let.local.name, PIECES)

    def change(expr: Expr) -> Expr | None:
        if (
            isinstance(expr, Contents)
            and isinstance(expr.zone, Use)
            and expr.zone.local is let.local
        ):
            return Use(expr.span, PIECES, pieces)
        return None

    changed = rewritten(rest, change)
    nodes = walk(changed, into_definitions=False)
    if any(isinstance(node, Use) and node.local is let.local for node in nodes):
        return [let, *rest]
    value = Contents(let.value.span, PIECES, let.value, or_empty=True)
    return [replace(let, local=pieces, value=value), *changed]
