"""What a run of games adds up to. It takes the same room however many games there are."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ..source.base.problems import Problem
from .statistics import Measure

_SEEDS_KEPT = 10
# A run is given up once this many games have failed alike, and no other has been played.
HOPELESS_GAMES = 20
# What is measured, and for which seat, bot or source.
Key = tuple[Any, ...]


@dataclass
class Failure:
    problem: Problem
    count: int
    # The first few games that failed so, each as its seed and its seats.
    games: list[tuple[int, tuple[str, ...]]]
    # If so, playing the game again would not show it.
    is_of_a_measure: bool = False

    @property
    def is_a_stall(self) -> bool:
        return self.problem.code == "never-ends"


@dataclass
class Usage:
    times: int = 0
    # In how many games it was used, by how many seats, and what those seats and sides won.
    games: int = 0
    users: int = 0
    wins: float = 0
    side_wins: float = 0


@dataclass
class Choice:
    """Of an action or a card, at the decisions where a seat could either use it or not."""

    chances: int = 0
    taken: int = 0
    # How many of them a random seat would take, and the variance of that.
    by_luck: float = 0
    variance: float = 0

    @property
    def rate(self) -> float:
        return self.taken / self.chances

    @property
    def surprise(self) -> float:
        """How far it is from what random seats would do, in standard errors."""
        return (self.taken - self.by_luck) / math.sqrt(self.variance)


class Column(NamedTuple):
    """One measure of each of these games."""

    numbers: Sequence[int]
    values: Sequence[float]


@dataclass
class Totals:
    games: int = 0
    # How many line-ups of learned players took turns, if several did.
    line_ups: int = 0
    measures: dict[Key, Measure] = field(default_factory=dict)
    usage: dict[Key, Usage] = field(default_factory=dict)
    choices: dict[Key, Choice] = field(default_factory=dict)
    # The decisions at which choices were counted, and there was one.
    counted_decisions: int = 0
    scores: Counter[int] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    failures: dict[str, Failure] = field(default_factory=dict)
    # Of each game, for whoever writes them out or pairs them. These are not merged.
    rows: list[list[Any]] = field(default_factory=list)
    columns: dict[Key, Column] = field(default_factory=dict)

    @property
    def finished(self) -> int:
        return self.games - sum(failure.count for failure in self.failures.values())

    @property
    def stalls(self) -> int:
        """The games that were cut off."""
        return sum(f.count for f in self.failures.values() if f.is_a_stall)

    @property
    def hopeless(self) -> bool:
        return self.games >= HOPELESS_GAMES and not self.finished and len(self.failures) == 1

    def measure(self, *key: Any) -> Measure:
        each = [self.measures.get(("line_up", n, *key)) for n in range(self.line_ups)]
        return (self.measures.get(key) or Measure()).with_habits(list(filter(None, each)))

    def fail(self, failure: Failure) -> None:
        problem = failure.problem
        first = replace(failure, count=0, games=[])
        kept = self.failures.setdefault(f"{problem.code} {problem.place}", first)
        kept.count += failure.count
        kept.games = (kept.games + failure.games)[:_SEEDS_KEPT]

    def merge(self, other: "Totals") -> None:
        self.games += other.games
        self.line_ups = other.line_ups
        self.counted_decisions += other.counted_decisions
        for key, measure in other.measures.items():
            self.measures.setdefault(key, Measure()).merge(measure)
        for name, usage in other.usage.items():
            _add(self.usage.setdefault(name, Usage()), usage)
        for name, choice in other.choices.items():
            _add(self.choices.setdefault(name, Choice()), choice)
        self.scores += other.scores
        self.lengths += other.lengths
        for failure in other.failures.values():
            self.fail(failure)


def _add(sums: object, more: object) -> None:
    for name, value in vars(more).items():
        vars(sums)[name] += value


def rounded(number: float) -> int:
    """To three figures, so that a histogram has a bounded number of bars."""
    whole = round(number)
    return round(whole, min(3 - len(str(abs(whole))), 0))
