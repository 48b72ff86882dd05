"""Moves: an action's name followed by what was picked."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, ClassVar

from ...words.text import noted
from . import limits
from .layout import Layout, Shape, pieces_in
from .wording import Wording

_HOLE = re.compile(r"\{(\w+)\}")
_OPTIONAL = re.compile(r"\[([^\[\]]*)\]")
_FEW_MOVES = 20


@dataclass(frozen=True, eq=False)
class Form:
    """What all the moves of one action have in common."""

    layout: Layout
    action: str
    picks: dict[str, Shape]
    label: str
    labelled: bool
    secret: bool
    is_pass: bool
    # Where the action is written.
    span: Any
    # Its place in the program's `forms`.
    number: int
    # The author's question for each pick, and under "" for the action.
    prompts: dict[str, str]
    # The name of the zone that a player would reach for to make the move, if there is one.
    place: str
    # The action's arguments that its label names, each with the slot in which it waits.
    given: dict[str, tuple[int, Shape]]

    @cached_property
    def shapes(self) -> tuple[Shape, ...]:
        return tuple(self.picks.values())

    @cached_property
    def picks_places(self) -> bool:
        return any(shape.kind == "place" for shape in self.shapes)

    @cached_property
    def piece_picks(self) -> list[tuple[int, bool]]:
        """Where in a move each pick of pieces stands, and whether it is of several."""
        shapes = enumerate(self.picks.values(), 1)
        return [(place, shape.depth > 0) for place, shape in shapes if shape.kind == "piece"]

    @cached_property
    def pick_outlines(self) -> list[tuple[int, int, bool]]:
        """For each pick: where it stands, its levels of list, and whether it is of pieces."""
        return [
            (place, shape.depth + (shape.kind == "place"), shape.kind == "piece")
            for place, shape in enumerate(self.shapes, 1)
        ]

    @cached_property
    def player_pick(self) -> int:
        """Where its first pick of one player stands, or 0."""
        return next((n for n, shape in enumerate(self.shapes, 1) if shape == Shape("player")), 0)

    @cached_property
    def words(self) -> "dict[Move, str]":
        """How its moves read, as far as that has been needed."""
        return {}

    @cached_property
    def move_class(self) -> "type[Move]":
        return type("Move", (Move,), {"__slots__": (), "form": self})

    @cached_property
    def _noted_class(self) -> "type[Move]":
        return type("Move", (Move,), {"form": self})

    def move(self, values: Sequence[Any], details: Mapping[str, Any] = {}) -> "Move":
        if not details:
            return self.move_class((self.action, *values))
        move = self._noted_class((self.action, *values))
        vars(move).update(details)
        return move

    def __reduce__(self) -> tuple[Any, ...]:
        return _form_of, (*self.layout.remake_program(), self.number)


@lru_cache(maxsize=1024)
def _label_parts(label: str, empty: frozenset[str]) -> list[str]:
    """Its words and the names of its gaps by turns, less what is optional and has an empty gap."""
    return _HOLE.split(
        _OPTIONAL.sub(lambda p: "" if empty & {*_HOLE.findall(p[1])} else p[1], label)
    )


def _form_of(make_program: Callable[..., Any], arguments: tuple[Any, ...], number: int) -> Any:
    return make_program(*arguments).forms[number]


class Move(tuple[Any, ...]):
    """A legal move. `str(move)` reads as a player would say it."""

    __slots__ = ()
    form: ClassVar[Form]
    # The rest are its details, which are set by `noted` and are no part of which move it is.
    # For each pick, what tells its pieces from identical ones that could be picked instead.
    notes: ClassVar[Mapping[str, Mapping[int, str]]] = {}
    # What tells it from another move that would read the same.
    remark: ClassVar[str] = ""
    # Whether an earlier move differs from it only in which of some identical pieces it takes.
    is_a_repeat: ClassVar[bool] = False
    # Whether those three may rest on pieces that its chooser cannot see.
    is_among_blind_picks: ClassVar[bool] = False
    # The values of the form's `given`.
    given: ClassVar[Mapping[str, Any]] = {}

    @property
    def details(self) -> dict[str, Any]:
        return getattr(self, "__dict__", {})

    def noted(self, **details: Any) -> "Move":
        return self.form.move(self[1:], self.details | details)

    @property
    def action(self) -> str:
        return self.form.action

    @property
    def picks(self) -> dict[str, Any]:
        """What was chosen, by name: pieces as their names, and players as p1, p2 and so on."""
        return {name: self.form.layout.meaning(v, shape) for name, shape, v in self.chosen()}

    def chosen(self) -> list[tuple[str, Shape, Any]]:
        return list(zip(self.form.picks, self.form.shapes, self[1:], strict=True))

    def pieces(self) -> list[int]:
        found: list[Any] = []
        for place, several in self.form.piece_picks:
            found += self[place] if several else [self[place]]
        return [piece for piece in found if type(piece) is int]

    def worded(self, wording: Wording) -> str:
        wordings = [replace(wording, in_full=True)] * len(self.form.picks)
        with_notes = wording.knows_all or not self.is_among_blind_picks
        return self.worded_by(wordings, self.given_words(wording), False, with_notes)

    def given_words(self, wording: Wording) -> dict[str, str]:
        return {
            name: wording.value(self.given[name], shape)
            if name in self.given and wording.knows_variable(slot)
            else "(hidden)"
            for name, (slot, shape) in self.form.given.items()
        }

    def worded_by(
        self,
        wordings: Sequence[Wording],
        given: Mapping[str, str],
        hide_values: bool,
        with_notes: bool,
    ) -> str:
        """With a wording for each pick, as a piece may be known to be in one and not in another."""
        texts, empty = dict(given), set()
        for (name, shape, value), wording in zip(self.chosen(), wordings, strict=True):
            if hide_values and shape.kind != "piece":
                texts[name] = "(secret)"
                continue
            if with_notes and name in self.notes:
                texts[name] = wording.pieces(pieces_in(value, shape.depth), self.notes[name])
            else:
                texts[name] = wording.value(value, shape)
            if value is None or value == ():
                empty.add(name)
        parts = _label_parts(self.form.label, frozenset(empty))[:]
        for place in range(1, len(parts), 2):
            parts[place] = texts.get(parts[place], f"{{{parts[place]}}}")
        words = "".join(parts)
        return noted(words, self.remark if with_notes and not hide_values else "")

    def __str__(self) -> str:
        return self.worded(Wording(self.form.layout, self.form.layout.names))

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return self.form.move, (self[1:], self.details)


def with_picks(move: Move, values: Sequence[Any]) -> Move:
    return move.form.move(values)


def listed_moves(moves: tuple[Move, ...]) -> Sequence[Move]:
    """The legal moves, in a form that both engines can go through."""
    return moves


def all_subsets_of(moves: tuple[Move, ...]) -> Sequence[int]:
    """Some things, if the legal moves are every way to take so many of them, in order.

    It may always give none, as only the native engine can tell without going through the moves.
    """
    return ()


def action_starts(moves: tuple[Move, ...]) -> list[int]:
    """Among the legal moves, the index of each action's first, and then their number."""
    starts = [n for n, move in enumerate(moves) if not n or move.action != moves[n - 1].action]
    return [*starts, len(moves)]


class MoveTable(dict[Any, Any]):
    """Gives the move for a pick's value, or the table for the next pick, making each only once."""

    def __init__(self, kind: type[Move], prefix: tuple[Any, ...], root: "MoveTable | None") -> None:
        self.kind, self.prefix, self.root, self.made = kind, prefix, root, 0

    def __missing__(self, value: Any) -> Any:
        root = self if self.root is None else self.root
        root.made += 1
        if root.made > limits.MOVES:  # it keeps as many as one decision can have
            root.clear()
            root.made = 0
        values = (*self.prefix, value)
        complete = len(values) > len(self.kind.form.picks)
        entry = self[value] = self.kind(values) if complete else MoveTable(self.kind, values, root)
        return entry


def move_table(form: Form) -> MoveTable | Move:
    """The table of an action's moves, or its only move if it picks nothing."""
    return MoveTable(form.move_class, (form.action,), None) if form.picks else form.move(())


def _gist(action: object, picks: dict[str, Any]) -> tuple[object, dict[str, Any]]:
    return action, {k: sorted(map(str, v)) if isinstance(v, list) else v for k, v in picks.items()}


def alike(moves: Sequence[Move], action: object, picks: dict[str, Any]) -> list[Move]:
    """Repeats come last, so `nth` means the same in a save from before they were offered."""
    gist = _gist(action, picks)
    own = [move for move in moves if move[0] == action]
    if len(own) > _FEW_MOVES:  # most pick some piece that is not named at all
        by_name = own[0].form.layout.pieces_by_name
        values = chain(*(value if isinstance(value, list) else [value] for value in picks.values()))
        named = {piece for value in values for piece in by_name.get(str(value), ())}
        own = [move for move in own if named.issuperset(move.pieces())]
    found = [move for move in own if _gist(action, move.picks) == gist]
    return sorted(found, key=lambda move: move.is_a_repeat)


def move_record(move: Move, legal: Sequence[Move]) -> dict[str, Any]:
    """A move by its meaning, as saves and scenarios hold it."""
    record: dict[str, Any] = {"action": move.action, "picks": move.picks}
    if nth := alike(legal, move.action, record["picks"]).index(move):
        record["nth"] = nth + 1
    return record


def find_move(record: dict[str, Any], legal: Sequence[Move]) -> Move | None:
    matches = alike(legal, record["action"], record.get("picks", {}))
    nth = int(record.get("nth", 1))
    return matches[nth - 1] if nth <= len(matches) else None
