"""Checks a procedure once for each way that it is used."""

from collections.abc import Callable, Hashable
from dataclasses import replace

from ...runtime.core.running import note_rule
from ...source.base.document import Mapping, Node, Scalar, plain
from ...typed.declarations import Face
from ...typed.expressions import Expr, Local
from ...typed.primitives import Operation
from ...typed.span import Span
from ...typed.steps import Block, If, Perform, Procedure, Run, Step, Switch
from ...typed.types import PIECE, PLAYER, TRUTH
from ..expressions import build
from ..expressions.check import check_as
from ..symbols.scope import Scope, use

CheckSteps = Callable[[Scope, Node | None], list[Step]]

_NOTE_RULE = Operation(note_rule, work=1, has_events=False)


def define(
    scope: Scope, key: Hashable, procedure: Procedure, check_body: Callable[[], list[Step]]
) -> None:
    catalog, ends = scope.catalog, scope.catalog.ends
    catalog.procedures[key] = procedure
    catalog.open_procedures.add(procedure)
    procedure.body = check_body()
    catalog.open_procedures.remove(procedure)
    if catalog.ends != ends:
        catalog.procedures_that_end.add(procedure)


def defined(scope: Scope, key: Hashable) -> Procedure | None:
    catalog = scope.catalog
    if procedure := catalog.procedures.get(key):
        procedure.recursive |= procedure in catalog.open_procedures
        catalog.ends += procedure in catalog.procedures_that_end
    return procedure


def declare_procedure(
    scope: Scope, name: str, span: Span, arguments: list[tuple[str, Expr]], key: Scalar | None
) -> tuple[Procedure, Scope]:
    """One without steps yet, and the scope for them. It takes the scope's player, if any."""
    procedure = Procedure(name, [], Local("player", PLAYER) if scope.player else None, [])
    inner = replace(scope, player=use(procedure.player, span) if procedure.player else None)
    for parameter, argument in arguments:
        procedure.parameters.append(Local(parameter, argument.type))
        inner = inner.bind(parameter, use(procedure.parameters[-1], span), key)
    return procedure, inner


def run_procedure(
    scope: Scope,
    name: str,
    span: Span,
    arguments: list[tuple[str, Expr]],
    check_body: Callable[[Scope], list[Step]],
    key: Scalar | None = None,
) -> list[Step]:
    """A call of the procedure for these types of argument, which is checked when first needed."""
    entered = scope.enter(name, span)
    if entered is None:
        return []
    player = None if any(parameter == "player" for parameter, _ in arguments) else scope.player
    types = [argument.type for _, argument in arguments]
    instance = (name, *types, player is not None, scope.in_turn, scope.turn_has_else)
    if not (procedure := defined(scope, instance)):
        procedure, inner = declare_procedure(
            replace(entered, player=player), name, span, arguments, key
        )
        define(scope, instance, procedure, lambda: check_body(inner))
    return [Run(span, procedure, [argument for _, argument in arguments], player)]


def run_effect(scope: Scope, piece: Expr, span: Span, check_steps: CheckSteps) -> list[Step]:
    """All the effects of a game are one procedure, however many steps resolve them."""
    catalog = scope.catalog
    catalog.used.add(("effects", ""))

    def check_body(inner: Scope) -> list[Step]:
        effects: dict[str, tuple[Node, list[Face]]] = {}
        for face, effect in catalog.effects.items():
            key = f"{face.component.name} {plain(effect)}"
            first, faces = effects.setdefault(key, (effect, []))
            faces.append(face)
            if effect is not first:
                catalog.readings.note_same(effect, first)
        it = inner.bindings[-1].value
        cases: list[Step] = [
            Block(span, (), check_steps(inner.nested(), effect)) for effect, _ in effects.values()
        ]
        return [Switch(span, it, [faces for _, faces in effects.values()], cases)] if cases else []

    return run_procedure(
        scope, "a piece's effect", span, [("it", replace(piece, type=PIECE))], check_body
    )


def noted(scope: Scope, name: str, span: Span) -> Step:
    """Tells the trial games that a rule or trigger has applied."""
    scope.catalog.used.add(("rules", name))
    return Perform(span, _NOTE_RULE, [build.constant(name, span)])


def checked_rule(scope: Scope, key: Scalar, rule: Mapping, check_steps: CheckSteps) -> If:
    span, condition = Span(key), rule.get("if")
    test = check_as(scope, condition, TRUTH) if condition else build.constant(True, span)
    body = check_steps(scope.perhaps() if condition else scope, rule.get("do"))
    return If(span, test, [noted(scope, key.text, span), *body], [])
