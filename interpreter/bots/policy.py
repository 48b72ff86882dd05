"""A playout policy that is learnt during one search: a move is worth the mean of its parts.

A part is one thing that an action picks, such as a card to play or to buy (MAST).
"""

from ..runtime.chance import QuickChance
from ..runtime.machine import Machine
from ..runtime.moves import Move, action_starts
from ..runtime.subset import inlined
from .averages import Averages, cell_of, note_use
from .keys import key_of_value, mixed

PARTS = 1_024
# A part starts as if it had done averagely in so many playouts.
_PRIOR = 5.0
# The most that luck adds to a move's worth, so that second-best moves are tried too.
_NOISE = 0.5


def worth_of(machine: Machine, policy: Averages, seat: int, move: Move, is_made: bool) -> float:
    action = mixed(seat, move.form.number << 5)
    total, parts = 0.0, 0
    for place, depth, is_piece in move.form.pick_outlines:
        if depth:
            for item in move[place]:
                key = key_of_value(machine, item, depth - 1, is_piece)
                total += _of_part(policy, mixed(action + place, key << 5), seat, is_made)
                parts += 1
        else:
            key = key_of_value(machine, move[place], 0, is_piece)
            total += _of_part(policy, mixed(action + place, key << 5), seat, is_made)
            parts += 1
    return total / parts if parts else _of_part(policy, action, seat, is_made)


@inlined
def _of_part(policy: Averages, key: int, seat: int, is_made: bool) -> float:
    cell = cell_of(policy, key)
    if is_made:
        note_use(policy, cell, seat)
    return policy.totals[cell] / (policy.counts[cell] + _PRIOR)


def any_move(machine: Machine, chooser: QuickChance, by_action: bool) -> Move:
    """Half the time all actions are as likely, so that many bets do not drown out folding."""
    moves = machine.legal
    if by_action and len(machine.program.forms) > 1 and chooser.below(2):
        starts = action_starts(moves)
        action = chooser.below(len(starts) - 1)
        return moves[starts[action] + chooser.below(starts[action + 1] - starts[action])]
    return moves[chooser.below(len(moves))]


def promising_move(
    machine: Machine, policy: Averages, seat: int, chooser: QuickChance, by_action: bool
) -> Move:
    """The better of two, which takes no longer however many moves there are."""
    one, other = any_move(machine, chooser, by_action), any_move(machine, chooser, by_action)
    lead = worth_of(machine, policy, seat, one, False) - worth_of(
        machine, policy, seat, other, False
    )
    return one if lead > _NOISE * (chooser.below(1024) - chooser.below(1024)) / 1024 else other
