"""An evening at the table: games that follow each other, people who leave, and a poor network."""

import signal
from random import Random

from playwright.sync_api import expect

from .pages import PHONE, button, go_to, make_any_move, sit, tap, watch

# It ends 7 to 7, and the second player has more cards.
LEVEL = """
format: 1
name: Level
players: 2
components:
  cards: {start: deck, every: {value: [1, 2, 4, 7]}, name: "c{value}"}
zones: {deck: {seen_by: all}, pile: {each: player, seen_by: all}}
terms: {player.cards_taken: count(pile)}
actions:
  take: {do: [{move: deck where value is 7, to: pile}, {move: deck, to: next(player).pile}]}
play: {ask: take, who: seat(1)}
scoring: {points: {taken: sum(pile by value)}, tie_breaks: [cards_taken]}
"""


def test_a_tie_break_is_explained_and_play_again_keeps_the_links_and_a_tally(server, new_page):
    links = server.create_from(LEVEL, ["human"] * 2, names=["Ala", "Ola"])
    ala, ola = pages = [sit(new_page, link, **PHONE) for link in links[:2]]
    for tally in ("1 game · Ala: 0 · Ola: 1", "2 games · Ala: 0 · Ola: 2"):
        ala.locator(".answer").click()
        for page in pages:
            expect(page.locator("#status")).to_have_text("Game over. Ola wins on the tie-break.")
            expect(page.locator("#detail .line")).to_have_text(
                [
                    "Ala and Ola are level on 7. By cards taken, Ala has 1 and Ola has 3.",
                    f"Wins after {tally}",
                ]
            )
        button(ola, "Play again").click()
        expect(ala.locator(".answer")).to_be_visible()
        server.restart()
        ala.reload()


def test_a_bot_takes_over_a_seat_and_gives_it_back(server, new_page):
    links = server.create("goofspiel", ["human"] * 2)
    page = sit(new_page, links[0], **PHONE)
    expect(page.locator(".marked")).to_have_count(13)
    button(page, "More").click()
    button(page, "Let a bot play for me").click()
    expect(page.locator("#status")).to_have_text("A bot is playing for you.")
    server.move(links[1], Random(1))
    expect(page.locator(".own .hand .held")).to_have_count(12)
    button(page, "Take my seat back").click()
    expect(button(page, "Take my seat back")).to_be_hidden()
    server.move(links[1], Random(1))
    expect(page.locator(".marked").first).to_be_visible()
    assert server.news(links[1])["kinds"] == ["human", "human"]


def test_a_seat_can_be_taken_back_while_scenes_are_playing(server, new_page):
    links = server.create("bitwa-na-morzu", ["human"] * 2)
    link = links[1 - server.asked(links)]
    server.client.post(link + "bot", json={})
    page = sit(new_page, link, clock="stopped", **PHONE)
    expect(button(page, "Skip")).to_be_visible()
    expect(page.locator(".own .name")).to_contain_text("bot")
    button(page, "Take my seat back").click()
    button(page, "Skip").click()
    expect(page.locator(".own .name")).to_contain_text("you")


def test_eight_tabs_of_one_browser_do_not_stall_each_other(server, browser):
    """A browser has six connections to a server, so each tab must leave them free."""
    with browser.new_context() as context:
        unanswered = set()
        context.on("request", lambda request: unanswered.add(request))
        context.on("requestfinished", lambda request: unanswered.discard(request))
        for _ in range(8):
            page = context.new_page()
            page.goto(server.create_from(LEVEL, ["human"] * 2)[0])
            go_to(page, "position")
        page.locator(".answer").click()
        go_to(page, "position")
        expect(page.locator("#status")).to_contain_text("Game over")
        assert [request.url for request in unanswered if "/seat/" in request.url] == []


def test_a_request_that_hangs_is_tried_again_and_then_owned_up_to(server, new_page):
    link = server.create_from(LEVEL, ["human"] * 2)[0]
    page = sit(new_page, None, clock="stopped")
    page.route("**/play", lambda route: None)
    page.goto(link)
    go_to(page, "position")
    page.locator(".answer").click()
    for advice in ("Trying again…", "Try again."):
        page.clock.run_for(8000)
        expect(page.locator("#trouble")).to_have_text(
            f"The server did not answer in time. {advice}"
        )
    page.unroute_all()
    assert tap(page.locator(".answer"))
    expect(page.locator("#trouble")).to_be_empty()
    assert server.news(link)["table"]["over"]


def test_a_lost_connection_is_told_and_what_was_missed_is_then_shown(server, new_page):
    links = server.create("scopa", ["human"] * 2)
    seat = server.asked(links)
    page = sit(new_page, links[1 - seat], clock="stopped")
    go_to(page, "position")
    server.stop(signal.SIGKILL)
    expect(page.locator("#trouble")).to_have_text("Connection lost. Trying again…")
    server.start()
    server.move(links[seat], Random(1))
    page.clock.run_for(1000)
    expect(page.locator("#status")).to_contain_text(f"Player {seat + 1}: play")
    expect(page.locator("#trouble")).to_be_empty()
    assert watch(page) < 7
    go_to(page, "position")
    make_any_move(page, Random(1))
    go_to(page, "choice")
    go_to(page, "position")
    expect(page.locator("#log li")).to_have_count(len(server.news(links[1 - seat])["log"]["lines"]))


def test_a_table_that_the_host_closes_says_so(server, new_page):
    page = sit(new_page, server.create("goofspiel", ["human"] * 2)[0])
    expect(page.locator(".marked")).to_have_count(13)
    server.client.post(server.host_link + "close", json={"id": server.newest_save().stem})
    expect(page.locator("#status")).to_have_text("The host has closed this table.")
    expect(page.locator("#felt button.held, #answers button, #tools button")).to_have_count(0)
    page.reload()
    expect(page.locator("body")).to_contain_text("The host has closed this table.")


def test_no_websocket_is_tried_until_the_server_is_back(server, new_page):
    """Firefox delays the next one for each that fails."""
    page = sit(new_page, server.create("scopa", ["human"] * 2)[0])
    go_to(page, "position")
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    server.stop(signal.SIGKILL)
    for _ in range(2):
        page.wait_for_event("requestfailed")
    assert sockets == []
    server.start()
    expect(page.locator("#trouble")).to_be_empty()
    assert len(sockets) == 1
