"""Carries out `balance`."""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import click

from ..analysis.job import Job
from ..analysis.players import audition
from ..analysis.run import Run
from ..analysis.soundness.evidence import Study
from ..analysis.soundness.study import carry_out
from ..analysis.soundness.verdict import Verdict, judge
from ..bots.seats import RANDOM
from ..checks.validate import signs_of_no_game
from ..engines.choice import NATIVE
from ..extras import require
from ..source.base.problems import RulesError
from .arguments import echo_json
from .machines import Machines
from .outputs import REPORT, Outputs
from .runs import Subject, finish, new_runs, shared_count
from .screen import Screen

_CARDS_SHOWN = 20


def study_balance(
    subjects: list[Subject],
    players: int | None,
    games: int | None,
    seconds: float | None,
    seed: int,
    jobs: int | None,
    scheduler: str | None,
    report: Path | None,
    as_json: bool,
) -> None:
    """Of one game, or of a base and its change."""
    count = shared_count(subjects) if players is None else players
    seats = (RANDOM,) * subjects[0].game.count_players(count)
    is_paired = len(subjects) > 1
    models = [
        Job(s.game.packed(), seats, 0, seed, False, False, NATIVE, is_paired) for s in subjects
    ]
    faults = signs_of_no_game(subjects[-1].game, len(seats), subjects[-1].arguments)
    if any(problem.severity == "error" for problem in faults):
        raise RulesError(faults)
    study, outputs = Study(new_runs(subjects, models)), Outputs()
    if report:
        require("matplotlib", "plots")
    with ExitStack() as files:
        page = report and files.enter_context(outputs.file(report, REPORT))
        with Machines(jobs, scheduler) as machines:
            carry_out(study, machines, games, seconds or audition.USUAL_SECONDS)
        verdict = judge(study, faults)
        if not (study.is_whole or verdict.topics):  # an earlier report is then kept
            raise click.ClickException("it was stopped before there was anything to say.")
        if page:
            from ..analysis.soundness.page import verdict_page

            page.write(verdict_page(verdict))
    if as_json:
        echo_json(verdict.as_json())
    else:
        _print(verdict)
    try:
        finish(list(map(_without_stalls, study.runs)), subjects, was_stopped=not study.is_whole)
    finally:
        outputs.raise_if_moved()


def _without_stalls(run: Run) -> Run:
    """That good players stall is a finding. It is an error only if random seats do so too."""
    failures = run.totals.failures.items()
    kept = {k: f for k, f in failures if run.job.is_random or not f.is_a_stall}
    job = replace(run.job, games=run.totals.games)
    return replace(run, job=job, totals=replace(run.totals, failures=kept))


def _print(verdict: Verdict) -> None:
    screen = Screen()
    screen.line(verdict.title, "bold")
    screen.line(verdict.basis)
    for topic, remarks in verdict.topics.items():
        screen.heading(topic)
        for remark in remarks:
            mark, colour = ("! ", "yellow") if remark.is_warning else ("", "")
            screen.line(mark + remark.sentence, colour, indent=2)
            for item in remark.items:
                screen.line(f"· {item}", indent=4)
        for table in verdict.tables(topic, _CARDS_SHOWN):
            screen.table(table)
    screen.heading(verdict.headline)
    if verdict.limits:
        screen.line(verdict.limits)
