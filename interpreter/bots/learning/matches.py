"""Plays one model against another, to see which is better. Both engines run this."""

from dataclasses import dataclass

from ...runtime.core.chance import QuickChance
from ...runtime.core.machine import Machine
from ...runtime.core.recall import new_recall, recall_move
from ...runtime.core.running import make_move, start
from ...runtime.core.subset import FAULTS, Entry, keep, release
from ..rewards import result_of
from .network import Model, Network, charge, choose, new_network, use_recall


@dataclass
class Tally:
    """Sums over the deals of what the challenger gained, on the scale of the holder's values."""

    deals: int
    gains: float
    squares: float


def play_match(
    machine: Machine, challenger: Model, holder: Model, seed: int, work: int, longest: int
) -> Tally:
    """Each deal is played twice: by the holder alone, and with the challenger on one side."""
    new, old = new_network(machine, challenger), new_network(machine, holder)
    tally, seeds = Tally(0, 0.0, 0.0), QuickChance(seed)
    mark = keep()
    while new.cost + old.cost < work:
        deal, gain = seeds.new_seed(), 0.0
        seat = seeds.below(machine.layout.players)
        try:
            for is_challenged in (False, True):
                release(mark)
                _play(machine, new if is_challenged else old, old, seat, deal, longest)
                result = result_of(machine)
                worth = holder.win * result.wins[seat] + holder.point * result.leads[seat]
                gain = worth - gain
        except FAULTS:
            old.cost += work // 100
            continue
        tally.deals += 1
        tally.gains += gain
        tally.squares += gain * gain
    return tally


MATCH = Entry(play_match, QuickChance, recalls=True)


def _play(
    machine: Machine, own: Network, other: Network, seat: int, deal: int, longest: int
) -> None:
    recall = new_recall(machine)
    use_recall(machine, own, recall)
    use_recall(machine, other, recall)
    luck, chance = QuickChance(deal), QuickChance(deal + 1)
    keep()
    start(machine, luck)
    for _ in range(longest):
        charge(machine, other)
        actor = machine.actor
        if actor is None or machine.over:
            return
        network = own if actor in machine.layout.teams[seat] else other
        move = machine.legal[choose(machine, network, actor, chance)]
        recall_move(machine, recall, actor, move)
        make_move(machine, move)
