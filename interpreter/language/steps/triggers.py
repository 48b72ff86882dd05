"""Checks the triggers that a move of pieces, a phase or an action may set off."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ...runtime.core import placing
from ...runtime.core.layout import Role
from ...source.base.document import Mapping, Scalar, scalars
from ...source.base.problems import suggest
from ...typed import expressions as typed
from ...typed.declarations import Face
from ...typed.expressions import Constant, Expr, Local
from ...typed.primitives import FROM_TO, Operation
from ...typed.span import Span
from ...typed.steps import Block, For, If, Let, Perform, Procedure, Run, Step, Switch
from ...typed.types import NUMBER, NUMBERS, PIECE, PIECES, PLAYER, PLAYERS, TRUTH, Type, list_of
from ..expressions import build
from ..expressions.check import check_as, mentioned_names
from ..expressions.in_play import has_face, is_called, owner_of, pieces_in_zones, zone_of
from ..symbols.abilities import Ability, zone_names
from ..symbols.catalog import Catalog
from ..symbols.scope import Scope, use
from .last_values import ITEM, argument_for, noting, wiped_for, with_last_values
from .procedures import CheckSteps, checked_rule, declare_procedure, noted, run_procedure

_NOTE_PLACES = Operation(placing.note_places, work=20, has_events=False, gives_openly=True)
_SETTLE = Operation(placing.settle)
_SOURCES = Operation(placing.sources_of, (1,), work=10, has_events=False, gives_openly=True)
_TARGETS = Operation(placing.targets_of, (0,), work=10, has_events=False, gives_openly=True)
_ANNOUNCE = Operation(placing.announce_trigger, (1,), work=10, keeps_secrets=True)

_Arguments = list[tuple[str, Expr]]


class Route(NamedTuple):
    """The names of the zones that a step may take pieces from, and put them in."""

    sources: frozenset[str]
    targets: frozenset[str]


def check_moments(catalog: Catalog) -> None:
    problems, targets = catalog.problems, [*catalog.phases, *catalog.actions, "play"]
    for node in (ability.node for ability in catalog.triggers):
        moments = [key for key in ("moved", "before", "after") if node.get(key)]
        if not (moments and node.get("do")) and not problems.dropped:
            message = "'whenever' needs 'do', and one of 'moved', 'before' and 'after'"
            hint = "Say when it runs and what it does, in a variant too."
            problems.error("missing-key", message, node.place, hint)
        for name in scalars(node.get("before")) + scalars(node.get("after")):
            if name.text not in {*targets, *catalog.removed_steps, *problems.dropped}:
                message = f"there is no phase or action '{name.text}'"
                problems.error("unknown-name", message, name.place, suggest(name.text, targets))
    rules = [rule for _, rule in catalog.document.section("rules").sections()]
    for node in [*(ability.node for ability in catalog.triggers), *rules]:
        for key in (key for key in ("from", "to") if node.get(key)):
            zone_names(node.get(key), catalog.zones, problems)
            if not node.get("moved"):
                hint = "Add 'moved:' with a name for the piece, or 'it' for the piece itself."
                problems.error("missing-key", f"'{key}' needs 'moved'", node.keys[key].place, hint)


def _actor(scope: Scope, span: Span) -> Expr:
    return scope.player or Constant(span, PLAYER, None)


def _either(first: Expr, second: Expr) -> Expr:
    return typed.Otherwise(first.span, PLAYER, first, second)


def _fire(scope: Scope, ability: Ability, arguments: _Arguments, check_steps: CheckSteps) -> Step:
    """Its steps are checked later, or a chain of triggers would count as nesting."""
    catalog, span = scope.catalog, Span(next(iter(ability.node.keys.values())))
    instance = (ability, *((name, value.type) for name, value in arguments))
    if instance not in catalog.procedures:
        outer = Scope(catalog, in_turn=True)
        procedure, inner = declare_procedure(outer, "a trigger", span, arguments, None)
        procedure.recursive, procedure.cards = True, tuple(face.label for face in ability.faces)
        catalog.procedures[instance] = procedure
        catalog.waiting.append(lambda: _define(procedure, inner, ability, span, check_steps))
        catalog.triggers_in_use.add(ability)
    return Run(span, catalog.procedures[instance], [value for _, value in arguments], None)


def _define(
    procedure: Procedure, scope: Scope, ability: Ability, span: Span, check_steps: CheckSteps
) -> None:
    condition = ability.node.get("if")
    test = check_as(scope, condition, TRUTH) if condition else build.constant(True, span)
    holds, piece = Local("holds", TRUTH), procedure.parameters[0]
    steps = [
        noted(scope, ability.name, span),
        Perform(span, _ANNOUNCE, [use(piece, span), use(holds, span)]),
        *check_steps(scope, ability.node.get("do")),
    ]
    body: list[Step] = [Let(span, holds, test), If(span, use(holds, span), steps, [])]
    procedure.body = with_last_values(scope, ability.node, body)


def _by_face(piece: Expr, abilities: list[Ability], step_of: Callable[[Ability], Step]) -> Step:
    own: dict[Face, list[Ability]] = {}
    for ability in abilities:
        for face in ability.faces:
            own.setdefault(face, []).append(ability)
    alike: dict[tuple[Ability, ...], list[Face]] = {}
    for face, held in own.items():
        alike.setdefault(tuple(held), []).append(face)
    cases: list[Step] = [Block(piece.span, (), list(map(step_of, held))) for held in alike]
    return Switch(piece.span, piece, list(alike.values()), cases)


def _of_pieces_in_play(
    scope: Scope,
    span: Span,
    abilities: list[Ability],
    actor: Expr,
    step_of: Callable[[Ability, _Arguments], Step],
) -> list[Step]:
    """Each piece that is in play at first, and still is when its own turn comes."""
    if not abilities:
        return []
    catalog, local = scope.catalog, Local("it", PIECE)
    piece = use(local, span)
    zone = zone_of(catalog, piece)
    order = typed.TurnOrder(span, PLAYERS, _either(actor, Constant(span, PLAYER, 0)))
    pieces = pieces_in_zones(catalog, {name for a in abilities for name in a.zones}, order)
    faces = [face for ability in abilities for face in ability.faces]
    arguments = [("it", piece), ("player", _either(owner_of(zone), actor)), ("actor", actor)]

    def if_in_play(ability: Ability) -> Step:
        return If(span, is_called(zone, ability.zones), [step_of(ability, arguments)], [])

    ready = build.filtered(pieces, lambda other: has_face(other, faces))
    return [For(span, local, ready, [_by_face(piece, abilities, if_in_play)])]


def triggers_at(
    scope: Scope, when: str, name: str, span: Span, check_steps: CheckSteps
) -> list[Step]:
    """Those before or after this phase or action. They see its picks, as a rule does."""

    def fire(ability: Ability, arguments: _Arguments) -> Step:
        given = mentioned_names(scope, ability.node, span)
        more = [pair for pair in given if pair[0] not in dict(arguments)]
        return _fire(scope, ability, arguments + more, check_steps)

    abilities = [
        ability
        for ability in scope.catalog.triggers
        if name in [target.text for target in scalars(ability.node.get(when))]
    ]
    return _of_pieces_in_play(scope, span, abilities, _actor(scope, span), fire)


def _names(node: Mapping, key: str) -> frozenset[str]:
    return frozenset(name.text for name in scalars(node.get(key)))


def _may_fit(node: Mapping, route: Route) -> bool:
    ends = ((_names(node, "from"), route.sources), (_names(node, "to"), route.targets))
    return node.get("moved") is not None and all(not own or own & its for own, its in ends)


def _needs_settling(catalog: Catalog, route: Route) -> bool:
    for variable in catalog.starts:
        if variable.each == "zone" and any(catalog.zones[n].as_needed for n in route.sources):
            return True
        if variable.role in Role.OF_THE_PLACE:
            return True
        if variable.each == "piece" and variable.zones and not route.targets <= variable.zones:
            return True
    return False


def moving(
    scope: Scope, step: Perform, route: Route, check_steps: CheckSteps, then: Step | None = None
) -> list[Step]:
    """A step that moves pieces, with all that follows from that. `then` comes before triggers."""
    catalog, span, more = scope.catalog, step.span, [then] if then else []
    rules = [(k, r) for k, r in catalog.document.section("rules").sections() if _may_fit(r, route)]
    abilities = [ability for ability in catalog.triggers if _may_fit(ability.node, route)]
    if not (rules or abilities or _needs_settling(catalog, route)):
        return [step, *more]
    before, moved = Local("before", NUMBERS), Local("moved", PIECES)
    steps: list[Step] = [Perform(span, _NOTE_PLACES, [], before), step]
    if not (rules or abilities):
        return [*steps, Perform(span, _SETTLE, [use(before, span)], quiet=step.quiet), *more]
    zone = Type("zone", choices=frozenset(catalog.zones))
    sources, targets = Local("sources", list_of(zone)), Local("targets", list_of(zone))
    index = Local("", NUMBER)
    pieces = use(moved, span)
    arguments = [
        ("the piece", build.apply(ITEM, PIECE, pieces, use(index, span))),
        ("its source", build.apply(ITEM, zone, use(sources, span), use(index, span))),
        ("its target", build.apply(ITEM, zone, use(targets, span), use(index, span))),
        ("the actor", _actor(scope, span)),
    ]
    nodes = [*(rule for _, rule in rules), *(ability.node for ability in abilities)]
    for variable in dict.fromkeys(v for node in nodes for v in wiped_for(catalog, node)):
        first, value = noting(catalog, variable, arguments[0][1])
        steps[:0] = first
        arguments.append((argument_for(variable), value))
    name = f"a move from {sorted(route.sources)} to {sorted(route.targets)}"
    each = run_procedure(
        replace(scope, player=None, in_turn=True, turn_has_else=False),
        name,
        span,
        arguments,
        lambda inner: _AMove(inner, span, check_steps).steps(rules, abilities),
    )
    indexes = build.apply(FROM_TO, NUMBERS, build.constant(1, span), build.count(pieces))
    return [
        *steps,
        Perform(span, _SETTLE, [use(before, span)], moved, quiet=step.quiet),
        Perform(span, _SOURCES, [use(before, span), pieces], sources),
        Perform(span, _TARGETS, [pieces], targets),
        *more,
        For(span, index, indexes, each),
    ]


class _AMove:
    """What one piece's move sets off."""

    def __init__(self, scope: Scope, span: Span, check_steps: CheckSteps) -> None:
        self.piece, self.source, self.target, self.actor = (b.value for b in scope.bindings[:4])
        self.last_values = [(b.name, b.value) for b in scope.bindings[4:]]
        self.scope, self.span, self.check_steps = replace(scope, bindings=()), span, check_steps

    def steps(self, rules: list[tuple[Scalar, Mapping]], abilities: list[Ability]) -> list[Step]:
        own = [ability for ability in abilities if ability.is_of_own_move]
        others = [ability for ability in abilities if not ability.is_of_own_move]
        steps = [self._rule(key, rule) for key, rule in rules]
        if own:
            steps.append(_by_face(self.piece, own, self._own))
        return steps + _of_pieces_in_play(self.scope, self.span, others, self.actor, self._other)

    def _if_it_fits(self, node: Mapping, step: Step) -> Step:
        for key, zone in (("to", self.target), ("from", self.source)):
            if names := _names(node, key):
                step = If(self.span, is_called(zone, names), [step], [])
        return step

    def _last_values(self, node: Mapping) -> _Arguments:
        wanted = list(map(argument_for, wiped_for(self.scope.catalog, node)))
        return [pair for pair in self.last_values if pair[0] in wanted]

    def _holder(self) -> Expr:
        return _either(owner_of(self.target), _either(owner_of(self.source), self.actor))

    def _name(self, node: Mapping) -> str:
        name = node.scalar("moved")
        assert name is not None
        self.scope.introduce(name, PIECE, is_pick=True)  # for its checks of the name
        return name.text

    def _rule(self, key: Scalar, rule: Mapping) -> Step:
        arguments = [(self._name(rule), self.piece), ("player", self._holder())]

        def check_body(inner: Scope) -> list[Step]:
            return with_last_values(inner, rule, [checked_rule(inner, key, rule, self.check_steps)])

        arguments += [("actor", self.actor), *self._last_values(rule)]
        name = f"the rule {key.text}"
        steps = run_procedure(self.scope.perhaps(), name, Span(key), arguments, check_body)
        return self._if_it_fits(rule, Block(self.span, (), steps))

    def _own(self, ability: Ability) -> Step:
        arguments = [("it", self.piece), ("player", self._holder()), ("actor", self.actor)]
        arguments += self._last_values(ability.node)
        return self._if_it_fits(
            ability.node, _fire(self.scope, ability, arguments, self.check_steps)
        )

    def _other(self, ability: Ability, arguments: _Arguments) -> Step:
        given = [
            *arguments,
            (self._name(ability.node), self.piece),
            *self._last_values(ability.node),
        ]
        return self._if_it_fits(ability.node, _fire(self.scope, ability, given, self.check_steps))
