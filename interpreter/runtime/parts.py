"""Asks for a compound move one part at a time: the action, then each pick, then 'done'."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from .layout import Shape
from .moves import Move
from .wording import Wording


class Part(NamedTuple):
    kind: str
    key: Any
    label: str


DONE = Part("done", "done", "done")


class Stage(NamedTuple):
    """One question, and one move's answer to it."""

    question: str
    several: bool
    parts: list[Part]


def stages(move: Move, wording: Wording) -> list[Stage]:
    found = [Stage("action", False, [Part("action", move.action, move.action.replace("_", " "))])]
    for name, shape, value in move.chosen():
        single = Shape(shape.kind)
        values = value if shape.depth else [] if value is None else [value]
        parts = [
            Part(shape.kind, wording.layout.meaning(item, single), wording.value(item, single))
            for item in values
        ]
        found.append(Stage(name.replace("_", " "), bool(shape.depth), parts))
    return found


class MoveBuilder:
    """Narrows the legal moves to one. A part that leaves no choice is taken unasked."""

    def __init__(self, moves: Sequence[Move], wording: Wording) -> None:
        self._answers = {move: stages(move, wording) for move in moves}
        self._stage = 0
        self._picked: Counter[Part] = Counter()
        self.taken: list[Part] = []
        self._skip_settled()

    @property
    def moves(self) -> list[Move]:
        return list(self._answers)

    @property
    def _current(self) -> list[Stage]:
        """Each remaining move's answer. Moves that read alike differ only in their order."""
        return [
            answers[self._stage]
            if self._stage < len(answers)
            else Stage("one", False, [Part("which", number, f"number {number}")])
            for number, answers in enumerate(self._answers.values(), 1)
        ]

    @property
    def question(self) -> Stage:
        return self._current[0]

    def options(self) -> list[Part]:
        found: dict[Part, None] = {}
        for stage in self._current:
            found |= dict.fromkeys(Counter(stage.parts) - self._picked or [DONE])
        return sorted(found, key=lambda part: part == DONE)

    def take(self, part: Part) -> None:
        self.taken.append(part)
        if part != DONE:
            self._picked[part] += 1
        fits = [
            Counter(stage.parts) == self._picked
            if part == DONE
            else Counter(stage.parts) >= self._picked
            for stage in self._current
        ]
        self._answers = {
            m: a for (m, a), fit in zip(self._answers.items(), fits, strict=True) if fit
        }
        self._skip_settled()

    def _skip_settled(self) -> None:
        while len(self._answers) > 1:
            first, *rest = (Counter(stage.parts) for stage in self._current)
            if any(other != first for other in rest):
                return
            self.taken += (first - self._picked).elements()
            self._stage += 1
            self._picked = Counter()
