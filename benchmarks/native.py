"""The native engine beside OpenSpiel's C++, on one core: python -m benchmarks.native"""

from collections.abc import Callable
from functools import partial
from itertools import count

import pyspiel

from interpreter.runtime.core.chance import QuickChance
from interpreter.runtime.core.machine import Machine
from interpreter.runtime.core.running import make_move, start
from interpreter.runtime.core.scores import scores_of
from interpreter.runtime.core.subset import Entry, keep, release

from .peers import BY_TITLE, SHARED, Shared, race
from .ways import repeated, simulator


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


def playouts(shared: Shared) -> Callable[[], int]:
    program = shared.load().program(shared.players)
    native, seeds = program.natively(Entry(play_outs, QuickChance)), count()

    def play() -> int:
        native(2_000, next(seeds))
        return 2_000

    return play


class OpenSpiel:
    def __init__(self, name: str) -> None:
        self.game, self.seeds = pyspiel.load_game(name), count()
        seats = range(self.game.num_players())
        self.bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in seats]
        # They are counted apart, so that the counting is not timed.
        self.mean_decisions = sum(self._decisions() for _ in range(500)) / 500

    def _decisions(self) -> int:
        pyspiel.evaluate_bots(state := self.game.new_initial_state(), self.bots, next(self.seeds))
        return sum(step.player >= 0 for step in state.full_history())

    def play(self) -> int:
        for _ in range(20):
            pyspiel.evaluate_bots(self.game.new_initial_state(), self.bots, next(self.seeds))
        return 20

    def seconds_a_decision(self) -> float:
        return repeated(self.play) / self.mean_decisions


def main() -> None:
    print("simulate: decisions a second, and OpenSpiel's")
    for shared in SHARED:
        ours = partial(repeated, simulator(shared.load(), shared.players))
        print(f"{shared.title:13}{race(ours, OpenSpiel(shared.peer).seconds_a_decision, 9)}")
    print("Playouts: games a second, and OpenSpiel's")
    for shared in map(BY_TITLE.__getitem__, ("Hearts", "Euchre", "Oh Hell", "Leduc poker")):
        sides = playouts(shared), OpenSpiel(shared.peer).play
        print(f"{shared.title:13}{race(*(partial(repeated, side) for side in sides))}")


if __name__ == "__main__":
    main()
