"""Identical pieces in a pick: which are offered as one, and how the others are worded apart."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import chain
from typing import Any

from .layout import Role, pieces_in
from .machine import Machine
from .moves import Move
from .piece_state import state_text
from .subset import IN_PYTHON
from .wording import Wording, times

# What tells a piece from its like: the slot of a variable that holds it, and how many times; or
# the first slot of a variable of its own, counted down from _OWN, and its value.
_Mark = tuple[int, Any]
_PICKED_EARLIER, _OWN = -1, -2


def marks_of(
    machine: Machine, pieces: Sequence[int], earlier: Sequence[int]
) -> dict[int, list[_Mark]]:
    """For each piece that the rules can tell from its like, what tells it."""
    layout, slots = machine.layout, machine.slots
    marks: dict[int, list[_Mark]] = {}
    for piece in earlier:
        marks[piece] = [(_PICKED_EARLIER, 1)]
    for variable in layout.piece_variables:
        held: dict[int, int] = {}
        for piece in pieces_in(slots[variable.slot], variable.shape.depth):
            held[piece] = held.get(piece, 0) + 1
        for piece in held:
            marks.setdefault(piece, []).append((variable.slot, held[piece]))
    for state in layout.piece_states:
        for piece in pieces:
            value = slots[state.first + piece]
            if value != machine.program.slots[state.first + piece]:
                marks.setdefault(piece, []).append((_OWN - state.first, value))
    return marks


def _look(machine: Machine, piece: int) -> int:
    """The same for identical pieces in one zone."""
    return machine.layout.twins[piece] * len(machine.zones) + machine.at[piece]


def kind_of(machine: Machine, piece: int, marks: dict[int, list[_Mark]]) -> Hashable:
    return (_look(machine, piece), tuple(marks[piece])) if piece in marks else _look(machine, piece)


def unlike(
    machine: Machine,
    choices: Sequence[Any],
    several: bool,
    earlier: Sequence[int],
    apart: list[int],
) -> Sequence[Any]:
    """Offers identical pieces in one zone once. Those that would read alike go in `apart`."""
    pieces: Sequence[int] = choices
    if several:
        pieces = list(dict.fromkeys(chain(*choices)))
    if machine.layout.later_twins.isdisjoint(pieces):
        if IN_PYTHON:
            apart += _namesakes(machine, {piece: piece for piece in pieces})
        return choices
    marks = marks_of(machine, pieces, earlier)
    numbers: dict[Hashable, int] = {}
    kinds: dict[int, int] = {}
    for piece in pieces:
        kinds[piece] = numbers.setdefault(kind_of(machine, piece, marks), len(numbers))
    if IN_PYTHON:
        apart += _namesakes(machine, kinds)
    found: dict[Hashable, Any] = {}
    for choice in choices:
        key = tuple(sorted([kinds[piece] for piece in choice])) if several else kinds[choice]
        found.setdefault(key, choice)
    return list(found.values())


def _namesakes(machine: Machine, kinds: dict[int, int]) -> list[int]:
    """The pieces that have the label of one of another kind."""
    infos, first, shared = machine.layout.pieces, dict[str, int](), set[str]()
    for piece, kind in kinds.items():
        if first.setdefault(infos[piece].label, kind) != kind:
            shared.add(infos[piece].label)
    return [piece for piece in kinds if infos[piece].label in shared] if shared else []


def _mark_text(machine: Machine, piece: int, mark: _Mark) -> str:
    layout, (slot, value) = machine.layout, mark
    if slot == _PICKED_EARLIER:
        return "this one"
    if slot <= _OWN:
        state = next(state for state in layout.piece_states if state.first == _OWN - slot)
        return state_text(layout, state, value) if state.role != Role.FACE else ""
    variable = layout.variable_at[slot]
    if variable.role == Role.HOST and variable.piece is not None:
        return f"with {layout.pieces[variable.piece].label}"
    name = variable.name.replace("_", " ")
    if variable.owner is not None:
        name = f"{layout.names[variable.owner]}'s {name}"
    return times(name, value)


def _notes(machine: Machine, pieces: Sequence[int], given: Sequence[int]) -> dict[int, str]:
    layout, public = machine.layout, Wording(machine.layout, machine.layout.names)
    marks, notes = marks_of(machine, pieces, given), {}
    zones = defaultdict(set)
    for piece in pieces:
        zones[layout.pieces[piece].label].add(machine.at[piece])
    alike: defaultdict[tuple[str, str], dict[Hashable, list[int]]] = defaultdict(dict)
    for piece in pieces:
        info = layout.pieces[piece]
        words = [_mark_text(machine, piece, mark) for mark in marks.get(piece, ())]
        if len(zones[info.label]) > 1:
            words.insert(0, f"in {public.zone(machine.at[piece])}")
        notes[piece] = ", ".join(filter(None, words))
        if info.sides:
            face = public.value(machine.slots[layout.first_face + piece], layout.face_shape)
            notes[piece] = f"{face} ({notes[piece]})" if notes[piece] else face
        alike[info.label, notes[piece]].setdefault(kind_of(machine, piece, marks), []).append(piece)
    for kinds in (kinds for kinds in alike.values() if len(kinds) > 1):
        for number, same in enumerate(kinds.values(), 1):
            notes |= {p: ", ".join(filter(None, [notes[p], f"number {number}"])) for p in same}
    return notes


def worded_apart(
    machine: Machine, moves: Sequence[Move], apart: Sequence[int], given: Sequence[int]
) -> Sequence[Move]:
    """The moves, with notes on dice and on any piece that would read like another.

    `given` are the pieces that their actions have as arguments.
    """
    if not IN_PYTHON:
        return moves
    dice = machine.layout.dice
    rolled = [piece for move in moves for piece in move.pieces() if piece in dice] if dice else []
    unclear, worded = _notes(machine, sorted({*apart, *rolled}), given), []
    for move in moves:
        notes: dict[str, dict[int, str]] = {}
        picked: dict[int, str] = {}
        for name, shape, value in move.chosen():
            pieces = pieces_in(value, shape.depth) if shape.kind == "piece" else []
            for piece in unclear.keys() & pieces:
                again = [f"the {picked[piece]}"] if piece in picked else []
                if note := ", ".join(filter(None, [*again, unclear[piece]])):
                    notes.setdefault(name, {})[piece] = note
            picked |= dict.fromkeys(pieces, name.replace("_", " "))
        worded.append(move.form.move(move[1:], notes) if notes else move)
    return worded
