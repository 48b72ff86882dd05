"""Gathers the evidence on a game, so that all of it takes about the time that is asked for."""

from dataclasses import replace

from ..lab import Lab
from ..players.audition import choose_for_all
from ..players.ladder import Match
from ..players.seating import Players
from ..run import Run
from ..statistics import FEWEST_GAMES
from ..totals import Totals
from ..trials.bench import Bench
from .choices import suspect_choices
from .evidence import Study
from .experiments import Experiments
from .lead import runs_away
from .seats import is_lopsided, is_mostly_tied, suspect_seats
from .skill import counts_for_little

# The shares of the time for counting choices and for random games. Other modules state the rest.
_COUNTING, _RANDOM = 0.02, 0.015
_MOST_COUNTED, _MOST_RANDOM, _RANDOM_FOR_A_GOOD_ONE = 1_000, 20_000, 10
# Fresh games have the seed of the first ones plus this, so that no nearby seed shares them.
_FRESH = 10**12


def carry_out(study: Study, lab: Lab, games: int | None, seconds: float) -> None:
    """The study starts with runs of random seats that have not been played."""
    count, seed = len(study.random[0].job.seats), study.random[0].job.seed
    study.players = choose_for_all(lab, [run.game for run in study.random], count, seconds)
    players, shared = study.players[-1], min(own.games for own in study.players)
    pairs = zip(study.random, study.players, strict=True)
    study.good = [_good_run(run, own, games, shared // len(study.players)) for run, own in pairs]
    affordable = max(int(_RANDOM * seconds / players.pace.a_random_game), FEWEST_GAMES)
    at_random = min(_RANDOM_FOR_A_GOOD_ONE * (games or shared), affordable, _MOST_RANDOM)
    for run in study.random:
        run.job = replace(run.job, games=at_random)
    lab.play([study.random, study.good])
    if study.good[-1].totals.finished >= FEWEST_GAMES:
        study.skill = players.against_random(seed + 1)
        lab.play([[run] for run in study.skill.runs], "Playing against random seats")
        _confirm(study, lab, study.skill)
    if players.quick and (study.skill or players.pace.often_stalls):
        with Bench(players.game.program(count), players.learned, lab.threads, seed) as bench:
            Experiments(study, lab, bench).carry_out()
    study.is_whole = True


def _good_run(model: Run, players: Players, games: int | None, affordable: int) -> Run:
    job = players.seated(replace(model.job, games=games or max(affordable, FEWEST_GAMES)))
    job = job if games else players.timed(job)
    counted = min(int(_COUNTING * players.seconds / players.pace.counted) + 1, _MOST_COUNTED)
    job = replace(job, choice_games=counted if players.are_quick else job.games)
    return Run(model.title, model.game, job, Totals())


def _confirm(study: Study, lab: Lab, skill: Match) -> None:
    """Plays fresh games, if the first ones give cause for any warning."""
    good, players = study.good[-1], study.players[-1]
    job, runs = good.job, list[Run]()
    # A few games that the user has asked for should not be checked by as few.
    games = max(job.games, min(players.games, 4 * job.games) * (not job.allowance))
    needs_many = bool(suspect_seats(good) or good.totals.stalls)
    games = games if needs_many else min(games, _MOST_COUNTED)
    if needs_many or any(
        test(good) for test in (is_lopsided, is_mostly_tied, runs_away, suspect_choices)
    ):
        job = replace(job, games=games, seed=job.seed + _FRESH, is_paired=False, allowance=0)
        study.fresh = Run(good.title, good.game, job, Totals())
        runs.append(study.fresh)
    if counts_for_little(skill.step):
        study.fresh_skill = players.against_random(job.seed + _FRESH + 1)
        runs += study.fresh_skill.runs
    if runs:
        lab.play([[run] for run in runs], "Checking on fresh games")
