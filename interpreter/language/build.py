"""Small constructors for typed expressions, and the conversions between types."""

import re
from collections.abc import Callable
from typing import Any

from .model import Expr, Local
from .scope import Scope, unknown, use
from .syntax import Span
from .types import (
    NOTHING,
    NUMBER,
    PIECES,
    PLAYERS,
    TRUTH,
    UNKNOWN,
    Type,
    list_of,
    type_of,
    unify,
)

_WORDS_AND_STOPS = re.compile(r"\w[\w\s.,;:!?'’-]*(?<!-)")
_ADVICE = {
    ("truth", "list"): "To ask whether it holds anything, write any(…) or '… is empty'.",
    ("truth", "zone"): "To ask whether it holds anything, write any(…) or '… is empty'.",
    ("truth", "number"): "Compare it with something, as in '… > 0'.",
    ("number", "list"): "Use count(…) or sum(… by …).",
    ("number", "zone"): "Use count(…) or sum(… by …).",
    ("number", "piece"): "Name one of its attributes after a dot.",
    ("number", "truth"): "Write 'if … then 1 else 0'.",
    ("piece", "list"): "Take one of them with top(…), first(…) or highest(… by …).",
    ("piece", "zone"): "Take one of them with top(…), first(…) or highest(… by …).",
    ("player", "list"): "Take one of them with first(…), only(…) or highest(… by …).",
    ("player", "number"): "Write seat(1) for the player in the first seat.",
    ("zone", "player"): "Name one of the player's zones after a dot.",
    ("zone", "list"): "Name a single zone.",
}


def constant(value: Any, span: Span) -> Expr:
    return Expr("constant", type_of([value]), span, value=value)


def fixed(value: Any, span: Span, kind: Type = NOTHING) -> Expr:
    """A constant of a stated type, such as an operand that only the runtime reads."""
    return Expr("constant", kind, span, value=value)


def call(function: str, kind: Type, *args: Expr) -> Expr:
    """A use of one of the runtime's list and number functions."""
    return Expr("call", kind, args[0].span, *args, value=function)


def players(span: Span) -> Expr:
    return Expr("players", PLAYERS, span)


def count(items: Expr) -> Expr:
    return Expr("count", NUMBER, items.span, items)


def negate(condition: Expr) -> Expr:
    return Expr("not", TRUTH, condition.span, condition)


def binding(value: Expr, body: Callable[[Expr], Expr]) -> Expr:
    """Build an expression that may use `value` many times, but works it out once."""
    if value.op in ("local", "constant"):
        return body(value)
    local = Local("", value.type)
    result = body(use(local, value.span))
    return Expr("bind", result.type, result.span, value, result, value=local)


def mapped(items: Expr, body: Callable[[Expr], Expr]) -> Expr:
    local = Local("it", items.type.element)
    result = body(use(local, items.span))
    return Expr("map", list_of(result.type), items.span, items, result, value=local)


def flattened(mapping: Expr) -> Expr:
    """A `mapped` list whose items are zones or lists, as one list."""
    items, body = mapping.args
    if body.type.kind not in ("zone", "list"):
        return mapping
    body = as_list(body)
    return Expr("flatmap", body.type, mapping.span, items, body, value=mapping.value)


def as_list(expr: Expr) -> Expr:
    """A zone as its pieces, one thing as a list of one, and nothing as an empty list."""
    if expr.type.kind == "list":
        return expr
    if expr.type.kind == "zone":
        return Expr("contents", PIECES, expr.span, expr)
    return call("single", list_of(expr.type), expr)


def is_many(expr: Expr) -> bool:
    return expr.type.kind in ("list", "zone")


def convert(expr: Expr, wanted: Type) -> Expr | None:
    if wanted.kind == "list":
        expr = as_list(expr)
        if wanted == PIECES and expr.type.element.kind == "zone":
            expr = flattened(mapped(expr, lambda zone: zone))
    return expr if unify(expr.type, wanted) else None


def respelt(scope: Scope, expr: Expr, other: Type) -> Expr:
    """A bare name, set against words that lack it, means the one among them that would have it."""
    namesakes, choices = scope.catalog.spellings.namesakes, (other.item or other).choices
    if not namesakes or not choices:
        return expr
    if expr.op == "call" and expr.value in ("join", "single"):
        parts = [respelt(scope, part, other) for part in expr.args]
        return Expr("call", expr.type, expr.span, *parts, value=expr.value)
    if expr.op != "constant" or expr.span.is_at_quote:
        return expr
    meant = [word for word in namesakes.get(expr.value, ()) if word in choices]
    if expr.value in choices:
        # "Strike+" is plainly not a strike, but "Strike." may well be meant as one.
        meant = [expr.value, *(word for word in meant if _WORDS_AND_STOPS.fullmatch(word))]
    if len(meant) > 1:
        first = scope.catalog.spellings.shown.get(meant[0], meant[0])
        message = f'\'{expr.value}\' is read as "{first}" alone, and not as "{meant[1]}"'
        hint = "They are different values. Spell the cells alike, or quote the one that you mean."
        scope.catalog.problems.warn("sheet-guess", message, expr.span.place, hint)
    return constant(meant[0], expr.span) if meant and meant[0] != expr.value else expr


def expect(scope: Scope, expr: Expr, wanted: Type) -> Expr:
    expr = respelt(scope, expr, wanted)
    converted = convert(expr, wanted)
    may_be_word = wanted == NUMBER and expr.type.kind == "word"
    if converted is not None and not may_be_word and (wanted, expr.type) != (TRUTH, NOTHING):
        return converted
    if may_be_word and expr.op == "attribute" and _blame_odd_value(scope, expr.value):
        return unknown(expr.span)
    usual = f"Write something that gives {wanted}."
    if expr.type.kind == "word" and wanted.kind in ("piece", "list"):
        usual = "To find a piece by its name, write 'hand where name is …'."
    hint = _ADVICE.get((wanted.kind, expr.type.kind), usual)
    return scope.fail(
        "wrong-type", f"this is {expr.type}, where {wanted} is needed", expr.span, hint
    )


def expect_many(scope: Scope, expr: Expr) -> Expr:
    if is_many(expr) or expr.type == UNKNOWN:
        return as_list(expr)
    message = f"this is {expr.type}, where a zone or a list is needed"
    hint = "A range is written 1..6, and a list [a, b]."
    return as_list(scope.fail("wrong-type", message, expr.span, hint))


def _blame_odd_value(scope: Scope, attribute: str) -> bool:
    """When one card has a word where the rest have numbers, the card is at fault, not the rule."""
    faces = [face for face in scope.catalog.faces if attribute in face.attributes]
    odd = [face for face in faces if isinstance(face.attributes[attribute], str | bool)]
    if 2 * len(odd) > len(faces) or any(f.component.definition.get("every") for f in odd):
        return False
    for face in odd:
        place = face.places[attribute]
        typed = face.shown.get(attribute, face.attributes[attribute])
        message = f"the {attribute} of '{face.name}' is '{typed}', not a number"
        scope.catalog.problems.error("wrong-type", message, place, "Write it in digits.")
    return True
