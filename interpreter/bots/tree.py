"""The search tree. A seat has a node for each run of moves that it can tell from the others.

That is an information set. A bet or a bid has a node for each hand that its seat may hold, and a
choice of cards has one for all deals. Choices that are too wide to learn are left to the policy.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ..runtime.core.chance import QuickChance
from ..runtime.core.keys import mixed
from ..runtime.core.machine import Machine
from ..runtime.core.moves import Move
from ..runtime.core.subset import inlined
from .averages import Averages, cell_of, new_averages, note_use
from .keys import is_seen_by_all, key_of_move, key_of_view
from .policy import any_index, worth_of

_MOST_NODES = 1 << 18
# Of more moves than this, only a sample is weighed at each visit.
_WIDEST, _SAMPLED = 13, 6
_EXPLORATION = 0.7
# A node needs a search of so many playouts for each of its moves, or it would learn nothing.
_TO_LEARN = 16
# With a learned player's odds: how much they count, and what is added to each so all are tried.
_BY_ODDS, _LEAST_ODDS = 0.7, 0.1


@dataclass
class Tree:
    nodes: Averages
    most_moves: int
    # Whether any node depends on a seat's view.
    reads_views: bool
    # For each seat, the keys of what it sees at the root of this deal, and of the moves since.
    views: list[int]
    paths: list[int]


def new_tree(machine: Machine, playouts: int) -> Tree:
    seats, nodes = machine.layout.seats, new_averages(min(8 * playouts, _MOST_NODES))
    reads_views = False
    for form in machine.program.forms:
        reads_views = reads_views or not len(form.piece_picks)
    return Tree(nodes, playouts // _TO_LEARN, reads_views, [0] * seats, [0] * seats)


def note_views(machine: Machine, tree: Tree, searcher: int) -> None:
    for seat in range(len(tree.views)):
        tree.views[seat] = 0 if seat == searcher else key_of_view(machine, seat)


def go_to_root(tree: Tree) -> None:
    tree.nodes.used.clear()
    for seat in range(len(tree.paths)):
        tree.paths[seat] = mixed(0, seat)


def follow(machine: Machine, tree: Tree, mover: int, move: Move) -> None:
    """After the move. Of one that they do not see, the others learn no more than its action."""
    key = key_of_move(machine, move)
    seen = key if is_seen_by_all(machine, move) else 0 if machine.sealed else move.form.number
    for seat in range(len(tree.paths)):
        tree.paths[seat] = mixed(tree.paths[seat], key if seat == mover else seen)


@inlined
def _node_of(machine: Machine, tree: Tree, seat: int) -> int:
    """A card that is played says what was held, so all deals can share that choice's node.

    A bet does not: with one node, its seat would learn the searcher's hand and ignore its own.
    """
    if len(machine.legal[0].form.piece_picks):
        return tree.paths[seat]
    return mixed(tree.paths[seat], tree.views[seat])


def visit(machine: Machine, tree: Tree, seat: int) -> bool:
    """False if the seat's node is new, or too wide."""
    if len(machine.legal) > tree.most_moves:
        return False
    cell = cell_of(tree.nodes, _node_of(machine, tree, seat))
    note_use(tree.nodes, cell, seat)
    return tree.nodes.counts[cell] > 0


def select(
    machine: Machine,
    tree: Tree,
    policy: Averages,
    seat: int,
    chooser: QuickChance,
    starts: Sequence[int],
) -> Move:
    """By an upper confidence bound, in which the policy stands for one playout of each move."""
    nodes, moves, path = tree.nodes, machine.legal, _node_of(machine, tree, seat)
    visits = nodes.counts[cell_of(nodes, path)]
    usual = nodes.totals[cell_of(nodes, path)] / visits
    # The fourth root stands in for the root of a logarithm, which the engines could round apart.
    doubt = _EXPLORATION * math.sqrt(math.sqrt(visits))
    best, highest, best_cell = moves[0], -math.inf, 0
    is_wide = len(moves) > _WIDEST
    for index in range(_SAMPLED if is_wide else len(moves)):
        move = moves[any_index(machine, chooser, starts) if is_wide else index]
        cell = cell_of(nodes, mixed(path, key_of_move(machine, move) + 1))
        count = nodes.counts[cell] + 1.0
        mean = (nodes.totals[cell] + usual + worth_of(machine, policy, seat, move, False)) / count
        bound = mean + doubt / math.sqrt(count) + chooser.below(1024) / 100_000
        if bound > highest:
            best, highest, best_cell = move, bound, cell
    note_use(nodes, best_cell, seat)
    return best


def select_by_odds(
    machine: Machine, tree: Tree, seat: int, indexes: list[int], odds: list[float]
) -> Move:
    """Among these legal moves, by a bound that favours the likelier ones (PUCT: Rosin, 2011)."""
    nodes, path = tree.nodes, _node_of(machine, tree, seat)
    visits = nodes.counts[cell_of(nodes, path)]
    usual, doubt = nodes.totals[cell_of(nodes, path)] / visits, _BY_ODDS * math.sqrt(visits)
    best, highest, best_cell = 0, -math.inf, 0
    for index, share in zip(indexes, odds, strict=True):
        cell = cell_of(nodes, mixed(path, key_of_move(machine, machine.legal[index]) + 1))
        pull = doubt * (share + _LEAST_ODDS)
        bound = (nodes.totals[cell] + usual + pull) / (nodes.counts[cell] + 1.0)
        if bound > highest:
            best, highest, best_cell = index, bound, cell
    note_use(nodes, best_cell, seat)
    return machine.legal[best]
