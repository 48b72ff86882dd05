"""Tells of expressions that are sound, but do not mean what they read as.

The rules in a save are not refused for these, so that the game goes on as it was played.
"""

from ...source.base.document import Scalar
from ...typed.expressions import Constant, Expr, SeatFact, Use
from ...typed.span import Span
from ..symbols.scope import Scope
from ..syntax import Syntax


def refused_range(scope: Scope, scalar: Scalar, subtraction: Syntax, span: Span) -> Expr | None:
    """Nobody writes 2-5 for -3."""
    low, high = subtraction.parts
    if scope.catalog.save_format or not (low.text.isdigit() and high.text.isdigit()):
        return None
    written = f"{low.text}-{high.text}"
    if scalar.text.startswith(written, low.offset) and int(low.text) < int(high.text):
        hint = f"For a range, write {low.text}..{high.text}. To subtract, put spaces round the '-'."
        return scope.fail("operator", f"'{written}' would be a subtraction", span, hint)
    return None


def refuse_if_not_a_name(scope: Scope, word: Expr) -> None:
    """A word that is set against pieces stands for a name, so `hearts in hand` never holds."""
    catalog = scope.catalog
    if catalog.save_format or not isinstance(word, Constant):
        return
    having = [
        name
        for name, kind in catalog.attributes.items()
        if word.value in (kind.item or kind).choices
    ]
    if having and "name" not in having:
        message = f"'{word.value}' is a piece's {having[0]}, and not its name"
        hint = f"Put '.{having[0]}' after the piece or the pieces."
        scope.fail("wrong-type", message, word.span, hint)


def warn_if_own_side(scope: Scope, item: Expr, items: Expr) -> None:
    """In `players where it in team`, the team is each player's own, so the answer never varies."""
    if not (isinstance(item, Use) and isinstance(items, SeatFact)):
        return
    if isinstance(items.player, Use) and items.player.local is item.local:
        message = f"here '{items.fact}' means that same player's, so the answer is always the same"
        hint = f"Say whose is meant, as in 'player.{items.fact}'."
        scope.catalog.problems.warn("hidden-name", message, items.span.place, hint)
