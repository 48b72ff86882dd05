"""The report's plots, each as a picture that needs no other file."""

import base64
import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from ..extras import require
from ..language.symbols.values import spoken
from ..words.text import capital
from .charts import Bars, Spread, bar_charts, spreads
from .run import Run
from .sweep import Curve, Sweep
from .tables import Figures
from .trials.bench import Yardstick
from .trials.worth import Worth

_COLOURS = ["#1f6f8b", "#d9822b", "#5b8c3e", "#8a4f9e", "#b23a48", "#6b6b6b"]


class Plot(NamedTuple):
    title: str
    address: str
    note: str = ""


@contextmanager
def _drawing() -> Iterator[None]:
    """Names come from rule files, and a '$' in one is not mathematics."""
    matplotlib = require("matplotlib", "plots")
    with matplotlib.rc_context({"text.parse_math": False}), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield


def verdict_plots(
    runs: list[Run], summaries: list[Figures], cards: list[list[Worth]], yardstick: Yardstick
) -> tuple[list[Plot], list[Plot]]:
    """Those of who wins and by what scores, and one for each component."""
    titles = [run.title for run in runs]
    with _drawing():
        charts = [chart for chart in bar_charts(summaries)[:2] if len(chart.names) > 1]
        # Where the same seat always starts, places are seats.
        distinct = {
            str([list(own.values()) for own in chart.series]): chart for chart in charts[::-1]
        }
        even = 100 / len(runs[-1].layout.sides) if runs and not runs[-1].layout.wins_by_rule else 0
        bars = [_bars(chart, titles, even) for chart in distinct.values()]
        scores = [_spread(spreads(runs)[0], titles)] if runs and runs[-1].layout.sources else []
        return [*bars, *scores], [_worths(worths, yardstick) for worths in cards]


def plots(runs: list[Run], summaries: list[Figures], sweep: Sweep | None) -> list[Plot]:
    runs = [run for run in runs if run.totals.finished]
    summaries = [summary for summary in summaries if summary["finished"]]
    if not runs:
        return []
    with _drawing():
        curves = [_line(curve, sweep.settings) for curve in sweep.curves()] if sweep else []
        titles = [run.title for run in runs]
        bars = [_bars(chart, titles) for chart in bar_charts(summaries)]
        return [*curves, *bars, *(_spread(spread, titles) for spread in spreads(runs))]


def _axes(height: float = 3.2) -> Any:
    figure = require("matplotlib.figure", "plots").Figure((5.2, height), layout="constrained")
    axes = figure.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_prop_cycle(color=_COLOURS)
    return axes


def _picture(title: str, axes: Any, labels: list[str], handles: list[Any]) -> Plot:
    if len(labels) > 1:
        short = [label[:45] for label in labels]
        axes.figure.legend(
            handles, short, frameon=False, fontsize=8, loc="outside lower center", ncols=2
        )
    image = io.BytesIO()
    axes.figure.savefig(image, format="svg", metadata={"Date": None})
    return Plot(title, "data:image/svg+xml;base64," + base64.b64encode(image.getvalue()).decode())


def _line(curve: Curve, settings: list[str]) -> Plot:
    axes, places, scale = _axes(), range(len(settings)), 100 if curve.name.endswith("rate") else 1
    lows, highs = ([scale * ends[end] for ends in curve.intervals] for end in (0, 1))
    handles = axes.plot(places, [scale * value for value in curve.values], marker="o")
    axes.fill_between(places, lows, highs, color=_COLOURS[0], alpha=0.2, linewidth=0)
    labels = [curve.title]
    if any(curve.others):
        handles += axes.plot(places, [scale * value for value in curve.others], linestyle="--")
        labels.append(curve.others_name)
    axes.set_xticks(places, [setting.partition("=")[2][:12] for setting in settings])
    axes.set_xlabel(settings[0].partition("=")[0][:45])
    plot = _picture(curve.title + " (%)" * (scale > 1), axes, labels, handles)
    return plot._replace(note=curve.note(settings))


def _bars(chart: Bars, titles: list[str], even: float = 0) -> Plot:
    axes, width, names, handles = _axes(), 0.8 / len(titles), chart.names, []
    for number, bars in enumerate(chart.series):
        below = [abs(bar.value - bar.low) for bar in bars.values()]
        above = [abs(bar.high - bar.value) for bar in bars.values()]
        places = [names.index(name) - 0.4 + (number + 0.5) * width for name in bars]
        heights = [bar.value for bar in bars.values()]
        handles.append(axes.bar(places, heights, width, yerr=[below, above], capsize=3))
    axes.set_xticks(
        range(len(names)), [label[:24] for label in names], rotation=25 * (len(names) > 4)
    )
    if even:
        axes.axhline(even, color=_COLOURS[-1], linestyle="--", linewidth=1)
    note = "The dashed line is an even share." * bool(even)
    return _picture(chart.title, axes, titles, handles)._replace(note=note)


def _spread(spread: Spread, titles: list[str]) -> Plot:
    axes, alpha = _axes(), 0.9 / len(titles) ** 0.7
    handles = [
        axes.stairs(shares, spread.edges, fill=True, alpha=alpha) for shares in spread.series
    ]
    return _picture(spread.title, axes, titles, handles)


def _worths(worths: list[Worth], yardstick: Yardstick) -> Plot:
    axes, scale = _axes(0.9 + 0.2 * len(worths)), 100 if yardstick.is_share else 1
    places = range(len(worths), 0, -1)
    means = [scale * worth.measure.mean for worth in worths]
    halves = [scale * worth.doubt() for worth in worths]
    handles = [axes.errorbar(means, places, xerr=halves, fmt="o", markersize=4, capsize=2)]
    labels = ["its worth"]
    if worths[0].is_priced:
        handles += axes.plot([scale * worth.expected for worth in worths], places, "|")
        labels.append("usual at its cost")
    axes.axvline(0, color=_COLOURS[-1], linewidth=0.8)
    axes.set_yticks(places, [worth.label[:24] for worth in worths], fontsize=8)
    axes.set_ylim(0.3, len(worths) + 0.7)
    axes.set_xlabel(f"{capital(yardstick.unit)}, beside an average card")
    return _picture(capital(spoken(worths[0].component)), axes, labels, handles)
