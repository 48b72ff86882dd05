"""A summary's figures as tables of text, for the terminal and the report."""

from typing import Any

from ..language.values import spoken
from ..runtime.wording import Table, counted, listing
from .ledger import LEAD_GAMES

ASSOCIATION = (
    "How often its user wins is an association, not a cause: winners may just get it more."
)
Figures = dict[str, Any]


def _cell(figures: Figures, name: str) -> str:
    if figures[name] is None:
        return "–"
    if figures[f"{name}_ci"] is None:
        return f"{figures[name]:.2f}"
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


def _usage(title: str, entries: list[Figures], most: int | None, partners: bool) -> Table:
    note = ASSOCIATION
    if not any(entry["uses_per_game"] for entry in entries):
        entries = []
    if most and len(entries) > most:
        ranked = sorted(entries, key=lambda entry: -(entry["user_side_win_rate"] or 0))
        ranked = [entry for entry in ranked if entry["user_side_win_rate"] is not None]
        note += f" These are the two ends of {len(entries)}; --json and --report have them all."
        entries = ranked[: most // 2] + ranked[most // 2 :][-most // 2 :]
    rows = _rows(entries, "used_rate", "user_side_win_rate")
    for row, entry in zip(rows, entries, strict=True):
        row.insert(1, f"{entry['uses_per_game']:.2f}")
    wins = "its user's side wins" if partners else "its user wins"
    return Table(title, ["", "uses a game", "games with it", wins], rows, note)


def has_partners(summary: Figures) -> bool:
    return len(summary["sides"]) < len(summary["seats"])


def _side_name(side: Figures, seats: list[Figures]) -> str:
    return listing([f"{seats[seat]['name']} ({seats[seat]['bot']})" for seat in side["seats"]])


def summary_tables(summary: Figures, most_cards: int | None = None) -> list[Table]:
    """Partners win and score as one, so the figures are those of sides."""
    if not summary["finished"]:
        return []
    partners = has_partners(summary)
    sides = [side | {"name": _side_name(side, summary["seats"])} for side in summary["sides"]]
    order = [place | {"name": _position(place["position"])} for place in summary["turn_order"]]
    shape = {
        "decisions a game": "mean_decisions",
        "choices a decision": "mean_choices",
        "lead changes a game": "mean_lead_changes",
    }
    if summary["wins_by_rule"]:
        shape["games that nobody wins"] = "no_winner_rate"
    else:
        shape["tied games"] = "tie_rate"
    sampled = f"Lead changes are from the first {LEAD_GAMES:,} games." * (
        summary["games"] > LEAD_GAMES
    )
    tables = [
        Table(
            "Sides" if partners else "Seats",
            ["", "wins", "score"],
            _rows(sides, "win_rate", "mean_score"),
        ),
        Table(
            "Bots",
            ["", "its side wins" if partners else "wins a seat", "score"],
            _rows(summary["bots"], "side_win_rate", "mean_score"),
        ),
        Table(
            "Who starts",
            ["", "its side wins" if partners else "wins"],
            _rows(order, "side_win_rate"),
        ),
        Table(
            "Sources of points",
            ["", "a side" if partners else "a seat"],
            _rows(_spoken(summary["sources"]), "mean_side_points"),
        ),
        Table("The game", ["", ""], [[k, _cell(summary, v)] for k, v in shape.items()], sampled),
        _usage("Actions", _spoken(summary["actions"]), None, partners),
        _usage("Cards picked", summary["cards"], most_cards, partners),
    ]
    return [table for table in tables if table.rows]


def _mean_score(summary: Figures) -> str:
    scores = [side["mean_score"] for side in summary["sides"]]
    return f"{sum(scores) / len(scores):.2f}" if summary["finished"] else "–"


def sweep_table(summaries: list[Figures]) -> Table:
    rows = [
        [
            summary["game"],
            _cell(summary["turn_order"][0], "side_win_rate"),
            _mean_score(summary),
            _cell(summary, "tie_rate"),
            _cell(summary, "mean_decisions"),
            _cell(summary, "mean_lead_changes"),
            *(_cell(bot, "side_win_rate") for bot in summary["bots"]),
        ]
        for summary in summaries
    ]
    bots = [f"{bot['name']} wins" for bot in summaries[0]["bots"]]
    return Table(
        "Sweep", ["", "starter wins", "score", "ties", "decisions", "lead changes", *bots], rows
    )


def headline(summary: Figures) -> str:
    games = "1 game" if summary["games"] == 1 else f"{summary['games']:,} games"
    text = f"{games}, {counted(summary['players'], 'player')}, seed {summary['seed']}"
    if summary["finished"] < summary["games"]:
        text += f"; {summary['failed']:,} failed and {summary['cut_off']:,} were cut off"
        if summary["finished"]:
            text += f", so the figures are from the other {summary['finished']:,}"
    if summary["given_up"]:
        text += "; stopped early, because they all went wrong in the same way"
    if summary["interrupted"]:
        text += "; stopped early"
    return text + (". Intervals are 95%." if summary["finished"] else ". There are no figures.")


def headlines(summaries: list[Figures]) -> list[str]:
    """One line if the runs all went alike, and else one for each, under its name."""
    lines = list(map(headline, summaries))
    if len(set(lines)) == 1:
        return lines[:1]
    return [f"{summary['game']}: {line}" for summary, line in zip(summaries, lines, strict=True)]
