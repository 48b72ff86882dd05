"""Sequential halving: shares the playouts among the moves, and keeps dropping the worse half.

It starts with at most a quarter as many moves as it has playouts. Each is also credited with how
its parts have done (*pooling*), so an untried move of good parts can come in.
"""

import math
from dataclasses import dataclass

from ..runtime.core.chance import QuickChance
from ..runtime.core.lists import order_of
from ..runtime.core.machine import Machine
from ..runtime.core.moves import Move
from ..runtime.core.running import Position, points_of, position_of, restore
from ..runtime.core.subset import FAULTS, Entry, keep, release
from .averages import learn
from .deals import Deal, Deals, next_deal
from .learning.guidance import (
    Advice,
    Guide,
    guess_sealed_moves,
    is_worth_playing,
    new_guide,
    play_out_guided,
)
from .playout import Player, has_advice, new_player, play_out
from .policy import worth_of
from .rewards import Result, Scale, add_result, new_scale, result_of, rewards_of, worth_of_sums
from .strategy import advise_sealed_moves, choose_in_a_deal
from .techniques import Techniques
from .tree import note_views

# How a move's parts have done counts for so many playouts of its own.
_POOLED = 3
# Another move must beat the author's strategy's by so much, over the root of its playouts. For a
# learned player's move, that is _TRUST_IN_ODDS times the root of its odds.
_TRUST, _TRUST_IN_ODDS = 2.0, 1.0
# The most deals that are drawn to find a likely one.
_MOST_DEALS = 12


@dataclass
class Budget:
    playouts: int
    # How many of the moves are tried at first, and how many are kept to the end.
    starters: int
    finalists: int
    # Whether to add up what a hint needs as well.
    explains: bool


@dataclass
class Arm:
    """One of the moves, with the sums of its playouts."""

    index: int
    playouts: int
    finished: int
    wins: float
    leads: float
    # The rest are for a hint, and leave out what a learned player expects after a playout stops.
    real_leads: float
    lead_squares: float
    # How often the seat won or was left ahead, and its side's points by their source.
    ahead: float
    points: list[float]


@dataclass
class Verdict:
    # The finalists, from the best.
    arms: list[Arm]
    work: int
    # How many deals a learned player has weighed.
    deals: int


@dataclass
class _Search:
    deals: Deals
    budget: Budget
    player: Player
    scale: Scale
    dealing: QuickChance
    luck: QuickChance
    # For each move, how far it is trusted before any playout.
    trusts: list[float]
    # A learned player, if the machine has a Recall.
    guide: Guide | None


def weigh_moves(
    machine: Machine, deals: Deals, budget: Budget, techniques: Techniques, seed: int
) -> Verdict:
    return _weigh(machine, deals, budget, techniques, seed, None)


def weigh_with_advice(
    machine: Machine,
    deals: Deals,
    budget: Budget,
    techniques: Techniques,
    seed: int,
    advice: Advice,
) -> Verdict:
    """A learned player makes the moves of the playouts, in place of the policy."""
    guide = new_guide(machine, advice)
    verdict = _weigh(machine, deals, budget, techniques, seed, guide)
    return Verdict(verdict.arms, guide.network.cost, guide.deals)


SEARCH = Entry(weigh_moves, QuickChance)
GUIDED_SEARCH = Entry(weigh_with_advice, QuickChance, recalls=True)


def _weigh(
    machine: Machine,
    deals: Deals,
    budget: Budget,
    techniques: Techniques,
    seed: int,
    guide: Guide | None,
) -> Verdict:
    sources = len(machine.layout.sources) if budget.explains else 0
    arms = [Arm(n, 0, 0, 0.0, 0.0, 0.0, 0.0, 0.0, [0.0] * sources) for n in range(deals.moves)]
    player = new_player(machine, techniques, budget.playouts)
    scale = new_scale(machine.layout.seats, techniques.win_weight)
    trusts = [0.0] * deals.moves
    search = _Search(deals, budget, player, scale, QuickChance(seed), QuickChance(0), trusts, guide)
    machine.chance = search.luck
    if machine.recall:
        assert guide is not None
        for index, odds in enumerate(guide.advice.odds):
            trusts[index] = _TRUST_IN_ODDS * math.sqrt(odds) * techniques.trusting
    elif has_advice(machine, player):
        advised = _advice(machine, deals, search.dealing.new_seed())
        if advised >= 0:
            trusts[advised] = _TRUST
        if advised >= budget.starters:
            arms[0], arms[advised] = arms[advised], arms[0]
    playouts, width = budget.playouts, budget.starters
    while playouts >= width:
        rounds = 1
        while budget.finalists << rounds - 1 < width:
            rounds += 1
        count = max(playouts // rounds // width, 1)
        playouts -= count * width
        tried = arms[:width]
        mark = keep()
        for _ in range(count):
            _try_each(machine, search, tried)
            release(mark)
        arms = _best_first(machine, search, arms)
        if width <= budget.finalists:
            break
        width = max((width + 1) // 2, budget.finalists)
        arms = arms[:width]
    return Verdict(arms[: budget.finalists], player.work, 0)


def _advice(machine: Machine, deals: Deals, seed: int) -> int:
    try:
        return choose_in_a_deal(machine, deals, machine.layout.playout_strategy, seed)
    except FAULTS:
        return -1


def _try_each(machine: Machine, search: _Search, arms: list[Arm]) -> None:
    """All moves meet the same deal and the same luck, so that less of their difference is noise."""
    deal = _likely_deal(machine, search)
    if deal is None:
        return
    position = _prepared(machine, search, deal.position)
    choices, chances = search.dealing.new_seed(), search.dealing.new_seed()
    mark = keep()
    for arm in arms:
        move = deal.moves[arm.index]
        if move is None:
            continue
        release(mark)
        restore(machine, position)
        search.player.chooser.state, search.luck.state = choices, chances
        try:
            _note_result(machine, search, arm, _played_out(machine, search, move))
        except FAULTS:
            # A fault in an imagined game is not one in the real game.
            continue


def _likely_deal(machine: Machine, search: _Search) -> Deal | None:
    deal = next_deal(machine, search.deals, search.dealing)
    if machine.recall:
        assert search.guide is not None
        for _ in range(_MOST_DEALS - 1):
            if deal is None or is_worth_playing(
                machine, search.guide, deal.position, search.dealing
            ):
                break
            deal = next_deal(machine, search.deals, search.dealing)
    return deal


def _prepared(machine: Machine, search: _Search, position: Position) -> Position:
    """With sensible moves for the others, if they have chosen in secret before this seat."""
    seat, player = search.deals.seat, search.player
    restore(machine, position)
    if player.tree.reads_views:
        note_views(machine, player.tree, seat)
    if machine.recall:
        assert search.guide is not None
        guess_sealed_moves(machine, search.guide, seat, search.dealing)
    elif has_advice(machine, player):
        advise_sealed_moves(machine, seat, search.dealing)
    return position_of(machine) if position.sealed else position


def _played_out(machine: Machine, search: _Search, move: Move) -> Result:
    seat, player = search.deals.seat, search.player
    if machine.recall:
        assert search.guide is not None
        return play_out_guided(machine, search.guide, player, seat, move)
    play_out(machine, player, seat, move)
    return result_of(machine)


def _note_result(machine: Machine, search: _Search, arm: Arm, result: Result) -> None:
    seat = search.deals.seat
    if search.budget.explains:
        _note_for_a_hint(machine, seat, result_of(machine) if machine.recall else result, arm)
    arm.playouts += 1
    arm.finished += machine.over
    arm.wins += result.wins[seat]
    arm.leads += result.leads[seat]
    add_result(search.scale, result, machine.over)
    rewards = rewards_of(search.scale, result)
    learn(search.player.tree.nodes, rewards)
    learn(search.player.policy, rewards)


def _note_for_a_hint(machine: Machine, seat: int, result: Result, arm: Arm) -> None:
    arm.real_leads += result.leads[seat]
    arm.lead_squares += result.leads[seat] * result.leads[seat]
    for member in machine.layout.teams[seat]:
        for source, points in enumerate(points_of(machine, member)):
            arm.points[source] += float(points)
    if machine.over:
        arm.ahead += result.wins[seat]
    elif result.leads[seat] == max(result.leads):
        level = [lead for lead in result.leads if lead == result.leads[seat]]
        arm.ahead += len(machine.layout.teams[seat]) / len(level)


def _best_first(machine: Machine, search: _Search, arms: list[Arm]) -> list[Arm]:
    """A move also gets credit for how its parts have done, even if it has not been tried."""
    scale, seat, known = search.scale, search.deals.seat, search.deals.known
    usual = worth_of_sums(scale, scale.sums.wins[seat], scale.sums.leads[seat]) / max(
        scale.count, 1.0
    )
    weight = 0 if machine.recall else _POOLED * search.player.techniques.pooling
    losses: list[float] = []
    for arm in arms:
        move = None if known is None else known.moves[arm.index]
        total, count = worth_of_sums(scale, arm.wins, arm.leads), arm.playouts
        if move is not None:
            total += weight * (usual + worth_of(machine, search.player.policy, seat, move, False))
            count += weight
        total += search.trusts[arm.index] * math.sqrt(count)
        losses.append(-total / count if count else math.inf)
    return [arms[index] for index in order_of(losses)]
