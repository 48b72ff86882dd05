"""The native engine beside OpenSpiel's C++, on one core: python -m benchmarks.native"""

import statistics
import time
from collections.abc import Callable
from itertools import count

import pyspiel

import interpreter
from interpreter.analysis.batch import play_batch
from interpreter.analysis.job import Job
from interpreter.analysis.totals import Totals
from interpreter.engines.choice import NATIVE
from interpreter.runtime.core.chance import QuickChance
from interpreter.runtime.core.machine import Machine
from interpreter.runtime.core.running import make_move, start
from interpreter.runtime.core.scores import scores_of
from interpreter.runtime.core.subset import Entry, keep, release

ROUNDS = 15
SECONDS = 0.2
# Plays some games, and says how many.
Player = Callable[[], int]

HEARTS = "hearts", 4, {"hands": 1, "passing": False}
# OpenSpiel's Oh Hell would draw the size of the hand by chance.
PLAYOUTS = [
    ("Hearts", HEARTS, "hearts(pass_cards=false)"),
    ("Euchre", ("euchre", 4, {"hands": 1}), "euchre(stick_the_dealer=false)"),
    ("Oh Hell", ("oh-hell", 4, {"single_hand": 7}), "oh_hell(players=4,num_tricks_fixed=7)"),
    ("Leduc poker", ("leduc-poker", 2, {}), "leduc_poker"),
]


def play_outs(machine: Machine, games: int, seed: int) -> float:
    """Whole games from the shuffle to the scores, with the chance that `search` imagines with."""
    chance, total = QuickChance(seed), 0.0
    mark = keep()
    for _ in range(games):
        release(mark)
        start(machine, chance)
        while not machine.over:
            make_move(machine, machine.legal[chance.below(len(machine.legal))])
        total += float(scores_of(machine)[0])
    return total


def playouts(name: str, players: int, options: dict[str, object]) -> Player:
    program = interpreter.load(name, options=options).program(players)
    native, seeds = program.natively(Entry(play_outs, QuickChance)), count()

    def play() -> int:
        native(2_000, next(seeds))
        return 2_000

    return play


def simulation(name: str, players: int, options: dict[str, object]) -> Player:
    """The batches from far into a long run, each added to its totals."""
    game, totals = interpreter.load(name, options=options), Totals()
    job = Job(game.packed(), ("random",) * players, 10**9, 1, False, False, NATIVE)
    batches = (numbers for numbers in job.batches() if numbers.start >= 100_000)
    play_batch(job, range(1))

    def play() -> int:
        totals.merge(batch := play_batch(job, next(batches)))
        return batch.games

    return play


def open_spiel(name: str) -> Player:
    game, seeds = pyspiel.load_game(name), count()
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def play() -> int:
        for _ in range(100):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, next(seeds))
        return 100

    return play


def games_a_second(play: Player) -> float:
    games, begun = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - begun) < SECONDS:
        games += play()
    return games / elapsed


def main() -> None:
    contests = [(f"Playouts of {title}", playouts(*ours), peer) for title, ours, peer in PLAYOUTS]
    contests.append(("simulate, Hearts", simulation(*HEARTS), PLAYOUTS[0][2]))
    for title, mine, peer_name in contests:
        peer = open_spiel(peer_name)
        # Alternating short rounds keeps a busy machine from favouring either side.
        rates = [(games_a_second(mine), games_a_second(peer)) for _ in range(ROUNDS)]
        our_rate, peer_rate = (statistics.median(side) for side in zip(*rates, strict=True))
        ratio = statistics.median(a / b for a, b in rates)
        print(f"{title:24} {our_rate:10,.0f}/s  OpenSpiel {peer_rate:8,.0f}/s  {ratio:.1f}×")


if __name__ == "__main__":
    main()
