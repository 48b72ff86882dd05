"""Checks an action at the point where it is offered, and the rules attached to it."""

import re
from collections.abc import Callable

from ..source.document import Mapping, Node, Scalar, scalars
from ..source.problems import suggest
from . import build
from .expressions import check, check_as
from .model import Block, Effect, Expr, If, Offer, Pick, Step
from .scope import Scope, unknown
from .syntax import Span
from .types import NUMBERS, TRUTH, list_of, type_of
from .values import read_atoms, spoken

CheckSteps = Callable[[Scope, Node | None], list[Step]]


def with_rules(
    scope: Scope, name: str, span: Span, steps: Node | None, check_steps: CheckSteps
) -> list[Step]:
    """The steps of a phase or action, with the rules that run before, after or instead."""

    def attached(when: str) -> list[If]:
        found = []
        for key, rule in scope.catalog.document.section("rules").sections():
            if name in [target.text for target in scalars(rule.get(when))]:
                scope.catalog.used.add(("rules", key.text))
                at = Span(key)
                condition = rule.get("if")
                test = check_as(inner, condition, TRUTH) if condition else build.constant(True, at)
                fired = Effect(at, "fired", (build.fixed(key.text, at),))
                found.append(If(at, test, [fired, *check_steps(inner, rule.get("do"))]))
        return found

    label, inner = scope.with_exit(name)
    body = check_steps(inner, steps)
    for replacement in attached("instead_of"):
        replacement.otherwise = body
        body = [replacement]
    before: list[Step] = [*attached("before")]
    last, inner = scope.with_exit(name)
    return [Block(span, label, before + body), Block(span, last, [*attached("after")])]


def offers(scope: Scope, names: list[Scalar], check_steps: CheckSteps) -> list[Offer]:
    catalog = scope.catalog
    wanted = {name.text: name for name in names}
    for key, action in catalog.document.section("actions").sections():
        if any(other.text in wanted for other in scalars(action.get("alongside"))):
            wanted.setdefault(key.text, key)
    found = []
    for text, name in wanted.items():
        if text in catalog.actions:
            catalog.used.add(("actions", text))
            if inner := scope.enter(text, Span(name)):
                found.append(_offer(inner.deeper(Span(name), 2), text, Span(name), check_steps))
        elif text not in catalog.removed_steps:
            hint = suggest(text, catalog.actions)
            if text in catalog.phases:
                hint = "It is a phase. Only actions can be chosen between, or taken together."
            scope.fail_unknown(text, f"there is no action '{text}'", Span(name), hint)
    return found


def _offer(scope: Scope, name: str, span: Span, check_steps: CheckSteps) -> Offer:
    action = scope.catalog.actions[name]
    condition = action.get("when")
    when = check_as(scope, condition, TRUTH) if condition else None
    picks = []
    for key, definition in action.section("pick").sections():
        pick, scope = _pick(scope.deeper(span, 2), key, definition)
        picks.append(pick)
    return Offer(
        name,
        _label(scope, name, action, [pick.local.name for pick in picks]),
        labelled=action.get("label") is not None,
        secret=action.value("secret", False),
        last_resort=action.value("last_resort", False),
        when=when,
        picks=picks,
        body=with_rules(scope, name, span, action.get("do"), check_steps),
    )


def _pick(scope: Scope, key: Scalar, definition: Mapping) -> tuple[Pick, Scope]:
    span = Span(key)
    if node := definition.get("from"):
        source = build.expect_many(scope, check(scope, node))
    elif values := read_atoms(definition.get("one_of"), scope.catalog.problems):
        source = build.fixed(values, span, list_of(type_of(values)))
    elif "from" in scope.catalog.problems.dropped:
        source = build.as_list(unknown(span))
    else:
        hint = "Add 'from:' with a zone or list, or 'one_of:' with words."
        source = build.as_list(
            scope.fail("missing-key", f"'{key.text}' has nothing to pick from", span, hint)
        )
    counts = definition.get("count")
    count = check_as(scope, counts, NUMBERS) if counts else None
    kind = source.type if count else source.type.element
    if kind.element.kind == "list":
        hint = "Leave out 'count' to pick one of the groups."
        scope.fail("wrong-type", "a pick cannot be several groups at once", span, hint)
    if key.text == "player":
        scope.fail("bad-name", "'player' is the one who chooses", span, "Call the pick 'target'.")
    local, inner = scope.introduce(key, kind)
    condition = definition.get("where")
    where = check_as(inner, condition, TRUTH) if condition else None
    if_any = definition.value("if_any", False)
    return Pick(local, source, count, where, if_any, _from_grid(scope, source)), inner


def _from_grid(scope: Scope, source: Expr) -> bool:
    """Whether any of these pieces come straight from a grid, and so are picked by their place."""
    if source.op == "contents":
        zones = scope.catalog.zones
        return any(zones[str(name)].layout == "grid" for name in source.args[0].type.choices)
    holds_pieces = "piece" in (
        source.type.kind,
        source.type.element.kind,
        source.type.element.element.kind,
    )
    parts = source.args[:1] if source.op == "filter" else source.args
    return holds_pieces and any(_from_grid(scope, part) for part in parts)


def _label(scope: Scope, name: str, action: Mapping, picks: list[str]) -> str:
    label = action.scalar("label")
    if label is None:
        return " ".join([spoken(name), *(f"{{{pick}}}" for pick in picks)])
    text = action.text("label")
    for hole in re.finditer(r"\{([^{}]*)\}", label.text):
        if hole[1] not in picks:
            hint = suggest(hole[1], picks, "A label can name only the action's picks.")
            scope.fail_unknown(
                hole[1], f"'{hole[1]}' is not a pick", Span(label, hole.start(1)), hint
            )
    # A pick that a variant added must show, or different moves would read alike.
    return text + "".join(f"[, {spoken(p)} {{{p}}}]" for p in picks if f"{{{p}}}" not in text)
