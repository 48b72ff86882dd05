"""A tiny game whose cards come from a list, and what it makes of them."""

import json
from pathlib import Path

import openpyxl

import interpreter
from interpreter.game import load_text

from ..helpers import write_exactly, zone

RULES = """\
format: 1
name: Tiny
players: 1
zones: {hand: {each: player, seen_by: owner}, deck: {seen_by: all}}
actions: {lay: {label: "lay {card}", pick: {card: deck}, do: [{move: card, to: hand}, STEP]}}
play: [{turns: lay}]
scoring: {points: {n: "SCORE"}}
components:
  cards:
    start: deck
    list: LIST
"""


def rules(cards, listed="cards.csv", score="0", more="", step="{say: Laid}"):
    write_exactly("cards.csv" if "{" in listed else listed, cards)
    text = RULES.replace("LIST", listed).replace("STEP", step)
    write_exactly("game.yaml", text.replace('"SCORE"', json.dumps(score)) + more)
    return Path("game.yaml").absolute()


def deck(path):
    """The pieces, which must be the same in a save of the game."""
    game = interpreter.load(path)
    pieces, saved = (zone(g.start().view(0), "deck") for g in (game, load_text(game.text, {})))
    assert pieces == saved
    return pieces


def labels(path):
    return [piece["label"] for piece in deck(path)]


def score(path):
    game = interpreter.load(path)
    assert load_text(game.text, {}).start().scores == game.start().scores
    return game.start().scores[0]


def warnings(path):
    return [warning.message for warning in interpreter.load(path).warnings]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save("cards.xlsx")
    return book
