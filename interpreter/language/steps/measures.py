"""Checks the figures that an author wants from a simulation. They never change the game."""

from dataclasses import replace

from ...runtime.core.layout import Role
from ...source.base.document import Mapping, Scalar, scalars
from ...source.base.problems import suggest
from ...typed import expressions as typed
from ...typed.declarations import Variable
from ...typed.expressions import Constant, Expr, VariableValue
from ...typed.span import Span
from ...typed.steps import Assign, Step
from ...typed.types import NUMBER, TRUTH
from ..expressions import build
from ..expressions.check import check_as
from ..symbols.scope import Scope

_FORMS = ("value", "count", "total", "highest", "lowest")
_BEYOND = {"highest": ">", "lowest": "<"}
_WHOSE = "Say whose, as in 'seat(1).score', or take all, as in 'max(players by score)'."


def _form(written: Mapping) -> str:
    return next((form for form in _FORMS if written.get(form)), "")


def _moments(written: Mapping) -> list[Scalar]:
    return scalars(written.get("count" if _form(written) == "count" else "after"))


def _kept(scope: Scope, key: Scalar, form: str) -> VariableValue:
    catalog, span, purpose = scope.catalog, Span(key), f"the measure {key.text}"
    if purpose not in catalog.roles:
        variable = catalog.roles[purpose] = Variable(key.text, NUMBER, role=Role.MEASURE)
        catalog.starts[variable] = Constant(span, NUMBER, None if form in _BEYOND else 0)
    return VariableValue(span, NUMBER, catalog.roles[purpose], None)


def measures_at(scope: Scope, when: str, name: str) -> list[Step]:
    """A count is made at the start, as a phase may be ended from outside."""
    return [
        _update(scope, key, written)
        for key, written in scope.catalog.document.section("measures").sections()
        if _form(written) not in ("", "value")
        and (when == "before") == (_form(written) == "count")
        and name in [moment.text for moment in _moments(written)]
    ]


def _update(scope: Scope, key: Scalar, written: Mapping) -> Step:
    span, form = Span(key), _form(written)
    kept, node = _kept(scope, key, form), written.get(form)
    assert node is not None
    value = build.constant(1, span) if form == "count" else check_as(scope, node, NUMBER)

    def extreme(new: Expr) -> Expr:
        old = typed.Otherwise(span, NUMBER, kept, new)
        is_beyond = typed.Compare(span, TRUTH, _BEYOND[form], new, old)
        return typed.Conditional(span, NUMBER, is_beyond, new, old)

    if form in _BEYOND:
        updated = build.binding(value, extreme)
    else:
        updated = typed.Arithmetic(span, NUMBER, "+", kept, value)
    if condition := written.get("if"):
        updated = typed.Conditional(span, NUMBER, check_as(scope, condition, TRUTH), updated, kept)
    return Assign(span, kept, updated)


def check_measures(scope: Scope) -> dict[str, tuple[Expr, Expr]]:
    found: dict[str, tuple[Expr, Expr]] = {}
    for key, written in scope.catalog.document.section("measures").sections():
        span, form = Span(key), _form(written)
        no, yes = build.constant(0, span), build.constant(1, span)
        _check_keys(scope, key, written)
        if node := written.get("value"):
            found[key.text] = check_as(replace(scope, if_no_player=_WHOSE), node, NUMBER), yes
        else:
            kept = _kept(scope, key, form)
            is_unset = typed.Equal(span, TRUTH, kept, Constant(span, NUMBER, None))
            has_value = typed.Conditional(span, NUMBER, is_unset, no, yes)
            found[key.text] = typed.Otherwise(span, NUMBER, kept, no), has_value
    return found


def _check_keys(scope: Scope, key: Scalar, written: Mapping) -> None:
    catalog, form = scope.catalog, _form(written)
    allowed = {"value": (), "count": ("if",)}.get(form, ("after", "if"))
    if not form and not catalog.problems.dropped:
        hint = "Give it one of 'value', 'count', 'total', 'highest' and 'lowest'."
        scope.fail("missing-key", f"'{key.text}' measures nothing", Span(key), hint)
    elif "after" in allowed and not written.get("after") and not catalog.problems.dropped:
        hint = "Add 'after:' with a phase or an action. For the end of the game, use 'value'."
        scope.fail("missing-key", f"'{key.text}' does not say when to look", Span(key), hint)
    for other, _ in written.items():
        if form and other.text not in (form, "about", *allowed):
            hint = "Remove it, or make it a measure of its own."
            scope.fail("wrong-value", f"'{other.text}' cannot go with '{form}'", Span(other), hint)
    known = [*catalog.phases, *catalog.actions]
    for moment in _moments(written):
        if moment.text not in {*known, *catalog.removed_steps}:
            message = f"there is no phase or action '{moment.text}'"
            scope.fail_unknown(moment.text, message, Span(moment), suggest(moment.text, known))
