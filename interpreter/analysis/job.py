"""A simulation to run, in a form that a worker without the rule files can play."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..bots.seats import RANDOM
from ..game import Game, unpack_game
from ..runtime.chance import seed_of

_FEWEST_GAMES, _MOST_GAMES, _GAMES_WITH_THOUGHT = 5, 10_000, 2


@dataclass(frozen=True)
class Job:
    rules: bytes
    seats: tuple[str, ...]
    games: int
    seed: int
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

    def batches(self) -> Iterator[range]:
        """Each is small beside those before it, so Ctrl-C loses little however slow the games."""
        first, is_random = 0, set(self.seats) == {RANDOM}
        while first < self.games:
            size = max(min(first // 16, self.games // 40, _MOST_GAMES), _FEWEST_GAMES)
            stop = min(first + (size if is_random else _GAMES_WITH_THOUGHT), self.games)
            yield range(first, stop)
            first = stop


def plan(
    game: Game, seats: Sequence[str], games: int, seed: int, rotate: bool, rows: bool, engine: str
) -> Job:
    game.program(len(seats))  # a fault in setting the table is told once, not for every game
    return Job(game.packed(), tuple(seats), games, seed, rotate, rows, engine)
