"""Small constructors for typed expressions, and the conversions between types."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ...runtime.core.numbers import exact
from ...source.formats.yaml_mistakes import REMOVE_QUOTES, decimal_comma_hint
from ...source.formats.yaml_reader import looks_like_a_number
from ...typed import expressions as typed
from ...typed.declarations import Zone
from ...typed.expressions import Constant, Expr, Filter, Local, Map
from ...typed.primitives import Primitive
from ...typed.span import Span
from ...typed.types import (
    NOTHING,
    NUMBER,
    PIECES,
    PLAYERS,
    TRUTH,
    UNKNOWN,
    Atom,
    Type,
    list_of,
    type_of,
    unify,
)
from ..symbols.scope import Scope, unknown, use
from .advice import advice

_WORDS_AND_STOPS = re.compile(r"\w[\w\s.,;:!?'’-]*(?<!-)")


def constant(value: Any, span: Span) -> Expr:
    if isinstance(value, tuple):
        return Constant(span, list_of(type_of(value)), tuple(map(exact, value)))
    return Constant(span, type_of([value]), exact(value))


def apply(primitive: Primitive, kind: Type, *arguments: Expr) -> Expr:
    return typed.Apply(arguments[0].span, kind, primitive, list(arguments))


def players(span: Span) -> Expr:
    return typed.Players(span, PLAYERS)


def count(items: Expr) -> Expr:
    return typed.Count(items.span, NUMBER, items)


def negate(condition: Expr) -> Expr:
    return typed.Not(condition.span, TRUTH, condition)


def both(left: Expr, right: Expr) -> Expr:
    return typed.Logic(left.span, TRUTH, "and", left, right)


def is_among(item: Expr, values: Sequence[Atom]) -> Expr:
    return typed.In(item.span, TRUTH, item, constant(tuple(values), item.span))


def balanced(parts: list[Expr], join: Callable[[Expr, Expr], Expr]) -> Expr:
    """All joined into one, without nesting deeply however many they are."""
    half = len(parts) // 2
    return join(balanced(parts[:half], join), balanced(parts[half:], join)) if half else parts[0]


def looked_up(key: Expr, rows: list[tuple[Atom, Expr]], otherwise: Expr, kind: Type) -> Expr:
    """The value in the key's row. The key is used many times."""

    def choice(some: list[tuple[Atom, Expr]], then: Expr, rest: Expr) -> Expr:
        test = is_among(key, [own for own, _ in some])
        return typed.Conditional(key.span, kind, test, then, rest)

    def among(some: list[tuple[Atom, Expr]]) -> Expr:
        half = len(some) // 2
        return choice(some[:half], among(some[:half]), among(some[half:])) if half else some[0][1]

    return choice(rows, among(rows), otherwise) if rows else otherwise


def zone_named(zone: Zone, owner: Expr | None, span: Span) -> Expr:
    kind = Type("zone", choices=frozenset([zone.name]))
    return typed.ZoneNamed(span, list_of(kind) if zone.count else kind, zone, owner)


def minus(number: Expr, span: Span) -> Expr:
    if isinstance(number, Constant) and number.type == NUMBER:
        return Constant(span, NUMBER, -number.value)
    return typed.Arithmetic(span, NUMBER, "-", constant(0, span), number)


def present(value: Expr, unless_alone: bool = False) -> Expr:
    return typed.Present(value.span, value.type, value, unless_alone)


def binding(value: Expr, body: Callable[[Expr], Expr]) -> Expr:
    """Build an expression that may use `value` many times, but works it out once."""
    if isinstance(value, typed.Use | Constant):
        return body(value)
    local = Local("", value.type)
    result = body(use(local, value.span))
    return typed.Bind(result.span, result.type, local, value, result)


def mapped(items: Expr, body: Callable[[Expr], Expr]) -> Map:
    local = Local("it", items.type.element)
    result = body(use(local, items.span))
    return Map(items.span, list_of(result.type), local, items, result)


def filtered(items: Expr, test: Callable[[Expr], Expr]) -> Filter:
    local = Local("it", items.type.element)
    return Filter(items.span, items.type, local, items, test(use(local, items.span)))


def flattened(mapping: Map) -> Expr:
    """A `mapped` list whose items are zones or lists, as one list."""
    if not is_many(mapping.body):
        return mapping
    body = as_list(mapping.body)
    return typed.FlatMap(mapping.span, body.type, mapping.local, mapping.items, body)


def as_list(expr: Expr, or_empty: bool = False) -> Expr:
    """A zone as its pieces, one thing as a list of one, and nothing as an empty list."""
    if expr.type.kind == "list":
        return expr
    if expr.type.kind == "zone":
        return typed.Contents(expr.span, PIECES, expr, or_empty)
    return typed.Single(expr.span, list_of(expr.type), expr)


def as_pieces(expr: Expr) -> Expr:
    """As `as_list`, and a list of zones as all their pieces."""
    items = as_list(expr)
    return (
        flattened(mapped(items, lambda zone: zone)) if items.type.element.kind == "zone" else items
    )


def as_place(expr: Expr) -> Expr:
    """The zone whose pieces a `let` has named, or that an `otherwise` has settled on."""
    if isinstance(expr, typed.Contents) and isinstance(expr.zone, typed.Use):
        return replace(expr.zone, span=expr.span)
    if isinstance(expr, typed.Otherwise) and isinstance(expr.first, typed.Contents):
        first = expr.first.zone
        second = (
            expr.second.zone if isinstance(expr.second, typed.Contents) else as_place(expr.second)
        )
        if kind := second.type.kind == "zone" and unify(first.type, second.type):
            is_filled = typed.Exists(expr.span, TRUTH, expr.first)
            return typed.Conditional(expr.span, kind, is_filled, first, second)
    return expr


def is_many(expr: Expr) -> bool:
    return expr.type.kind in ("list", "zone")


def convert(expr: Expr, wanted: Type) -> Expr | None:
    if wanted.kind == "zone":
        expr = as_place(expr)
    if wanted.kind == "list":
        expr = as_pieces(expr) if wanted == PIECES else as_list(expr)
    return expr if unify(expr.type, wanted) else None


def respelt(scope: Scope, expr: Expr, other: Type) -> Expr:
    """A bare name, set against words that lack it, means the one among them that would have it."""
    namesakes, choices = scope.catalog.spellings.namesakes, (other.item or other).choices
    if not namesakes or not choices:
        return expr
    if isinstance(expr, typed.Join):
        return replace(expr, lists=[respelt(scope, part, other) for part in expr.lists])
    if isinstance(expr, typed.Single):
        return replace(expr, item=respelt(scope, expr.item, other))
    if not isinstance(expr, Constant) or expr.span.is_at_quote:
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
    if may_be_word and isinstance(expr, typed.Attribute) and _blame_odd_value(scope, expr.name):
        return unknown(expr.span)
    hint = advice(scope, expr, wanted)
    return scope.fail(
        "wrong-type", f"this is {expr.type}, where {wanted} is needed", expr.span, hint
    )


def expect_many(scope: Scope, expr: Expr) -> Expr:
    if is_many(expr) or expr.type == UNKNOWN:
        return as_list(expr)
    message = f"this is {expr.type}, where a zone or a list is needed"
    hint = "A list is written [a, b]."
    if expr.type == NUMBER:
        hint = "Use it as it is where a number will do. The numbers from 1 to 3 are written 1..3."
    return as_list(scope.fail("wrong-type", message, expr.span, hint))


def _blame_odd_value(scope: Scope, attribute: str) -> bool:
    """When one card has a word where the rest have numbers, the card is at fault, not the rule."""
    faces = [face for face in scope.catalog.faces if attribute in face.attributes]
    odd = [face for face in faces if isinstance(face.attributes[attribute], str | bool)]
    if 2 * len(odd) > len(faces) or any(
        scope.catalog.written("components", f.component.name).get("every") for f in odd
    ):
        return False
    for face in odd:
        place = face.places[attribute]
        typed = face.shown.get(attribute, face.attributes[attribute])
        message = f"the {attribute} of '{face.name}' is '{typed}', not a number"
        hint = REMOVE_QUOTES if looks_like_a_number(str(typed)) else decimal_comma_hint(str(typed))
        scope.catalog.problems.error("wrong-type", message, place, hint or "Write it in digits.")
    return True
