"""What the expert would play, with its reasons in words."""

import math
from random import Random
from typing import NamedTuple

from ..language.symbols.values import spoken
from ..runtime.core.layout import Layout
from ..runtime.core.moves import Move
from ..runtime.presenting.move_builder import choosers_wording
from ..runtime.state import State
from .equilibrium import Solved
from .halving import Arm
from .learning.storage import unpack
from .levels import Expert
from .turn import Turn

_SHOWN = 3
# Smaller differences than these are not worth a player's thought.
_LEAST_CHANCE, _LEAST_POINTS = 0.01, 0.05
# A difference of fewer standard errors than this may be luck, and is not given as a reason.
_LEAST_ERRORS = 2


class Hint(NamedTuple):
    move: str
    why: str
    # The best few moves, each with its chances.
    choices: list[str]


def hint(state: State, packed_model: bytes | None = None) -> Hint:
    turn, wording = Turn(state, Random(len(state.history))), choosers_wording(state)

    def words(move: Move) -> str:
        return move.worded(wording)

    if len(turn.moves) == 1:
        return Hint(words(turn.moves[0]), "It is your only move.", [])
    search = Expert(model=unpack(packed_model) if packed_model else None).search_for(turn)
    if mixture := search.mixture(turn):
        return _of_a_mixture(state.layout, dict(zip(map(words, turn.moves), mixture, strict=True)))
    moves, verdict = search.weigh(turn, _SHOWN, True)
    arms, best = [arm for arm in verdict.arms if arm.playouts], words(moves[verdict.arms[0].index])
    if len(arms) < 2:
        return Hint(best, "This is a guess, as no way for the game to go on could be imagined.", [])
    outlook = _Outlook(state.layout, all(arm.finished > 0.9 * arm.playouts for arm in arms))
    choices = [f"{words(moves[arm.index])}: {outlook.chances(arm)}" for arm in arms]
    return Hint(best, outlook.why(arms[0], arms[1]), choices)


def _of_a_mixture(layout: Layout, mixture: dict[str, Solved]) -> Hint:
    def choice(move: str) -> str:
        share, worth = mixture[move].share, mixture[move].worth
        chances = f"wins {worth:.0%} of games" if layout.wins_by_rule else _on_average(worth)
        return f"{move}: played {share:.0%} of the time, {chances}"

    best = sorted(mixture, key=lambda move: (-mixture[move].share, -mixture[move].worth))[:_SHOWN]
    why = "Against good play, it is the best move every time."
    if len(best) > 1 and mixture[best[1]].share:
        why = "Good play mixes its moves here, so that the others cannot read you."
    return Hint(best[0], why, list(map(choice, best)))


def _on_average(lead: float) -> str:
    if not round(lead, 1):
        return "level on points on average"
    return f"{abs(lead):.1f} points {'behind' if lead < 0 else 'ahead'} on average"


def _error_of_chance(arm: Arm) -> float:
    return _error(arm.ahead, arm.ahead, arm.playouts)


def _error_of_lead(arm: Arm) -> float:
    return _error(arm.real_leads, arm.lead_squares, arm.playouts)


def _error(total: float, squares: float, count: int) -> float:
    return math.sqrt(max(squares - total * total / count, 0)) / count


class _Outlook(NamedTuple):
    layout: Layout
    # If not, the imagined games stopped on the way, as those of a long match do.
    reaches_the_end: bool

    @property
    def _has_rivals(self) -> bool:
        return len(self.layout.sides) > 1

    @property
    def _has_a_chance(self) -> bool:
        return self.reaches_the_end if self.layout.wins_by_rule else self._has_rivals

    def chances(self, arm: Arm) -> str:
        parts, lead = [], arm.real_leads / arm.playouts
        if self._has_a_chance:
            outcome = "wins" if self.reaches_the_end else "is soon ahead in"
            parts.append(f"{outcome} {arm.ahead / arm.playouts:.0%} of games")
        if self.layout.sources and self._has_rivals:
            parts.append(_on_average(lead))
        elif self.layout.sources:
            parts.append(f"{-lead if self.layout.lowest_wins else lead:.1f} points on average")
        return ", ".join(parts) or "too early to say"

    def why(self, best: Arm, second: Arm) -> str:
        reasons = []
        chance = best.ahead / best.playouts - second.ahead / second.playouts
        noise = _LEAST_ERRORS * math.hypot(_error_of_chance(best), _error_of_chance(second))
        if self._has_a_chance and chance > max(_LEAST_CHANCE, noise):
            reasons.append("wins more often" if self.reaches_the_end else "leads more often")
        gain = self._points_gained(best, second)
        if not (gain or reasons) and self._is_better_placed(best, second):
            gain = "leaves you better placed for later"
        if gain:
            reasons.append(gain)
        imagined = f"In {best.playouts:,} imagined games"
        if self._has_a_chance and -chance > max(_LEAST_CHANCE, noise):
            fewer = "wins less often" if self.reaches_the_end else "leads less often"
            gain = gain or "does better on points"
            return f"{imagined}, beside the next best move, it {fewer}, but {gain}."
        if not reasons:
            return f"{imagined}, it does about as well as the next best move."
        return f"{imagined}, beside the next best move, it {', and '.join(reasons)}."

    def _is_better_placed(self, best: Arm, second: Arm) -> bool:
        """By what a learned player expects after the imagined games have stopped."""
        gain = (best.leads - best.real_leads) / best.playouts
        gain -= (second.leads - second.real_leads) / second.playouts
        noise = _LEAST_ERRORS * math.hypot(_error_of_lead(best), _error_of_lead(second))
        return gain > max(_LEAST_POINTS, noise)

    def _points_gained(self, best: Arm, second: Arm) -> str:
        """The source of points, or else the harm to others, that does most for the lead."""
        lead = best.real_leads / best.playouts - second.real_leads / second.playouts
        noise = _LEAST_ERRORS * math.hypot(_error_of_lead(best), _error_of_lead(second))
        if lead <= max(_LEAST_POINTS, noise):
            return ""
        sign, more, fewer = (
            (-1, "fewer", "more") if self.layout.lowest_wins else (1, "more", "fewer")
        )
        gains = {}
        for (name, _), one, other in zip(
            self.layout.sources, best.points, second.points, strict=True
        ):
            gain = sign * (one / best.playouts - other / second.playouts)
            gains[f"gets you {gain:.1f} {more} points for {spoken(name)}"] = gain
        own = sign * (sum(best.points) / best.playouts - sum(second.points) / second.playouts)
        if self._has_rivals:
            gains[f"leaves the others {lead - own:.1f} {fewer} points"] = lead - own
        reason = max(gains, key=gains.__getitem__, default="")
        return reason if reason and gains[reason] > _LEAST_POINTS else ""
