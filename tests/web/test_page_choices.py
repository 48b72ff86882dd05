"""Making a move on a seat's page, by touch and by keyboard."""

import json
import re
from random import Random

from playwright.sync_api import expect

from ..cli.test_terminal_pieces import CAMP
from ..helpers import pack_game
from .pages import PHONE, button, catch_up, labels, make_any_move, play_until, sit, tap
from .test_reactions import rigged

# The first player holds 4♣ 5♣ 6♣ 7♣ 9♦ K♥, and draws 2♠.
RUMMY = """
format: 1
extends: rummy
phases:
  one_hand:
    - move: deck where suit is clubs and number in 4..7
      to: seat(1).hand
    - move: deck where name in [9_of_diamonds, king_of_hearts]
      to: seat(1).hand
    - {move: deck where rank is queen, to: seat(2).hand}
    - {move: deck where name is 2_of_spades, to: discard}
    - {ask: [draw_from_deck, take_discard], who: seat(1)}
    - {for: player, in: players, do: melding}
"""


def moves_made(server):
    return len(json.loads(server.newest_save().read_text("utf-8"))["moves"])


def places_of(cards):
    return cards.evaluate_all("all => all.map((card) => [card.offsetLeft, card.offsetTop])")


def test_in_rummy_a_card_goes_to_the_place_that_is_tapped(server, new_page):
    links = server.create_from(RUMMY, ["human"] * 2)
    page = sit(new_page, links[0], **PHONE)
    expect(page.locator(".place")).to_have_count(2)
    assert labels(page.locator(".place")) == ["Draw from deck", "Take discard"]
    page.get_by_label("Take discard").click()
    for card in ("4♣", "5♣", "6♣"):
        tap(button(page, card))
    page.locator(".answer", has_text="Lay down 4♣, 5♣ and 6♣").click()
    expect(page.locator(".middle .hand .held")).to_have_count(3)

    assert not tap(button(page, "7♣"))
    expect(page.locator("#status")).to_have_text("What will you do with 7♣?")
    assert sorted(labels(page.locator(".place"))) == ["Add 7♣ to meld 1", "Discard 7♣"]
    assert moves_made(server) == 2
    page.get_by_label("Add 7♣ to meld 1").click()
    expect(page.locator(".middle .hand .held")).to_have_count(4)


def test_friends_select_unselect_and_confirm_their_passes_at_the_same_time(server, new_page):
    names = ["Ala", "Ola", "Ela", "Ula"]
    links = server.create("hearts", ["human"] * 4, names=names)
    ola, ula = (sit(new_page, links[seat], **PHONE) for seat in (1, 3))
    expect(ola.locator("#status")).to_have_text("Your turn. Choose three cards to pass to Ela.")
    expect(ula.locator("#status")).to_have_text("Your turn. Choose three cards to pass to Ala.")
    cards, chosen = ola.locator(".own .held"), ola.locator('.held[aria-pressed="true"]')
    before, hand = places_of(cards), labels(cards)
    for place in (0, 1, 2, 1, 5):
        assert not tap(cards.nth(place))
        assert places_of(cards) == before
    assert labels(chosen) == [hand[0], hand[2], hand[5]]

    make_any_move(ula, Random(1))
    expect(ula.locator("#status")).to_have_text("Waiting for Ala, Ola and Ela…")
    expect(ula.locator("#detail")).to_contain_text("You chose: pass")
    server.move(links[0], Random(1))
    catch_up(ola, server, links[1])
    assert labels(chosen) == [hand[0], hand[2], hand[5]]
    assert tap(ola.locator(".answer"))
    button(ula, "Undo").click()
    expect(ula.locator(".marked")).to_have_count(13)
    for seat in (3, 2):
        server.move(links[seat], Random(1))
    ela = sit(new_page, links[2], **PHONE)
    for place in (0, 2, 5):
        expect(ela.locator(".own").get_by_label(hand[place], exact=True)).to_be_visible()


def test_face_down_cards_have_names_of_their_own_and_the_prompt_is_plain(server, new_page):
    links = server.create("golf", ["human"] * 2)
    page = sit(new_page, links[server.asked(links)], **PHONE)
    expect(page.locator("#status")).to_have_text("Your turn. Choose two cards to turn up.")
    cards = page.locator("button.held")
    assert len(set(labels(cards))) == 6
    cards.first.focus()
    for key, place in (("Down", 3), ("Right", 4), ("Up", 1), ("Left", 0)):
        page.keyboard.press(f"Arrow{key}")
        expect(cards.nth(place)).to_be_focused()


def test_only_legal_cards_are_marked_and_the_keyboard_plays_one(server, new_page):
    links = server.create("hearts", ["human"] * 4, options={"passing": False})
    page, spectator = sit(new_page, links[server.asked(links)]), sit(new_page, links[-1])
    expect(page.locator(".own .card")).to_have_count(13)
    expect(page.locator(".marked")).to_have_accessible_name("2♣")
    assert labels(spectator.locator(".held")) == ["hidden card, 13 of them"] * 4
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator('#answers[aria-busy="false"]')).to_have_text("Play 2♣")
    expect(button(page, "2♣")).to_be_focused()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(spectator.locator(".middle .held")).to_have_accessible_name("2♣")


def test_looking_through_a_pile_by_keyboard_plays_nothing(server, new_page):
    links = server.create("crazy-eights", ["human"] * 2)
    page = sit(new_page, links[server.asked(links)])
    pile = button(page, "Look through discard")
    pile.focus()
    page.keyboard.press("Enter")
    expect(page.locator("#dialog .card").first).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("#dialog")).to_be_hidden()
    expect(pile).to_be_focused()
    assert moves_made(server) == 0


def test_a_double_click_plays_one_move_and_hint_undo_and_rules_work(server, new_page):
    link, *_ = server.create("goofspiel", ["human", "random"])
    page = sit(new_page, link)
    tap(page.locator(".marked").first)
    page.locator(".answer").dblclick(delay=80)
    expect(page.locator(".marked")).to_have_count(12)
    button(page, "Hint").click()
    hinted = page.locator('.held[aria-pressed="true"]')
    expect(hinted).to_be_focused()
    expect(page.locator("#hint")).to_contain_text(f"Hint: bid {labels(hinted)[0]}")
    button(page, "Why?").click()
    expect(page.locator("#dialog li", has_text="% of games")).to_have_count(3)
    button(page, "Close").click()
    assert moves_made(server) == 2
    button(page, "Undo").click()
    expect(page.locator(".marked")).to_have_count(13)
    button(page, "Rules").click()
    expect(page.locator("#dialog")).to_contain_text("How to play")


def test_a_reaction_is_answered_on_a_phone_with_the_move_in_view(server, new_page):
    links = server.create_from(rigged([True, False]), ["human"] * 3)
    page = sit(new_page, links[1], **PHONE)
    server.move(links[0], Random(1))
    expect(page.locator("#detail")).to_have_text(
        re.compile(r"You pass in \d+ s. Player 1: strike with 1 hidden card")
    )
    expect(page.locator(".answer")).to_have_text("Pass")
    tap(button(page, "shield"))
    page.locator(".answer", has_text="Parry").click()
    expect(page.locator(".middle").get_by_label("shield")).to_be_visible()


def test_an_amount_is_typed_into_a_box(server, new_page):
    links = server.create("holdem", ["human"] * 2)
    page = sit(new_page, links[server.asked(links)])
    page.get_by_label("from 4 to 100").fill("37")
    page.keyboard.press("Enter")
    expect(page.locator("#log")).to_contain_text("raise to 37")


def test_pieces_show_their_state_and_present_values(server, new_page):
    page = sit(new_page, server.create_from(CAMP, ["human"])[0])
    tap(button(page, "scout, power 3, wounds 1"))
    page.locator(".answer").click()
    expect(page.locator("#log")).to_contain_text("send scout (wounds 1)")


def test_the_log_is_a_tap_away_and_keeps_still_while_others_move(server, new_page):
    draft = pack_game("actions: {knock: {}}\nplay: {turns: knock, until: false}")
    links = server.create_from(draft, ["human"] * 2)
    play_until(server, links, lambda view: len(view["log"]) == 40)
    page = sit(new_page, links[0], **PHONE)
    button(page, "Log").click()
    lines = page.locator("#log li")
    expect(lines.nth(39)).to_be_in_viewport()
    lines.nth(3).scroll_into_view_if_needed()
    before = lines.nth(3).bounding_box()
    play_until(server, links, lambda view: len(view["log"]) == 43)
    expect(lines).to_have_count(43)
    assert lines.nth(3).bounding_box() == before
    laptop = sit(new_page, links[1])
    expect(laptop.locator("#log li").nth(42)).to_be_in_viewport(ratio=0.9)
