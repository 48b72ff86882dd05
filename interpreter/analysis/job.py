"""A simulation to run, in a form that a worker without the rule files can play."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ..bots.seats import EXPERT, RANDOM, Models, trained_again
from ..game import Game, unpack_game
from ..runtime.core import limits
from ..runtime.core.chance import seed_of

_FEWEST_GAMES, _MOST_GAMES, _MOST_LEARNED, _GAMES_WITH_THOUGHT = 5, 10_000, 2_000, 2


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
    # In about so many of the first games, it counts what the first kind of seat could have chosen,
    # as well as what it did.
    choice_games: int = 0
    # Unless all the seats are random, a game is cut off after so many decisions.
    longest: int = limits.DECISIONS
    # If not 0, the run ends early once its games have had so many decisions in all.
    allowance: int = 0
    # The pieces whose last places are noted, each as its component and its name.
    followed: tuple[tuple[str, str], ...] = ()
    # The seats again, with other learned players in them. They take turns with the first.
    reserves: tuple[tuple[str, ...], ...] = ()
    models: Models = field(default_factory=dict, repr=False, hash=False)

    @property
    def game(self) -> Game:
        return unpack_game(self.rules)

    @property
    def is_random(self) -> bool:
        return set(self.seats) == {RANDOM}

    @property
    def line_ups(self) -> tuple[tuple[str, ...], ...]:
        return self.seats, *self.reserves

    @property
    def kinds(self) -> list[str]:
        return list(dict.fromkeys(kind for seats in self.line_ups for kind in seats))

    @property
    def is_quick(self) -> bool:
        """Whether no seat stops to think, so that the games can be played inside an engine."""
        return all(
            kind == RANDOM or (kind in self.models and kind != EXPERT) for kind in self.kinds
        )

    def with_reserves(self, trainings: int, strategies: Sequence[str]) -> "Job":
        """So many players for each `learned` seat, as one would pass its habits off as facts."""
        reserves = tuple(
            tuple(trained_again(kind, strategies, times) for kind in self.seats)
            for times in range(1, trainings)
        )
        return self if self.seats in reserves else replace(self, reserves=reserves)

    def seed_of(self, number: int) -> int:
        return seed_of(self.seed, number)

    def seats_of(self, number: int) -> tuple[str, ...]:
        """As the user named them."""
        return self._rotated(self.seats, number)

    def line_up_of(self, number: int) -> int:
        """Each plays a whole rotation."""
        return number // (len(self.seats) if self.rotate else 1) % len(self.line_ups)

    def players_of(self, number: int) -> tuple[str, ...]:
        """Who really sits in each seat."""
        return self._rotated(self.line_ups[self.line_up_of(number)], number)

    def _rotated(self, seats: tuple[str, ...], number: int) -> tuple[str, ...]:
        shift = -number % len(seats) if self.rotate else 0
        return seats[shift:] + seats[:shift]

    def batches(self) -> Iterator[range]:
        """Each is small beside those before it, so Ctrl-C loses little however slow the games."""
        first, most = 0, _MOST_GAMES if self.is_random else _MOST_LEARNED
        while first < self.games:
            size = max(min(first // 16, self.games // 40, most), _FEWEST_GAMES)
            stop = min(first + (size if self.is_quick else _GAMES_WITH_THOUGHT), self.games)
            yield range(first, stop)
            first = stop
