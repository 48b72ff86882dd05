"""What a list's rows and columns are is told from their cells, in any language.

LibreOffice 7.4 saved the workbooks in `sheets/`.
"""

import shutil
import zipfile

import pytest

from ..helpers import ROOT, problems_of
from .card_lists import deck, labels, rules, score, warnings, workbook

OTTERS = "Name,Cost,Count\nOtter,2,4\nHeron,3,2\nBeaver,1,3\n"
NINE = ["Otter"] * 4 + ["Heron"] * 2 + ["Beaver"] * 3


def errors(path):
    return [(p.place.line, p.place.column, p.message.split(": ")[-1]) for p in problems_of(path)]


@pytest.mark.parametrize("listed", ["cards.csv", "{file: cards.csv, columns: {Name: label}}"])
@pytest.mark.parametrize("total", [",,\n,,9\n", ",6,9\n", ",2,9\n"])
def test_a_last_row_of_bare_sums_is_not_a_card(listed, total):
    assert labels(rules(OTTERS + total, listed)) == NINE


@pytest.mark.parametrize(
    "total", ["Razem,6,9", "Summe,2,9", "Yhteensä,6,9", "合計,,9", ",,\nÖsszesen,,9"]
)
def test_a_named_row_of_sums_is_told_in_any_language(total):
    assert any("row of totals" in message for _, _, message in errors(rules(OTTERS + total)))


def test_a_row_of_sums_is_told_above_the_cards_too():
    [(row, _, message)] = errors(rules(OTTERS.replace("Otter", "Celkem,,9\nOtter")))
    assert (row, "row of totals" in message) == (2, True)


def test_names_are_not_guessed_where_two_columns_could_hold_them():
    [told] = warnings(rules("Notiz,Karte,Stärke\nneu,König,2\nprüfen,Bär,3\n"))
    assert told == "no column is headed 'name', so the cards are numbered"


def test_a_card_whose_number_happens_to_be_a_sum_is_a_card():
    assert len(deck(rules("Name,Cost\nOtter,1\nHeron,2\nBeaver,3\nStork,6\n"))) == 4


@pytest.mark.parametrize(
    "cards",
    [
        "Nazwa,Koszt,Efekt\nWydra,2,Dobierz dwie karty.\nCzapla,3,Każdy odrzuca jedną kartę.\n",
        "Name,Hinta,Vaikutus\nSaukko,2,Nosta kaksi korttia ja hylkää yksi\nKurki,3,Ota piste.\n",
        "Name,コスト,効果\nカワウソ,2,カードを二枚引く。\nサギ,3,全員が一枚捨てる。\n",
    ],
)
def test_sentences_that_are_not_printed_are_told_in_any_language(cards):
    heading = cards.split("\n")[0].split(",")[2]
    told = f"'{heading}' looks like the cards' text, but is not printed on them"
    assert warnings(rules(cards)) == [told]


def test_a_column_of_tags_is_not_taken_for_text():
    assert not warnings(rules('Name,Tags\nOtter,"wet, cute, small, fast"\nHeron,"tall, grey"\n'))


def test_names_are_found_under_a_heading_in_any_language():
    path = rules("Jméno,Cena\nVydra,2\nVolavka,3\n")
    assert (labels(path), warnings(path)) == (["Vydra", "Volavka"], [])
    assert (
        score(rules("Jméno,Cena\nVydra,2\nBobr,3\n", score="count(deck where name is bobr)")) == 1
    )


def test_a_second_row_of_headings_is_told():
    cards = "Name,Cost,Power\nOtter,2,1\nHeron,3,2\nName of event,When,What\nFlood,1,2\n"
    [told] = warnings(rules(cards))
    assert told.startswith("row 4, column 1: this row looks like the headings of a second table")


def test_headings_that_differ_by_an_emoji_are_two_attributes():
    cards = "Name,Cost🪙,Cost🪵\nMill,3,1\nWell,4,0\n"
    assert score(rules(cards, score="10 * sum(deck.cost_coin) + sum(deck.cost_wood)")) == 71


def test_the_french_for_cost_is_not_taken_for_a_count():
    assert not warnings(rules("Nom,Cout,Force\nLoutre,4,1\nHéron,2,3\nCastor,3,2\n"))


@pytest.mark.parametrize(("heading", "mark"), [("Stück", "x"), ("Počet", ""), ("Кол-во", "")])
def test_counts_are_told_by_their_heading_or_by_cells_such_as_x3(heading, mark):
    [told] = warnings(rules(f"Name,{heading}\nVydra,{mark}3\nBobr,{mark}2\n"))
    assert "looks like a count" in told


def test_a_sheet_that_is_too_wide_is_refused_at_its_row():
    [(row, column, message)] = errors(rules("Name,Cost\nOtter,2\nHeron,3" + "," * 120 + "oops\n"))
    assert (row, column, "100 columns" in message) == (3, 122, True)


def test_excels_escapes_are_read_as_what_was_typed():
    workbook(Cards=[["Name", "Text"], ["Otter", "One._x000D_\nTwo."]])
    assert deck(rules(None, "cards.xlsx"))[0]["text"] == "One.\nTwo."


@pytest.mark.parametrize("cell", ["#N/A", "#REF!", "#NAZWA?", "#DZIEL/0!", "Err:502", "#Н/Д"])
@pytest.mark.parametrize("column", [1, 2])
def test_a_formulas_error_is_refused_at_its_cell(cell, column):
    row = f"{cell},Dive." if column == 1 else f"Heron,{cell}"
    found = errors(rules(f"Name,Text\nOtter,Swim.\n{row}\n"))
    assert found == [(3, column, f"'{cell}' is a formula's error")]


def test_an_ods_workbook_is_read_as_it_is_shown():
    """It has a title, a comment, merged cells, a formula, a sheet of notes and a hidden sheet."""
    shutil.copy(ROOT / "tests/sheets/cards.ods", ".")
    shows = "    shows: [cost, odds, hull, made, rare]\n"
    path = rules(None, "cards.ods", "sum(deck.cost) + 100 * count(deck where rare)", shows)
    cards = deck(path)
    assert [card["label"] for card in cards] == ["Łódź", "Łódź", "Raft", "Raft", "Cut"]
    assert [card["attributes"]["hull"] for card in cards] == ["boat"] * 4 + ["ship"]
    assert cards[0]["text"] == "One line\nTwo"
    assert score(path) == 2 + 2 + 2.125 + 2.125 + 3 + 200
    assert warnings(path) == ["row 6 is hidden, but is read as a card"]


def test_an_error_in_an_ods_workbook_is_refused_at_its_cell():
    shutil.copy(ROOT / "tests/sheets/error.ods", ".")
    assert (5, 2, "'#DIV/0!' is a formula's error") in errors(rules(None, "error.ods"))


@pytest.mark.parametrize("what", ["rows", "columns"])
def test_an_ods_cell_that_is_repeated_past_the_limit_is_refused(what):
    times = f' table:number-{what}-repeated="900000000"'
    row, cell = (times, "") if what == "rows" else ("", times)
    space = "urn:oasis:names:tc:opendocument:xmlns"
    with zipfile.ZipFile("cards.ods", "w") as archive:
        archive.writestr(
            "content.xml",
            f'<table:table xmlns:table="{space}:table:1.0" xmlns:text="{space}:text:1.0">'
            f"<table:table-row{row}><table:table-cell{cell}><text:p>Otter</text:p>"
            "</table:table-cell></table:table-row></table:table>",
        )
    assert [problem.code for problem in problems_of(rules(None, "cards.ods"))] == ["limit"]
