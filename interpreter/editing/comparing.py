"""Compares a draft with its base, as `compare --paired` does, and can say how far it has got."""

import secrets
import threading
from concurrent.futures import CancelledError
from functools import partial
from typing import Any

from ..analysis.charts import bar_charts, spreads
from ..analysis.comparison import compare
from ..analysis.job import Job
from ..analysis.run import Run, play_together
from ..analysis.summary import summarise
from ..analysis.tables import caution
from ..analysis.totals import Totals
from ..analysis.workers import in_order
from ..engines.choice import NATIVE
from ..game import Game
from ..processes import WORKER_DIED
from ..session.workers import WorkerPool
from ..source.base.problems import RulesError

# Who plays, and how many games.
KINDS_OF_PLAY = {"random": ("random", 4_000), "careful": ("search:60", 200)}
_SEED = 1


class Comparing:
    """The games are played by the workers. A thread of ours only adds them up."""

    def __init__(self, games: list[Game], players: int, kind: str, workers: WorkerPool) -> None:
        seat, self.games = KINDS_OF_PLAY[kind]
        seats = (seat,) * players
        jobs = [
            Job(g.packed(), seats, self.games, _SEED, False, False, NATIVE, True) for g in games
        ]
        self.runs = [Run(g.name, g, job, Totals()) for g, job in zip(games, jobs, strict=True)]
        self.identity, self.is_stopped = secrets.token_hex(8), False
        self._outcome: dict[str, Any] = {}
        threading.Thread(target=self._run, args=(workers,), daemon=True).start()

    def as_json(self) -> dict[str, Any]:
        played = self.runs[1].totals.games
        return {"id": self.identity, "played": played, "games": self.games, **self._outcome}

    def _run(self, workers: WorkerPool) -> None:
        batches = partial(in_order, workers.submit, lambda future: future.result(), workers.size)
        outcome: dict[str, Any] = {}
        try:
            play_together(self.runs, batches, lambda *_: None, lambda: self.is_stopped)
            outcome = {"result": self._result()}
        except RulesError as error:
            outcome = {"failure": f"The games could not be played: {error.problems[0].message}."}
        except (*WORKER_DIED, CancelledError, RuntimeError):
            outcome = {"failure": "The games were cut short. Try again."}
        finally:
            self._outcome = outcome or {"failure": "cardrules itself went wrong. See its terminal."}

    def _result(self) -> dict[str, Any]:
        comparison, summaries = compare(self.runs[0], self.runs[1]), list(map(summarise, self.runs))
        has_figures = all(run.totals.finished for run in self.runs)
        bars = bar_charts(summaries) if has_figures else []
        return {
            "titles": [run.title for run in self.runs],
            "conclusions": comparison.conclusions,
            "within_noise": comparison.within_noise,
            "is_random": bool(caution(summaries)),
            "bars": [{**chart._asdict(), "names": chart.names} for chart in bars if chart.names],
            "spreads": [spread._asdict() for spread in spreads(self.runs)] if has_figures else [],
        }
