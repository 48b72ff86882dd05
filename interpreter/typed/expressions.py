"""Typed expressions. None changes the game."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeAlias, TypeVar, dataclass_transform

from .declarations import Variable, Zone
from .primitives import Primitive
from .span import Span, Written
from .types import Type

T = TypeVar("T")


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def node(kind: type[T]) -> type[T]:
    return dataclass(eq=False, repr=False)(kind)


@node
class Local:
    """A name for a value. It is never given another, except by a loop."""

    name: str
    type: Type


@node
class Term:
    """A term, checked for one list of argument types."""

    name: str
    parameters: list[Local]
    # The current player, if the body needs one.
    player: Local | None
    type: Type
    body: "Expr"
    recursive: bool = False
    reads_state: bool = True


@node
class Expression:
    """What all kinds have. Match on `Expr`, so that mypy finds a kind that is left out."""

    span: Span
    type: Type
    # None if the language has put it in. Only explanations read it.
    written: Written | None = field(default=None, kw_only=True)

    @cached_property
    def parts(self) -> "tuple[Expr, ...]":
        return tuple(self._parts())

    def _parts(self) -> "Iterator[Any]":
        names: tuple[str, ...] = self.__match_args__
        for name in names[2:]:
            value = getattr(self, name)
            if isinstance(value, Expression):
                yield value
            elif isinstance(value, list):
                yield from value

    @cached_property
    def free(self) -> frozenset[Local]:
        """The locals that it uses and does not bind."""
        if isinstance(self, Use):
            return frozenset([self.local])
        found = frozenset[Local]().union(*(part.free for part in self.parts))
        return found - {self.local} if isinstance(self, Bind | Filter | Map | FlatMap) else found

    @cached_property
    def reads_state(self) -> bool:
        if isinstance(self, READS_STATE):
            return True
        by_term = isinstance(self, TermCall) and self.term.reads_state
        return by_term or any(part.reads_state for part in self.parts)


@node
class Constant(Expression):
    """An exact number, a word, true, false, nothing, a seat, or a tuple of these."""

    value: Any


@node
class OptionValue(Expression):
    """An option's value in this game."""

    name: str


@node
class Use(Expression):
    """A local's value."""

    local: Local


@node
class VariableValue(Expression):
    """A variable's value, which a step can also assign to. Its owner is a player, piece or zone."""

    variable: Variable
    owner: "Expr | None"


@node
class SlotOf(Expression):
    """Which variable this is, for an operation on the variable itself."""

    variable: Variable
    owner: "Expr | None"


@node
class ZoneNamed(Expression):
    """A zone, or the list of them if they are numbered."""

    zone: Zone
    owner: "Expr | None"


@node
class Contents(Expression):
    """A zone's pieces, the top last. With `or_empty`, nothing counts as an empty zone."""

    zone: "Expr"
    or_empty: bool = False


@node
class PiecesOf(Expression):
    """All of a component's pieces, or with no component all the game's, wherever they are."""

    component: str


@node
class Attribute(Expression):
    """What is printed on a piece. That includes its `name`, `kind`, `owner` and `colour`."""

    piece: "Expr"
    name: str


@node
class ZoneOf(Expression):
    """The zone that a piece is in."""

    piece: "Expr"


@node
class ZoneFact(Expression):
    """Whose zone this is, what it is called, or whether everyone sees into it."""

    zone: "Expr"
    fact: Literal["owner", "name", "is_open"]


@node
class Players(Expression):
    """Every seat; or, with `one_of_each_team`, the first of each side."""

    one_of_each_team: bool = False


@node
class SeatFact(Expression):
    """A player's `team`, `opponents`, `others`, `partner`, `dummy` or `seat`."""

    player: "Expr"
    fact: str


@node
class Neighbour(Expression):
    """The player so many seats on, in the direction of play."""

    player: "Expr"
    seats: "Expr"


@node
class TurnOrder(Expression):
    """Every seat from this one on, in the direction of play."""

    first: "Expr"


@node
class Score(Expression):
    """The points of a player's side."""

    player: "Expr"


@node
class Arithmetic(Expression):
    """Exact, and checked against the limit on numbers."""

    sign: Literal["+", "-", "*", "/", "mod"]
    left: "Expr"
    right: "Expr"


@node
class Compare(Expression):
    """The order of two numbers: `<`, `<=`, `>` or `>=`."""

    sign: str
    left: "Expr"
    right: "Expr"


@node
class Equal(Expression):
    """Of two single things, either of which may be nothing."""

    left: "Expr"
    right: "Expr"


@node
class In(Expression):
    """Whether a list holds an item."""

    item: "Expr"
    items: "Expr"


@node
class Not(Expression):
    """As in any condition, nothing counts as false."""

    condition: "Expr"


@node
class Logic(Expression):
    """The right side is worked out only if it matters."""

    word: Literal["and", "or"]
    left: "Expr"
    right: "Expr"


@node
class Conditional(Expression):
    """Only one branch is worked out."""

    condition: "Expr"
    then: "Expr"
    otherwise: "Expr"


@node
class Otherwise(Expression):
    """The first, unless that is nothing or an empty list."""

    first: "Expr"
    second: "Expr"


@node
class Present(Expression):
    """A value that must not be nothing, or a list none of whose items may be.

    With `unless_alone`, the item of a list of one may.
    """

    value: "Expr"
    unless_alone: bool = False


@node
class Single(Expression):
    """One thing as a list of one, and nothing as an empty list."""

    item: "Expr"


@node
class Join(Expression):
    """Lists, one after another."""

    lists: "list[Expr]"


@node
class Bind(Expression):
    """Works `value` out once, for `body`."""

    local: Local
    value: "Expr"
    body: "Expr"


@node
class Filter(Expression):
    """The items for which `body` holds."""

    local: Local
    items: "Expr"
    body: "Expr"


@node
class Map(Expression):
    """`body` for each item."""

    local: Local
    items: "Expr"
    body: "Expr"


@node
class FlatMap(Expression):
    """The lists that `body` gives for each item, one after another."""

    local: Local
    items: "Expr"
    body: "Expr"


@node
class Count(Expression):
    """A list's length."""

    items: "Expr"


@node
class Exists(Expression):
    """Whether a list has any item. Of a Filter, it stops at the first."""

    items: "Expr"


@node
class Sum(Expression):
    """Of a list of numbers."""

    items: "Expr"


@node
class Apply(Expression):
    """A call of a primitive."""

    primitive: Primitive
    arguments: "list[Expr]"


@node
class TermCall(Expression):
    """`player` is there if the term may need the current player."""

    term: Term
    arguments: "list[Expr]"
    player: "Expr | None"


READS_STATE = (Contents, VariableValue, ZoneOf, Score, Neighbour, TurnOrder)
Expr: TypeAlias = (
    Constant
    | OptionValue
    | Use
    | VariableValue
    | SlotOf
    | ZoneNamed
    | Contents
    | PiecesOf
    | Attribute
    | ZoneOf
    | ZoneFact
    | Players
    | SeatFact
    | Neighbour
    | TurnOrder
    | Score
    | Arithmetic
    | Compare
    | Equal
    | In
    | Not
    | Logic
    | Conditional
    | Otherwise
    | Present
    | Single
    | Join
    | Bind
    | Filter
    | Map
    | FlatMap
    | Count
    | Exists
    | Sum
    | Apply
    | TermCall
)
