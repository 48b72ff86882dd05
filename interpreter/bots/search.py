"""Flat Monte Carlo search with sequential halving, on deals that fit what the seat knows."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import fmean, pstdev

from ..engines.failures import PlayError
from ..runtime.faults import IllegalMove
from ..runtime.moves import Move
from ..runtime.state import State
from .turn import Turn

PLAYOUTS = 300
# A playout of a long match stops soon after points are awarded, and at the latest after _FURTHEST.
_NEAREST, _FURTHEST, _STRIDE = 24, 160, 8


@dataclass
class _Arm:
    move: Move
    wins: list[float] = field(default_factory=list)
    leads: list[float] = field(default_factory=list)


@dataclass(frozen=True)
class Search:
    playouts: int = PLAYOUTS

    def __call__(self, turn: Turn) -> Move:
        # With very many moves, a fair look at some beats a glance at all.
        most = min(len(turn.moves), max(self.playouts // 4, min(self.playouts, 2)))
        arms = [_Arm(move) for move in turn.random.sample(turn.moves, most)]
        budget = self.playouts
        while len(arms) > 1 and budget >= len(arms):
            deals = max(budget // math.ceil(math.log2(len(arms))) // len(arms), 1)
            budget -= deals * len(arms)
            for _ in range(deals):
                _try_each(arms, turn)
            _sort(arms)
            del arms[(len(arms) + 1) // 2 :]
        return arms[0].move


def _try_each(arms: list[_Arm], turn: Turn) -> None:
    """All moves meet the same deal and the same luck, so that less of their difference is noise."""
    try:
        deal = turn.resample(turn.random.getrandbits(48))
    except PlayError:
        return
    luck = [turn.random.random() for _ in range(_FURTHEST)]
    for arm in arms:
        state = deal.copy()
        try:
            state.play(arm.move)
            _play_out(state, iter(luck).__next__)
            win, lead = _result(state, turn.seat)
        except (PlayError, IllegalMove):
            # A fault in an imagined game is not one in the real game.
            continue
        arm.wins.append(win)
        arm.leads.append(lead)


def _play_out(state: State, luck: Callable[[], float]) -> None:
    layout = state.layout
    awards = slice(layout.first_tally, layout.tally(layout.seats, 0))
    before = state.slots[awards]
    for made in range(_STRIDE, _FURTHEST + 1, _STRIDE):
        for _ in range(_STRIDE):
            if not (moves := state.legal):
                return
            state.play(moves[int(luck() * len(moves))])
        if made >= _NEAREST and state.slots[awards] != before:
            return


def _result(state: State, seat: int) -> tuple[float, float]:
    """The side's share of the win, and its lead over the other sides' mean score."""
    scores, winners = state.standing() if state.over else (state.scores, [])
    team = state.layout.teams[seat]
    rivals = [score for other, score in enumerate(scores) if other not in team] or [0]
    lead = scores[seat] - sum(rivals) / len(rivals)
    win = len(team) / len(winners) if seat in winners else 0
    return win, -lead if state.layout.lowest_wins else lead


def _sort(arms: list[_Arm]) -> None:
    """Best first. Winning is the aim, but the lead says more in each playout."""
    leads = [lead for arm in arms for lead in arm.leads]
    spread = (leads and pstdev(leads)) or 1

    def worth(arm: _Arm) -> float:
        return fmean(arm.wins) + fmean(arm.leads) / spread if arm.wins else -math.inf

    arms.sort(key=worth, reverse=True)
