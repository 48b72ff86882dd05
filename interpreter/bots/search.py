"""The `search` bot: it imagines deals that fit what its seat knows, and plays them out.

That is information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012). Its parts:

- `halving` shares the playouts among the seat's moves, which all meet the same deals and luck.
- `tree` has a search tree for each seat, so that the others answer sensibly.
- `policy` chooses moves below the tree. The author's `strategy` comes first in 15 moves out of 16.
- `playout` stops soon after points are awarded, or after 160 decisions, and `rewards` counts the
  win and the lead in points. `expert` weighs the win up to four times as much.
- `equilibrium` solves a game with secrets instead, if it has at most 2,000 choices in all and at
  most 16 moves, and there are ten playouts for each choice.

Native code deals the pieces. Where the rules have stored something that they worked out from those,
or the seat picks blind, Python makes each deal and native code plays it out.
"""

from collections import Counter
from dataclasses import dataclass, field
from functools import reduce

from ..engines.choice import NATIVE, run_entry
from ..runtime.core.keys import mixed
from ..runtime.core.moves import Move
from .equilibrium import SOLVE, Solved, count_choices, next_path
from .halving import GUIDED_SEARCH, SEARCH, Budget, Verdict
from .keys import key_of_move, key_of_view
from .learning.guidance import Advice
from .learning.hindsight import Hindsight
from .learning.network import Model
from .learning.player import Learned
from .techniques import Techniques
from .turn import Turn, imagine, is_all_in_view, moves_so_far, state_of

PLAYOUTS = 300
# The most moves that are weighed, tried or not.
_MOST_MOVES = 400
# So many of the moves that a learned player likes best are tried.
_LIKELY_MOVES = 8
# A game is solved only with so many playouts for each move of each situation.
_TO_SOLVE = 10
# A move that the solution makes less often than this is only its noise.
_RAREST = 0.04


@dataclass(frozen=True)
class Search:
    playouts: int = PLAYOUTS
    engine: str = NATIVE
    techniques: Techniques = field(default_factory=Techniques)
    # A learned player's, which then leads the tree, and takes the place of the policy.
    model: Model | None = None

    def __call__(self, turn: Turn) -> Move:
        if len(turn.moves) == 1:
            return turn.moves[0]
        if mixture := self.mixture(turn):
            return turn.random.choices(turn.moves, [move.share for move in mixture])[0]
        moves, verdict = self.weigh(turn, 2, False)
        return moves[verdict.arms[0].index]

    def mixture(self, turn: Turn) -> list[Solved] | None:
        """How often to make each move, if the game is small enough to solve in these playouts."""
        history = moves_so_far(turn)
        if history is None or not self.techniques.mixing:
            return None
        program, moves = history
        choices = count_choices(program)
        if not 0 < _TO_SOLVE * choices <= self.playouts or not is_all_in_view(turn):
            return None
        world, seed = turn.resample(0), turn.random.getrandbits(60)
        path = reduce(lambda path, move: next_path(world, path, move), moves, 0)
        situation = mixed(key_of_view(world, turn.seat), path)
        keys = [mixed(situation, key_of_move(world, move)) for move in turn.moves]
        found = run_entry(program, SOLVE, self.engine, choices, keys, self.playouts, seed)
        least = _RAREST * max(move.share for move in found)
        if not (total := sum(move.share for move in found if move.share > least)):
            return None
        return [Solved(move.share / total * (move.share > least), move.worth) for move in found]

    def weigh(self, turn: Turn, finalists: int, explains: bool) -> tuple[list[Move], Verdict]:
        """The moves that were weighed, and how the best few of them did."""
        if self.model:
            return self._weigh_with_advice(turn, self.model, finalists, explains)
        # With very many moves, a fair look at some beats a glance at all.
        starters = min(len(turn.moves), max(self.playouts // 4, min(self.playouts, 2)))
        moves = _sample(turn, starters, max(starters, _MOST_MOVES))
        budget = Budget(self.playouts, starters, min(finalists, starters), explains)
        return moves, self._run(turn, moves, budget)

    def _weigh_with_advice(
        self, turn: Turn, model: Model, finalists: int, explains: bool
    ) -> tuple[list[Move], Verdict]:
        odds = Learned(model, self.engine).best_first(turn, _MOST_MOVES)
        moves = list(odds)[: min(_LIKELY_MOVES, max(self.playouts // 4, 2))]
        budget = Budget(self.playouts, len(moves), min(finalists, len(moves)), explains)
        program, deals = imagine(turn, moves)
        hindsight = Hindsight(state_of(turn), turn.seat)
        advice = Advice(
            model,
            [odds[move] for move in moves],
            hindsight.now(),
            hindsight.pasts() if self.techniques.reading else [],
        )
        arguments = deals, budget, self.techniques, turn.random.getrandbits(60), advice
        return moves, run_entry(program, GUIDED_SEARCH, self.engine, *arguments)

    def glance(self, turn: Turn, count: int) -> list[Move]:
        """So many of the moves, from the best, after one playout each."""
        moves = _sample(turn, count, count)
        verdict = self._run(turn, moves, Budget(count, count, count, False))
        return [moves[arm.index] for arm in verdict.arms]

    def _run(self, turn: Turn, moves: list[Move], budget: Budget) -> Verdict:
        program, deals = imagine(turn, moves)
        arguments = deals, budget, self.techniques, turn.random.getrandbits(60)
        verdict: Verdict = run_entry(program, SEARCH, self.engine, *arguments)
        return verdict


def _sample(turn: Turn, starters: int, most: int) -> list[Move]:
    """One of each action starts if there is room, so that many bets do not crowd out folding."""
    moves = turn.random.sample(turn.moves, min(most, len(turn.moves)))
    first = moves[:starters]
    times = Counter(move.action for move in first)
    for move in turn.moves if starters < len(turn.moves) else ():
        if move.action not in times and len(times) < starters:
            commonest = max(times, key=times.__getitem__)
            first[[other.action for other in first].index(commonest)] = move
            times.update({commonest: -1, move.action: 1})
    return list(dict.fromkeys([*first, *moves[starters:]]))
