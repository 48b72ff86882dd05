"""A game's good players, and the runs and matches that there is time for with them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ...bots.learning.network import Model
from ...bots.learning.storage import unpack
from ...bots.search import PLAYOUTS
from ...bots.seats import RANDOM, SEARCH, Models
from ...engines.choice import NATIVE
from ...game import Game
from ...words.text import number_text
from ..job import Job
from ..run import Run
from ..statistics import FEWEST_GAMES
from ..totals import Totals
from .ladder import Match
from .pace import Pace

# The shares of a study's time for the games that figures rest on, and for a match. The first of
# each is for the quick players, and the second for slower bots.
_QUICK_GAMES, _SLOW_GAMES = 0.13, 0.3
_QUICK_MATCH, SLOW_MATCH = 0.015, 0.09
_MOST_GAMES, _MOST_IN_A_MATCH = 60_000, 2_400
# A run of slow bots may have up to so many times the games that were planned.
_LEEWAY = 4
# Players who are surely beaten by so large a part of all wins would mislead.
LARGE_LEAD = 0.15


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
        """By how large a part of all wins a rival beat the quick players, if it was by much or has
        taken their place; or 0."""
        steps = [match.step for match in self.matches if match.second == self.quick]
        return max(
            (s.lead for s in steps if s.first == self.kind or s.sure_gain > LARGE_LEAD), default=0
        )

    @property
    def choose_well(self) -> bool:
        """Whether their choices are a guide. Those of a strategy are only what its author wrote."""
        steps = [match.step for match in self.matches if match.second == self.kind]
        return self.kind not in self.game.strategies and not any(step.is_clear for step in steps)

    @property
    def learned(self) -> list[Model]:
        return list(map(unpack, self.models.values()))

    def cost(self, first: str, second: str) -> float:
        """Of a game with one side of the first kind, among seats of the second."""
        if {first, second} <= {self.quick, RANDOM}:
            return self.pace.quick
        seats = self._seats(first, second)
        thinkers = sum(kind not in (self.quick, RANDOM) for kind in seats)
        return self.pace.thinking(thinkers, sum(map(playouts_of, seats)) / self.count)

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
        seconds = (_QUICK_MATCH if self.are_quick else SLOW_MATCH) * self.seconds
        games = max(self.games_in(seconds, self.kind, RANDOM), FEWEST_GAMES)
        return self.match(self.kind, RANDOM, games, seed)

    def games_in(self, seconds: float, first: str, second: str) -> int:
        return min(int(seconds / self.cost(first, second)), _MOST_IN_A_MATCH)


def playouts_of(kind: str) -> int:
    name, _, number = kind.partition(":")
    return int(number or PLAYOUTS) if name == SEARCH else 0


def described(kind: str, players: Players) -> str:
    if kind in players.game.strategies:
        return f"the strategy '{kind}'"
    return f"a bot that looks ahead ('{kind}')"


def who_plays(players: Players) -> str:
    if not players.are_quick:
        return f"Good play is {described(players.kind, players)}, in every seat."
    seconds = number_text(float(players.quick.partition(":")[2]))
    return (
        f"Good play is {len(players.models)} bots that each learnt the game for about {seconds} "
        f"second{'s' * (seconds != '1')} ('{players.quick}'). They took turns, and each ± allows "
        "for how far they disagree."
    )
