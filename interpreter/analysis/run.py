"""Runs a job to its end, or until it is interrupted."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ..game import Game
from ..runtime.layout import Layout
from .job import Job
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
        return self.totals.games < self.job.games


def play_run(run: Run, workers: Workers, on_batch: Callable[[Totals], None]) -> None:
    """Adds to `run` as it goes, so that what is finished survives an exception."""
    start = time.perf_counter()
    try:
        for batch in workers(run.job):
            with _uninterrupted():
                run.totals.merge(batch)
                on_batch(batch)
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
