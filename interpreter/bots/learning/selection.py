"""Chooses the model that a training ends with, by matches between its versions."""

import math
from concurrent.futures import Executor
from dataclasses import replace
from typing import NamedTuple

from ...runtime.core.machine import Program
from ...runtime.core.vectors import WIDTH, Vectors
from .matches import MATCH, Tally, Way
from .network import MOVE_OUTPUT, Model

# A sharpened model's odds are those of the plain one to this power.
_SHARPNESS = 4.0
# Sharpening gains up to this share of a usual advantage just by giving up deliberate mixing. That
# gain is no better play, and would let a rival see through every bluff.
_BY_NOT_MIXING = 0.15
# Nor is a model sharpened if its wins against itself would be less whole than this, by sharing.
_WHOLENESS = 0.9
_PARTS = 8


def sharpened(model: Model) -> Model:
    """One that makes its likelier moves more often."""
    weights = Vectors(model.weights)
    for index in range(MOVE_OUTPUT * WIDTH, (MOVE_OUTPUT + 1) * WIDTH):
        weights[index] *= _SHARPNESS
    return replace(model, weights=weights)


class Selection(NamedTuple):
    program: Program
    pool: Executor
    # Of each match, and the most moves of a game in it.
    work: int
    longest: int

    def best(self, latest: Model, earlier: list[Model], advantage: float) -> Model:
        """Self-play can go backwards, so an earlier model wins if it is clearly better."""
        best, sharp = latest, sharpened(latest)
        if self._gain(sharp, best)[0] > _BY_NOT_MIXING * advantage and not self._mirrors(
            sharp, best
        ):
            best = sharp
        for challenger in earlier if best is latest else map(sharpened, earlier):
            gain, error = self._gain(challenger, best)
            if gain > 2 * error:
                best = challenger
        return best

    def _gain(self, challenger: Model, holder: Model) -> tuple[float, float]:
        """With its standard error."""
        tallies = self._tallies([holder, challenger], [Way(1, [], False, False)])
        deals = max(sum(tally.deals for tally in tallies), 1)
        mean = math.fsum(tally.worths.total for tally in tallies) / deals
        variance = math.fsum(tally.worths.squares for tally in tallies) / deals - mean * mean
        return mean, math.sqrt(max(variance, 0) / deals)

    def _tallies(self, models: list[Model], ways: list[Way]) -> list[Tally]:
        """Of the last way, or of the first model's own games."""
        match, work = self.program.natively(MATCH), self.work // _PARTS
        parts = self.pool.map(
            lambda seed: match(models, ways, seed, work, self.longest), range(_PARTS)
        )
        return [tallies[-1] for tallies in parts]

    def _mirrors(self, sharp: Model, plain: Model) -> bool:
        """Copies of a player who does not mix its moves may all choose alike in secret, and tie."""

        def wholeness(model: Model) -> float:
            """Of its wins: 1 if none is shared."""
            sums = [tally.wins for tally in self._tallies([model], [])]
            return sum(own.squares for own in sums) / (sum(own.total for own in sums) or 1)

        is_possible = self.program.layout.has_unseen_moves
        return is_possible and wholeness(sharp) < _WHOLENESS * wholeness(plain)
