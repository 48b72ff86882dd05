"""Whether an early leader runs away with the game."""

from functools import cache
from random import Random

from ..run import Run
from ..statistics import ERROR_RATE, FEWEST_GAMES, noise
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


def _has_leaders(run: Run) -> bool:
    wins, changes = run.totals.measure("halfway_leader"), run.totals.measure("lead_changes")
    return len(run.layout.sides) > 1 and wins.count >= max(FEWEST_GAMES, changes.count / 4)


def _excess(run: Run) -> float:
    """By how much more often than is usual the halfway leader wins, if clearly so; or 0."""
    wins = run.totals.measure("halfway_leader")
    excess = wins.mean - usual_hold(len(run.layout.sides))
    return excess if excess > max(noise(ERROR_RATE, wins), _MARGIN) else 0


def runs_away(run: Run) -> bool:
    growth = run.totals.measure("lead_growth")
    return _has_leaders(run) and _excess(run) > 0 and growth.mean > noise(ERROR_RATE, growth)


def of_the_lead(run: Run, fresh: Run | None) -> list[Remark]:
    sides, measure = len(run.layout.sides), run.totals.measure
    if sides < 2:
        return []
    if not _has_leaders(run):
        return [Remark("Halfway through, there is seldom a leader in points to run away.")]
    figures = (
        f"whoever leads halfway wins {share(measure('halfway_leader'))}. It would be "
        f"{usual_hold(sides):.0%} if each half were worth the same and a lead gave no edge. "
        f"The lead changes {measure('lead_changes').mean:.1f} times a game."
    )
    if runs_away(run) and fresh and runs_away(fresh):
        grows = f"From halfway, it grows by {measure('lead_growth').mean:.1f} points on average."
        return [Remark(f"Leaders tend to run away: {figures} {grows}", True, size=_excess(fresh))]
    if _excess(run):
        return [Remark(f"A lead is not shown to grow, but the first half settles much: {figures}")]
    return [Remark(f"These games show no runaway leaders: {figures}")]
