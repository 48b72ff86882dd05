"""Chooses the good players of a game, by short matches.

The *quick players* are six learned ones, each trained by itself. A *rival* is a bot that thinks
longer, or a strategy from the rule file. A rival takes their place if it beats them and there is
time for enough of its games, or if it beats them by so much that their figures would mislead.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ...bots.learning.network import Model
from ...bots.learning.storage import unpack
from ...bots.search import PLAYOUTS
from ...bots.seats import LEARNED, RANDOM, SEARCH, Models, trained_again
from ...engines.choice import NATIVE
from ...game import Game
from ...words.text import number_text
from ..job import Job
from ..lab import Lab
from ..run import Run
from ..statistics import FEWEST_GAMES
from ..totals import Totals
from ..trials.bench import Bench
from .ladder import Match
from .pace import Pace, Sample, longest_for

USUAL_SECONDS = 60
TRAININGS = 6
# The shares of the time: for all the trainings, for timing their games, for a match with `search`,
# for those with the strategies, and for one with random seats.
_TRAINING, _PILOT, _SEARCHING, _STRATEGIES, _RANDOM = 0.4, 0.005, 0.09, 0.04, 0.015
# Those for the games that figures rest on, if they are the quick players' and if they are not.
_QUICK_GAMES, _SLOW_GAMES = 0.13, 0.3
# A small game is learnt sooner: a training takes at most so many seconds for each of its decisions.
_FOR_A_DECISION = 0.4
_MOST_GAMES, _MOST_IN_A_MATCH, _MOST_STRATEGIES = 60_000, 2_400, 3
# With time for so many games, any clear lead will do. With less, it must be so large.
_AMPLE_GAMES, _LARGE_LEAD = 2_000, 0.15
# For each number of playouts, the fewest games for which it is tried.
_PLAYOUTS = {PLAYOUTS: 400, 60: 30, 20: FEWEST_GAMES}
# A run of slow bots may have up to so many times the games that were planned.
_LEEWAY = 4
# Matches have seeds of their own, so that every command chooses the same players.
_SEED = 10**6


@dataclass
class Players:
    game: Game
    count: int
    seconds: float
    pace: Pace
    # The seat of the first quick player, or "" if nobody can learn this game.
    quick: str
    models: Models
    # The seat of good play.
    kind: str = ""
    # Of each rival among the quick players.
    matches: list[Match] = field(default_factory=list)

    @property
    def are_quick(self) -> bool:
        return self.kind == self.quick

    @property
    def lead_of_rival(self) -> float:
        """By how large a part of all wins the good players beat the quick ones, or 0."""
        own = [
            match
            for match in self.matches
            if (match.first, match.second) == (self.kind, self.quick)
        ]
        return max((match.step.lead for match in own), default=0)

    @property
    def is_a_strategy(self) -> bool:
        return self.kind in self.game.strategies

    @property
    def looks_ahead(self) -> bool:
        return not (self.are_quick or self.is_a_strategy)

    @property
    def learned(self) -> list[Model]:
        return list(map(unpack, self.models.values()))

    def cost(self, first: str, second: str) -> float:
        """Of a game with one side of the first kind, among seats of the second."""
        if {first, second} <= {self.quick, RANDOM}:
            return self.pace.quick
        seats = self._seats(first, second)
        thinkers = sum(kind not in (self.quick, RANDOM) for kind in seats)
        return self.pace.thinking(thinkers, sum(map(_playouts, seats)) / self.count)

    def _seats(self, first: str, second: str) -> list[str]:
        team = self.game.program(self.count).layout.teams[0]
        return [first if seat in team else second for seat in range(self.count)]

    def games_for(self, kind: str) -> int:
        """How many there is time for, with this kind in every seat."""
        share = _QUICK_GAMES if kind == self.quick else _SLOW_GAMES
        return min(int(share * self.seconds / self.cost(kind, kind)), _MOST_GAMES)

    @property
    def games(self) -> int:
        return max(self.games_for(self.kind), FEWEST_GAMES)

    def seated(self, job: Job, seats: Sequence[str] = ()) -> Job:
        """With these seats, or else the good players in all. The quick ones take turns."""
        job = replace(job, seats=tuple(seats or [self.kind] * self.count), reserves=(), models={})
        if job.is_random:
            return job
        job = replace(job, longest=self.pace.longest)
        if self.quick not in job.seats:
            return job
        return replace(
            job.with_reserves(len(self.models), self.game.strategies), models=self.models
        )

    def timed(self, job: Job) -> Job:
        """Slow bots' games may be far longer or shorter than the quick players', and so take more
        or less time than was planned. So their run ends by its number of decisions."""
        if job.is_quick:
            return job
        allowance = int(job.games * self.pace.decisions)
        return replace(job, games=_LEEWAY * job.games, allowance=allowance)

    def run(self, seats: Sequence[str], games: int, seed: int) -> Run:
        job = Job(self.game.packed(), (), games, seed, len(set(seats)) > 1, False, NATIVE)
        return Run(self.game.name, self.game, self.timed(self.seated(job, seats)), Totals())

    def match(self, first: str, second: str, games: int, seed: int) -> Match:
        if second not in (seats := self._seats(first, second)):
            runs = [self.run([kind] * self.count, games, seed) for kind in (first, second)]
            return Match(first, second, runs)
        return Match(first, second, [self.run(seats, games, seed)])

    def against_random(self, seed: int) -> Match:
        seconds = (_RANDOM if self.are_quick else _SEARCHING) * self.seconds
        games = max(self.games_in(seconds, self.kind, RANDOM), FEWEST_GAMES)
        return self.match(self.kind, RANDOM, games, seed)

    def games_in(self, seconds: float, first: str, second: str) -> int:
        return min(int(seconds / self.cost(first, second)), _MOST_IN_A_MATCH)


def _playouts(kind: str) -> int:
    name, _, number = kind.partition(":")
    return int(number or PLAYOUTS) if name == SEARCH else 0


def _search(playouts: int) -> str:
    return SEARCH if playouts == PLAYOUTS else f"{SEARCH}:{playouts}"


def quick_players(
    lab: Lab, game: Game, count: int, seconds: float, trainings: int = TRAININGS, rival: str = ""
) -> Players:
    """Trained and timed, but tried against nobody. A rival that is named is taken to be better."""
    sample = Sample(game, count)
    length = min(_TRAINING * seconds / TRAININGS, _FOR_A_DECISION * sample.decisions)
    quick = f"{LEARNED}:{max(round(length, 2 if length < 10 else 0), 0.01):g}"
    kinds = [trained_again(quick, game.strategies, times) for times in range(trainings)]
    (models,), pilot = lab.models_for([(game, count, kinds)]), None
    if models and len(models) == trainings:
        learned = list(map(unpack, models.values()))
        with Bench(game.program(count), learned, lab.threads, _SEED) as bench:
            pilot, *_ = bench.match([], _PILOT * seconds, longest_for(sample.decisions))
    else:
        quick, models = "", {}
    players = Players(game, count, seconds, Pace(sample, pilot), quick, models, rival or quick)
    if not rival and (not quick or players.pace.often_stalls):
        players.kind = _best_search(players) or quick or _search(min(_PLAYOUTS))
    return players


def choose_players(lab: Lab, game: Game, count: int, seconds: float) -> Players:
    """`seconds` is the time for a whole study, of which this takes about half."""
    players = quick_players(lab, game, count, seconds)
    if not players.are_quick:
        return players
    strategies = game.strategies[:_MOST_STRATEGIES]
    shares = dict.fromkeys(strategies, _STRATEGIES / max(len(strategies), 1))
    if search := _best_search(players):
        shares[search] = _SEARCHING
    for rival, share in shares.items():
        games = players.games_in(share * seconds, rival, players.quick)
        if games >= FEWEST_GAMES:
            players.matches.append(players.match(rival, players.quick, games, _SEED))
    _play(lab, players.matches)
    winners = [match for match in players.matches if _would_serve(players, match)]
    for match in sorted(winners, key=lambda match: players.cost(match.first, match.first)):
        # It may just have been lucky, so it must do as well again, against the best so far.
        rival = match.first
        games = max(players.games_in(shares[rival] * seconds, rival, players.kind), FEWEST_GAMES)
        again = players.match(rival, players.kind, games, _SEED + 1)
        _play(lab, [again])
        if players.are_quick:
            players.matches.remove(match)
        players.matches.append(again)
        if _would_serve(players, again):
            players.kind = rival
    return players


def choose_for_all(lab: Lab, games: Sequence[Game], count: int, seconds: float) -> list[Players]:
    """For games that are to be compared: a change of players must not pass for one of the rules.

    Where they do not all choose the same, the quick players serve in all, if they can.
    """
    chosen: dict[str, Players] = {}
    for game in games:  # in a sweep of `compare`, the same rules may stand many times
        if (rules := f"{game.options} {game.text}") not in chosen:
            chosen[rules] = choose_players(lab, game, count, seconds)
    each = [replace(chosen[f"{game.options} {game.text}"], game=game) for game in games]
    if len({players.kind for players in each}) == 1:
        return each
    if all(players.quick and not players.pace.often_stalls for players in each):
        return [replace(players, kind=players.quick) for players in each]
    searches = [_best_search(players) or _search(min(_PLAYOUTS)) for players in each]
    return [replace(players, kind=min(searches, key=_playouts)) for players in each]


def _play(lab: Lab, matches: list[Match]) -> None:
    if matches:
        lab.play([[run] for match in matches for run in match.runs], "Trying other bots")


def _best_search(players: Players) -> str:
    """The one that thinks longest and still has time for a match, if any does."""
    for playouts, fewest in _PLAYOUTS.items():
        kind = _search(playouts)
        if players.games_in(_SEARCHING * players.seconds, kind, RANDOM) >= fewest:
            return kind
    return ""


def _sure_lead(match: Match) -> float:
    step = match.step
    return step.as_a_share(step.gain - step.doubt) if step.is_clear else 0


def _would_serve(players: Players, match: Match) -> bool:
    games, lead = players.games_for(match.first), _sure_lead(match)
    return lead > (0 if games >= _AMPLE_GAMES else _LARGE_LEAD) and games >= FEWEST_GAMES


def described(kind: str, players: Players) -> str:
    if kind in players.game.strategies:
        return f"the strategy '{kind}'"
    return f"'{kind}', which looks ahead"


def who_plays(players: Players) -> str:
    if not players.are_quick:
        return f"Good play is {described(players.kind, players)}, in every seat."
    seconds = number_text(float(players.quick.partition(":")[2]))
    return (
        f"Good play is {TRAININGS} bots that each learnt the game for about {seconds} "
        f"second{'s' * (seconds != '1')} ('{players.quick}'). They took turns, and each ± allows "
        "for how far they disagree."
    )
