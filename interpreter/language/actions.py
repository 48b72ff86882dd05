"""Checks the actions that a step offers."""

import re
from dataclasses import replace

from ..source.document import Mapping, Scalar, scalars
from ..source.problems import refusal, suggest
from ..typed import expressions as typed
from ..typed.expressions import Expr, Local
from ..typed.span import Span
from ..typed.steps import Action, Pick, Procedure
from ..typed.types import NUMBERS, PLAYER, TRUTH
from . import build
from .clause import CheckSteps
from .expressions import check, check_as
from .procedures import define, defined, with_rules
from .scope import Scope, unknown, use
from .values import read_atoms, spoken

PICKS = 20


def check_actions(scope: Scope, names: list[Scalar], check_steps: CheckSteps) -> list[Action]:
    catalog = scope.catalog
    wanted = {name.text: name for name in names}
    for key, action in catalog.document.section("actions").sections():
        if any(other.text in wanted for other in scalars(action.get("alongside"))):
            wanted.setdefault(key.text, key)
    found = []
    for text, name in wanted.items():
        if text in catalog.actions:
            catalog.used.add(("actions", text))
            if inner := scope.perhaps().enter(text, Span(name)):
                found.append(_action(inner.deeper(Span(name), 2), text, Span(name), check_steps))
        elif text not in catalog.removed_steps:
            hint = suggest(text, catalog.actions)
            if text in catalog.phases:
                hint = "It is a phase. Only actions can be chosen between, or taken together."
            scope.fail_unknown(text, f"there is no action '{text}'", Span(name), hint)
    return found


def _action(scope: Scope, name: str, span: Span, check_steps: CheckSteps) -> Action:
    catalog, instance = scope.catalog, (name, scope.turn_has_else)
    if defined(scope, instance):
        return catalog.action_instances[instance]
    written, player = catalog.actions[name], Local("player", PLAYER)
    inner = replace(scope, player=use(player, span), in_turn=True)
    condition = written.get("when")
    when = check_as(inner, condition, TRUTH) if condition else None
    picks: list[Pick] = []
    for key, definition in written.section("pick").sections():
        if len(picks) == PICKS:
            message = f"an action may have at most {PICKS} picks, which is the limit"
            raise refusal("limit", message, key.place, "Ask in several smaller actions.")
        pick, inner = _pick(inner.deeper(span, 2), key, definition)
        picks.append(pick)
    procedure = Procedure(name, [pick.local for pick in picks], player, [])
    catalog.action_instances[instance] = Action(
        name,
        _label(inner, name, written, [pick.local.name for pick in picks]),
        labelled=written.get("label") is not None,
        secret=written.value("secret", False),
        last_resort=written.value("last_resort", False),
        player=player,
        when=when,
        picks=picks,
        procedure=procedure,
    )
    steps = written.get("do")
    define(scope, instance, procedure, lambda: with_rules(inner, (name,), span, steps, check_steps))
    return catalog.action_instances[instance]


def _pick(scope: Scope, key: Scalar, definition: Mapping) -> tuple[Pick, Scope]:
    span = Span(key)
    if node := definition.get("from"):
        source = build.expect_many(scope, check(scope, node))
    elif values := read_atoms(definition.get("one_of"), scope.catalog.problems):
        source = build.constant(values, span)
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
    local, inner = scope.introduce(key, kind, is_pick=True)
    condition = definition.get("where")
    where = check_as(inner, condition, TRUTH) if condition else None
    if_any = definition.value("if_any", False)
    return Pick(local, source, count, where, if_any, _from_grid(scope, source, set())), inner


def _from_grid(scope: Scope, source: Expr, entered: set[typed.Term]) -> bool:
    """Whether any of these pieces come straight from a grid, and so are picked by their place."""
    if isinstance(source, typed.Contents):
        zones = scope.catalog.zones
        return any(zones[str(name)].layout == "grid" for name in source.zone.type.choices)
    if source.type.shape.kind != "piece":
        return False
    parts = [source.items] if isinstance(source, typed.Filter) else list(source.parts)
    if isinstance(source, typed.TermCall) and source.term not in entered:
        entered.add(source.term)
        parts.append(source.term.body)
    return any(_from_grid(scope, part, entered) for part in parts)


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
