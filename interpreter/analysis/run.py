"""Runs a job to its end, or until it is interrupted."""

import operator
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from ..game import Game
from ..interrupts import interrupt_held_back
from ..runtime.core.layout import Layout
from ..words.text import listing
from .job import Job
from .statistics import FEWEST_GAMES, Measure
from .totals import Column, Key, Totals
from .workers import Workers


@dataclass
class Run:
    """A job, with the totals of the games that have been played of it so far."""

    title: str
    game: Game
    job: Job
    totals: Totals
    seconds: float = 0
    # If it is paired with an earlier run: by how much each game differed from that one's.
    differences: dict[Key, Measure] = field(default_factory=dict)

    @property
    def layout(self) -> Layout:
        return self.game.program(len(self.job.seats)).layout

    @property
    def interrupted(self) -> bool:
        return self.totals.games < self.job.games and not self.totals.hopeless

    @property
    def given_up(self) -> bool:
        return self.totals.games < self.job.games and self.totals.hopeless

    @property
    def decisions(self) -> int:
        """In all its games."""
        return int(self.totals.measure("decisions").total) + self.totals.stalls * self.job.longest

    @property
    def is_spent(self) -> bool:
        return 0 < self.job.allowance <= self.decisions and self.totals.games >= FEWEST_GAMES

    def side_key(self, *key: object) -> Key:
        """With partners, that of the measure for a seat's whole side."""
        return ("side", *key) if self.layout.has_partners else key

    def side_measure(self, *key: object) -> Measure:
        return self.totals.measure(*self.side_key(*key))

    def side_name(self, side: tuple[int, ...]) -> str:
        return listing([self.layout.names[seat] for seat in side])


def play_together(
    runs: Sequence[Run],
    workers: Workers,
    on_batch: Callable[[Run, Totals], None],
    is_enough: Callable[[], bool] | None,
) -> None:
    """A batch of each in turn. It adds to them as it goes, so an exception loses nothing."""
    start = time.perf_counter()
    streams = [workers(run.job) for run in runs]
    try:
        for batches in zip(*streams, strict=True):
            with interrupt_held_back():  # a batch is counted whole or not at all
                for run, batch in zip(runs, batches, strict=True):
                    run.totals.merge(batch)
                    on_batch(run, batch)
                if len(runs) > 1:
                    _add_differences(runs[1], batches[0].columns, batches[1].columns)
            if any(run.totals.hopeless or run.is_spent for run in runs) or (
                is_enough and is_enough()
            ):
                for run in runs:
                    if not run.totals.hopeless:
                        run.job = replace(run.job, games=run.totals.games)
                break
    finally:
        for run in runs:
            run.seconds = time.perf_counter() - start


def _add_differences(run: Run, before: dict[Key, Column], after: dict[Key, Column]) -> None:
    for key in (key for key in after if key in before):
        old, new = before[key], after[key]
        if old.numbers == new.numbers:
            changes = Counter(map(operator.sub, new.values, old.values))
        else:  # some failed in only one of the runs
            values, pairs = dict(zip(*old, strict=True)), zip(*new, strict=True)
            changes = Counter(value - values[number] for number, value in pairs if number in values)
        run.differences.setdefault(key, Measure()).merge(Measure.of(changes))
