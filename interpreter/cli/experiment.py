"""Carries out `simulate` or `compare`: runs the games, and prints and writes the results."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import click

from ..analysis import workers
from ..analysis.comparison import Comparison, compare
from ..analysis.job import plan
from ..analysis.rows import RowWriter
from ..analysis.run import Run, play_run
from ..analysis.summary import summarise
from ..analysis.tables import Figures, headline, headlines, summary_tables, sweep_table
from ..analysis.totals import Totals
from ..bots.autoplay import with_command
from ..bots.custom import BotNotFound
from ..bots.processes import cores
from ..bots.seats import HUMAN, RANDOM
from ..engines.choice import NATIVE
from ..extras import require
from ..game import Game
from ..saves.atomic import replacing
from .arguments import check_output, echo, echo_json, note_if_not_native, seating, title_of
from .screen import Screen

_CARDS_SHOWN = 14


class Subject(NamedTuple):
    game: Game
    # How the command line names it.
    arguments: str


@contextmanager
def _progress(games: int) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    with click.progressbar(length=games, label="Playing", file=sys.stderr, show_pos=True) as bar:
        yield bar.update


@dataclass
class Experiment:
    players: int | None
    seats: list[str] | None
    rotate: bool
    games: int
    seed: int
    jobs: int | None
    scheduler: str | None
    engine: str
    report: Path | None
    csv: Path | None
    as_json: bool

    def simulate(self, subjects: list[Subject], sweep: bool) -> None:
        with self._played(subjects, [self.seed] * len(subjects)) as (runs, write_report):
            summaries = [summarise(run) for run in runs]
            table = sweep_table(summaries) if sweep else None
            write_report(subjects[0].game.name, runs, summaries, [], table)
        if self.as_json:
            echo_json({"sweep": summaries} if sweep else summaries[0])
        else:
            screen = Screen()
            screen.line(subjects[0].game.name if sweep else runs[0].title, "bold")
            for line in headlines(summaries):
                screen.line(line)
            for shown in [table] if table else summary_tables(summaries[0], _CARDS_SHOWN):
                screen.table(shown)
        _finish(runs, subjects)

    def compare(self, subjects: list[Subject], sweep: bool) -> None:
        """`subjects` are pairs, one after another. The second of each gets games of its own."""
        if self.players is None and not self.seats:
            games = [subject.game for subject in subjects]
            counts = [games[0].count_players(None), *games[0].player_counts]
            self.players = next(
                (n for n in counts if all(n in g.player_counts for g in games)), counts[0]
            )
        seeds = [self.seed + number % 2 for number in range(len(subjects))]
        with self._played(subjects, seeds) as (runs, write_report):
            summaries = [summarise(run) for run in runs]
            comparisons = [
                compare(a, b, len(runs) // 2) for a, b in zip(runs[::2], runs[1::2], strict=True)
            ]
            table = sweep_table(summaries) if sweep else None
            title = f"{runs[0].title} and {runs[1].title}"
            write_report(runs[0].game.name if sweep else title, runs, summaries, comparisons, table)
        pairs = list(zip(summaries[::2], summaries[1::2], comparisons, strict=True))
        if self.as_json:
            results = [
                {"a": a, "b": b, "differences": [f.as_json() for f in comparison.findings]}
                for a, b, comparison in pairs
            ]
            echo_json({"sweep": results} if sweep else results[0])
        else:
            for pair in pairs:
                _print_comparison(*pair, brief=sweep)
            if table:
                Screen().table(table)
        _finish(runs, subjects)

    def _run(self, subject: Subject, seed: int) -> Run:
        seats = seating(subject.game, self.players, self.seats, RANDOM, RANDOM)
        if HUMAN in seats:
            raise click.UsageError(
                "Only bots can sit in a simulation. People use 'cardrules play'."
            )
        job = plan(subject.game, seats, self.games, seed, self.rotate, bool(self.csv), self.engine)
        return Run(title_of(subject.game), subject.game, job, Totals())

    @contextmanager
    def _played(
        self, subjects: list[Subject], seeds: list[int]
    ) -> Iterator[tuple[list[Run], Callable[..., None]]]:
        """The runs, and a function that writes the report. Output files are tried before play."""
        runs = list(map(self._run, subjects, seeds))
        if len({run.title for run in runs}) < len(runs):  # a variant need not have its own name
            for run, subject in zip(runs, subjects, strict=True):
                run.title = subject.arguments
        for path in (self.report, self.csv):
            check_output(path, *(subject.game for subject in subjects))
        if self.report and self.csv and self.report.resolve() == self.csv.resolve():
            raise click.UsageError("--report and --csv name the same file.")
        if self.report:
            require("matplotlib", "plots")
        with ExitStack() as files:
            page = files.enter_context(replacing(self.report)) if self.report else None
            rows = RowWriter(files.enter_context(replacing(self.csv)), runs) if self.csv else None
            self._play(runs, rows)

            def write_report(*parts: Any) -> None:
                if page:
                    from ..analysis.report import report_page

                    page.write(report_page(*parts))

            yield runs, write_report

    def _play(self, runs: list[Run], rows: RowWriter | None) -> None:
        if self.engine == NATIVE and not self.scheduler:
            note_if_not_native("gives the same figures, more slowly")
        jobs = len(list(islice(runs[0].job.batches(), self.jobs or cores())))
        pool = workers.cluster(self.scheduler) if self.scheduler else workers.local(jobs)

        def on_batch(run: Run, batch: Totals) -> None:
            advance(batch.games)
            if rows:
                rows.write(run, batch.rows)

        try:
            with (
                suppress(KeyboardInterrupt),
                pool as hands,
                _progress(len(runs) * self.games) as advance,
            ):
                for run in runs:
                    play_run(run, hands, partial(on_batch, run))
        except (workers.WorkersError, BotNotFound) as error:
            if not runs[0].totals.games:
                raise click.ClickException(str(error)) from None
            echo(f"Error: {error}", err=True)


def _print_comparison(a: Figures, b: Figures, comparison: Comparison, brief: bool) -> None:
    screen = Screen()
    for letter, summary in (("A", a), ("B", b)):
        screen.line(f"{letter}: {summary['game']}. {headline(summary)}")
    screen.heading("What changed from A to B")
    for sentence in comparison.conclusions:
        screen.line(sentence, indent=2)
    if not brief and comparison.within_noise:
        screen.heading("Within noise (more --games can find smaller changes)")
        for sentence in comparison.within_noise:
            screen.line(sentence, "dim", indent=2)
    screen.line()


def _finish(runs: list[Run], subjects: list[Subject]) -> None:
    for run, subject in zip(runs, subjects, strict=True):
        for failure in run.totals.failures.values():
            seed, seats = failure.games[0]
            hint = f"{failure.problem.hint}\nThis stopped {failure.count:,} of the games."
            problem = replace(failure.problem, hint=hint)
            echo(str(with_command(problem, subject.arguments, seats, seed)), err=True)
    if any(run.interrupted or run.totals.failures for run in runs):
        raise SystemExit(1)
