"""Typed steps: the few kinds that every step of the language is made of."""

from dataclasses import field
from typing import TypeAlias

from .declarations import Face
from .expressions import Expr, Local, VariableValue, node
from .primitives import Operation
from .span import Span

# Names that no rule file can use. A Block with the first takes a NextTurn; an Exit to the second
# is made by a player who has no legal move.
NEXT_TURN, NO_MOVE = "the next turn", "no legal move"


@node
class Procedure:
    """A phase, an effect or an action's steps, checked for one list of argument types."""

    name: str
    parameters: list[Local]
    player: Local | None
    body: "list[Step]"
    recursive: bool = False
    # The names of the blocks round its callers that it may end, and perhaps NEXT_TURN.
    escapes: frozenset[str] = frozenset()
    # If it is a trigger, the labels of the cards that have it.
    cards: tuple[str, ...] = ()


@node
class Pick:
    """With `by_place`, a move names the places of its pieces in a grid."""

    local: Local
    source: Expr
    count: Expr | None
    where: Expr | None
    if_any: bool
    by_place: bool


@node
class Action:
    """Its procedure takes its picks, and has the same `player`."""

    name: str
    label: str
    labelled: bool
    secret: bool
    last_resort: bool
    player: Local
    when: Expr | None
    picks: list[Pick]
    procedure: Procedure
    span: Span
    # The variables in which its arguments wait while the player decides.
    arguments: list[VariableValue]
    # Whether it is the pass of an offer: listed last, and taken unasked if nothing else is legal.
    is_pass: bool = False
    # As in a Form of runtime/core/moves.py.
    prompts: dict[str, str] = field(default_factory=dict)
    place: str = ""


@node
class Let:
    """With `openly`, everyone may know the value, whatever it rests on."""

    span: Span
    local: Local
    value: Expr
    openly: bool = False
    # Whether the author has not asked for that, and so is warned if it gives away a secret.
    is_checked: bool = False


@node
class Assign:
    """The value is worked out before the target's owner."""

    span: Span
    target: VariableValue
    value: Expr
    openly: bool = False


@node
class If:
    """Runs one of its lists of steps."""

    span: Span
    condition: Expr
    then: "list[Step]"
    otherwise: "list[Step]"


@node
class While:
    """Tests before each pass."""

    span: Span
    condition: Expr
    body: "list[Step]"


@node
class For:
    """Goes through the list as it was at the start."""

    span: Span
    local: Local
    items: Expr
    body: "list[Step]"


@node
class Rounds:
    """Turns that go round from `first` until `until` holds for the player who would be next."""

    span: Span
    player: Local
    first: Expr
    until: Expr
    body: "list[Step]"


@node
class NextTurn:
    """Says who is next in the innermost Rounds that is running."""

    span: Span
    player: Expr


@node
class Block:
    """Steps that an Exit with one of these names leaves, also from inside a procedure."""

    span: Span
    names: tuple[str, ...]
    body: "list[Step]"
    # Of a phase or an action: the steps to run if an Exit leaves it for a block further out.
    if_cut_short: "list[Step] | None" = None


@node
class Exit:
    """Leaves the innermost running Block of this name."""

    span: Span
    name: str
    # Whether the phase or action that it stands in has been ended already, with its rules.
    is_wound_up: bool = False


@node
class Run:
    """A call of a procedure."""

    span: Span
    procedure: Procedure
    arguments: list[Expr]
    player: Expr | None


@node
class Switch:
    """Runs the steps for a piece's face, if there are any."""

    span: Span
    piece: Expr
    faces: list[list[Face]]
    cases: "list[Step]"


@node
class Ask:
    """A decision. `otherwise` runs if there is no legal move; without it, that is a fault."""

    span: Span
    player: Expr
    actions: list[Action]
    otherwise: "list[Step] | None"


@node
class Together:
    """Each of `players` who is not skipped chooses in secret. Then the moves are carried out."""

    span: Span
    player: Local
    players: Expr
    skip: Expr | None
    actions: list[Action]
    otherwise: "list[Step] | None"


@node
class Perform:
    """A call of an operation. With `openly`, its arguments may show what they rest on."""

    span: Span
    operation: Operation
    arguments: list[Expr]
    result: Local | None = None
    openly: bool = False
    # Whether it is left out of the log.
    quiet: bool = False
    # Whether it is logged even if the move's label names its pieces.
    always_told: bool = False

    @property
    def notes_of_use(self) -> tuple[str, str]:
        """What a trial game notes when it is reached, and when it has something to work on."""
        return f"reached {self.span.place}", f"used {self.span.place}"


@node
class Say:
    """Its `values` go between its `texts`. They are worked out only if the game is watched."""

    span: Span
    texts: tuple[str, ...]
    values: list[Expr]
    audience: Expr | None
    openly: bool


Step: TypeAlias = (
    Let
    | Assign
    | If
    | While
    | For
    | Rounds
    | NextTurn
    | Block
    | Exit
    | Run
    | Switch
    | Ask
    | Together
    | Perform
    | Say
)
