"""How long a game takes to play, in seconds of two usual cores.

It is worked out from counts of the rules' own work and never by a clock, so that a seed repeats.
"""

from contextlib import suppress
from functools import cached_property
from random import Random

from ...bots import levels
from ...bots.learning import training
from ...bots.turn import Turn
from ...engines.choice import why_not_native
from ...game import Game
from ...runtime.core import limits
from ...source.base.problems import RulesError
from ..trials.bench import Outcome

# What Python takes: to ask a bot for a move, to count the choices at a decision, to add up a game,
# and to say why a game was cut off, for each of its decisions.
_ASKING, _COUNTING, _ADDING, _BLAMING = 1 / 2_000, 1 / 6_000, 1 / 60_000, 1 / 20_000
# What the native engine takes for a random move, at the least; and Python for a test of evidence.
_MOVING, _TESTING = 1 / 2_000_000, 1 / 30_000
# How many times as long a playout takes with no native engine.
_IN_PYTHON = 50
# Players who never end more of their games than this cannot be measured.
_MOST_STALLS = 0.05
_RANDOM_GAMES, _RANDOM_MOVES, _POSITIONS = 8, 2_000, 6
# A game is cut off once it is so many times as long as is usual, but not before so many decisions.
_PATIENCE, _SHORTEST_CUT = 25, 2_000


class Sample:
    """A few random games. Any fault in the rules is left for the real runs to report."""

    def __init__(self, game: Game, players: int) -> None:
        self._game, self._players = game, players
        random, games, moves = Random(0), 0, 0
        self.has_secret_rounds = False
        with suppress(RulesError):
            while games < _RANDOM_GAMES and moves < _RANDOM_MOVES:
                state, games = game.start(players, games), games + 1
                while not state.over and len(state.history) < limits.DECISIONS:
                    state.play(random.choice(state.legal))
                    moves += 1
                    self.has_secret_rounds |= bool(state.sealed)
        self.decisions = max(moves / max(games, 1), 1)

    @cached_property
    def thought(self) -> tuple[float, float]:
        """What it takes a seat to follow one move of the game, and to make one playout."""
        random, works, following = Random(0), list[int](), 0.0
        stride = max(min(self.decisions, _RANDOM_MOVES) // _POSITIONS, 1)
        with suppress(RulesError):
            state = self._game.start(self._players, 0)
            while not state.over and len(state.history) < _RANDOM_MOVES:
                if len(state.legal) > 1 and len(state.history) >= len(works) * stride:
                    works.append(levels.work_of_a_playout(Turn(state, Random(0))))
                    tests = state.resampler(state.actor or 0).tests
                    following = _TESTING * tests / max(len(state.history), 1)
                state.play(random.choice(state.legal))
        work = sum(works) / max(len(works), 1) * (_IN_PYTHON if why_not_native() else 1)
        return following, work / levels.A_SECOND / 2


class Pace:
    def __init__(self, sample: Sample, pilot: Outcome | None) -> None:
        """`pilot` is of the learned players' games, if there are any."""
        self._sample, self.decisions = sample, sample.decisions
        # Whether players ever choose together.
        self.has_secret_rounds = sample.has_secret_rounds
        # Of a game between learned players; and the share of those that they never end.
        self.a_quick_game, self.stalls = sample.decisions * _ASKING, 0.0
        if pilot and pilot.deals:
            self.a_quick_game = pilot.work / pilot.deals / training.A_SECOND
            self.stalls = pilot.stalls / pilot.deals
            if not self.often_stalls:
                self.decisions = max(pilot.moves / pilot.deals, 1)

    @property
    def often_stalls(self) -> bool:
        return self.stalls > _MOST_STALLS

    @property
    def a_random_game(self) -> float:
        return _ADDING + max(2 * self._sample.thought[1], self._sample.decisions * _MOVING)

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

    def thinking(self, thinkers: int, playouts: float) -> float:
        """Of one in which so many seats imagine deals, with so many playouts a move on average."""
        following, a_playout = self._sample.thought
        return self.decisions * (_ASKING + thinkers * following + playouts * a_playout)


def longest_for(decisions: float) -> int:
    return min(max(int(_PATIENCE * decisions), _SHORTEST_CUT), limits.DECISIONS)
