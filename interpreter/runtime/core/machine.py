"""The plain data of a game in progress, which the rules read and change."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeAlias

from . import faults, limits
from .chance import Chance
from .events import Event
from .layout import Layout, Shape
from .moves import Form, Move
from .numbers import Number
from .observable import Observable
from .subset import inlined

# The number of a segment of the rules, and then the values that it needs to go on.
Frame: TypeAlias = tuple[Any, ...]
NO_LINE = 1 << 30


class Decision(NamedTuple):
    moves: Callable[["Machine", int], tuple[Move, ...]]
    # The slots of the variables that the moves may rest on.
    slots: tuple[int, ...]
    # Whether it is a chance to react, so that only the player to move may know of it.
    is_offer: bool
    # The actions whose moves may tell of hidden things that they do not pick.
    telling: frozenset[str]
    # Whether its moves may rest on something that is hidden, even if only on the chooser's hand.
    reads_hidden: bool
    # The typed actions, for explaining them.
    actions: tuple[Any, ...]


class FrameInfo(NamedTuple):
    """What is known of a segment's frames before play."""

    # The place of each value that may rest on a secret, and the place of its Secret.
    secrets: tuple[tuple[int, int], ...]
    # The decision that the segment waits for, and the loops round that or round its call.
    decision: int | None
    loops: tuple[Any, ...]
    # The cards whose trigger it belongs to.
    cards: tuple[str, ...]


@dataclass(eq=False)
class Site:
    """An expression whose value is stored or shown, so that its secrets must be traced."""

    span: Any
    shape: Shape
    slots: tuple[int, ...]
    # Whether it takes pieces from a zone that someone cannot see, and whether by their kind.
    reads_zones: bool
    names_pieces: bool
    # Whether it is only a variable, and so has that variable's secret.
    is_variable: bool
    # Gives the function that works it out from its locals, which is compiled when first needed.
    function: Callable[[], Callable[..., Any]]


class Display(NamedTuple):
    """A value that views work out, for those who may know it."""

    name: str
    # "game", "player" or "piece"; "attribute" for one as it is modified; "out" or "prompt".
    of: str
    site: Site
    # Whether the site takes that player or piece.
    has_subject: bool
    may_be_secret: bool
    # For one of a piece, the names of the zones in which it is shown. None is all of them.
    zones: frozenset[str] | None
    # For an attribute: each piece that gives something to it, with the zones in which it does.
    givers: tuple[tuple[int, frozenset[str]], ...]


class Sealed(NamedTuple):
    """A move chosen in secret. `values` are its picks, with the pieces that lay in its places."""

    seat: int
    move: Move
    values: tuple[Any, ...]


@dataclass
class Recall:
    """What seats remember, for a learned player. recall.py keeps it up to date."""

    # For each piece: the seats that know its zone though they cannot see in, and those that know
    # its place there too.
    known: list[int]
    placed: list[int]
    # For each piece: the faces that its hints leave possible, and the hints that it has fitted.
    could_be: list[int]
    pointed: list[int]
    hints: int
    # For each zone, whether anything may be remembered of its pieces.
    is_tracked: list[bool]
    # A ring of the latest events that all saw, and how many there have been. Each is a seat, the
    # key of its move or the piece that it gave up, and the seat that it picked.
    history: list[int]
    events: int
    # The viewers who have missed something that happened to the pieces, since the latest move.
    missed: int
    # For each of the layout's `hidden_values` and each seat, the key of what it was last shown.
    shown: list[int]


@dataclass(eq=False)
class Program:
    """One rule file, compiled for one set of options and one player count."""

    layout: Layout
    zones: list[list[int]]
    at: list[int]
    slots: list[Any]
    # A segment gives the next frame to run, or None at a decision or the end.
    segments: list[Callable[..., Frame | None]]
    frames: list[FrameInfo]
    decisions: list[Decision]
    start: Frame
    points: Callable[["Machine", int], tuple[Number, ...]]
    score: Callable[["Machine", int], Number]
    tie_breaks: Callable[["Machine", int], tuple[Number, ...]]
    wins: Callable[["Machine", int], bool]
    measures: Callable[["Machine"], tuple[Number, ...]]
    # For a strategy, a seat and a move: the first line that fits or NO_LINE, and the move's worth.
    rating: Callable[["Machine", int, int, Move], tuple[int, Number]]
    displays: list[Display]
    # For each source of points, the slots of the variables that it reads.
    source_slots: list[tuple[int, ...]]
    probes: list[Callable[["Machine"], Any]]
    forms: list[Form]
    # For diagnosis: the loops and rules that any game has entered.
    reached: set[object]
    # Turns an exception inside the rules into an error at the rule's line.
    explain: Callable[[Exception, object, Sequence[Move]], Exception]
    # Gives an Entry as native code, which is compiled when first asked for.
    natively: Callable[[Any], Any]
    # Given typed expressions from outside the rules: for any part of those or of the rules, a Site
    # and the locals that it takes.
    sites: Callable[[tuple[Any, ...]], Callable[[Any], tuple[Site, list[Any]]]]
    # These two serve learned players, and are made when first needed. The second gives the
    # functions behind `term_of`, `advice_on` and `preview`.
    find_observable: Callable[[], Observable]
    compile_terms: Callable[[], list[Callable[..., Any]]]

    @property
    def observable(self) -> Observable:
        return self.find_observable()

    def __reduce__(self) -> tuple[Any, ...]:
        return self.layout.remake_program()


class Listener(Protocol):
    def notify(self, machine: "Machine", event: Event) -> None:
        """Pieces that an event moves are still where they were."""


class Machine:
    """All that changes in a game: the pieces in each zone, the slots, chance and the call stack.

    Compiled rules take it as their first argument. State adds the history and the public API.
    """

    __slots__ = (
        "actor",
        "at",
        "chance",
        "depth",
        "frame",
        "history",
        "layout",
        "legal",
        "observer",
        "opener",
        "over",
        "program",
        "recall",
        "sealed",
        "slots",
        "stack",
        "work_left",
        "zones",
    )

    program: Program
    layout: Layout
    zones: list[list[int]]
    at: list[int]
    slots: list[Any]
    chance: Chance
    actor: int | None
    over: bool
    legal: tuple[Move, ...]
    # The frame that waits for a move, and those that wait for a call to return.
    frame: Frame
    stack: tuple[Frame, ...]
    # How many calls of things that use themselves are open.
    depth: int
    sealed: tuple[Sealed, ...]
    history: list[Move]
    opener: int | None
    work_left: int
    observer: Listener | None
    recall: Recall | None

    @classmethod
    def with_table(cls, zones: list[list[int]], at: list[int], slots: list[Any]) -> "Machine":
        """Enough of a game to work out an expression, once it has a `layout`."""
        machine = cls()
        machine.zones, machine.at, machine.slots = zones, at, slots
        machine.observer = machine.recall = None
        machine.depth, machine.work_left = 0, limits.WORK
        return machine

    @classmethod
    def blank(cls, program: Program) -> "Machine":
        """One to start or restore games in."""
        machine = cls.with_table([[] for _ in program.zones], [], [])
        machine.program, machine.layout = program, program.layout
        return machine

    @property
    def decision(self) -> Decision:
        decision = self.program.frames[self.frame[0]].decision
        assert decision is not None
        return self.program.decisions[decision]

    @property
    def is_offering(self) -> bool:
        return self.actor is not None and self.decision.is_offer


# Steps may overdraw the budget a little, so that a loop is blamed before the steps inside it.
OVERDRAFT = -limits.WORK // 4


@inlined
def spend(machine: Machine, work: int) -> None:
    machine.work_left -= work
    if machine.work_left < OVERDRAFT:
        raise faults.too_much_work()
