"""What never changes during a game. All games of one rule file and player count share it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from .numbers import plain

# More than any game has seats, so that a number and a seat can be packed into one.
SEAT_CODES = 32


class Shape(NamedTuple):
    """What a value is: its kind, inside how many levels of list."""

    kind: str
    depth: int = 0


class Unseen(NamedTuple):
    """Stands for a piece in a move whose chooser cannot see it."""

    zone: int
    number: int
    back: str


def pieces_in(value: Any, depth: int) -> list[int]:
    """The pieces in a value that has `depth` levels of list round them."""
    if value is None:
        return []
    if depth == 1:
        return [piece for piece in value if piece is not None]
    return [piece for item in value for piece in pieces_in(item, depth - 1)] if depth else [value]


@dataclass(frozen=True)
class PieceInfo:
    name: str
    kind: str
    label: str
    back: str
    text: str
    colour: str
    shown: dict[str, Any]
    # For each attribute on its face, its heading and its value as players read them.
    printed: dict[str, tuple[str, str]]
    owner: int | None
    # The first piece that is identical to this one.
    twin: int
    # If it is a die, what it can show.
    sides: tuple[Any, ...] = ()
    # As in a Face of typed/declarations.py.
    former_label: str = ""

    @cached_property
    def lists(self) -> list[str]:
        """Those of `shown` that are lists."""
        return [name for name, value in self.shown.items() if isinstance(value, tuple)]

    @cached_property
    def described(self) -> dict[str, Any]:
        """The keys that a view gives it. Those that hold None here are filled in each time."""
        words = {"name": self.name, "kind": self.kind, "label": self.label}
        more = {"text": self.text, "colour": self.colour, "owner": self.owner}
        return {**words, "attributes": None, "printed": None, **more}


@dataclass(frozen=True)
class ZoneInfo:
    name: str
    owner: int | None
    number: int
    layout: str
    columns: int
    sees: int
    in_middle: bool = False
    may_run_out: bool = False
    is_open: bool = False
    as_needed: bool = False
    # For each piece, the pile that it would lie in here, if the zone is laid out in piles.
    piles: tuple[int, ...] = ()

    @cached_property
    def key(self) -> str:
        owner = "" if self.owner is None else f"p{self.owner + 1}."
        return f"{owner}{self.name}{f' {self.number}' if self.number else ''}"

    @cached_property
    def title(self) -> str:
        return self.name.replace("_", " ") + (f" {self.number}" if self.number else "")

    @cached_property
    def described(self) -> dict[str, Any]:
        """What a view says of it, whatever it holds."""
        names = ("key", "name", "title", "owner", "layout", "columns", "in_middle", "as_needed")
        return {name: getattr(self, name) for name in names}


class Role:
    """The variables that the language keeps itself."""

    # Of a piece: what it is attached to, whether it is turned up, and what a die shows.
    HOST, FACE_UP, FACE = "host", "face up", "face"
    # An action's argument, or some other note that no view shows.
    INTERNAL = "internal"
    # What one of the author's measures has come to. No rule reads it, and no seat is shown it.
    MEASURE = "measure"
    # These say how a piece lies, and not what it is. They end when it goes to another zone's name.
    OF_THE_PLACE = (HOST, FACE_UP)


@dataclass(frozen=True)
class StateInfo:
    """A variable of each piece or of each zone. Its slots run on from `first`."""

    name: str
    first: int
    shape: Shape
    quiet: bool
    role: str
    is_of_the_place: bool
    # For each zone, whether a piece keeps it there, or whether the zone has it.
    zones: tuple[bool, ...]


@dataclass(frozen=True)
class VariableInfo:
    name: str
    owner: int | None
    slot: int
    shape: Shape
    sees: int
    quiet: bool
    rolled: bool
    # What a bot may take it to be, and what its author says that it can be.
    possible: tuple[Any, ...]
    allowed: frozenset[Any]
    role: str = ""
    # If it is a piece's own, that piece.
    piece: int | None = None


@dataclass(eq=False)
class Layout:
    """The names and fixed facts behind the numbers of a game's seats, pieces, zones and slots.

    Viewers are numbered: the seats, then a spectator, then a *referee*, who sees everything.
    A set of viewers is a bit mask.
    """

    title: str
    names: tuple[str, ...]
    players: int
    teams: tuple[tuple[int, ...], ...]
    pieces: list[PieceInfo]
    # The last zone holds what is set aside, and is never shown.
    zones: list[ZoneInfo]
    # Those of the game and of its players, which a view lists.
    variables: list[VariableInfo]
    sources: list[tuple[str, bool]]
    lowest_wins: bool
    # How players see a word, where that is not just the word with spaces for '_'.
    spellings: dict[str, str]
    # Whether winning goes by a rule and not by the score, so that any number can win outright.
    wins_by_rule: bool = False
    unlisted_variables: list[VariableInfo] = field(default_factory=list)
    piece_states: list[StateInfo] = field(default_factory=list)
    zone_states: list[StateInfo] = field(default_factory=list)
    # For each attribute that a hint can be about, how it reads on each piece.
    hinted: dict[str, list[str]] = field(default_factory=dict)
    # For each attribute that can be modified, its value as printed on each piece.
    printed_values: dict[str, list[Any]] = field(default_factory=dict)
    first_tally: int = 0
    # The names of the author's measures and strategies; and the one for playouts, or -1.
    measures: tuple[str, ...] = ()
    strategies: tuple[str, ...] = ()
    playout_strategy: int = -1
    # The words that picks and variables are known to hold, so that each has a number.
    words: tuple[Any, ...] = ()
    # The zones in which the rules can tell identical pieces apart by where they lie.
    ordered_zones: tuple[bool, ...] = ()
    # Whether the others may not see a move being made: players choose together, or react.
    has_unseen_moves: bool = False
    labels_name_arguments: bool = False
    # How pickle makes the program that this belongs to again, as compiled rules do not pickle.
    remake_program: Callable[[], tuple[Any, ...]] = tuple

    def __reduce__(self) -> tuple[Any, ...]:
        return _layout_of, self.remake_program()

    @cached_property
    def seats(self) -> int:
        return len(self.names)

    @property
    def spectator(self) -> int:
        return self.seats

    @cached_property
    def referee(self) -> int:
        return self.seats + 1

    @cached_property
    def everyone(self) -> int:
        return (1 << self.seats + 2) - 1

    @cached_property
    def sides(self) -> list[tuple[int, ...]]:
        """Each team once. A player without partners is a side alone."""
        return list(dict.fromkeys(self.teams))

    @property
    def player_sides(self) -> list[tuple[int, ...]]:
        """Without those of dummies."""
        return [side for side in self.sides if side[0] < self.players]

    @property
    def has_partners(self) -> bool:
        return len(self.sides) < self.seats

    @cached_property
    def is_hand(self) -> list[bool]:
        return [zone.layout == "hand" for zone in self.zones]

    @cached_property
    def grids(self) -> list[int]:
        return [number for number, zone in enumerate(self.zones) if zone.columns]

    @cached_property
    def is_held(self) -> list[bool]:
        """Whether others cannot tell from where in the zone a piece is taken."""
        return [
            zone.layout == "hand"
            or (zone.layout == "row" and self._is_private(zone) and len(self.pieces_by_back) == 1)
            for zone in self.zones
        ]

    def _is_private(self, zone: ZoneInfo) -> bool:
        return zone.owner is not None and zone.sees == self.mask([zone.owner])

    @cached_property
    def twins(self) -> list[int]:
        return [piece.twin for piece in self.pieces]

    @cached_property
    def face_numbers(self) -> list[int]:
        """For each piece. Copies share a number, also those in the sets of different players."""
        numbers: dict[tuple[str, str], int] = {}
        return [numbers.setdefault((p.kind, p.name), len(numbers)) for p in self.pieces]

    @cached_property
    def pieces_by_name(self) -> dict[str, list[int]]:
        """Under their names, and under their keys."""
        found: dict[str, list[int]] = {}
        for number, piece in enumerate(self.pieces):
            for name in {piece.name, self.piece_key(number)}:
                found.setdefault(name, []).append(number)
        return found

    @cached_property
    def pieces_by_back(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for number, piece in enumerate(self.pieces):
            found.setdefault(piece.back, []).append(number)
        return found

    @cached_property
    def later_twins(self) -> frozenset[int]:
        return frozenset(piece for piece, twin in enumerate(self.twins) if piece != twin)

    @cached_property
    def labels(self) -> list[str]:
        return [piece.label for piece in self.pieces]

    @cached_property
    def has_namesakes(self) -> bool:
        return len(set(self.labels)) < len(self.pieces)

    @cached_property
    def has_unlike_namesakes(self) -> bool:
        """Whether two pieces have one label without being identical."""
        return len(set(self.labels)) < len(set(self.twins))

    @cached_property
    def dice(self) -> frozenset[int]:
        return frozenset(number for number, piece in enumerate(self.pieces) if piece.sides)

    @cached_property
    def sides_of(self) -> list[tuple[Any, ...]]:
        return [piece.sides for piece in self.pieces]

    @cached_property
    def zone_names(self) -> list[str]:
        return [zone.name for zone in self.zones]

    def _first_slot(self, role: str) -> int:
        """-1 if the game has no such variable."""
        return next((state.first for state in self.piece_states if state.role == role), -1)

    @cached_property
    def first_host(self) -> int:
        return self._first_slot(Role.HOST)

    @cached_property
    def first_face_up(self) -> int:
        return self._first_slot(Role.FACE_UP)

    @cached_property
    def first_face(self) -> int:
        return self._first_slot(Role.FACE)

    @cached_property
    def slots_of_places(self) -> list[int]:
        """The first slot of each variable that says how a piece lies, such as face up."""
        return [state.first for state in self.piece_states if state.is_of_the_place]

    @cached_property
    def face_shape(self) -> Shape:
        return next(state.shape for state in self.piece_states if state.role == Role.FACE)

    @cached_property
    def piece_variables(self) -> list[VariableInfo]:
        """Those that hold pieces."""
        every = self.variable_at.values()
        return [v for v in every if v.shape.kind == "piece" and v.role != Role.INTERNAL]

    @cached_property
    def open_slots(self) -> list[int]:
        """Of the variables that all can see, and the points. A piece in one may be hidden."""
        slots = [
            v.slot
            for v in self.variable_at.values()
            if v.sees == self.everyone
            and v.shape.kind != "piece"
            and v.role not in (Role.INTERNAL, Role.MEASURE)
        ]
        return [*slots, *range(self.first_tally, self.tally(self.seats, 0))]

    @cached_property
    def variable_outlines(self) -> list[tuple[int, int, int, bool]]:
        """For each that views list: its slot, its viewers, its levels of list, and if of pieces."""
        return [(v.slot, v.sees, v.shape.depth, v.shape.kind == "piece") for v in self.variables]

    @cached_property
    def hidden_values(self) -> list[tuple[int, int]]:
        """For each hidden variable that holds no pieces: its slot, and its levels of list."""
        outlines = self.variable_outlines
        return [
            (s, depth)
            for s, sees, depth, pieces in outlines
            if sees != self.everyone and not pieces
        ]

    @cached_property
    def measure_slots(self) -> list[int]:
        return [v.slot for v in self.unlisted_variables if v.role == Role.MEASURE]

    @cached_property
    def variable_at(self) -> dict[int, VariableInfo]:
        return {variable.slot: variable for variable in self.variables + self.unlisted_variables}

    def with_dummies(self, kinds: Sequence[str]) -> list[str]:
        """Who plays every seat, given who plays each player's."""
        return [*kinds, *["dummy"] * (self.seats - self.players)]

    def mask(self, seats: Sequence[int] | None) -> int:
        if seats is None:
            return self.everyone
        return sum(1 << seat for seat in {*seats, self.referee})

    def tally(self, seat: int, source: int) -> int:
        return self.first_tally + seat * len(self.sources) + source

    def piece_key(self, piece: int) -> str:
        info = self.pieces[piece]
        return info.name if info.owner is None else f"{info.name}@{info.owner + 1}"

    def meaning(self, value: Any, shape: Shape) -> Any:
        """A value as plain data that does not depend on how pieces and zones are numbered."""
        if value is None:
            return None
        if shape.depth:
            return [self.meaning(item, Shape(shape.kind, shape.depth - 1)) for item in value]
        if isinstance(value, Unseen):
            return f"hidden {self.zones[value.zone].key} {value.number}"
        if shape.kind == "piece":
            return self.pieces[value].name
        if shape.kind == "player":
            return f"p{value + 1}"
        if shape.kind == "zone":
            return self.zones[value].key
        if shape.kind == "place":
            return f"{self.zones[value[0]].key} {value[1] + 1}"
        return plain(value)


def _layout_of(make_program: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    return make_program(*arguments).layout
