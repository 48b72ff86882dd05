"""A rule sheet and cards to cut out, as one HTML page for printing."""

import re
import textwrap
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from jinja2 import Environment, PackageLoader

from ..game import Game
from ..lower.tables import printed
from ..source.problems import Problem
from ..typed.declarations import Face
from .rulebook import face_text, player_range, rulebook

PAPER = {"a4": (210, 297), "letter": (215.9, 279.4)}
_A_PAGE, _A_ROW = 9, 3
# The room for words on a 63 × 88 mm card, and the type sizes to try, all in millimetres.
_WIDTH, _HEIGHT = 53, 68
_SIZES = (4.2, 3.7, 3.2, 2.8, 2.4)
# The mean width of a letter and the height of a line, as shares of the type size. They err large.
_LETTER, _LINE = 0.62, 1.3
_TITLE_SIZE = 5.5


@dataclass
class Card:
    label: str
    facts: list[tuple[str, str]]
    text: str
    colour: str
    back: str
    owner: str
    changed: bool
    size: float = _SIZES[-1]

    @property
    def emblem(self) -> str:
        """What to print large on a card that has nothing else: a short label, or its number."""
        last = self.label.rpartition(" ")[2]
        return last if len(last) <= 3 and (last == self.label or last.isdigit()) else ""


class Printout(NamedTuple):
    html: str
    cards: int
    warnings: list[Problem]


def printout(game: Game, players: int | None, paper: str) -> Printout:
    cards, warnings = [], {}
    for (face, owner), copies in _needed(game, players).items():
        if face.sides:
            continue
        card = _card(game, face, owner)
        if not _fit(card):
            message = f"the words on '{face.name}' do not fit on a card, and are cut short"
            hint = "Shorten them. The rule sheet has them in full."
            warnings[face] = Problem("long-text", message, face.place, hint, "warning")
        cards += [card] * copies
    pages = [cards[start : start + _A_PAGE] for start in range(0, len(cards), _A_PAGE)]
    document, sections = game.merged.document, rulebook(game)
    templates = Environment(loader=PackageLoader("interpreter.export", "."), autoescape=True)
    html = templates.get_template("paper.html").render(
        name=game.name,
        about=document.text("about"),
        credit=document.text("credit"),
        players=player_range(game),
        sections=sections,
        has_changes=any(
            entry.changed or any(line.changed for line in entry.lines)
            for section in sections
            for entry in section.entries
        ),
        pages=pages,
        a_row=_A_ROW,
        paper=PAPER[paper],
    )
    return Printout(html, len(cards), list(warnings.values()))


def _needed(game: Game, players: int | None) -> Counter[tuple[Face, int | None]]:
    """How many of each face, for each owner, serve that many players, or any number."""
    faces = {(c.name, face.name): face for c in game.rules.components for face in c.faces}
    needed: Counter[tuple[Face, int | None]] = Counter()
    for count in game.player_counts if players is None else [players]:
        pieces = game.program(count).layout.pieces
        needed |= Counter((faces[piece.kind, piece.name], piece.owner) for piece in pieces)
    order = {face: number for number, face in enumerate(faces.values())}
    return Counter(dict(sorted(needed.items(), key=lambda e: (e[0][1] or 0, order[e[0][0]]))))


def _card(game: Game, face: Face, owner: int | None) -> Card:
    shown = [name for name in face.component.shows if name in face.attributes]
    return Card(
        label=face.label,
        facts=[printed(face, name) for name in shown],
        text=face_text(game, face),
        colour=face.colour or "black",
        back=face.component.back,
        owner="" if owner is None else f"Set {owner + 1}",
        changed=any(map(game.merged.from_variant, [face.place, *face.places.values()])),
    )


def _lines(text: str, size: float) -> int:
    # Capitals and letters of other scripts run wider.
    wide = sum(letter.isupper() + 2 * (ord(letter) > 0x2E7F) for letter in text) / max(len(text), 1)
    width = max(int(_WIDTH / (size * (_LETTER + 0.3 * wide))), 1)
    # A browser starts an overlong word on a line of its own.
    broken = re.sub(rf"(\S{{{width}}})", r"\1 ", text)
    return sum(len(textwrap.wrap(line, width)) or 1 for line in broken.splitlines())


def _fit(card: Card) -> bool:
    """Gives the card the largest type at which its words fit, if there is one."""
    room = _HEIGHT - _lines(card.label, _TITLE_SIZE * 1.15) * _TITLE_SIZE * _LINE
    for card.size in _SIZES:
        texts = [card.text, *(f"{name}  {value}" for name, value in card.facts)]
        lines = sum(_lines(text, card.size) for text in texts) + 0.4 * len(card.facts)
        if lines * card.size * _LINE <= room:
            return True
    return False
