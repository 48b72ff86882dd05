"""A simulation to run, in a form that a worker without the rule files can play."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..bots.seats import RANDOM
from ..game import Game, unpack_game
from ..runtime.core.chance import seed_of

_FEWEST_GAMES, _MOST_GAMES, _GAMES_WITH_THOUGHT = 5, 10_000, 2


@dataclass(frozen=True)
class Job:
    """What to simulate: packed rules, seats, a number of games and a seed."""

    rules: bytes
    seats: tuple[str, ...]
    games: int
    seed: int
    rotate: bool
    rows: bool
    engine: str
    # Whether each game's figures are given too, to set beside those of another job's games.
    is_paired: bool = False
    # Whether to count what bots could have chosen, as well as what they did.
    counts_choices: bool = False
    # The pieces whose last places are noted, each as its component and its name.
    followed: tuple[tuple[str, str], ...] = ()

    @property
    def game(self) -> Game:
        return unpack_game(self.rules)

    @property
    def is_random(self) -> bool:
        return set(self.seats) == {RANDOM}

    def seed_of(self, number: int) -> int:
        return seed_of(self.seed, number)

    def seats_of(self, number: int) -> tuple[str, ...]:
        shift = -number % len(self.seats) if self.rotate else 0
        return self.seats[shift:] + self.seats[:shift]

    def batches(self) -> Iterator[range]:
        """Each is small beside those before it, so Ctrl-C loses little however slow the games."""
        first = 0
        while first < self.games:
            size = max(min(first // 16, self.games // 40, _MOST_GAMES), _FEWEST_GAMES)
            stop = min(first + (size if self.is_random else _GAMES_WITH_THOUGHT), self.games)
            yield range(first, stop)
            first = stop
