"""Draws a seat's view of the table in the terminal."""

from collections import Counter
from collections.abc import Collection
from itertools import groupby
from typing import Any

from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from ..language.symbols.values import spoken
from ..rulebook.outcome import Outcome
from ..words.text import FigureTable, counted, listing, number_text, sentences
from .screen import Screen, text

View = dict[str, Any]
Piece = dict[str, Any]
_INKS = {
    "black": "",
    "purple": "magenta",
    "orange": "dark_orange",
    "grey": "bright_black",
    "blue": "bright_blue",
}
# In pieces, and in letters.
_LONGEST_ROW, _WIDEST_ROW = 60, 70
# Of more numbered zones than this, the empty ones are left out.
_EMPTY_ZONES = 10


def label_text(piece: Piece) -> Text:
    return text(piece["label"], f"bold {_INKS.get(piece['colour'], piece['colour'])}")


def present_values(piece: Piece) -> list[str]:
    """Those that are worked out, or that differ from what is printed."""
    words = []
    for name, now in piece.get("now", {}).items():
        fact = piece["printed"].get(name)
        was = f" instead of {fact['text']}" if fact else ""
        words.append(f"{fact['heading'] if fact else spoken(name)} {now['text']}{was}")
    return words


def details(piece: Piece) -> str:
    printed = (fact for name, fact in piece["printed"].items() if name not in piece.get("now", ()))
    facts = [*present_values(piece), *(f"{fact['heading']} {fact['text']}" for fact in printed)]
    return sentences(", ".join(facts), piece["text"])


def piece_text(piece: Piece, count: int = 1) -> Text:
    state = "; ".join(filter(None, [piece.get("status"), piece.get("hint")]))
    state_text = text(f" <{state}>" * bool(state), "yellow")
    if "back" in piece:
        return Text.assemble(text("??", "dim"), state_text)
    more, times = details(piece), f" × {count}" * (count > 1)
    return Text.assemble(
        label_text(piece), times, state_text, text(f" ({more})" * bool(more), "dim")
    )


def _grouped(pieces: list[Piece]) -> list[Text]:
    """Those that are alike and lie together are given once. Dice are easier to read one by one."""
    words = []
    for piece, group in groupby(pieces):
        count = len(list(group))
        if "host" in piece.get("state", ()) and not details(piece):
            continue  # its host names it
        if "hint" in piece or "face" in piece:
            words += [piece_text(piece)] * count
        elif "back" in piece:
            words.append(text(counted(count, f"hidden {piece['back']}"), "dim"))
        else:
            words.append(piece_text(piece, count))
    return words


def _pile(pieces: list[Piece]) -> Text:
    if all(piece == pieces[-1] for piece in pieces):
        return piece_text(pieces[-1], len(pieces))
    return Text.assemble(piece_text(pieces[-1]), text(f" on top of {len(pieces) - 1} more", "dim"))


def zone_text(zone: View, roomy: bool = False, whole: bool = False) -> Text:
    """Unless it is shown `whole`, a pile shows only its top, and a long row only its end."""
    pieces: list[Piece] = zone["pieces"]
    if not pieces:
        return text("empty", "dim")
    if zone["layout"] == "grid":
        cells = [
            Text.assemble(text(f"{n:>2}: ", "dim"), piece_text(p)) for n, p in enumerate(pieces, 1)
        ]
        width, step = max(cell.cell_len for cell in cells), zone["columns"]
        if step >= len(cells) and (width + 2) * len(cells) > _WIDEST_ROW:
            step = 1
        for cell in cells:
            cell.pad_right(width - cell.cell_len)
        return Text("\n").join(
            Text("  ").join(cells[n : n + step]) for n in range(0, len(cells), step)
        )
    seen, lead = [piece for piece in pieces if "back" not in piece], ""
    if zone["piles"]:
        piles = [[pieces[place] for place in pile] for pile in zone["piles"]]
        words = [word for pile in piles for word in (_grouped(pile) if whole else [_pile(pile)])]
    elif zone["layout"] == "pile" and not whole and "back" not in pieces[-1]:
        words = [_pile(pieces)]
    elif zone["layout"] == "pile" and 0 < len(seen) < len(pieces):
        words, lead = _grouped(pieces[::-1]), "from the top: "
    elif seen or any("hint" in piece for piece in pieces):
        words = _grouped(pieces)
    else:
        backs = Counter(piece["back"] for piece in pieces)
        words = [text(counted(count, f"hidden {back}"), "dim") for back, count in backs.items()]
    if len(words) > _LONGEST_ROW and not whole:
        words = [*words[-_LONGEST_ROW:], text(f"{len(words) - _LONGEST_ROW} more", "dim")]
    has_much_to_say = any(piece["text"] or "now" in piece for piece in seen)
    if has_much_to_say or (roomy and any(map(details, seen))):
        return Text.assemble(text(lead, "dim"), Text("\n").join(words))
    gap = " " if all(" " not in word.plain for word in words) else ", "
    return Text.assemble(text(lead, "dim"), Text(gap).join(words))


def _with_owners(zone: View, view: View) -> View:
    """Where pieces of several sets may meet, a piece's label says whose it is."""
    pieces, seats = zone["pieces"], view["seats"]
    sets = {(piece["label"], piece["owner"]) for piece in pieces if "back" not in piece}
    labels = Counter(label for label, _ in sets)

    def named(piece: Piece) -> Piece:
        if piece.get("owner") in (None, zone["owner"]):
            return piece
        is_unclear = zone["owner"] is None or labels[piece["label"]] > 1
        whose = f"{seats[piece['owner']]['name']}'s " * is_unclear
        return piece | {"label": whose + piece["label"]}

    return zone | {"pieces": list(map(named, pieces))}


def _holdings(screen: Screen, view: View, owner: int | None, whole: Collection[int]) -> None:
    grid = Grid.grid(padding=(0, 2))
    grid.add_column(style="cyan", no_wrap=True)
    grid.add_column(overflow="fold")
    alike = Counter(zone["name"] for zone in view["zones"])
    for number, zone in enumerate(view["zones"]):
        is_one_of_few = not zone["as_needed"] and alike[zone["name"]] <= _EMPTY_ZONES
        always = owner is None and zone["layout"] == "row" and is_one_of_few
        if zone["owner"] == owner and (zone["pieces"] or always or zone["state"]):
            roomy = owner is not None and owner == view["seat"] and zone["layout"] == "hand"
            state = ", ".join(entry["text"] for entry in zone["state"].values())
            title = text(zone["title"] + f" <{state}>" * bool(state))
            grid.add_row(title, zone_text(_with_owners(zone, view), roomy, number in whole))
    for value in [*(v for v in view["variables"] if not v["quiet"]), *view["shown"]]:
        if value["owner"] == owner and value["text"] != "nothing":
            grid.add_row(text(spoken(value["name"])), text(value["text"]))
    if grid.row_count:
        screen.console.print(Padding(grid, (0, 0, 0, 2), expand=False))


def show_table(
    screen: Screen, view: View, whole: Collection[int] = (), title: str = "Table"
) -> None:
    """`whole` are the zones to show in full. The viewer's own seat comes last, by the prompt."""
    seats, own = view["seats"], view["seat"]
    screen.heading(title)
    _holdings(screen, view, None, whole)
    first = 0 if own is None else own + 1
    for number in [*range(first, len(seats)), *range(first)]:
        seat = seats[number]
        partners = [seats[other]["name"] for other in seat["team"] if other != number]
        notes = [f"with {listing(partners)}"] * bool(partners)
        notes += [f"score {number_text(seat['score'])}"] * bool(seat["points"])
        notes += ["out"] * seat["out"]
        name = text(seat["name"] + " (you)" * (number == own), "bold")
        screen.line(Text.assemble(name, text("  " + ", ".join(notes), "dim")))
        _holdings(screen, view, number, whole)


def show_scores(screen: Screen, view: View, title: str) -> None:
    seats = view["seats"]
    sources, teams = list(seats[0]["points"]), len(seats[0]["team"]) > 1
    rows = [
        [seat["name"], *map(number_text, [*seat["points"].values(), seat["score"]])]
        for seat in seats
    ]
    if sources:
        headings = ["", *map(spoken, sources), "team total" if teams else "total"]
        screen.table(FigureTable(title + " (lowest wins)" * view["lowest_wins"], headings, rows))


def show_result(screen: Screen, view: View, result: Outcome) -> None:
    show_scores(screen, view, "Final score")
    screen.heading(result.headline)
    if result.tie_break:
        screen.line(result.tie_break)
