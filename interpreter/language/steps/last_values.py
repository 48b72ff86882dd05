"""Lets a trigger read the variables that a piece had, though the move has just wiped them.

They are noted before the step that moves it, and go to the trigger as further arguments.
"""

from ...runtime.core import placing
from ...source.base.document import Mapping, Node, scalars, words_in
from ...typed import expressions as typed
from ...typed.declarations import Variable
from ...typed.expressions import Expr, Local, TermCall, Use, VariableValue
from ...typed.primitives import FROM_TO, Primitive, Sees
from ...typed.steps import Assign, Let, Run, Step
from ...typed.types import NUMBER, NUMBERS, PIECE, PIECES, TRUTH
from ...typed.walk import rewritten, walk
from ..expressions import build
from ..expressions.in_play import pieces_in_zones
from ..expressions.terms import body_of
from ..symbols.catalog import Catalog
from ..symbols.scope import Scope, use

ITEM = Primitive(placing.item_at, Sees.ORDER, instant=True)


def argument_for(variable: Variable) -> str:
    return f"the last {variable.name}"


def _wiped(catalog: Catalog, trigger: Mapping) -> list[Variable]:
    """By every move that sets it off."""
    sources, targets = ({name.text for name in scalars(trigger.get(k))} for k in ("from", "to"))
    return [
        variable
        for variable in catalog.variables.values()
        if variable.each == "piece" and variable.zones
        if (targets.isdisjoint(variable.zones) if targets else set() < sources <= variable.zones)
    ]


def wiped_for(catalog: Catalog, trigger: Mapping) -> list[Variable]:
    """Those of the wiped variables that it may read."""
    wiped = _wiped(catalog, trigger)
    words = _words_reached(catalog, trigger) if wiped else set()
    wiped = [variable for variable in wiped if variable.name in words]
    return [] if wiped and catalog.keeps_old_meaning() else wiped


def _words_reached(catalog: Catalog, node: Node) -> set[str]:
    """Its own, and those of the terms that it uses."""
    found: set[str] = set()
    waiting = [node]
    while waiting:
        words = words_in(waiting.pop()) - found
        waiting += [catalog.terms[word].body for word in words if word in catalog.terms]
        found |= words
    return found


def noting(catalog: Catalog, variable: Variable, piece: Expr) -> tuple[list[Step], Expr]:
    """The steps for before a move, and then the value that this piece had."""
    span, holders = piece.span, Local("holders", PIECES)

    def value_of(owner: Expr) -> Expr:
        return VariableValue(span, variable.type, variable, owner)

    def is_the_piece(number: Expr) -> Expr:
        return typed.Equal(span, TRUTH, build.apply(ITEM, PIECE, use(holders, span), number), piece)

    in_play = pieces_in_zones(catalog, variable.zones or (), build.players(span))
    listed = build.mapped(use(holders, span), value_of)
    values, one = Local("values", listed.type), build.constant(1, span)
    numbers = build.apply(FROM_TO, NUMBERS, one, build.count(use(holders, span)))
    places = build.filtered(numbers, is_the_piece)
    had = build.apply(
        ITEM, variable.type, use(values, span), build.apply(ITEM, NUMBER, places, one)
    )
    was_in_play = typed.Exists(span, TRUTH, build.filtered(numbers, is_the_piece))
    last = typed.Conditional(span, variable.type, was_in_play, had, value_of(piece))
    return [Let(span, holders, in_play), Let(span, values, listed)], last


def with_last_values(scope: Scope, trigger: Mapping, steps: list[Step]) -> list[Step]:
    """A variable that the trigger itself sets is read as it is now."""
    moved = scope.binding(trigger.text("moved")) if trigger.get("moved") else None
    if not (moved and isinstance(piece := moved.value, Use)):
        return steps

    given = {v: scope.binding(argument_for(v)) for v in wiped_for(scope.catalog, trigger)}
    for step in walk(steps, into_definitions=False):
        if isinstance(step, Assign) and _is(step.target.owner, piece.local):
            given.pop(step.target.variable, None)
        elif isinstance(step, Run):
            _warn_if_read_in(scope.catalog, step, piece.local, _wiped(scope.catalog, trigger))

    def changed(expr: Expr) -> Expr | None:
        if isinstance(expr, TermCall) and piece.local in expr.free and not expr.term.recursive:
            return rewritten(body_of(expr), changed)
        if isinstance(expr, VariableValue) and _is(expr.owner, piece.local):
            return last.value if (last := given.get(expr.variable)) else None
        return None

    return rewritten(steps, changed) if given else steps


def _is(expr: Expr | None, local: Local) -> bool:
    return isinstance(expr, Use) and expr.local is local


def _warn_if_read_in(catalog: Catalog, run: Run, piece: Local, wiped: list[Variable]) -> None:
    """A phase is the same for all who run it, so it can only see the piece as it is now."""
    nodes = list(walk(run.procedure.body, into_definitions=False)) if wiped else []
    assigned = {node.target.variable for node in nodes if isinstance(node, Assign)}
    given = zip(run.procedure.parameters, run.arguments, strict=False)
    read = {
        node.variable
        for parameter, argument in given
        for node in (nodes if _is(argument, piece) else ())
        if isinstance(node, VariableValue) and _is(node.owner, parameter)
    }
    for name in (variable.name for variable in wiped if variable in read - assigned):
        message = f"this phase reads the piece's '{name}', which the move has wiped"
        hint = f"Read '{name}' here, and give it to the phase in its brackets."
        catalog.problems.warn("wiped", message, run.span.place, hint)
