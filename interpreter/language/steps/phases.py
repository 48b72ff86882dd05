"""Checks a phase, and the rules and triggers that are attached to a phase or an action."""

from dataclasses import replace

from ...source.base.document import Mapping, Node, Scalar, scalars
from ...source.base.problems import suggest
from ...source.formats.yaml_mistakes import equals_sign
from ...typed.span import Span
from ...typed.steps import Block, If, Step
from ..expressions.check import check_arguments
from ..symbols.scope import Scope
from .endings import pause_ending
from .measures import measures_at
from .procedures import CheckSteps, checked_rule, run_procedure
from .triggers import triggers_at


def run_phase(scope: Scope, written: Scalar, check_steps: CheckSteps) -> list[Step]:
    """A step that is a phase's name, with any arguments."""
    catalog, span = scope.catalog, Span(written)
    if written.text in catalog.actions:
        one = f"{{ask: {written.text}{'' if scope.player else ', who: …'}}}"
        hint = f"Write {{turns: {written.text}}} for every player, or {one} for one."
        scope.fail("unknown-name", f"'{written.text}' is an action, not a phase", span, hint)
        return []
    name = written.text.partition("(")[0].strip()
    catalog.use("phases", name, span)
    if name not in catalog.phases:
        if problem := equals_sign(written.place):
            catalog.problems.add(problem)
        elif name not in catalog.removed_steps:
            usual = "A step is a phase's name, or 'verb: …' with a colon and a space."
            scope.fail_unknown(
                name, f"there is no phase '{name}'", span, suggest(name, catalog.phases, usual)
            )
        return []
    phase = catalog.phases[name]
    if (values := check_arguments(scope, written, phase)) is None:
        return []

    def check_body(inner: Scope) -> list[Step]:
        return with_rules(inner, (name,), span, phase.body.get("do"), check_steps)

    arguments = list(zip(phase.parameters, values, strict=True))
    return run_procedure(scope, name, span, arguments, check_body, phase.key)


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
        return checked_rule(inner, key, rule, check_steps)

    def at(when: str, inner: Scope) -> list[Step]:
        rules = [checked(*rule, inner) for rule in attached(when)]
        triggers = triggers_at(inner, when, names[0], span, check_steps)
        return [*measures_at(inner, when, names[0]), *rules, *triggers]

    def after(inner: Scope) -> list[Step]:
        return [Block(span, names, at("after", inner))]

    inner = replace(scope, after_rules=lambda: after(scope.perhaps()))
    replacements = attached("instead_of")
    before = at("before", inner)
    body = check_steps(inner.perhaps() if replacements else inner, steps)
    for rule in replacements:
        replacement = checked(*rule, inner.perhaps() if len(replacements) > 1 else inner)
        body = [replace(replacement, otherwise=body)]
    has_ended = pause_ending(scope, span) if "game" in names else []
    measures = measures_at(scope, "after", names[0])
    return [Block(span, names, before + body, measures), *has_ended, *after(scope)]
