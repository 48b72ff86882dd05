"""Checks a `why`: the author's words for when a term, an action or a pick rules something out."""

from dataclasses import replace

from ...typed.expressions import Local
from ...typed.span import Span
from ...typed.types import PLAYER
from ..steps.prompts import check_message
from ..symbols.catalog import Why
from ..symbols.scope import Scope, use


def check_whys(scope: Scope) -> None:
    """After the rules, so that a `why` can name the very term that it explains."""
    catalog = scope.catalog
    while catalog.unchecked_whys:
        definition, text, inner = catalog.unchecked_whys.pop(0)
        player = inner.player or use(Local("player", PLAYER), Span(text))
        inner = replace(inner.perhaps(), player=player, in_score=False)
        catalog.whys[definition] = Why(text, *check_message(inner, text))
