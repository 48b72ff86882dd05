"""Matches of one kind of seat against another, and what they show."""

import math
from typing import Any, NamedTuple

from ..run import Run
from ..statistics import FEWEST_GAMES, Measure, reach


class Step(NamedTuple):
    """What two kinds of seat achieved: wins, or points where wins say nothing."""

    first: str
    second: str
    of_first: Measure
    of_second: Measure
    is_share: bool
    # The games of the first. In a game with rivals, the second sat in them too.
    run: Run

    @property
    def rivals(self) -> int:
        return len(self.run.layout.player_sides) - 1

    @property
    def has_enough_games(self) -> bool:
        return min(self.of_first.count, self.of_second.count) >= FEWEST_GAMES

    @property
    def gain(self) -> float:
        lowest_wins = self.run.layout.lowest_wins and not self.is_share
        return (self.of_first.mean - self.of_second.mean) * (-1 if lowest_wins else 1)

    @property
    def doubt(self) -> float:
        """The two may be from the same games, so their doubts are added in full."""
        return reach(self.of_first, self.is_share) + reach(self.of_second, self.is_share)

    @property
    def is_clear(self) -> bool:
        return self.has_enough_games and self.gain > self.doubt

    def as_a_share(self, gain: float) -> float:
        """Wins vary by about a half from game to game, so points are put on that scale."""
        return gain if self.is_share else gain / (2 * math.sqrt(self.of_second.variance) or 1)

    @property
    def lead(self) -> float:
        """What a side gains by being of the first kind. The rest of the gap, its rivals lose."""
        return self.as_a_share(self.gain) * (self.rivals / (self.rivals + 1) or 1)

    @property
    def sure_gain(self) -> float:
        """The least that would fit the games, as a share; or 0."""
        return self.as_a_share(self.gain - self.doubt) if self.is_clear else 0

    def worded(self, measure: Measure) -> str:
        half = reach(measure, self.is_share)
        if self.is_share:
            return f"{measure.mean:.0%} (± {max(100 * half, 1):.0f})"
        return f"{measure.mean:.2f} (± {half:.2f})"

    def as_json(self) -> dict[str, Any]:
        return {
            "stronger": self.first,
            "weaker": self.second,
            "figure": "win_rate" if self.is_share else "mean_score",
            "of_stronger": self.of_first.mean,
            "of_stronger_ci": self.of_first.interval(self.is_share),
            "of_weaker": self.of_second.mean,
            "of_weaker_ci": self.of_second.interval(self.is_share),
        }

    def turned(self) -> "Step":
        return Step(self.second, self.first, self.of_second, self.of_first, self.is_share, self.run)


class Match(NamedTuple):
    """One side of the first kind among seats of the second. With no rivals, each has a run."""

    first: str
    second: str
    runs: list[Run]

    @property
    def step(self) -> Step:
        """In a game of stakes, a good player may win no more often, but win more and lose less."""
        by_wins, by_points = self._step(True), self._step(False)
        layout = self.runs[0].layout
        if not layout.sources:
            return by_wins
        if len(layout.sides) == 1:
            return by_points
        is_clear = abs(by_points.gain) > by_points.doubt
        is_belied = by_wins.gain * by_points.gain < 0 or abs(by_wins.gain) <= by_wins.doubt
        return by_points if is_clear and is_belied else by_wins

    def _step(self, is_share: bool) -> Step:
        if len(self.runs) == 1:
            run, kinds = self.runs[0], (self.first, self.second)
            one, other = (
                run.side_measure("bot_wins", k) if is_share else run.totals.measure("bot_score", k)
                for k in kinds
            )
        else:
            one, other = (
                run.side_measure("wins", 0) if is_share else run.totals.measure("score", 0)
                for run in self.runs
            )
        return Step(self.first, self.second, one, other, is_share, self.runs[0])
