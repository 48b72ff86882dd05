"""What a bot is handed when it must move."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeAlias

from ..runtime.core.machine import Program
from ..runtime.core.moves import Move
from ..runtime.state import State
from .deals import Deals, deals_of


class Turn:
    """One decision, as its seat sees it. A bot takes a Turn and returns one of `moves`."""

    __slots__ = ("_now", "moves", "random", "resample", "seat", "view")

    def __init__(self, state: State, random: Random) -> None:
        seat, moves_made = state.actor, len(state.history)
        assert seat is not None

        def now() -> State:
            if len(state.history) != moves_made:
                raise ValueError("this turn is over")
            return state

        self._now = now
        self.seat: int = seat
        self.moves: tuple[Move, ...] = tuple(state.choosers_moves())
        self.random = random
        self.view: Callable[[], dict[str, Any]] = lambda: now().view(seat)
        self.resample: Callable[[int], State] = lambda seed: now().resample(seat, seed)


def state_of(turn: Turn) -> State:
    """For the learned player, whose observation keeps to what its seat may know."""
    return turn._now()


def imagine(turn: Turn, moves: Sequence[Move]) -> tuple[Program, Deals]:
    """For the bots that search inside an engine: `turn.resample` in bulk."""
    state = turn._now()
    return state.program, deals_of(state, turn.seat, moves)


def moves_so_far(turn: Turn) -> tuple[Program, Sequence[Move]] | None:
    """Only their actions may be read. None for a resample, which has no beginning."""
    state = turn._now()
    return None if state.seed is None else (state.program, state.history)


def is_all_in_view(turn: Turn) -> bool:
    """Whether the seat knows no more of the hidden things than the table shows it now."""
    state = turn._now()
    return state.resampler(turn.seat).is_all_in_view(state)


Bot: TypeAlias = Callable[[Turn], Move]
