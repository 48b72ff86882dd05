"""Plays other ways of playing against a model, to see which is better. Both engines run this.

The model that they are set against is the *holder*. Each deal is played by the holder alone, and
then again with each way on one side, so that the luck of the deal cancels out.
"""

from dataclasses import dataclass

from ...runtime.core.chance import QuickChance
from ...runtime.core.machine import Machine, Recall
from ...runtime.core.recall import new_recall, recall_move
from ...runtime.core.running import make_move, start
from ...runtime.core.subset import FAULTS, Entry, keep, release
from ..rewards import result_of
from .network import Model, Network, charge, choose, new_network
from .plans import Plan, any_by_plan, choose_by_plan

# A way's model, if it is none: it makes any legal move.
AT_RANDOM = -1


@dataclass
class Way:
    """A way of playing."""

    # The number of its model. The holder's is 0.
    model: int
    # One that it keeps to, or none.
    plans: list[Plan]
    # Whether it remembers nothing of the pieces that are out of its sight.
    forgets: bool
    # Whether every seat plays so, and not just one side.
    is_for_all: bool


@dataclass
class Sum:
    total: float
    squares: float


@dataclass
class Tally:
    """Of what a way gained over the holder on the same deals; or of the holder's own results."""

    deals: int
    wins: Sum
    leads: Sum
    # The two together, on the scale of the holder's values.
    worths: Sum
    moves: int
    # The games that were cut off.
    stalls: int
    work: int


def play_match(
    machine: Machine, models: list[Model], ways: list[Way], seed: int, work: int, longest: int
) -> list[Tally]:
    """A tally for the holder, and then one for each way. A game ends after `longest` moves."""
    networks, holder = [new_network(machine, model) for model in models], models[0]
    all_ways, seeds, spent = [Way(0, [], False, False), *ways], QuickChance(seed), 0
    tallies = [Tally(0, Sum(0.0, 0.0), Sum(0.0, 0.0), Sum(0.0, 0.0), 0, 0, 0) for _ in all_ways]
    mark = keep()
    while spent < work:
        deal, usual_win, usual_lead = seeds.new_seed(), 0.0, 0.0
        seat = seeds.below(machine.layout.players)
        for number, way in enumerate(all_ways):
            release(mark)
            tally = tallies[number]
            try:
                moves = _play(machine, networks, way, seat, deal, longest)
                result = result_of(machine)
                win, lead = result.wins[seat] - usual_win, result.leads[seat] - usual_lead
                _add(tally.wins, win)
                _add(tally.leads, lead)
                _add(tally.worths, holder.win * win + holder.point * lead)
                tally.deals, tally.moves = tally.deals + 1, tally.moves + moves
                tally.stalls += not machine.over
                if not number:
                    usual_win, usual_lead = win, lead
            except FAULTS:
                spent += work // 100
                if not number:
                    break
            for network in networks:
                spent, tally.work = spent + network.cost, tally.work + network.cost
                network.cost = 0
            if spent > 2 * work and number:  # one deal of a very long game could take minutes
                break
    return tallies


MATCH = Entry(play_match, QuickChance, recalls=True)


def _add(sums: Sum, value: float) -> None:
    sums.total += value
    sums.squares += value * value


def _play(
    machine: Machine, networks: list[Network], way: Way, seat: int, deal: int, longest: int
) -> int:
    """The number of moves that were made."""
    recall, blank = new_recall(machine), new_recall(machine)
    machine.recall, blank.history = recall, recall.history
    luck, chance = QuickChance(deal), QuickChance(deal + 1)
    keep()
    start(machine, luck)
    for moves in range(longest):
        charge(machine, networks[0])
        actor = machine.actor
        if actor is None or machine.over:
            return moves
        if way.is_for_all or actor in machine.layout.teams[seat]:
            blank.events = recall.events
            index = _choose(machine, networks, way, blank if way.forgets else recall, chance)
        else:
            networks[0].seen.recall = recall
            index = choose(machine, networks[0], actor, chance)
        recall_move(machine, recall, actor, machine.legal[index])
        make_move(machine, machine.legal[index])
    return longest


def _choose(
    machine: Machine, networks: list[Network], way: Way, recall: Recall, chance: QuickChance
) -> int:
    if way.model == AT_RANDOM:
        return any_by_plan(machine, way.plans, chance)
    network, seat = networks[way.model], machine.actor or 0
    network.seen.recall = recall
    if way.plans:
        return choose_by_plan(machine, network, way.plans[0], seat, chance)
    return choose(machine, network, seat, chance)
