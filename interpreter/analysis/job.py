"""A simulation to run, in a form that a worker without the rule files can play."""

import pickle
from dataclasses import dataclass
from functools import lru_cache

from ..bots.seats import RANDOM
from ..game import Game, check_game
from ..source.problems import Problems

MOST_GAMES = 10**9


@dataclass(frozen=True)
class Job:
    # The merged rules with their sources, so that an error still points at its line.
    rules: bytes
    seats: tuple[str, ...]
    games: int
    seed: int
    rotate: bool = False
    rows: bool = False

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
        """The number of each batch's first game. Any number of workers gets the same batches."""
        thinking = any(kind != RANDOM for kind in self.seats)
        return range(0, self.games, 2 if thinking else min(max(self.games // 40, 10), 500))


def pack(game: Game) -> bytes:
    return pickle.dumps((game.merged, game.options))


@lru_cache(maxsize=4)
def _unpack(rules: bytes) -> Game:
    merged, options = pickle.loads(rules)
    return check_game(merged, options, Problems())
