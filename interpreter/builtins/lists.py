"""The functions that count a list, test it, and choose from it."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from ..language.expressions import build
from ..language.expressions.advice import test_meant_by
from ..language.expressions.call import Call
from ..runtime.core.lists import order_of
from ..runtime.core.numbers import Number, whole
from ..typed import expressions as typed
from ..typed.expressions import Expr
from ..typed.primitives import DISTINCT, Primitive, Sees
from ..typed.types import NUMBER, PIECES, TRUTH, UNKNOWN, unify
from .declare import BY_NUMBER, LIST, an_item, composed, function, some_items

T = TypeVar("T")
Keys = Sequence[Any]
_CHOOSES_ONE: dict[str, Any] = {"sees": Sees.ORDER, "chooses": True, "may_give_nothing": True}
_CHOOSES_SOME: dict[str, Any] = {"sees": Sees.ORDER, "chooses": True, "shortens": True}


def _whole_items(call: Call) -> Expr:
    """For a function that only counts. `any(hand.poisonous)` would read as if it did more."""
    items = call.plain_items()
    test = test_meant_by(call.scope, items)
    if not test or call.scope.catalog.save_format:  # a save goes on as it was played
        return items
    looked_at = call.tree.parts[0].text
    message = f"'{call.name}' does not look at each '{looked_at}', only at how many there are"
    return build.as_list(
        call.scope.fail("arguments", message, call.span, f"Write {call.name}({test}).")
    )


@composed("count(hand)", "the size of {0}")
def count(call: Call) -> Expr:
    return build.count(_whole_items(call))


@composed("any(hand where value > 5)", "there is anything in {0}")
def any_(call: Call) -> Expr:
    items = _whole_items(call)
    if items.type.element == TRUTH:
        return call.misused(f"'{call.name}' takes a list with 'where'")
    return typed.Exists(call.span, TRUTH, items)


@composed("no(hand where value > 5)", "there is nothing in {0}")
def no(call: Call) -> Expr:
    return build.negate(any_(call))


@composed("all(hand where value > 5)", "it holds for all of {0}")
def all_(call: Call) -> Expr:
    items = call.plain_items()
    if call.tree.parts[0].kind != "where" or not isinstance(items, typed.Filter):
        return call.misused("'all' takes a list with 'where'")
    failing = typed.Filter(
        call.span, items.type, items.local, items.items, build.negate(items.body)
    )
    return build.negate(typed.Exists(call.span, TRUTH, failing))


@function(
    "highest(hand by value)",
    "the {one_of} {0} with the highest {by}",
    [BY_NUMBER],
    an_item,
    **_CHOOSES_ONE,
)
def highest(items: Sequence[T], keys: Keys) -> T | None:
    return items[keys.index(max(keys))] if items else None


@function(
    "lowest(hand by value)",
    "the {one_of} {0} with the lowest {by}",
    [BY_NUMBER],
    an_item,
    **_CHOOSES_ONE,
)
def lowest(items: Sequence[T], keys: Keys) -> T | None:
    return items[keys.index(min(keys))] if items else None


def _with_key(items: Sequence[T], keys: Keys, wanted: Number) -> list[T]:
    return [item for item, key in zip(items, keys, strict=True) if key == wanted]


@function(
    "most(players by score)",
    "those of {0} with the highest {by}",
    [BY_NUMBER],
    some_items,
    **_CHOOSES_SOME,
)
def most(items: Sequence[T], keys: Keys) -> list[T]:
    return _with_key(items, keys, max(keys, default=0))


@function(
    "least(players by score)",
    "those of {0} with the lowest {by}",
    [BY_NUMBER],
    some_items,
    **_CHOOSES_SOME,
)
def least(items: Sequence[T], keys: Keys) -> list[T]:
    return _with_key(items, keys, min(keys, default=0))


@function("sorted(hand by value)", "{0} in order of {by}", [BY_NUMBER], some_items, **_CHOOSES_SOME)
def in_order(items: Sequence[T], keys: Keys) -> list[T]:
    return [items[index] for index in order_of(keys)]


@function(
    "reversed(row)",
    "{0} in reverse order",
    [LIST],
    some_items,
    is_addition=True,
    sees=Sees.ORDER,
    shortens=True,
)
def reverse(items: Sequence[T]) -> Sequence[T]:
    return items[::-1]


def first(items: Sequence[T]) -> T | None:
    return items[0] if items else None


def last(items: Sequence[T]) -> T | None:
    return items[-1] if items else None


def first_few(items: Sequence[T], count: Number) -> Sequence[T]:
    return items[: max(whole(count, "a count"), 0)]


def last_few(items: Sequence[T], count: Number) -> Sequence[T]:
    """The last first, as they would be taken from a pile."""
    return items[max(len(items) - max(whole(count, "a count"), 0), 0) :][::-1]


def _declare_end(name: str, zone: str, one: Callable[..., Any], few: Callable[..., Any]) -> None:
    phrases = {1: f"the {name} {{one_of}} {{0}}", 2: f"the {name} {{1}} of {{0}}"}

    @composed(f"{name}({zone}) or {name}({zone}, 3)", phrases)
    def check(call: Call) -> Expr:
        items = call.plain_items()
        if call.count == 1:
            primitive = Primitive(
                one, Sees.ORDER, may_give_nothing=True, instant=True, by_place=True
            )
            return typed.Apply(call.span, items.type.element, primitive, [items])
        primitive = Primitive(few, Sees.ORDER, shortens=True, by_place=True)
        return build.apply(primitive, items.type, items, call.argument(1, NUMBER))


_declare_end("first", "row", first, first_few)
_declare_end("last", "row", last, last_few)
_declare_end("top", "pile", last, last_few)
_declare_end("bottom", "pile", first, first_few)


def last_of_each(items: Sequence[T], keys: Keys) -> list[T]:
    found: dict[Any, T] = {}
    for item, key in zip(items, keys, strict=True):
        found[key] = item
    return list(found.values())


@composed("tops(column)", "the top of each pile of {0}", is_addition=True)
def tops(call: Call) -> Expr:
    piles, catalog = call.argument(0), call.scope.catalog
    if piles.type.element.kind in ("zone", "list"):
        top = Primitive(last_few, Sees.ORDER, shortens=True, by_place=True)
        one = build.constant(1, call.span)
        each = build.mapped(
            piles, lambda p: build.apply(top, build.as_list(p).type, build.as_list(p), one)
        )
        return build.flattened(each)
    zones = [catalog.zones[str(name)] for name in piles.type.choices if piles.type.kind == "zone"]
    if len({zone.piles_by for zone in zones}) != 1 or not (by := zones[0].piles_by):
        wrong = piles.type != UNKNOWN
        return call.misused("'tops' takes a zone with a 'count' or 'piles_by'") if wrong else piles

    def of(pieces: Expr) -> Expr:
        kind = catalog.attributes.get(by, catalog.colour)
        keys = build.mapped(pieces, lambda piece: typed.Attribute(call.span, kind, piece, by))
        return build.apply(Primitive(last_of_each, Sees.ORDER, shortens=True), PIECES, pieces, keys)

    return build.binding(build.as_list(piles), of)


@function(
    "only(players where score > 9)",
    "{0}, if there is just one",
    [LIST],
    an_item,
    sees=Sees.COUNT,
    may_give_nothing=True,
    instant=True,
)
def only(items: Sequence[T]) -> T | None:
    return items[0] if len(items) == 1 else None


@function(
    "item(row, 2)",
    "item {1} of {0}",
    [LIST, NUMBER],
    an_item,
    sees=Sees.ORDER,
    may_give_nothing=True,
    instant=True,
    by_place=True,
)
def item(items: Sequence[T], number: Number) -> T | None:
    index = whole(number, "a position") - 1
    return items[index] if 0 <= index < len(items) else None


@composed("each(hand by value)", "the {by} for each of {0}")
def each(call: Call) -> Expr:
    return build.flattened(call.keys(call.items(), None, lists=True))


@composed("distinct(hand by suit)", "every {by} that is found in {0}")
def distinct(call: Call) -> Expr:
    keys = call.keys(call.items(), None)
    return build.apply(DISTINCT, keys.type, keys)


def all_same(keys: Keys) -> bool:
    return all(key == keys[0] for key in keys)


@composed("same(hand by suit)", "all of {0} have the same {by}")
def same(call: Call) -> Expr:
    return build.apply(Primitive(all_same, Sees.SAMENESS), TRUTH, call.keys(call.items(), None))


def in_same_order(a: Sequence[T], b: Sequence[T]) -> bool:
    return tuple(a) == tuple(b)


@composed(
    "same_order(row, sorted(row by value))",
    {2: "{0} and {1} are the same, in the same order"},
    is_addition=True,
)
def same_order(call: Call) -> Expr:
    a, b = call.plain_items(0), call.plain_items(1)
    if not unify(a.type, b.type):
        return call.misused(f"{a.type} is never the same as {b.type}")
    return typed.Apply(call.span, TRUTH, Primitive(in_same_order, by_place=True), [a, b])


def form_a_run(keys: Keys) -> bool:
    if len(keys) > 1 and max(keys) - min(keys) != len(keys) - 1:
        return False
    ordered = sorted(keys)
    return all(ordered[index] - ordered[index - 1] == 1 for index in range(1, len(ordered)))


@composed("consecutive(hand by value)", "{0} form a run by {by}")
def consecutive(call: Call) -> Expr:
    keys = build.present(call.keys(call.items(), NUMBER), unless_alone=True)
    return build.apply(Primitive(form_a_run), TRUTH, keys)
