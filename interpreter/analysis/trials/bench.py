"""Runs experiments with some learned players, natively and on threads."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple, Self

from ...bots.learning import training
from ...bots.learning.matches import MATCH, Sum, Tally, Way
from ...bots.learning.network import Model
from ...engines.failures import OutOfRoom
from ...runtime.core.machine import Program
from ...runtime.core.subset import Entry
from ..run import Run
from ..statistics import Measure, doubt


@dataclass
class Outcome:
    """What a way of playing gained over the usual way; or what the usual way itself achieved."""

    wins: Measure
    leads: Measure
    moves: int
    stalls: int
    work: int

    @property
    def deals(self) -> int:
        return self.wins.count


class Yardstick(NamedTuple):
    """What an effect is measured in: wins, or else points where there is nobody to beat."""

    is_share: bool
    # The effect that is as large as all of a player's wins.
    whole: float

    @classmethod
    def of(cls, run: Run) -> "Yardstick":
        """The whole is twice the spread of a seat's results, which makes 1 for two equal sides."""
        wins, score = run.side_measure("wins", 0), run.totals.measure("score", 0)
        is_share = len(run.layout.sides) > 1 or not run.layout.sources
        spread = 2 * math.sqrt((wins if is_share else score).variance)
        return cls(is_share, max(spread, 0.5) if is_share else spread or 1)

    def effect(self, outcome: Outcome) -> Measure:
        return outcome.wins if self.is_share else outcome.leads

    def shows_a_gain(self, outcome: Outcome, least: float, error_rate: float) -> bool:
        """Of at least so large a part of the whole.

        To win more often but lose points by it, as a gambler may, is not to play better.
        """
        gain = self.effect(outcome)
        is_clear = gain.mean > doubt(error_rate, gain)
        return is_clear and gain.mean >= least * self.whole and outcome.leads.mean >= 0

    def number(self, value: float, sign: str = "") -> str:
        return f"{100 * value:{sign}z.1f}" if self.is_share else f"{value:{sign}z.2f}"

    @property
    def unit(self) -> str:
        return "wins in 100 games" if self.is_share else "points a game"

    def worded(self, value: float, half: float | None = None) -> str:
        """With no sign."""
        return f"{self.number(abs(value))} {self.unit}" + (
            f" (± {self.number(half)})" if half is not None else ""
        )


class Bench:
    """Each experiment has fresh deals. A seed repeats them all, on any number of cores."""

    def __init__(self, program: Program, models: Sequence[Model], threads: int, seed: int) -> None:
        self.program, self.models, self.threads = program, models, threads
        self._pool, self._random = ThreadPoolExecutor(threads), Random(seed)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)

    def with_only(self, model: Model) -> "Bench":
        """On the same threads, with this model in the place of each player."""
        other = copy(self)
        other.models = [model] * len(self.models)
        return other

    def for_each_player(
        self, entry: Entry, seconds: float, arguments: Callable[[Model, int, int], Sequence[Any]]
    ) -> list[Any]:
        """`arguments` is given a model, a seed and an amount of work.

        A player is left out if its games are too much for native code.
        """
        native = self.program.natively(entry)
        work = max(int(seconds * training.A_SECOND) // len(self.models), 1)

        def run(model: Model, seed: int) -> Any:
            try:
                return native(*arguments(model, seed, work))
            except OutOfRoom:
                return None

        seeds = [self._random.getrandbits(60) for _ in self.models]
        return [found for found in self._pool.map(run, self.models, seeds) if found is not None]

    def match(
        self, ways: list[Way], seconds: float, longest: int, others: Sequence[Model] = ()
    ) -> list[Outcome]:
        """That of the usual way, and then one for each. The other models are numbered from 1."""
        each = self.for_each_player(
            MATCH, seconds, lambda own, seed, work: ([own, *others], ways, seed, work, longest)
        )
        return [_outcome([tallies[way] for tallies in each]) for way in range(len(ways) + 1)]


def _outcome(tallies: list[Tally]) -> Outcome:
    def measure(sums_of: Callable[[Tally], Sum]) -> Measure:
        each = [Measure(own.deals, sums_of(own).total, sums_of(own).squares) for own in tallies]
        return Measure.of_players(each)

    return Outcome(
        measure(lambda tally: tally.wins),
        measure(lambda tally: tally.leads),
        sum(tally.moves for tally in tallies),
        sum(tally.stalls for tally in tallies),
        sum(tally.work for tally in tallies),
    )
