"""Checks what pieces give to others, as in `gives: {to: army, power: 1}`.

Each attribute that may be changed so becomes a term, which stands in for it wherever it is read.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from ...runtime.core.numbers import Number, multiply
from ...source.base.document import Mapping, Node, word
from ...source.base.problems import suggest
from ...typed import expressions as typed
from ...typed.expressions import Expr
from ...typed.primitives import Primitive, Sees
from ...typed.span import Span
from ...typed.types import NUMBER, PIECES, TRUTH, Type
from ..symbols.abilities import Ability
from ..symbols.catalog import MODIFIER_KEYS, Catalog, Definition
from ..symbols.components import BUILT_IN
from ..symbols.scope import Scope
from . import build
from .in_play import has_face, owner_of, pieces_in_zones, zone_of
from .term_bodies import Check
from .terms import call_term

T = TypeVar("T")
# In the order in which they apply.
_WAYS = ("becomes", "add", "times", "at_least")


def last_given(values: Sequence[T]) -> T | None:
    return values[-1] if values else None


def product(numbers: Sequence[Number]) -> Number:
    result: Number = 1
    for number in numbers:
        result = multiply(result, number)
    return result


def greatest(numbers: Sequence[Number]) -> Number:
    return max(numbers)


def ways_of(given: Node, kind: Type) -> dict[str, Node]:
    """How a `gives` changes an attribute of this type. A value alone is added, where it can be."""
    if isinstance(given, Mapping):
        return {key.text: value for key, value in given.items() if key.text in _WAYS}
    return {"add" if kind.kind in ("number", "list") else "becomes": given}


def check_modifiers(catalog: Catalog) -> None:
    """All but their expressions, which are checked where an attribute is read."""
    problems = catalog.problems
    known = [name for name in catalog.attributes if name not in BUILT_IN]
    for ability in catalog.modifiers:
        given = [key for key, _ in ability.node.items() if key.text not in MODIFIER_KEYS]
        if not (given and ability.node.get("to")) and not problems.dropped:
            hint = "Write all of it, in a variant too: 'gives: {to: field, power: 1}'."
            message = "'gives' needs 'to', and an attribute to change"
            problems.error("missing-key", message, ability.node.place, hint)
        for key in (key for key in given if key.text not in known):
            hint = suggest(key.text, known, "Give the component 'defaults' with that attribute.")
            problems.error("unknown-name", f"the pieces have no '{key.text}'", key.place, hint)


def present_value(scope: Scope, printed: typed.Attribute, check: Check) -> Expr:
    """An attribute with all that is given to it."""
    catalog, name = scope.catalog, printed.name
    if scope.reads_printed or name in (*MODIFIER_KEYS, *BUILT_IN):
        return printed
    if not (abilities := catalog.modifiers_of.get(name)):
        return printed
    key = abilities[0].node.keys[name]
    body = Mapping(key.place)
    body.put(word("means", key.place), key)

    def check_body(inner: Scope, _: Node) -> Expr:
        attribute = replace(printed, span=Span(key), piece=inner.bindings[-1].value)
        return _Modified(inner, attribute, abilities, check).value()

    definition = Definition(f"the present {name}", key, body, "piece", [])
    return call_term(scope, definition, [printed.piece], printed.span, check_body)


class _Modified:
    def __init__(
        self, scope: Scope, printed: typed.Attribute, abilities: list[Ability], check: Check
    ) -> None:
        self.scope, self.printed, self.check = scope, printed, check
        self.given: dict[str, list[Expr]] = {way: [] for way in _WAYS}
        for ability in abilities:
            for way, node in self._ways(ability).items():
                self.given[way].append(self._amounts(ability, node))

    def _ways(self, ability: Ability) -> dict[str, Node]:
        kind, node = self.printed.type, ability.node.entries[self.printed.name]
        possible = {"number": _WAYS, "list": ("add",)}.get(kind.kind, ("becomes",))
        for key, _ in node.items() if isinstance(node, Mapping) else ():
            if key.text not in possible:
                message = f"'{key.text}' does not go with '{self.printed.name}', which is {kind}"
                self.scope.fail("wrong-type", message, Span(key), f"Write '{possible[0]}'.")
        return {way: value for way, value in ways_of(node, kind).items() if way in possible}

    def _amounts(self, ability: Ability, amount: Node) -> Expr:
        """What each piece that has this ability gives to the one in question."""
        catalog, written = self.scope.catalog, ability.node
        span = Span(written.keys[self.printed.name])

        def checked(giver: Expr, node: Node, wanted: Type) -> Expr:
            inner = replace(self.scope.perhaps(), bindings=(), reads_printed=True)
            inner = inner.bind("player", owner_of(zone_of(catalog, giver))).bind("it", giver)
            return build.expect(inner, self.check(inner, node), wanted)

        def applies(giver: Expr) -> Expr:
            test = has_face(giver, ability.faces)
            if condition := written.get("if"):
                test = build.both(test, checked(giver, condition, TRUTH))
            receivers = checked(giver, written.entries["to"], PIECES)
            return build.both(test, typed.In(span, TRUTH, self.printed.piece, receivers))

        givers = pieces_in_zones(catalog, ability.zones, build.players(span))
        return build.flattened(
            build.mapped(
                build.filtered(givers, applies),
                lambda giver: build.present(checked(giver, amount, self.printed.type)),
            )
        )

    def value(self) -> Expr:
        value: Expr = self.printed
        span, kind, given = value.span, value.type, self.given
        if kind.kind == "list":
            return typed.Join(span, kind, [value, *given["add"]])

        def joined(lists: list[Expr]) -> Expr:
            return typed.Join(span, lists[0].type, lists)

        def plus(a: Expr, b: Expr) -> Expr:
            return typed.Arithmetic(span, NUMBER, "+", a, b)

        if given["becomes"]:
            last = Primitive(last_given, Sees.ORDER, may_give_nothing=True, instant=True)
            value = typed.Otherwise(
                span, kind, build.apply(last, kind, joined(given["becomes"])), value
            )
        if given["add"]:
            value = build.balanced(
                [value, *(typed.Sum(span, NUMBER, a) for a in given["add"])], plus
            )
        for way, body in (("times", product), ("at_least", greatest)):
            if given[way]:
                value = build.apply(
                    Primitive(body), NUMBER, joined([build.as_list(value), *given[way]])
                )
        return value
