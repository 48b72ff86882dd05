"""Warns of expressions that are sound, but do not mean what they read as."""

from ..typed.expressions import Expr, TermCall
from ..typed.types import PLAYER, TRUTH
from ..typed.walk import walk
from .scope import Scope


def warn_of_plain_terms(scope: Scope, item: Expr, body: Expr) -> None:
    """In `players where broke`, a plain term is of the current player, and not of each in turn."""
    if item.type != PLAYER:
        return
    for call in walk([body], into_definitions=False):
        if not isinstance(call, TermCall) or call.player is None or call.arguments:
            continue
        if call.type == TRUTH or not item.free & body.free:
            name = call.term.name
            message = f"'{name}' is about the current player here, not each player in the list"
            hint = f"Call the term 'player.{name}', so that every player has their own."
            scope.catalog.problems.warn("plain-term", message, call.span.place, hint)
