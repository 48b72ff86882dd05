"""Chooses the model that a training ends with, by matches between its versions."""

import math
from concurrent.futures import Executor
from dataclasses import replace
from typing import NamedTuple

from ...runtime.core.machine import Program
from ...runtime.core.vectors import WIDTH, Vectors
from .matches import MATCH, Way
from .network import MOVE_OUTPUT, Model

# A sharpened model's odds are those of the plain one to this power.
_SHARPNESS = 4.0
# Sharpening gains up to this share of a usual advantage just by giving up deliberate mixing. That
# gain is no better play, and would let a rival see through every bluff.
_BY_NOT_MIXING = 0.15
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
        if self._gain(sharp, best)[0] > _BY_NOT_MIXING * advantage:
            best = sharp
        for challenger in earlier if best is latest else map(sharpened, earlier):
            gain, error = self._gain(challenger, best)
            if gain > 2 * error:
                best = challenger
        return best

    def _gain(self, challenger: Model, holder: Model) -> tuple[float, float]:
        """With its standard error."""
        match, work = self.program.natively(MATCH), self.work // _PARTS
        sides = [holder, challenger], [Way(1, [], False, False)]
        tallies = list(
            self.pool.map(lambda seed: match(*sides, seed, work, self.longest)[1], range(_PARTS))
        )
        deals = max(sum(tally.deals for tally in tallies), 1)
        mean = math.fsum(tally.worths.total for tally in tallies) / deals
        variance = math.fsum(tally.worths.squares for tally in tallies) / deals - mean * mean
        return mean, math.sqrt(max(variance, 0) / deals)
