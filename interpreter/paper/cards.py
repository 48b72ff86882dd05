"""The one design of a piece, as HTML that cards.css styles for the screen and for paper."""

import re
import textwrap
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from ..game import Game
from ..language.sections.pictures import picture_key
from ..language.symbols.values import spoken

# A piece as a view gives it.
Piece = Mapping[str, Any]
_SETS, _INKS = 8, 7
_RANK_AND_SUIT = re.compile(r"(\d{1,2}|[A-Z])([♠♥♦♣])")
_NUMBERED = re.compile(r"(?:(.*) )?(\d{1,3})", re.DOTALL)
# Each pip as its column, from a to c, and its row, from 0 at the top to 8.
_PIPS = {
    "2": "b0 b8",
    "3": "b0 b4 b8",
    "4": "a0 c0 a8 c8",
    "5": "a0 c0 b4 a8 c8",
    "6": "a0 c0 a4 c4 a8 c8",
    "7": "a0 c0 b2 a4 c4 a8 c8",
    "8": "a0 c0 b2 a4 c4 b6 a8 c8",
    "9": "a0 c0 a3 c3 b4 a5 c5 a8 c8",
    "10": "a0 c0 b1 a3 c3 a5 c5 b7 a8 c8",
}
_SPOTS = ("b4", "c0 a8", "c0 b4 a8", _PIPS["4"], _PIPS["5"], _PIPS["6"])
# The room for words on a 63 × 88 mm card, and the type sizes of cards.css, all in millimetres.
_WIDTH, _HEIGHT, _PICTURE = 52, 68, 22
_SIZES = (4.2, 3.7, 3.2, 2.8, 2.4)
# The mean width of a letter and the height of a line, as shares of the type size. They err large.
_LETTER, _LINE = 0.62, 1.3
_TITLE_SIZE = 5.5


class Fact(NamedTuple):
    heading: str
    text: str
    picture: Markup | None = None
    # Whether it is worked out, or differs from what is printed.
    is_present: bool = False


@cache
def templates() -> Environment:
    return Environment(loader=PackageLoader("interpreter.paper", "."), autoescape=True)


class Designer:
    """`picture` gives the <img> for a key of language/sections/pictures.py, or None."""

    def __init__(self, game: Game, picture: Callable[[str], Markup | None]) -> None:
        self.picture = picture
        components = game.rules.components
        self._shapes = {component.name: component.shape for component in components}
        self._back_shapes = {c.back: c.shape for c in reversed(components)}
        self._backs = list(dict.fromkeys(component.back for component in components))
        # Where the author has given no colours, each name gets one, to be known by at a glance.
        self._inks = {
            (component.name, face.name): f"ink-{number % _INKS}"
            for component in components
            if not any(face.colour for face in component.faces)
            for number, face in enumerate(component.faces)
        }
        self._macros: Any = templates().get_template("cards.html").module

    def shape(self, piece: Piece) -> str:
        if "back" in piece:
            return self._back_shapes[piece["back"]]
        return "die" if "face" in piece else self._shapes[piece["kind"]]

    def html(self, piece: Piece, foot: str = "") -> Markup:
        """`foot` is small print, which only paper has."""
        if "back" in piece:
            picture = self.picture(picture_key("back", piece["back"]))
            number = self._backs.index(piece["back"]) % 4
            return Markup(
                self._macros.back(self.shape(piece), number, picture, _state(piece), foot)
            )
        if "face" in piece:
            return self.die(piece["face"], piece["label"], _state(piece))
        return self._face(piece, foot)

    def die(self, face: Any, label: str, state: str = "") -> Markup:
        spots = _SPOTS[face - 1].split() if type(face) is int and 1 <= face <= 6 else []
        return Markup(self._macros.die(spots, label, state))

    def score_sheet(self, labels: list[str], foot: str) -> Markup:
        return Markup(self._macros.score_sheet(labels, foot))

    def _art(self, piece: Piece) -> Markup | None:
        return self.picture(picture_key("piece", piece["kind"], piece["name"]))

    def _face(self, piece: Piece, foot: str) -> Markup:
        label, facts, art = piece["label"], self.facts(piece), self._art(piece)
        classes = [self.shape(piece), piece["colour"]]
        classes += [] if piece["owner"] is None else ["in-set", f"set-{piece['owner'] % _SETS}"]
        is_plain = not (facts or piece["text"]) and self.shape(piece) == "card"
        parts = {"classes": " ".join(classes), "state": _state(piece), "foot": foot}
        if is_plain and not art and (found := _RANK_AND_SUIT.fullmatch(label)):
            pips = _PIPS.get(found[1], "").split()
            return Markup(self._macros.playing_card(found[1], found[2], pips, **parts))
        if is_plain and (found := _NUMBERED.fullmatch(label)):
            return Markup(self._macros.numbered(found[1] or "", found[2], art, **parts))
        if not art:
            parts["classes"] += f" {self._inks.get((piece['kind'], piece['name']), '')}"
        size = self._size(piece)
        size = len(_SIZES) - 1 if size is None else size
        longest = max(map(len, label.split()), default=0)
        return Markup(self._macros.worded(label, longest, art, facts, piece["text"], size, **parts))

    def facts(self, piece: Piece) -> list[Fact]:
        """What is printed, with the present values in place of those that have changed."""
        printed, now = piece["printed"], piece.get("now", {})
        return [
            Fact(
                printed[name]["heading"] if name in printed else spoken(name),
                (now.get(name) or printed[name])["text"],
                self.picture(picture_key("heading", piece["kind"], name)),
                name in now,
            )
            for name in printed | now
        ]

    def words(self, piece: Piece) -> str:
        """All that it shows, for those who cannot see it."""
        if "back" in piece:
            parts = [f"hidden {piece['back']}"]
        elif "face" in piece:
            parts = [f"die showing {piece['label']}"]
        else:
            facts = [f"{fact.heading} {fact.text}" for fact in self.facts(piece)]
            parts = [piece["label"], *facts, piece["text"]]
        return ", ".join(filter(None, [*parts, _state(piece)]))

    def fits(self, piece: Piece) -> bool:
        return self._size(piece) is not None

    def _size(self, piece: Piece) -> int | None:
        """The number of the largest type at which its words fit on paper, if there is one."""
        title = _lines(piece["label"], _TITLE_SIZE * 1.15) * _TITLE_SIZE * _LINE
        room, facts = _HEIGHT - title - _PICTURE * bool(self._art(piece)), self.facts(piece)
        texts = [piece["text"], *(f"{fact.heading}  {fact.text}" for fact in facts)]
        for number, size in enumerate(_SIZES):
            lines = sum(_lines(text, size) for text in texts) + 0.4 * len(facts)
            if lines * size * _LINE <= room:
                return number
        return None


def _state(piece: Piece) -> str:
    return "; ".join(filter(None, [piece.get("status"), piece.get("hint")]))


def _lines(text: str, size: float) -> int:
    # Capitals and letters of other scripts run wider.
    wide = sum(letter.isupper() + 2 * (ord(letter) > 0x2E7F) for letter in text) / max(len(text), 1)
    width = max(int(_WIDTH / (size * (_LETTER + 0.3 * wide))), 1)
    # A browser starts an overlong word on a line of its own.
    broken = re.sub(rf"(\S{{{width}}})", r"\1 ", text)
    return sum(len(textwrap.wrap(line, width)) or 1 for line in broken.splitlines())
