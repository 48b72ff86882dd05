"""Checks what a term means: its local names, and then an expression or a table."""

from collections.abc import Callable
from functools import partial

from ...source.base.document import Mapping, Node, Scalar
from ...source.base.problems import refusal, suggest
from ...source.formats.yaml_reader import read_atom
from ...typed.expressions import Constant, Expr
from ...typed.span import Span
from ...typed.types import NOTHING, unify
from ..symbols.scope import Scope, unknown
from ..symbols.values import check_name
from . import build

Check = Callable[[Scope, Node], Expr]
LETS = 20


def check_body(scope: Scope, key: Scalar, body: Mapping, check: Check) -> Expr:
    lets = list(body.section("let").items())
    if len(lets) > LETS:
        message = f"a term may have at most {LETS} names under 'let', which is the limit"
        raise refusal("limit", message, lets[LETS][0].place, "Make terms of some of them.")

    def from_let(index: int, inner: Scope) -> Expr:
        if index == len(lets):
            return _meaning(inner, key, body, check)
        name, node = lets[index]
        check_name(name.text, name, inner.catalog.problems)
        inner = inner.deeper(Span(name))
        return build.binding(
            check(inner, node),
            lambda value: from_let(index + 1, inner.bind(name.text, value, name)),
        )

    return from_let(0, scope)


def _meaning(scope: Scope, key: Scalar, body: Mapping, check: Check) -> Expr:
    means, by = body.get("means"), body.get("by")
    given = [name for name in ("by", "table", "else") if body.get(name)]
    if means and not given:
        return check(scope, means)
    if by and body.get("table") and not means:
        return build.binding(check(scope, by), partial(_from_table, scope.perhaps(), body, check))
    if means:
        message, hint = f"'{given[0]}' does not go with 'means'", "Keep one or the other."
        return scope.fail("step-keys", message, Span(body.keys[given[0]]), hint)
    hint = "A table needs both 'by:' and 'table:'." if given else "Add 'means:'."
    return scope.fail("missing-key", f"'{key.text}' has no meaning", Span(key), hint)


def _from_table(scope: Scope, body: Mapping, check: Check, by: Expr) -> Expr:
    if by.type.kind not in ("word", "number", "unknown"):
        message = f"a table cannot go by {by.type}"
        return scope.fail(
            "wrong-type", message, by.span, "Go by a word or a number, such as 'name'."
        )
    rest = body.get("else")
    otherwise = check(scope, rest) if rest else Constant(by.span, NOTHING, None)
    kind, rows = otherwise.type, []
    for key, node in body.section("table").items():
        value, written = check(scope, node), read_atom(key.text, key.place)
        value = build.as_list(value) if build.is_many(value) else value
        scope.catalog.readings.note_use(Span(key), "words", key.text)
        is_number = type(written) in (int, float)
        if by.type.kind != "unknown" and not (
            written in by.type.choices if by.type.kind == "word" else is_number
        ):
            hint = suggest(key.text, sorted(map(str, by.type.choices)), "Check the term's 'by'.")
            scope.fail(
                "unknown-name", f"the table is never asked for '{key.text}'", Span(key), hint
            )
        if not (wider := unify(kind, value.type)):
            message = f"this is {value.type}, but the rest of the table is {kind}"
            scope.fail("wrong-type", message, value.span, "Keep to one kind of thing.")
            return unknown(by.span)
        kind = wider
        rows.append((written, value))
    if kind.kind == "list":
        otherwise = build.as_list(otherwise)
    return build.looked_up(by, rows, otherwise, kind)
