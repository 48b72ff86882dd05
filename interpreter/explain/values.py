"""Works out an expression in the present position, as far as one viewer may know it."""

from dataclasses import replace

from ..game import Game
from ..language.expressions import build
from ..language.expressions.check import check
from ..position import with_seats
from ..runtime.knowledge.inspection import Failed, Inspection
from ..runtime.state import State
from ..source.base.document import word
from ..source.base.files import source_from_text
from ..source.base.problems import Place, Problems, refusal
from ..typed.expressions import Constant, Expr
from ..typed.span import Span
from ..typed.types import PLAYER

_HIDDEN = "That rests on something hidden from you."


def evaluate(game: Game, state: State, viewer: int, text: str) -> str:
    """The value in words. The current player is the viewer's own seat. Raises RulesError."""
    source = source_from_text("eval", text)
    expr = _checked(game, state, viewer, Span(word(source.text, Place(source))))
    site, _ = state.program.sites((expr,))(expr)
    try:
        seen = Inspection(state, state.watch().secrets).value(site, [])
    except Failed as failed:
        if not failed.audience >> viewer & 1:
            return _HIDDEN
        fault = failed.fault
        raise refusal(fault.code, fault.message, Place(source), fault.hint) from None
    return seen.text(state.layout, state.names, viewer) if seen.is_counted_by(viewer) else _HIDDEN


def _checked(game: Game, state: State, viewer: int, span: Span) -> Expr:
    catalog, seat = game.scope.catalog, viewer if viewer < state.layout.seats else state.actor
    scope = with_seats(game.scope, state.layout.seats, span)
    if seat is not None:
        scope = replace(scope, player=Constant(span, PLAYER, seat))
    if state.actor is not None and state.actor == seat:
        for argument in (a for action in state.decision.actions for a in action.arguments):
            scope = scope.bind(argument.variable.name, argument)
    # A mistake must leave nothing behind, as the catalog serves every later question too.
    before = catalog.problems, catalog.size, dict(catalog.term_instances)
    problems = catalog.problems = Problems()
    try:
        expr = check(scope, word(span.within.text, span.within.place))
        problems.raise_errors()
    finally:
        catalog.problems, catalog.size, catalog.term_instances = before
        catalog.open_terms.clear()
    return build.as_list(expr) if build.is_many(expr) else expr
