"""Carries out `balance`."""

from ..analysis.job import Job
from ..analysis.soundness.skill import ladder_table
from ..analysis.soundness.study import plan_study
from ..analysis.soundness.verdict import SKILL, Verdict, judge
from ..bots.seats import RANDOM
from ..checks.validate import signs_of_no_game
from ..engines.choice import NATIVE
from ..source.base.problems import RulesError
from ..words.text import counted
from .arguments import echo_json
from .runs import Machines, Subject, finish, new_runs, shared_count
from .screen import Screen


def study_balance(
    subjects: list[Subject],
    players: int | None,
    games: int | None,
    seed: int,
    jobs: int | None,
    scheduler: str | None,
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
    study = plan_study(new_runs(subjects, models), games)
    Machines(jobs, scheduler).play(study.groups)
    verdict = judge(study, faults)
    if as_json:
        echo_json(verdict.as_json())
    else:
        _print(verdict)
    finish([run for group in study.groups for run in group], subjects)


def _print(verdict: Verdict) -> None:
    screen, runs = Screen(), verdict.study.good
    job = runs[-1].job
    screen.line(", beside ".join(run.title for run in reversed(runs)), "bold")
    screen.line(
        f"Good play is {runs[-1].totals.finished:,} games with '{job.seats[0]}' in every seat: "
        f"{counted(len(job.seats), 'player')}, seed {job.seed}. Each ± is a 95% interval."
    )
    for topic, remarks in verdict.topics.items():
        screen.heading(topic)
        for remark in remarks:
            mark, colour = ("! ", "yellow") if remark.is_warning else ("", "")
            screen.line(mark + remark.sentence, colour, indent=2)
            for item in remark.items:
                screen.line(f"· {item}", indent=4)
        if topic == SKILL and verdict.steps:
            screen.table(ladder_table(verdict.steps))
    screen.heading(verdict.conclusion)
