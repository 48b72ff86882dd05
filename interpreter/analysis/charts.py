"""The figures of each plot, for the report to draw and for the workshop."""

from collections import Counter
from typing import NamedTuple

from ..language.symbols.values import spoken
from .run import Run
from .tables import Figures, has_partners


class Bar(NamedTuple):
    value: float
    # The ends of its 95% interval.
    low: float
    high: float


class Bars(NamedTuple):
    title: str
    # For each run, its bars by their names.
    series: list[dict[str, Bar]]

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for bars in self.series for name in bars))


class Spread(NamedTuple):
    title: str
    # Each bin starts at an edge, and ends at the next.
    edges: list[float]
    # For each run, its share in each bin, in percent.
    series: list[list[float]]


def bar_charts(summaries: list[Figures]) -> list[Bars]:
    one = "side" if any(map(has_partners, summaries)) else "seat"
    charts = (
        (f"Wins by {one} (%)", "sides", "win_rate", 100),
        ("Wins by place in the first turn order (%)", "turn_order", "side_win_rate", 100),
        (f"Points a {one}, by source", "sources", "mean_side_points", 1),
    )
    return [
        Bars(title, [_bars(summary[table], figure, scale) for summary in summaries])
        for title, table, figure, scale in charts
    ]


def _bars(entries: list[Figures], figure: str, scale: float) -> dict[str, Bar]:
    found = {}
    for entry in entries:
        values = entry[figure], *(entry[f"{figure}_ci"] or [entry[figure]] * 2)
        found[spoken(entry.get("name") or entry["position"])] = Bar(*(scale * v for v in values))
    return found


def spreads(runs: list[Run]) -> list[Spread]:
    return [
        _spread("Final scores (% of seats)", [run.totals.scores for run in runs]),
        _spread("Decisions in a game (% of games)", [run.totals.lengths for run in runs]),
    ]


def _spread(title: str, counts: list[Counter[int]]) -> Spread:
    values = [value for counter in counts for value in counter] or [0]
    step = (max(values) - min(values)) // 40 + 1
    starts = range(min(values) - 2 * step, max(values) + 3 * step + 1, step)
    series = []
    for counter in counts:
        shares, total = [0.0] * (len(starts) - 1), counter.total()
        for value, count in counter.items():
            shares[(value - starts[0]) // step] += 100 * count / total
        series.append(shares)
    return Spread(title, [start - 0.5 for start in starts], series)
