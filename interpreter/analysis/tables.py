"""A summary's figures as tables of text, for the terminal and the report."""

from typing import Any

from ..language.values import spoken
from ..runtime.wording import Table
from .batch import LEAD_GAMES

ASSOCIATION = (
    "How often its user wins is an association, not a cause: winners may just get it more."
)
Figures = dict[str, Any]


def _cell(figures: Figures, name: str) -> str:
    if figures[name] is None:
        return "–"
    value, (low, high) = figures[name], figures[f"{name}_ci"]
    if name.endswith("rate"):
        return f"{value:.1%} ({100 * low:.1f}–{100 * high:.1f})"
    return f"{value:.2f} ± {(high - low) / 2:.2f}"


def _rows(entries: list[Figures], *names: str) -> list[list[str]]:
    return [[entry["name"], *(_cell(entry, name) for name in names)] for entry in entries]


def _spoken(entries: list[Figures]) -> list[Figures]:
    return [entry | {"name": spoken(entry["name"])} for entry in entries]


def _position(number: int) -> str:
    return "starts" if number == 1 else f"{number - 1} after the starter"


def _usage(title: str, entries: list[Figures], most: int | None) -> Table:
    note = ASSOCIATION
    if not any(entry["uses_per_game"] for entry in entries):
        entries = []
    if most and len(entries) > most:
        ranked = sorted(entries, key=lambda entry: -(entry["user_win_rate"] or 0))
        ranked = [entry for entry in ranked if entry["user_win_rate"] is not None]
        note += f" These are the two ends of {len(entries)}; --json and --report have them all."
        entries = ranked[: most // 2] + ranked[most // 2 :][-most // 2 :]
    rows = _rows(entries, "used_rate", "user_win_rate")
    for row, entry in zip(rows, entries, strict=True):
        row.insert(1, f"{entry['uses_per_game']:.2f}")
    return Table(title, ["", "uses a game", "games with it", "its user wins"], rows, note)


def summary_tables(summary: Figures, most_cards: int | None = None) -> list[Table]:
    seats = [seat | {"name": f"{seat['name']} ({seat['bot']})"} for seat in summary["seats"]]
    order = [place | {"name": _position(place["position"])} for place in summary["turn_order"]]
    shape = {
        "decisions a game": "mean_decisions",
        "choices a decision": "mean_choices",
        "lead changes a game": "mean_lead_changes",
        "tied games": "tie_rate",
    }
    sampled = f"Lead changes are from the first {LEAD_GAMES:,} games." * (
        summary["games"] > LEAD_GAMES
    )
    tables = [
        Table("Seats", ["", "wins", "score"], _rows(seats, "win_rate", "mean_score")),
        Table(
            "Bots", ["", "wins a seat", "score"], _rows(summary["bots"], "win_rate", "mean_score")
        ),
        Table("Who starts", ["", "wins"], _rows(order, "win_rate")),
        Table(
            "Sources of points", ["", "a seat"], _rows(_spoken(summary["sources"]), "mean_points")
        ),
        Table("The game", ["", ""], [[k, _cell(summary, v)] for k, v in shape.items()], sampled),
        _usage("Actions", _spoken(summary["actions"]), None),
        _usage("Cards picked", summary["cards"], most_cards),
    ]
    return [table for table in tables if table.rows and summary["finished"]]


def sweep_table(summaries: list[Figures]) -> Table:
    rows = [
        [
            summary["game"],
            _cell(summary["turn_order"][0], "win_rate"),
            f"{sum(seat['mean_score'] for seat in summary['seats']) / len(summary['seats']):.2f}",
            _cell(summary, "tie_rate"),
            _cell(summary, "mean_decisions"),
            _cell(summary, "mean_lead_changes"),
            *(_cell(bot, "win_rate") for bot in summary["bots"]),
        ]
        for summary in summaries
    ]
    bots = [f"{bot['name']} wins" for bot in summaries[0]["bots"]]
    return Table(
        "Sweep", ["", "starter wins", "score", "ties", "decisions", "lead changes", *bots], rows
    )


def headline(summary: Figures) -> str:
    text = f"{summary['games']:,} games, {summary['players']} players, seed {summary['seed']}"
    if summary["finished"] < summary["games"]:
        text += f"; {summary['failed']:,} failed and {summary['cut_off']:,} were cut off"
        text += f", so the figures are from the other {summary['finished']:,}"
    return text + ("; stopped early" if summary["interrupted"] else "") + ". Intervals are 95%."
