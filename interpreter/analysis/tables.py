"""A summary's figures as tables of text, for the terminal and the report."""

from typing import Any

from ..bots.seats import RANDOM
from ..language.symbols.values import spoken
from ..words.text import FigureTable, counted, listing
from .ledger import LEAD_GAMES
from .uses import pick_name

ASSOCIATION = (
    "How often its user wins is an association, not a cause: winners may just get it more."
)
# A source of points that fewer games than this score is out of the random seats' reach.
_RARE = 0.05
_MEASURES_ACROSS = 3
Figures = dict[str, Any]


def cell(figures: Figures, name: str) -> str:
    if figures[name] is None:
        return "–"
    if figures[f"{name}_ci"] is None:
        return f"{figures[name]:.2f}"
    value, (low, high) = figures[name], figures[f"{name}_ci"]
    if name.endswith("rate"):
        return f"{value:.1%} ({100 * low:.1f}–{100 * high:.1f})"
    return f"{value:.2f} ± {(high - low) / 2:.2f}"


def _rows(entries: list[Figures], *names: str) -> list[list[str]]:
    return [[entry["name"], *(cell(entry, name) for name in names)] for entry in entries]


def _spoken(entries: list[Figures]) -> list[Figures]:
    return [entry | {"name": spoken(entry["name"])} for entry in entries]


def _position(number: int) -> str:
    return "starts" if number == 1 else f"{number - 1} after the starter"


def _two_ends(entries: list[Figures], count: int) -> list[Figures]:
    """By their intervals, or cards that were used once would fill both ends."""
    ranked = sorted(entries, key=lambda entry: -entry["user_side_win_rate_ci"][0])
    worst = sorted(ranked[count:], key=lambda entry: entry["user_side_win_rate_ci"][1])[:count]
    return sorted(ranked[:count] + worst, key=lambda entry: -entry["user_side_win_rate"])


def _usage(title: str, entries: list[Figures], most: int | None, partners: bool) -> FigureTable:
    note = ASSOCIATION
    if not any(entry["uses_per_game"] for entry in entries):
        entries = []
    if most and len(entries) > most:
        note += f" These are the two ends of {len(entries)}; --json and --report have them all."
        entries = _two_ends([entry for entry in entries if entry["uses_per_game"]], most // 2)
    rows = _rows(entries, "used_rate", "user_side_win_rate")
    for row, entry in zip(rows, entries, strict=True):
        row.insert(1, f"{entry['uses_per_game']:.2f}")
    wins = "its user's side wins" if partners else "its user wins"
    return FigureTable(title, ["", "uses a game", "games with it", wins], rows, note)


def _by_action(summary: Figures) -> list[Figures]:
    entries = summary["cards_by_action"]
    picks = list(dict.fromkeys((entry["action"], entry["pick"]) for entry in entries))
    if len(picks) < 2:
        return list(summary["cards"])
    return [e | {"name": pick_name(e["action"], e["pick"], e["name"], picks)} for e in entries]


def _measures_table(summary: Figures) -> FigureTable:
    measures = _spoken(summary["measures"])
    notes = [
        f"Only {measure['games']:,} of the games gave '{measure['name']}' a value."
        for measure in measures
        if measure["games"] < summary["finished"]
    ]
    notes += [
        f"'{measure['name']}' was 0 in every game: check that it counts what you mean."
        for measure in measures
        if measure["mean_ci"] == [0, 0]
    ]
    return FigureTable("Measures", ["", "a game"], _rows(measures, "mean"), " ".join(notes))


def has_partners(summary: Figures) -> bool:
    return len(summary["sides"]) < len(summary["seats"])


def _side_name(side: Figures, seats: list[Figures]) -> str:
    return listing([f"{seats[seat]['name']} ({seats[seat]['bot']})" for seat in side["seats"]])


def summary_tables(summary: Figures, most_cards: int | None = None) -> list[FigureTable]:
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
    if summary["halfway_leader_win_rate"] is not None and len(sides) > 1:
        shape["the halfway leader wins"] = "halfway_leader_win_rate"
    if summary["wins_by_rule"]:
        shape["games that nobody wins"] = "no_winner_rate"
    else:
        shape["tied games"] = "tie_rate"
    sampled = f"Figures on the lead are from the first {LEAD_GAMES:,} games." * (
        summary["games"] > LEAD_GAMES
    )
    tables = [
        FigureTable(
            "Sides" if partners else "Seats",
            ["", "wins", "score"],
            _rows(sides, "win_rate", "mean_score"),
        ),
        FigureTable(
            "Bots",
            ["", "its side wins" if partners else "wins a seat", "score"],
            _rows(summary["bots"], "side_win_rate", "mean_score"),
        ),
        FigureTable(
            "Who starts",
            ["", "its side wins" if partners else "wins"],
            _rows(order, "side_win_rate"),
        ),
        FigureTable(
            "Sources of points",
            ["", "a side" if partners else "a seat"],
            _rows(_spoken(summary["sources"]), "mean_side_points"),
        ),
        FigureTable(
            "The game", ["", ""], [[k, cell(summary, v)] for k, v in shape.items()], sampled
        ),
        _measures_table(summary),
        _usage("Actions", _spoken(summary["actions"]), None, partners),
        _usage("Cards picked", _by_action(summary), most_cards, partners),
    ]
    return [table for table in tables if table.rows]


def _mean_score(summary: Figures) -> str:
    scores = [side["mean_score"] for side in summary["sides"]]
    return f"{sum(scores) / len(scores):.2f}" if summary["finished"] else "–"


def _measure_cell(summary: Figures, name: str) -> str:
    return next((cell(m, "mean") for m in summary["measures"] if m["name"] == name), "–")


def sweep_tables(settings: list[str], summaries: list[Figures]) -> list[FigureTable]:
    """Measures come a few at a time, so that a table fits a terminal."""
    names = list(dict.fromkeys(m["name"] for summary in summaries for m in summary["measures"]))
    tables = [_usual_sweep_table(settings, summaries)]
    for first in range(0, len(names), _MEASURES_ACROSS):
        few = names[first : first + _MEASURES_ACROSS]
        rows = [
            [setting, *(_measure_cell(summary, name) for name in few)]
            for setting, summary in zip(settings, summaries, strict=True)
        ]
        tables.append(FigureTable("Measures", ["", *map(spoken, few)], rows))
    return tables


def _usual_sweep_table(settings: list[str], summaries: list[Figures]) -> FigureTable:
    rows = [
        [
            setting,
            cell(summary["turn_order"][0], "side_win_rate"),
            _mean_score(summary),
            cell(summary, "tie_rate"),
            cell(summary, "mean_decisions"),
            cell(summary, "mean_lead_changes"),
            *(cell(bot, "side_win_rate") for bot in summary["bots"]),
        ]
        for setting, summary in zip(settings, summaries, strict=True)
    ]
    bots = [f"{bot['name']} wins" for bot in summaries[0]["bots"]]
    usual = ["", "starter wins", "score", "ties", "decisions", "lead changes"]
    return FigureTable("Sweep", [*usual, *bots], rows)


def caution(summaries: list[Figures]) -> str:
    """What a report from random seats can miss. Empty for any other."""
    bots = {seat["bot"] for summary in summaries for seat in summary["seats"][: summary["players"]]}
    if bots != {RANDOM} or not any(summary["finished"] for summary in summaries):
        return ""
    sources = [source for summary in summaries for source in summary["sources"]]
    scored = {source["name"] for source in sources if (source["scored_rate"] or 0) >= _RARE}
    rare = [
        spoken(name) for name in dict.fromkeys(s["name"] for s in sources) if name not in scored
    ]
    return (
        "These seats played at random, so the figures can miss whatever takes a plan: a strong "
        "opening, a combination, a bonus. "
        + f"They seldom or never scored for {listing(rare)}. " * bool(rare)
        + "'cardrules balance' measures good play."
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
