"""The printout, measured in the PDF that Chromium makes of it."""

import io
from collections import Counter
from pathlib import Path

import pytest
from pypdf import PdfReader

from .helpers import GAMES, ROOT

MM = 72 / 25.4


@pytest.fixture
def printed(cli, new_page):
    def open_printout(*arguments):
        result = cli("print", *arguments, "--out", "game.html")
        return new_page(Path("game.html").resolve().as_uri()), result

    return open_printout


def places_of(word, page):
    """Where each text that starts with the word stands, in millimetres."""
    found = []

    def visit(text, matrix, text_matrix, *_):
        if text.strip().startswith(word):
            x, y = text_matrix[4:]
            found.append(((x * matrix[0] + matrix[4]) / MM, (y * matrix[3] + matrix[5]) / MM))

    page.extract_text(visitor_text=visit)
    return found


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_pages_and_card_size(printed, paper, size):
    page, _ = printed("bitwa-na-morzu", "--paper", paper)
    pages = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    for sheet in pages:
        assert (sheet.mediabox.width / MM, sheet.mediabox.height / MM) == pytest.approx(
            size, abs=0.5
        )
    # 48 cards at nine a page are six pages, each followed by its backs.
    rules, cards = pages[:-12], pages[-12:]
    assert len(rules) in (1, 2)
    assert [sheet.extract_text().count("Set ") for sheet in cards[::2]] == [9, 9, 9, 9, 9, 3]
    assert [sheet.extract_text().count("Bitwa") for sheet in cards[1::2]] == [9, 9, 9, 9, 9, 3]
    corners = places_of("Set", cards[0])
    across, down = ([max(axis) - min(axis)] for axis in zip(*corners, strict=True))
    assert across + down == pytest.approx([2 * 63, 2 * 88], abs=0.4)


def test_a_back_lies_behind_its_face_and_marks_line_up_with_the_cards(printed):
    page, _ = printed("re-dei-sette-mari")
    width = page.locator(".sheet").first.bounding_box()
    face, back = (page.locator(f".{side} .card").last.bounding_box() for side in ("faces", "backs"))
    middle = width["x"] + width["width"] / 2
    assert face["x"] + face["width"] - middle == pytest.approx(middle - back["x"], abs=1)
    grid, marks = (page.locator(part).first.bounding_box() for part in (".grid", ".marks path"))
    assert (grid["x"] - marks["x"], grid["y"] - marks["y"]) == pytest.approx(
        [5 * 96 / 25.4] * 2, abs=2
    )


@pytest.mark.parametrize(
    ("arguments", "total", "label", "copies"),
    [
        (["bitwa-na-morzu"], 48, "galleon", 4),
        (["bitwa-na-morzu", "--players", 2], 36, "galleon", 3),
        (["re-dei-sette-mari"], 49, "kraken", 2),
        (["hearts"], 52, "2♦", 1),
        (["euchre"], 24, "8♠", 0),
        (["golf"], 104, "A♠", 2),
    ],
)
def test_cards_come_in_the_right_numbers(printed, arguments, total, label, copies):
    titles = Counter(printed(*arguments)[0].locator(".faces .title").all_text_contents())
    assert (titles.total(), titles[label]) == (total, copies)


@pytest.mark.parametrize(
    "phrase", ["Draw two more cards. ", "WIDE WORDS MAKE MANY ROWS. ", "ż" * 30 + " "]
)
def test_text_fits_or_gets_a_warning(printed, variant, phrase):
    cards = {f"e{n}": phrase * n for n in range(1, 70, 2)}
    listed = ", ".join(f"{name}: {{count: 1, text: '{text}'}}" for name, text in cards.items())
    page, result = printed(
        variant(f"components: {{events: {{list: {{{listed}}}}}}}", "re-dei-sette-mari")
    )
    script = "all => all.filter(w => w.scrollHeight > w.clientHeight + 1)"
    script += ".map(w => w.firstElementChild.textContent)"
    cut = set(page.locator(".words").evaluate_all(script))
    warned = {name for name in cards if f"'{name}'" in result.stderr}
    assert cut
    assert cut <= warned
    assert not warned & {"e1", "e3", "e5"}


def test_a_variants_changes_are_marked_and_markup_stays_text(printed, variant):
    assert printed("bitwa-na-morzu")[0].locator(".changed").count() == 0
    page, _ = printed(variant("about: <b>x</b>"), "--with", ROOT / "examples/bitwa/heavy-guns.yaml")
    assert page.locator("li.changed").all_text_contents() == [
        "galleon: speed 1, guns 4, treasure 3"
    ]
    assert "<b>x</b>" in page.inner_text(".rules")


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_a_whole_sheet(cli, game):
    assert cli("print", game, "--out", "game.html").stderr == ""
    page = Path("game.html").read_text("utf-8")
    assert all(
        f"<h2>{part}</h2>" in page for part in ("Components", "Set-up", "Order of play", "Scoring")
    )
