"""Numbers every part that a move can have, so that a number always means the same."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

from ..runtime.core.layout import Shape
from ..runtime.core.machine import Program
from ..runtime.core.numbers import plain
from ..runtime.core.wording import Wording
from ..typed.rules import Rules
from ..typed.steps import Ask, Pick, Together
from ..typed.walk import walk
from ..words.text import plain_text
from .spelling import NO_ACTION, PLACES, Alphabet, PickActions

_NUMBERS = range(64)
# A value with no number of its own is spelt: 'other', then these characters, then 'end'.
_DIGITS = "0123456789-."


class Actions:
    def __init__(self, rules: Rules, program: Program) -> None:
        self.layout, self._forms = program.layout, program.forms
        asks = [step for step in walk([rules.play]) if isinstance(step, Ask | Together)]
        self._has_repeats = any(len({a.name for a in s.actions}) < len(s.actions) for s in asks)
        names = []
        # For each pick, the words that it may have.
        self._words: dict[str, dict[Any, None]] = {}
        for action in (action for ask in asks for action in ask.actions):
            names += [] if action.picks else [action.name]
            for pick in action.picks:
                title = f"{action.name} {pick.local.name}"
                names += [f"{title}={value}" for value in self._values(title, pick)]
                names += [f"{title}: {end}" for end in ("done", "other")]
        if any(action.picks for ask in asks for action in ask.actions):
            names += [f"digit {digit}" for digit in (*_DIGITS, "end")]
        self.names = list(dict.fromkeys(names)) or ["nothing"]
        self._numbers = {name: number for number, name in enumerate(self.names)}

    def _values(self, title: str, pick: Pick) -> Iterable[Any]:
        layout, kind = self.layout, pick.local.type.item or pick.local.type
        name = "place" if pick.by_place else kind.kind
        values: Iterable[Any] = self._numbered(name)
        if name == "place":
            values = (place for place in values if layout.zones[place[0]].columns)
        if name == "word":
            values = sorted(kind.choices, key=str)
            self._words.setdefault(title, {}).update(dict.fromkeys(values))
        meanings = [layout.meaning(value, Shape(name)) for value in values]
        dice = [layout.pieces[piece] for piece in sorted(layout.dice) if name == "piece"]
        return meanings + [f"{die.name} {plain_text(side)}" for die in dice for side in die.sides]

    def _numbered(self, kind: str) -> Iterable[Any]:
        """The values of this kind, in the order of the numbers that stand for them."""
        layout = self.layout
        values: dict[str, Iterable[Any]] = {
            "piece": range(len(layout.pieces)),
            "place": product(range(len(layout.zones)), range(PLACES)),
            "player": range(layout.seats),
            "zone": range(len(layout.zones) - 1),
            "number": _NUMBERS,
            "truth": (False, True),
        }
        return values.get(kind, ())

    def _number(self, name: str) -> int:
        return self._numbers.get(name, NO_ACTION)

    def _of_pick(self, title: str, shape: Shape) -> PickActions:
        layout, words = self.layout, list(self._words.get(title, ()))
        public = Wording(layout, layout.names)

        def numbers(values: Iterable[Any]) -> list[int]:
            return [self._number(f"{title}={layout.meaning(v, Shape(shape.kind))}") for v in values]

        by_side = [
            [
                self._number(f"{title}={p.name} {public.value(s, layout.face_shape)}")
                for s in p.sides
            ]
            for p in layout.pieces
            if layout.dice
        ]
        return PickActions(
            shape.depth > 0,
            shape.kind == "piece",
            shape.kind == "place",
            self._number(f"{title}: done"),
            self._number(f"{title}: other"),
            numbers(self._numbered(shape.kind)),
            words,
            numbers(words) if shape.kind == "word" else [NO_ACTION] * len(words),
            by_side,
        )

    def alphabet(self) -> Alphabet:
        copies = Counter(piece.name for piece in self.layout.pieces)
        picks = [
            [self._of_pick(f"{form.action} {name}", shape) for name, shape in form.picks.items()]
            for form in self._forms
        ]
        of_places = {pick.other for own in picks for pick in own if pick.is_of_places}
        return Alphabet(
            len(self.names),
            picks,
            [NO_ACTION if form.picks else self._number(form.action) for form in self._forms],
            [name.endswith(": other") for name in self.names],
            [number in of_places for number in range(len(self.names))],
            [copies[piece.name] > 1 for piece in self.layout.pieces],
            self._has_repeats,
            self._number("digit 0"),
            self._number("digit ."),
            self._number("digit end"),
            self._digits_of,
        )

    def _digits_of(self, value: Any) -> Sequence[int]:
        return [self._number(f"digit {digit}") for digit in str(plain(value)) if digit in _DIGITS]
