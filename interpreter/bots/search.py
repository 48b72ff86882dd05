"""Flat Monte Carlo search with sequential halving, on deals that fit what the seat knows."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..engines.choice import NATIVE, run_entry
from ..runtime.chance import QuickChance
from ..runtime.lists import order_of
from ..runtime.machine import Machine
from ..runtime.moves import Move
from ..runtime.numbers import Number
from ..runtime.running import make_move, restore
from ..runtime.standing import leaders_of, scores_of
from ..runtime.subset import FAULTS, Entry, keep, release
from .deals import Deals, next_deal
from .turn import Turn, imagine

PLAYOUTS = 300
# A playout of a long match stops soon after points are awarded, and at the latest after _FURTHEST.
_NEAREST, _FURTHEST, _STRIDE = 24, 160, 8


@dataclass(frozen=True)
class Search:
    playouts: int = PLAYOUTS
    engine: str = NATIVE

    def __call__(self, turn: Turn) -> Move:
        # With very many moves, a fair look at some beats a glance at all.
        most = min(len(turn.moves), max(self.playouts // 4, min(self.playouts, 2)))
        moves = _sample(turn, most)
        if most == 1:
            return moves[0]
        program, deals = imagine(turn, moves)
        seed = turn.random.getrandbits(60)
        best: int = run_entry(program, SEARCH, self.engine, deals, most, self.playouts, seed)
        return moves[best]


def _sample(turn: Turn, count: int) -> list[Move]:
    """One of each action if there is room, so that many ways to bet do not crowd out folding."""
    moves = turn.random.sample(turn.moves, count)
    times = Counter(move.action for move in moves)
    for move in turn.moves if count < len(turn.moves) else ():
        if move.action not in times and len(times) < count:
            commonest = max(times, key=times.__getitem__)
            moves[[other.action for other in moves].index(commonest)] = move
            times.update({commonest: -1, move.action: 1})
    return moves


@dataclass
class _Arm:
    """One of the moves, with the sums of its playouts."""

    index: int
    playouts: int
    wins: float
    leads: float
    squares: float


def best_move(machine: Machine, deals: Deals, moves: int, playouts: int, seed: int) -> int:
    arms = [_Arm(index, 0, 0.0, 0.0, 0.0) for index in range(moves)]
    dealing, luck = QuickChance(seed), QuickChance(0)
    machine.chance = luck
    while len(arms) > 1 and playouts >= len(arms):
        rounds = 1
        while 1 << rounds < len(arms):
            rounds += 1
        count = max(playouts // rounds // len(arms), 1)
        playouts -= count * len(arms)
        mark = keep()
        for _ in range(count):
            _try_each(machine, arms, deals, dealing, luck)
            release(mark)
        arms = _best_first(arms)[: (len(arms) + 1) // 2]
    return arms[0].index


SEARCH = Entry(best_move, QuickChance)


def _try_each(
    machine: Machine, arms: list[_Arm], deals: Deals, dealing: QuickChance, luck: QuickChance
) -> None:
    """All moves meet the same deal and the same luck, so that less of their difference is noise."""
    deal = next_deal(machine, deals, dealing)
    if deal is None:
        return
    chooser, choices, chances = QuickChance(0), dealing.new_seed(), dealing.new_seed()
    mark = keep()
    for arm in arms:
        move = deal.moves[arm.index]
        if move is None:
            continue
        release(mark)
        restore(machine, deal.position)
        chooser.state, luck.state = choices, chances
        try:
            make_move(machine, move)
            _play_out(machine, chooser)
            _note_result(machine, deals.seat, arm)
        except FAULTS:
            # A fault in an imagined game is not one in the real game.
            continue


def _play_out(machine: Machine, chooser: QuickChance) -> None:
    before = _awards(machine)
    keep()
    for made in range(1, _FURTHEST + 1):
        moves = machine.legal
        if not moves:
            return
        make_move(machine, moves[chooser.below(len(moves))])
        if made % _STRIDE == 0 and made >= _NEAREST and _awards(machine) != before:
            return


def _awards(machine: Machine) -> list[Number]:
    return machine.slots[machine.layout.first_tally :]


def _note_result(machine: Machine, seat: int, arm: _Arm) -> None:
    """The side's share of the win, and its lead over the other sides' mean score."""
    scores, team = scores_of(machine), machine.layout.teams[seat]
    winners: Sequence[int] = leaders_of(machine, scores) if machine.over else ()
    rivals = 0.0
    for other, score in enumerate(scores):
        if other not in team:
            rivals += float(score)
    lead = float(scores[seat]) - rivals / max(len(scores) - len(team), 1)
    arm.playouts += 1
    if seat in winners:
        arm.wins += 1.0 if machine.layout.wins_by_rule else len(team) / len(winners)
    arm.leads += -lead if machine.layout.lowest_wins else lead
    arm.squares += lead * lead


def _best_first(arms: list[_Arm]) -> list[_Arm]:
    """Winning is the aim, but the lead says more in each playout."""
    playouts, leads, squares = 0, 0.0, 0.0
    for arm in arms:
        playouts += arm.playouts
        leads += arm.leads
        squares += arm.squares
    mean = leads / max(playouts, 1)
    variance = squares / max(playouts, 1) - mean * mean
    spread = math.sqrt(variance) if variance > 0 else 1.0
    worths = [
        (arm.wins + arm.leads / spread) / arm.playouts if arm.playouts else -math.inf
        for arm in arms
    ]
    return [arms[index] for index in order_of([-worth for worth in worths])]
