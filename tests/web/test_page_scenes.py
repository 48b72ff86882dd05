"""What a phone shows between decisions, and for how long. The tests move the page's clock."""

import math
import re
from random import Random

from playwright.sync_api import expect

from .pages import PHONE, button, go_to, labels, make_any_move, out_of_sight, play_until, sit, watch

COUNT_FLIGHTS = """
window.flights = 0;
const { animate } = Element.prototype;
Element.prototype.animate = function (...all) { flights += 1; return animate.apply(this, all); };
"""


def total(attribute, place):
    """Added up from what is printed on the pieces there."""
    printed = " ".join(labels(place.locator(".held")))
    return sum(map(int, re.findall(rf"{attribute} (\d)", printed)))


def test_a_round_of_bitwa_shows_its_reveal_race_and_battle(server, new_page):
    links = server.create("bitwa-na-morzu", ["human"] * 3, names=["Ala", "Ola", "Ela"])
    play_until(server, links, lambda view: sum(": lay " in line for line in view["log"]) == 2)
    page = sit(new_page, links[server.asked(links)], clock="stopped", **PHONE)
    go_to(page, "position")
    places = page.locator(".played")
    assert labels(places.locator(".held")).count("hidden ship") == 2
    make_any_move(page, Random(1))

    go_to(page, "reveal")
    expect(places.locator(".card:not(.back)")).to_have_count(3)
    expect(places.locator(".back")).to_have_count(0)
    assert out_of_sight(page) == []
    assert 2 <= watch(page) < 7

    expect(page.locator("#status")).to_contain_text("is fastest, and escapes")
    for place in places.all():
        expect(place.locator(".sum")).to_contain_text(f"total speed {total('speed', place)}")
    assert out_of_sight(page) == []
    assert 3 <= watch(page) < 7

    go_to(page, "ranking")
    expect(page.locator("#status")).to_have_text(
        re.compile(r"\w+ wins the battle, and \w+ is sunk")
    )
    fighters = places.filter(has=page.locator(".held")).all()
    assert len(fighters) == 2
    for place in fighters:
        roll, guns = int(labels(place.locator(".lone-die"))[0][-1]), total("guns", place)
        expect(place.locator(".sum")).to_contain_text(f"+ firepower {guns} = {roll + guns}")
    assert out_of_sight(page) == []
    battle = page.inner_text("#status")
    assert 3 <= watch(page) < 7
    expect(page.locator(".gain")).to_have_text(re.compile(r"\+\d"))

    button(page, "Skip").click()
    expect(page.locator("#detail")).to_contain_text(battle)
    button(page, "See again").click()
    go_to(page, "reveal")
    expect(places.locator(".card:not(.back)")).to_have_count(3)
    assert watch(page) == math.inf


def test_a_whole_trick_stays_in_view_with_its_players_names(server, new_page):
    names = ["Ala", "Ola", "Ela", "Ula"]
    links = server.create("hearts", ["human"] * 4, names=names, options={"passing": False})
    play_until(server, links, lambda view: sum(": play " in line for line in view["log"]) == 3)
    seat = server.asked(links)
    page = sit(new_page, links[seat], clock="stopped", **PHONE)
    go_to(page, "position")
    make_any_move(page, Random(1))
    expect(page.locator(".played .held")).to_have_count(4)
    shown = {
        place.locator(".label").inner_text().replace("you", names[seat]): card
        for place in page.locator(".played").all()
        for card in labels(place.locator(".held"))
    }
    log = "\n".join(server.news(links[-1])["log"]["lines"])
    assert shown == dict(re.findall(r"(\w+): play (\S+)", log))
    assert out_of_sight(page) == []
    seconds, marked = 0, []
    while page.locator(".played .held").count() == 4 and seconds < 7:
        marked = labels(page.locator(".taking .held"))
        seconds += watch(page)
    assert marked == [shown[re.search(r"(\w+) takes the trick", log)[1]]]
    assert 2 <= seconds < 7
    expect(page.locator(".played .held")).to_have_count(0)


def first_hand_is_over(view):
    return view["log"].count("The deck is shuffled") > 1


def strokes(cards):
    """By the rules of Golf, for two rows of three."""
    values = {"A": 1, "2": -2, "J": 10, "Q": 10, "K": 0}
    ranks = [re.match(r"\w+", card)[0] for card in cards]
    columns = [pair for pair in zip(ranks[:3], ranks[3:], strict=True) if pair[0] != pair[1]]
    return sum(values[rank] if rank in values else int(rank) for pair in columns for rank in pair)


def test_the_end_of_a_hole_of_golf_stays_until_the_player_goes_on(server, new_page):
    links = server.create("golf", ["human"] * 2)
    page = sit(new_page, links[0], clock="stopped", **PHONE)
    go_to(page, "position")
    play_until(server, links, first_hand_is_over)
    go_to(page, "end of hand")
    assert watch(page) == math.inf
    expect(page.locator(".grid .card:not(.back)")).to_have_count(12)
    for seat in page.locator(".seat").all():
        points = strokes(labels(seat.locator(".grid .held")))
        expect(seat.locator(".total")).to_have_text(f"score {points}")
        expect(seat.locator(".gain")).to_have_text(f"{points:+}".replace("-", "−"))
        name = seat.locator(".name").get_attribute("title")
        expect(page.locator("#scores tr", has_text=name).locator("td")).to_have_text(str(points))
    expect(page.locator("#log li").last).to_contain_text("scores")
    assert out_of_sight(page) == []
    button(page, "Go on").click()
    go_to(page, "position")
    expect(page.locator(".grid .back")).to_have_count(12)


def test_a_liar_is_called_with_every_die_in_view(server, new_page):
    links = server.create("liars-dice", ["human"] * 2, options={"knockout": True, "dice": 3})
    page = sit(new_page, links[0], clock="stopped", **PHONE)
    go_to(page, "position")
    assert labels(page.locator(".rivals .lone-die")) == ["hidden die"] * 3
    rolled = labels(page.locator(".own .lone-die"))
    play_until(server, links, lambda view: "liar" in " ".join(view["log"]))
    go_to(page, "end of hand")
    assert labels(page.locator(".own .lone-die")) == rolled
    assert [label[:-2] for label in labels(page.locator(".rivals .lone-die"))] == [
        "die showing"
    ] * 3
    assert watch(page) == math.inf


def test_cards_fly_unless_the_device_asks_for_less_motion(server, new_page):
    links = server.create("scopa", ["human"] * 2)
    pages = [new_page(None, reduced_motion=wish) for wish in ("no-preference", "reduce")]
    for page in pages:
        page.add_init_script(COUNT_FLIGHTS)
        page.goto(links[-1])
        expect(page.locator(".seat")).to_have_count(2)
    position = server.move(links[server.asked(links)], Random(1))
    for page in pages:
        expect(page.locator("body")).to_have_attribute("data-version", position["version"])
    assert [page.evaluate("flights") > 0 for page in pages] == [True, False]


def test_partners_both_see_what_their_side_has_gained(server, new_page):
    links = server.create("whist", ["human"] * 4)
    page = sit(new_page, links[0], clock="stopped")
    go_to(page, "position")
    play_until(server, links, first_hand_is_over)
    go_to(page, "end of hand")
    scores = [seat["score"] for seat in server.news(links[0])["table"]["seats"]]
    gains = [page.locator(f'[data-seat="{seat}"] .gain').all_inner_texts() for seat in range(4)]
    assert gains == [[f"+{score}"] if score else [] for score in scores]


def test_many_kinds_of_points_get_a_row_each_and_none_is_cut_off(server, new_page):
    links = server.create("cribbage", ["human"] * 2)
    play_until(server, links, first_hand_is_over)
    page, seats = sit(new_page, links[0]), server.news(links[0])["table"]["seats"]
    for source in seats[0]["points"]:
        row = page.locator("#scores tr", has_text=source).locator("td")
        expect(row).to_have_text([str(seat["points"][source]) for seat in seats])
    totals = page.locator("#scores tr", has_text="total").locator("td")
    expect(totals).to_have_text([str(seat["score"]) for seat in seats])
    assert page.locator("#scores").evaluate("(node) => node.scrollWidth <= node.clientWidth")


def test_after_skipping_nothing_that_was_said_earlier_stands_as_the_latest(server, new_page):
    links = server.create("cribbage", ["human"] * 2)
    page = sit(new_page, links[0], clock="stopped")
    go_to(page, "position")
    play_until(server, links, lambda view: sum("The count is" in x for x in view["log"]) == 2)
    go_to(page, "message")
    button(page, "Skip").click()
    go_to(page, "position")
    counts = [line for line in server.news(links[0])["log"]["lines"] if "The count is" in line]
    expect(page.locator("#detail")).to_have_text(counts[1])
