"""What the rules need at a decision, besides its moves: dummies, and moves taken together."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from .events import ChanceDrawn
from .faults import Fault
from .layout import pieces_in
from .machine import Machine, Sealed
from .moves import Move, move_record, with_picks
from .picks import picked_values
from .recall import recall_sealing
from .subset import IN_PYTHON, inlined

T = TypeVar("T")


@inlined
def by_chance(machine: Machine, kind: str, items: Sequence[T], name: Callable[[T], Any]) -> T:
    """`name` gives an item as saves and scenarios write it."""
    item = machine.chance.choose(kind, items, name)
    if machine.observer:
        machine.observer.notify(machine, ChanceDrawn(kind, name(item)))
    return item


def dummy_move(machine: Machine, moves: Sequence[Move]) -> Move:
    return by_chance(machine, "dummy", moves, lambda move: move_record(move, moves))


def no_legal_move(machine: Machine, seat: int) -> Fault:
    hint = (
        "Give this step an 'else:'. "
        "Or declare an action with 'last_resort: true', such as passing, and list it here too."
    )
    return Fault("dead-end", f"{machine.layout.names[seat]} has no legal move", hint)


def note_loop(machine: Machine, span: object) -> None:
    """So that a game which never ends can be blamed on the loop that it never leaves."""
    if IN_PYTHON:
        machine.program.reached.add(span)


def seal(machine: Machine, seat: int, move: Move) -> None:
    machine.sealed += (Sealed(seat, move, picked_values(machine, move)),)
    if machine.recall and seat < machine.layout.players:
        recall_sealing(machine.recall)


def unseal(machine: Machine) -> list[Sealed]:
    """Identical pieces were offered as one, so each player gets a copy while any is left."""
    entries, machine.sealed = list(machine.sealed), ()
    if not machine.layout.later_twins:
        return entries
    taken: set[int] = set()
    for index in range(len(entries)):
        seat, move, values = entries[index]
        copies = _spare_copies(machine, move.pieces(), taken)
        for copy in copies.values():
            taken.add(copy)
        if any(copies[piece] != piece for piece in copies):
            picks = with_pieces(move, move[1:], copies, ("piece",))
            values = with_pieces(move, values, copies, ("piece",))
            entries[index] = Sealed(seat, with_picks(move, picks), values)
    return entries


def with_pieces(
    move: Move, values: Sequence[Any], pieces: Mapping[int, Any], kinds: tuple[str, ...]
) -> tuple[Any, ...]:
    """The values of a move's picks, with other pieces in those of these kinds."""
    return tuple(
        replaced(value, shape.depth, pieces) if shape.kind in kinds else value
        for shape, value in zip(move.form.shapes, values, strict=True)
    )


def _spare_copies(machine: Machine, pieces: list[int], taken: set[int]) -> dict[int, int]:
    layout = machine.layout
    copies: dict[int, int] = {}
    for piece in pieces:
        copies[piece] = piece
    if not any(piece in taken for piece in pieces):
        return copies
    held: set[int] = set()
    for variable in layout.piece_variables:
        for piece in pieces_in(machine.slots[variable.slot], variable.shape.depth):
            held.add(piece)
    for piece in copies:
        if piece in taken and piece not in held:
            for other in machine.zones[machine.at[piece]]:
                is_used = other in taken or other in held or other in copies.values()
                if layout.twins[other] == layout.twins[piece] and not is_used:
                    copies[piece] = other
                    break
    return copies


def replaced(value: Any, depth: int, pieces: Mapping[int, Any]) -> Any:
    """A value with other pieces in place of its own."""
    if value is None or not depth:
        return pieces.get(value, value)
    return tuple([replaced(item, depth - 1, pieces) for item in value])
