"""Runs a job to its end, or until it is interrupted."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ..game import Game
from ..runtime.layout import Layout
from ..runtime.wording import listing
from .job import Job
from .statistics import Measure
from .totals import Totals
from .workers import Workers


@dataclass
class Run:
    title: str
    game: Game
    job: Job
    totals: Totals
    seconds: float = 0

    @property
    def layout(self) -> Layout:
        return self.game.program(len(self.job.seats)).layout

    @property
    def interrupted(self) -> bool:
        return self.totals.games < self.job.games and not self.totals.hopeless

    @property
    def given_up(self) -> bool:
        return self.totals.games < self.job.games and self.totals.hopeless

    def side_measure(self, *key: object) -> Measure:
        """With partners, the measure for a seat's whole side."""
        return self.totals.measure(*(("side", *key) if self.layout.has_partners else key))

    def side_name(self, side: tuple[int, ...]) -> str:
        return listing([self.layout.names[seat] for seat in side])


def play_run(run: Run, workers: Workers, on_batch: Callable[[Totals], None]) -> None:
    """Adds to `run` as it goes, so that what is finished survives an exception."""
    start = time.perf_counter()
    # Named, so that Ctrl-C does not close it: Python 3.11 cannot stop a pool with cancelled work.
    batches = workers(run.job)
    try:
        for batch in batches:
            with _uninterrupted():
                run.totals.merge(batch)
                on_batch(batch)
            if run.totals.hopeless:
                break
    finally:
        run.seconds = time.perf_counter() - start


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back, so that a batch is counted whole or not at all."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    caught: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: caught.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if caught:
        raise KeyboardInterrupt
