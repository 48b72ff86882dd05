"""A simulation to run, in a form that a worker without the rule files can play."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from ..bots.autoplay import play_out
from ..bots.seats import RANDOM, Bots
from ..game import Game, unpack_game
from ..runtime.chance import seed_of
from ..source.problems import RulesError

_BATCH_DECISIONS, _BATCH_GAMES = 200_000, 20_000


@dataclass(frozen=True)
class Job:
    rules: bytes
    seats: tuple[str, ...]
    games: int
    seed: int
    batch_size: int
    rotate: bool
    rows: bool
    engine: str

    @property
    def game(self) -> Game:
        return unpack_game(self.rules)

    def seed_of(self, number: int) -> int:
        return seed_of(self.seed, number)

    def seats_of(self, number: int) -> tuple[str, ...]:
        shift = -number % len(self.seats) if self.rotate else 0
        return self.seats[shift:] + self.seats[:shift]

    def batches(self) -> range:
        """The number of each batch's first game."""
        return range(0, self.games, self.batch_size)


def plan(
    game: Game, seats: Sequence[str], games: int, seed: int, rotate: bool, rows: bool, engine: str
) -> Job:
    """Batches are short, so Ctrl-C loses little, and are the same for any workers and engine."""
    game.program(len(seats))  # a fault in setting the table is told once, not for every game
    size = 2
    if set(seats) == {RANDOM}:
        length = _length(game, seats)
        size = (
            min(_BATCH_DECISIONS // length + 1, max(games // 40, 10), _BATCH_GAMES) if length else 5
        )
    return Job(game.packed(), tuple(seats), games, seed, size, rotate, rows, engine)


def _length(game: Game, seats: Sequence[str]) -> int | None:
    """None if a few games all fail. Short batches then let a hopeless run stop soon."""
    for seed in range(3):
        with suppress(RulesError):
            state = game.start(len(seats), seed)
            play_out(game, state, Bots(seats, seed), lambda *_: None)
            return len(state.history) + 1
    return None
