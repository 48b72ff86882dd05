"""Random play through our Python API, beside a peer: python -m benchmarks.speed"""

from collections.abc import Callable
from functools import partial
from random import Random

import pyspiel

import interpreter

from . import handwritten
from .peers import BY_TITLE, race
from .ways import repeated

Player = Callable[[Random], object]


def ours(game: interpreter.Game, players: int) -> Player:
    def play(rng: Random) -> object:
        state = game.start(players, rng.getrandbits(32))
        while not state.over:
            state.play(rng.choice(state.moves()))
        return state.scores

    return play


def with_views(game: interpreter.Game, players: int) -> Player:
    def play(rng: Random) -> object:
        state = game.start(players, rng.getrandbits(32))
        while not state.over:
            state.view(state.actor)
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


def timer(play: Player) -> Callable[[], float]:
    rng = Random(1)

    def play_ten() -> int:
        for _ in range(10):
            play(rng)
        return 10

    return partial(repeated, play_ten)


def main() -> None:
    print("Games a second, and the peer's")
    for name, players, by_hand in (
        ("bitwa-na-morzu", 3, handwritten.bitwa),
        ("re-dei-sette-mari", 2, handwritten.sette_mari),
    ):
        sides = ours(interpreter.load(name), players), partial(by_hand, players)
        print(f"{name:18}{race(*map(timer, sides))}  hand-written")
    for shared in map(BY_TITLE.__getitem__, ("Hearts", "Euchre", "Leduc poker")):
        sides = ours(shared.load(), shared.players), open_spiel(shared.peer)
        print(f"{shared.name:18}{race(*map(timer, sides))}  OpenSpiel")
    print("A hand of Hearts without views, and with one at each move")
    for passing in (False, True):
        game = interpreter.load("hearts", options={"hands": 1, "passing": passing})
        print(f"passing={passing!s:10}{race(timer(ours(game, 4)), timer(with_views(game, 4)), 7)}")


if __name__ == "__main__":
    main()
