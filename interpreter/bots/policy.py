"""A playout policy that is learnt during one search: move-average sampling (MAST).

A move is worth the mean of its parts. A part is one thing that an action picks, such as a card to
play. Half the time an action is chosen first, so that many bets do not drown out folding.
"""

from collections.abc import Sequence

from ..runtime.core.chance import QuickChance
from ..runtime.core.keys import key_of_value
from ..runtime.core.machine import Machine
from ..runtime.core.moves import Move, action_starts
from ..runtime.core.subset import inlined
from .averages import Averages, note_use

# The cells for one seat.
PARTS = 1_024
# A part starts as if it had done averagely in so many playouts.
_PRIOR = 5.0
# The most that luck adds to a move's worth, so that second-best moves are tried too.
_NOISE = 0.5


@inlined
def worth_of(machine: Machine, policy: Averages, seat: int, move: Move, is_made: bool) -> float:
    """If it is made, its parts are noted instead."""
    action = move.form.number << 3
    total, parts = 0.0, 0
    for place, depth, is_piece in move.form.pick_outlines:
        pick = (action + place) * 40_503 >> 6
        if depth and move[place] is not None:  # an empty pick of a place is nothing
            for item in move[place]:
                key = key_of_value(machine, item, depth - 1, is_piece)
                total += _of_part(policy, pick + key, seat, is_made)
                parts += 1
        else:
            key = key_of_value(machine, move[place], 0, is_piece)
            total += _of_part(policy, pick + key, seat, is_made)
            parts += 1
    return total / parts if parts else _of_part(policy, action * 40_503 >> 6, seat, is_made)


@inlined
def _of_part(policy: Averages, key: int, seat: int, is_made: bool) -> float:
    cell = seat * PARTS + (key & PARTS - 1)
    if is_made:
        note_use(policy, cell, seat)
        return 0.0
    return policy.totals[cell] / (policy.counts[cell] + _PRIOR)


@inlined
def actions_of(machine: Machine, by_action: bool) -> Sequence[int]:
    """Where each action's moves start, and then their end. Empty if that is not wanted."""
    if by_action and len(machine.program.forms) > 1:
        return action_starts(machine.legal)
    return ()


@inlined
def any_index(machine: Machine, chooser: QuickChance, starts: Sequence[int]) -> int:
    """Half the time all actions are as likely, so that many bets do not drown out folding."""
    if len(starts) > 2 and chooser.below(2):
        action = chooser.below(len(starts) - 1)
        return starts[action] + chooser.below(starts[action + 1] - starts[action])
    return chooser.below(len(machine.legal))


def promising_move(
    machine: Machine, policy: Averages, seat: int, chooser: QuickChance, starts: Sequence[int]
) -> Move:
    """The better of two, which takes no longer however many moves there are."""
    first, second = any_index(machine, chooser, starts), any_index(machine, chooser, starts)
    one = machine.legal[first]
    if first == second:
        return one
    other, luck = machine.legal[second], chooser.below(1 << 20)
    lead = worth_of(machine, policy, seat, one, False) - worth_of(
        machine, policy, seat, other, False
    )
    return one if lead > _NOISE / 1024 * ((luck >> 10) - (luck & 1023)) else other
