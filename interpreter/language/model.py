"""The typed rules: what a back end needs to play a game, with nothing of YAML or Python.

Terms, phases, rules and effects are already written out where they are used.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

from ..source.document import Atom, Mapping, Node
from ..source.problems import Place, Problem
from .syntax import Span
from .types import Type

_READS_STATE = frozenset(["contents", "variable", "score", "holder", "next", "turn_order"])


@dataclass(eq=False)
class Local:
    name: str
    type: Type


class Expr:
    """An expression. `op` says what is done with `args`, and `value` is its fixed operand.

    `bind`, `filter`, `map` and `flatmap` give the Local in `value` to their second argument.
    """

    __slots__ = ("args", "free", "op", "reads_state", "size", "span", "type", "value")

    def __init__(self, op: str, type: Type, span: Span, *args: "Expr", value: Any = None) -> None:
        self.op, self.type, self.span, self.args, self.value = op, type, span, args, value
        self.size: int = 1 + sum(arg.size for arg in args)
        self.reads_state: bool = op in _READS_STATE or any(arg.reads_state for arg in args)
        self.free: frozenset[Local] = frozenset().union(*(arg.free for arg in args))
        if isinstance(value, Local):
            self.free = self.free | {value} if op == "local" else self.free - {value}

    def walk(self) -> Iterator["Expr"]:
        pending = [self]
        while pending:
            expr = pending.pop()
            yield expr
            pending += expr.args


@dataclass(eq=False)
class Face:
    """What is printed on a piece. Copies of a piece share one face."""

    name: str
    component: "Component"
    place: Place
    label: str
    attributes: dict[str, Atom]
    places: dict[str, Place]
    count: int = 1
    text: str = ""
    colour: str = ""
    effect: Node | None = None
    # Attributes as players see them, where that is not just their value in words.
    shown: dict[str, str] = field(default_factory=dict)
    # The attributes that it has only from its component's `defaults`.
    by_default: set[str] = field(default_factory=set)


@dataclass(eq=False)
class Component:
    name: str
    definition: Mapping
    per_player: bool
    back: str
    start: str
    faces: list[Face] = field(default_factory=list)
    shows: list[str] = field(default_factory=list)
    # How many sets are in the game, as an expression of the piece `subject`.
    copies: Expr | None = None
    subject: Local | None = None
    # Faces that lack an attribute which rules read. That is wrong only if `only` keeps them.
    incomplete: dict[Face, Problem] = field(default_factory=dict)

    @cached_property
    def _headings(self) -> dict[str, str]:
        headings = self.definition.section("headings")
        return {name: headings.text(name) for name in headings.entries}

    def heading(self, attribute: str) -> str:
        return self._headings.get(attribute) or attribute.replace("_", " ")


@dataclass(eq=False)
class Zone:
    name: str
    per_player: bool
    seen_by: str
    layout: str
    definition: Mapping
    columns: int = 0
    count: int = 0


@dataclass(eq=False)
class Variable:
    name: str
    type: Type
    per_player: bool = False
    seen_by: str = "all"
    quiet: bool = True
    start: Expr | None = None
    one_of: tuple[Atom, ...] = ()
    rolled: bool = False


@dataclass(eq=False)
class Label:
    """Marks a Block that an Exit can leave."""

    used: bool = False


@dataclass(eq=False)
class Pick:
    local: Local
    source: Expr
    count: Expr | None
    where: Expr | None
    if_any: bool
    by_place: bool


@dataclass(eq=False)
class Offer:
    """An action, as it is offered at one point of the game."""

    name: str
    label: str
    labelled: bool
    secret: bool
    last_resort: bool
    when: Expr | None
    picks: list[Pick]
    body: list["Step"]


@dataclass(eq=False)
class Let:
    span: Span
    local: Local
    value: Expr


@dataclass(eq=False)
class Assign:
    span: Span
    target: Expr
    value: Expr


@dataclass(eq=False)
class If:
    span: Span
    condition: Expr
    then: list["Step"]
    otherwise: list["Step"] = field(default_factory=list)


@dataclass(eq=False)
class While:
    span: Span
    condition: Expr
    body: list["Step"]


@dataclass(eq=False)
class For:
    span: Span
    local: Local
    items: Expr
    body: list["Step"]


@dataclass(eq=False)
class Block:
    span: Span
    label: Label
    body: list["Step"]


@dataclass(eq=False)
class Exit:
    span: Span
    label: Label


@dataclass(eq=False)
class Ask:
    """A decision. A sealed one is only noted, and carried out by the next Unseal."""

    span: Span
    player: Local
    offers: list[Offer]
    otherwise: list["Step"] | None
    sealed: bool = False


@dataclass(eq=False)
class Unseal:
    span: Span
    player: Local
    offers: list[Offer]


@dataclass(eq=False)
class Effect:
    """One of the runtime's operations on pieces, dice and points."""

    span: Span
    name: str
    args: tuple[Expr, ...]
    result: Local | None = None


@dataclass(eq=False)
class Say:
    span: Span
    parts: list[str | Expr]
    audience: Expr | None
    openly: bool


@dataclass(eq=False)
class Shown:
    """Does nothing. It marks a value that the next step shows to everyone."""

    span: Span
    value: Expr


Step: TypeAlias = (
    Let | Assign | If | While | For | Block | Exit | Ask | Unseal | Effect | Say | Shown
)


def inner_steps(step: Step) -> list[Step]:
    match step:
        case If():
            return step.then + step.otherwise
        case While() | For() | Block():
            return step.body
        case Ask():
            offers = [] if step.sealed else step.offers
            return [inner for offer in offers for inner in offer.body] + (step.otherwise or [])
        case Unseal():
            return [inner for offer in step.offers for inner in offer.body]
    return []


def own_expressions(step: Step) -> list[Expr]:
    found: list[Any] = []
    for value in vars(step).values():
        found += value if isinstance(value, list | tuple) else [value]
    for offer in step.offers if isinstance(step, Ask) else ():
        found += [offer.when, *(e for p in offer.picks for e in (p.source, p.count, p.where))]
    return [value for value in found if isinstance(value, Expr)]


def walk_steps(steps: list[Step]) -> Iterator[Step]:
    pending = steps[::-1]
    while pending:
        step = pending.pop()
        yield step
        pending += inner_steps(step)[::-1]


@dataclass(eq=False)
class PointSource:
    name: str
    worth: Expr | None
    public: bool


@dataclass(eq=False)
class Scoring:
    player: Local
    sources: list[PointSource]
    lowest_wins: bool
    tie_breaks: list[Expr]


@dataclass(eq=False)
class Seating:
    fewest: int
    most: int
    usual: int
    names: list[str]
    dummy_name: str
    dummies_up_to: int
    place: Place
    teams: Expr | None = None


@dataclass(eq=False)
class Option:
    name: str
    default: Atom
    type: Type
    lowest: float | None
    highest: float | None
    one_of: tuple[Atom, ...]
    whole: bool
    place: Place


@dataclass(eq=False)
class Rules:
    name: str
    seating: Seating
    options: dict[str, Option]
    components: list[Component]
    dice: dict[str, tuple[Atom, ...]]
    zones: list[Zone]
    variables: list[Variable]
    direction: Variable | None
    play: list[Step]
    scoring: Scoring
    used: set[tuple[str, str]]
    # How players see each word that a card list spells in a way of its own.
    spellings: dict[str, str]
