"""Holds this commit to what was recorded from the release, 72af8e2."""

import json
import shutil
from random import Random

import pytest

from .release import games, records, surface
from .server import Server

GAMES, ACTIONS, NAMES = map(records.read, ("games", "actions", "names"))


@pytest.mark.parametrize("name", GAMES)
def test_a_seed_gives_the_same_deal_moves_and_scores(name):
    assert games.play_cases(name, GAMES[name]) == GAMES[name]


@pytest.mark.parametrize("name", ACTIONS)
def test_pettingzoo_numbers_its_actions_alike(name):
    for players, recorded in ACTIONS[name].items():
        assert games.action_numbers(name, int(players), recorded["count"]) == recorded


@pytest.mark.parametrize("name", NAMES)
def test_no_name_that_a_variant_can_use_is_lost(name):
    assert records.ungrouped(NAMES[name]) - surface.variant_names(name) == set()


@pytest.mark.parametrize("what", ["view_keys", "json_keys", "flags", "python_names"])
def test_nothing_that_a_program_can_use_is_lost(what):
    assert records.lines(what) - getattr(surface, what)() == set()


def test_the_server_keeps_its_routes_and_the_files_in_its_folder(server):
    assert records.lines("routes") - surface.routes(server) == set()


def test_a_released_servers_folder_opens_with_its_links_and_plays_on(tmp_path):
    folder = shutil.copytree(records.FOLDER / "server", tmp_path / "kept")
    server = Server(folder)
    try:
        assert server.host_link.split("/")[-2] == (folder / "host.key").read_text()
        assert len(server.client.get(server.host_link + "tables").json()["tables"]) == 2
        for identity, recorded in records.read("tables").items():
            tokens = json.loads((folder / f"{identity}.links").read_text())["tokens"]
            link = f"http://127.0.0.1:{server.port}/seat/{tokens[recorded['actor']]}/"
            view = server.state(link)["view"]
            hand = next(z for z in view["zones"] if z["key"] == f"p{view['seat'] + 1}.hand")
            assert recorded == {
                "actor": view["actor"],
                "names": [seat["name"] for seat in view["seats"]],
                "hand": [piece["name"] for piece in hand["pieces"]],
            }
            assert server.move(link, Random(1))["view"]["log"] != view["log"]
    finally:
        server.stop()
