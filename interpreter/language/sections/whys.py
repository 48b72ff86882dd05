"""Checks a `why`: the author's words for when a term, an action or a pick rules something out."""

from dataclasses import replace

from ...source.base.document import Scalar
from ...source.base.problems import Problem, Problems
from ...typed.expressions import Local
from ...typed.span import Span
from ...typed.types import PLAYER
from ..steps.prompts import check_message
from ..symbols.catalog import Why
from ..symbols.scope import Scope, use


def check_whys(scope: Scope) -> dict[Scalar, list[Problem]]:
    """After the rules, so that a `why` can name the very term that it explains.

    Gives the problems of each, which count only if no variant has outdated it.
    """
    catalog, problems = scope.catalog, scope.catalog.problems
    found: dict[Scalar, list[Problem]] = {}
    while catalog.unchecked_whys:
        definition, text, inner = catalog.unchecked_whys.pop(0)
        player = inner.player or use(Local("player", PLAYER), Span(text))
        inner = replace(inner.perhaps(), player=player, in_score=False)
        catalog.problems = Problems()
        catalog.problems.dropped = problems.dropped
        why = Why(text, *check_message(inner, text))
        if not catalog.problems.has_errors:
            catalog.whys[definition] = why
        if own := catalog.problems.in_order():
            found.setdefault(text, []).extend(own)
    catalog.problems = problems
    return found
