"""Gives the legal moves what their words need, so that no two of them read alike.

The native engine makes no words, so there each of these functions leaves the moves as they are.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Sequence

from ...words.text import say, times
from .identical_pieces import (
    OWN,
    PICKED_EARLIER,
    Mark,
    is_picked_blind,
    kind_of,
    marks_of,
    namesakes,
)
from .layout import Role, Shape, pieces_in
from .machine import Machine
from .moves import Move
from .piece_state import state_text
from .subset import IN_PYTHON
from .wording import Wording

_WORDS_KEPT = 20_000


def _mark_text(machine: Machine, piece: int, mark: Mark) -> str:
    layout, (slot, value) = machine.layout, mark
    if slot == PICKED_EARLIER:
        return "this one"
    if slot <= OWN:
        state = next(state for state in layout.piece_states if state.first == OWN - slot)
        return state_text(layout, state, value) if state.role != Role.FACE else ""
    variable = layout.variable_at[slot]
    if variable.role == Role.HOST and variable.piece is not None:
        return say("with {label}", layout.pieces[variable.piece].label)
    name = variable.name.replace("_", " ")
    if variable.owner is not None:
        name = say("{player}'s {name}", layout.names[variable.owner], name)
    return times(name, value)


def _notes(
    machine: Machine, pieces: Sequence[int], given: Sequence[int], single: Container[int]
) -> dict[int, str]:
    layout, public = machine.layout, Wording(machine.layout, machine.layout.names)
    marks, notes = marks_of(machine, pieces, given), {}
    zones, owners, names = defaultdict(set), defaultdict(set), defaultdict(set)
    for piece in pieces:
        info = layout.pieces[piece]
        zones[info.label].add(machine.at[piece])
        owners[info.label, machine.at[piece]].add(info.owner)
        names[info.label].add(info.name)
    alike: defaultdict[tuple[str, str], dict[Hashable, list[int]]] = defaultdict(dict)
    for piece in pieces:
        info = layout.pieces[piece]
        words = [_mark_text(machine, piece, mark) for mark in marks.get(piece, ())]
        if len(zones[info.label]) > 1:
            words.insert(0, say("in {zone}", public.zone(machine.at[piece])))
        if len(names[info.label]) > 1:
            words.insert(0, info.name.replace("_", " "))
        if len(owners[info.label, machine.at[piece]]) > 1 and info.owner is not None:
            words.insert(0, say("{player}'s", layout.names[info.owner]))
        notes[piece] = ", ".join(filter(None, words))
        if info.sides:
            face = public.value(machine.slots[layout.first_face + piece], layout.face_shape)
            notes[piece] = f"{face} ({notes[piece]})" if notes[piece] else face
        kind = -1 - piece if piece in single else kind_of(machine, piece, marks)
        alike[info.label, notes[piece]].setdefault(kind, []).append(piece)
    for kinds in (kinds for kinds in alike.values() if len(kinds) > 1):
        for number, same in enumerate(kinds.values(), 1):
            which = _place(machine, same[0]) or say("number {number}", number)
            notes |= {p: ", ".join(filter(None, [notes[p], which])) for p in same}
    return notes


def _place(machine: Machine, piece: int) -> str:
    zone = machine.at[piece]
    if not machine.layout.ordered_zones[zone]:
        return ""
    here = machine.zones[zone]
    if machine.layout.zones[zone].layout == "pile":
        return say("{number} from the top", len(here) - here.index(piece))
    return say("place {number}", here.index(piece) + 1)


def worded_apart(
    machine: Machine,
    moves: Sequence[Move],
    apart: Sequence[int],
    given: Sequence[int],
    seat: int,
    blind: Sequence[int],
) -> Sequence[Move]:
    """The moves, with notes on dice and on any piece that would read like another.

    `given` are the pieces that their actions have as arguments.
    """
    if not IN_PYTHON:
        return moves
    offered = {piece for move in moves for piece in move.pieces()}
    unseen = {piece for piece in offered if is_picked_blind(machine, piece, seat, blind)}
    worded = _with_notes(machine, moves, {*apart, *offered & machine.layout.dice}, given, unseen)
    return [move.noted(is_among_blind_picks=True) for move in worded] if unseen else worded


def as_chooser_tells_them(machine: Machine, unknown: set[int]) -> dict[Move, Move]:
    """For each legal move, the same with notes that rest on none of the `unknown` pieces.

    Moves that differ only in identical pieces which the chooser knows all give the first of them.
    """
    layout, given = machine.layout, _given_pieces(machine)
    known = sorted({piece for move in machine.legal for piece in move.pieces()} - unknown)
    marks, kinds = marks_of(machine, known, given), dict[int, Hashable]()
    for piece in known:
        is_placed = layout.ordered_zones[machine.at[piece]]
        kinds[piece] = -1 - piece if is_placed else kind_of(machine, piece, marks)
    gists = [_gist(move, lambda piece: kinds.get(piece, -1 - piece)) for move in machine.legal]
    firsts = dict(zip(gists[::-1], machine.legal[::-1], strict=True))
    worded = dict(zip(firsts, _noted_anew(machine, firsts.values(), kinds, given), strict=True))
    return {move: worded[gist] for move, gist in zip(machine.legal, gists, strict=True)}


def as_onlookers_tell_it(machine: Machine, move: Move, seat: int, onlookers: int) -> Move:
    """The seat's move, with notes that do not rest on what else was legal.

    They tell a piece from the others in its zone. If that zone is not the seat's own, they also
    tell it from those that the onlookers see in zones of that name, such as other rivals' ports.
    """
    layout, picked = machine.layout, move.pieces()
    if not (picked and (layout.has_namesakes or layout.dice)):
        return move.form.move(move[1:])
    zones = {machine.at[piece] for piece in picked}
    names = {layout.zones[zone].name for zone in zones if layout.zones[zone].owner != seat}
    for zone, info in enumerate(layout.zones):
        if info.name in names and info.owner != seat and not onlookers & ~info.sees:
            zones.add(zone)
    labels = {layout.labels[piece] for piece in picked}
    in_view = [
        p for zone in sorted(zones) for p in machine.zones[zone] if layout.labels[p] in labels
    ]
    marks = marks_of(machine, in_view, ())
    return _noted_anew(machine, [move], {p: kind_of(machine, p, marks) for p in in_view}, ())[0]


def _noted_anew(
    machine: Machine, moves: Iterable[Move], kinds: dict[int, Hashable], given: Sequence[int]
) -> list[Move]:
    """With notes that rest on only the pieces in `kinds`."""
    unclear = {*namesakes(machine, kinds), *machine.layout.dice.intersection(kinds)}
    return _with_notes(machine, [move.form.move(move[1:]) for move in moves], unclear, given, set())


def _given_pieces(machine: Machine) -> list[int]:
    """Those that the actions on offer have as arguments."""
    variables = filter(None, map(machine.layout.variable_at.get, machine.decision.slots))
    held = (v.slot for v in variables if v.role == Role.INTERNAL and v.shape == Shape("piece"))
    return [machine.slots[slot] for slot in held if machine.slots[slot] is not None]


def _with_notes(
    machine: Machine, moves: Sequence[Move], pieces: set[int], given: Sequence[int], blind: set[int]
) -> list[Move]:
    ordered = machine.layout.ordered_zones
    # Those that are offered singly, even beside an identical one.
    single = {piece for piece in pieces if ordered[machine.at[piece]] or piece in blind}
    unclear = _notes(machine, sorted(pieces), given, single)
    worded = [_noted(move, unclear) for move in moves]
    return _with_repeats_marked(machine, worded, given) if single else worded


def _noted(move: Move, unclear: dict[int, str]) -> Move:
    notes: dict[str, dict[int, str]] = {}
    # For each piece of an earlier pick, that pick's name.
    picked: dict[int, str] = {}
    for place, (name, shape) in enumerate(move.form.picks.items(), 1):
        if shape.kind != "piece":
            continue
        own = pieces_in(move[place], shape.depth)
        for piece in own:
            note = unclear.get(piece)
            if note is not None and piece in picked:
                note = ", ".join(filter(None, [say("the {picked}", picked[piece]), note]))
            if note:
                notes.setdefault(name, {})[piece] = note
        if place + 1 < len(move):
            picked |= dict.fromkeys(own, name.replace("_", " "))
    return move.noted(notes=notes) if notes else move


def _with_repeats_marked(machine: Machine, moves: list[Move], given: Sequence[int]) -> list[Move]:
    """A repeat takes pieces like an earlier move's, which are offered singly."""
    pieces = sorted({piece for move in moves for piece in move.pieces()})
    marks, seen, marked = marks_of(machine, pieces, given), set(), []
    for move in moves:
        gist = _gist(move, lambda piece: kind_of(machine, piece, marks))
        marked.append(move.noted(is_a_repeat=True) if gist in seen else move)
        seen.add(gist)
    return marked


def _gist(move: Move, kind: Callable[[int], Hashable]) -> Hashable:
    """It is the same for moves that differ only in which pieces of one kind they take."""
    gist: list[Hashable] = [move.action]
    earlier: set[int] = set()
    for _, shape, value in move.chosen():
        own = pieces_in(value, shape.depth) if shape.kind == "piece" else []
        kinds = Counter((kind(piece), piece in earlier) for piece in own)
        gist.append(frozenset(kinds.items()) if own else value)
        earlier.update(own)
    return tuple(gist)


def with_given(
    machine: Machine, moves: Sequence[Move], knows: Callable[[int], object] | None = None
) -> Sequence[Move]:
    """With the arguments that their labels name, as far as `knows` allows each one's slot."""
    slots = machine.slots
    return [
        move.noted(
            given={
                name: slots[slot]
                for name, (slot, _) in move.form.given.items()
                if knows is None or knows(slot)
            }
        )
        if move.form.given
        else move
        for move in moves
    ]


def with_arguments(machine: Machine, moves: Sequence[Move]) -> Sequence[Move]:
    if IN_PYTHON:
        return with_given(machine, moves)
    return moves


def with_remarks(machine: Machine, moves: Sequence[Move]) -> Sequence[Move]:
    """Those that would still read alike get their actions' names, or else numbers."""
    if IN_PYTHON:
        words = [str(move) if move.details else _plain_words(move) for move in moves]
        if len(set(words)) < len(words):
            return _remarked(moves, words)
    return moves


def with_actions_apart(machine: Machine, moves: Sequence[Move]) -> Sequence[Move]:
    """As `with_remarks`, where only the moves of different actions can read alike."""
    if IN_PYTHON and moves[0][0] != moves[-1][0]:
        return with_remarks(machine, moves)
    return moves


def _plain_words(move: Move) -> str:
    kept = move.form.words
    if move not in kept:
        if len(kept) > _WORDS_KEPT:
            kept.clear()
        kept[move] = str(move)
    return kept[move]


def _remarked(moves: Sequence[Move], words: list[str]) -> list[Move]:
    alike = Counter(words)
    of_action = Counter((text, move.action) for text, move in zip(words, moves, strict=True))
    numbers: Counter[tuple[str, str]] = Counter()
    remarked = []
    for text, move in zip(words, moves, strict=True):
        key = text, move.action
        numbers[key] += 1
        parts = [move.action.replace("_", " ")] * (of_action[key] < alike[text])
        parts += [say("number {numbers}", numbers[key])] * (of_action[key] > 1)
        remarked.append(move.noted(remark=", ".join(parts)) if parts else move)
    return remarked
