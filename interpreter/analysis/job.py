"""A simulation to run, in a form that a worker without the rule files can play."""

import pickle
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from ..bots.autoplay import play_out
from ..bots.seats import RANDOM, Bots
from ..game import Game, check_game
from ..runtime.state import State
from ..source.problems import Problems, RulesError

MOST_GAMES = 10**9
_BATCH_DECISIONS = 15_000


@dataclass(frozen=True)
class Job:
    # The merged rules with their sources, so that an error still points at its line.
    rules: bytes
    seats: tuple[str, ...]
    games: int
    seed: int
    batch_size: int
    rotate: bool
    rows: bool

    @property
    def game(self) -> Game:
        return _unpack(self.rules)

    def seed_of(self, number: int) -> int:
        """Runs with different seeds share no game."""
        return self.seed * MOST_GAMES + number

    def seats_of(self, number: int) -> tuple[str, ...]:
        shift = -number % len(self.seats) if self.rotate else 0
        return self.seats[shift:] + self.seats[:shift]

    def batches(self) -> range:
        """The number of each batch's first game."""
        return range(0, self.games, self.batch_size)


def plan(game: Game, seats: Sequence[str], games: int, seed: int, rotate: bool, rows: bool) -> Job:
    """Batches are short, so Ctrl-C loses little, and are the same for any number of workers."""
    game.program(len(seats))  # a fault in setting the table is told once, not for every game
    size = 2
    if set(seats) == {RANDOM}:
        size = min(_BATCH_DECISIONS // _length(game, seats) + 1, max(games // 40, 10), 500)
    return Job(
        pickle.dumps((game.merged, game.options)), tuple(seats), games, seed, size, rotate, rows
    )


def _length(game: Game, seats: Sequence[str]) -> int:
    decisions: list[State] = []
    with suppress(RulesError):
        play_out(game, game.start(len(seats), 0), Bots(seats, 0), decisions.append)
    return len(decisions) + 1


@lru_cache(maxsize=4)
def _unpack(rules: bytes) -> Game:
    merged, options = pickle.loads(rules)
    return check_game(merged, options, Problems())
