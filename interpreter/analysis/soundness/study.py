"""Plans the runs that show whether a game is sound, so that together they take under a minute."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from ...bots.levels import A_SECOND, work_of_a_playout
from ...bots.search import PLAYOUTS
from ...bots.seats import EASY, RANDOM, SEARCH, Bots
from ...bots.turn import Turn
from ...game import Game
from ...source.base.problems import RulesError
from ..job import Job
from ..run import Run
from ..totals import Totals

# Of all cores together, in the units of the rules' own work, so that a seed repeats.
_BUDGET = 70 * A_SECOND
# What Python adds to a decision of a thinking bot.
_A_DECISION = A_SECOND // 800
_PILOT_SEAT, _PILOT_DECISIONS, _PILOT_STRIDE = "search:16", 1_000, 5
# The good players think less, down to the least, rather than play fewer games than are wanted.
_WANTED_GAMES, _LEAST_PLAYOUTS = 150, 60
_FEWEST_GAMES, _MOST_GAMES = 40, 4_000
_RANDOM_FOR_A_GOOD_ONE = 10


class Rung(NamedTuple):
    """A side of one bot among seats of a weaker one. With no rivals, each has a run to itself."""

    stronger: str
    weaker: str
    runs: list[Run]


@dataclass
class Study:
    """`random` and `good` have a run for the game, after one for its base if it is a change."""

    random: list[Run]
    good: list[Run]
    # The first is the whole span, from random seats to good ones. Then come the steps.
    ladder: list[Rung]
    # The runs that are played only for the ladder.
    others: list[Run]

    @property
    def groups(self) -> list[list[Run]]:
        """Those of a group are played together."""
        return [self.random, self.good, *([run] for run in self.others)]


class _Cost(NamedTuple):
    decisions: int
    # Of one playout at each of them.
    work: int

    def of_a_game(self, playouts: int) -> int:
        return max(self.decisions, 1) * _A_DECISION + playouts * self.work


def _cost(game: Game, players: int) -> _Cost:
    """From one game between hasty bots. Any fault in it is left for the real runs to report."""
    decisions, works = 0, []
    with suppress(RulesError):
        state, bots = game.start(players, 0), Bots([_PILOT_SEAT] * players, 0)
        while not state.over and len(state.history) < _PILOT_DECISIONS:
            if len(state.legal) > 1:
                if decisions % _PILOT_STRIDE == 0:
                    works.append(work_of_a_playout(Turn(state, Random(0))))
                decisions += 1
            state.play(bots.choose(state))
    return _Cost(decisions, decisions * sum(works) // max(len(works), 1))


def _search(playouts: int) -> str:
    return SEARCH if playouts == PLAYOUTS else f"{SEARCH}:{playouts}"


def plan_study(runs: Sequence[Run], games: int | None) -> Study:
    """From a run of random seats for the game, or one each for a base and its change."""
    players = len(runs[0].job.seats)
    costs = [_cost(run.game, players) for run in runs]

    def affordable(playouts: int) -> int:
        """The ladder takes about as long as one run of good players."""
        return _BUDGET // sum(cost.of_a_game(playouts) for cost in [*costs, costs[-1]])

    playouts = PLAYOUTS
    while playouts > _LEAST_PLAYOUTS and affordable(playouts) < _WANTED_GAMES:
        playouts -= _LEAST_PLAYOUTS
    games = games or min(max(affordable(playouts), _FEWEST_GAMES), _MOST_GAMES)
    good = (_search(playouts),) * players
    study = Study(
        [_like(run, replace(run.job, games=_RANDOM_FOR_A_GOOD_ONE * games)) for run in runs],
        [
            _like(run, replace(run.job, seats=good, games=games, counts_choices=True))
            for run in runs
        ],
        [],
        [],
    )
    _add_ladder(study, [RANDOM, EASY, _search(playouts // 10), good[0]], games)
    return study


def _add_ladder(study: Study, bots: list[str], games: int) -> None:
    model = study.random[-1]
    layout, players = model.layout, range(len(model.job.seats))

    def run_of(stronger: str, weaker: str) -> Run:
        # The whole span says whether skill counts at all, so it gets the most games.
        count = games if (stronger, weaker) == (bots[-1], bots[0]) else max(games // 2, 1)
        seats = tuple(stronger if seat in layout.teams[0] else weaker for seat in players)
        # With one seed, a run of lucky deals would show at every step.
        seed = model.job.seed + 1 + len(study.others)
        job = replace(model.job, seats=seats, games=count, seed=seed, rotate=True, is_paired=False)
        study.others.append(_like(model, job))
        return study.others[-1]

    steps = [(bots[-1], bots[0]), *zip(bots[1:], bots, strict=False)]
    if set(layout.teams[0]).issuperset(players):
        runs = {bot: run_of(bot, bot) for bot in bots[1:-1]}
        runs |= {bots[0]: model, bots[-1]: study.good[-1]}
        study.ladder = [Rung(one, other, [runs[one], runs[other]]) for one, other in steps]
    else:
        study.ladder = [Rung(one, other, [run_of(one, other)]) for one, other in steps]


def _like(run: Run, job: Job) -> Run:
    return Run(run.title, run.game, job, Totals())
