"""How long people would take over a game."""

from itertools import accumulate

from ...words.text import counted
from ..run import Run
from .remarks import Remark

SECONDS_A_DECISION = 8


def minutes_of(decisions: float) -> float:
    return decisions * SECONDS_A_DECISION / 60


def of_length(run: Run) -> list[Remark]:
    decisions, lengths = run.totals.measure("decisions").mean, sorted(run.totals.lengths.items())
    so_far = list(accumulate(games for _, games in lengths))
    short, long = (
        _whole(
            next(
                n
                for (n, _), games in zip(lengths, so_far, strict=True)
                if games >= part * so_far[-1]
            )
        )
        for part in (0.1, 0.9)
    )
    sentence = (
        f"People would take about {counted(_whole(decisions), 'minute')}: {decisions:,.0f} "
        f"decisions, at {SECONDS_A_DECISION} seconds each. That leaves out setting up and scoring."
    )
    if short < long:
        sentence += f" Eight games in ten would take from {short:,} to {long:,} minutes."
    return [Remark(sentence)]


def _whole(decisions: float) -> int:
    return max(round(minutes_of(decisions)), 1)
