"""Running means, 95% intervals, and the test that tells a difference from noise."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from statistics import NormalDist

ERROR_RATE = 0.05
# With fewer games than this, means are too far from normal for a test to be trusted.
FEWEST_GAMES = 20
# Above this many degrees of freedom, a series is right to six figures and much quicker.
_EXACT_FREEDOM = 200


@cache
def critical(error_rate: float, freedom: int) -> float:
    """Student's two-sided critical value."""
    if freedom > _EXACT_FREEDOM:
        return _cornish_fisher(error_rate, freedom)
    low, high = 0.0, math.pi / 2
    for _ in range(60):
        angle = (low + high) / 2
        low, high = (angle, high) if _within(angle, freedom) < 1 - error_rate else (low, angle)
    return math.sqrt(freedom) * math.tan(low)


def _within(angle: float, freedom: int) -> float:
    """The chance that |t| < √freedom × tan(angle), as a finite sum of powers of its cosine."""
    odd, cosine = freedom % 2, math.cos(angle)
    term, total = cosine**odd, 0.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cosine**2 * (power + 1) / (power + 2)
    total *= math.sin(angle)
    return 2 / math.pi * (angle + total) if odd else total


def _cornish_fisher(error_rate: float, freedom: int) -> float:
    z = NormalDist().inv_cdf(1 - error_rate / 2)
    terms = [
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    ]
    return z + math.fsum(term / freedom**power for power, term in enumerate(terms, 1))


def wilson(rate: float, count: float) -> list[float]:
    """A 95% interval for a share. Split wins vary less than whole ones, so it errs wide."""
    z = NormalDist().inv_cdf(1 - ERROR_RATE / 2)
    middle, scale = rate + z * z / (2 * count), 1 + z * z / count
    half = z * math.sqrt(max(rate * (1 - rate), 0) / count + z * z / (4 * count**2))
    return [max((middle - half) / scale, 0), min((middle + half) / scale, 1)]


@dataclass(slots=True)
class Measure:
    """One number a game, summed up."""

    count: int = 0
    total: float = 0
    squares: float = 0
    # If separately trained players took turns: the mean that each of them gave.
    habits: "Measure | None" = None

    @classmethod
    def of(cls, counts: Counter[float]) -> "Measure":
        """From how many games had each value."""
        total = math.fsum([value * games for value, games in counts.items()])
        squares = math.fsum([value * value * games for value, games in counts.items()])
        return cls(counts.total(), total, squares)

    @classmethod
    def of_players(cls, measures: Sequence["Measure"]) -> "Measure":
        """From one for each of some separately trained players."""
        whole = cls()
        for measure in measures:
            whole.merge(measure)
        return whole.with_habits(measures)

    def with_habits(self, measures: Sequence["Measure"]) -> "Measure":
        means = Measure.of(Counter(measure.mean for measure in measures if measure.count))
        return replace(self, habits=means if means.count > 1 else None)

    def shifted(self, by: float) -> "Measure":
        """As if so much had been added to each value."""
        squares = self.squares + 2 * by * self.total + by * by * self.count
        return replace(self, total=self.total + by * self.count, squares=squares)

    def merge(self, other: "Measure") -> None:
        self.count += other.count
        self.total += other.total
        self.squares += other.squares

    @property
    def mean(self) -> float:
        return self.total / self.count if self.count else 0

    @property
    def variance(self) -> float:
        return max(self.squares - self.total * self.mean, 0) / max(self.count - 1, 1)

    @property
    def error(self) -> float:
        return math.sqrt(self.variance / max(self.count, 1))

    def interval(self, share: bool = False) -> list[float] | None:
        """None if there are too few values to give one."""
        if self.count < (1 if share else 2):
            return None
        if share:
            (low, high), half = wilson(self.mean, self.count), by_habit(ERROR_RATE, self)
            return [min(low, max(self.mean - half, 0)), max(high, min(self.mean + half, 1))]
        half = doubt(ERROR_RATE, self)
        return [self.mean - half, self.mean + half]


def reach(measure: Measure, is_share: bool) -> float:
    """The ± of a mean; or how far the interval of a share reaches, which is not 0 even at 100%."""
    if is_share and not 0.02 < measure.mean < 0.98:
        return max(abs(end - measure.mean) for end in measure.interval(True) or [0, 1])
    return doubt(ERROR_RATE, measure)


def noise(error_rate: float, *measures: Measure) -> float:
    """How far a mean, or the difference of two, can stray by chance (Welch's test, erring wide)."""
    freedom = min(measure.count for measure in measures) - 1
    return critical(error_rate, freedom) * math.hypot(*(measure.error for measure in measures))


def by_habit(error_rate: float, *measures: Measure) -> float:
    """How far it can stray by the habits of learned players, which more games do not average out.

    It is Student's test of the players' own means, and 0 if no players took turns.
    """
    means = [measure.habits for measure in measures if measure.habits]
    if not means:
        return 0
    freedom = sum(own.count - 1 for own in means)
    return critical(error_rate, freedom) * math.hypot(*(own.error for own in means))


def doubt(error_rate: float, measure: Measure) -> float:
    """The ± of a mean: that of luck or that of habit, whichever is wider."""
    if measure.count < 2:
        return math.inf
    return max(noise(error_rate, measure), by_habit(error_rate, measure))
