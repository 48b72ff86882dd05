"""One use of a function as it is written, for its declaration to check."""

from collections.abc import Callable
from dataclasses import dataclass

from ...source.base.document import Scalar
from ...typed.expressions import Expr, Map
from ...typed.span import Span
from ...typed.types import NUMBER, Type, list_of
from ..symbols.library import Function
from ..symbols.scope import Scope
from ..syntax import Syntax
from . import build
from .terms import asked_of_each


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
    def function(self) -> Function:
        return self.scope.catalog.library.functions[self.name]

    @property
    def span(self) -> Span:
        return Span(self.scalar, self.tree.offset)

    @property
    def count(self) -> int:
        return len(self.tree.parts)

    def checked(self) -> Expr:
        if self.count not in self.function.phrases:
            return self.misused(f"'{self.name}' does not take {self.count} in its brackets")
        first = self.tree.parts[0]
        if first.kind == "by" and len(first.parts) == 3 and " per " not in self.function.usage:
            return self.misused(f"'{self.name}' does not take 'per'")
        return self.function.check(self)

    def misused(self, message: str) -> Expr:
        hint = f"Write it like {self.function.usage}, with your own names."
        return self.scope.fail("arguments", message, self.span, hint)

    def argument(self, index: int, wanted: Type | None = None) -> Expr:
        expr = self.check_tree(self.scope, self.scalar, self.tree.parts[index])
        return build.expect(self.scope, expr, wanted) if wanted else expr

    def plain_items(self, index: int = 0) -> Expr:
        return build.expect_many(self.scope, self.argument(index))

    def items(self) -> Expr:
        """The list before `by`."""
        first = self.tree.parts[0]
        tree = first.parts[0] if first.kind == "by" else first
        return build.expect_many(self.scope, self.check_tree(self.scope, self.scalar, tree))

    def keys(self, items: Expr, wanted: Type | None, clause: int = 1, lists: bool = False) -> Map:
        """What follows `by`, or with `clause` 2 `per`, for each item. Without `by`, the items."""
        first = self.tree.parts[0]
        if first.kind == "by" and clause < len(first.parts):
            return self.keys_of(items, first.parts[clause], wanted, lists)

        def key(item: Expr) -> Expr:
            if first.kind == "by":
                return build.constant(0, self.span)
            if wanted and item.type.kind not in (wanted.kind, "unknown", "nothing"):
                message = f"'{self.name}' needs 'by', to say which number is meant"
                return self.scope.fail("arguments", message, self.span, self._how_to_go_by(item))
            return item

        return build.mapped(items, key)

    def _how_to_go_by(self, item: Expr) -> str:
        attributes = self.scope.catalog.attributes.items() if item.type.kind == "piece" else ()
        numbers = ", ".join(name for name, kind in attributes if kind == NUMBER)
        choices = f" The pieces' numbers are: {numbers}." * bool(numbers)
        return f"After the list, add 'by' and the name of that number.{choices}"

    def keys_of(self, items: Expr, tree: Syntax, wanted: Type | None, lists: bool) -> Map:
        """With `lists`, a key may also be a list of what is wanted."""

        def key(item: Expr) -> Expr:
            inner = self.scope.about(item, self.tree.parts[0].item_name)
            found = asked_of_each(inner, item, self.check_tree(inner, self.scalar, tree))
            if wanted is None and found.type.kind == "list" and not lists:
                return self.misused(f"'{self.name}' cannot go by a list")
            if wanted and lists and found.type == list_of(wanted):
                return found
            return build.expect(inner, found, wanted) if wanted else found

        return build.mapped(items, key)
