"""Draws a seat's view of the table in the terminal."""

from collections import Counter
from itertools import groupby
from typing import Any

from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from ..language.values import spoken
from ..runtime.wording import Table, counted, listing, number_text, sentences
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
_LONGEST_ROW = 60


def label_text(piece: Piece) -> Text:
    return text(piece["label"], f"bold {_INKS.get(piece['colour'], piece['colour'])}")


def details(piece: Piece) -> str:
    facts = [f"{fact['heading']} {fact['text']}" for fact in piece["printed"].values()]
    return sentences(", ".join(facts), piece["text"])


def piece_text(piece: Piece) -> Text:
    if "back" in piece:
        return text("??", "dim")
    more = details(piece)
    return Text.assemble(label_text(piece), text(f" ({more})" * bool(more), "dim"))


def _in_their_places(zone: View) -> Text:
    """A row or pile of which some pieces are known."""
    is_pile, words = zone["layout"] == "pile", list[Text]()
    pieces = zone["pieces"][::-1] if is_pile else zone["pieces"]
    for back, group in groupby(pieces, lambda piece: piece.get("back")):
        alike = list(group)
        words += (
            [text(counted(len(alike), f"hidden {back}"), "dim")] if back else map(piece_text, alike)
        )
    return Text.assemble(text("from the top: " * is_pile, "dim"), Text(", ").join(words))


def _contents(zone: View, roomy: bool, whole_piles: bool) -> Text:
    pieces: list[Piece] = zone["pieces"]
    if zone["layout"] == "grid":
        cells = [
            Text.assemble(text(f"{n:>2}: ", "dim"), piece_text(p)) for n, p in enumerate(pieces, 1)
        ]
        width, step = max(cell.cell_len for cell in cells), zone["columns"]
        for cell in cells:
            cell.pad_right(width - cell.cell_len)
        return Text("\n").join(
            Text("  ").join(cells[n : n + step]) for n in range(0, len(cells), step)
        )
    if (
        zone["layout"] == "pile"
        and not whole_piles
        and len(pieces) > 1
        and "back" not in pieces[-1]
    ):
        return Text.assemble(
            piece_text(pieces[-1]), text(f" on top of {len(pieces) - 1} more", "dim")
        )
    seen = [piece for piece in pieces if "back" not in piece]
    if zone["layout"] != "hand" and 0 < len(seen) < len(pieces) and len(seen) <= _LONGEST_ROW:
        return _in_their_places(zone)
    words = [piece_text(piece) for piece in seen[-_LONGEST_ROW:]]
    words += [text(f"{len(seen) - _LONGEST_ROW} more", "dim")] * (len(seen) > _LONGEST_ROW)
    backs = Counter(piece["back"] for piece in pieces if "back" in piece)
    words += [text(counted(count, f"hidden {back}"), "dim") for back, count in backs.items()]
    if roomy and any(map(details, seen)):
        return Text("\n").join(words)
    gap = " " if all(" " not in word.plain for word in words) else ", "
    return Text(gap).join(words) if words else text("empty", "dim")


def _holdings(screen: Screen, view: View, owner: int | None, whole_piles: bool) -> None:
    grid = Grid.grid(padding=(0, 2))
    grid.add_column(style="cyan", no_wrap=True)
    grid.add_column(overflow="fold")
    for zone in view["zones"]:
        always = owner is None and zone["layout"] == "row" and zone["key"] == zone["name"]
        if zone["owner"] == owner and (zone["pieces"] or always):
            roomy = owner is not None and owner == view["seat"] and zone["layout"] == "hand"
            grid.add_row(text(zone["title"]), _contents(zone, roomy, whole_piles))
    for variable in view["variables"]:
        if variable["owner"] == owner and not variable["quiet"] and variable["text"] != "nothing":
            grid.add_row(text(spoken(variable["name"])), text(variable["text"]))
    if grid.row_count:
        screen.console.print(Padding(grid, (0, 0, 0, 2), expand=False))


def show_table(screen: Screen, view: View, whole_piles: bool = False) -> None:
    """The viewer's own seat comes last, nearest the prompt."""
    seats, own = view["seats"], view["seat"]
    screen.heading("Table")
    _holdings(screen, view, None, whole_piles)
    first = 0 if own is None else own + 1
    for number in [*range(first, len(seats)), *range(first)]:
        seat = seats[number]
        partners = [seats[other]["name"] for other in seat["team"] if other != number]
        notes = [f"with {listing(partners)}"] * bool(partners)
        notes += [f"score {number_text(seat['score'])}"] * bool(seat["points"])
        name = text(seat["name"] + " (you)" * (number == own), "bold")
        screen.line(Text.assemble(name, text("  " + ", ".join(notes), "dim")))
        _holdings(screen, view, number, whole_piles)


def show_result(screen: Screen, view: View) -> None:
    seats = view["seats"]
    sources, teams = list(seats[0]["points"]), len(seats[0]["team"]) > 1
    rows = [
        [seat["name"], *map(number_text, [*seat["points"].values(), seat["score"]])]
        for seat in seats
    ]
    title = "Final score" + " (lowest wins)" * view["lowest_wins"]
    screen.table(
        Table(title, ["", *map(spoken, sources), "team total" if teams else "total"], rows)
    )
    winners = view["winners"]
    level = sum(seat["score"] == seats[winners[0]]["score"] for seat in seats) > len(winners)
    shared = len(winners) > len(seats[winners[0]]["team"])
    verb = "share the win" if shared else "win" if len(winners) > 1 else "wins"
    names = listing([seats[seat]["name"] for seat in winners])
    screen.heading(f"{names} {verb}{' on the tie-break' * level}.")
