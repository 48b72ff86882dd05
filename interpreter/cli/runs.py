"""Sets up the runs of `simulate`, `compare` or `balance`, and tells what went wrong in them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..analysis.job import Job
from ..analysis.run import Run
from ..analysis.totals import Failure, Totals
from ..bots.autoplay import with_command
from ..game import Game
from ..source.base.problems import Problem
from .arguments import Settings, as_arguments, echo, load_pair, title_of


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


def _problem_of(failure: Failure, arguments: str) -> Problem:
    problem, (seed, seats) = failure.problem, failure.games[0]
    if failure.is_of_a_measure:
        lost = (
            f"This measure failed in {failure.count:,} of the games, which can skew every figure."
        )
        return replace(problem, hint=f"{problem.hint}\n{lost}")
    hint = f"{problem.hint}\nThis stopped {failure.count:,} of the games."
    return with_command(replace(problem, hint=hint), arguments, seats, seed)


def finish(runs: list[Run], subjects: list[Subject], was_stopped: bool = False) -> None:
    """A fault that several runs of one game met is told once."""
    arguments, told = {id(subject.game): subject.arguments for subject in subjects}, set()
    for run in runs:
        for key, failure in run.totals.failures.items():
            if (id(run.game), key) not in told:
                told.add((id(run.game), key))
                echo(str(_problem_of(failure, arguments[id(run.game)])), err=True)
    if was_stopped or any(run.interrupted or run.totals.failures for run in runs):
        raise SystemExit(1)
