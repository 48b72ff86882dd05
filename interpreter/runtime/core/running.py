"""Starts a machine, makes its moves, and saves and restores its position."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from . import limits
from .chance import Chance
from .machine import Frame, Machine, Sealed
from .moves import Move
from .numbers import Number
from .subset import inlined


class Position(NamedTuple):
    """A game at a decision, but for its chance and its legal moves."""

    zones: Sequence[Sequence[int]]
    at: Sequence[int]
    slots: Sequence[Any]
    actor: int | None
    frame: Frame
    stack: tuple[Frame, ...]
    depth: int
    sealed: tuple[Sealed, ...]


def position_of(machine: Machine) -> Position:
    return Position(
        [tuple(zone) for zone in machine.zones],
        machine.at[:],
        machine.slots[:],
        machine.actor,
        machine.frame,
        machine.stack,
        machine.depth,
        machine.sealed,
    )


@inlined
def put_back(machine: Machine, position: Position) -> None:
    """The pieces and the variables."""
    for zone, pieces in zip(machine.zones, position.zones, strict=True):
        zone[:] = pieces
    machine.at[:] = position.at
    machine.slots[:] = position.slots


def restore(machine: Machine, position: Position) -> None:
    put_back(machine, position)
    restore_steps(machine, position)


@inlined
def restore_steps(machine: Machine, position: Position) -> None:
    """Where the rules have got to."""
    machine.actor, machine.frame, machine.stack = position.actor, position.frame, position.stack
    machine.depth, machine.sealed = position.depth, position.sealed
    machine.over, machine.legal, machine.opener = False, (), None


def start(machine: Machine, chance: Chance) -> None:
    """Plays a new game up to its first decision."""
    program = machine.program
    restore(machine, Position(program.zones, program.at, program.slots, None, (), (), 0, ()))
    machine.chance = chance
    renew_budget(machine)
    begin(machine)


@inlined
def make_move(machine: Machine, move: Move) -> None:
    renew_budget(machine)
    resume(machine, move)


# The native engine has its own way to do each of these.


def renew_budget(machine: Machine) -> None:
    machine.work_left = limits.WORK


def begin(machine: Machine) -> None:
    run_from(machine, machine.program.start)


def resume(machine: Machine, move: Move) -> None:
    run_from(machine, machine.program.segments[machine.frame[0]](machine, machine.frame, move))


def run_from(machine: Machine, frame: Frame | None) -> None:
    """Up to the next decision. Only Python needs it."""
    segments = machine.program.segments
    while frame:
        frame = segments[frame[0]](machine, frame)


def list_moves(machine: Machine, seat: int) -> tuple[Move, ...]:
    return machine.decision.moves(machine, seat)


def score_of(machine: Machine, seat: int) -> Number:
    return machine.program.score(machine, seat)


def points_of(machine: Machine, seat: int) -> tuple[Number, ...]:
    return machine.program.points(machine, seat)


def tie_breaks_of(machine: Machine, seat: int) -> tuple[Number, ...]:
    return machine.program.tie_breaks(machine, seat)


def has_won(machine: Machine, seat: int) -> bool:
    return machine.program.wins(machine, seat)


def measures_of(machine: Machine) -> tuple[Number, ...]:
    return machine.program.measures(machine)


def rating_of(machine: Machine, strategy: int, seat: int, move: Move) -> tuple[int, Number]:
    return machine.program.rating(machine, strategy, seat, move)


def term_of(machine: Machine, term: int, seat: int, piece: int) -> Any:
    """The value of one of the observable terms."""
    return machine.program.compile_terms()[0](machine, term, seat, piece)


def advice_on(machine: Machine, seat: int, move: Move) -> tuple[int, Number]:
    """As `rating_of`, by those lines of the strategy for playouts that read no secret."""
    rating: tuple[int, Number] = machine.program.compile_terms()[1](machine, 0, seat, move)
    return rating


def preview(machine: Machine, form: int, seat: int, move: Move) -> None:
    """Does as much of the move as its seat can foresee. `put_back` must then undo it."""
    machine.program.compile_terms()[2](machine, form, seat, move)


def note_rule(machine: Machine, name: str) -> None:
    machine.program.reached.add(name)


def was_applied(machine: Machine, name: str) -> bool:
    return name in machine.program.reached
