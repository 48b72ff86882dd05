"""Asks a person for a move: whole if there are few, and otherwise in parts."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count, groupby

from rich.columns import Columns
from rich.padding import Padding
from rich.text import Text

from ..language.symbols.values import spoken
from ..runtime.core.moves import Form, Move
from ..runtime.presenting.move_builder import MoveBuilder, Part
from ..runtime.presenting.prompts import Wanted, prompt, written_prompt
from ..runtime.state import State
from ..words.text import listing
from .display import Piece, piece_text, present_values
from .screen import Screen, text

_FEW_MOVES = 16
# So many numbers in a row are asked for as a range.
_LONG_RUN = 13


@dataclass
class _Item:
    label: Text
    # A whole move, one part of a move, or the name of an action.
    choice: Move | Part | str
    names: str = ""
    # An item that stands for a number is listed under that number, so that "2" means 2.
    number: int | None = None
    aside: str = ""


def _words(typed: str) -> list[str]:
    return [word for word in re.split(r"[\s,_…]+", typed.casefold()) if word]


def _labelled(words: list[str], listed: dict[str, _Item]) -> list[_Item]:
    return [item for item in listed.values() if _words(item.label.plain) == words]


def _several_named(typed: str, listed: dict[str, _Item]) -> list[Part]:
    """Each must be named in full, or one mistyped name could pass for two choices."""
    parts = []
    for name in typed.split("," if "," in typed else None):
        fits = _labelled(_words(name), listed)
        if len(fits) != 1 or not isinstance(fits[0].choice, Part):
            return []
        parts.append(fits[0].choice)
    return parts if len(parts) > 1 else []


def _own_number(parts: list[Part]) -> int | None:
    value = parts[0].value if len(parts) == 1 and parts[0].kind == "number" else None
    return value if type(value) is int and value >= 0 else None


def _own_face(piece: Piece) -> int | None:
    """A die is listed under what it shows, so that "4 4 6" means those dice."""
    face = piece.get("face")
    return face if type(face) is int and face >= 0 else None


def _runs(listed: dict[str, _Item]) -> list[list[tuple[str, _Item]]]:
    """Numbers that follow one another are together, and any other item is alone."""

    def run(entry: tuple[int, tuple[str, _Item]]) -> tuple[bool, int]:
        index, (key, item) = entry
        is_a_number = item.label.plain == key
        return is_a_number, int(key) - index if is_a_number else index

    return [[pair for _, pair in same] for _, same in groupby(enumerate(listed.items()), run)]


def _rows(run: list[tuple[str, _Item]]) -> list[Text]:
    if len(run) >= _LONG_RUN:
        return [
            Text.assemble("Any number from ", (run[0][0], "green"), " to ", (run[-1][0], "green"))
        ]
    return [
        Text.assemble(
            text(f"{key:>2}) ", "green"),
            item.label,
            text(f" ({item.aside})" * bool(item.aside), "dim"),
        )
        for key, item in run
    ]


class Menu:
    """`read` gives what was typed, or None if that was a command which it has dealt with."""

    def __init__(self, screen: Screen, state: State, read: Callable[[], str | None]) -> None:
        self.screen, self.state, self.read = screen, state, read
        self.builder, self.action = MoveBuilder(state), ""
        self.chosen: Move | None = None
        self._listed: dict[str, _Item] = {}

    def ask(self) -> Move:
        while (move := self.chosen or self.builder.move) is None:
            self._put(*self._question())
        return move

    def is_a_choice(self, typed: str) -> bool:
        """Whether these are the very words of one, which then wins over a command."""
        return bool(_labelled(_words(typed), self._listed))

    def _question(self) -> tuple[str, list[_Item]]:
        builder = self.builder
        choices = {p: m for p, m in builder.choices().items() if self.action in ("", p.action)}
        moves = list(dict.fromkeys(move for left in choices.values() for move in left))
        # A list that mostly repeats itself is easier in parts, even if it is not long.
        is_varied = len(moves) <= 2 * len(choices) + 2 or any(p.kind == "hidden" for p in choices)
        if not builder.has_begun and len(moves) <= _FEW_MOVES and is_varied:
            return self._heading(moves), [self._whole(move) for move in moves]
        actions = list(dict.fromkeys(part.action for part in choices))
        if len(actions) > 1:
            ways = Counter(move.action for move in moves)
            singles = {move.action: move for move in moves if ways[move.action] == 1}
            return self._heading(moves), [
                self._whole(singles[name])
                if name in singles
                else _Item(text(f"{spoken(name)}…"), name)
                for name in actions
            ]
        part = next(iter(choices))
        question = self._prompt(part, choices[part][0].form, list(choices))
        zones = {part.zone for part in choices if part.zone is not None}
        return question, [self._part(part, len(zones) > 1) for part in choices]

    def _heading(self, moves: list[Move]) -> str:
        written = next((move.form.prompts[""] for move in moves if "" in move.form.prompts), "")
        return f"Your move: {written_prompt(self.state, written, {})}" if written else "Your move:"

    def _prompt(self, part: Part, form: Form, parts: list[Part]) -> str:
        builder, pieces = self.builder, self.state.layout.pieces
        if not part.pick:
            return "Choose the one you mean."
        chosen: dict[str, list[str]] = {}
        for taken in builder.taken:
            if taken.kind != "done":
                chosen.setdefault(taken.pick, []).append(builder.label(taken))
        offered = [p.value for p in parts if p.kind == "piece"]
        offered += [self.state.zones[p.value[0]][p.value[1]] for p in parts if p.kind == "place"]
        counts, backs = builder.still_wanted(part), [pieces[piece].back for piece in offered]
        so_far = {pick: listing(labels) for pick, labels in chosen.items()}
        question = prompt(self.state, Wanted(form, part.pick, counts, backs, so_far))
        if max(counts, default=0) > 1:
            question += " You can type several numbers at once."
        return f"{question} So far: {so_far[part.pick]}." if part.pick in so_far else question

    def _whole(self, move: Move) -> _Item:
        parts, pieces = self.builder.parts_of(move), self.state.layout.pieces
        names = " ".join(pieces[part.value].name for part in parts if part.kind == "piece")
        label = text(self.builder.wording_of(move))
        return _Item(label, move, names, _own_number(parts), self._aside(parts))

    def _aside(self, parts: list[Part]) -> str:
        """What the move's one piece is worth now, or what is known of its one place."""
        if len(parts) != 1 or parts[0].kind not in ("piece", "place"):
            return ""
        if parts[0].kind == "piece":
            return ", ".join(present_values(self.builder.seen(self.builder.pieces[parts[0]])))
        zone, place = parts[0].value
        return str(self.builder.seen(self.state.zones[zone][place]).get("hint", ""))

    def _part(self, part: Part, say_zone: bool) -> _Item:
        if part.kind != "piece":
            return _Item(
                text(self.builder.label(part)),
                part,
                "done" * (part.kind == "done"),
                _own_number([part]),
                self._aside([part]),
            )
        piece = self.builder.seen(self.builder.pieces[part])
        label = piece_text(piece)
        where = (
            self.state.watch().public.zone(part.zone) if say_zone and part.zone is not None else ""
        )
        notes = [
            n
            for n in part.note.split(", ")
            if n not in label.plain and not (where and n[:3] == "in ")
        ]
        label += text(f" ({', '.join(notes)})" * bool(notes) + f" in {where}" * bool(where), "dim")
        return _Item(label, part, piece["name"], _own_face(piece))

    def _put(self, question: str, items: list[_Item]) -> None:
        numbers = [item.number for item in items if item.number is not None]
        if len(set(numbers)) < len(numbers):
            items, numbers = [replace(item, number=None) for item in items], []
        # Beside dice, any other choice is 0, so that "1" never means anything but a die.
        first = 0 if numbers and any(self._is_die(item.choice) for item in items) else 1
        free = (number for number in count(first) if number not in numbers)
        numbered = {next(free) if item.number is None else item.number: item for item in items}
        listed = self._listed = {str(number): numbered[number] for number in sorted(numbered)}
        while True:
            self._show(question, listed)
            while (typed := self.read()) is not None:
                if typed.casefold() == "back":
                    self.builder, self.action = MoveBuilder(self.state), ""
                    return
                if self._understand(typed, listed):
                    return
                self.screen.line(
                    "That is not one of the choices. Type its number, or 'help'.", "yellow"
                )

    def _is_die(self, choice: object) -> bool:
        if not isinstance(choice, Part) or choice.kind != "piece":
            return False
        return bool(self.state.layout.pieces[choice.value].sides)

    def _show(self, question: str, listed: dict[str, _Item]) -> None:
        self.screen.heading(question)
        rows = [row for run in _runs(listed) for row in _rows(run)]
        if len(rows) > 6 and max(row.cell_len for row in rows) < 36:
            columns = Columns(rows, padding=(0, 3), column_first=True)
            self.screen.console.print(Padding(columns, (0, 0, 0, 1), expand=False))
        else:
            for row in rows:
                self.screen.line(row, indent=1)

    def _understand(self, typed: str, listed: dict[str, _Item]) -> bool:
        words = [word.rstrip(".)") for word in _words(typed)]
        if len(words) > 1 and all(word in listed for word in words):
            parts = [part for word in words if isinstance(part := listed[word].choice, Part)]
            return len(parts) == len(words) and self.builder.take_all(parts)
        if all(word.isdigit() for word in words):
            fits = [listed[word] for word in words if word in listed and len(words) == 1]
        else:
            fits = _labelled(words, listed)
            if not fits and (parts := _several_named(typed, listed)):
                return self.builder.take_all(parts)
            fits = fits or [
                item
                for item in listed.values()
                if {*words} <= {*_words(f"{item.label.plain} {item.names}")}
            ]
        if len(fits) != 1:
            return False
        if isinstance(choice := fits[0].choice, Move):
            self.chosen = choice
        elif isinstance(choice, Part):
            self.builder.take(choice)
        else:
            self.action = choice
        return True
