"""`expert` against OpenSpiel's ISMCTS at Hearts, in the same time: python -m benchmarks.hearts"""

import statistics
import sys
import time
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

import pyspiel

import interpreter
from tests.rulesets.test_open_spiel import by_seat, card, rank_and_suit, start

from .contests import bot_of, game_of, setting, with_interval

DEALS, SIMULATIONS = 400, 1_000
# Its exploration, in penalty points. Give another as an argument.
UCT = 10.0
# The deals by which our time is set, and the share of the peer's time to aim for.
_PILOT_DEALS, _AIM = 6, 0.95
_TABLE = setting("hearts", hands=1, passing=False)


class Result(NamedTuple):
    """Means for a seat, over a hand."""

    our_points: float
    their_points: float
    our_seconds: float
    their_seconds: float


def _dealt(seed: int) -> tuple[pyspiel.State, interpreter.State]:
    theirs, random = pyspiel.load_game("hearts(pass_cards=False)").new_initial_state(), Random(seed)
    theirs.apply_action(0)  # no passing
    cards = []
    while theirs.is_chance_node():
        action = random.choice(theirs.legal_actions())
        cards.append(card(*theirs.action_to_string(action)))
        theirs.apply_action(action)
    return theirs, start(game_of(_TABLE), 4, by_seat(cards, 4, 0))


def _hand(thought: float, uct: float, seed: int, our_seats: tuple[int, int]) -> Result:
    theirs, ours = _dealt(seed)
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    peer = pyspiel.ISMCTSBot(seed, evaluator, uct, SIMULATIONS, -1, most_visited)
    expert = replace(bot_of(_TABLE, "expert"), seconds=thought)
    seconds, random = {True: 0.0, False: 0.0}, Random(seed)
    while not ours.over:
        actions = {theirs.action_to_string(action): action for action in theirs.legal_actions()}
        moves = {actions[rank_and_suit(move.picks["card"])]: move for move in ours.moves()}
        is_ours, before = ours.actor in our_seats, time.process_time()
        if is_ours:
            move = expert(interpreter.Turn(ours, random))
            action = actions[rank_and_suit(move.picks["card"])]
        else:
            action = peer.step(theirs)
        seconds[is_ours] += time.process_time() - before
        theirs.apply_action(action)
        before = time.process_time()
        ours.play(moves[action])  # charged to us, as it keeps track of what each seat knows
        seconds[True] += time.process_time() - before
    points = sum(ours.scores[seat] for seat in our_seats)
    return Result(
        points / 2, (sum(ours.scores) - points) / 2, seconds[True] / 2, seconds[False] / 2
    )


def _deal(thought: float, uct: float, seed: int) -> Result:
    """Two seats each, and then the same cards with the seats exchanged."""
    return _mean([_hand(thought, uct, seed, seats) for seats in ((0, 2), (1, 3))])


def _mean(results: list[Result]) -> Result:
    return Result(*map(statistics.mean, zip(*results, strict=True)))


def _thought_in_its_time(pool: Executor, uct: float) -> float:
    """What to tell `expert` that it has for a move."""
    thought, seeds = 0.03, range(DEALS, DEALS + _PILOT_DEALS)
    for _ in range(4):
        pilot = _mean(list(pool.map(partial(_deal, thought, uct), seeds)))
        thought *= _AIM * pilot.their_seconds / pilot.our_seconds
    return thought


def main() -> None:
    uct = float(sys.argv[1]) if sys.argv[1:] else UCT
    bot_of(_TABLE, "expert")  # any training is done once, before the workers start
    with ProcessPoolExecutor() as pool:
        thought = _thought_in_its_time(pool, uct)
        results = list(pool.map(partial(_deal, thought, uct), range(DEALS)))
    mean = _mean(results)
    gap = with_interval([result.their_points - result.our_points for result in results], digits=2)
    print(f"Penalty points and CPU time for a seat in a hand, over {DEALS} deals played both ways")
    print(f"expert {mean.our_points:.2f} in {mean.our_seconds:.2f} s")
    print(f"ISMCTS {mean.their_points:.2f} in {mean.their_seconds:.2f} s")
    print(f"expert takes {gap} fewer")


if __name__ == "__main__":
    main()
