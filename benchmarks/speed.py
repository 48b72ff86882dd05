"""Random play through our Python API, beside a peer: python -m benchmarks.speed"""

import statistics
import time
from collections.abc import Callable
from functools import partial
from random import Random

import pyspiel

import interpreter

from . import handwritten

ROUNDS = 15
SECONDS = 0.2
Player = Callable[[Random], object]


def ours(name: str, players: int, **options: object) -> Player:
    game = interpreter.load(name, options=options)

    def play(rng: Random) -> object:
        state = game.start(players, rng.getrandbits(32))
        while not state.over:
            state.play(rng.choice(state.moves()))
        return state.scores

    return play


def open_spiel(name: str) -> Player:
    """Chance is uniform in these games, so the peer gets its fastest loop: no chance_outcomes()."""
    game = pyspiel.load_game(name)

    def play(rng: Random) -> object:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        return state.returns()

    return play


def games_a_second(play: Player, rng: Random) -> float:
    games, start = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < SECONDS:
        play(rng)
        games += 1
    return games / elapsed


def main() -> None:
    by_hand, spiel = "hand-written", "OpenSpiel"
    contests = [
        ("Bitwa na morzu, 3", ours("bitwa-na-morzu", 3), by_hand, partial(handwritten.bitwa, 3)),
        (
            "Re dei Sette Mari, 2",
            ours("re-dei-sette-mari", 2),
            by_hand,
            partial(handwritten.sette_mari, 2),
        ),
        (
            "Hearts",
            ours("hearts", 4, hands=1, passing=False),
            spiel,
            open_spiel("hearts(pass_cards=false)"),
        ),
        ("Euchre", ours("euchre", 4, hands=1), spiel, open_spiel("euchre(stick_the_dealer=false)")),
        ("Leduc poker", ours("leduc-poker", 2), spiel, open_spiel("leduc_poker")),
    ]
    rng = Random(1)
    for title, mine, peer_name, peer in contests:
        # Alternating short rounds keeps a busy machine from favouring either side.
        rates = [(games_a_second(mine, rng), games_a_second(peer, rng)) for _ in range(ROUNDS)]
        our_rate, peer_rate = (statistics.median(side) for side in zip(*rates, strict=True))
        ratio = statistics.median(a / b for a, b in rates)
        print(f"{title:22} {our_rate:8,.0f}/s  {peer_name:12} {peer_rate:8,.0f}/s  {ratio:.2f}×")


if __name__ == "__main__":
    main()
