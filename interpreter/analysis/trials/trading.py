"""Trades one of a player's cards for another in mid-game, and plays on. Both engines run this."""

from dataclasses import dataclass

from ...bots.learning.network import Model, Network, charge, choose, new_network, use_recall
from ...bots.learning.plans import Plan, choose_by_plan, is_used
from ...bots.rewards import result_of
from ...runtime.core.chance import QuickChance
from ...runtime.core.machine import Machine
from ...runtime.core.moves import Move
from ...runtime.core.recall import new_recall, recall_move
from ...runtime.core.running import list_moves, make_move, renew_budget, start
from ...runtime.core.subset import FAULTS, Entry, keep, release

_TRADES_A_DEAL = 8
_NONE = -1


@dataclass
class Market:
    """Where the cards of one component are traded."""

    # For each of its faces, the pieces that have it.
    faces: list[list[int]]
    # For each piece, its place among those faces, or -1.
    face_of: list[int]
    # For each zone: whether a card is traded while it lies there, and whether one can come from it.
    places: list[bool]
    sources: list[bool]
    # If so, the card that a player is about to take is traded, and the player takes the new one.
    is_taken: bool


@dataclass
class Trades:
    """An item for each trade: the faces given and got, and what the player gained.

    The face after the last stands for getting no card at all.
    """

    given: list[int]
    got: list[int]
    wins: list[float]
    leads: list[float]


@dataclass
class _Story:
    """Of a deal that was played with no trade."""

    # The index of each move, and the numbers of the moves before which a trade could be made.
    moves: list[int]
    moments: list[int]
    wins: list[float]
    leads: list[float]


def play_trades(
    machine: Machine, model: Model, market: Market, seed: int, work: int, longest: int
) -> Trades:
    network, seeds = new_network(machine, model), QuickChance(seed)
    trades, seats = Trades([], [], [], []), machine.layout.seats
    story = _Story([], [], [0.0] * seats, [0.0] * seats)
    mark = keep()
    while network.cost < work:
        deal = seeds.new_seed()
        for number in range(_TRADES_A_DEAL + 1):
            release(mark)
            try:
                if number:
                    _try_trade(machine, network, market, story, deal, seeds, trades, longest)
                else:
                    _tell_story(machine, network, market, story, deal, longest)
            except FAULTS:  # the rules need not expect the card where it now lies
                network.cost += 20_000
                if not number:
                    break
            if not story.moments or (number and network.cost > 2 * work):
                break
    return trades


TRADES = Entry(play_trades, QuickChance, recalls=True)


def _start(machine: Machine, network: Network, deal: int) -> QuickChance:
    """Gives the source of each move's luck, which is then the same with and without a trade."""
    use_recall(machine, network, new_recall(machine))
    luck, draws = QuickChance(deal), QuickChance(deal + 1)
    keep()
    start(machine, luck)
    return draws


def _move(machine: Machine, network: Network, index: int) -> None:
    recall_move(machine, network.seen.recall, machine.actor or 0, machine.legal[index])
    make_move(machine, machine.legal[index])
    charge(machine, network)


def _tell_story(
    machine: Machine, network: Network, market: Market, story: _Story, deal: int, longest: int
) -> None:
    story.moves.clear()
    story.moments.clear()
    draws = _start(machine, network, deal)
    while not machine.over and len(story.moves) < longest:
        seat = machine.actor or 0
        index = choose(machine, network, seat, QuickChance(draws.new_seed()))
        if _offered(machine, market, seat, machine.legal[index]):
            story.moments.append(len(story.moves))
        story.moves.append(index)
        _move(machine, network, index)
    if not machine.over:
        story.moments.clear()
    result = result_of(machine)
    story.wins[:], story.leads[:] = result.wins, result.leads


def _offered(machine: Machine, market: Market, seat: int, move: Move) -> list[int]:
    """The pieces that the seat could give, if it is about to make this move."""
    pieces: list[int] = []
    if market.is_taken:
        for place, several in move.form.piece_picks:
            for piece in move[place] if several else (move[place],):
                if piece is not None and market.places[machine.at[piece]]:
                    pieces.append(piece)
    else:
        for zone, is_place in enumerate(market.places):
            if is_place and machine.layout.zones[zone].owner == seat:
                for piece in machine.zones[zone]:
                    pieces.append(piece)
    return [piece for piece in pieces if market.face_of[piece] >= 0]


def tries_of_nothing(market: Market) -> int:
    """For each try of a face. Every card is set beside having none, so that is tried more."""
    return 0 if market.is_taken else 1 + len(market.faces) // 6


def _try_trade(
    machine: Machine,
    network: Network,
    market: Market,
    story: _Story,
    deal: int,
    chance: QuickChance,
    trades: Trades,
    longest: int,
) -> None:
    moment, draws = story.moments[chance.below(len(story.moments))], _start(machine, network, deal)
    for number in range(moment):
        draws.new_seed()
        _move(machine, network, story.moves[number])
    seat, move = machine.actor or 0, machine.legal[story.moves[moment]]
    offered = _offered(machine, market, seat, move)
    given = offered[chance.below(len(offered))]
    tries = len(market.faces) + tries_of_nothing(market)
    face, got = min(chance.below(tries), len(market.faces)), given
    if face == len(market.faces):
        _set_aside(machine, given)
    else:
        got = _on_offer(machine, market, market.faces[face], seat, chance)
        if got == _NONE or face == market.face_of[given]:
            return
        _exchange(machine, network, given, got)
    plan = _plan_to_take(machine, move, given, got)
    renew_budget(machine)
    machine.legal = list_moves(machine, seat)
    if not _can_go_on(machine, market, plan):
        return
    if market.is_taken:
        luck = QuickChance(draws.new_seed())
        _move(machine, network, choose_by_plan(machine, network, plan, seat, luck))
    for _ in range(moment, longest):
        if machine.over:
            result = result_of(machine)
            trades.given.append(market.face_of[given])
            trades.got.append(face)
            trades.wins.append(result.wins[seat] - story.wins[seat])
            trades.leads.append(result.leads[seat] - story.leads[seat])
            return
        luck = QuickChance(draws.new_seed())
        _move(machine, network, choose(machine, network, machine.actor or 0, luck))


def _on_offer(
    machine: Machine, market: Market, copies: list[int], seat: int, chance: QuickChance
) -> int:
    """One of these copies, unless none is to be had.

    It comes from another player only if the common piles have no card of this component.
    """
    has_common = False
    for zone, is_source in enumerate(market.sources):
        if is_source and machine.layout.zones[zone].owner is None:
            for piece in machine.zones[zone]:
                has_common = has_common or market.face_of[piece] >= 0
    found: list[int] = []
    for piece in copies:
        owner = machine.layout.zones[machine.at[piece]].owner
        # A move that has been chosen in secret may pick the piece.
        is_free = owner is None or not (has_common or owner == seat or len(machine.sealed) > 0)
        if is_free and market.sources[machine.at[piece]]:
            found.append(piece)
    return found[chance.below(len(found))] if found else _NONE


def _plan_to_take(machine: Machine, move: Move, given: int, got: int) -> Plan:
    """To make a move like this one, but with the new card."""
    forms = [number == move.form.number for number in range(len(machine.program.forms))]
    plan = Plan(forms, 0, machine.layout.face_numbers[got], True)
    for place, several in move.form.piece_picks:
        for piece in move[place] if several else (move[place],):
            if piece is not None and piece == given:
                plan.place = place
    return plan


def _can_go_on(machine: Machine, market: Market, plan: Plan) -> bool:
    for index in range(len(machine.legal)):
        if not market.is_taken or is_used(machine, plan, machine.legal[index]):
            return True
    return False


def _set_aside(machine: Machine, piece: int) -> None:
    machine.zones[machine.at[piece]].remove(piece)
    machine.at[piece] = len(machine.zones) - 1
    machine.zones[machine.at[piece]].append(piece)


def _exchange(machine: Machine, network: Network, one: int, other: int) -> None:
    """As if each had always been in the other's place, lying so and known to the same seats."""
    here, there = machine.zones[machine.at[one]], machine.zones[machine.at[other]]
    first, second = here.index(one), there.index(other)
    here[first], there[second] = other, one
    for numbers in (machine.at, network.seen.recall.known, network.seen.recall.placed):
        numbers[one], numbers[other] = numbers[other], numbers[one]
    for slot in machine.layout.slots_of_places:
        machine.slots[slot + one], machine.slots[slot + other] = (
            machine.slots[slot + other],
            machine.slots[slot + one],
        )
