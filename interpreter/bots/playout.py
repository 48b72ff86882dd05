"""Plays one imagined game: down the tree, and then by the policy or the author's strategy."""

from dataclasses import dataclass

from ..runtime.core import limits
from ..runtime.core.chance import QuickChance
from ..runtime.core.machine import Machine
from ..runtime.core.moves import Move
from ..runtime.core.numbers import Number
from ..runtime.core.running import make_move
from ..runtime.core.subset import inlined, keep
from .averages import Averages, new_averages
from .policy import PARTS, actions_of, any_index, promising_move, worth_of
from .strategy import advised
from .techniques import Techniques
from .tree import Tree, follow, go_to_root, new_tree, select, visit

# A playout of a long match stops soon after points are awarded, and at the latest after _FURTHEST.
_NEAREST, _FURTHEST, _STRIDE = 24, 160, 8
# The author's strategy is left aside for one move in so many, so that better ones can be found.
_STRAY = 16
# What choosing a move costs, and rating one by a strategy, in the units of the rules' own work.
_A_CHOICE, _A_RATING = 300, 30


@dataclass
class Player:
    """It plays all the seats."""

    techniques: Techniques
    chooser: QuickChance
    tree: Tree
    policy: Averages
    is_in_tree: bool
    work: int


def new_player(machine: Machine, techniques: Techniques, playouts: int) -> Player:
    tree, policy = new_tree(machine, playouts), new_averages(PARTS * machine.layout.seats)
    return Player(techniques, QuickChance(0), tree, policy, False, 0)


def play_out(machine: Machine, player: Player, seat: int, first: Move) -> None:
    player.is_in_tree = player.techniques.tree
    player.policy.used.clear()
    go_to_root(player.tree)
    worth_of(machine, player.policy, seat, first, True)
    make_and_follow(machine, player, seat, first)
    before = _awards(machine)
    keep()
    nearest, furthest = _NEAREST, _FURTHEST
    if not player.techniques.stopping_early:
        nearest, furthest = limits.DECISIONS, limits.DECISIONS
    for made in range(1, furthest + 1):
        actor = machine.actor
        if actor is None or not machine.legal:
            return
        make_and_follow(machine, player, actor, _choose(machine, player, actor))
        if made % _STRIDE == 0 and made >= nearest and _awards(machine) != before:
            return


def _awards(machine: Machine) -> list[Number]:
    return machine.slots[machine.layout.first_tally :]


@inlined
def make_and_follow(machine: Machine, player: Player, seat: int, move: Move) -> None:
    if player.is_in_tree:
        keep()  # the move is read again after it is made
    make_move(machine, move)
    player.work += limits.WORK - machine.work_left + _A_CHOICE
    if player.is_in_tree:
        follow(machine, player.tree, seat, move)


@inlined
def has_advice(machine: Machine, player: Player) -> bool:
    return machine.layout.playout_strategy >= 0 and player.techniques.strategy


@inlined
def _choose(machine: Machine, player: Player, seat: int) -> Move:
    if len(machine.legal) == 1:
        return machine.legal[0]
    techniques, chooser = player.techniques, player.chooser
    if has_advice(machine, player) and chooser.below(_STRAY):
        left = machine.work_left
        index = advised(machine, seat, machine.legal, chooser)
        player.work += left - machine.work_left + _A_RATING * len(machine.legal)
        if index >= 0:
            return machine.legal[index]
    player.is_in_tree = player.is_in_tree and visit(machine, player.tree, seat)
    starts = actions_of(machine, techniques.by_action)
    if player.is_in_tree:
        move = select(machine, player.tree, player.policy, seat, chooser, starts)
    elif techniques.policy:
        move = promising_move(machine, player.policy, seat, chooser, starts)
    else:
        return machine.legal[any_index(machine, chooser, starts)]
    if techniques.policy:
        worth_of(machine, player.policy, seat, move, True)
    return move
