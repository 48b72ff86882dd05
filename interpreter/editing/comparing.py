"""Compares a draft with its base, as `compare --paired` does, and can say how far it has got."""

import secrets
import threading
from concurrent.futures import CancelledError, wait
from dataclasses import replace
from functools import partial
from typing import Any

from ..analysis.charts import bar_charts, spreads
from ..analysis.comparison import compare
from ..analysis.job import Job
from ..analysis.lab import Lab
from ..analysis.players import audition
from ..analysis.players.audition import choose_for_all
from ..analysis.players.seating import who_plays
from ..analysis.run import Run, play_together
from ..analysis.summary import summarise
from ..analysis.tables import caution
from ..analysis.totals import Totals
from ..analysis.workers import in_order
from ..bots.seats import GOOD, RANDOM
from ..engines.choice import NATIVE
from ..game import Game
from ..processes import WORKER_DIED
from ..session.workers import WorkerPool
from ..source.base.problems import RulesError

KINDS_OF_PLAY = GOOD, RANDOM
_RANDOM_GAMES, _MOST_GAMES, _SEED = 4_000, 20_000, 1


def _with_good_players(jobs: list[Job], seconds: float, threads: int) -> tuple[list[Job], str]:
    """In a worker. It also says who they are."""
    each = choose_for_all(Lab(threads), [job.game for job in jobs], len(jobs[0].seats), seconds)
    games = min(_MOST_GAMES, *(players.games for players in each))
    seated = [
        own.timed(own.seated(replace(job, games=games)))
        for own, job in zip(each, jobs, strict=True)
    ]
    return seated, who_plays(each[-1])


class Comparing:
    """The games are played by the workers. A thread of ours only adds them up."""

    def __init__(self, games: list[Game], players: int, kind: str, workers: WorkerPool) -> None:
        seats, self._is_choosing, self._who = (RANDOM,) * players, kind == GOOD, ""
        jobs = [
            Job(g.packed(), seats, _RANDOM_GAMES, _SEED, False, False, NATIVE, True) for g in games
        ]
        self.runs = [Run(g.name, g, job, Totals()) for g, job in zip(games, jobs, strict=True)]
        self.identity, self.is_stopped = secrets.token_hex(8), False
        self._outcome: dict[str, Any] = {}
        threading.Thread(target=self._run, args=(workers,), daemon=True).start()

    def as_json(self) -> dict[str, Any]:
        run = self.runs[1]
        progress = {"played": run.totals.games, "games": run.job.games}
        return {"id": self.identity, "is_choosing": self._is_choosing, **progress, **self._outcome}

    def _run(self, workers: WorkerPool) -> None:
        batches = partial(in_order, workers.submit, lambda future: future.result(), workers.size)
        outcome: dict[str, Any] = {}
        try:
            if self._is_choosing and not self._seat_good_players(workers):
                outcome = {"failure": "It was stopped before any game was played."}
                return
            play_together(self.runs, batches, lambda *_: None, lambda: self.is_stopped)
            outcome = {"result": self._result()}
        except RulesError as error:
            outcome = {"failure": f"The games could not be played: {error.problems[0].message}."}
        except (*WORKER_DIED, CancelledError, RuntimeError):
            outcome = {"failure": "The games were cut short. Try again."}
        finally:
            self._outcome = outcome or {"failure": "cardrules itself went wrong. See its terminal."}

    def _seat_good_players(self, workers: WorkerPool) -> bool:
        """False if it was stopped first."""
        jobs = [run.job for run in self.runs]
        chosen = workers.submit(_with_good_players, jobs, audition.USUAL_SECONDS, workers.size)
        while not wait([chosen], timeout=0.1).done:
            if self.is_stopped or chosen.cancelled():
                chosen.cancel()
                return False
        jobs, self._who = chosen.result()
        for run, job in zip(self.runs, jobs, strict=True):
            run.job = job
        self._is_choosing = False
        return True

    def _result(self) -> dict[str, Any]:
        comparison, summaries = compare(self.runs[0], self.runs[1]), list(map(summarise, self.runs))
        has_figures = all(run.totals.finished for run in self.runs)
        bars = bar_charts(summaries) if has_figures else []
        return {
            "titles": [run.title for run in self.runs],
            "conclusions": comparison.conclusions,
            "within_noise": comparison.within_noise,
            "who": self._who,
            "is_random": bool(caution(summaries)),
            "bars": [{**chart._asdict(), "names": chart.names} for chart in bars if chart.names],
            "spreads": [spread._asdict() for spread in spreads(self.runs)] if has_figures else [],
        }
