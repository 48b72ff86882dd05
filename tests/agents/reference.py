"""What an agent should be offered, worked out from a State and the menus of the terminal."""

from collections import Counter

from interpreter.runtime.core.layout import Shape
from interpreter.runtime.core.numbers import plain
from interpreter.runtime.presenting.move_builder import MoveBuilder


def spelt(value):
    text = ".".join(map(str, value)) if isinstance(value, tuple) else str(plain(value))
    return [*(f"digit {digit}" for digit in text if digit in "0123456789-."), "digit end"]


class Reference:
    """One game. It takes and offers actions by their names."""

    def __init__(self, game, players, seed, action_names):
        self.state, self.names = game.start(players, seed), set(action_names)
        self._ask()

    def _ask(self):
        self.open = []
        if not self.state.over:
            self.builder = MoveBuilder(self.state, by_zone=False)
            self._spell()

    def _words(self, part):
        if part.kind in ("action", "which"):
            return [part.action] if part.kind == "action" else spelt(part.value)
        pick = f"{part.action} {part.pick}"
        if part.kind == "done":
            return [f"{pick}: done"]
        name = f"{pick}={self.state.layout.meaning(part.value, Shape(part.kind))}"
        if part.kind == "piece" and f"{name} {part.note}" in self.names:
            return [f"{name} {part.note}"]
        return [name] if name in self.names else [f"{pick}: other", *spelt(part.value)]

    def _spell(self):
        named = [(tuple(self._words(part)), part) for part in self.builder.choices()]
        alike, seen, self.open = Counter(words for words, _ in named), Counter(), []
        for words, part in named:
            seen[words] += 1
            self.open.append(([*words, *(spelt(seen[words]) if alike[words] > 1 else ())], part))

    @property
    def offered(self):
        return {words[0] for words, _ in self.open}

    def take(self, name):
        self.open = [(words[1:], part) for words, part in self.open if words[0] == name]
        if self.open[0][0]:
            return
        self.builder.take(self.open[0][1])
        if self.builder.move is None:
            self._spell()
        else:
            self.state.play(self.builder.move)
            self._ask()

    @property
    def rewards(self):
        layout, winners = self.state.layout, self.state.winners
        is_drawn = len(winners) == layout.seats and len(layout.sides) > 1
        if not self.state.over or (is_drawn and not layout.wins_by_rule):
            return [0] * layout.players
        return [1 if seat in winners else -1 for seat in range(layout.players)]
