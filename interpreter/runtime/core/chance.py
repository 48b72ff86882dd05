"""The one source of chance: a hash of the seed and a counter.

It copies at no cost, and is the same on any Python. Scenarios and saves lay a script of outcomes
over it. The games that `search` imagines use a much cheaper generator, seeded from this one.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import shake_128
from struct import unpack
from typing import Any, TypeVar

from .faults import Fault
from .subset import inlined

T = TypeVar("T")
_LOW_POOL = 1 << 80
DRAWS_AT_ONCE = 64
# The seed of a run's game is the run's seed, followed by the game's number in so many digits.
GAME_DIGITS = 9
_QUICK_BITS = (1 << 60) - 1


class Chance:
    """A hash of the seed and a counter, so it copies at no cost and is the same on any Python."""

    __slots__ = ("counter", "key", "pool")

    def __init__(self, seed: object) -> None:
        self.key = f"{seed}/%d".encode()
        self.counter = 0
        self.pool = 0

    def copy(self) -> "Chance":
        twin = object.__new__(type(self))
        twin.key, twin.counter, twin.pool = self.key, self.counter, self.pool
        return twin

    def _bytes(self, size: int) -> bytes:
        self.counter += 1
        return shake_128(self.key % self.counter).digest(size)

    def below(self, limit: int) -> int:
        if self.pool < _LOW_POOL:
            self.pool = int.from_bytes(self._bytes(40), "little")
        self.pool, number = divmod(self.pool, limit)
        return number

    def numbers(self, count: int) -> tuple[int, ...]:
        return unpack(f"<{count}Q", self._bytes(8 * count))

    def mix(self, items: list[T]) -> None:
        items.sort(key=partial(next, iter(self.numbers(len(items)))))

    def shuffle(self, pieces: list[int], name: Callable[[int], str]) -> None:
        self.mix(pieces)

    def choose(self, kind: str, items: Sequence[T], name: Callable[[T], Any]) -> T:
        return items[self.below(len(items))]


class Draws:
    """A number for each move of a game, so that a bot's luck outlasts an undo or a save."""

    def __init__(self, seed: int) -> None:
        self._chance = Chance(f"{seed} bots")
        self._numbers: tuple[int, ...] = ()

    def at(self, move_number: int) -> int:
        batch, place = divmod(move_number, DRAWS_AT_ONCE)
        if self._chance.counter != batch + 1:
            self._chance.counter = batch
            self._numbers = self._chance.numbers(DRAWS_AT_ONCE)
        return self._numbers[place]

    def below(self, move_number: int, limit: int) -> int:
        return self.at(move_number) % limit


def seed_of(run: int, number: int) -> int:
    """Runs with different seeds share no game."""
    games: int = 10**GAME_DIGITS
    return run * games + number


def digits_of(run: int) -> list[int]:
    """A run's seed for `luck_of`, as it may be longer than a native number."""
    return list(str(run).encode())


def luck_of(run: Sequence[int], number: int) -> tuple[Chance, Draws]:
    seed = seed_of(int(bytes(run)), number)
    return Chance(seed), Draws(seed)


def reseed(chance: Chance, seed: list[int]) -> None:
    """Starts it afresh from a seed's characters, which must then stay as they are."""
    chance.key, chance.counter, chance.pool = bytes(seed) + b"/%d", 0, 0


@dataclass
class QuickChance(Chance):
    """For imagined games: a linear congruential generator, of which the top 30 bits are used."""

    state: int

    def copy(self) -> "QuickChance":
        return QuickChance(self.state)

    @inlined
    def below(self, limit: int) -> int:
        self.state = self.state * 6364136223846793005 + 1442695040888963407 & _QUICK_BITS
        return (self.state >> 30) * limit >> 30

    def new_seed(self) -> int:
        return self.below(1 << 30) << 30 | self.below(1 << 30)

    def mix(self, items: list[T]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]


def drawn(odds: list[float], chance: QuickChance) -> int:
    """An index, each as often as its odds say. They add up to 1."""
    left = chance.below(1 << 30) / (1 << 30)
    for index, share in enumerate(odds):
        left -= share
        if left < 0.0:
            return index
    return len(odds) - 1


class Script(Chance):
    """Gives the listed outcomes of each kind in order.

    The seeded stream advances beside them, so that it carries on correctly when they end.
    """

    __slots__ = ("outcomes", "position")

    def __init__(self, seed: object, outcomes: Iterable[dict[str, Any]]) -> None:
        super().__init__(seed)
        self.outcomes: dict[str, list[Any]] = {}
        for outcome in outcomes:
            for kind, value in outcome.items():
                self.outcomes.setdefault(kind, []).append(value)
        self.position = dict.fromkeys(self.outcomes, 0)

    def keep_only(self, outcomes: Iterable[dict[str, Any]]) -> None:
        """Forgets what is listed after these, which are its first. Its copies forget it too."""
        counts = Counter(kind for outcome in outcomes for kind in outcome)
        for kind, listed in self.outcomes.items():
            del listed[counts[kind] :]

    def copy(self) -> "Script":
        twin = super().copy()
        assert isinstance(twin, Script)
        twin.outcomes, twin.position = self.outcomes, dict(self.position)
        return twin

    def unused(self, kind: str) -> list[Any]:
        return self.outcomes.get(kind, [])[self.position.get(kind, 0) :]

    def _next(self, kind: str) -> list[Any]:
        if self.position.get(kind, 0) >= len(self.outcomes.get(kind, ())):
            return []
        self.position[kind] += 1
        return [self.outcomes[kind][self.position[kind] - 1]]

    def shuffle(self, pieces: list[int], name: Callable[[int], str]) -> None:
        self.mix(pieces)
        for listed in self._next("shuffle"):
            top = _listed_pieces(listed, pieces, name)
            taken = set(top)
            pieces[:] = [piece for piece in pieces if piece not in taken] + top[::-1]

    def choose(self, kind: str, items: Sequence[T], name: Callable[[T], Any]) -> T:
        seeded = super().choose(kind, items, name)
        for wanted in self._next(kind):
            for item in (seeded, *items):
                if name(item) == wanted:
                    return item
            raise Fault("script", f"the listed {kind} {wanted!r} is not possible here", "", kind)
        return seeded


def _listed_pieces(listed: Any, pieces: list[int], name: Callable[[int], str]) -> list[int]:
    if not isinstance(listed, list):
        raise Fault("script", "the listed shuffle is not a list of pieces")
    by_name: dict[str, list[int]] = {}
    for piece in pieces:
        by_name.setdefault(name(piece), []).append(piece)
    found = []
    for key in map(str, listed):
        # A piece's name alone stands for the one from any seat's set.
        owned = (same for other, same in by_name.items() if other.startswith(f"{key}@"))
        left = by_name.get(key) or next(filter(None, owned), None)
        if not left:
            more = "another " if key in by_name else ""
            message = f"the pieces being shuffled do not hold {more}'{key}'"
            raise Fault("script", message, "List only pieces that lie there, each once.")
        found.append(left.pop())
    return found
