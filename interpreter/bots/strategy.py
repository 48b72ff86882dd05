"""Plays by a strategy that the rule file describes."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..engines.choice import NATIVE, run_entry
from ..runtime.core.chance import QuickChance
from ..runtime.core.machine import NO_LINE, Machine, Sealed
from ..runtime.core.moves import Move
from ..runtime.core.numbers import Number
from ..runtime.core.picks import picked_values
from ..runtime.core.running import list_moves, rating_of, renew_budget, restore
from ..runtime.core.subset import FAULTS, Entry
from .deals import Deals, next_deal
from .turn import Turn, imagine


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


def advised(machine: Machine, seat: int, moves: Sequence[Move], chooser: QuickChance) -> int:
    """The same, of the strategy for playouts. Where its lines fail, it gives no advice."""
    depth = machine.depth
    try:
        return preferred(machine, machine.layout.playout_strategy, seat, moves, chooser)
    except FAULTS:
        machine.depth = depth
        return -1


def advise_sealed_moves(machine: Machine, seat: int, chooser: QuickChance) -> None:
    """Of the others who have chosen in secret before this seat."""
    sealed = list(machine.sealed)
    for place in range(len(sealed)):
        other = sealed[place].seat
        if other != seat:
            moves = list_moves(machine, other)
            index = advised(machine, other, moves, chooser)
            if index >= 0:
                sealed[place] = Sealed(other, moves[index], picked_values(machine, moves[index]))
    machine.sealed = tuple(sealed)


def choose_in_a_deal(machine: Machine, deals: Deals, strategy: int, seed: int) -> int:
    """As `preferred`, among the moves in question. So a line that reads a secret only guesses."""
    chance = QuickChance(seed)
    deal = next_deal(machine, deals, chance)
    if deal is None:
        return -1
    restore(machine, deal.position)
    renew_budget(machine)
    indexes: list[int] = []
    moves: list[Move] = []
    for index, move in enumerate(deal.moves):
        if move is not None:
            indexes.append(index)
            moves.append(move)
    liked = preferred(machine, strategy, deals.seat, moves, chance)
    return indexes[liked] if liked >= 0 else -1


CHOOSE = Entry(choose_in_a_deal, QuickChance)


@dataclass(frozen=True)
class ByStrategy:
    number: int
    engine: str = NATIVE

    def __call__(self, turn: Turn) -> Move:
        if len(turn.moves) == 1:
            return turn.moves[0]
        program, deals = imagine(turn, turn.moves)
        arguments = deals, self.number, turn.random.getrandbits(60)
        index: int = run_entry(program, CHOOSE, self.engine, *arguments)
        return turn.moves[index] if index >= 0 else turn.random.choice(turn.moves)
