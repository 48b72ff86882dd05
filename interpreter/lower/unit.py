"""What all the procedures that are lowered together share."""

from collections import deque
from collections.abc import Callable, Hashable, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from ..runtime.core.layout import Shape
from ..typed.expressions import Expr, Local
from ..typed.span import Span
from ..typed.walk import Definition, Node, callees_first
from . import ir
from .bounds import Bounds
from .builder import Builder
from .folding import Folder
from .inference import Traits
from .inlining import worth_inlining
from .tables import Tables
from .writes import HiddenWrites

# Gives the engine's function for an expression of these locals, which notes what it reads.
CompileSite = Callable[[Expr, Sequence[Local]], Callable[..., Any]]


class Notes(Enum):
    """What a program notes besides playing. Other games pay nothing for it."""

    NOTHING = auto()
    # Each step, for a StepTrace.
    STEPS = auto()
    # Which steps had anything to work on, for the trial games.
    USE = auto()


class Analysis(NamedTuple):
    tables: Tables
    traits: Traits
    bounds: Bounds
    writes: HiddenWrites
    inlinable: set[Definition]
    definitions: dict[Definition, list[Node]]


def analyse(tables: Tables, expressions: list[Expr], with_play: bool) -> Analysis:
    """`expressions` are those that stand outside the rules' steps."""
    rules = tables.rules
    definitions = callees_first([*([rules.play] if with_play else []), *expressions])
    return Analysis(
        tables,
        Traits(tables, definitions, expressions),
        Bounds(tables, definitions),
        HiddenWrites(rules, definitions),
        worth_inlining(definitions),
        definitions,
    )


class Unit:
    """A compilation unit: the procedures that are lowered together, and what they share.

    Without a folder, nothing is folded or inlined.
    """

    def __init__(
        self, analysis: Analysis, folder: Folder | None, notes: Notes = Notes.NOTHING
    ) -> None:
        self.notes_steps, self.notes_use = notes is Notes.STEPS, notes is Notes.USE
        self.tables, self.traits, self.bounds, self.writes, inlinable, _ = analysis
        self.analysis, self.rules, self.folder = analysis, self.tables.rules, folder
        self.inlined = inlinable if folder else set()
        self._procedures: dict[Hashable, ir.Procedure] = {}
        self._pending: deque[tuple[ir.Procedure, Span, Callable[[Builder], None]]] = deque()

    def register(self, local: Local) -> ir.Register:
        return ir.Register(local.name, local.type.shape, self.traits.of_local(local))

    def procedure(
        self,
        key: Hashable,
        declare: Callable[[], ir.Procedure],
        span: Span,
        fill: Callable[[Builder], None],
    ) -> ir.Procedure:
        """The procedure of this key. Its body is lowered later, so calls use up no stack."""
        if key not in self._procedures:
            self._procedures[key] = declare()
            self._pending.append((self._procedures[key], span, fill))
        return self._procedures[key]

    def of_a_seat(
        self, key: Hashable, name: str, span: Span, fill: Callable[[Builder], None]
    ) -> ir.Procedure:
        def declare() -> ir.Procedure:
            return ir.Procedure(name, [ir.Register("player", Shape("player"))], framed=False)

        return self.procedure(key, declare, span, fill)

    def new_procedures(self) -> list[ir.Procedure]:
        """Lowers all that have been asked for since the last time."""
        done = []
        while self._pending:
            procedure, span, fill = self._pending.popleft()
            builder = Builder(procedure, span)
            fill(builder)
            builder.finish()
            done.append(procedure)
        return done
