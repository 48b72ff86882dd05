"""Plays the runs of `simulate`, `compare` or `balance`, and tells what went wrong in them."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import NamedTuple

import click

from ..analysis import workers
from ..analysis.job import Job
from ..analysis.rows import RowWriter
from ..analysis.run import Run, play_together
from ..analysis.totals import Failure, Totals
from ..bots.autoplay import with_command
from ..bots.custom import BotNotFound
from ..engines.choice import NATIVE
from ..game import Game
from ..interrupts import interrupt_held_back
from ..processes import cores
from ..source.base.problems import Problem
from .arguments import Settings, as_arguments, echo, load_pair, note_if_not_native, title_of
from .training import models_for


class Subject(NamedTuple):
    game: Game
    # How the command line names it.
    arguments: str


def pair_of(a: str, b: str | None, variants: Sequence[str], settings: Settings) -> list[Subject]:
    old, new = load_pair(a, b, variants, settings)
    return [
        Subject(old, as_arguments(a, variants, settings) if b else as_arguments(a, (), {})),
        Subject(new, as_arguments(b or a, variants, settings)),
    ]


def shared_count(subjects: list[Subject]) -> int:
    """A number of players that all allow, if there is one."""
    games = [subject.game for subject in subjects]
    counts = [games[0].count_players(None), *games[0].player_counts]
    return next((n for n in counts if all(n in game.player_counts for game in games)), counts[0])


def new_runs(subjects: list[Subject], jobs: list[Job]) -> list[Run]:
    """Each follows the pieces that `--set` changes in any of them."""
    changes = [change for subject in subjects for change in subject.game.merged.piece_settings]
    followed = tuple(dict.fromkeys((change.component, change.piece) for change in changes))
    titles = [title_of(subject.game) for subject in subjects]
    if len(set(titles)) < len(titles):  # a variant need not have its own name
        titles = [subject.arguments for subject in subjects]
    runs = []
    for subject, title, job in zip(subjects, titles, jobs, strict=True):
        subject.game.program(len(job.seats))  # a fault in setting the table is told just once
        runs.append(Run(title, subject.game, replace(job, followed=followed), Totals()))
    return runs


@contextmanager
def _progress(games: int | None) -> Iterator[Callable[[int], None]]:
    """With no number of games, it only counts them."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    endless = None if games else iter(int, 1)
    with click.progressbar(endless, games, "Playing", file=sys.stderr, show_pos=True) as bar:
        yield bar.update


@dataclass
class Machines:
    jobs: int | None
    scheduler: str | None

    def play(
        self,
        groups: list[list[Run]],
        rows: RowWriter | None = None,
        is_enough: Callable[[list[Run]], bool] | None = None,
    ) -> None:
        """The runs of a group are played in step, to their end or until they are enough."""
        runs = [run for group in groups for run in group]
        if runs[0].job.engine == NATIVE and not self.scheduler:
            note_if_not_native("gives the same figures, more slowly")
        wanted = [(run.game, len(run.job.seats), run.job.kinds) for run in runs]
        for run, models in zip(runs, models_for(wanted, self.jobs or cores()), strict=True):
            run.job = replace(run.job, models=models)
        jobs = len(list(islice(runs[0].job.batches(), self.jobs or cores())))
        pool = workers.cluster(self.scheduler) if self.scheduler else workers.local(jobs)
        games = None if is_enough else sum(run.job.games for run in runs)

        def on_batch(run: Run, batch: Totals) -> None:
            advance(batch.games)
            if rows:
                rows.write(run, batch.rows)

        try:
            with suppress(KeyboardInterrupt), pool as hands, _progress(games) as advance:
                for group in groups:
                    play_together(group, hands, on_batch, is_enough and partial(is_enough, group))
        except (workers.WorkersError, BotNotFound) as error:
            if not runs[0].totals.games:
                raise click.ClickException(str(error)) from None
            echo(f"Error: {error}", err=True)
        # The games may have taken hours, so a further Ctrl-C waits until their figures are out.
        click.get_current_context().with_resource(interrupt_held_back())


def _problem_of(failure: Failure, arguments: str) -> Problem:
    problem, (seed, seats) = failure.problem, failure.games[0]
    if failure.is_of_a_measure:
        lost = (
            f"This measure failed in {failure.count:,} of the games, which can skew every figure."
        )
        return replace(problem, hint=f"{problem.hint}\n{lost}")
    hint = f"{problem.hint}\nThis stopped {failure.count:,} of the games."
    return with_command(replace(problem, hint=hint), arguments, seats, seed)


def finish(runs: list[Run], subjects: list[Subject]) -> None:
    """A fault that several runs of one game met is told once."""
    arguments, told = {id(subject.game): subject.arguments for subject in subjects}, set()
    for run in runs:
        for key, failure in run.totals.failures.items():
            if (id(run.game), key) not in told:
                told.add((id(run.game), key))
                echo(str(_problem_of(failure, arguments[id(run.game)])), err=True)
    if any(run.interrupted or run.totals.failures for run in runs):
        raise SystemExit(1)
