"""The host's page, in Chromium."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from ..helpers import GAMES
from .pages import button, sit
from .test_page_connection import LEVEL


def choose(page, game):
    with page.expect_response(lambda r: r.url.endswith("/game") and game in r.request.post_data):
        page.select_option("#game", game)
    expect(page.locator("#deal")).to_be_enabled()


@pytest.fixture
def host(server, new_page):
    page = new_page(server.host_link, permissions=["clipboard-read", "clipboard-write"])
    expect(page.locator("#deal")).to_be_enabled()
    return page


def test_edited_options_stay_and_the_others_follow_a_house_rule(host):
    choose(host, "scopa")
    hands, target = (host.locator(f"[name={name}]") for name in ("hands", "target_score"))
    expect(target).to_have_value("11")
    hands.fill("3")
    host.get_by_label("Escoba").check()
    expect(target).to_have_value("21")
    expect(hands).to_have_value("3")
    host.reload()
    expect(host.get_by_label("Escoba")).to_be_checked()
    expect(hands).to_have_value("3")


def test_an_idle_option_is_noted_and_each_house_rule_keeps_its_summary(host, new_page):
    choose(host, "crazy-eights")
    host.locator("[name=target_score]").fill("50")
    host.keyboard.press("Tab")
    note = host.locator('.idle[data-option="target_score"]')
    expect(note).to_contain_text("no effect")
    host.locator("[name=hands]").fill("0")
    host.keyboard.press("Tab")
    expect(note).to_be_empty()
    for name in ("Draw twos", "Sevens swap hands"):
        host.get_by_label(name).check()
    starts = ("^Before the house rules: Shed your", "After a two", "plays a seven")
    summaries = list(map(re.compile, starts))
    expect(host.locator("#about p")).to_have_text(summaries[:1])
    expect(host.locator("#variants label:has(:checked) small")).to_have_text(summaries[1:])
    host.click("#deal")
    page = sit(new_page, host.get_by_label("Link for Player 1").input_value())
    expect(page.locator(".own")).to_be_visible()
    button(page, "Rules").click()
    expect(page.locator("#dialog-text > p")).to_contain_text(summaries)


def test_a_double_click_deals_once_and_every_person_gets_a_link_of_their_own(server, host):
    expect(host.get_by_label("Seat 2")).to_have_value("expert")
    for seat in (1, 2):
        host.get_by_label(f"Name {seat}").fill("Ala")
    expect(host.get_by_label("Seat 2")).to_have_value("human")
    host.locator("#deal").dblclick(delay=150)
    place = host.locator(".place", has=host.get_by_label("Link for Ala 2"))
    expect(place).to_contain_text("This computer only")
    expect(place.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
    button(place, "Copy").click()
    expect(button(place, "Copied")).to_be_visible()
    view = server.news(host.evaluate("navigator.clipboard.readText()"))["table"]
    assert (view["seat"], view["seats"][1]["name"]) == (1, "Ala 2")
    assert len(list(server.folder.glob("*.json"))) == 1


def test_each_table_says_how_it_stands_and_can_be_dealt_again(server, new_page):
    links = server.create_from(LEVEL, ["human"] * 2, names=["Ala", "Ola"])
    server.move(links[0], Random(1))
    server.create("goofspiel", ["human"] * 2)
    server.create("bitwa-na-morzu", ["human"] * 2, options={"rounds": 2})
    host = new_page(server.host_link)
    bitwa, goofspiel, level = (host.locator("#tables section").nth(place) for place in range(3))
    expect(bitwa.locator(".note")).to_have_text(re.compile(r"Dealt \w+ \d+:\d\d.* · Rounds: 2"))
    expect(level.locator(".status")).to_have_text("Game over. Ola wins on the tie-break.")
    button(level, "Play again").click()
    level = host.locator("#tables section", has_text="Level")
    expect(level.locator(".status")).to_have_text("In play, waiting for Ala.")
    expect(level).to_contain_text("Wins after 1 game · Ala: 0 · Ola: 1")
    expect(level.get_by_label("Link for Ala")).to_have_value(links[0])
    goofspiel = host.locator("#tables section", has_text="Goofspiel")
    button(goofspiel, "Let a bot play").first.click()
    expect(goofspiel.locator(".status")).to_have_text("In play, waiting for Player 2.")


def test_the_true_cause_of_a_failure_is_in_view(server, new_page):
    link = server.create("goofspiel", ["human"] * 2)[0]
    page = new_page(link + ")")
    expect(page.locator("#title")).to_have_text("Goofspiel")
    page.goto(link.replace("/seat/", "/seat/x"))
    expect(page.locator("body")).to_contain_text("This link leads to no table.")

    server.newest_save().write_text("{")
    server.restart()
    page.goto(link)
    expect(page.locator("body")).to_contain_text("This table's save cannot be opened.")
    page.goto(server.host_link)
    expect(page.locator(".status")).to_contain_text("Its save cannot be opened.")
    (links_file,) = server.folder.glob("*.links")
    links_file.unlink()
    links_file.mkdir()
    page.on("dialog", lambda question: question.accept())
    button(page, "Close").click()
    error = page.locator("#tables [role=alert]")
    expect(error).to_contain_text("Close: The server cannot use its folder")
    expect(error).to_be_in_viewport()


def test_a_served_file_is_read_again_and_has_its_bases_house_rules(serve, variant, new_page):
    path = variant("about: As it was.", "crazy-eights")
    server = serve(path)
    host = new_page(server.host_link)
    expect(host.locator("#about")).to_contain_text("As it was.")
    expect(host.locator("#variants input")).to_have_count(4)
    variant("terms: {hand_size: 3}", "crazy-eights")
    host.click("#deal")
    page = sit(new_page, host.get_by_label("Link for Player 1").input_value())
    expect(page.locator(".own .held")).to_have_count(3)


def test_games_are_grouped_and_can_be_filtered_by_the_number_of_players(host):
    def listed(group=""):
        return host.locator(f"#game optgroup{group} option").all_text_contents()

    assert (host.input_value("#game"), len(listed())) == ("bitwa-na-morzu", len(GAMES))
    assert {"Hearts", "Whist"} < set(listed('[label="Trick-taking"]'))
    host.get_by_label("Games for").select_option("1")
    assert listed() == ["Blackjack", "Klondike", "Yacht"]
    expect(host.locator("#about")).to_contain_text("closer to 21")
    host.get_by_label("Games for").select_option("7")
    choose(host, "president")
    expect(host.locator("#seats select")).to_have_count(7)
    assert "Whist" not in listed()
