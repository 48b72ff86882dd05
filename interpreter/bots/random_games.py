"""Games between random seats, as both engines play them in bulk."""

from collections.abc import Sequence

from ..runtime import faults, limits
from ..runtime.chance import Draws, luck_of
from ..runtime.machine import Machine
from ..runtime.moves import Move
from ..runtime.running import start
from ..runtime.subset import inlined, keep, release


def start_game(machine: Machine, run: Sequence[int], number: int, mark: int) -> Draws:
    """Frees the game before, which began at the mark."""
    release(mark)
    chance, draws = luck_of(run, number)
    keep()
    start(machine, chance)
    return draws


@inlined
def random_move(machine: Machine, draws: Draws, moves_made: int) -> Move:
    """The one that `play` would make."""
    if moves_made == limits.DECISIONS:
        raise faults.Fault("never-ends", "the game goes on past the limit of decisions")
    return machine.legal[draws.below(moves_made, len(machine.legal))]
