"""Whole games in two browsers, and all that reaches one of them."""

import json
import re
from contextlib import suppress
from random import Random

import pytest
from playwright.sync_api import Error, expect

from interpreter.session.saves.record import read_record, restore

from ..helpers import tiny_game
from ..source.test_pictures import svg
from .pages import PHONE, catch_up, go_to, labels, make_any_move, sit


def record_traffic(page, save):
    """All that the page receives, each with how many moves had been made by then."""
    traffic = []

    def keep(text):
        traffic.append((len(json.loads(save.read_text("utf-8"))["moves"]), text))

    def keep_answer(request):
        with suppress(Error):  # a reload discards an answer that the page never read
            response = request.response()
            keep(f"{response.url} {response.headers} {response.text()}")

    def listen(socket):
        keep(socket.url)
        socket.on("framereceived", keep)

    page.on("requestfinished", keep_answer)
    page.on("websocket", listen)
    return traffic


def play_from_two_browsers(game, server, new_page):
    """Gives the first browser's traffic, and the zones before each move and at the end."""
    links = server.create(game, ["human"] * 2, names=["Ala", "Ola"])
    pages, rng = [sit(new_page, None), sit(new_page, None, **PHONE)], Random(1)
    traffic = record_traffic(pages[0], save := server.newest_save())
    for page, link in zip(pages, links, strict=False):
        page.goto(link)
    moves = 0
    while (seat := server.asked(links)) is not None:
        catch_up(pages[seat], server, links[seat])
        make_any_move(pages[seat], rng)
        if (moves := moves + 1) == 4:
            pages[0].reload()
        if moves == 7:
            before = server.news(links[1])
            server.restart()
            after = server.news(links[1])
            assert [key for key in ("table", "log", "designs") if after[key] != before[key]] == []
    assert moves > 7
    view = server.news(links[-1])["table"]
    for page in pages:
        winner = view["seats"][view["winners"][0]]["name"]
        expect(page.locator("#status")).to_contain_text(f"Game over. {winner}")
        scores = [str(seat["score"]) for seat in view["seats"]]
        expect(page.locator("#scores td:last-child")).to_have_text(scores)
    pages[0].evaluate("fetch('recall').then((answer) => answer.text())")
    secrets = [str(json.loads(save.read_text("utf-8"))["seed"])]
    secrets += [link.split("/")[-2] for link in (links[1], server.host_link)]
    assert [secret for secret in secrets for _, text in traffic if secret in text] == []
    assert all(re.match(rf"{{|(http|ws)://127.0.0.1:{server.port}/", text) for _, text in traffic)
    match = restore(read_record(save), "the table")
    moves, positions = match.moves, []
    match.go_back(0)
    for move in moves:
        positions.append(match.state.copy())
        match.play_saved(move)
    positions.append(match.state)
    return traffic, positions


def pieces_in(state, *keys):
    zones = zip(state.layout.zones, state.zones, strict=True)
    here = [pieces for info, pieces in zones if re.fullmatch("|".join(keys), info.key)]
    return [state.layout.pieces[piece] for pieces in here for piece in pieces]


def tables_shown(traffic):
    """Those of scenes and positions alike, each with the designs that the page had by then."""
    for _, text in traffic:
        if text.startswith("ws:"):
            designs = {}
        elif text.startswith('{"version"'):
            news = json.loads(text)
            designs |= news["designs"]
            for shown in (*news["scenes"], news):
                yield shown, designs


def faces_in(shown, designs, is_wanted):
    zones = filter(is_wanted, shown["table"]["zones"])
    found = (designs[str(piece)] for zone in zones for piece in zone["pieces"])
    return [design["words"] for design in found if not design["hidden"]]


def test_bitwa_to_the_end_with_the_other_seats_pieces_face_down(server, new_page):
    traffic, positions = play_from_two_browsers("bitwa-na-morzu", server, new_page)
    for moves, text in traffic:
        landed = pieces_in(positions[moves], r"p\d\.port", "box")
        sent = set(re.findall(r'"identity":"(\w+ [12])"', text))
        assert sent <= {f"{piece.name} {piece.owner}" for piece in landed}
    reveals = 0
    for shown, designs in tables_shown(traffic):
        theirs = [zone for zone in shown["table"]["zones"] if zone["owner"] in (1, 2)]
        held = [zone for zone in theirs if zone["name"] in ("hand", "supply")]
        assert (len(held), faces_in(shown, designs, held.__contains__)) == (4, [])
        at_sea = faces_in(shown, designs, [z for z in theirs if z["name"] == "sea"].__contains__)
        kind = shown.get("kind", "position")
        assert not (at_sea and kind in ("choice", "position"))
        reveals += kind == "reveal" and len(at_sea) >= 2
        for line in shown["lines"] if "lines" in shown else shown["log"]["lines"]:
            if re.match("(Ola|Dziadek): ", line):
                assert re.fullmatch(r"\w+: lay 1 hidden ship( with \d hidden tokens?)?", line)
    assert reveals >= 4


@pytest.mark.thorough
def test_sette_mari_to_the_end_with_no_secret_card_in_any_answer(server, new_page):
    traffic, positions = play_from_two_browsers("re-dei-sette-mari", server, new_page)
    secret, own, spied = [], set(), set()
    for state in positions:
        if state.history and state.history[-1].picks.get("target") == "p2":
            spied.update(piece.name for piece in pieces_in(state, "p2.hand"))
        hidden = pieces_in(state, "deck", "p2.hand")
        secret.append({piece.name for piece in hidden if piece.kind == "ships"} - spied)
        own.update(piece.name for piece in pieces_in(state, "p1.hand") if piece.kind == "ships")

    def named(text, names):
        return {name for name in names if re.search(name.replace("_", "[_ ]") + r"\b", text, re.I)}

    assert [found for moves, text in traffic if (found := named(text, secret[moves]))] == []
    assert named(" ".join(text for _, text in traffic), own) == own
    assert sum("kind" in shown for shown, _ in tables_shown(traffic)) > 40


def test_a_hidden_cards_picture_is_neither_named_nor_requested(serve, write, new_page):
    steps = "[{shuffle: deck}, {deal: 2, from: deck, to: hand}, {turns: hide}, {turns: show}]"
    actions = """actions:
      hide: {pick: {card: hand}, do: {move: card, to: sleeve}}
      show: {pick: {card: hand}, do: {move: card, to: table}}"""
    values = {n: {"image": write(f"c{n}.svg", svg(f"<title>c{n}</title>")).name} for n in "123456"}
    text = tiny_game(steps, actions).replace("{value: 1..6}", json.dumps({"value": values}))
    server = serve(write("game.yaml", text))
    links = server.create("served", ["human"] * 2)
    page = sit(new_page, None, clock="stopped")
    traffic = record_traffic(page, server.newest_save())
    page.goto(links[0])
    for seat in (0, 1, 0, 1):
        server.move(links[seat], Random(1))
    while not page.get_by_text("Game over").count():
        go_to(page, "position")
    page.wait_for_load_state("networkidle")
    seen = {label[:2] for label in labels(page.locator(".held:not(.hidden)"))}
    everything = " ".join(text for _, text in traffic)
    addresses = set(re.findall(r"picture/\d+", everything))
    named = " ".join(server.client.get(links[0] + address).text for address in addresses)
    # Its own two, and the one that the other has shown.
    assert len(seen) == 3
    assert set(re.findall("<title>(c.)<", named)) == seen
    assert set(re.findall("<title>(c.)<", everything)) <= seen
