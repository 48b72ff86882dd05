"""What lowering any step needs: what lies round it, its locals, and ways to branch."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from ..runtime.core.layout import Shape
from ..typed.expressions import Local
from ..typed.span import Span
from ..typed.steps import NEXT_TURN, Block, Procedure, Step
from . import ir
from .builder import Builder
from .expressions import Expressions
from .inference import NOTHING
from .moves import Decisions
from .secrecy import Secrecy, Sites
from .unit import Unit

PLAYER = Shape("player")
A_CALL = 20


class Shared(NamedTuple):
    unit: Unit
    sites: Sites
    decisions: Decisions


class Argument(NamedTuple):
    value: ir.Value
    secret: ir.Value = ir.NOTHING


@dataclass(frozen=True)
class _Context:
    """What lies round the steps, as far as it is in the same lowered procedure."""

    labels: dict[str, ir.Label]
    # Holds who has the next turn, once a step has said so.
    upcoming: ir.Register | None = None
    loops: tuple[Span, ...] = ()
    # The blocks that are open, the innermost last.
    blocks: tuple[Block, ...] = ()


class Flow(ABC):
    def __init__(self, shared: Shared, builder: Builder, procedure: Procedure) -> None:
        self.shared, self.unit, self.builder = shared, shared.unit, builder
        self.layout, self.escapes = self.unit.tables.layout, procedure.escapes
        self.lower = Expressions(self.unit, builder)
        self.secrecy = Secrecy(self.lower, shared.sites)
        self._own_upcoming = self.new_upcoming() if NEXT_TURN in self.escapes else None
        self.context = _Context({}, self._own_upcoming)

    def new_upcoming(self) -> ir.Register:
        return self.builder.register(ir.NOTHING, PLAYER, NOTHING, "upcoming")

    def leave(self, ended: str | None) -> ir.Op:
        results: list[ir.Value] = [ir.Const(ended)] if self.escapes - {NEXT_TURN} else []
        return ir.Leave((*results, *([self._own_upcoming] if self._own_upcoming else [])))

    def bind(self, local: Local, argument: Argument) -> None:
        self.lower.values[local], self.secrecy.of_local[local] = argument
        self.lower.stored.add(local)

    @contextmanager
    def within(self, **changes: Any) -> Iterator[None]:
        outer, self.context = self.context, replace(self.context, **changes)
        yield
        self.context = outer

    @abstractmethod
    def run(self, steps: Sequence[Step]) -> None: ...

    @abstractmethod
    def call(self, span: Span, procedure: Procedure, arguments: list[Argument]) -> None: ...

    def branches(
        self,
        span: Span,
        condition: ir.Value,
        then: Callable[[], None],
        otherwise: Callable[[], None],
    ) -> None:
        if isinstance(condition, ir.Const) and self.unit.folder:
            (then if condition.value else otherwise)()
            return
        choice = ir.If(condition, [], [])
        self.builder.emit(choice)
        for ops, fill in ((choice.then, then), (choice.otherwise, otherwise)):
            with self.builder.branch(ops, span):
                fill()

    def dispatch(
        self, span: Span, key: ir.Value, cases: Sequence[tuple[Any, Callable[[], None]]]
    ) -> None:
        """Runs the case that has this key, as one of them must."""
        if len(cases) == 1:
            cases[0][1]()
            return
        half = 1 if len(cases) <= 4 else len(cases) // 2
        test = ir.Binary("==", key, ir.Const(cases[0][0]))
        if half > 1:
            test = ir.Binary("in", key, ir.Const(frozenset(own for own, _ in cases[:half])))
        sides = (partial(self.dispatch, span, key, some) for some in (cases[:half], cases[half:]))
        self.branches(span, test, *sides)
