"""The neural network that scores a seat's moves. Both engines run this.

Each feature stands for a vector. Those of the game are summed, and go through one dense layer to
give the *state*. A move's score is `output · relu(state + the sum of its own features)`.

A feature's vector is itself a sum of rows of weights, its *factors*, which it shares with others:
the ace of spades in a hand has a row for aces in a hand, and one for spades. So what is learnt of
one card carries over to its like. Each vector is added up once, and then kept in a *slot*.
"""

import math
from dataclasses import dataclass

from ...runtime.core import limits
from ...runtime.core.chance import QuickChance, drawn
from ...runtime.core.machine import Machine, Recall
from ...runtime.core.moves import action_starts
from ...runtime.core.recall import new_recall
from ...runtime.core.running import position_of
from ...runtime.core.subset import inlined
from ...runtime.core.vectors import (
    WIDTH,
    Vectors,
    count_rows,
    dot,
    gather,
    keep_where_positive,
    list_positive,
    new_vectors,
)
from ..observation.features import FACE, ITEMS, OWNERS, SIZE, VALUES, ZERO
from ..observation.game import observe, observe_legal_action
from ..observation.moves import observe_move, take_advice
from ..observation.sight import Observation, new_observation
from .numbering import MOST_KEYS, Numbering, new_numbering, number_of, restart

# The first rows of the weights. The dense layer has a row for each of its inputs.
DENSE, FIRST_BIAS, MOVE_OUTPUT, VALUE_OUTPUT, VALUE_BIAS = 0, WIDTH, WIDTH + 1, WIDTH + 2, WIDTH + 3
FIXED_ROWS = WIDTH + 4
# The first rows of a network's `work`. The slots follow.
SUM, HIDDEN, STATE, SPARE = range(4)
FIRST_SLOT, SLOTS = 4, MOST_KEYS
# A factor's key has one of these beside its topic, if it is not an item or a trait.
_ANY, _BY_SIZE, _TRAITS = ITEMS, ITEMS - 1, 1 << 54
# Of more moves than this in one action, only a sample is weighed.
MOST_MOVES = 32


@dataclass
class Model:
    """All that a player has learnt."""

    # The factor that each row of weights after the fixed ones belongs to.
    keys: list[int]
    weights: Vectors
    # As in an Observation.
    terms: list[int]
    piece_terms: list[int]
    # What a win and a lead of one point count for, in the values that it gives to positions.
    win: float
    point: float


@dataclass
class Sums:
    """Sums of scaled rows, one after another."""

    rows: list[int]
    scales: list[float]


@dataclass
class Network:
    """A model at work."""

    weights: Vectors
    # The factor of each row. Those that have been met, and have no row yet, come after.
    rows: Numbering
    seen: Observation
    work: Vectors
    # The feature of each slot.
    slots: Numbering
    # The factors of all the slots, and where those of each slot start.
    factors: Sums
    starts: list[int]
    # The weights' version, which training changes. For each slot, the version that it was added up
    # from, and where it last stood among the inputs. The slots that this version has used.
    version: int
    versions: list[int]
    places: list[int]
    used: list[int]
    # Of the decisions so far: the slots that were summed, and the dense layer's inputs.
    inputs: Sums
    active: Sums
    # For each move being weighed: its index, where its inputs start, its score and its odds.
    moves: list[int]
    move_starts: list[int]
    scores: list[float]
    odds: list[float]
    most_moves: int
    # In the units of the rules' own work.
    cost: int


def new_network(machine: Machine, model: Model) -> Network:
    rows = new_numbering(FIXED_ROWS)
    for key in model.keys:
        number_of(rows, key)
    seen = new_observation(machine, new_recall(machine), model.terms, model.piece_terms)
    unused = [0] * FIRST_SLOT
    return Network(
        model.weights,
        rows,
        seen,
        new_vectors(SLOTS),
        new_numbering(FIRST_SLOT),
        Sums([], []),
        [*unused, 0],
        1,
        unused[:],
        unused[:],
        [],
        Sums([], []),
        Sums([], []),
        [],
        [],
        [],
        [],
        MOST_MOVES,
        0,
    )


def use_recall(machine: Machine, network: Network, recall: Recall) -> None:
    machine.recall = recall
    network.seen.recall = recall


@inlined
def clear(sums: Sums) -> None:
    sums.rows.clear()
    sums.scales.clear()


@inlined
def add_term(sums: Sums, row: int, scale: float) -> None:
    sums.rows.append(row)
    sums.scales.append(scale)


def forget_decisions(network: Network) -> None:
    """Frees what training would need of them, and the slots too if those are nearly full."""
    clear(network.inputs)
    clear(network.active)
    if len(network.slots.keys) > SLOTS // 4 * 3 and not network.used:
        restart(network.slots, FIRST_SLOT)
        del network.versions[FIRST_SLOT:]
        del network.places[FIRST_SLOT:]
        del network.starts[FIRST_SLOT + 1 :]
        clear(network.factors)


@inlined
def charge(machine: Machine, network: Network) -> None:
    """For what the rules have done since their budget was last renewed."""
    network.cost += (limits.WORK - machine.work_left) // 2 + 50


def make_room(network: Network) -> None:
    """Before each decision of a network that is not being trained."""
    network.used.clear()
    forget_decisions(network)


def _new_slot(machine: Machine, network: Network, feature: int) -> None:
    item, topic = feature & ITEMS, feature - (feature & ITEMS)
    _add_factors(machine, network, topic, item)
    if topic & OWNERS:
        _add_factors(machine, network, topic | OWNERS, item)
    network.starts.append(len(network.factors.rows))
    network.versions.append(0)
    network.places.append(0)


def _add_factors(machine: Machine, network: Network, topic: int, item: int) -> None:
    traits = machine.program.observable.traits
    if item & FACE:
        for trait in traits[item & VALUES] if machine.program.observable.traits else ():
            _add_factor(network, _TRAITS + topic + (trait.number & ITEMS), trait.amount)
        return
    _add_factor(network, topic + item, 1.0)
    if item & SIZE:
        _add_factor(network, topic + _ANY, 0.5)
        number = (item & VALUES) - ZERO
        _add_factor(network, topic + _BY_SIZE, number / math.sqrt(4.0 + max(number, -number)) * 0.7)


def _add_factor(network: Network, key: int, scale: float) -> None:
    row = number_of(network.rows, key)
    if 0 < row < count_rows(network.weights):
        add_term(network.factors, row, scale)


def _add_inputs(machine: Machine, network: Network) -> None:
    """Of the features just observed. One that comes again counts for a little more."""
    inputs, first = network.inputs, len(network.inputs.rows)
    network.cost += (24 if machine.layout.hinted else 13) * len(network.seen.features)
    for feature in network.seen.features:
        slot = number_of(network.slots, feature)
        if not slot:
            continue
        if slot == len(network.versions):
            _new_slot(machine, network, feature)
        if network.versions[slot] != network.version:
            _add_up(network, slot)
        place = network.places[slot]
        if first <= place < len(inputs.rows) and inputs.rows[place] == slot:
            inputs.scales[place] = math.sqrt(inputs.scales[place] * inputs.scales[place] + 1.0)
        else:
            network.places[slot] = len(inputs.rows)
            add_term(inputs, slot, 1.0)


def _add_up(network: Network, slot: int) -> None:
    start, stop, factors = network.starts[slot], network.starts[slot + 1], network.factors
    gather(network.work, slot, network.weights, factors.rows, factors.scales, start, stop)
    network.versions[slot] = network.version
    network.used.append(slot)
    network.cost += 10 * (stop - start)


def take_in(machine: Machine, network: Network, seat: int, starts: list[int]) -> None:
    """Works out the state, as the seat sees it. `starts` are those of its actions' moves."""
    inputs, active, work = network.inputs, network.active, network.work
    first, first_active = len(inputs.rows), len(active.rows)
    observe(machine, network.seen, seat)
    for index in range(len(starts) - 1):
        observe_legal_action(network.seen, machine.legal[starts[index]].form.number)
    _add_inputs(machine, network)
    gather(work, SUM, work, inputs.rows, inputs.scales, first, len(inputs.rows))
    list_positive(work, SUM, DENSE, active.rows, active.scales)
    add_term(active, FIRST_BIAS, 1.0)
    gather(work, STATE, network.weights, active.rows, active.scales, first_active, len(active.rows))
    network.cost += 200


def weigh_moves(machine: Machine, network: Network, seat: int, chance: QuickChance) -> None:
    """Finds the odds of the seat's making each of the legal moves, or of a sample of them."""
    starts, inputs, work = action_starts(machine.legal), network.inputs, network.work
    take_in(machine, network, seat, starts)
    _sample(network, starts, chance)
    take_advice(machine, network.seen, network.moves)
    network.move_starts.clear()
    network.scores.clear()
    best, before = -math.inf, position_of(machine)
    for index in network.moves:
        first = len(inputs.rows)
        network.move_starts.append(first)
        add_term(inputs, STATE, 1.0)
        observe_move(machine, network.seen, machine.legal[index], len(network.scores), before)
        _add_inputs(machine, network)
        gather(work, HIDDEN, work, inputs.rows, inputs.scales, first, len(inputs.rows))
        keep_where_positive(work, HIDDEN, work, HIDDEN, work, HIDDEN)
        network.scores.append(dot(work, HIDDEN, network.weights, MOVE_OUTPUT))
        best = max(best, network.scores[-1])
    network.move_starts.append(len(inputs.rows))
    network.cost += 40 * len(network.moves)
    network.odds.clear()
    total = 0.0
    for score in network.scores:
        network.odds.append(_exp(score - best))
        total += network.odds[-1]
    for index in range(len(network.odds)):
        network.odds[index] /= total


def _sample(network: Network, starts: list[int], chance: QuickChance) -> None:
    """Each action has its own sample, so that many bets do not crowd out folding."""
    network.moves.clear()
    most = network.most_moves
    for action in range(len(starts) - 1):
        first, count = starts[action], starts[action + 1] - starts[action]
        for number in range(min(count, most)):
            if count <= most:
                network.moves.append(first + number)
            else:
                network.moves.append(first + (number * count + chance.below(count)) // most)


@inlined
def _exp(power: float) -> float:
    """Nearly, of a power up to 0. The system's own would round differently on each machine."""
    part = max(power, -30.0) / 64.0
    result = 1.0 + part + part * part / 2.0
    result = result * result * result * result
    result = result * result * result * result
    return result * result * result * result


def choose(machine: Machine, network: Network, seat: int, chance: QuickChance) -> int:
    """The index of the legal move that the seat makes."""
    if len(machine.legal) == 1:
        return 0
    make_room(network)
    weigh_moves(machine, network, seat, chance)
    charge(machine, network)
    return network.moves[drawn(network.odds, chance)]
