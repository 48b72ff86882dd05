"""The report's plots, each as a picture that needs no other file."""

import base64
import io
import warnings
from collections import Counter
from typing import Any, NamedTuple

from ..extras import require
from ..language.values import spoken
from .run import Run
from .sweep import Curve, Sweep
from .tables import Figures, has_partners

_COLOURS = ["#1f6f8b", "#d9822b", "#5b8c3e", "#8a4f9e", "#b23a48", "#6b6b6b"]


class Plot(NamedTuple):
    title: str
    address: str
    note: str = ""


def plots(runs: list[Run], summaries: list[Figures], sweep: Sweep | None) -> list[Plot]:
    matplotlib = require("matplotlib", "plots")
    runs = [run for run in runs if run.totals.finished]
    summaries = [summary for summary in summaries if summary["finished"]]
    if not runs:
        return []
    one = "side" if any(map(has_partners, summaries)) else "seat"
    # Names come from rule files, and a '$' in one is not mathematics.
    with matplotlib.rc_context({"text.parse_math": False}), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        curves = [_line(curve, sweep.settings) for curve in sweep.curves()] if sweep else []
        return [
            *curves,
            _bars(f"Wins by {one} (%)", summaries, "sides", "win_rate", 100),
            _bars(
                "Wins by place in the first turn order (%)",
                summaries,
                "turn_order",
                "side_win_rate",
                100,
            ),
            _bars(f"Points a {one}, by source", summaries, "sources", "mean_side_points", 1),
            _spread("Final scores (% of seats)", runs, [run.totals.scores for run in runs]),
            _spread("Decisions in a game (% of games)", runs, [run.totals.lengths for run in runs]),
        ]


def _axes() -> Any:
    figure = require("matplotlib.figure", "plots").Figure(figsize=(5.2, 3.2), layout="constrained")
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


def _bars(title: str, summaries: list[Figures], table: str, figure: str, scale: float) -> Plot:
    def name(entry: Figures) -> str:
        return spoken(entry.get("name") or entry["position"])

    axes, width, handles = _axes(), 0.8 / len(summaries), []
    names = list(dict.fromkeys(name(entry) for summary in summaries for entry in summary[table]))
    for number, summary in enumerate(summaries):
        entries = summary[table]
        intervals = [(e[f"{figure}_ci"] or [e[figure]] * 2, e[figure]) for e in entries]
        errors = [[scale * abs(ends[end] - value) for ends, value in intervals] for end in (0, 1)]
        places = [names.index(name(entry)) - 0.4 + (number + 0.5) * width for entry in entries]
        heights = [scale * entry[figure] for entry in entries]
        handles.append(axes.bar(places, heights, width, yerr=errors, capsize=3))
    axes.set_xticks(
        range(len(names)), [label[:24] for label in names], rotation=25 * (len(names) > 4)
    )
    return _picture(title, axes, [summary["game"] for summary in summaries], handles)


def _spread(title: str, runs: list[Run], counts: list[Counter[int]]) -> Plot:
    axes, handles = _axes(), []
    values = [value for counter in counts for value in counter] or [0]
    step = (max(values) - min(values)) // 40 + 1
    edges = [edge - 0.5 for edge in range(min(values) - 2 * step, max(values) + 3 * step + 1, step)]
    for counter in counts:
        shares = [100 * count / counter.total() for count in counter.values()]
        *_, patches = axes.hist(list(counter), edges, weights=shares, alpha=0.9 / len(runs) ** 0.7)
        handles.append(patches[0])
    return _picture(title, axes, [run.title for run in runs], handles)
