"""Finds each step's verb, checks its keys, and hands it to that verb's checker."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..source.document import Mapping, Node, Scalar, listed, word
from ..source.problems import suggest
from . import flow_steps as flow
from . import piece_steps as pieces
from . import value_steps as values
from .clause import Clause
from .model import If, Step
from .scope import Scope
from .syntax import Span
from .types import TRUTH


class Verb(NamedTuple):
    check: Callable[[Clause], list[Step]]
    needs: str = ""
    allows: str = ""


# `until` and `if` come last, because they also stand beside other verbs.
VERBS = {
    "move": Verb(pieces.move, "to", "openly"),
    "draw": Verb(pieces.draw, "from to", "openly as"),
    "deal": Verb(pieces.deal, "from to", "among openly"),
    "shuffle": Verb(pieces.shuffle),
    "swap": Verb(pieces.swap),
    "reveal": Verb(pieces.reveal, "", "to"),
    "roll": Verb(pieces.roll, "as", "times"),
    "lot": Verb(pieces.lot, "as", "openly"),
    "rank": Verb(pieces.rank, "as", "by adding ties places openly"),
    "set": Verb(values.set_, "", "openly"),
    "add": Verb(values.add, "", "openly"),
    "reset": Verb(values.reset),
    "let": Verb(values.let),
    "score": Verb(values.score, "as", "to"),
    "say": Verb(values.say, "", "to openly"),
    "turns": Verb(flow.turns, "", "from until skip together else"),
    "ask": Verb(flow.ask, "", "who else"),
    "next_turn": Verb(flow.next_turn),
    "direction": Verb(flow.direction),
    "resolve": Verb(flow.resolve),
    "end": Verb(flow.end),
    "repeat": Verb(flow.repeat, "do"),
    "for": Verb(flow.for_, "in do"),
    "while": Verb(flow.while_, "do"),
    "until": Verb(flow.while_, "do"),
    "if": Verb(flow.if_, "then", "else"),
}


def verb_of(step: Mapping) -> str | None:
    return next((verb for verb in VERBS if step.get(verb) is not None), None)


def check_steps(scope: Scope, node: Node | None) -> list[Step]:
    return [step for steps in check_each_step(scope, node) for step in steps]


def check_each_step(scope: Scope, node: Node | None) -> Iterator[list[Step]]:
    """What each step that is written comes to."""
    depth = scope.depth
    for item in listed(node):
        inner = scope.deeper(Span(word("", item.place)), depth + 2 - scope.depth)
        if isinstance(item, Scalar):
            yield flow.run_phase(inner, item, check_steps)
        elif isinstance(item, Mapping) and (verb := _checked_verb(scope, item)):
            clause = Clause(verb, item, inner, check_steps)
            if verb != "if" and clause.has("if"):
                yield [If(clause.span, clause.value("if", TRUTH), VERBS[verb].check(clause))]
            else:
                yield VERBS[verb].check(clause)
                scope = clause.scope


def _checked_verb(scope: Scope, step: Mapping) -> str | None:
    problems = scope.catalog.problems
    verb = verb_of(step)
    if verb is None:
        if not problems.dropped:
            hint = f"Start it with one of: {', '.join(VERBS)}."
            problems.error("step-keys", "this step does not say what to do", step.place, hint)
        return None
    needs, allows = VERBS[verb].needs.split(), VERBS[verb].allows.split()
    strays = [
        key for key, _ in step.items() if key.text not in (verb, "if", "about", *needs, *allows)
    ]
    for key in strays:
        if key.text in VERBS:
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
