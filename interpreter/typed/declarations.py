"""What a game is made of: pieces, zones, variables, seats and options."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..source.base.problems import Place, Problem
from .types import Atom, Printed, Type

MOST_PIECES = 20_000


@dataclass(eq=False, repr=False)
class Face:
    """What is printed on a piece. Copies of a piece share one face."""

    name: str
    component: "Component"
    place: Place
    label: str
    attributes: dict[str, Printed]
    places: dict[str, Place]
    count: int = 1
    text: str = ""
    colour: str = ""
    # Attributes as players see them, where that is not just their value in words.
    shown: dict[str, str] = field(default_factory=dict)
    # The attributes that it has only from its component's `defaults`.
    by_default: set[str] = field(default_factory=set)
    # If it is a die, what it can show.
    sides: tuple[Atom, ...] = ()
    # The attributes in which it differs from what its label stands for.
    also_shows: list[str] = field(default_factory=list)
    # Its label before its values were changed, by which a scenario may still call it.
    former_label: str = ""

    @property
    def shows(self) -> list[str]:
        return list(dict.fromkeys([*self.component.shows, *self.also_shows]))


class AbilityOutline(NamedTuple):
    """What the trial games need to know of a `whenever` or a `gives`."""

    name: str
    place: Place
    faces: list[Face]
    zones: frozenset[str]
    is_after: bool


def tags_of(face: Face, attribute: str) -> tuple[Atom, ...]:
    """One value counts as a list of one."""
    value = face.attributes.get(attribute)
    return value if isinstance(value, tuple) else () if value is None else (value,)


@dataclass(eq=False, repr=False)
class Component:
    name: str
    per_player: bool
    back: str
    start: str
    headings: dict[str, str]
    shape: str = "card"
    faces: list[Face] = field(default_factory=list)
    shows: list[str] = field(default_factory=list)
    # Faces that lack an attribute which rules read. That is wrong only if `only` keeps them.
    incomplete: dict[Face, Problem] = field(default_factory=dict)
    # The names that its list gives as null, and that its `every` does not make.
    not_found: list[str] = field(default_factory=list)

    def heading(self, attribute: str) -> str:
        return self.headings.get(attribute) or attribute.replace("_", " ")


@dataclass(eq=False, repr=False)
class Zone:
    name: str
    per_player: bool
    seen_by: str
    layout: str
    columns: int
    count: int
    in_middle: bool
    may_run_out: bool
    # Whether its numbered zones exist only while they hold something.
    as_needed: bool = False
    piles_by: str = ""


@dataclass(eq=False, repr=False)
class Variable:
    name: str
    type: Type
    # "player", "piece" or "zone", if each has its own.
    each: str = ""
    seen_by: str = "all"
    quiet: bool = True
    one_of: tuple[Atom, ...] = ()
    # The faces of the dice that are rolled into it.
    faces: tuple[Atom, ...] = ()
    # The zones in which a piece keeps it, or that have it. None is all of them.
    zones: frozenset[str] | None = None
    # For one that the language keeps itself: a Role of runtime/core/layout.py.
    role: str = ""

    @property
    def per_player(self) -> bool:
        return self.each == "player"

    @property
    def is_hidden(self) -> bool:
        return self.seen_by != "all"


@dataclass(eq=False, repr=False)
class Seating:
    fewest: int
    most: int
    usual: int
    names: list[str]
    dummy_name: str
    dummies_up_to: int
    place: Place


@dataclass(eq=False, repr=False)
class Option:
    name: str
    default: Atom
    type: Type
    lowest: float | None
    highest: float | None
    one_of: tuple[Atom, ...]
    whole: bool
    place: Place
