"""Many games at once, as NumPy arrays."""

from numbers import Integral
from typing import Any, NamedTuple, NoReturn

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from ..game import Game, new_seed
from ..runtime.core.chance import seed_of
from ..runtime.core.faults import IllegalMove
from .batch import Batch, encoding_of
from .rows import CUT_OFF, FINISHED, GOES_ON

MOST_ROWS = 65_536
# A batch has no more rows than fit in so many bytes, which is a small part of an engine's memory.
_BATCH_BYTES = 16 << 20


class _Arrays(NamedTuple):
    observations: NDArray[np.uint8]
    masks: NDArray[np.bool_]
    seats: NDArray[np.int64]
    rewards: NDArray[np.float32]
    over: NDArray[np.bool_]


class Step(_Arrays):
    """A row a game. Take it apart as a tuple, or write `step.masks` or `step["masks"]`."""

    def __getitem__(self, key: Any) -> Any:
        return self._asdict()[key] if isinstance(key, str) else super().__getitem__(key)


def _whole(number: Any, what: str) -> int:
    if not isinstance(number, Integral):
        raise TypeError(f"{what} must be one whole number, not {number!r}")
    return int(number)


class VectorEnvironment:
    def __init__(self, game: Game, size: int, players: int | None) -> None:
        self.size, self.players = _whole(size, "size"), game.count_players(players)
        if not 1 <= self.size <= MOST_ROWS:
            raise ValueError(f"size must be from 1 to {MOST_ROWS:,}, not {size}")
        encoding, program = encoding_of(game, self.players), game.program(self.players)
        self.action_names, self.observation_size = encoding.action_names[:], encoding.width
        words = len(program.slots) + (8 + len(program.zones)) * len(program.at) + 500
        row_bytes = 2 * encoding.width + 8 * (words + 12 * encoding.widest)
        most = max(_BATCH_BYTES // row_bytes, 1)
        # Each batch, by its first row.
        self._batches = {
            first: Batch(game, self.players, min(most, self.size - first), self.size)
            for first in range(0, self.size, most)
        }
        self._is_dealt = False

    def __getstate__(self) -> NoReturn:
        raise TypeError("a vector_env cannot be pickled or copied. Make one in each process.")

    def reset(self, seed: int | None = None) -> Step:
        """Row `n` plays the seeds `seed + n`, `seed + n + size`, and so on."""
        seed = seed_of(new_seed(), 0) if seed is None else _whole(seed, "the seed")
        if seed < 0:
            raise ValueError(f"the seed must be 0 or more, not {seed}")
        self._is_dealt = False
        for first, batch in self._batches.items():
            batch.deal(seed + first)
        self._is_dealt = True
        return self._arrays()

    def step(self, actions: ArrayLike) -> Step:
        """One action for each row. If any is illegal, no game changes."""
        self._check_dealt()
        given = np.asarray(actions)
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            raise ValueError(
                f"step() takes {self.size} whole numbers, one for each game, "
                f"but was given {given.dtype} in the shape {given.shape}"
            )
        for first, batch in self._batches.items():
            batch.actions[:] = given[first : first + batch.size]
            if (index := batch.first_illegal()) is not None:
                row = first + index
                raise IllegalMove(f"action {given[row]} is not in the mask of row {row}")
        self._is_dealt = False  # for good, if the rules fail or Ctrl-C comes
        for batch in self._batches.values():
            batch.step()
        self._is_dealt = True
        return self._arrays()

    @property
    def seeds(self) -> list[int]:
        """Of the game that each row is playing now."""
        self._check_dealt()
        return [batch.seed_of(n) for batch in self._batches.values() for n in range(batch.size)]

    @property
    def scores(self) -> NDArray[np.float64]:
        """Each seat's final score, in the rows whose games the last step finished. Otherwise 0."""
        is_finished = self._joined("endings", np.uint8) == FINISHED
        return np.where(is_finished[:, None], self._joined("scores", np.float64), 0)

    @property
    def cut_off(self) -> NDArray[np.bool_]:
        """The rows that are `over` only because their games had gone on too long."""
        is_cut_off: NDArray[np.bool_] = self._joined("endings", np.uint8) == CUT_OFF
        return is_cut_off

    def _check_dealt(self) -> None:
        if not self._is_dealt:
            raise ResetNeeded("call reset() first, to deal the games")

    def _joined(self, name: str, kind: type) -> NDArray[Any]:
        self._check_dealt()
        return np.concatenate([getattr(b, name) for b in self._batches.values()], dtype=kind)

    def _arrays(self) -> Step:
        return Step(
            self._joined("observations", np.uint8),
            self._joined("masks", np.bool_),
            self._joined("seats", np.int64),
            self._joined("rewards", np.float32),
            self._joined("endings", np.uint8) != GOES_ON,
        )
