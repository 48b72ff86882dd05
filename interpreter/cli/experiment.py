"""Carries out `simulate` or `compare`: prints and writes what their runs show."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

import click

from ..analysis.comparison import Comparison, compare
from ..analysis.job import Job
from ..analysis.players import audition
from ..analysis.players.audition import choose_for_all
from ..analysis.players.seating import who_plays
from ..analysis.rows import RowWriter
from ..analysis.run import Run
from ..analysis.summary import summarise
from ..analysis.sweep import Sweep
from ..analysis.tables import Figures, caution, headline, headlines, summary_tables, sweep_tables
from ..analysis.totals import Totals
from ..bots.seats import GOOD, HUMAN, RANDOM
from ..engines.choice import NATIVE
from ..extras import require
from .arguments import echo_json, seating
from .machines import Machines
from .outputs import REPORT, ROWS, Outputs
from .runs import Subject, finish, new_runs, shared_count
from .screen import Screen

_CARDS_SHOWN = 14
# For each game of a comparison, so many players are trained for each `learned` seat.
_TRAININGS = 4
_USUAL_GAMES, _MOST_GAMES = 1_000, 10**7


@dataclass
class Experiment:
    players: int | None
    seats: list[str] | None
    rotate: bool
    games: int | None
    seconds: int | None
    seed: int
    jobs: int | None
    scheduler: str | None
    engine: str
    report: Path | None
    csv: Path | None
    as_json: bool
    paired: bool = False
    # In percentage points.
    precision: float | None = None
    _outputs: Outputs = field(default_factory=Outputs)
    _wants_good_play: bool = False
    _who: str = ""

    def simulate(self, subjects: list[Subject], swept: list[str]) -> None:
        runs = self._runs(subjects, [self.seed] * len(subjects), bool(swept))
        with self._files(runs) as (rows, write_report):
            self._play([[run] for run in runs], rows)
            summaries = [summarise(run) for run in runs]
            sweep = Sweep(swept, summaries) if swept else None
            write_report(subjects[0].game.name, runs, summaries, [], sweep)
        if self.as_json:
            echo_json({"sweep": summaries} if sweep else summaries[0])
        else:
            screen = Screen()
            screen.line(subjects[0].game.name if sweep else runs[0].title, "bold")
            for line in headlines(summaries):
                screen.line(line)
            self._say_who_played()
            for table in () if sweep else summary_tables(summaries[0], _CARDS_SHOWN):
                screen.table(table)
            _print_ending(summaries, sweep)
        self._finish(runs, subjects)

    def compare(self, subjects: list[Subject], swept: list[str]) -> None:
        """`subjects` are pairs, one after another."""
        seeds = [self.seed + number % 2 * (not self.paired) for number in range(len(subjects))]
        runs = self._runs(subjects, seeds, True)
        for run in runs:
            run.job = run.job.with_reserves(_TRAININGS, run.game.strategies)
        pairs = [runs[first : first + 2] for first in range(0, len(runs), 2)]

        def comparison(pair: Sequence[Run]) -> Comparison:
            return compare(pair[0], pair[1], len(pairs))

        def is_precise(pair: Sequence[Run]) -> bool:
            return comparison(pair).is_within((self.precision or 0) / 100)

        with self._files(runs) as (rows, write_report):
            groups = pairs if self.paired or self.precision else [[run] for run in runs]
            self._play(groups, rows, is_precise if self.precision else None)
            summaries, comparisons = list(map(summarise, runs)), list(map(comparison, pairs))
            sweep = Sweep(swept, summaries[1::2]) if swept else None
            title = runs[0].game.name if sweep else f"{runs[0].title} and {runs[1].title}"
            write_report(title, runs, summaries, comparisons, sweep)
        results = list(zip(summaries[::2], summaries[1::2], comparisons, strict=True))
        if self.as_json:
            data = [self._as_json(*result) for result in results]
            echo_json({"sweep": data} if sweep else data[0])
        else:
            self._say_who_played()
            for result in results:
                self._print_comparison(*result, brief=bool(sweep))
            _print_ending(summaries, sweep)
        self._finish(runs, subjects)

    def _play(
        self,
        groups: list[list[Run]],
        rows: RowWriter | None,
        is_enough: Callable[[Sequence[Run]], bool] | None = None,
    ) -> None:
        def on_batch(run: Run, batch: Totals) -> None:
            if rows:
                rows.write(run, batch.rows)

        runs = [run for group in groups for run in group]
        with Machines(self.jobs, self.scheduler, self.engine) as machines:
            if self._wants_good_play:
                self._seat_good_players(runs, machines)
            else:
                machines.processes = len(list(islice(runs[0].job.batches(), machines.threads)))
            machines.play(groups, "Playing", on_batch, is_enough)

    def _seat_good_players(self, runs: list[Run], machines: Machines) -> None:
        count, seconds = len(runs[0].job.seats), self.seconds or audition.USUAL_SECONDS
        each = choose_for_all(machines, [run.game for run in runs], count, seconds)
        self._who = who_plays(each[-1])
        for run, own in zip(runs, each, strict=True):
            run.job = own.seated(run.job)
            if not (self.games or self.precision) and self.engine == NATIVE:
                run.job = own.timed(replace(run.job, games=min(p.games for p in each)))

    def _say_who_played(self) -> None:
        if self._who:
            Screen().line(self._who)

    def _finish(self, runs: list[Run], subjects: list[Subject]) -> None:
        try:
            finish(runs, subjects)
        finally:
            self._outputs.raise_if_moved()

    def _as_json(self, a: Figures, b: Figures, comparison: Comparison) -> Figures:
        differences = [finding.as_json() for finding in comparison.findings]
        reached = comparison.is_known_to(self.precision / 100) if self.precision else None
        design = {"paired": self.paired, "precision_reached": reached}
        return {"a": a, "b": b, "differences": differences, **design}

    def _print_comparison(
        self, a: Figures, b: Figures, comparison: Comparison, brief: bool
    ) -> None:
        screen = Screen()
        for letter, summary in (("A", a), ("B", b)):
            screen.line(f"{letter}: {summary['game']}. {headline(summary)}")
        if self.paired:
            screen.line("Both played the same deals.")
        if self.precision:
            screen.line(_of_precision(comparison, self.precision))
        screen.heading("What changed from A to B")
        for sentence in comparison.conclusions:
            screen.line(sentence, indent=2)
        if not brief and comparison.within_noise:
            more = "more --games can find smaller changes"
            if comparison.b.job.reserves:
                more = "of the deals, and of the learned players' habits"
            screen.heading(f"Within noise ({more})")
            for sentence in comparison.within_noise:
                screen.line(sentence, "dim", indent=2)
        if brief:
            screen.line()

    def _runs(
        self, subjects: list[Subject], seeds: list[int], is_good_by_default: bool
    ) -> list[Run]:
        """One kind of seat fills the table, unless it can stand for a game of one player."""
        games, seats = [subject.game for subject in subjects], self.seats or []
        is_named = seats == [GOOD] and GOOD not in games[0].strategies
        self._wants_good_play = is_named or (is_good_by_default and not seats)
        if self.seconds and not self._wants_good_play:
            raise click.UsageError("--seconds is for good players. Give --seats good, or --games.")
        is_alone = self.players is None and 1 in games[0].player_counts
        if self._wants_good_play or (len(seats) == 1 and not is_alone):
            count = shared_count(subjects) if self.players is None else self.players
            self.seats = [RANDOM if self._wants_good_play else seats[0]]
            self.seats *= games[0].count_players(count)
        return new_runs(subjects, list(map(self._job, subjects, seeds)))

    def _job(self, subject: Subject, seed: int) -> Job:
        seats = tuple(seating(subject.game, self.players, self.seats, RANDOM, RANDOM))
        if HUMAN in seats:
            raise click.UsageError(
                "Only bots can sit in a simulation. People use 'cardrules play'."
            )
        games = self.games or (_MOST_GAMES if self.precision else _USUAL_GAMES)
        rules, rows = subject.game.packed(), bool(self.csv)
        return Job(rules, seats, games, seed, self.rotate, rows, self.engine, self.paired)

    @contextmanager
    def _files(self, runs: list[Run]) -> Iterator[tuple[RowWriter | None, Callable[..., None]]]:
        """What writes the rows, and what writes the report. Both files are tried before play."""
        if self.report and self.csv and self.report.resolve() == self.csv.resolve():
            raise click.UsageError("--report and --csv name the same file.")
        if self.report:
            require("matplotlib", "plots")
        with ExitStack() as files:
            page = self.report and files.enter_context(self._outputs.file(self.report, REPORT))
            sheet = self.csv and files.enter_context(self._outputs.file(self.csv, ROWS))
            rows = RowWriter(sheet, runs) if sheet else None

            def write_report(*parts: Any) -> None:
                if page:
                    from ..analysis.report import report_page

                    page.write(report_page(*parts))

            yield rows, write_report


def _of_precision(comparison: Comparison, precision: float) -> str:
    points = f"± {precision:g} percentage point{'s' * (precision != 1)}"
    if comparison.is_known_to(precision / 100):
        return f"Every change in a share is known to {points}."
    if comparison.is_within(precision / 100):
        differ = "as the learned players differ by more. A longer training can help"
        return f"Not every change in a share is known to {points}, {differ}."
    return f"Not every change in a share is yet known to {points}. That takes more --games."


def _print_ending(summaries: list[Figures], sweep: Sweep | None) -> None:
    screen = Screen()
    for table in [*sweep_tables(*sweep), *sweep.piece_tables()] if sweep else ():
        screen.table(table)
    if sweep and summaries[0]["pieces"] and not sweep.piece_curves():
        screen.line()
        screen.line("These games show no change in how the piece is used, or where it ends up.")
    if sweep and summaries[0]["pieces"]:
        screen.line()
        screen.line(
            "How a piece is used does not show what it is worth. To find the value at which it is "
            "worth as much as its fellows, use 'cardrules tune' with --goal equal-cards."
        )
    if words := caution(summaries):
        screen.line()
        screen.line(words, "dim")
