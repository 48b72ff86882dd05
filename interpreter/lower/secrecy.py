"""Lowers the calls with which an observer keeps the secret of each stored value."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

from ..runtime.core.layout import Shape
from ..runtime.core.machine import Site
from ..runtime.knowledge.observer import Observer
from ..typed import expressions as typed
from ..typed.declarations import Variable
from ..typed.expressions import Expr, Local
from ..typed.steps import Step
from . import ir
from .expressions import Expressions, free_locals
from .formulas import formulas_of
from .inference import SECRET
from .reads import reads_of, unchecked
from .unit import CompileSite, Unit


def secret_register(name: str = "") -> ir.Register:
    return ir.Register(f"{name or 't'}_secret", Shape("secret"))


class Sites:
    """The expressions that an observer may need to trace, each compiled when it first does.

    A game that nobody watches never compiles any of them.
    """

    def __init__(self, unit: Unit, compile_site: CompileSite) -> None:
        self.unit, self._compile = unit, compile_site
        self._sites: dict[Expr, tuple[Site, list[Local]]] = {}
        self._keys: dict[object, int] = {}

    def of(self, expr: Expr) -> tuple[Site, list[Local]]:
        if expr not in self._sites:
            reads, parameters = reads_of(self.unit.rules, [expr]), free_locals(expr)
            site = Site(
                expr.span,
                expr.type.shape,
                self.unit.tables.slots_of(reads.variables),
                reads.hidden_zones,
                reads.names_pieces,
                isinstance(unchecked(expr), typed.VariableValue),
                cache(partial(self._compile, expr, parameters)),
            )
            self._sites[expr] = site, parameters
        return self._sites[expr]

    def key(self, step: object) -> ir.Const:
        return ir.Const(self._keys.setdefault(step, len(self._keys)))


def renamed(expr: Expr) -> Local | None:
    """The local that an expression only names again."""
    expr = unchecked(expr)
    return expr.local if isinstance(expr, typed.Use) else None


class Secrecy:
    def __init__(self, lower: Expressions, sites: Sites) -> None:
        self.lower, self.builder, self.sites, self.unit = lower, lower.builder, sites, lower.unit
        self.of_local: dict[Local, ir.Value] = {}

    def may_rest_on_one(self, expr: Expr) -> bool:
        return bool(self.unit.traits.of(expr) & SECRET) or expr.type.shape.kind == "piece"

    def site(self, expr: Expr) -> tuple[ir.Value, ...]:
        """A site with its locals and their secrets, as the observer takes it."""
        site, parameters = self.sites.of(expr)
        values = [self.lower.values[local] for local in parameters]
        return ir.Const(site), *values, *(self.of_local.get(p, ir.NOTHING) for p in parameters)

    def of(
        self, expr: Expr, name: str = "", method: Callable[..., Any] = Observer.secret_of
    ) -> ir.Value:
        """The expression's secret, which is nothing unless the game is watched."""
        if local := renamed(expr):
            return self.of_local.get(local, ir.NOTHING)
        if not self.may_rest_on_one(expr):
            return ir.NOTHING
        secret = secret_register(name)
        self.builder.observe(method, *self.site(expr), result=secret)
        return secret

    def disclose(self, secret: ir.Value) -> None:
        if isinstance(secret, ir.Register):
            self.builder.observe(Observer.disclose, secret)

    def show(self, expr: Expr, secret: ir.Value, in_points: bool = False) -> None:
        if isinstance(secret, ir.Register):
            method = Observer.show_in_points if in_points else Observer.show
            self.builder.observe(method, ir.Const(expr.span), secret)

    @contextmanager
    def depending_on(self, step: Step, condition: Expr) -> Iterator[None]:
        """Round the steps that a condition chooses between."""
        must_end = self.begin_branch(step, condition)
        yield
        if must_end:
            self.end_branch(step)

    def begin_branch(self, step: Step, condition: Expr, secret: ir.Value | None = None) -> bool:
        """True if the doubt that it casts on hidden variables is to end with the step."""
        if not self.unit.traits.of(condition) & SECRET:
            return False
        written, outlasts = self.unit.writes.of(step)
        # Even if nothing hidden is written, the way that the steps go may tell of the condition.
        secret = self.of(condition) if secret is None else secret
        if renamed(condition):
            self.builder.observe(Observer.note_telling)
        if written:
            formulas = [
                ir.Pack((self.lower.slot(target), self.of(formula)))
                for target, formula in formulas_of(self.unit, step)
            ]
            key, slots = self.sites.key(step), self._slots(written)
            self.builder.observe(Observer.begin_branch, key, secret, slots, *formulas)
        return bool(written) and not outlasts

    def end_branch(self, step: Step) -> None:
        self.builder.observe(Observer.end_branch, self.sites.key(step))

    def _slots(self, written: dict[Variable, bool]) -> ir.Const:
        slots_of = self.unit.tables.slots_of
        return ir.Const({slot: sure for v, sure in written.items() for slot in slots_of([v])})
