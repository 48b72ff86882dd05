"""That every game fits a phone either way up, and can be used without sight."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from ..helpers import GAMES, loaded, trials
from .pages import (
    ON_ITS_SIDE,
    PHONE,
    button,
    catch_up,
    go_to,
    make_any_move,
    out_of_sight,
    play_until,
    serious_faults,
    sit,
    tap,
)

NAMES = ["Ala", "Bartholomew", "Celina", "Dorota", "Ed", "Franciszek", "Gus", "Hanna", "Igor"]
NAMES += ["Jola", "Konstancja", "Leo"]


def misfits(page):
    found = []
    for size in (ON_ITS_SIDE, PHONE["viewport"]):
        page.set_viewport_size(size)
        page.evaluate("dispatchEvent(new Event('resize'))")
        found += out_of_sight(page)
    return found


@pytest.mark.parametrize("first", range(trials(1, 3)))
def test_every_game_fits_a_phone_with_all_seats_taken_and_takes_a_move(server, new_page, first):
    """Several games share a server and a page, which are slow to start."""
    page, rng = sit(new_page, None, **PHONE), Random(2)
    for game in GAMES[first :: trials(6, 3)]:
        count = max(loaded(game).player_counts)
        links = server.create(game, ["human"] * count, names=NAMES[:count])
        for _ in range(trials(1, 8)):
            for _ in range(count + 2):
                if (seat := server.asked(links)) is not None:
                    server.move(links[last := seat], rng)
            seat = server.asked(links)
            page.goto(link := links[last if seat is None else seat])
            version = catch_up(page, server, link)["version"]
            assert misfits(page) == [], game
            if seat is not None:
                make_any_move(page, rng)
                assert server.news(link)["version"] != version, game


def test_the_last_round_of_bitwa_fits_with_every_port_filled(server, new_page):
    links = server.create("bitwa-na-morzu", ["human"] * 4, names=NAMES[:4])
    play_until(server, links, lambda view: sum(": lay " in line for line in view["log"]) == 23)
    page = sit(new_page, links[server.asked(links)], **PHONE)
    expect(page.locator(".played .back.card")).to_have_count(3)
    assert misfits(page) == []


def test_the_prompt_grows_to_show_all_its_buttons(server, new_page):
    links = server.create("re-dei-sette-mari", ["human"] * 4)
    page = sit(new_page, links[server.asked(links)], **PHONE)
    expect(page.locator(".answer")).to_have_count(4)
    expect(page.locator(".answer").last).to_be_in_viewport(ratio=0.95)
    assert out_of_sight(page) == []
    links = server.create("go-fish", ["human"] * 6)
    page.goto(links[server.asked(links)])
    tap(page.locator(".value").first)
    expect(page.locator("#answers button").last).to_be_in_viewport(ratio=0.95)


def test_a_long_name_is_not_broken_inside_a_word(server, new_page):
    names = ["Ala", "Wolfeschlegelsteinhausen", "Maria Magdalena", "Konstantynopolitanka"]
    page = sit(new_page, server.create("golf", ["human"] * 4, names=names)[0], **PHONE)
    expect(page.locator(".seat .name")).to_have_count(4)
    lines_of_each_word = """(names) => names.flatMap(({ firstChild: text }) =>
      [...text.data.matchAll(/\\S+/g)].map(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        return new Set([...range.getClientRects()].map((box) => box.top)).size;
      }))"""
    assert page.locator(".seat .name").evaluate_all(lines_of_each_word) == [1] * 5


def test_a_supply_shows_a_card_for_each_pile_and_a_deck_its_upturned_card(server, new_page):
    page = sit(new_page, server.create("deck-builder", ["human"] * 2)[-1])
    expect(page.locator(".piles .card")).to_have_count(19)
    expect(page.locator(".piles .held", has_text="Lighthouse")).to_contain_text("×8")
    page.goto(server.create("durak", ["human"] * 2)[-1])
    expect(page.locator(".middle .card:not(.back)")).to_have_count(1)


def test_names_and_card_text_are_shown_as_text(server, new_page):
    markup = "<img src=x onerror=alert(1)>"
    sloop = json.dumps({"label": markup, "text": markup})
    draft = f"format: 1\nname: '{markup}'\nextends: bitwa-na-morzu\n"
    draft += f"components: {{ships: {{list: {{sloop: {sloop}}}}}}}\n"
    draft += f"actions: {{set_sail: {{prompt: '{markup}'}}}}"
    links = server.create_from(draft, ["human", "human"], names=[markup, markup])
    page = sit(new_page, links[server.asked(links)])
    for part in ("#title", "#status", ".own h2", ".own .card .title", ".own .card .text"):
        expect(page.locator(part).first).to_contain_text(markup)
    expect(page.locator('img:not([src^="picture/"])')).to_have_count(0)


def test_axe_finds_nothing_serious(server, new_page):
    page = sit(new_page, None, **PHONE)
    for game in trials(["bitwa-na-morzu", "yacht", "holdem", "hearts"], GAMES):
        links = server.create(game, ["human"] * loaded(game).count_players(None))
        page.goto(links[server.asked(links)])
        go_to(page, "position")
        assert serious_faults(page) == [], game
    for name in ("Log", "Rules"):
        button(page, name).click()
        expect(page.locator("#dialog" if name == "Rules" else "#log")).to_be_visible()
        assert serious_faults(page) == [], name
    page.goto(server.host_link)
    expect(page.locator("#tables section").first).to_be_visible()
    expect(page.locator("#deal")).to_be_enabled()
    assert serious_faults(page) == []
