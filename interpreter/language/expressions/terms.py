"""Checks a term once for each list of argument types that it is used with."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

from ...source.base.problems import Problems
from ...typed.expressions import (
    READS_STATE,
    Constant,
    Expr,
    Local,
    Score,
    Term,
    TermCall,
    Use,
    VariableValue,
    ZoneNamed,
)
from ...typed.span import Span
from ...typed.types import PLAYER, TRUTH, UNKNOWN, unify
from ...typed.walk import rewritten, walk
from ..symbols.catalog import Definition
from ..symbols.scope import Scope, unknown, use
from .term_bodies import Check, check_body

_GUESSES = 6


def is_word(argument: Expr) -> bool:
    """A word goes into the term as it is: its meaning may rest on what it is set against."""
    return isinstance(argument, Constant) and argument.type.kind == "word"


def call_term(
    scope: Scope, definition: Definition, arguments: list[Expr], span: Span, check: Check
) -> Expr:
    catalog = scope.catalog
    catalog.use("terms", definition.name, span)
    names = [definition.receiver] if definition.receiver else definition.parameters
    if len(arguments) != len(names):
        message = f"'{definition.name}' takes {len(names)} in its brackets, not {len(arguments)}"
        return scope.fail("arguments", message, span, f"Write {definition.key.text}.")
    if (inner := scope.enter(definition.name, span)) is None:
        return unknown(span)
    # Where it is nobody's turn, it can only be about each of the players who are being looked at.
    subjects = (b.value for b in reversed(scope.bindings) if not b.name and b.value.type == PLAYER)
    player = None if "player" in names else scope.player or next(subjects, None)
    signature = [(a.type, a.span.is_at_quote) if is_word(a) else a.type for a in arguments]
    key = (definition.name, *signature, player is not None, scope.in_score, scope.reads_printed)
    if term := catalog.term_instances.get(key):
        term.recursive |= term in catalog.open_terms
    else:
        term, inner = _declare(inner.deeper(span, 1 + len(names)), definition, arguments, player)
        catalog.term_instances[key] = term
        meaning = partial(check_body, inner, definition.key, definition.body, check)
        _define(term, key, inner, meaning, Span(definition.key))
        inner.note_why(term, definition.body)
    if isinstance(term.body, Constant) and term not in catalog.open_terms and not arguments:
        return replace(term.body, span=span)
    passed = [argument for argument in arguments if not is_word(argument)]
    return TermCall(span, term.type, term, passed, player if term.player else None)


def _declare(
    scope: Scope, definition: Definition, arguments: list[Expr], player: Expr | None
) -> tuple[Term, Scope]:
    span = Span(definition.key)
    term = Term(
        definition.name, [], Local("player", PLAYER) if player else None, UNKNOWN, unknown(span)
    )
    scope = replace(scope, player=use(term.player, span) if term.player else None)
    for name, argument in zip(
        definition.parameters or [definition.receiver], arguments, strict=False
    ):
        value = argument
        if not is_word(argument):
            term.parameters.append(Local(name, argument.type))
            value = use(term.parameters[-1], span)
        if definition.receiver not in ("", "player"):
            scope = scope.bind("", value).bind(name, value)
        else:
            scope = scope.bind(name, value, definition.key)
    return term, scope


def _define(term: Term, key: Hashable, scope: Scope, check: Callable[[], Expr], span: Span) -> None:
    catalog = scope.catalog
    catalog.open_terms.append(term)
    term.body = check()
    if term.recursive and not catalog.problems.has_errors:
        _settle_type(term, key, scope, check)
        waits_for_another = any(other.recursive for other in catalog.open_terms[:-1])
        if term.type.shape.kind == "unknown" and not (
            waits_for_another or catalog.types_are_guessed
        ):
            hint = "Give it a case in which it does not: 'if … then … else …'."
            scope.fail("cycle", f"'{term.name}' uses itself in every case", span, hint)
    else:
        term.type = term.body.type
    catalog.open_terms.pop()
    catalog.finished_terms.append(term)
    if not catalog.open_terms:
        _note_what_is_read(catalog.finished_terms)
        catalog.finished_terms.clear()
    if term.player not in term.body.free:
        term.player = None


def _note_what_is_read(terms: list[Term]) -> None:
    """Terms that use each other can be judged only when all of them are checked."""
    in_a_circle = any(term.recursive for term in terms)
    for term in terms:
        if in_a_circle:
            term.reads_state = any(isinstance(node, READS_STATE) for node in walk([term.body]))
        else:
            term.reads_state = term.body.reads_state


def _settle_type(term: Term, key: Hashable, scope: Scope, check: Callable[[], Expr]) -> None:
    """Takes its type from the cases in which it stops, and widens that until the rest agree."""
    catalog = scope.catalog

    def check_again() -> None:
        while next(reversed(catalog.term_instances)) != key:
            catalog.term_instances.popitem()  # they took this term to have its earlier type
        term.body = check()

    problems, catalog.problems = catalog.problems, Problems()
    try:
        term.type = term.body.type
        for _ in range(_GUESSES):
            check_again()
            wider = unify(term.type, term.body.type) or term.body.type
            if wider == term.type or wider.shape.kind == "unknown":
                break
            term.type = wider
    finally:
        catalog.problems = problems
    check_again()
    if not unify(term.type, term.body.type):
        message = f"'{term.name}' gives {term.type} in one case and {term.body.type} in another"
        scope.fail("wrong-type", message, term.body.span, "Keep to one kind of thing.")


def written_out(expr: Expr) -> Expr:
    """What a term stands for, so that a step can change or show the variable that it names."""
    while isinstance(expr, TermCall) and not expr.term.recursive:
        expr = replace(body_of(expr), span=expr.span)
    return expr


def body_of(call: TermCall) -> Expr:
    given: dict[Local | None, Expr | None] = {call.term.player: call.player}
    given |= dict(zip(call.term.parameters, call.arguments, strict=True))
    return rewritten(call.term.body, lambda e: given.get(e.local) if isinstance(e, Use) else None)


def asked_of_each(scope: Scope, item: Expr, body: Expr) -> Expr:
    """In `players where broke`, a plain term is about each player, and not the current one.

    A number that each is measured against, as in `others where chips > mine`, is left as it is.
    """
    if item.type != PLAYER or scope.player is None:
        return body
    calls = [
        call
        for call in walk([body], into_definitions=False)
        if isinstance(call, TermCall) and call.player and not call.arguments
        if call.player.free == scope.player.free
    ]
    yardsticks = [call for call in calls if call.type != TRUTH and item.free & body.free]
    for call in yardsticks:
        _warn_if_unlike(scope, call, body)
    changed = {id(call): replace(call, player=item) for call in calls if call not in yardsticks}
    if not changed or scope.catalog.keeps_old_meaning():
        return body
    return rewritten(body, lambda expr: changed.get(id(expr)))


def _warn_if_unlike(scope: Scope, call: TermCall, body: Expr) -> None:
    """`chips > mine` sets like against like, but `debt < purse` may be meant either way."""

    def owned(expr: Expr) -> set[object]:
        nodes = list(walk([expr]))
        variables = {n.variable for n in nodes if isinstance(n, VariableValue) and n.owner}
        zones = {n.zone for n in nodes if isinstance(n, ZoneNamed) and n.owner}
        return {*variables, *zones, *("score" for n in nodes if isinstance(n, Score))}

    rest = rewritten(body, lambda expr: unknown(call.span) if expr is call else None)
    if owned(call).isdisjoint(owned(rest)):
        name = call.term.name
        message = f"'{name}' is about the current player here, not each player in the list"
        hint = (
            f"For each player's own, call the term 'player.{name}' under 'terms'. "
            f"For the current player's, do that too, and write 'player.{name}' here."
        )
        scope.catalog.problems.warn("plain-term", message, call.span.place, hint)
