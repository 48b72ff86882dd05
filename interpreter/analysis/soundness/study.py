"""Gathers the evidence on a game, so that all of it takes about the time that is asked for."""

from dataclasses import dataclass, field, replace

from ...bots.learning.storage import pack
from ...bots.seats import LEARNED
from ..comparison import FEWEST_GAMES
from ..lab import Lab
from ..players.audition import Players, choose_for_all
from ..players.ladder import Match
from ..run import Run
from ..statistics import ERROR_RATE
from ..totals import Totals
from ..trials.bench import Bench, Yardstick
from ..trials.challenger import Challenge, challenge
from ..trials.plans import Plans, try_plans, uses_of
from ..trials.stalls import Stall, find_stalls
from ..trials.survey import markets_of
from ..trials.worth import Worth, outliers, worths_of
from .choices import suspect_choices
from .lead import runs_away
from .seats import is_lopsided, suspect_seats
from .skill import counts_for_little

# The shares of the time, beside those that `audition` states.
_COUNTING, _RANDOM, _STALLS, _PLANS, _CARDS = 0.02, 0.015, 0.04, 0.08, 0.12
_CHALLENGER, _ITS_MATCH = 0.06, 0.01
_MOST_COUNTED, _MOST_RANDOM, _RANDOM_FOR_A_GOOD_ONE = 1_000, 20_000, 10
# An experiment needs no more than so many games, however quick they are.
_AMPLE_GAMES = 200_000
# In an experiment, a game is cut off once it is so many times as long as is usual.
_PATIENCE, _SHORTEST_CUT = 8, 400
# A card is tried again on fresh deals if it is out of line at this error rate.
_SUSPECT = 0.5
# Fresh games have the seed of the first ones plus this, so that no nearby seed shares them.
_FRESH = 10**12


@dataclass
class Cards:
    """Of one component."""

    worths: list[Worth]
    # Those that were out of line, and again on fresh deals, with their figures from those.
    outliers: list[Worth]


@dataclass
class Study:
    """It is filled in as the work goes on, so that Ctrl-C leaves what has been found.

    `random` and `good` have a run for the game, after one for its base if it is a change.
    """

    random: list[Run]
    good: list[Run] = field(default_factory=list)
    players: list[Players] = field(default_factory=list)
    # Of a good player among random ones.
    skill: Match | None = None
    # Those two again on other deals, if they gave cause for a warning.
    fresh: Run | None = None
    fresh_skill: Match | None = None
    # The experiments with the quick players.
    yardstick: Yardstick = field(default_factory=lambda: Yardstick(True, 1))
    stalls: list[Stall] | None = None
    plans: Plans | None = None
    challenge: Challenge | None = None
    # If the challenger won: a run in which its choices were counted.
    challengers_games: Run | None = None
    cards: list[Cards] | None = None
    is_whole: bool = False

    @property
    def runs(self) -> list[Run]:
        """Those whose failures are told."""
        skill = self.skill.runs if self.skill else []
        return [*self.random, *self.good, *skill, *filter(None, [self.fresh])]


def carry_out(study: Study, lab: Lab, games: int | None, seconds: float) -> None:
    """The study starts with runs of random seats that have not been played."""
    count, seed = len(study.random[0].job.seats), study.random[0].job.seed
    study.players = choose_for_all(lab, [run.game for run in study.random], count, seconds)
    players = study.players[-1]
    games = games or max(
        min(own.games for own in study.players) // len(study.players), FEWEST_GAMES
    )
    study.good = [
        _good_run(run, own, games) for run, own in zip(study.random, study.players, strict=True)
    ]
    affordable = int(_RANDOM * seconds / players.pace.a_random_game)
    for run in study.random:
        at_random = min(_RANDOM_FOR_A_GOOD_ONE * games, max(affordable, FEWEST_GAMES), _MOST_RANDOM)
        run.job = replace(run.job, games=at_random)
    lab.play([study.random, study.good])
    good = study.good[-1]
    if good.totals.finished >= FEWEST_GAMES:
        study.skill = players.against_random(seed + 1)
        lab.play([[run] for run in study.skill.runs], "Playing against random seats")
        _confirm(study, lab, study.skill)
        if players.quick and not players.pace.often_stalls:
            with Bench(good.game.program(count), players.learned, lab.threads, seed) as bench:
                _experiment(study, lab, bench)
    study.is_whole = True


def _good_run(model: Run, players: Players, games: int) -> Run:
    counted = min(int(_COUNTING * players.seconds / players.pace.counted) + 1, _MOST_COUNTED)
    job = replace(model.job, games=games, choice_games=counted if players.are_quick else games)
    return Run(model.title, model.game, players.seated(job), Totals())


def _confirm(study: Study, lab: Lab, skill: Match) -> None:
    """Plays fresh games, if the first ones give cause for any warning."""
    good, players = study.good[-1], study.players[-1]
    job, runs = good.job, list[Run]()
    # A few games that the user has asked for should not be checked by as few.
    games = max(job.games, min(players.games, 4 * job.games))
    needs_many = bool(suspect_seats(good) or good.totals.stalls)
    games = games if needs_many else min(games, _MOST_COUNTED)
    if needs_many or is_lopsided(good) or runs_away(good) or suspect_choices(good):
        job = replace(job, games=games, seed=job.seed + _FRESH, is_paired=False)
        study.fresh = Run(good.title, good.game, job, Totals())
        runs.append(study.fresh)
    if counts_for_little(skill.step):
        study.fresh_skill = players.against_random(job.seed + _FRESH + 1)
        runs += study.fresh_skill.runs
    if runs:
        lab.play([[run] for run in runs], "Checking on fresh games")


def _experiment(study: Study, lab: Lab, bench: Bench) -> None:
    good, players = study.good[-1], study.players[-1]
    pace, uses = players.pace, uses_of(good)
    longest = min(max(int(_PATIENCE * pace.decisions), _SHORTEST_CUT), pace.longest)
    yardstick = study.yardstick = Yardstick.of(good)

    def seconds(share: float) -> float:
        return min(share * players.seconds, _AMPLE_GAMES * pace.a_quick_game)

    with lab.stage("Trying simple plans"):
        games = 4 * len(bench.models) * sum(not use.plan.place for use in uses)
        if games * pace.a_quick_game <= _STALLS * players.seconds:
            study.stalls = find_stalls(bench, uses, longest)
        # A plan with which a game never ends would use up the time of the others.
        endless = [stall.use for stall in study.stalls or () if not stall.is_for_all]
        uses = [use for use in uses if use not in endless]
        decisions = good.totals.counted_decisions
        study.plans = try_plans(bench, uses, decisions, yardstick, seconds(_PLANS), longest)
    if players.are_quick:
        with lab.stage("Training a challenger"):
            training = seconds(_CHALLENGER)
            study.challenge = challenge(bench, yardstick, training, seconds(_ITS_MATCH), longest)
        if study.challenge and study.challenge.has_won:
            study.challengers_games = _watch(lab, players, study.challenge, good)
    with lab.stage("Trading cards"):
        markets, found = markets_of(good.game, players.count).values(), []
        for market in markets:
            share = len(market.faces) / sum(len(other.faces) for other in markets)
            trial = good.game, bench, market, yardstick, share * seconds(_CARDS), longest
            if worths := worths_of(*trial):
                names = [worth.name for worth in outliers(worths, yardstick, _SUSPECT)]
                again = worths_of(*trial) if names else []
                sure = outliers(again, yardstick, ERROR_RATE / len(names)) if again else []
                found.append(Cards(worths, [worth for worth in sure if worth.name in names]))
        study.cards = found


def _watch(lab: Lab, players: Players, won: Challenge, good: Run) -> Run:
    """The challenger borrows the name of a learned seat, with a seed that no quick player has."""
    kind, games = f"{LEARNED}:1:0", min(players.count * good.job.choice_games, _MOST_COUNTED)
    seats = (kind, *[players.quick] * (players.count - 1))
    models = {kind: pack(won.model), players.quick: players.models[players.quick]}
    job = replace(good.job, seats=seats, reserves=(), models=models, rotate=True, is_paired=False)
    run = Run(good.title, good.game, replace(job, games=games, choice_games=games), Totals())
    lab.play([[run]], "Watching the challenger")
    return run
