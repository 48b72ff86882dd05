"""One step as it is written: a verb with its other keys, in a scope."""

from collections.abc import Callable
from dataclasses import dataclass

from ..source.document import Mapping, Node, Scalar, word
from ..source.problems import suggest
from . import build
from .expressions import check, check_as
from .model import Assign, Effect, Expr, Let, Local, Shown, Step
from .names import Names
from .scope import Scope, use
from .syntax import Span
from .types import PIECE, PIECES, Type, unify


@dataclass
class Clause:
    """A step may name values for the steps after it, by replacing `scope`."""

    verb: str
    node: Mapping
    scope: Scope
    check_steps: Callable[[Scope, Node | None], list[Step]]

    @property
    def span(self) -> Span:
        return Span(self.node.keys[self.verb])

    def has(self, key: str) -> bool:
        return self.node.get(key) is not None

    def any_value(self, key: str) -> Expr:
        return check(self.scope, self.node.entries[key])

    def value(self, key: str, wanted: Type, default: Expr | None = None) -> Expr:
        if default is not None and not self.has(key):
            return default
        return check_as(self.scope, self.node.entries[key], wanted)

    def name(self, key: str) -> Scalar:
        return self.node.scalar(key) or word("", self.node.keys[key].place)

    def steps(self, key: str, scope: Scope | None = None) -> list[Step]:
        return self.check_steps(scope or self.scope, self.node.get(key))

    def fixed(self, value: object) -> Expr:
        return build.fixed(value, self.span)

    def effect(self, name: str, *args: Expr, result: Local | None = None) -> Effect:
        return Effect(self.span, name, args, result)

    def let(self, value: Expr, steps: list[Step]) -> Expr:
        """Work a value out once, now, for use by the steps that follow."""
        simple = value.op in ("local", "constant") or (value.op == "zone" and value.size < 3)
        if simple and not value.reads_state:
            return value
        local = Local("", value.type)
        steps.append(Let(self.span, local, value))
        return use(local, value.span)

    def die(self, key: str) -> Expr:
        """A die's name and faces, or nothing if the key is absent."""
        if not self.has(key):
            return self.fixed(None)
        name, catalog = self.name(key), self.scope.catalog
        if name.text not in catalog.dice:
            hint = suggest(name.text, catalog.dice) or "Add 'die: {faces: 1..6}' to 'components'."
            return self.scope.fail_unknown(
                name.text, f"there is no die '{name.text}'", Span(name), hint
            )
        catalog.used.add(("components", name.text))
        return self.fixed(catalog.dice[name.text])

    def keep(self, value: Expr) -> list[Step]:
        """Put a step's result where `as` says: in the variable of that name, or a new name."""
        if not self.has("as"):
            return []
        name = self.name("as")
        if name.text in self.scope.catalog.variables:
            target = Names(self.scope, Span(name), check).lookup(name.text)
            value = Expr(value.op, value.type, Span(name), *value.args, value=value.value)
            return self.assign(target, value)
        local, self.scope = self.scope.introduce(name, value.type)
        return [Let(self.span, local, value)]

    def shown(self, value: Expr) -> list[Step]:
        return [] if self.node.value("openly") else [Shown(self.span, value)]

    def assign(self, target: Expr, value: Expr) -> list[Step]:
        value = build.expect(self.scope, value, target.type)
        allowed = target.type.choices
        stranger = value.op == "constant" and allowed and value.value not in {*allowed, None}
        if stranger and unify(value.type, target.type):
            message = f"this variable cannot be '{value.value}'"
            hint = suggest(str(value.value), sorted(map(str, allowed)))
            self.scope.fail("wrong-type", message, value.span, hint)
        # A variable that holds pieces shows only those that the viewer knows.
        on_show = (
            target.op == "variable"
            and target.value.seen_by == "all"
            and target.type not in (PIECE, PIECES)
        )
        return [*(self.shown(value) if on_show else ()), Assign(self.span, target, value)]
