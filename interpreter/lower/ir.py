"""The lowered form. Every check, every charge of work and every call of the observer is in it.

A value changes nothing, and only an Apply can fail. Arithmetic is on whole numbers, and no
operand is nothing unless its operation says so.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple, TypeAlias

from ..runtime.core.faults import Fault
from ..runtime.core.layout import Shape
from ..typed.span import Span


@dataclass(eq=False, repr=False)
class Register:
    """A variable of one procedure. `traits` are those of inference.py."""

    name: str
    shape: Shape
    traits: int = 0
    # Holds this one's Secret in a watched game. A frame has both or neither.
    secret: "Register | None" = None
    # It is higher in a register that is made later.
    serial: int = field(default_factory=count().__next__)


class Const(NamedTuple):
    value: Any


class Slot(NamedTuple):
    """One of the game's variables or tallies."""

    number: "Value"


class Contents(NamedTuple):
    """The zone's own list, which changes with it."""

    zone: "Value"


class ZoneOf(NamedTuple):
    piece: "Value"


class Item(NamedTuple):
    items: "Value"
    key: "Value"


class Length(NamedTuple):
    items: "Value"


class Filled(NamedTuple):
    items: "Value"


class Binary(NamedTuple):
    """`+ - * % < <= > >= and or`; and `==` and `in`, which take nothing too."""

    sign: str
    left: "Value"
    right: "Value"


class Not(NamedTuple):
    condition: "Value"


class IsNothing(NamedTuple):
    value: "Value"


class Within(NamedTuple):
    """Whether a number is no further from 0 than the limit."""

    number: "Value"
    limit: int


class Select(NamedTuple):
    condition: "Value"
    then: "Value"
    otherwise: "Value"


class Pack(NamedTuple):
    items: "tuple[Value, ...]"


class Frozen(NamedTuple):
    """A copy of a list that nothing can change."""

    items: "Value"


class Apply(NamedTuple):
    """A call of a primitive's or an operation's body."""

    span: Span
    body: Callable[..., Any]
    arguments: "tuple[Value, ...]"
    takes_machine: bool = False


Value: TypeAlias = (
    Register
    | Const
    | Slot
    | Contents
    | ZoneOf
    | Item
    | Length
    | Filled
    | Binary
    | Not
    | IsNothing
    | Within
    | Select
    | Pack
    | Frozen
    | Apply
)
NOTHING, TRUE, FALSE = Const(None), Const(True), Const(False)


class Set(NamedTuple):
    target: Register
    value: Value


class Store(NamedTuple):
    slot: Value
    value: Value


class NewList(NamedTuple):
    target: Register


class Append(NamedTuple):
    target: Register
    value: Value
    # Whether the value is a list, whose items are appended.
    each: bool = False


class Do(NamedTuple):
    call: Apply


class Check(NamedTuple):
    """Unless the condition holds, raises what `fault` gives."""

    condition: Value
    fault: Apply


@dataclass(eq=False, repr=False)
class Charge:
    """Takes `work`, or that for each of `times`, from the budget, which must stay above `floor`."""

    span: Span
    floor: int
    fault: Callable[[], Fault]
    work: int = 0
    times: Value | None = None


class Nest(NamedTuple):
    """Goes a level into or out of something that uses itself, and checks the depth."""

    span: Span
    levels: int


class Observe(NamedTuple):
    """In a watched game, calls a method of the observer. In any other, the result is nothing."""

    method: Callable[..., Any]
    arguments: tuple[Value, ...]
    result: Register | None = None


class If(NamedTuple):
    condition: Value
    then: "list[Op]"
    otherwise: "list[Op]"


class Each(NamedTuple):
    item: Register
    items: Value
    body: "list[Op]"


class Loop(NamedTuple):
    body: "list[Op]"


class Break(NamedTuple):
    """Leaves the innermost Each or Loop."""


class Call(NamedTuple):
    """Of a procedure that is not framed, and so returns before any decision."""

    procedure: "Procedure"
    arguments: tuple[Value, ...]
    result: Register


class Return(NamedTuple):
    value: Value


class Jump(NamedTuple):
    segment: "Segment"


class Enter(NamedTuple):
    """Pushes a frame for `then`, and goes to a framed procedure."""

    procedure: "Procedure"
    arguments: tuple[Value, ...]
    then: "Segment"


class Leave(NamedTuple):
    """Pops a frame, and goes on there with these results."""

    results: tuple[Value, ...]


class Wait(NamedTuple):
    """Stops for a decision, with a frame for `then`."""

    player: Value
    moves: Value
    then: "Segment"


class Finish(NamedTuple):
    """The game is over."""


@dataclass(eq=False, repr=False)
class Label:
    """Names a Block."""

    used: bool = False


class Block(NamedTuple):
    label: Label
    body: "list[Op]"


class Exit(NamedTuple):
    label: Label


class Run(NamedTuple):
    """A call of a framed procedure. `loops` are those round it, for diagnosis."""

    procedure: "Procedure"
    arguments: tuple[Value, ...]
    results: tuple[Register, ...]
    loops: tuple[Span, ...]


class Decide(NamedTuple):
    player: Value
    moves: Value
    move: Register
    decision: int
    loops: tuple[Span, ...]


# An engine meets none of these: segments.py makes jumps and frames of them.
Unsplit: TypeAlias = Block | Exit | Run | Decide
Op: TypeAlias = (
    Set
    | Store
    | NewList
    | Append
    | Do
    | Check
    | Charge
    | Nest
    | Observe
    | If
    | Each
    | Loop
    | Break
    | Call
    | Return
    | Jump
    | Enter
    | Leave
    | Wait
    | Finish
    | Unsplit
)


@dataclass(eq=False, repr=False)
class Segment:
    """A stretch of a framed procedure. Every path through it ends by going elsewhere.

    Its frame is its number and the values of `saved`. A call adds its `results`, and a decision
    gives its `move`.
    """

    body: list[Op] = field(default_factory=list)
    number: int = 0
    saved: list[Register] = field(default_factory=list)
    results: tuple[Register, ...] = ()
    move: Register | None = None
    decision: int | None = None
    # Whether its frames are kept in the state: after a decision, or after a call.
    is_kept: bool = False
    loops: tuple[Span, ...] = ()
    cards: tuple[str, ...] = ()


@dataclass(eq=False, repr=False)
class Procedure:
    """A framed one may wait for decisions, and in the end is all `segments`, its entry first."""

    name: str
    parameters: list[Register]
    framed: bool
    body: list[Op] = field(default_factory=list)
    segments: list[Segment] = field(default_factory=list)
    # If it is a trigger, the cards that have it, for diagnosis.
    cards: tuple[str, ...] = ()
