"""Whether an early leader runs away with the game."""

from functools import cache
from random import Random

from ..comparison import FEWEST_GAMES
from ..run import Run
from ..statistics import ERROR_RATE, noise
from .remarks import Remark, share

_SAMPLES = 20_000
# A leader who wins less than this above the usual is not worth a warning.
_MARGIN = 0.05


@cache
def usual_hold(sides: int) -> float:
    """How often the halfway leader wins if both halves are worth the same, and unconnected."""
    random, held = Random(0), 0
    for _ in range(_SAMPLES):
        first = sorted(random.gauss() for _ in range(sides))
        totals = [points + random.gauss() for points in first]
        held += totals[-1] == max(totals)
    return held / _SAMPLES


def of_the_lead(run: Run) -> list[Remark]:
    sides, wins = len(run.layout.sides), run.totals.measure("halfway_leader")
    changes = run.totals.measure("lead_changes")
    if sides < 2:
        return []
    if wins.count < max(FEWEST_GAMES, changes.count / 4):
        return [Remark("Halfway through, there is seldom a leader in points to run away.")]
    usual, growth = usual_hold(sides), run.totals.measure("lead_growth")
    figures = (
        f"whoever leads halfway wins {share(wins)}. It would be {usual:.0%} if each half were "
        "worth the same and a lead gave no edge. "
        f"The lead changes {changes.mean:.1f} times a game."
    )
    if wins.mean - usual <= max(noise(ERROR_RATE, wins), _MARGIN):
        return [Remark(f"These games show no runaway leaders: {figures}")]
    if growth.mean > noise(ERROR_RATE, growth):
        grows = f"From halfway, it grows by {growth.mean:.1f} points on average."
        return [Remark(f"Leaders tend to run away: {figures} {grows}", True)]
    return [Remark(f"A lead is not seen to grow, but the first half settles much: {figures}")]
