"""What the rules need at a decision, besides its moves: dummies, and moves taken together."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from .events import ChanceDrawn
from .faults import Fault
from .layout import pieces_in
from .machine import Machine, Sealed
from .moves import Move, move_record
from .picks import picked_values

T = TypeVar("T")


def by_chance(machine: Machine, kind: str, items: Sequence[T], name: Callable[[T], Any]) -> T:
    """`name` gives an item as saves and scenarios write it."""
    item = machine.chance.choose(kind, items, name)
    if machine.observer:
        machine.observer.notify(machine, ChanceDrawn(kind, name(item)))
    return item


def dummy_move(machine: Machine, moves: Sequence[Move]) -> Move:
    return by_chance(machine, "dummy", moves, lambda move: move_record(move, moves))


def no_legal_move(machine: Machine, seat: int) -> Fault:
    hint = "Add an action with 'last_resort: true', such as passing, or give this step an 'else:'."
    return Fault("dead-end", f"{machine.layout.names[seat]} has no legal move", hint)


def note_loop(machine: Machine, span: object) -> None:
    """So that a game which never ends can be blamed on the loop that it never leaves."""
    machine.program.reached.add(span)


def seal(machine: Machine, seat: int, move: Move) -> None:
    machine.sealed += (Sealed(seat, move, picked_values(machine, move)),)


def unseal(machine: Machine) -> list[Sealed]:
    """Identical pieces were offered as one, so each player gets a copy while any is left."""
    entries, machine.sealed = list(machine.sealed), ()
    taken: set[int] = set()
    for index, (seat, move, values) in enumerate(entries if machine.layout.later_twins else ()):
        copies = _spare_copies(machine, move.pieces(), taken)
        taken.update(copies.values())
        if any(piece != copy for piece, copy in copies.items()):
            picks = with_pieces(move, move[1:], copies, ("piece",))
            values = with_pieces(move, values, copies, ("piece",))
            entries[index] = Sealed(seat, move.form.move(picks), values)
    return entries


def with_pieces(
    move: Move, values: Sequence[Any], pieces: Mapping[int, Any], kinds: tuple[str, ...]
) -> tuple[Any, ...]:
    """The values of a move's picks, with other pieces in those of these kinds."""
    return tuple(
        replaced(value, shape.depth, pieces) if shape.kind in kinds else value
        for shape, value in zip(move.form.picks.values(), values, strict=True)
    )


def _spare_copies(machine: Machine, pieces: list[int], taken: set[int]) -> dict[int, int]:
    layout = machine.layout
    copies = {piece: piece for piece in pieces}
    if taken.isdisjoint(pieces):
        return copies
    held = {
        piece
        for variable in layout.piece_variables
        for piece in pieces_in(machine.slots[variable.slot], variable.shape.depth)
    }
    for piece in copies:
        if piece in taken and piece not in held:
            used = taken | held | set(copies.values())
            zone = machine.zones[machine.at[piece]]
            alike = (p for p in zone if layout.twins[p] == layout.twins[piece] and p not in used)
            copies[piece] = next(alike, piece)
    return copies


def replaced(value: Any, depth: int, pieces: Mapping[int, Any]) -> Any:
    """A value with other pieces in place of its own."""
    if value is None or not depth:
        return pieces.get(value, value)
    return tuple([replaced(item, depth - 1, pieces) for item in value])
