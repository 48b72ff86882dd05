"""A rule sheet and pieces to cut out, as one HTML page for printing."""

import base64
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from ..game import Game
from ..rulebook.book import Rulebook
from ..rulebook.box import Box
from ..runtime.core.layout import PieceInfo
from ..runtime.views.visible_values import describe_piece
from ..source.base.pictures import BadPicture, read_picture
from ..source.base.problems import Problem
from ..typed.declarations import Face
from ..words.text import player_range
from .cards import Designer, templates

PAPER = {"a4": (210, 297), "letter": (215.9, 279.4)}
# How many of each shape go across and down a page.
_GRIDS = {"card": (3, 3), "token": (6, 8)}
_LINES_A_CARD = 13


class Cutout(NamedTuple):
    face: Markup
    back: Markup


class Page(NamedTuple):
    columns: int
    rows: int
    cutouts: list[Cutout]


class Printout(NamedTuple):
    html: str
    cards: int
    tokens: int
    warnings: list[Problem]


class _Pictures:
    """Each is in the page once, as a style, however many pieces show it."""

    def __init__(self, paths: dict[str, Path]) -> None:
        self.paths = paths
        self.addresses: dict[Path, str] = {}

    def __call__(self, key: str) -> Markup | None:
        if (path := self.paths.get(key)) and path not in self.addresses:
            with suppress(BadPicture):  # it has changed since the rules were checked
                data, media_type = read_picture(path)
                self.addresses[path] = f"data:{media_type};base64,{base64.b64encode(data).decode()}"
        if path not in self.addresses:
            return None
        return Markup('<img class="picture-{}" alt="">').format(list(self.addresses).index(path))


def printout(game: Game, players: int | None, paper: str, one_each: bool = False) -> Printout:
    pictures = _Pictures(game.rules.pictures)
    book, needed = Rulebook(game, players), _needed(game, players, one_each)
    cutouts, warnings = _cutouts(book.box, Designer(game, pictures), needed)
    pages = [
        Page(columns, rows, cutouts[shape][start : start + columns * rows])
        for shape, (columns, rows) in _GRIDS.items()
        for start in range(0, len(cutouts[shape]), columns * rows)
    ]
    sections, template = book.sections(), templates().get_template("paper.html")
    html = template.render(
        name=game.name,
        credit=game.merged.document.text("credit"),
        players=player_range(book.counts),
        sections=sections,
        has_changes=any(
            entry.changed or any(line.changed for line in entry.lines)
            for section in sections
            for entry in section.entries
        ),
        pages=pages,
        pictures=pictures.addresses.values(),
        paper=PAPER[paper],
    )
    return Printout(html, len(cutouts["card"]), len(cutouts["token"]), warnings)


def _needed(game: Game, players: int | None, one_each: bool) -> list[tuple[Face, PieceInfo, int]]:
    """How many of each face, for each owner, serve that many players, or any number."""
    faces = {(c.name, face.name): face for c in game.rules.components for face in c.faces}
    needed: Counter[tuple[Face, int | None]] = Counter()
    infos: dict[tuple[Face, int | None], PieceInfo] = {}
    for count in game.player_counts if players is None else [players]:
        pieces = [piece for piece in game.program(count).layout.pieces if not piece.sides]
        keys = [(faces[piece.kind, piece.name], piece.owner) for piece in pieces]
        needed |= Counter(keys)
        infos.update(zip(keys, pieces, strict=True))
    order = {face: number for number, face in enumerate(faces.values())}
    keys = sorted(needed, key=lambda key: (key[1] or 0, order[key[0]]))
    if one_each:
        return [(face, infos[face, owner], 1) for face, owner in keys if not owner]
    return [(key[0], infos[key], needed[key]) for key in keys]


def _cutouts(
    box: Box, designer: Designer, needed: list[tuple[Face, PieceInfo, int]]
) -> tuple[dict[str, list[Cutout]], list[Problem]]:
    cutouts: dict[str, list[Cutout]] = {shape: [] for shape in _GRIDS}
    sheets: dict[tuple[str, int | None], list[str]] = {}
    game, warnings = box.game, {}
    for face, info, copies in needed:
        if face.component.shape == "line":
            sheets.setdefault((info.kind, info.owner), []).extend([face.label] * copies)
            continue
        piece: dict[str, Any] = describe_piece(info) | {"text": box.text(face)}
        if not designer.fits(piece):
            message = f"the words on '{face.name}' do not fit on a card, and are cut short"
            hint = "Shorten them. The rule sheet has them in full."
            warnings[face] = Problem("long-text", message, face.place, hint, "warning")
        is_changed = any(map(game.merged.from_variant, [face.place, *face.places.values()]))
        foot = " ".join(filter(None, [_set_name(info.owner), "★" * is_changed]))
        name = " · ".join([game.name[:60], *[info.back[:40]] * (info.back != "card")])
        cutout = Cutout(designer.html(piece, foot), designer.html({"back": info.back}, name))
        cutouts[face.component.shape] += [cutout] * copies
    for (_, owner), lines in sheets.items():
        for start in range(0, len(lines), _LINES_A_CARD):
            sheet = designer.score_sheet(lines[start : start + _LINES_A_CARD], _set_name(owner))
            cutouts["card"].append(Cutout(sheet, Markup()))
    return cutouts, list(warnings.values())


def _set_name(owner: int | None) -> str:
    return "" if owner is None else f"Set {owner + 1}"
