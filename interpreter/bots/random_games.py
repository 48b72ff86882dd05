"""Games between random and learned seats, as both engines play them in bulk."""

from collections.abc import Sequence
from typing import NamedTuple

from ..runtime.core import faults, limits
from ..runtime.core.chance import Chance, Draws, QuickChance, luck_of
from ..runtime.core.machine import Machine
from ..runtime.core.moves import Move
from ..runtime.core.recall import new_recall, recall_move
from ..runtime.core.running import make_move, start
from ..runtime.core.subset import FAULTS, Entry, inlined, keep, release
from .learning.network import Model, Network, choose, new_network
from .learning.player import SEEDS


class Seating(NamedTuple):
    networks: list[Network]
    # For each seat of the first few games, the number of its network, or -1 if it plays at random.
    # Later games go through these again.
    learners: list[int]
    # A game is cut off after so many decisions.
    longest: int


def start_game(machine: Machine, run: Sequence[int], number: int, mark: int) -> Draws:
    """Frees the game before, which began at the mark."""
    release(mark)
    chance, draws = luck_of(run, number)
    if machine.recall:
        machine.recall = new_recall(machine)
    keep()
    start(machine, chance)
    return draws


@inlined
def random_move(machine: Machine, draws: Draws, moves_made: int) -> Move:
    """The one that `play` would make."""
    _check_length(moves_made, limits.DECISIONS)
    return machine.legal[draws.below(moves_made, len(machine.legal))]


@inlined
def _check_length(moves_made: int, longest: int) -> None:
    if moves_made == longest:
        raise faults.Fault("never-ends", "the game goes on past the limit of decisions")


def new_seating(
    machine: Machine, models: list[Model], learners: list[int], longest: int
) -> Seating:
    machine.recall = new_recall(machine)
    return Seating([new_network(machine, model) for model in models], learners, longest)


def seated_choice(
    machine: Machine, seating: Seating, draws: Draws, number: int, moves_made: int
) -> int:
    """The index of that move, in the game of this number, where some seats have learned."""
    seat, recall = machine.actor or 0, machine.recall
    assert recall is not None
    _check_length(moves_made, seating.longest)
    learner = seating.learners[(number * machine.layout.players + seat) % len(seating.learners)]
    if learner < 0:
        index = draws.below(moves_made, len(machine.legal))
    else:
        network, chance = seating.networks[learner], QuickChance(draws.below(moves_made, SEEDS))
        network.seen.recall = recall
        index = choose(machine, network, seat, chance)
    recall_move(machine, recall, seat, machine.legal[index])
    return index


def list_choices(
    machine: Machine,
    run: Sequence[int],
    number: int,
    models: list[Model],
    learners: list[int],
    longest: int,
) -> list[int]:
    """The index of each move of one game, up to its end or its failure."""
    seating = new_seating(machine, models, learners, longest)
    choices: list[int] = []
    try:
        draws = start_game(machine, run, number, keep())
        keep()
        while not machine.over:
            choices.append(seated_choice(machine, seating, draws, number, len(choices)))
            make_move(machine, machine.legal[choices[-1]])
    except FAULTS:
        return choices
    return choices


LEARNED_CHOICES = Entry(list_choices, Chance, recalls=True)
