"""How long a game takes to play, in seconds of two usual cores.

It is worked out from counts of the rules' own work and never by a clock, so that a seed repeats.
"""

from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from ...bots import levels
from ...bots.learning import training
from ...bots.turn import Turn
from ...game import Game
from ...runtime.core import limits
from ...source.base.problems import RulesError
from ..trials.bench import Outcome

# What Python takes: to ask a bot for a move, to count the choices at a decision, to add up a game,
# and to say why a game was cut off, for each of its decisions.
_ASKING, _COUNTING, _ADDING, _BLAMING = 1 / 2_000, 1 / 6_000, 1 / 60_000, 1 / 20_000
# What the native engine takes for a random move, at the least.
_MOVING = 1 / 2_000_000
# Players who never end more of their games than this cannot be measured.
_MOST_STALLS = 0.05
_RANDOM_GAMES, _RANDOM_MOVES, _POSITIONS = 8, 2_000, 6
# A game is cut off once it is so many times as long as is usual, but not before so many decisions.
_PATIENCE, _SHORTEST_CUT = 25, 2_000


class Sample(NamedTuple):
    """Of a few random games."""

    decisions: float
    # Of one playout from a decision.
    work: int


def sample_of(game: Game, players: int) -> Sample:
    """Any fault in the rules is left for the real runs to report."""
    random, games, moves, works = Random(0), 0, 0, [0]
    with suppress(RulesError):
        while games < _RANDOM_GAMES and moves < _RANDOM_MOVES:
            state, games = game.start(players, games), games + 1
            while not state.over and len(state.history) < limits.DECISIONS:
                state.play(random.choice(state.legal))
                moves += 1
        # The same moves again, as only now is it known how to space the positions.
        state, works = game.start(players, 0), []
        random, stride = Random(0), max(min(moves // games, _RANDOM_MOVES) // _POSITIONS, 1)
        while not state.over and len(state.history) < _RANDOM_MOVES:
            if len(state.legal) > 1 and len(state.history) >= len(works) * stride:
                works.append(levels.work_of_a_playout(Turn(state, Random(0))))
            state.play(random.choice(state.legal))
    return Sample(max(moves / max(games, 1), 1), sum(works) // max(len(works), 1))


@dataclass(frozen=True)
class Pace:
    decisions: float
    # Of a game between learned players, and of one playout.
    a_quick_game: float
    a_playout: float
    a_random_game: float
    # The share of the learned players' games that they never end.
    stalls: float

    @classmethod
    def of(cls, sample: Sample, pilot: Outcome | None) -> "Pace":
        """`pilot` is of the learned players' games, if there are any."""
        a_playout = sample.work / levels.A_SECOND / 2
        a_random_game = _ADDING + max(2 * a_playout, sample.decisions * _MOVING)
        if not (pilot and pilot.deals):
            return cls(sample.decisions, sample.decisions * _ASKING, a_playout, a_random_game, 0)
        stalls = pilot.stalls / pilot.deals
        decisions = sample.decisions if stalls > _MOST_STALLS else max(pilot.moves / pilot.deals, 1)
        a_quick_game = pilot.work / pilot.deals / training.A_SECOND
        return cls(decisions, a_quick_game, a_playout, a_random_game, stalls)

    @property
    def often_stalls(self) -> bool:
        return self.stalls > _MOST_STALLS

    @property
    def longest(self) -> int:
        return longest_for(self.decisions)

    @property
    def quick(self) -> float:
        """Of a game that is played inside the engine."""
        return self.a_quick_game + _ADDING + self.stalls * self.longest * _BLAMING

    @property
    def counted(self) -> float:
        """Of one whose choices are counted too."""
        return self.quick + self.decisions * _COUNTING

    def thinking(self, playouts: float) -> float:
        """Of one in which bots are asked for each move, and make so many playouts on average."""
        return self.decisions * (_ASKING + playouts * self.a_playout)


def longest_for(decisions: float) -> int:
    return min(max(int(_PATIENCE * decisions), _SHORTEST_CUT), limits.DECISIONS)
