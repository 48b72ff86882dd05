"""Trains a *challenger*, which learns only to beat the learned players, and sees if it does."""

from typing import NamedTuple

from ...bots.learning.matches import Way
from ...bots.learning.network import Model
from ...bots.learning.training import Recipe, train_challenger
from ...engines.failures import OutOfRoom
from ..statistics import ERROR_RATE, Measure, doubt
from .bench import Bench, Yardstick

# It has had more training than they, and they cannot answer it, so it often gains a little. It has
# beaten them if it gains so large a part of all their wins.
_BEATS = 0.1
_CHALLENGER = Way(1, [], False, False)


class Challenge(NamedTuple):
    model: Model
    gain: Measure
    # If so, the gain is that on fresh deals.
    has_won: bool

    @property
    def is_better(self) -> bool:
        """Clearly so, if perhaps not by enough to have won."""
        return self.gain.mean > doubt(ERROR_RATE, self.gain)


def challenge(
    bench: Bench, yardstick: Yardstick, training: float, seconds: float, longest: int
) -> Challenge | None:
    """None if native code cannot train it."""
    try:
        model = train_challenger(bench.program, Recipe(training), bench.threads, bench.models)
    except OutOfRoom:
        return None
    for _ in ("first", "fresh"):
        _, outcome = bench.match([_CHALLENGER], seconds, longest, [model])
        if not (has_won := yardstick.shows_a_gain(outcome, _BEATS, ERROR_RATE)):
            break
    return Challenge(model, yardstick.effect(outcome), has_won)
