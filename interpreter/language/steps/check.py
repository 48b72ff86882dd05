"""Finds each step's verb, checks its keys, and hands it to that verb's checker."""

from dataclasses import replace
from itertools import islice

from ...source.base.document import Mapping, Node, Scalar, listed, word
from ...source.base.problems import suggest
from ...typed.span import Span
from ...typed.steps import Exit, If, Step
from ...typed.types import TRUTH
from ..symbols.scope import Scope
from .clause import Clause
from .phases import run_phase
from .zone_names import settle_zone_names


def check_steps(scope: Scope, node: Node | None) -> list[Step]:
    return [step for steps in check_each_step(scope, node) for step in steps]


def check_each_step(scope: Scope, node: Node | None) -> list[list[Step]]:
    """What each step that is written comes to."""
    catalog, depth = scope.catalog, scope.depth
    found: list[list[Step]] = []
    for item in listed(node):
        if found and found[-1] and isinstance(found[-1][-1], Exit):
            hint = "Move it before the 'end', or give that an 'if'."
            catalog.problems.warn("unreachable", "this step comes after an 'end'", item.place, hint)
        inner = scope.deeper(Span(word("", item.place)), depth + 2 - scope.depth)
        if isinstance(item, Scalar):
            found.append(run_phase(inner, item, check_steps))
        elif isinstance(item, Mapping) and (verb := _checked_verb(scope, item)):
            clause = Clause(verb, item, inner.perhaps(), check_steps)
            check = catalog.library.verbs[verb].check
            if verb != "if" and clause.has("if"):
                condition, clause.scope = clause.value("if", TRUTH), inner.nested()
                found.append([If(clause.span, condition, check(clause), [])])
            else:
                found.append(check(clause))
                scope = replace(clause.scope, inside=scope.inside)
    settled = iter(settle_zone_names([s for steps in found for s in steps], catalog.zone_lets))
    return [list(islice(settled, len(steps))) for steps in found]


def _checked_verb(scope: Scope, step: Mapping) -> str | None:
    problems, verbs = scope.catalog.problems, scope.catalog.library.verbs
    verb = scope.catalog.library.verb_of(step)
    if verb is None:
        if not problems.dropped:
            hint = f"Start it with one of: {', '.join(verbs)}."
            problems.error("step-keys", "this step does not say what to do", step.place, hint)
        return None
    needs, allows = verbs[verb].needs, verbs[verb].allows
    strays = [
        key for key, _ in step.items() if key.text not in (verb, "if", "about", *needs, *allows)
    ]
    for key in strays:
        if key.text in verbs:
            hint = "Give each step its own line, starting with '- '."
        else:
            hint = suggest(key.text, needs + allows) or f"'{verb}' takes nothing else."
        problems.error("step-keys", f"'{key.text}' does not go with '{verb}'", key.place, hint)
    missing = [key for key in needs if step.get(key) is None]
    if missing and not strays and not problems.dropped:
        message = f"'{verb}' also needs {' and '.join(map(repr, missing))}"
        hint = f"Write {{{', '.join(f'{key}: …' for key in [verb, *needs])}}}."
        problems.error("missing-key", message, step.keys[verb].place, hint)
    if missing and (name := step.scalar("as")):
        problems.dropped.add(name.text)
    return None if missing else verb
