"""Checks a phase or an effect once for each way that it is used, with the rules attached to it."""

from collections.abc import Callable, Hashable
from dataclasses import replace

from ..runtime.running import note_rule
from ..source.document import Mapping, Node, Scalar, plain, scalars
from ..source.problems import suggest
from ..typed.declarations import Face
from ..typed.expressions import Expr, Local
from ..typed.primitives import Operation
from ..typed.span import Span
from ..typed.steps import Block, If, Perform, Procedure, Run, Step, Switch
from ..typed.types import PIECE, PLAYER, TRUTH
from . import build
from .clause import CheckSteps
from .expressions import check_as, check_tree, parse_or_report
from .scope import Scope, unknown, use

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


def _run(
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
        procedure = Procedure(name, [], Local("player", PLAYER) if player else None, [])
        inner = replace(entered, player=use(procedure.player, span) if procedure.player else None)
        for parameter, argument in arguments:
            procedure.parameters.append(Local(parameter, argument.type))
            inner = inner.bind(parameter, use(procedure.parameters[-1], span), key)
        define(scope, instance, procedure, lambda: check_body(inner))
    return [Run(span, procedure, [argument for _, argument in arguments], player)]


def run_phase(scope: Scope, written: Scalar, check_steps: CheckSteps) -> list[Step]:
    """A step that is a phase's name, with any arguments."""
    catalog, span = scope.catalog, Span(written)
    if written.text in catalog.actions:
        hint = (
            f"Write {{turns: {written.text}}} for every player, or {{ask: {written.text}}} for one."
        )
        scope.fail("unknown-name", f"'{written.text}' is an action, not a phase", span, hint)
        return []
    name = written.text.partition("(")[0].strip()
    if name not in catalog.phases:
        if name not in catalog.removed_steps:
            usual = "A step is a phase's name, or 'verb: …' with a colon and a space."
            scope.fail_unknown(
                name, f"there is no phase '{name}'", span, suggest(name, catalog.phases, usual)
            )
        return []
    phase = catalog.phases[name]
    catalog.used.add(("phases", name))
    if (tree := parse_or_report(scope, written)) is None:
        return []
    values = [check_tree(scope, written, part) for part in tree.parts]
    if len(values) != len(phase.parameters) or tree.kind not in ("name", "call"):
        message = f"'{name}' takes {len(phase.parameters)} in its brackets, not {len(values)}"
        scope.fail("arguments", message, span, f"Write {phase.key.text}.")
        values = [unknown(span)] * len(phase.parameters)

    def check_body(inner: Scope) -> list[Step]:
        return with_rules(inner, (name,), span, phase.body.get("do"), check_steps)

    arguments = list(zip(phase.parameters, values, strict=True))
    return _run(scope, name, span, arguments, check_body, phase.key)


def run_effect(scope: Scope, piece: Expr, span: Span, check_steps: CheckSteps) -> list[Step]:
    """All the effects of a game are one procedure, however many steps resolve them."""
    catalog = scope.catalog
    catalog.used.add(("effects", ""))

    def check_body(inner: Scope) -> list[Step]:
        effects: dict[str, tuple[Node, list[Face]]] = {}
        for face, effect in catalog.effects.items():
            key = f"{face.component.name} {plain(effect)}"
            effects.setdefault(key, (effect, []))[1].append(face)
        it = inner.bindings[-1].value
        cases: list[Step] = [
            Block(span, (), check_steps(inner.nested(), effect)) for effect, _ in effects.values()
        ]
        return [Switch(span, it, [faces for _, faces in effects.values()], cases)] if cases else []

    return _run(scope, "a piece's effect", span, [("it", replace(piece, type=PIECE))], check_body)


def with_rules(
    scope: Scope, names: tuple[str, ...], span: Span, steps: Node | None, check_steps: CheckSteps
) -> list[Step]:
    """The steps of a phase or action, with the rules that run before, after or instead.

    `names` are its own, and then any others by which it can be ended.
    """

    def attached(when: str) -> list[tuple[Scalar, Mapping]]:
        rules = scope.catalog.document.section("rules").sections()
        return [(k, r) for k, r in rules if names[0] in [t.text for t in scalars(r.get(when))]]

    def checked(key: Scalar, rule: Mapping, inner: Scope) -> If:
        scope.catalog.used.add(("rules", key.text))
        at, condition = Span(key), rule.get("if")
        test = check_as(inner, condition, TRUTH) if condition else build.constant(True, at)
        noted = Perform(at, _NOTE_RULE, [build.constant(key.text, at)])
        body = check_steps(inner.perhaps() if condition else inner, rule.get("do"))
        return If(at, test, [noted, *body], [])

    def after(inner: Scope) -> list[Step]:
        return [Block(span, names, [checked(*rule, inner) for rule in attached("after")])]

    inner = replace(scope, after_rules=lambda: after(scope.perhaps()))
    replacements = attached("instead_of")
    before: list[Step] = [checked(*rule, inner) for rule in attached("before")]
    body = check_steps(inner.perhaps() if replacements else inner, steps)
    for rule in replacements:
        replacement = checked(*rule, inner.perhaps() if len(replacements) > 1 else inner)
        body = [replace(replacement, otherwise=body)]
    return [Block(span, names, before + body), *after(scope)]
