"""One lesson: a network plays itself, and learns from each game. Both engines run this.

The method is actor-critic, with generalised advantage estimation (Schulman and others, 2016). A
move's *advantage* is how much better things went after it than the network had expected. Its odds
are raised by that, and also drawn towards even odds, which keeps other moves in play and makes
bluffing settle down instead of going round in circles.
"""

from dataclasses import dataclass

from ...runtime.core import limits
from ...runtime.core.chance import QuickChance, drawn
from ...runtime.core.machine import Machine
from ...runtime.core.recall import new_recall, recall_move
from ...runtime.core.running import make_move, renew_budget, start
from ...runtime.core.scores import lead_of, scores_of
from ...runtime.core.subset import FAULTS, Entry, keep, release
from ...runtime.core.vectors import Vectors, count_rows, gather
from ..rewards import result_of
from ..strategy import advised
from .gradients import (
    Gradients,
    new_gradients,
    pass_back,
    raise_score,
    raise_value,
    take_step,
    value_of,
)
from .network import (
    STATE,
    Model,
    Network,
    charge,
    choose,
    forget_decisions,
    new_network,
    use_recall,
    weigh_moves,
)

# The weights change after the game that brings the decisions to so many.
_BATCH = 256
# How much of a later surprise is put down to a move, for each of the seat's moves in between.
_BLAME = 0.7
# What a gain counts for when it comes one of the seat's moves later.
_DISCOUNT = 0.97
# What learning the values counts for, beside learning the moves.
_VALUE = 0.4
# Less likely moves than one in so many are learnt from only now and then, and count for more.
_RARE = 6
# While it imitates, it makes one move in so many of its own, to meet what the strategy does not.
_STRAY = 8
# How hard a move's odds are kept from reaching 0, from where they would never come back.
_BARRIER = 0.6


@dataclass
class Lesson:
    seed: int
    # How much work to do.
    work: int
    rate: float
    # How strongly the odds are drawn towards being even.
    evenness: float
    # How large advantages have lately been.
    advantage: float
    # A game is cut off after so many moves, and each seat then loses so much.
    longest: int
    stalling: float
    # Whether it follows the author's strategy for playouts, and learns to do as that does.
    imitates: bool


@dataclass
class Report:
    """What a lesson has taught, and sums of how it went."""

    weights: Vectors
    squares: Vectors
    new_keys: list[int]
    work: int
    games: int
    failures: int
    decisions: int
    lead_squares: float
    advantage_squares: float


@dataclass
class _Tape:
    """What is kept of one game. Each list has an item for each decision, or one more."""

    seats: list[int]
    values: list[float]
    # Whether the strategy named a move.
    taught: list[int]
    leads: list[float]
    # Where its inputs, its dense layer's inputs and its noted moves start.
    inputs: list[int]
    active: list[int]
    moves: list[int]
    # For each noted move: where its inputs start and stop; and how its score should change, for
    # each unit of advantage and of evenness.
    bounds: list[int]
    pulls: list[float]


def take_lesson(
    machine: Machine, model: Model, squares: Vectors, lesson: Lesson, rivals: list[Model]
) -> Report:
    """It changes the model's weights, and the squares. Given a rival, it plays just one side."""
    network, others = new_network(machine, model), [new_network(machine, own) for own in rivals]
    gradients, tape = new_gradients(network, squares), _Tape([], [], [], [], [], [], [], [], [])
    report = Report(model.weights, squares, [], 0, 0, 0, 0, 0.0, 0.0)
    chance, decisions = QuickChance(lesson.seed), 0
    mark = keep()
    while network.cost < lesson.work:
        release(mark)
        forget_decisions(network)
        report.games += 1
        try:
            _play(machine, network, others, tape, lesson, chance)
            result = result_of(machine)
            leads = result.leads
            ahead = [model.win * win if machine.over else -lesson.stalling for win in result.wins]
        except FAULTS:
            network.cost += limits.WORK - machine.work_left + 10_000
            report.failures += 1
            leads, ahead = [0.0] * machine.layout.seats, [0.0] * machine.layout.seats
            _expect_no_surprise(tape, leads, ahead)
        _learn(model, network, gradients, tape, lesson, report, leads, ahead)
        decisions += len(tape.seats)
        if decisions >= _BATCH or (decisions and network.cost >= lesson.work):
            take_step(network, gradients, lesson.rate, decisions)
            decisions = 0
    report.work, report.new_keys = network.cost, network.rows.keys[count_rows(model.weights) :]
    return report


LESSON = Entry(take_lesson, QuickChance, recalls=True)


def _play(
    machine: Machine,
    network: Network,
    rivals: list[Network],
    tape: _Tape,
    lesson: Lesson,
    chance: QuickChance,
) -> None:
    for numbers in (tape.seats, tape.taught, tape.inputs, tape.active, tape.moves, tape.bounds):
        numbers.clear()
    for amounts in (tape.values, tape.leads, tape.pulls):
        amounts.clear()
    use_recall(machine, network, new_recall(machine))
    own = chance.below(machine.layout.players) if rivals else 0
    keep()
    start(machine, chance)
    last = network.cost + 4 * lesson.work
    for _ in range(lesson.longest):
        network.cost += 100
        charge(machine, network)
        seat = machine.actor
        if seat is None or machine.over or network.cost > last:
            return
        index = 0
        if rivals and seat not in machine.layout.teams[own]:
            rivals[0].seen.recall, rivals[0].cost = network.seen.recall, 0
            index = choose(machine, rivals[0], seat, chance)
            network.cost += rivals[0].cost
        elif len(machine.legal) > 1:
            index = _decide(machine, network, tape, lesson, chance)
        move = machine.legal[index]
        recall_move(machine, network.seen.recall, seat, move)
        make_move(machine, move)


def _decide(
    machine: Machine, network: Network, tape: _Tape, lesson: Lesson, chance: QuickChance
) -> int:
    seat = machine.actor or 0
    tape.seats.append(seat)
    tape.inputs.append(len(network.inputs.rows))
    tape.active.append(len(network.active.rows))
    tape.moves.append(len(tape.bounds))
    weigh_moves(machine, network, seat, chance)
    charge(machine, network)
    tape.values.append(value_of(network))
    tape.leads.append(lead_of(machine, scores_of(machine), seat))
    charge(machine, network)
    tape.inputs.append(network.move_starts[0])
    chosen, mean = drawn(network.odds, chance), 0.0
    taught = _taught(machine, network, chance) if lesson.imitates else -1
    tape.taught.append(taught >= 0)
    target = taught if taught >= 0 else chosen
    if chance.below(_STRAY):
        chosen = target
    for share, score in zip(network.odds, network.scores, strict=True):
        mean += share * score
    luck = chance.below(1 << 20) / (1 << 20)
    other = chance.below(len(network.odds))
    for index, share in enumerate(network.odds):
        counted = share
        if share * _RARE < 1.0:
            luck += share * _RARE
            counted = 1.0 / _RARE if luck >= 1.0 else 0.0
            luck -= counted * _RARE
        if counted > 0.0 or index == target or index == other:  # noqa: SIM109 (it makes no tuple)
            tape.bounds.append(network.move_starts[index])
            tape.bounds.append(network.move_starts[index + 1])
            tape.pulls.append((index == target) - counted)
            tape.pulls.append(
                counted * (mean - network.scores[index]) + _BARRIER * ((index == other) - counted)
            )
    return network.moves[chosen]


def _taught(machine: Machine, network: Network, chance: QuickChance) -> int:
    """Which of the moves that were weighed the strategy would make, or -1."""
    if machine.layout.playout_strategy < 0:
        return -1
    renew_budget(machine)
    moves = [machine.legal[index] for index in network.moves]
    index = advised(machine, machine.actor or 0, moves, chance)
    charge(machine, network)
    return index


def _expect_no_surprise(tape: _Tape, leads: list[float], ahead: list[float]) -> None:
    """Where the rules fail, a seat is taken to get what it last expected. If such games were left
    out, it would learn to shun the moves that lead there, and so hide the fault."""
    del tape.seats[len(tape.taught) :]
    for decision, seat in enumerate(tape.seats):
        leads[seat], ahead[seat] = tape.leads[decision], tape.values[decision]


def _learn(
    model: Model,
    network: Network,
    gradients: Gradients,
    tape: _Tape,
    lesson: Lesson,
    report: Report,
    leads: list[float],
    ahead: list[float],
) -> None:
    """From the end of the game back to its start.

    The lists hold each seat's lead, and what it then went on to gain: at first at the end, and then
    at its next decision.
    """
    active = network.active
    report.decisions += len(tape.seats)
    tape.active.append(len(active.rows))
    tape.moves.append(len(tape.bounds))
    for decision in range(len(tape.seats) - 1, -1, -1):
        seat, value = tape.seats[decision], tape.values[decision]
        change = leads[seat] - tape.leads[decision]
        report.lead_squares += change * change / len(leads)
        gain = model.point * change + ahead[seat]
        leads[seat], ahead[seat] = (
            tape.leads[decision],
            _DISCOUNT * (value + _BLAME * (gain - value)),
        )
        report.advantage_squares += (gain - value) * (gain - value)
        advantage = max(min((gain - value) / lesson.advantage, 8.0), -8.0)
        first, last = tape.active[decision], tape.active[decision + 1]
        gather(network.work, STATE, network.weights, active.rows, active.scales, first, last)
        raise_value(network, gradients, _VALUE * advantage)
        advantage = 1.0 if tape.taught[decision] else advantage
        for noted in range(tape.moves[decision], tape.moves[decision + 1], 2):
            pull = advantage * tape.pulls[noted] + lesson.evenness * tape.pulls[noted + 1]
            raise_score(network, gradients, tape.bounds[noted], tape.bounds[noted + 1], pull)
        pass_back(
            network,
            gradients,
            tape.inputs[2 * decision],
            tape.inputs[2 * decision + 1],
            first,
            last,
        )
        network.cost += 500 + 10 * (tape.inputs[2 * decision + 1] - tape.inputs[2 * decision])
