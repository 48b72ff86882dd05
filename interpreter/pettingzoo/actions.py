"""Numbers every part that a move can have, so that a number always means the same."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from ..runtime.core.layout import Layout, Shape
from ..runtime.core.numbers import plain
from ..runtime.presenting.move_builder import Part
from ..typed.rules import Rules
from ..typed.steps import Ask, Pick, Together
from ..typed.walk import walk
from ..words.text import plain_text

_NUMBERS, _PLACES = range(64), range(24)
# A value with no number of its own is spelt: 'other', then these characters, then 'end'.
_DIGITS = "0123456789-."


class Actions:
    def __init__(self, rules: Rules, layout: Layout) -> None:
        self.layout = layout
        asks = [step for step in walk([rules.play]) if isinstance(step, Ask | Together)]
        names = []
        for action in (action for ask in asks for action in ask.actions):
            names += [] if action.picks else [action.name]
            for pick in action.picks:
                names += [
                    f"{action.name} {pick.local.name}={value}" for value in self._values(pick)
                ]
                names += [f"{action.name} {pick.local.name}: {end}" for end in ("done", "other")]
        if any(action.picks for ask in asks for action in ask.actions):
            names += [f"digit {digit}" for digit in (*_DIGITS, "end")]
        self.names = list(dict.fromkeys(names)) or ["nothing"]
        self._numbers = {name: number for number, name in enumerate(self.names)}

    def _values(self, pick: Pick) -> Iterable[Any]:
        layout, kind = self.layout, pick.local.type.item or pick.local.type
        grids = [number for number, zone in enumerate(layout.zones) if zone.columns]
        values: dict[str, Iterable[Any]] = {
            "piece": range(len(layout.pieces)),
            "place": ((zone, index) for zone in grids for index in _PLACES),
            "player": range(layout.seats),
            "zone": range(len(layout.zones) - 1),
            "number": _NUMBERS,
            "truth": (False, True),
            "word": sorted(kind.choices, key=str),
        }
        name = "place" if pick.by_place else kind.kind
        meanings = [layout.meaning(value, Shape(name)) for value in values.get(name, ())]
        dice = [layout.pieces[piece] for piece in sorted(layout.dice) if name == "piece"]
        return meanings + [f"{die.name} {plain_text(side)}" for die in dice for side in die.sides]

    def _names(self, part: Part) -> list[str]:
        if part.kind in ("action", "which"):
            return [part.action] if part.kind == "action" else _spelt(part.value)
        pick = f"{part.action} {part.pick}"
        if part.kind == "done":
            return [f"{pick}: done"]
        name = f"{pick}={self.layout.meaning(part.value, Shape(part.kind))}"
        if part.kind == "piece" and f"{name} {part.note}" in self._numbers:
            return [f"{name} {part.note}"]
        return [name] if name in self._numbers else [f"{pick}: other", *_spelt(part.value)]

    def spellings(self, parts: Iterable[Part]) -> Iterator[tuple[tuple[int, ...], Part]]:
        """The actions that choose each part. Parts of one name are then told apart by a count."""
        named = [(tuple(self._names(part)), part) for part in parts]
        alike, seen = Counter(names for names, _ in named), Counter[tuple[str, ...]]()
        for names, part in named:
            seen[names] += 1
            full = [*names, *(_spelt(seen[names]) if alike[names] > 1 else ())]
            yield tuple(self._numbers[name] for name in full), part


def _spelt(value: Any) -> list[str]:
    text = ".".join(map(str, value)) if isinstance(value, tuple) else str(plain(value))
    return [*(f"digit {digit}" for digit in text if digit in _DIGITS), "digit end"]
