"""What never changes during a game. All games of one rule file and player count share it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from .numbers import plain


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

    @property
    def key(self) -> str:
        owner = "" if self.owner is None else f"p{self.owner + 1}."
        return f"{owner}{self.name}{f' {self.number}' if self.number else ''}"

    @property
    def title(self) -> str:
        return self.name.replace("_", " ") + (f" {self.number}" if self.number else "")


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


@dataclass(eq=False)
class Layout:
    """Viewers are numbered: the seats, then a spectator, then one who sees everything.

    A set of viewers is a bit mask.
    """

    title: str
    names: tuple[str, ...]
    players: int
    teams: tuple[tuple[int, ...], ...]
    pieces: list[PieceInfo]
    # The last zone holds what is set aside, and is never shown.
    zones: list[ZoneInfo]
    variables: list[VariableInfo]
    sources: list[tuple[str, bool]]
    lowest_wins: bool
    # How players see a word, where that is not just the word with spaces for '_'.
    spellings: dict[str, str]
    first_tally: int = 0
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
    def has_partners(self) -> bool:
        return len(self.sides) < self.seats

    @cached_property
    def is_hand(self) -> list[bool]:
        return [zone.layout == "hand" for zone in self.zones]

    @cached_property
    def twins(self) -> list[int]:
        return [piece.twin for piece in self.pieces]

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
    def piece_variables(self) -> list[VariableInfo]:
        return [variable for variable in self.variables if variable.shape.kind == "piece"]

    @cached_property
    def variable_at(self) -> dict[int, VariableInfo]:
        return {variable.slot: variable for variable in self.variables}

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
