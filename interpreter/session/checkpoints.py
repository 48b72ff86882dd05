"""Copies of a game at some of its earlier moves, so that an undo need not replay all of it."""

from typing import NamedTuple

from ..runtime.presenting.scenes import Story
from ..runtime.state import State

# One is made after each so many moves.
BETWEEN = 25


class Checkpoint(NamedTuple):
    state: State
    story: Story

    def copy(self) -> "Checkpoint":
        twin = Checkpoint(self.state.copy(), self.story.copy())
        twin.state.watch().follower = twin.story
        return twin


class Checkpoints:
    """The further back they lie, the further apart they are. So a long game has few."""

    def __init__(self, kept: dict[int, Checkpoint] | None = None) -> None:
        # By their numbers of moves.
        self._kept = kept or {}

    def note(self, state: State, story: Story) -> None:
        """After each move."""
        if (moves := len(state.history)) % BETWEEN == 0:
            self._kept = {n: kept for n, kept in self._kept.items() if moves - n < _lifetime(n)}
            self._kept[moves] = Checkpoint(state, story).copy()

    def up_to(self, moves: int) -> "Checkpoints":
        return Checkpoints({made: kept for made, kept in self._kept.items() if made <= moves})

    def latest(self) -> Checkpoint | None:
        """A copy that can be played on."""
        return self._kept[max(self._kept)].copy() if self._kept else None


def _lifetime(moves: int) -> int:
    """In moves. It goes by the largest power of two that divides the checkpoint's number."""
    number = moves // BETWEEN
    return 4 * BETWEEN * (number & -number)
