"""The built-in functions: what each takes, and the typed expression that it stands for."""

from collections.abc import Callable
from dataclasses import dataclass

from ..source.document import Scalar
from . import build
from .model import Expr
from .scope import Scope
from .syntax import Span, Syntax
from .types import NUMBER, NUMBERS, PIECES, PLAYER, TRUTH, ZONE, Type, list_of


@dataclass
class Call:
    scope: Scope
    scalar: Scalar
    tree: Syntax
    check_tree: Callable[[Scope, Scalar, Syntax], Expr]

    @property
    def name(self) -> str:
        return self.tree.text

    @property
    def span(self) -> Span:
        return Span(self.scalar, self.tree.offset)

    def checked(self) -> Expr:
        function = FUNCTIONS[self.name]
        if len(self.tree.parts) not in function.arguments:
            return self.misused(
                f"'{self.name}' does not take {len(self.tree.parts)} in its brackets"
            )
        if (
            len(self.tree.parts[0].parts) == 3
            and self.tree.parts[0].kind == "by"
            and self.name != "runs"
        ):
            return self.misused("only 'runs' takes 'per'")
        return function.build(self)

    def misused(self, message: str) -> Expr:
        return self.scope.fail(
            "arguments", message, self.span, f"Write {FUNCTIONS[self.name].usage}."
        )

    def arg(self, index: int, wanted: Type | None = None) -> Expr:
        expr = self.check_tree(self.scope, self.scalar, self.tree.parts[index])
        return build.expect(self.scope, expr, wanted) if wanted else expr

    def plain_items(self) -> Expr:
        return build.expect_many(self.scope, self.arg(0))

    def items(self) -> Expr:
        """The list before `by`."""
        first = self.tree.parts[0]
        tree = first.parts[0] if first.kind == "by" else first
        return build.expect_many(self.scope, self.check_tree(self.scope, self.scalar, tree))

    def keys(self, items: Expr, wanted: Type | None, clause: int = 1) -> Expr:
        """What follows `by`, for each item; without `by`, the items themselves."""
        first = self.tree.parts[0]

        def key(item: Expr) -> Expr:
            if first.kind != "by":
                if wanted and item.type.kind not in (wanted.kind, "unknown", "nothing"):
                    return self.misused(f"'{self.name}' needs 'by', to say which number is meant")
                return item
            if clause >= len(first.parts):
                return build.constant(0, self.span)
            inner = self.scope.about(item)
            found = self.check_tree(inner, self.scalar, first.parts[clause])
            if wanted is None and found.type.kind == "list" and self.name != "each":
                return self.misused(f"'{self.name}' cannot go by a list")
            return build.expect(inner, found, wanted) if wanted else found

        return build.mapped(items, key)


def _keyed(result: Callable[[Type], Type], key: Type | None = NUMBER) -> Callable[[Call], Expr]:
    """A function of a list, its keys, and any further numbers."""

    def typed(call: Call) -> Expr:
        def body(items: Expr) -> Expr:
            keys = [call.keys(items, key)]
            if call.name == "runs":
                keys.append(call.keys(items, None, clause=2))
            numbers = [call.arg(index, NUMBER) for index in range(1, len(call.tree.parts))]
            return Expr(
                "call", result(items.type), call.span, items, *keys, *numbers, value=call.name
            )

        return build.binding(call.items(), body)

    return typed


def _sum(call: Call) -> Expr:
    return Expr("sum", NUMBER, call.span, call.keys(call.items(), NUMBER))


def _extreme(call: Call) -> Expr:
    if len(call.tree.parts) == 1:
        return build.call(f"{call.name}_of", NUMBER, call.keys(call.items(), NUMBER))
    numbers = [call.arg(index, NUMBER) for index in range(len(call.tree.parts))]
    return build.call(call.name, NUMBER, *numbers)


def _any(call: Call) -> Expr:
    found = Expr("any", TRUTH, call.span, call.plain_items())
    if found.args[0].type.element == TRUTH:
        return call.misused(f"'{call.name}' takes a list with 'where'")
    return found if call.name == "any" else build.negate(found)


def _all(call: Call) -> Expr:
    items = call.plain_items()
    if call.tree.parts[0].kind != "where":
        return call.misused("'all' takes a list with 'where'")
    source, test = items.args
    failing = Expr("filter", items.type, call.span, source, build.negate(test), value=items.value)
    return build.negate(Expr("any", TRUTH, call.span, failing))


def _end(call: Call) -> Expr:
    items = call.plain_items()
    end = {"top": "last", "bottom": "first"}.get(call.name, call.name)
    if len(call.tree.parts) == 2:
        return build.call(f"{end}_few", items.type, items, call.arg(1, NUMBER))
    return Expr("call", items.type.element, call.span, items, value=end)


def _item(call: Call) -> Expr:
    items = call.plain_items()
    return build.call("item", items.type.element, items, call.arg(1, NUMBER))


def _neighbour(call: Call) -> Expr:
    seats = call.arg(1, NUMBER) if len(call.tree.parts) == 2 else build.constant(1, call.span)
    if call.name == "previous":
        seats = Expr("subtract", NUMBER, call.span, build.constant(0, call.span), seats)
    return Expr("next", PLAYER, call.span, call.arg(0, PLAYER), seats)


def _distinct(call: Call) -> Expr:
    keys = call.keys(call.items(), None)
    return build.call("distinct", keys.type, keys)


def _same(call: Call) -> Expr:
    one = build.constant(1, call.span)
    return Expr("compare", TRUTH, call.span, build.count(_distinct(call)), one, value="<=")


def _columns(call: Call) -> Expr:
    grid = call.arg(0, ZONE)
    widths = {call.scope.catalog.zones[str(name)].columns for name in grid.type.choices}
    if grid.type.kind == "zone" and (len(widths) != 1 or 0 in widths):
        return call.misused("this zone has no 'columns'")
    width = build.constant(max(widths, default=1), call.span)
    return build.call(call.name, list_of(PIECES), build.as_list(grid), width)


def _numeric(call: Call) -> Expr:
    return build.call(call.name, NUMBER, call.arg(0, NUMBER))


def _seat(call: Call) -> Expr:
    return build.call("seat", PLAYER, build.players(call.span), call.arg(0, NUMBER))


def _is_run(call: Call) -> Expr:
    keys = build.expect(call.scope, call.keys(call.items(), NUMBER), NUMBERS)
    return build.call("consecutive", TRUTH, keys)


@dataclass(frozen=True)
class Function:
    usage: str
    build: Callable[[Call], Expr]
    arguments: range = range(1, 2)


_ONE_OR_TWO, _TWO = range(1, 3), range(2, 3)
_element = _keyed(lambda items: items.element)
_sublist = _keyed(lambda items: items)

FUNCTIONS = {
    "count": Function("count(hand)", lambda call: build.count(call.plain_items())),
    "sum": Function("sum(hand by value)", _sum),
    "max": Function("max(hand by value) or max(a, b)", _extreme, range(1, 20)),
    "min": Function("min(hand by value) or min(a, b)", _extreme, range(1, 20)),
    "any": Function("any(hand where value > 5)", _any),
    "no": Function("no(hand where value > 5)", _any),
    "all": Function("all(hand where value > 5)", _all),
    "highest": Function("highest(hand by value)", _element),
    "lowest": Function("lowest(hand by value)", _element),
    "most": Function("most(players by score)", _sublist),
    "least": Function("least(players by score)", _sublist),
    "sorted": Function("sorted(hand by value)", _sublist),
    "first": Function("first(row) or first(row, 3)", _end, _ONE_OR_TWO),
    "last": Function("last(row) or last(row, 3)", _end, _ONE_OR_TWO),
    "top": Function("top(pile) or top(pile, 3)", _end, _ONE_OR_TWO),
    "bottom": Function("bottom(pile) or bottom(pile, 3)", _end, _ONE_OR_TWO),
    "only": Function("only(players where score > 9)", _end),
    "item": Function("item(row, 2)", _item, _TWO),
    "each": Function("each(hand by value)", lambda c: build.flattened(c.keys(c.items(), None))),
    "distinct": Function("distinct(hand by suit)", _distinct),
    "same": Function("same(hand by suit)", _same),
    "consecutive": Function("consecutive(hand by value)", _is_run),
    "groups": Function("groups(hand by suit)", _keyed(list_of, None)),
    "sets": Function("sets(hand by rank, 3)", _keyed(list_of, None), _TWO),
    "runs": Function("runs(hand by value per suit, 3)", _keyed(list_of), _TWO),
    "sums": Function("sums(table by value, 15)", _keyed(list_of), _TWO),
    "columns": Function("columns(grid)", _columns),
    "rows": Function("rows(grid)", _columns),
    "next": Function("next(player) or next(player, 2)", _neighbour, _ONE_OR_TWO),
    "previous": Function("previous(player) or previous(player, 2)", _neighbour, _ONE_OR_TWO),
    "seat": Function("seat(1)", _seat),
    "abs": Function("abs(a - b)", _numeric),
    "round_down": Function("round_down(a / b)", _numeric),
    "round_up": Function("round_up(a / b)", _numeric),
}
