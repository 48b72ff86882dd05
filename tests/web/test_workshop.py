"""The workshop, in Chromium."""

import json
import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

import interpreter
from interpreter.editing.comparing import Comparing

from ..helpers import PATIENCE, trials
from .pages import PHONE, button, serious_faults


def tab(page, name):
    page.get_by_role("tab", name=name).click()


def enter(page, label, value):
    page.get_by_label(label).fill(value)
    page.get_by_label(label).press("Enter")


def download(page, folder="downloads"):
    with page.expect_download() as event:
        button(page, "Download").click()
    event.value.save_as(path := Path(folder, event.value.suggested_filename).resolve())
    return path


def drafts_of(server):
    paths = (server.folder / "drafts").glob("*.json")
    return [json.loads(path.read_text("utf-8"))["draft"]["text"] for path in paths]


@pytest.mark.parametrize("device", trials([PHONE], [PHONE, {}]))
def test_with_no_yaml_a_card_and_an_option_are_changed_measured_played_and_downloaded(
    cli, server, new_page, device
):
    page, addresses = new_page(None, **device), []
    page.on("request", lambda request: addresses.append(request.url))
    page.goto(server.host_link + "workshop")
    expect(page.locator("#differences")).to_contain_text("Nothing yet")
    enter(page, "Rounds", "1")
    tab(page, "Cards")
    enter(page, "Treasure of galleon", "9")
    for part, words in (("#differences", "treasure: 3 → 9"), ("#variant", "rounds: 1")):
        expect(page.locator(part)).to_contain_text(words)
    expect(page.locator("#differences")).to_be_in_viewport()
    galleon = page.locator("tr", has_text="Galleon")
    expect(galleon.locator(".stat b")).to_have_text(["1", "1", "9"])
    assert galleon.locator(".art img").evaluate("img => img.decode().then(() => true)")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert serious_faults(page) == []

    tab(page, "Effect")
    page.select_option("#kind", "random")
    button(page, "What did it do?").click()
    # Two players each choose once a round.
    expect(page.locator("#result")).to_contain_text("decisions in a game fell from 12.00 to 2.00")
    expect(page.locator("#played")).to_contain_text("4,000 deals played by 2 random bots")
    assert page.locator("#progress").evaluate("bar => [bar.value, bar.max]") == [4000, 4000]
    expect(page.locator("#result svg")).to_have_count(5)

    path = download(page)
    assert (path.name, len(path.read_text("utf-8").splitlines())) == ("my-bitwa-na-morzu.yaml", 8)
    assert cli("diff", "bitwa-na-morzu", path).output.splitlines()[2::2] == [
        "    treasure: 3 → 9",
        "    default: 6 → 1",
    ]
    button(page, "Play it").click()
    expect(page.locator("#title")).to_have_text("My Bitwa na morzu")
    expect(page.get_by_label("galleon, speed 1, guns 1, treasure 9")).to_be_visible()
    assert all(url.startswith(f"http://127.0.0.1:{server.port}/") for url in addresses)


def test_the_editor_marks_a_slip_in_place_completes_a_name_and_feeds_the_forms(server, new_page):
    page = new_page(server.host_link + "workshop")
    expect(page.get_by_label("Rounds")).to_have_value("6")
    tab(page, "Rules")
    expect(page.locator("#lines .c-comment").first).to_contain_text("# Two players")
    page.fill(
        "#draft", "format: 1\nname: <b>Short\nextends: bitwa-na-morzu\noptions:\n  runds: 2\n"
    )
    expect(page.locator("#lines > :nth-child(5).error mark")).to_have_text("runds")
    numbering = (
        "row => [getComputedStyle(row).counterIncrement, getComputedStyle(row, ':before').content]"
    )
    assert page.locator("#lines > .error").evaluate(numbering) == ["line 1", "counter(line)"]
    expect(button(page, "Play it")).to_be_disabled()
    page.locator(".problem").first.click()
    expect(page.locator("#bubble")).to_contain_text("Did you mean 'rounds'?")
    assert serious_faults(page) == []
    page.keyboard.press("Shift+End")
    page.keyboard.type("ro")
    expect(page.locator("#offers").get_by_role("option")).to_have_text(["rounds: option"])
    page.keyboard.press("Tab")
    page.keyboard.type("2")
    expect(page.locator("#differences")).to_contain_text("default: 6 → 2")
    expect(page.locator("#verdict")).to_contain_text("No problems found")
    expect(page.locator("#name")).to_have_value("<b>Short")
    tab(page, "Options")
    expect(page.get_by_label("Rounds")).to_have_value("2")
    enter(page, "Rounds", "7")
    expect(page.locator("#notice")).to_contain_text("must be at most 6")
    expect(page.get_by_label("Rounds")).to_have_value("2")
    button(page, "Undo").click()
    expect(page.locator("#differences")).to_contain_text("Nothing yet")


@pytest.mark.own_process
def test_a_served_variant_downloads_as_a_file_that_plays_and_has_a_draft_of_its_own(
    serve, variant, new_page
):
    server = serve(variant("options: {hands: 1}", "scopa", "my-variant.yaml"))
    page = new_page(server.host_link + "workshop")
    page.get_by_label("Napola").check()
    expect(page.locator("#differences")).to_contain_text("Added the points for napola")
    expect(page.locator("#differences")).not_to_contain_text("option hands")
    game = interpreter.load(download(page))
    assert game.options["hands"] == 1
    assert "napola" in game.start().view(0)["seats"][0]["points"]

    server.stop()
    server.arguments[0] = str(variant("options: {ante: 2}", "kuhn-poker", "other.yaml"))
    server.start()
    page.goto(server.host_link + "workshop")
    expect(page.get_by_label("Ante")).to_have_value("2")
    assert len(drafts_of(server)) == 2


@pytest.mark.own_process
def test_a_second_tab_and_a_restart_lose_nothing(serve, new_page):
    server = serve("kuhn-poker")
    one = new_page(server.host_link + "workshop")
    expect(one.get_by_label("Ante")).to_have_value("1")
    other = new_page(server.host_link + "workshop")
    expect(other.get_by_label("Ante")).to_have_value("1")
    other.route("**/draft?id=*", lambda route: route.abort())  # so that it hears no news
    with one.expect_response("**/draft/save"):
        enter(one, "Ante", "5")
    enter(other, "The name of this draft", "Other")
    expect(other).to_have_title("Other · Workshop")
    expect(other).not_to_have_url(one.url)
    other.unroute("**/draft?id=*")
    expect(other.locator("#notice")).to_contain_text("your version is now a draft of its own")
    kept = {("ante: 5" in text, "name: Other" in text) for text in drafts_of(server)}
    assert kept == {(True, False), (False, True)}

    # One page is closed while the server is away, and the other waits for it.
    server.process.kill()
    tab(one, "Rules")
    one.locator("#draft").press("Control+End")
    one.keyboard.type("# typed alone")
    enter(other, "Ante", "7")
    expect(one.locator("#notice")).to_contain_text("out of reach. Your changes are kept")
    expect(other.locator("#notice")).to_contain_text("out of reach. Your change is kept")
    one.goto("about:blank")
    server.restart()
    one.goto(server.host_link + "workshop")
    expect(one.locator("#lines")).to_contain_text("# typed alone")
    assert sum("# typed alone" in text for text in drafts_of(server)) == 1
    expect(other.locator("#differences")).to_contain_text("1 → 7")
    expect(other.locator("#notice")).to_be_empty()
    button(other, "Play it").click()
    expect(other.locator("#title")).to_have_text("Other")
    other.go_back()
    button(other, "Undo").click()
    expect(other.get_by_label("Ante")).to_have_value("1")


def test_drafts_are_named_opened_from_a_file_started_anew_and_dealt_to_friends(server, new_page):
    page = new_page(server.host_link)
    old = "format: 1\nname: From before\nextends: scopa\noptions: {hands: 1}\n"
    page.evaluate("text => localStorage.setItem('draft of scopa', text)", old)
    page.goto(server.host_link + "workshop")
    expect(page.locator("#name")).to_have_value("From before")
    text = "format: 1\r\nname: Żółw\r\nextends: kuhn-poker\r\noptions: {ante: 3}\r\n"
    button(page, "Games").click()
    file = {"name": "z.yaml", "mimeType": "text/yaml", "buffer": text.encode("utf-16")}
    page.locator("#file").set_input_files(file)
    expect(page.locator("#differences")).to_contain_text("What differs from Kuhn poker")
    button(page, "Games").click()
    button(page, "Start a new game").click()
    expect(page.locator("#name")).to_have_value("My game")
    enter(page, "The name of this draft", "Highest card")
    expect(page).to_have_title("Highest card · Workshop")
    assert interpreter.load(download(page)).name == "Highest card"
    button(page, "Games").click()
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Delete From before").click()
    expect(page.locator("#list b")).to_have_text(["Highest card", "Żółw"])

    page.goto(server.host_link)
    page.select_option("#game", label="Żółw")
    expect(page.get_by_label("Ante")).to_have_value("3")
    page.click("#deal")
    expect(page.locator("#tables h2")).to_have_text("Żółw")


@pytest.mark.own_process
def test_a_comparison_stalls_no_table_and_can_be_stopped(server):
    def post(path, **fields):
        return server.client.post(f"{server.host_link}draft/{path}", json=fields).json()

    running = post("compare", **post("new", game="goofspiel"), kind="good")
    while "failure" not in (state := post("progress", id=running["id"], stop=True)):
        assert state["is_choosing"]
    assert state["failure"] == "It was stopped before any game was played."

    slow = post("compare", **post("new", game="deck-builder"), kind="good")
    assert "taken its place" in post("progress", id=running["id"])["error"]
    link, *_ = server.create("goofspiel", ["human", "search:5"], options={"length": 2})
    assert [server.move(link, Random(1))["table"]["over"] for _ in range(3)][-1]
    assert "result" not in post("progress", id=slow["id"])
    server.stop()
    assert server.process.returncode == 0


@pytest.mark.own_process
def test_what_is_typed_into_a_card_outlasts_leaving_the_page_at_any_moment(serve, new_page):
    server = serve("deck-builder")
    page = new_page(server.host_link + "workshop")

    def type_text(words):
        tab(page, "Cards")
        field = page.locator("input.words").first
        field.fill("")
        field.press_sequentially(words)
        return field

    field = type_text("After a ")
    expect(page.locator("#differences")).to_contain_text("After a")
    field.press_sequentially("pause")
    expect(page.locator("#differences")).to_contain_text("After a pause")

    type_text("Then a reload")
    page.reload()
    expect(page.locator("#differences")).to_contain_text("Then a reload")

    type_text("Then the tables")
    page.get_by_role("link", name="Tables").click()
    expect(page.locator("#deal")).to_be_visible()
    [text] = drafts_of(server)
    assert "Then the tables" in text

    page.goto(server.host_link + "workshop")
    expect(page.locator("#differences")).to_contain_text("Then the tables")
    server.process.kill()
    enter(page, "The name of this draft", "While away")
    expect(page.locator("#notice")).to_contain_text("out of reach")
    field = type_text("Typed while away")
    page.wait_for_timeout(1000)  # a pause in typing makes the change, and leaving the field follows
    field.press("Tab")
    page.goto("about:blank")
    server.restart()
    page.goto(server.host_link + "workshop")
    expect(page).to_have_title("While away · Workshop")
    expect(page.locator("#differences")).to_contain_text("Typed while away")


def test_a_paste_that_is_too_large_is_refused_and_one_left_behind_is_handed_back(server, new_page):
    page, huge = new_page(server.host_link + "workshop"), "# " + "x" * 210_000
    expect(page.get_by_label("Rounds")).to_have_value("6")
    tab(page, "Rules")
    text = page.locator("#draft").input_value()
    page.fill("#draft", text + huge)
    expect(page.locator("#notice")).to_contain_text("up to 120,000 bytes")
    expect(page.locator("#draft")).to_have_value(text)

    left = {"id": page.url.split("#")[1], "version": "", "text": huge, "house_rules": []}
    page.evaluate("left => localStorage.setItem('unsaved draft 1', JSON.stringify(left))", left)
    page.reload()
    expect(page.get_by_label("Rounds")).to_have_value("6")
    with page.expect_download() as event:
        button(page, "Take it as a file").click()
    assert Path(event.value.path()).read_text("utf-8") == huge


def test_good_players_compare_a_draft_unless_others_are_chosen(server, new_page):
    page = new_page(server.host_link + "workshop")
    enter(page, "Rounds", "5")
    tab(page, "Effect")
    button(page, "What did it do?").click()
    for words in ("decisions in a game fell from 12.00 to 10.00", "Good play is "):
        expect(page.locator("#result")).to_contain_text(words, timeout=1000 * PATIENCE)


def test_figures_belong_to_the_rules_that_were_played(server, new_page, monkeypatch):
    def seat_endless_play(comparing, _):
        for run in comparing.runs:
            run.job = replace(run.job, games=10**8)
        comparing._is_choosing = False
        return True

    monkeypatch.setattr(Comparing, "_seat_good_players", seat_endless_play)
    page = new_page(server.host_link + "workshop")
    enter(page, "Rounds", "5")
    tab(page, "Effect")
    held = []
    page.route("**/draft/progress", lambda route: held.append(route))
    with page.expect_request("**/draft/progress"):
        button(page, "What did it do?").click()
    tab(page, "Options")
    enter(page, "Rounds", "4")
    expect(page.locator("#differences")).to_contain_text("6 → 4")
    tab(page, "Effect")
    page.unroute("**/draft/progress")
    expect(page.locator("#played")).to_contain_text(re.compile(r"^[1-9]"))
    button(page, "Stop").click()
    expect(page.locator("#result.outdated")).to_contain_text("What changed")
    expect(page.locator("#played")).to_contain_text("the rules have changed since")

    button(page, "Undo").click()
    enter(page, "The name of this draft", "Five rounds")
    expect(page).to_have_title("Five rounds · Workshop")
    expect(page.locator("#played")).to_contain_text("under both sets of rules")
