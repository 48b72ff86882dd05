"""The `learned` bot: it makes the move that its trained network draws."""

from dataclasses import dataclass

from ...engines.choice import NATIVE, run_entry
from ...runtime.core.chance import QuickChance, drawn
from ...runtime.core.machine import Machine, Recall
from ...runtime.core.moves import Move
from ...runtime.core.running import Position, list_moves, renew_budget, restore
from ...runtime.core.subset import Entry
from ...runtime.state import State
from ..turn import Turn, state_of
from .network import MOST_MOVES, Model, new_network, use_recall, weigh_moves

# A move's luck is a number below this, which seeds the network's choice.
SEEDS = 1 << 59


@dataclass
class Opinion:
    """The indexes of the legal moves that were weighed, the odds of each, and the one drawn."""

    moves: list[int]
    odds: list[float]
    chosen: int


def consider(
    machine: Machine, model: Model, position: Position, recall: Recall, seed: int, most_moves: int
) -> Opinion:
    network, chance = new_network(machine, model), QuickChance(seed)
    network.most_moves = most_moves
    restore(machine, position)
    use_recall(machine, network, recall)
    renew_budget(machine)
    machine.legal = list_moves(machine, machine.actor or 0)
    weigh_moves(machine, network, machine.actor or 0, chance)
    return Opinion(network.moves, network.odds, network.moves[drawn(network.odds, chance)])


CONSIDER = Entry(consider, QuickChance, recalls=True)


@dataclass(frozen=True)
class Learned:
    model: Model
    engine: str = NATIVE

    def __call__(self, turn: Turn) -> Move:
        state = state_of(turn)
        move = self.choose(state, turn.random.randrange(SEEDS))
        return state.moves_as_given()[move]

    def choose(self, state: State, seed: int) -> Move:
        """One of the real moves. The network is shown only what its seat observes of each."""
        return state.legal[self.opinion(state, seed).chosen if len(state.legal) > 1 else 0]

    def best_first(self, turn: Turn, most_moves: int) -> dict[Move, float]:
        """The turn's moves, with their odds. An action with more than so many gives a sample."""
        state = state_of(turn)
        opinion = self.opinion(state, turn.random.randrange(SEEDS), most_moves)
        # The last digits could rest on the order of the real moves, which may be a secret.
        odds = {
            state.legal[i]: round(share, 9)
            for i, share in zip(opinion.moves, opinion.odds, strict=True)
        }
        given: dict[Move, float] = {}
        for real, move in state.moves_as_given().items():
            if real in odds:
                given[move] = given.get(move, 0) + odds[real]
        return dict(sorted(given.items(), key=lambda item: -item[1]))

    def opinion(self, state: State, seed: int, most_moves: int = MOST_MOVES) -> Opinion:
        state.watch()
        arguments = self.model, state.position, state.recall, seed, most_moves
        opinion: Opinion = run_entry(state.program, CONSIDER, self.engine, *arguments)
        return opinion
