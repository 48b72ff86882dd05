"""One step as it is written: a verb with its other keys, in a scope."""

from dataclasses import dataclass, replace

from ...runtime.core.numbers import exact
from ...source.base.document import Mapping, Scalar, word
from ...source.base.problems import suggest
from ...typed.declarations import Variable
from ...typed.expressions import Constant, Expr, Local, Use, VariableValue
from ...typed.primitives import Operation
from ...typed.span import Span
from ...typed.steps import Assign, Let, Perform, Step
from ...typed.types import Atom, Type
from ..expressions import build
from ..expressions.check import check, check_as
from ..symbols.scope import Scope, use
from .procedures import CheckSteps
from .triggers import Route, moving


@dataclass
class Clause:
    """A step may name values for the steps after it, by replacing `scope`."""

    verb: str
    node: Mapping
    scope: Scope
    check_steps: CheckSteps

    @property
    def span(self) -> Span:
        return Span(self.node.keys[self.verb])

    @property
    def openly(self) -> bool:
        return bool(self.node.value("openly"))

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
        return self.check_steps((scope or self.scope).nested(), self.node.get(key))

    def constant(self, value: object) -> Expr:
        return build.constant(value, self.span)

    def perform(
        self, operation: Operation, *arguments: Expr, result: Local | None = None
    ) -> Perform:
        quiet = bool(self.node.value("quiet"))
        return Perform(self.span, operation, list(arguments), result, quiet=quiet)

    def moving(
        self, step: Perform, source: Expr | None, target: Expr | None, then: Step | None = None
    ) -> list[Step]:
        """The step with its triggers. The zones are given as far as they are known."""
        every = frozenset(self.scope.catalog.zones)
        ends = (every & zone.type.choices if zone else every for zone in (source, target))
        return moving(self.scope, step, Route(*ends), self.check_steps, then)

    def let(self, value: Expr, steps: list[Step]) -> Expr:
        """Work a value out once, now, for use by the steps that follow."""
        if isinstance(value, Use | Constant):
            return value
        local = Local("", value.type)
        steps.append(Let(self.span, local, value))
        return use(local, value.span)

    def die(self, key: str) -> tuple[Atom, ...]:
        """The faces of the die that this key names; none if there is no such key or die."""
        if not self.has(key):
            return ()
        name, catalog = self.name(key), self.scope.catalog
        if name.text not in catalog.dice:
            hint = suggest(name.text, catalog.dice) or "Add 'die: {faces: 1..6}' to 'components'."
            self.scope.fail_unknown(name.text, f"there is no die '{name.text}'", Span(name), hint)
            return ()
        catalog.use("components", name.text, Span(name))
        return catalog.dice[name.text]

    def variable_in_as(self) -> Variable | None:
        name = self.node.text("as")
        return None if self.scope.binding(name) else self.scope.catalog.variables.get(name)

    def keep(self, value: Expr) -> list[Step]:
        """Put a step's result where `as` says: in the variable of that name, or a new name."""
        if not self.has("as"):
            return []
        name = self.name("as")
        if variable := self.variable_in_as():
            span = Span(name)
            self.scope.catalog.use("variables", variable.name, span)
            if variable.each in ("piece", "zone"):
                hint = f"Name the result, and then 'set' the {variable.each}'s {name.text} to it."
                self.scope.fail("wrong-value", f"whose '{name.text}' is meant?", span, hint)
            owner = (
                self.scope.current_player(f"'{name.text}'", span) if variable.per_player else None
            )
            target = VariableValue(span, variable.type, variable, owner)
            return [self.assign(target, replace(value, span=span), openly=False)]
        return [Let(self.span, self.introduce(name, value.type), value)]

    def introduce(self, key: Scalar, kind: Type) -> Local:
        warned = self.scope.warn_if_renaming(key)
        local, self.scope = self.scope.introduce(key, kind)
        if warned:
            self.scope.catalog.bindings[key, key.text] = True  # one warning is enough
        return local

    def assign(self, target: VariableValue, value: Expr, openly: bool) -> Step:
        value = build.expect(self.scope, value, target.type)
        self.scope.catalog.readings.note_set(self.span.within, "variables", target.variable.name)
        allowed, given = target.type.choices, value.type.choices
        if allowed and isinstance(value, Constant) and value.value is not None:
            if value.value not in map(exact, allowed):
                message = f"this variable cannot be '{value.value}'"
                hint = suggest(str(value.value), sorted(map(str, allowed)))
                self.scope.fail("wrong-type", message, value.span, hint)
        elif allowed and given and allowed.isdisjoint(given) and target.type.kind == "word":
            message = f"this is never a value that '{target.variable.name}' can have"
            hint = f"It can be {', '.join(sorted(map(str, allowed))[:24])}."
            self.scope.catalog.problems.warn("one-of", message, value.span.place, hint)
        return Assign(self.span, target, value, openly)

    def warn_no_effect(self, key: str, why: str, hint: str = "Remove it.") -> None:
        message = f"'{key}' has no effect here, {why}"
        self.scope.catalog.problems.warn("no-effect", message, self.node.keys[key].place, hint)
