"""Checks an expression's names and types, and gives its typed form."""

from dataclasses import replace
from fractions import Fraction
from typing import Literal

from ...runtime.core.numbers import bounded
from ...source.base import limits
from ...source.base.document import Node, Scalar, Sequence, word, words_in
from ...source.base.problems import RulesError, suggest
from ...source.formats.yaml_mistakes import REMOVE_QUOTES
from ...source.formats.yaml_reader import looks_like_a_number
from ...typed import expressions as typed
from ...typed.expressions import Constant, Expr, Local
from ...typed.primitives import FROM_TO, SAME_ITEMS, WITHOUT
from ...typed.span import Span, Written
from ...typed.types import NOTHING, NUMBER, NUMBERS, PIECE, TRUTH, UNKNOWN, Type, list_of, unify
from ..symbols.catalog import Definition
from ..symbols.scope import Scope, unknown, use
from ..syntax import Syntax, parse, unquoted
from . import build
from .call import Call
from .misreadings import refuse_if_not_a_name, refused_range, warn_if_own_side
from .names import Names
from .terms import asked_of_each, written_out

_SIGNS: dict[str, Literal["-", "*", "/", "mod"]] = {
    "subtract": "-",
    "multiply": "*",
    "divide": "/",
    "mod": "mod",
}


def check(scope: Scope, node: Node) -> Expr:
    if isinstance(node, Sequence):
        span = Span(word("[", node.place))
        return _join(scope, [check(scope.deeper(span), item) for item in node.items], span)
    if not isinstance(node, Scalar):
        hint = 'If it holds a colon or braces, put it in "quotes".'
        return scope.fail(
            "wrong-value", "an expression is needed here", Span(word("{", node.place)), hint
        )
    if not isinstance(node.value, str):
        return build.constant(node.value, Span(node))
    return check_stretch(scope, node)


def check_as(scope: Scope, node: Node, wanted: Type) -> Expr:
    return build.expect(scope, check(scope, node), wanted)


def check_stretch(scope: Scope, scalar: Scalar, start: int = 0, end: int | None = None) -> Expr:
    tree = parse_or_report(scope, scalar, start, end)
    return check_tree(scope, scalar, tree) if tree else unknown(Span(scalar))


def parse_or_report(
    scope: Scope, scalar: Scalar, start: int = 0, end: int | None = None
) -> Syntax | None:
    try:
        return parse(scalar, start, end)
    except RulesError as error:
        scope.catalog.problems.add(*error.problems)
        return None


def check_tree(scope: Scope, scalar: Scalar, tree: Syntax) -> Expr:
    span = Span(scalar, tree.offset)
    checker = _Checker(scope.deeper(span), scalar, tree, span)
    result: Expr = getattr(checker, f"on_{tree.kind}", checker.arithmetic)()
    result.written = Written(scalar, tree)
    scope.catalog.readings.note_typed(scalar, tree, result)
    return result


def check_arguments(scope: Scope, written: Scalar, definition: Definition) -> list[Expr] | None:
    """Those in the brackets after the name of a phase or an action."""
    if (tree := parse_or_report(scope, written)) is None:
        return None
    inner, count = replace(scope, takes_sources=True), len(definition.parameters)
    values = [check_tree(inner, written, part) for part in tree.parts]
    if len(values) != count or tree.kind not in ("name", "call"):
        message = f"'{definition.name}' takes {count} in its brackets, not {len(values)}"
        hint = f"It is declared as {definition.key.text}."
        hint += " Give a value of yours in place of each of those names." * bool(count)
        return [scope.fail("arguments", message, Span(written), hint)] * count
    return values


def mentioned_names(scope: Scope, node: Node, span: Span) -> list[tuple[str, Expr]]:
    """The local names that these steps may use, with their values."""
    words = words_in(node)
    names = dict.fromkeys(binding.name for binding in scope.bindings if binding.name in words)
    return [(name, Names(scope, span, check).lookup(name)) for name in names]


def is_out(scope: Scope, player: Expr) -> Expr | None:
    """None if nobody in this game is ever out."""
    return Names(scope, player.span, check).is_out(player)


def still_in(scope: Scope, players: Expr) -> Expr:
    return Names(scope, players.span, check).still_in(players)


def _as_word(scope: Scope, part: Expr, kind: Type) -> Expr:
    """In `[ace, 2]` the 2 is a rank too, since some attribute has both such words and numbers."""
    words = kind.element.choices
    if words and part.type == NUMBERS and not unify(kind, part.type):
        for attribute in scope.catalog.attributes.values():
            if words <= attribute.choices and unify(attribute, NUMBER):
                return replace(part, type=list_of(attribute))
    return part


def _join(scope: Scope, parts: list[Expr], span: Span) -> Expr:
    """One list of all these things and of everything in these lists."""
    lists = [build.as_list(part) for part in parts]
    kind = list_of(NOTHING)
    # Words first, since it is a word such as `jack` that lets a number stand beside it.
    for part in sorted(lists, key=lambda part: part.type.element.kind != "word"):
        part = _as_word(scope, part, kind)
        if not (joined := unify(kind, part.type)):
            message = f"a list cannot hold both {kind.element} and {part.type.element}"
            hint = "Keep to one kind of thing."
            if part.type.element == NUMBER:
                hint = "To add to the number of items, write count(…) round the list. " + hint
            return scope.fail("wrong-type", message, part.span, hint)
        kind = joined
    return typed.Join(span, kind, lists)


class _Checker:
    def __init__(self, scope: Scope, scalar: Scalar, tree: Syntax, span: Span) -> None:
        self.scope, self.scalar, self.tree, self.span = scope, scalar, tree, span

    @property
    def names(self) -> Names:
        return Names(self.scope, Span(self.scalar, self.tree.text_offset), check)

    def part(self, index: int, wanted: Type | None = None) -> Expr:
        expr = check_tree(self.scope, self.scalar, self.tree.parts[index])
        return build.expect(self.scope, expr, wanted) if wanted else expr

    def branch(self, index: int, wanted: Type | None = None) -> Expr:
        """A part that is worked out only in some cases."""
        return _Checker(self.scope.perhaps(), self.scalar, self.tree, self.span).part(index, wanted)

    def on_number(self) -> Expr:
        number = Fraction(self.tree.text)
        if number > limits.NUMBER:
            message = f"this number is beyond the limit of {limits.NUMBER:,}"
            return self.scope.fail("limit", message, self.span, "Use a smaller number.")
        return Constant(self.span, NUMBER, bounded(number))

    def on_text(self) -> Expr:
        text, catalog = unquoted(self.tree.text), self.scope.catalog
        words = catalog.words
        if (value := catalog.word_in_quotes(text)) is not None:
            catalog.use("words", str(value), self.span)
            return build.constant(value, self.span)
        hint = suggest(text, sorted(words), "Words come from the pieces, or from a 'one_of' list.")
        hint = REMOVE_QUOTES if looks_like_a_number(text) else hint
        return self.scope.fail_unknown(text, f"nothing in this game is '{text}'", self.span, hint)

    def on_name(self) -> Expr:
        return self.names.lookup(self.tree.text)

    def on_member(self) -> Expr:
        return self.names.member(self.part(0), self.tree.text)

    def on_list(self) -> Expr:
        return _join(self.scope, [self.part(i) for i in range(len(self.tree.parts))], self.span)

    def on_by(self) -> Expr:
        hint = "'by' belongs in the first place of a function such as sum, highest or sorted."
        return self.scope.fail("arguments", "'by' has no meaning here", self.span, hint)

    def on_call(self) -> Expr:
        name, terms = self.tree.text, self.scope.catalog.terms
        functions = self.scope.catalog.library.functions
        is_function = name in functions and not (functions[name].is_addition and name in terms)
        if name in terms and (terms[name].parameters or not is_function):
            return self.names.term(terms[name], [self.part(i) for i in range(len(self.tree.parts))])
        if name not in functions:
            habits = {"len": "count", "length": "count", "size": "count", "total": "sum"}
            hint = (
                f"Write '{habits[name]}'."
                if name in habits
                else suggest(name, [*functions, *terms])
            )
            if name == "round":
                hint = "Write round_down(…) or round_up(…). For the nearest, round_down(… + 0.5)."
            return self.scope.fail_unknown(name, f"there is no function '{name}'", self.span, hint)
        return Call(self.scope, self.scalar, self.tree, check_tree).checked()

    def on_where(self) -> Expr:
        items = build.expect_many(self.scope, self.part(0))
        local = Local("it", items.type.element)
        inner = self.scope.about(use(local, self.span), self.tree.item_name)
        test = build.expect(inner, check_tree(inner, self.scalar, self.tree.parts[1]), TRUTH)
        test = asked_of_each(inner, use(local, self.span), test)
        return typed.Filter(self.span, items.type, local, items, test)

    def alike(self, a: Expr, b: Expr, as_lists: bool = False) -> tuple[Type, Expr, Expr]:
        both_zones = a.type.kind == b.type.kind == "zone"
        if as_lists or ((build.is_many(a) or build.is_many(b)) and not both_zones):
            a, b = build.as_list(a), build.as_list(b)
        a, b = build.respelt(self.scope, a, b.type), build.respelt(self.scope, b, a.type)
        kind = unify(a.type, b.type)
        if kind is None:
            message = f"this is {b.type}, but the other side is {a.type}"
            hint = "Both sides must be the same kind of thing."
            if b.type == NUMBER and a.type.kind == "word":
                hint += ' A date, or a name that looks like a number, goes in "quotes".'
            if (a.type.element, b.type.element.kind) == (PIECE, "word"):
                hint = "To go by a piece's name, write 'hand where name is not …'."
            self.scope.fail("wrong-type", message, b.span, hint)
        return kind or UNKNOWN, a, b

    def either(self, a: Expr, b: Expr, as_lists: bool = False) -> tuple[Type, Expr, Expr]:
        """A term that uses itself has no type at first, and takes that of its other case."""
        kind, a, b = self.alike(a, b, as_lists)
        known = [side.type for side in (a, b) if side.type.shape.kind != "unknown"]
        return known[0] if len(known) == 1 else kind, a, b

    def on_if(self) -> Expr:
        condition = self.part(0, TRUTH)
        kind, then, otherwise = self.either(self.branch(1), self.branch(2))
        return typed.Conditional(self.span, kind, condition, then, otherwise)

    def on_otherwise(self) -> Expr:
        first = self.part(0)
        first = build.as_list(first, or_empty=True) if build.is_many(first) else first
        return typed.Otherwise(self.span, *self.either(first, self.branch(1)))

    def on_except(self) -> Expr:
        items = build.expect_many(self.scope, self.part(0))
        _, _, unwanted = self.alike(items, self.part(1), as_lists=True)
        return build.apply(WITHOUT, items.type, items, unwanted)

    def on_or(self) -> Expr:
        return typed.Logic(self.span, TRUTH, "or", self.part(0, TRUTH), self.branch(1, TRUTH))

    def on_and(self) -> Expr:
        return typed.Logic(self.span, TRUTH, "and", self.part(0, TRUTH), self.branch(1, TRUTH))

    def on_not(self) -> Expr:
        return typed.Not(self.span, TRUTH, self.part(0, TRUTH))

    def on_order(self) -> Expr:
        sides = self.part(0, NUMBER), self.part(1, NUMBER)
        return typed.Compare(self.span, TRUTH, self.tree.text, *sides)

    def on_is(self) -> Expr:
        left, right_tree = self.part(0), self.tree.parts[1]
        named = right_tree.text if right_tree.kind == "name" else ""
        if named == "empty" or (named == "nothing" and build.is_many(left)):
            if left.type.kind == "zone":
                left = build.as_list(left, or_empty=True)
            return build.negate(typed.Exists(self.span, TRUTH, build.expect_many(self.scope, left)))
        if left.type.kind == "player" and named == "dummy":
            return self.names.member(left, "dummy")
        if (
            named
            and named in left.type.choices
            and self.is_plain_word(named)
            and left.type.kind == "word"
        ):
            right = build.constant(named, Span(self.scalar, right_tree.offset))
            self.scope.catalog.readings.note_use(right.span, "words", named)
        else:
            right = self.part(1)
        if left.type == PIECE and isinstance(written_out(right), typed.PiecesOf):
            return typed.In(self.span, TRUTH, left, right)
        if build.is_many(left) != build.is_many(right) and UNKNOWN not in (left.type, right.type):
            message = f"{left.type} is never the same as {right.type}"
            hint = (
                "To ask about just the top piece, write top(…). "
                "To ask about any of them, write any(… where …). For how many, write count(…)."
            )
            return self.scope.fail("wrong-type", message, self.span, hint)
        _, left, right = self.alike(self.by_name(left, right), self.by_name(right, left))
        if left.type.kind == "list":
            return build.apply(SAME_ITEMS, TRUTH, left, right)
        return typed.Equal(self.span, TRUTH, left, right)

    def is_plain_word(self, name: str) -> bool:
        """Whether nothing that could hold a word goes by this name."""
        catalog = self.scope.catalog
        holders = (catalog.variables, catalog.options, catalog.terms)
        return not (self.scope.binding(name) or any(name in holder for holder in holders))

    def by_name(self, expr: Expr, other: Expr) -> Expr:
        """Pieces that are compared with words stand for their names."""
        if (
            build.as_list(expr).type.element == PIECE
            and build.as_list(other).type.element.kind == "word"
        ):
            refuse_if_not_a_name(self.scope, other)
            return self.names.member(expr, "name")
        return expr

    def on_is_not(self) -> Expr:
        return build.negate(self.on_is())

    def on_in(self) -> Expr:
        item, items = self.part(0), build.expect_many(self.scope, self.part(1))
        item, items = self.by_name(item, items), self.by_name(items, item)
        item = build.respelt(self.scope, item, items.type)
        items = build.respelt(self.scope, items, item.type)
        if item.type.kind == "list" or not unify(item.type, items.type.element):
            message = f"{item.type} cannot be in {items.type}"
            hint = "Compare like with like, as in 'hearts in hand.suit'."
            return self.scope.fail("wrong-type", message, self.span, hint)
        warn_if_own_side(self.scope, item, items)
        return typed.In(self.span, TRUTH, item, items)

    def on_not_in(self) -> Expr:
        return build.negate(self.on_in())

    def on_range(self) -> Expr:
        return build.apply(FROM_TO, NUMBERS, self.part(0, NUMBER), self.part(1, NUMBER))

    def on_negate(self) -> Expr:
        return build.minus(self.part(0, NUMBER), self.span)

    def on_add(self) -> Expr:
        sides = [self.part(0), self.part(1)]
        if build.is_many(sides[0]) or sides[0].type.kind in ("piece", "player"):
            return _join(self.scope, sides, self.span)
        if sides[0].type == UNKNOWN:
            return sides[0]
        left, right = (build.expect(self.scope, side, NUMBER) for side in sides)
        return typed.Arithmetic(self.span, NUMBER, "+", left, right)

    def arithmetic(self) -> Expr:
        sides = self.part(0, NUMBER), self.part(1, NUMBER)
        if self.tree.kind == "subtract" and (
            refused := refused_range(self.scope, self.scalar, self.tree, self.span)
        ):
            return refused
        return typed.Arithmetic(self.span, NUMBER, _SIGNS[self.tree.kind], *sides)
