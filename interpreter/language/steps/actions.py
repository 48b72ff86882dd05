"""Checks the actions that a step offers."""

import re
from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from ...runtime.core.layout import Role
from ...source.base.document import Mapping, Scalar, bare_name, scalars
from ...source.base.problems import refusal, suggest
from ...typed import expressions as typed
from ...typed.declarations import Variable
from ...typed.expressions import Expr, Local, VariableValue
from ...typed.span import Span
from ...typed.steps import Action, Assign, Let, Pick, Procedure, Step
from ...typed.types import NUMBERS, PLAYER, TRUTH
from ..expressions import build
from ..expressions.check import check, check_arguments, check_as, check_stretch
from ..symbols.catalog import Definition, empty_value
from ..symbols.scope import Scope, unknown, use
from ..symbols.values import read_atoms, spoken
from .phases import with_rules
from .procedures import CheckSteps, define, defined
from .prompts import check_prompts, place_of

PICKS = 20


class Offered(NamedTuple):
    """An action with the values for its brackets."""

    action: Action
    values: list[Expr]

    def before(self) -> list[Step]:
        pairs = zip(self.action.arguments, self.values, strict=True)
        return [Assign(value.span, argument, value) for argument, value in pairs]


def cleared(action: Action) -> list[Step]:
    """An argument that was left lying would keep its secret alive for ever."""
    return [Assign(a.span, a, empty_value(a.type, a.span)) for a in action.arguments]


def check_actions(
    scope: Scope, names: list[Scalar], check_steps: CheckSteps, asker: Expr | None = None
) -> list[Offered]:
    """The scope's player is the one who is asked. `asker` is the current player at the step."""
    catalog = scope.catalog
    wanted: dict[str, Scalar] = {}
    for name in names:
        text = bare_name(name.text) if "(" in name.text else name.text
        if text in wanted and wanted[text].text != name.text:
            hint = "Offer it once, and make the difference one of its picks."
            scope.fail("duplicate-name", f"'{text}' is offered twice here", Span(name), hint)
        wanted[text] = name
    for action in catalog.actions.values():
        if any(other.text in wanted for other in scalars(action.body.get("alongside"))):
            wanted.setdefault(action.name, action.key)
    found = []
    for text, name in wanted.items():
        catalog.use("actions", text, Span(name))
        if text in catalog.actions:
            action = catalog.actions[text]
            if (values := _arguments(scope, name, action, asker)) is not None:
                found.append(check_action(scope, action, values, Span(name), check_steps))
        elif text not in catalog.removed_steps:
            hint = suggest(text, catalog.actions)
            if text in catalog.phases:
                hint = "It is a phase. Only actions can be chosen between, or taken together."
            scope.fail_unknown(text, f"there is no action '{text}'", Span(name), hint)
    return found


def _arguments(
    scope: Scope, written: Scalar, action: Definition, asker: Expr | None
) -> list[Expr] | None:
    """They are worked out where the step stands, so `player` in them is the asker, if any."""
    catalog, asked = scope.catalog, scope.player
    if catalog.save_format != 1:
        return check_arguments(replace(scope, player=asker or asked, asked=asked), written, action)
    # A save of format 1 was played with `player` as the one who is asked.
    values = check_arguments(scope, written, action)
    if asker and asked and any(asked.free & value.free for value in values or ()):
        catalog.needs_save_format_1 = True
    return values


def check_alone(scope: Scope, definition: Definition, check_steps: CheckSteps) -> None:
    """One that nothing offers, so that nothing says what its arguments are."""
    span = Span(definition.key)
    check_action(scope, definition, [unknown(span)] * len(definition.parameters), span, check_steps)


def check_action(
    scope: Scope, definition: Definition, values: list[Expr], span: Span, check_steps: CheckSteps
) -> Offered:
    instance = (definition.key, scope.turn_has_else, *(value.type for value in values))
    if not defined(scope, instance):
        _define(scope.apart().deeper(span, 2), instance, definition, values, span, check_steps)
    return Offered(scope.catalog.action_instances[instance], values)


def _define(
    scope: Scope,
    instance: Hashable,
    definition: Definition,
    values: list[Expr],
    span: Span,
    check_steps: CheckSteps,
) -> None:
    catalog, name, written = scope.catalog, definition.name, definition.body
    player, is_declared = Local("player", PLAYER), catalog.actions.get(name) is definition
    inner = for_steps = replace(scope, player=use(player, span), in_turn=True)
    arguments: list[VariableValue] = []
    lets: list[Step] = []
    for parameter, value in zip(definition.parameters, values, strict=True):
        if parameter == "player":
            scope.fail("bad-name", "'player' is the one who chooses", span, "Call it 'target'.")
        variable = catalog.add_variable(Variable(parameter, value.type, role=Role.INTERNAL), span)
        arguments.append(VariableValue(span, value.type, variable, None))
        local, key = Local(parameter, value.type), definition.key if is_declared else None
        lets.append(Let(span, local, arguments[-1]))
        inner = inner.bind(parameter, arguments[-1], key)
        for_steps = for_steps.bind(parameter, use(local, span), key)
    condition, given = written.get("when"), len(inner.bindings)
    when = check_as(inner, condition, TRUTH) if condition else None
    prompts, before_picks = check_prompts(inner, written), inner
    picks: list[Pick] = []
    for key, pick_definition in written.section("pick").sections():
        if len(picks) == PICKS:
            message = f"an action may have at most {PICKS} picks, which is the limit"
            raise refusal("limit", message, key.place, "Ask in several smaller actions.")
        pick, inner = _pick(inner.deeper(span, 2), key, pick_definition)
        inner.note_why(pick, pick_definition)
        picks.append(pick)
    action = catalog.action_instances[instance] = Action(
        name,
        _label(inner, name, written, [pick.local.name for pick in picks], definition.parameters),
        labelled=written.get("label") is not None,
        secret=written.value("secret", False),
        last_resort=written.value("last_resort", False),
        player=player,
        when=when,
        picks=picks,
        procedure=Procedure(name, [pick.local for pick in picks], player, []),
        span=Span(definition.key),
        arguments=arguments,
        prompts=prompts,
        place=place_of(scope, written),
    )
    before_picks.note_why(action, written)
    inner = replace(inner, bindings=for_steps.bindings + inner.bindings[given:])

    def check_body() -> list[Step]:
        steps = written.get("do")
        if not is_declared:
            return [*lets, *cleared(action), *check_steps(inner, steps)]
        return [*lets, *cleared(action), *with_rules(inner, (name,), span, steps, check_steps)]

    define(scope, instance, action.procedure, check_body)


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


def _label(scope: Scope, name: str, action: Mapping, picks: list[str], given: list[str]) -> str:
    label = action.scalar("label")
    if label is None:
        return " ".join([spoken(name), *(f"{{{pick}}}" for pick in picks)])
    text = action.text("label")
    for hole in re.finditer(r"\{([^{}]*)\}", label.text):
        span = Span(label, hole.start(1))
        if hole[1] not in (*picks, *given):
            usual = "A label can name the action's picks, and the names in its brackets."
            hint = suggest(hole[1], [*picks, *given], usual)
            scope.fail_unknown(hole[1], f"'{hole[1]}' is not a pick", span, hint)
        else:
            check_stretch(scope, label, *hole.span(1))  # so that the name counts as used
    # A pick that a variant added must show, or different moves would read alike.
    return text + "".join(f"[, {spoken(p)} {{{p}}}]" for p in picks if f"{{{p}}}" not in text)
