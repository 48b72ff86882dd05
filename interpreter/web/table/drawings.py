"""Turns views into what a page draws. A page is sent a piece's design when it first sees one."""

from pathlib import Path
from typing import Any

from markupsafe import Markup

from ...game import Game
from ...language.sections.pictures import picture_key
from ...language.symbols.values import spoken
from ...paper.cards import Designer, Piece
from ...runtime.state import State
from ...words.text import plain_text

_ZONE_KEYS = ("name", "title", "owner", "layout", "columns", "in_middle", "as_needed", "piles")
_VIEW_KEYS = ("seat", "seats", "winners", "lowest_wins", "wins_by_rule", "over")


def picture_files(pictures: dict[str, Path]) -> list[Path]:
    """A picture's address is its place in this list."""
    return sorted(set(pictures.values()))


class Drawings:
    """Designs are numbered as this page comes to see them, so a number tells nothing."""

    def __init__(self, game: Game, pictures: dict[str, Path]) -> None:
        numbers = {path: number for number, path in enumerate(picture_files(pictures))}
        self._addresses = {key: f"picture/{numbers[path]}" for key, path in pictures.items()}
        self._designer = Designer(game, self._picture)
        self._numbers: dict[object, int] = {}
        self._unsent: dict[int, dict[str, Any]] = {}

    def _picture(self, key: str) -> Markup | None:
        address = self._addresses.get(key)
        return Markup('<img src="{}" alt="">').format(address) if address else None

    def new_designs(self) -> dict[int, dict[str, Any]]:
        unsent, self._unsent = self._unsent, {}
        return unsent

    def table(self, state: State, view: dict[str, Any]) -> dict[str, Any]:
        variables = [v for v in view["variables"] if not v["quiet"]]
        return {
            **{key: view[key] for key in _VIEW_KEYS},
            "zones": [self._zone(state, index, zone) for index, zone in enumerate(view["zones"])],
            "facts": [
                self._fact(value)
                for value in [*variables, *view["shown"]]
                if value["text"] != "nothing" and value["value"] is not False
            ],
            "rolls": [{"seat": r["seat"], "die": self.die(r["face"])} for r in view["rolls"]],
        }

    def _zone(self, state: State, index: int, zone: dict[str, Any]) -> dict[str, Any]:
        hosts, first_host, here = {}, state.layout.first_host, state.zones[index]
        if first_host >= 0 and state.layout.zones[index].is_open:
            for place, piece in enumerate(here):
                is_seen = zone["pieces"][place].get("state", {}).get("host", {}).get("value")
                if is_seen and (host := state.slots[first_host + piece]) in here:
                    hosts[place] = here.index(host)
        return {
            **{key: zone[key] for key in _ZONE_KEYS},
            "pieces": list(map(self._piece, zone["pieces"])),
            "state": [entry["text"] for entry in zone["state"].values()],
            "hosts": hosts,
        }

    def _fact(self, value: dict[str, Any]) -> dict[str, Any]:
        fact = {"name": spoken(value["name"]), "owner": value["owner"], "text": value["text"]}
        held = value["value"]
        if value.get("dice"):
            fact["dice"] = list(map(self.die, held if isinstance(held, list) else [held]))
        elif held is True:
            fact["text"] = ""
        elif isinstance(held, str):
            fact["picture"] = self._addresses.get(picture_key("word", held))
        return fact

    def _number(self, key: object) -> tuple[int, bool]:
        is_new = key not in self._numbers
        return self._numbers.setdefault(key, len(self._numbers)), is_new

    def die(self, face: Any) -> int:
        """None is one that is hidden."""
        number, is_new = self._number(repr(face))
        if is_new:
            label = "?" if face is None else plain_text(face)
            words = "hidden die" if face is None else f"die showing {label}"
            self._unsent[number] = {"html": self._designer.die(face, label), "words": words}
        return number

    def _piece(self, piece: Piece) -> int:
        keys = ("back", "kind", "name", "owner", "label", "status", "hint")
        number, is_new = self._number((*map(piece.get, keys), str(piece.get("now"))))
        if is_new:
            # A page shows what is attached by where it lies.
            state = [e["text"] for name, e in piece.get("state", {}).items() if name != "host"]
            if self._designer.shape(piece) == "line" and len(state) == 1:
                state = [state[0].rpartition(" ")[2]]  # a score sheet has room for just a number
            self._unsent[number] = {
                "html": self._designer.html({**piece, "status": ", ".join(state)}),
                "words": self._designer.words(piece),
                "shape": self._designer.shape(piece),
                "hidden": "back" in piece,
                "hinted": "hint" in piece,
                "text": piece.get("text", ""),
                # What it stays while its state changes.
                "identity": piece.get("back") or f"{piece['name']} {piece['owner']}",
            }
        return number
