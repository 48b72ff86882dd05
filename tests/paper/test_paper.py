"""The printout, measured in the PDF that Chromium makes of it."""

import base64
import io
from collections import Counter
from pathlib import Path

import pytest
from pypdf import PdfReader

from ..helpers import GAMES, ROOT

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


def pages_of(page):
    return PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_pages_and_card_size(printed, paper, size):
    page, _ = printed("bitwa-na-morzu", "--paper", paper)
    pages = pages_of(page)
    for sheet in pages:
        assert (sheet.mediabox.width / MM, sheet.mediabox.height / MM) == pytest.approx(
            size, abs=0.5
        )
    # 24 ships at nine a page are three pages and the 24 tokens one, each followed by its backs.
    cards, rules = pages[:8], pages[8:]
    assert len(rules) in (1, 2)
    assert [sheet.extract_text().count("Set ") for sheet in cards[::2]] == [9, 9, 6, 24]
    backs = page.locator(".backs").all()
    assert [sheet.locator(".back img").count() for sheet in backs] == [9, 9, 6, 24]
    corners = places_of("Set", cards[0])
    across, down = ([max(axis) - min(axis)] for axis in zip(*corners, strict=True))
    assert across + down == pytest.approx([2 * 63, 2 * 88], abs=0.4)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_sette_maris_rules_fit_two_pages_too(printed, paper):
    page, _ = printed("re-dei-sette-mari", "--paper", paper)
    # 49 cards at nine a page are six pages, each followed by its backs.
    rules = pages_of(page)[12:]
    assert len(rules) in (1, 2)
    assert rules[0].extract_text().startswith("Re dei Sette Mari\n2–4 players")


@pytest.mark.parametrize(("sentences", "rule_pages"), [(0, 1), (160, 2), (380, 3)])
def test_any_number_of_rule_pages_leaves_the_backs_behind_their_faces(
    printed, variant, sentences, rule_pages
):
    page, _ = printed(variant(f"about: Ask. {'Ask for a rank. ' * 2 * sentences}", "go-fish"))
    texts = [sheet.extract_text() for sheet in pages_of(page)]
    fronts, backs, rules = texts[0:12:2], texts[1:12:2], texts[12:]
    assert len(rules) == rule_pages
    assert [text.count("House") for text in fronts] == [0] * 6
    assert [text.count("House") for text in backs] == [9, 9, 9, 9, 9, 7]


def test_a_back_lies_behind_its_face_and_marks_line_up_with_the_cards(printed):
    page, _ = printed("re-dei-sette-mari")
    width = page.locator(".sheet").first.bounding_box()
    face, back = (page.locator(f".{side} .cell").last.bounding_box() for side in ("faces", "backs"))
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
        (["golf", "--one-each"], 52, "A♠", 1),
        (["bitwa-na-morzu", "--one-each"], 12, "galleon", 1),
    ],
)
def test_cards_come_in_the_right_numbers(printed, arguments, total, label, copies):
    titles = Counter(printed(*arguments)[0].locator(".faces .title").all_text_contents())
    assert (titles.total(), titles[label]) == (total, copies)


def test_pictures_are_inside_the_page_once_each_and_each_set_has_its_colour(printed):
    page, result = printed("bitwa-na-morzu")
    assert "24 cards and 24 tokens" in result.output
    galleons = page.locator(".faces .piece", has_text="galleon")
    styles = galleons.evaluate_all("""all => all.map((piece) => [
      getComputedStyle(piece.querySelector(".art img")).content,
      getComputedStyle(piece).getPropertyValue("--ink"),
    ])""")
    pictures, colours = map(set, zip(*styles, strict=True))
    drawn = base64.b64encode((ROOT / "rulesets/art/bitwa/galleon.svg").read_bytes()).decode()
    assert (pictures, len(colours)) == ({f'url("data:image/svg+xml;base64,{drawn}")'}, 4)
    assert Path("game.html").read_text("utf-8").count(drawn) == 1


def test_bitwas_tokens_are_round_and_smaller_than_its_cards(printed):
    page, _ = printed("bitwa-na-morzu")
    ship = page.locator(".faces .piece", has_text="galleon").first.bounding_box()
    sides = page.locator(".faces .token .side").all()
    assert len(sides) == 24
    for side in sides:
        box = side.bounding_box()
        assert box["height"] == pytest.approx(box["width"], abs=1)
        assert box["width"] < ship["width"]
        assert side.evaluate("(side) => getComputedStyle(side).borderRadius") == "50%"


def test_the_standard_pack_has_as_many_pips_as_its_ranks_say(printed):
    cards = printed("hearts")[0].locator(".faces .piece")
    drawn = cards.evaluate_all("""all => all.map((card) => [
      card.querySelector(".title").textContent,
      card.querySelectorAll(".pips .pip, .ace").length,
      card.querySelectorAll(".figure").length,
    ])""")
    ranks = {"A": [1, 0], "J": [0, 1], "Q": [0, 1], "K": [0, 1]}
    ranks |= {str(number): [number, 0] for number in range(2, 11)}
    expected = {rank + suit: marks for rank, marks in ranks.items() for suit in "♠♥♦♣"}
    assert {label: marks for label, *marks in drawn} == expected


def test_a_name_that_ends_in_pdf_gets_the_way_to_make_one(cli):
    result = cli("print", "go-fish", "--out", "cards.PDF", status=1)
    assert "--out cards.html" in result.stderr
    assert "Save as PDF" in result.stderr
    assert not Path("cards.PDF").exists()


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


@pytest.mark.sampled(5)
@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_a_whole_sheet(cli, game):
    assert cli("print", game, "--out", "game.html").stderr == ""
    page = Path("game.html").read_text("utf-8")
    for part in ("The aim", "In the box", "How to play", "Scoring", "An example of play"):
        assert f"<h2>{part}</h2>" in page
