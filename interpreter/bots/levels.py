"""The `easy` and `expert` bots, which are searches with very little time and with a second."""

import math
from dataclasses import dataclass, replace

from ..engines.choice import NATIVE, why_not_native
from ..runtime.core.moves import Move
from .learning.network import Model
from .search import PLAYOUTS, Search
from .techniques import Techniques
from .turn import Turn, imagine

# Time is counted in the units of the rules' own work, not by a clock, so that a seed repeats.
A_SECOND, _A_GUIDED_SECOND = 1_000_000_000, 500_000_000
_A_DEAL_IN_PYTHON = 150_000
_PILOT, _FULL_PILOT, _FEWEST_GUIDED, _MOST_PLAYOUTS = 16, 64, 32, 200_000
# With time for fewer playouts than this, a learned player's are kept cheap, as noise matters most.
_AMPLE, _HASTY = 1_500, Techniques(reading=False, fading=True)
_MOST_WIN_WEIGHT = 4.0
_EASY_MOVES = 6


def work_of_a_playout(turn: Turn, pilot: Search | None = None) -> int:
    pilot = pilot or Search(_PILOT)
    verdict = pilot.weigh(turn, 2, False)[1]
    _, deals = imagine(turn, turn.moves[:1])
    in_python = (verdict.deals or pilot.playouts) * (deals.known is None)
    return (verdict.work + _A_DEAL_IN_PYTHON * in_python) // pilot.playouts + 1


@dataclass(frozen=True)
class Expert:
    engine: str = NATIVE
    # A learned player's, once one has been trained.
    model: Model | None = None
    seconds: float = 1.0

    def __call__(self, turn: Turn) -> Move:
        return turn.moves[0] if len(turn.moves) == 1 else self.search_for(turn)(turn)

    def search_for(self, turn: Turn) -> Search:
        if self.engine == NATIVE and why_not_native():
            return Search()
        search = self._in_its_time(turn, Search(_PILOT, self.engine, _HASTY, self.model))
        if self.model and search.playouts >= _AMPLE:
            search = self._in_its_time(turn, Search(_FULL_PILOT, self.engine, model=self.model))
        # The more playouts, the less the lead is needed to tell which move wins more often.
        win_weight = min(math.sqrt(max(search.playouts / PLAYOUTS, 1)), _MOST_WIN_WEIGHT)
        return replace(search, techniques=replace(search.techniques, win_weight=win_weight))

    def _in_its_time(self, turn: Turn, pilot: Search) -> Search:
        work, fewest = (_A_GUIDED_SECOND, _FEWEST_GUIDED) if self.model else (A_SECOND, PLAYOUTS)
        playouts = int(self.seconds * work) // work_of_a_playout(turn, pilot)
        return replace(pilot, playouts=min(max(playouts, fewest), _MOST_PLAYOUTS))


@dataclass(frozen=True)
class Easy:
    """After one look at each of a few moves, it makes any but the worst third."""

    engine: str = NATIVE

    def __call__(self, turn: Turn) -> Move:
        if len(turn.moves) == 1:
            return turn.moves[0]
        ranked = Search(engine=self.engine).glance(turn, min(len(turn.moves), _EASY_MOVES))
        return turn.random.choice(ranked[: 2 * len(ranked) // 3])
