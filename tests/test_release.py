"""Holds this commit to what was recorded from the releases, 72af8e2 and b4d1d93."""

import json
import re
import shutil
import tomllib
from random import Random

import pytest

from interpreter.editing.draft_store import Drafts
from interpreter.editing.review import review
from interpreter.session.saves.disk import SaveFile
from interpreter.session.saves.record import read_record, restore

from .helpers import ROOT
from .release import games, records, surface
from .web.server import Server

GAMES, ACTIONS, NAMES = map(records.read, ("games", "actions", "names"))
SAVES, DRAFTS = map(records.read, ("b4d1d93/saves", "b4d1d93/drafts"))


@pytest.mark.sampled(6)
@pytest.mark.parametrize("name", GAMES)
def test_a_seed_gives_the_same_deal_moves_and_scores(name):
    assert games.play_cases(name, GAMES[name]) == GAMES[name]


@pytest.mark.sampled(7)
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


@pytest.mark.sampled(3)
@pytest.mark.parametrize("name", SAVES)
def test_a_released_save_replays_to_its_position_and_can_be_played_on_and_saved(name, tmp_path):
    path = tmp_path / "game.json"
    shutil.copy(records.FOLDER / f"b4d1d93/saves/{name}.json", path)
    match = restore(read_record(path), name)
    assert games.position(match) == SAVES[name]
    file = SaveFile(path, match)
    if not match.state.over:
        match.play(match.state.legal[-1])
    file.write()
    assert games.position(restore(read_record(path), name)) == games.position(match)


def test_released_drafts_open_as_they_were_written(tmp_path):
    drafts = Drafts(shutil.copytree(records.FOLDER / "b4d1d93/server/drafts", tmp_path / "kept"))
    found = {}
    for kept in drafts.newest_first:
        look = review(kept.draft)
        found[kept.identity] = {
            "name": kept.name,
            "text": games.digest(kept.draft.text),
            "house_rules": kept.draft.house_rules,
            "loads": "options" in look,
            "differences": [difference["subject"] for difference in look.get("differences", [])],
        }
    assert found == DRAFTS


@pytest.mark.parametrize("release", ["72af8e2", "b4d1d93"])
def test_a_released_servers_folder_opens_with_its_links_and_plays_on(release, tmp_path):
    folder = shutil.copytree(records.FOLDER / release / "server", tmp_path / "kept")
    tables, server = records.read(f"{release}/tables"), Server(folder)
    try:
        assert server.host_link.split("/")[-2] == (folder / "host.key").read_text()
        for identity, recorded in tables.items():
            tokens = json.loads((folder / f"{identity}.links").read_text())["tokens"]
            link = f"http://127.0.0.1:{server.port}/seat/{tokens[recorded['actor']]}/"
            news = server.news(link)
            view, seat = news["table"], news["table"]["seat"]
            hand = next(z for z in view["zones"] if (z["name"], z["owner"]) == ("hand", seat))
            designs = [news["designs"][str(number)] for number in hand["pieces"]]
            listed = server.client.get(server.host_link + "tables").json()["tables"]
            assert {table["id"] for table in listed} == set(tables)
            tally = next(t for t in listed if t["id"] == identity)["progress"]["tally"]
            assert recorded == {
                "actor": news["awaited"][0],
                "names": [seat["name"] for seat in view["seats"]],
                "hand": [design["identity"].split()[0] for design in designs],
                **({"wins": tally["wins"]} if tally["games"] else {}),
            }
            assert server.move(link, Random(1))["log"] != news["log"]
    finally:
        server.stop()


def test_the_version_is_the_changelogs_newest_and_each_is_higher_than_the_last():
    own = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    listed = re.findall(r"(?m)^## (\S+)$", (ROOT / "CHANGELOG.md").read_text("utf-8"))
    numbers = [tuple(map(int, version.split("."))) for version in listed]
    assert (listed[0], numbers) == (own, sorted(set(numbers), reverse=True))
    assert numbers[0] > (0, 1, 0)
