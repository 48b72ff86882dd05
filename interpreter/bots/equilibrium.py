"""Solves a small game from its deal, by Monte Carlo counterfactual regret minimisation (MCCFR).

That finds how often to bluff, which no search from one seat's own cards can.
"""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

from ..runtime.core.chance import QuickChance, drawn
from ..runtime.core.keys import mixed
from ..runtime.core.machine import Machine, Program
from ..runtime.core.moves import Move
from ..runtime.core.running import make_move, position_of, restore, start
from ..runtime.core.subset import FAULTS, Entry, keep, release
from .keys import key_of_move, key_of_view
from .rewards import result_of

# A game is small if so many random games show no more choices, or longer games, than these.
_CENSUS, _MOST_CHOICES, _LONGEST = 400, 2_000, 16
# There are far more cells in a table than a small game needs, so that few are shared.
_CELLS_A_CHOICE = 128
_FOREVER = 4 * _LONGEST


def next_path(machine: Machine, path: int, move: Move) -> int:
    """The key of the actions taken so far, if all have seen them."""
    return path if machine.layout.has_unseen_moves else mixed(path, move.form.number)


@lru_cache(maxsize=16)
def count_choices(program: Program) -> int:
    """The moves of all situations together. It is 0 unless the game is small and has secrets."""
    machine, random = Machine.blank(program), Random(0)
    situations: set[int] = set()
    choices, has_secrets = 0, False
    for _ in range(_CENSUS if program.layout.players > 1 else 0):
        try:
            start(machine, QuickChance(random.getrandbits(60)))
            path = 0
            for made in range(_LONGEST + 1):
                if machine.actor is None or machine.over:
                    break
                if (key := mixed(key_of_view(machine, machine.actor), path)) not in situations:
                    situations.add(key)
                    choices += len(machine.legal)
                    has_secrets = has_secrets or _has_a_secret(machine)
                if made == _LONGEST or choices > _MOST_CHOICES:
                    return 0
                path = next_path(machine, path, move := random.choice(machine.legal))
                make_move(machine, move)
                has_secrets = has_secrets or move.form.secret
        except FAULTS:
            return 0
    return choices if has_secrets else 0


def _has_a_secret(machine: Machine) -> bool:
    """Whether one player may know what another does not."""
    layout, players = machine.layout, (1 << machine.layout.players) - 1
    zones = zip(layout.zones, machine.zones, strict=True)
    viewers = [zone.sees for zone, pieces in zones if pieces] + [v.sees for v in layout.variables]
    return bool(machine.sealed) or any(0 < mask & players < players for mask in viewers)


@dataclass
class Solved:
    """Of one move: how much it is played, and what it is worth to its seat."""

    share: float
    worth: float


@dataclass
class _Solver:
    # For each move in each situation: how much it has been regretted, played and tried, and the
    # sum of what it was then worth.
    regrets: list[float]
    shares: list[float]
    tries: list[float]
    worths: list[float]
    luck: QuickChance
    chooser: QuickChance
    # The seat whose every move is tried, and how much this round counts. Later ones count more.
    learner: int
    weight: float
    playouts: int


def solve(
    machine: Machine, choices: int, wanted: list[int], playouts: int, seed: int
) -> list[Solved]:
    """For the wanted moves, each given by the key of its situation and itself."""
    size = 1
    while size < _CELLS_A_CHOICE * choices:
        size *= 2
    seeds = QuickChance(seed)
    luck, chooser = QuickChance(0), QuickChance(seeds.new_seed())
    regrets, shares, tries, worths = _zeros(size), _zeros(size), _zeros(size), _zeros(size)
    solver = _Solver(regrets, shares, tries, worths, luck, chooser, 0, 0.0, playouts)
    mark = keep()
    while solver.playouts > 0:
        release(mark)
        solver.learner = (solver.learner + 1) % machine.layout.players
        solver.weight += 1.0
        solver.luck.state = seeds.new_seed()
        try:
            start(machine, solver.luck)
            _value(machine, solver, 0, 0)
        except FAULTS:
            solver.playouts -= 1
    cells = [key & size - 1 for key in wanted]
    return [Solved(shares[cell], worths[cell] / max(tries[cell], 1.0)) for cell in cells]


def _zeros(size: int) -> list[float]:
    return [0.0 for _ in range(size)]


SOLVE = Entry(solve, QuickChance)


def _value(machine: Machine, solver: _Solver, path: int, made: int) -> float:
    seat = machine.actor
    if seat is None or machine.over or made == _FOREVER or solver.playouts <= 0:
        solver.playouts -= 1
        result, learner = result_of(machine), solver.learner
        return result.wins[learner] if machine.layout.wins_by_rule else result.leads[learner]
    moves = [machine.legal[index] for index in range(len(machine.legal))]
    situation, last = mixed(key_of_view(machine, seat), path), len(solver.regrets) - 1
    cells = [mixed(situation, key_of_move(machine, move)) & last for move in moves]
    odds = _odds(solver, cells)
    if seat != solver.learner:
        for cell, chance in zip(cells, odds, strict=True):
            solver.shares[cell] += solver.weight * chance
        move = moves[drawn(odds, solver.chooser)]
        following = next_path(machine, path, move)
        make_move(machine, move)
        return _value(machine, solver, following, made + 1)
    position, luck, values = position_of(machine), solver.luck.state, [0.0 for _ in moves]
    mark, mean = keep(), 0.0
    for index, move in enumerate(moves):
        release(mark)
        restore(machine, position)
        solver.luck.state = luck
        make_move(machine, move)
        values[index] = _value(machine, solver, next_path(machine, path, move), made + 1)
        mean += odds[index] * values[index]
    for cell, value in zip(cells, values, strict=True):
        if solver.playouts >= 0:
            solver.regrets[cell] += solver.weight * (value - mean)
            solver.tries[cell] += solver.weight
            solver.worths[cell] += solver.weight * value
    return mean


def _odds(solver: _Solver, cells: list[int]) -> list[float]:
    total = 0.0
    for cell in cells:
        total += max(solver.regrets[cell], 0.0)
    if total <= 0:
        return [1.0 / len(cells) for _ in cells]
    return [max(solver.regrets[cell], 0.0) / total for cell in cells]
