"""What happens in a game, as data. Knowledge, the log and views are made from these.

The rules give the first fields. The observer fills in those from the blank line on, which say who
may see what: each `audience` or `seen` is a mask of viewers.
"""

from typing import Any, NamedTuple, TypeAlias

from .layout import Shape
from .moves import Move
from .numbers import Number

# A piece, and the viewers who may know which it is.
Seen: TypeAlias = tuple[tuple[int, int], ...]


class Moved(NamedTuple):
    pieces: tuple[int, ...]
    target: int
    openly: bool = False
    from_top: bool = False
    at_random: bool = False

    sources: tuple[int, ...] = ()
    seen: Seen = ()
    count_audience: int = 0
    # Whether the line of the move that it belongs to says it already.
    implied: bool = False


class PiecesSwapped(NamedTuple):
    pieces: tuple[int, int]

    sources: tuple[int, ...] = ()
    seen: Seen = ()


class ZonesSwapped(NamedTuple):
    zones: tuple[int, int]


class ZonesPassed(NamedTuple):
    """The contents of each source go to its target, all at once."""

    sources: tuple[int, ...]
    targets: tuple[int, ...]


class PutUnder(NamedTuple):
    """Pieces that have just come to the top of a zone go under so many others."""

    pieces: tuple[int, ...]
    zone: int
    depth: int

    audience: int = 0


class Shuffled(NamedTuple):
    zone: int


class Turned(NamedTuple):
    """The observer makes one for each zone."""

    pieces: tuple[int, ...]
    face_up: bool

    zone: int = 0


class Attached(NamedTuple):
    piece: int
    host: int


class Arrived(NamedTuple):
    """The pieces that a step has moved, as its triggers are given them."""

    pieces: tuple[int, ...]


class Cleared(NamedTuple):
    """A variable of a piece or zone has gone back to its start."""

    slot: int


class PositionNoted(NamedTuple):
    """The values of the open variables have been added to those in this slot."""

    slot: int


class Triggered(NamedTuple):
    piece: int

    holder: int | None = None


class Hinted(NamedTuple):
    """`fitting` are all the pieces of the game that would be pointed at."""

    pieces: tuple[int, ...]
    fitting: tuple[int, ...]

    zone: int = 0
    places: tuple[int, ...] = ()


class Offered(NamedTuple):
    """No seat sees this, nor a pass that follows it."""

    seat: int
    can_react: bool


class Revealed(NamedTuple):
    """The observer makes one for each zone."""

    pieces: tuple[int, ...]
    seats: tuple[int, ...] | None

    zone: int = 0
    # Where in the zone they lie, and how many it holds.
    places: tuple[int, ...] = ()
    size: int = 0
    audience: int = 0


class VariableRevealed(NamedTuple):
    slot: int
    value: Any
    seats: tuple[int, ...] | None

    audience: int = 0


class Rolled(NamedTuple):
    seat: int | None
    die: tuple[Any, ...]
    # One face, or a tuple of them.
    result: Any
    secret: bool
    # Whether the dice are pieces, which lie in a zone.
    of_pieces: bool = False

    audience: int = 0


class LotDrawn(NamedTuple):
    items: tuple[Any, ...]
    item: Any
    kind: str
    secret: bool

    audience: int = 0


class Ranked(NamedTuple):
    seats: tuple[int, ...]
    measure: str
    keys: tuple[Number, ...]
    rolls: tuple[Number, ...]
    # Those who may know the keys.
    audience: int = -1


class TieRolled(NamedTuple):
    seats: tuple[int, ...]
    rolls: tuple[Number, ...]


class Scored(NamedTuple):
    seat: int
    points: Number
    source: int


class SaidValue(NamedTuple):
    value: Any
    shape: Shape
    audience: int


class Said(NamedTuple):
    parts: tuple[str | SaidValue, ...]
    audience: int


class Chose(NamedTuple):
    """`sealed` is for a move that is only noted, to be carried out with the others."""

    seat: int
    move: Move
    sealed: bool
    # The pieces of its picks, in order.
    seen: Seen
    # Who may know the picks that are not pieces, and what tells identical pieces apart.
    audience: int
    notes_audience: int
    # Who may know the arguments that its label names.
    given_audience: int = 0


class ChanceDrawn(NamedTuple):
    """An outcome as saves hold it. No seat sees this."""

    kind: str
    outcome: Any


Event: TypeAlias = (
    Moved
    | PiecesSwapped
    | ZonesSwapped
    | ZonesPassed
    | PutUnder
    | Shuffled
    | Turned
    | Attached
    | Arrived
    | Cleared
    | PositionNoted
    | Triggered
    | Hinted
    | Offered
    | Revealed
    | VariableRevealed
    | Rolled
    | LotDrawn
    | Ranked
    | TieRolled
    | Scored
    | Said
    | Chose
    | ChanceDrawn
)
