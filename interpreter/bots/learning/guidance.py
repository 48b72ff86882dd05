"""How a learned player helps a search: it weighs deals, plays them out and judges where they stop.

Both engines run this.
"""

from dataclasses import dataclass

from ...runtime.core.chance import QuickChance
from ...runtime.core.machine import Machine, Recall, Sealed
from ...runtime.core.moves import Move, action_starts
from ...runtime.core.picks import picked_values
from ...runtime.core.recall import copy_of, recall_move
from ...runtime.core.running import Position, list_moves, renew_budget, restore
from ...runtime.core.subset import FAULTS, keep
from ..keys import key_of_move
from ..playout import Player, make_and_follow
from ..rewards import Result, result_of
from ..tree import go_to_root, select_by_odds, visit
from .gradients import value_of
from .hindsight import Past, Remembered
from .network import (
    Model,
    Network,
    charge,
    choose,
    make_room,
    new_network,
    take_in,
    use_recall,
    weigh_moves,
)

# After so many moves, a playout is judged at the searcher's next decision. It stops at the latest
# after _FURTHEST.
_HORIZON, _FURTHEST = 60, 200
# In a fading playout, what the searcher expects at each of its decisions takes this share of the
# weight that is left. Once little is left, the next takes it all, and the playout stops.
_FADING, _LITTLE = 0.15, 0.25
# A rival may not play as the network does, so this share of its moves is taken to be random.
_SLIPS = 0.4
# A deal is sure to be kept only if it is so many times as likely as the usual one.
_FUSSINESS = 3.0


@dataclass
class Advice:
    """What a search is given of a learned player."""

    model: Model
    # How likely it is to make each of the moves in question.
    odds: list[float]
    now: Remembered
    pasts: list[Past]


@dataclass
class Guide:
    advice: Advice
    network: Network
    # How many deals it has weighed, and the sum of their likelihoods.
    deals: int
    likelihoods: float


def new_guide(machine: Machine, advice: Advice) -> Guide:
    network = new_network(machine, advice.model)
    use_recall(machine, network, advice.now.recall)
    return Guide(advice, network, 0, 0.0)


def recall_in_this_deal(machine: Machine, remembered: Remembered) -> Recall:
    recall = copy_of(remembered.recall)
    for zone, place, could_be, pointed in remembered.hints:
        piece = machine.zones[zone][place]
        recall.could_be[piece], recall.pointed[piece] = could_be, pointed
    return recall


def is_worth_playing(machine: Machine, guide: Guide, deal: Position, chance: QuickChance) -> bool:
    """The likelier the rivals' moves were with this deal, the more often it is kept."""
    likelihood = 1.0
    for past in guide.advice.pasts:
        try:
            likelihood *= _likelihood(machine, guide, deal, past, chance)
        except FAULTS:
            continue
    guide.deals += 1
    guide.likelihoods += likelihood
    bar = _FUSSINESS * guide.likelihoods / guide.deals
    return not guide.advice.pasts or likelihood > bar * chance.below(1 << 20) / (1 << 20)


def _likelihood(
    machine: Machine, guide: Guide, deal: Position, past: Past, chance: QuickChance
) -> float:
    """Of the move that was made, beside that of a random one."""
    network = guide.network
    restore(machine, deal)
    use_recall(machine, network, recall_in_this_deal(machine, past.remembered))
    for piece, zone in past.moved:
        machine.zones[machine.at[piece]].remove(piece)
        machine.zones[zone].append(piece)
        machine.at[piece] = zone
        if machine.layout.is_hand[zone]:
            machine.zones[zone].sort()
    for seen, pieces in past.zones:
        machine.zones[seen][:] = pieces
    for slot, value in past.slots:
        machine.slots[slot] = value
    machine.frame = (past.segment,)
    renew_budget(machine)
    machine.legal = list_moves(machine, past.seat)
    charge(machine, network)
    if not machine.legal:
        return _SLIPS
    make_room(network)
    weigh_moves(machine, network, past.seat, chance)
    if len(network.moves) < len(machine.legal):
        return 1.0
    odds, made = _SLIPS / len(network.moves), key_of_move(machine, past.move)
    for index, share in zip(network.moves, network.odds, strict=True):
        if key_of_move(machine, machine.legal[index]) == made:
            odds += (1.0 - _SLIPS) * share
    return odds


def guess_sealed_moves(machine: Machine, guide: Guide, seat: int, chance: QuickChance) -> None:
    """Of the others who have chosen in secret before this seat."""
    use_recall(machine, guide.network, recall_in_this_deal(machine, guide.advice.now))
    sealed = list(machine.sealed)
    for place in range(len(sealed)):
        other = sealed[place].seat
        if other != seat and other < machine.layout.players:
            machine.legal = list_moves(machine, other)
            move = machine.legal[choose(machine, guide.network, other, chance)]
            sealed[place] = Sealed(other, move, picked_values(machine, move))
    machine.sealed = tuple(sealed)


def play_out_guided(
    machine: Machine, guide: Guide, player: Player, seat: int, move: Move
) -> Result:
    """The network plays every seat: it leads the way down the tree, and then goes on alone.

    A fading result is a λ-return (Sutton, 1988). It has less noise than the end alone, and rests
    less on the network's judgement than an early stop.
    """
    network, actor, seats = guide.network, seat, machine.layout.seats
    use_recall(machine, network, recall_in_this_deal(machine, guide.advice.now))
    player.is_in_tree = player.techniques.tree
    go_to_root(player.tree)
    mean, left = Result([0.0] * seats, [0.0] * seats), 1.0
    keep()
    for made in range(_FURTHEST):
        recall_move(machine, network.seen.recall, actor, move)
        make_and_follow(machine, player, actor, move)
        charge(machine, network)
        if machine.actor is None or machine.over:
            break
        actor = machine.actor
        is_own = actor == seat and len(machine.legal) > 1
        if is_own and (made >= _HORIZON or left < _LITTLE):
            make_room(network)
            take_in(machine, network, seat, action_starts(machine.legal))
            _add_share(mean, _judged(machine, guide, seat), left)
            return mean
        move = _next_move(machine, network, player, actor)
        if is_own and player.techniques.fading and not player.is_in_tree:
            _add_share(mean, _judged(machine, guide, seat), left * _FADING)
            left -= left * _FADING
    _add_share(mean, result_of(machine), left)
    return mean


def _add_share(total: Result, result: Result, share: float) -> None:
    for seat in range(len(total.wins)):
        total.wins[seat] += share * result.wins[seat]
        total.leads[seat] += share * result.leads[seat]


def _next_move(machine: Machine, network: Network, player: Player, seat: int) -> Move:
    if len(machine.legal) == 1:
        return machine.legal[0]
    index = choose(machine, network, seat, player.chooser)
    player.is_in_tree = player.is_in_tree and visit(machine, player.tree, seat)
    if player.is_in_tree:
        return select_by_odds(machine, player.tree, seat, network.moves, network.odds)
    return machine.legal[index]


def _judged(machine: Machine, guide: Guide, seat: int) -> Result:
    """By the state that the network last took in, which must be this seat's.

    What the seat expects its side to gain is taken to be lost evenly by the other sides.
    """
    model, result, team = guide.advice.model, result_of(machine), machine.layout.teams[seat]
    value = value_of(guide.network)
    share = len(team) / max(machine.layout.players - len(team), 1)
    for other in range(machine.layout.players):
        if model.point > 0.0:
            result.leads[other] += value / model.point * (1.0 if other in team else -share)
        else:
            win = max(min(value / model.win, 1.0), 0.0)
            result.wins[other] = win if other in team else (1.0 - win) * share
    return result
