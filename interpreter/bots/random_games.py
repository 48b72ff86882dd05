"""Games between random seats, as both engines play them in bulk."""

from collections.abc import Sequence

from ..runtime.core import faults, limits
from ..runtime.core.chance import Draws, luck_of
from ..runtime.core.machine import Machine
from ..runtime.core.moves import Move
from ..runtime.core.running import start
from ..runtime.core.subset import inlined, keep, release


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
