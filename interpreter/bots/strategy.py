"""Plays by a strategy that the rule file describes."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..runtime.chance import QuickChance
from ..runtime.machine import NO_LINE, Machine
from ..runtime.moves import Move
from ..runtime.numbers import Number
from ..runtime.running import rating_of
from .turn import Turn


def preferred(
    machine: Machine, strategy: int, seat: int, moves: Sequence[Move], chooser: QuickChance
) -> int:
    """The index of one of the moves that it likes best, or -1 if none fits any of its lines."""
    best, best_line, ties = -1, NO_LINE, 0
    highest: Number = 0
    for index in range(len(moves)):
        line, worth = rating_of(machine, strategy, seat, moves[index])
        if line < best_line or (line == best_line and worth > highest):
            best, best_line, highest, ties = index, line, worth, 1
        elif ties and line == best_line and worth == highest:
            ties += 1
            if not chooser.below(ties):
                best = index
    return best


@dataclass(frozen=True)
class ByStrategy:
    """Its lines are worked out on a resample, so one that reads a hidden card only guesses."""

    number: int

    def __call__(self, turn: Turn) -> Move:
        if len(turn.moves) == 1:
            return turn.moves[0]
        world = turn.resample(turn.random.getrandbits(60))
        real = world.choosers_moves() if turn.moves != world.legal else {}
        offered = [move for move in turn.moves if move in real] if real else turn.moves
        moves, chooser = [real.get(m, m) for m in offered], QuickChance(turn.random.getrandbits(60))
        index = world.look(lambda: preferred(world, self.number, turn.seat, moves, chooser))
        return offered[index] if index >= 0 else turn.random.choice(turn.moves)
