"""The `easy` and `expert` bots, which are searches with very little time and with a second."""

import math
from dataclasses import dataclass

from ..engines.choice import NATIVE, why_not_native
from ..runtime.core.moves import Move
from .search import PLAYOUTS, Search
from .techniques import Techniques
from .turn import Turn, imagine

# Time is counted in the units of the rules' own work, not by a clock, so that a seed repeats.
A_SECOND = 1_000_000_000
_A_DEAL_IN_PYTHON = 150_000
_PILOT, _MOST_PLAYOUTS = 16, 200_000
_MOST_WIN_WEIGHT = 4.0
_EASY_MOVES = 6


def work_of_a_playout(turn: Turn, engine: str = NATIVE) -> int:
    work = Search(_PILOT, engine).weigh(turn, 2, False)[1].work // _PILOT + 1
    _, deals = imagine(turn, turn.moves[:1])
    return work + _A_DEAL_IN_PYTHON * (deals.known is None)


@dataclass(frozen=True)
class Expert:
    engine: str = NATIVE

    def __call__(self, turn: Turn) -> Move:
        return turn.moves[0] if len(turn.moves) == 1 else self.search_for(turn)(turn)

    def search_for(self, turn: Turn) -> Search:
        if self.engine == NATIVE and why_not_native():
            return Search()
        playouts = A_SECOND // work_of_a_playout(turn, self.engine)
        playouts = min(max(playouts, PLAYOUTS), _MOST_PLAYOUTS)
        # The more playouts, the less the lead is needed to tell which move wins more often.
        win_weight = min(math.sqrt(playouts / PLAYOUTS), _MOST_WIN_WEIGHT)
        return Search(playouts, self.engine, Techniques(win_weight=win_weight))


@dataclass(frozen=True)
class Easy:
    """After one look at each of a few moves, it makes any but the worst third."""

    engine: str = NATIVE

    def __call__(self, turn: Turn) -> Move:
        if len(turn.moves) == 1:
            return turn.moves[0]
        ranked = Search(engine=self.engine).glance(turn, min(len(turn.moves), _EASY_MOVES))
        return turn.random.choice(ranked[: 2 * len(ranked) // 3])
