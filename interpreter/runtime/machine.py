"""The plain data of a game in progress, which compiled rules read and change."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from . import faults
from .chance import Chance
from .layout import Layout
from .moves import Move

if TYPE_CHECKING:
    from .witness import Witness

# A stretch of compiled rules. It gives the next stretch, or None at a decision or the end.
Block: TypeAlias = Callable[..., Any]


@dataclass(eq=False)
class Program:
    """One rule file, compiled for one set of options and one player count."""

    layout: Layout
    zones: list[list[int]]
    at: list[int]
    slots: list[Any]
    # The slots that hold pieces, each with how many levels of list are round them.
    piece_slots: list[tuple[int, int]]
    start: Block
    # For each block that takes a move, the function that lists a seat's moves there.
    offers: dict[Block, Callable[["Machine", int], tuple[Move, ...]]]
    # For diagnosis: the loops round each such block, and the loops and rules any game has entered.
    loops: dict[Block, tuple[Any, ...]]
    reached: set[object]
    points: Callable[["Machine", int], tuple[float, ...]]
    tie_breaks: Callable[["Machine", int], tuple[float, ...]]
    probes: list[Callable[["Machine"], Any]]
    forms: list[Any]
    # Turns an exception inside the rules into an error at the rule's line.
    explain: Callable[[Exception, object, list[Move]], Exception]


class Machine:
    __slots__ = (
        "actor",
        "at",
        "chance",
        "dummy_move",
        "fuel",
        "fuel_burnt",
        "fuelled_at",
        "history",
        "layout",
        "legal",
        "opener",
        "over",
        "program",
        "resume",
        "sealed",
        "slots",
        "witness",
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
    resume: Block
    # Moves chosen in secret and not yet carried out, each with its seat.
    sealed: tuple[tuple[int, Move], ...]
    history: list[Move]
    opener: int | None
    dummy_move: Move
    fuel: int
    # Work that `fuel` does not show: from before the last refuelling, or free of charge.
    fuel_burnt: int
    fuelled_at: int
    witness: "Witness | None"


def refuel(machine: Machine) -> None:
    """Called when the work budget runs out. It is renewed only if somebody has moved since."""
    if machine.fuelled_at == len(machine.history):
        message = "this goes on past the limit of work between two decisions"
        hint = "If it is a loop, make sure that its steps can change its condition."
        raise faults.Fault("endless", message, hint)
    machine.fuel_burnt += faults.FUEL - machine.fuel
    machine.fuelled_at, machine.fuel = len(machine.history), faults.FUEL


def spend(machine: Machine, fuel: int) -> None:
    """Overdraws a little, so that an endless loop is blamed before the steps inside it."""
    machine.fuel -= fuel
    if machine.fuel < -faults.FUEL // 4:
        refuel(machine)


def score(machine: Machine, seat: int) -> float:
    total: float = 0
    for member in machine.layout.teams[seat]:
        total += sum(machine.program.points(machine, member))
    return total
