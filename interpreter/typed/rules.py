"""A whole game's typed rules."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from .declarations import AbilityOutline, Component, Face, Option, Seating, Variable, Zone
from .expressions import Expr, Local, node
from .span import Span
from .steps import Action, Procedure
from .types import Atom


class PointSource(NamedTuple):
    name: str
    worth: Expr | None


class Scoring(NamedTuple):
    player: Local
    sources: list[PointSource]
    lowest_wins: bool
    tie_breaks: list[Expr]
    # Whether the player has won, where that does not go by the score.
    wins: Expr | None

    @property
    def worths(self) -> list[Expr]:
        return [source.worth for source in self.sources if source.worth]

    @property
    def expressions(self) -> list[Expr]:
        return [*self.worths, *self.tie_breaks, *filter(None, [self.wins])]


class Shown(NamedTuple):
    """A value that views work out. `of` is as in a Display of runtime/core/machine.py."""

    name: str
    of: str
    value: Expr
    # For one of a piece, the zones in which it is shown. None is all of them.
    zones: frozenset[str] | None = None
    # For an attribute: each face that gives something to it, with the zones in which it does.
    givers: tuple[tuple[Face, frozenset[str]], ...] = ()


class Preference(NamedTuple):
    """One action of a strategy's line. Its expressions use that action's player and picks."""

    line: int
    action: Action
    condition: Expr | None
    # Of the moves that fit the line, those with the highest are preferred.
    worth: Expr | None
    span: Span


class Strategy(NamedTuple):
    name: str
    preferences: list[Preference]
    in_playouts: bool
    # From a bundled game, under a variant of an author's own.
    is_inherited: bool
    span: Span

    @property
    def expressions(self) -> list[Expr]:
        return [part for p in self.preferences for part in (p.condition, p.worth) if part]


class Copies(NamedTuple):
    """How many sets are in the game, as an expression of each piece."""

    piece: Local
    sets: Expr


@node
class Rules:
    """They are the same for all options and any number of players."""

    name: str
    seating: Seating
    teams: Expr | None
    options: dict[str, Option]
    components: list[Component]
    copies: dict[Component, Copies]
    dice: dict[str, tuple[Atom, ...]]
    zones: list[Zone]
    # Each with its start value.
    variables: dict[Variable, Expr]
    # The variable that is 1 or -1, if any step changes the direction of play.
    direction: Variable | None
    play: Procedure
    play_span: Span
    scoring: Scoring
    shown: list[Shown]
    strategies: list[Strategy]
    # Each one's value at the end, and then 1, or 0 if this game gave it none.
    measures: dict[str, tuple[Expr, Expr]]
    # The attributes that hints are about.
    hinted: list[str]
    triggers: list[AbilityOutline]
    modifiers: list[AbilityOutline]
    # What the game uses, as a section and a name.
    used: set[tuple[str, str]]
    # How players see each word that a card list spells in a way of its own.
    spellings: dict[str, str]
    # Under the keys that language/sections/pictures.py gives them.
    pictures: dict[str, Path]

    @cached_property
    def hidden_zones(self) -> frozenset[str]:
        return frozenset(zone.name for zone in self.zones if zone.seen_by != "all")
