"""Real pages in Chromium, against a real server."""

import json
import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import Error, expect

from interpreter.saves.record import read_record, restore

from .helpers import FIRST_GAMES, GAMES, PATIENCE, loaded
from .test_reactions import rigged
from .test_terminal_pieces import CAMP

expect.set_options(timeout=1000 * PATIENCE)
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}


def saved(tmp_path):
    (path,) = tmp_path.glob("tables/*.json")
    return json.loads(path.read_text("utf-8"))


def catch_up(page, server, link):
    """Wait until the page shows the server's position, and has no request under way."""
    position = server.state(link)
    expect(page.locator("body")).to_have_attribute("data-version", position["version"])
    expect(page.locator("#prompt")).not_to_have_attribute("aria-busy", "true")
    return position


def click_any(page, rng):
    choices = page.locator(".legal, .answer")
    choices.nth(rng.randrange(choices.count())).click()
    expect(page.locator("#prompt")).not_to_have_attribute("aria-busy", "true")


def play_from_two_browsers(game, server, new_page, tmp_path):
    """Gives all that the first browser received, each with how many moves had been made by then."""
    page = new_page(server.host_link)
    page.select_option("#game", game)
    expect(page.locator("#about")).to_have_text(loaded(game).merged.document.text("about"))
    page.get_by_label("Name 1").fill("Ala")
    page.get_by_label("Name 2").fill("Ola")
    expect(page.get_by_label("Seat 2")).to_have_value("expert")
    page.get_by_label("Seat 2").select_option("human")
    page.click("#deal")
    links = [page.get_by_label(f"Link for {name}").input_value() for name in ("Ala", "Ola")]
    expect(page.get_by_alt_text("QR code for Ola")).not_to_have_js_property("naturalWidth", 0)
    pages, traffic, rng = [new_page(None), new_page(None, **PHONE)], [], Random(1)

    def keep(request):
        moves = len(saved(tmp_path)["moves"])
        with suppress(Error):  # a reload discards an answer that the page never read
            response = request.response()
            traffic.append((moves, f"{response.url} {response.headers} {response.text()}"))

    pages[0].on("requestfinished", keep)
    for page, link in zip(pages, links, strict=True):
        page.goto(link)
    for clicks in range(500):
        if clicks == 5:
            pages[0].reload()
        if clicks == 11:
            before = server.state(links[1])["view"]
            server.restart()
            assert server.state(links[1])["view"] == before
        view = server.state(links[0])["view"]
        if view["over"]:
            break
        catch_up(pages[view["actor"]], server, links[view["actor"]])
        click_any(pages[view["actor"]], rng)
    assert clicks > 11
    for page in pages:
        expect(page.locator("#status")).to_contain_text(
            f"Game over. {view['seats'][view['winners'][0]]['name']}"
        )
        expect(page.locator("#scores tr").last.locator("td")).to_have_text(
            ["total", *(str(s["score"]) for s in view["seats"])]
        )
    secrets = [saved(tmp_path)["seed"], links[1].split("/")[-2], server.host_link.split("/")[-2]]
    assert [secret for secret in secrets for _, text in traffic if secret in text] == []
    assert all(text.startswith(f"http://127.0.0.1:{server.port}/") for _, text in traffic)
    return traffic


def test_bitwa_to_the_end_with_the_other_seats_pieces_face_down(server, new_page, tmp_path):
    traffic = play_from_two_browsers("bitwa-na-morzu", server, new_page, tmp_path)
    views = [
        json.loads(text[text.index('{"version"') :])["view"]
        for _, text in traffic
        if '{"version"' in text
    ]
    assert len(views) > 10
    for view in views:
        theirs = [z for z in view["zones"] if z["owner"] in (1, 2) and z["name"] != "port"]
        assert all(list(piece) == ["back"] for zone in theirs for piece in zone["pieces"])
        laid = [line for line in view["log"] if re.match("(Ola|Dziadek): ", line)]
        assert all(
            re.fullmatch(r"\w+: lay 1 hidden ship( with \d hidden tokens?)?", line) for line in laid
        )


def test_sette_mari_to_the_end_with_no_secret_card_in_any_answer(server, new_page, tmp_path):
    traffic = play_from_two_browsers("re-dei-sette-mari", server, new_page, tmp_path)
    secret, own, spied = [], set(), set()

    def note(state):
        zones = {
            info.key: pieces for info, pieces in zip(state.layout.zones, state.zones, strict=True)
        }
        if state.history and state.history[-1].picks.get("target") == "p2":
            spied.update(zones["p2.hand"])
        ships = {n: piece for n, piece in enumerate(state.layout.pieces) if piece.kind == "ships"}
        secret.append(
            {
                ships[n].name
                for n in zones["deck"] + zones["p2.hand"]
                if n in ships and n not in spied
            }
        )
        own.update(ships[n].name for n in zones["p1.hand"] if n in ships)

    restore(read_record(next(tmp_path.glob("tables/*.json"))), "the table", on_position=note)

    def named(text, names):
        return {name for name in names if re.search(name.replace("_", "[_ ]") + r"\b", text, re.I)}

    assert [found for moves, text in traffic if (found := named(text, secret[moves]))] == []
    assert named(" ".join(text for _, text in traffic), own) == own


@pytest.mark.parametrize("first", range(3))
def test_moves_are_made_in_every_other_game_on_a_phone(server, new_page, first):
    """Several games share a server and a page, which are slow to start."""
    page = new_page(None, **PHONE)
    for game in [game for game in GAMES if game not in FIRST_GAMES][first::3]:
        links = server.create(game, ["human"] * loaded(game).count_players(None))
        assert play_on_a_phone(server, page, links) >= 2, game


def play_on_a_phone(server, page, links):
    """Plays at the newest table, and gives how many moves were made."""
    save, rng, shown = server.newest_save(), Random(2), None
    while (moves := len(json.loads(save.read_text("utf-8"))["moves"])) < 4:
        if (actor := server.asked(links)) is None:
            break
        if actor != shown:
            page.goto(links[shown := actor])
        catch_up(page, server, links[actor])
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, page.title()
        click_any(page, rng)
    return moves


def test_a_reaction_is_answered_on_a_phone(server, new_page):
    links = server.create("", ["human"] * 3, draft=rigged([True, True]))
    # A strike, an answer from each of the others, and the next strike.
    assert play_on_a_phone(server, new_page(None, **PHONE), links) == 4


def test_an_amount_is_typed_into_a_box(server, new_page):
    links = server.create("holdem", ["human"] * 2)
    page = new_page(links[server.state(links[-1])["view"]["actor"]])
    page.get_by_label("amount, from 4 to 100").fill("37")
    page.keyboard.press("Enter")
    expect(page.locator("#log")).to_contain_text("raise to 37")


def test_pieces_show_their_state_and_present_values(server, new_page):
    page = new_page(server.create("", ["human"], draft=CAMP)[0])
    page.get_by_role("button", name="scout, power 3, wounds 1").click()
    expect(page.locator("#log")).to_contain_text("send scout (wounds 1)")


def test_a_supply_shows_a_card_for_each_pile_and_a_deck_its_upturned_card(server, new_page):
    page = new_page(server.create("deck-builder", ["human"] * 2)[-1])
    expect(page.locator(".pile .card")).to_have_count(19)
    expect(page.locator(".pile", has_text="Lighthouse")).to_contain_text("× 8")
    page = new_page(server.create("durak", ["human"] * 2)[-1])
    expect(page.locator(".middle .card:not(.back, .gap)")).to_have_count(1)


def test_only_legal_cards_are_marked_and_the_keyboard_plays_one(server, new_page):
    links = server.create("hearts", ["human"] * 4, options={"passing": False})
    actor = server.state(links[-1])["view"]["actor"]
    page, spectator = new_page(links[actor]), new_page(links[-1])
    expect(page.locator(".own .card")).to_have_count(13)
    expect(page.locator(".legal")).to_have_accessible_name("2♣")
    expect(spectator.locator(".card.back")).to_have_count(52)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(spectator.locator(".middle .card")).to_have_accessible_name("2♣")


def test_a_double_click_plays_one_move_and_hint_undo_and_rules_work(server, new_page, tmp_path):
    link, *_ = server.create("goofspiel", ["human", "random"])
    page = new_page(link)
    page.locator(".legal").first.dblclick(delay=80)
    expect(page.locator(".legal")).to_have_count(12)
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#hint")).to_contain_text("Hint: bid")
    expect(page.locator("#hint small", has_text="% of games")).to_have_count(3)
    assert len(saved(tmp_path)["moves"]) == 2
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".legal")).to_have_count(13)
    page.get_by_role("button", name="Rules").click()
    expect(page.locator("#rules")).to_contain_text("Order of play")


def test_names_and_card_text_are_shown_as_text(server, new_page):
    markup = "<img src=x onerror=alert(1)>"
    draft = f"format: 1\nname: '{markup}'\nextends: bitwa-na-morzu\n"
    draft += f"components: {{ships: {{list: {{sloop: {{label: '{markup}', text: '{markup}'}}}}}}}}"
    link, *_ = server.create("", ["human", "human"], draft=draft, names=[markup])
    page = new_page(link)
    for part in ("#title", ".own h2", ".own .card .name", ".own .card .text"):
        expect(page.locator(part).first).to_contain_text(markup)
    expect(page.locator("img")).to_have_count(0)


def test_the_workshop_marks_a_line_then_downloads_and_plays_the_variant(cli, server, new_page):
    page = new_page(server.host_link + "workshop")
    expect(page.locator("#base")).to_contain_text("name: Bitwa na morzu")
    expect(page.locator("#verdict")).to_contain_text("No problems")
    draft = "format: 1\nname: Short\nextends: bitwa-na-morzu\noptions:\n  runds: 2\n"
    page.fill("#draft", draft)
    expect(page.locator(".problem")).to_contain_text("Did you mean 'rounds'?")
    expect(page.locator("#gutter .error")).to_have_text("5")
    expect(page.locator("#play")).to_be_disabled()
    page.fill("#draft", draft.replace("runds", "rounds"))
    with page.expect_download() as download:
        page.click("#download")
    download.value.save_as(Path("mine.yaml").resolve())
    assert "default: 6 → 2" in cli("diff", "bitwa-na-morzu", "mine.yaml").output
    page.click("#play")
    page.click("#deal")
    page.goto(page.get_by_label("Link for Player 1").input_value())
    expect(page.locator("#title")).to_have_text("Short")
    expect(page.locator(".legal")).to_have_count(6)
