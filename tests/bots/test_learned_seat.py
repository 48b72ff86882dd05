"""How a learned player is trained on first use, kept, and seated by each command."""

import json
import os
import re
import signal
import subprocess
from concurrent.futures import Future
from random import Random

import pytest
from click.testing import _NamedTextIOWrapper

from interpreter.bots.learning import supply
from interpreter.bots.learning.storage import cache_folder, key_of, store, stored
from interpreter.bots.learning.training import Recipe
from interpreter.session.match import Match
from interpreter.session.session import Session
from interpreter.session.training import Trainer

from ..helpers import COMMAND, PATIENCE, loaded, tiny_game

KUHN = ["simulate", "kuhn-poker", "--seats", "learned,random", "--games", 50, "--seed", 1]
TAKE = "options: {extra: 0}\nactions: {take: {pick: {card: deck}, do: {move: card, to: hand}}}"


@pytest.fixture(autouse=True)
def short_training(monkeypatch):
    monkeypatch.setattr("interpreter.bots.learning.training.A_SECOND", 500_000)


def learns(result):
    return "Learning" in result.stderr


def test_it_is_trained_once_and_then_plays_the_same(cli):
    first, second = cli(*KUHN), cli(*KUHN)
    assert (first.stderr, second.stderr) == ("Learning Kuhn poker for 2 players\n", "")
    assert first.stdout == second.stdout


def test_a_terminal_is_shown_a_bar_that_fills_while_it_trains(cli, monkeypatch):
    monkeypatch.setattr(_NamedTextIOWrapper, "isatty", lambda self: self.name == "<stderr>")

    def shares_shown():
        return [int(share) for share in re.findall(r"\[[#-]{24}\] +(\d+)%", cli(*KUHN).stderr)]

    shares = shares_shown()
    assert shares == sorted(shares)
    assert shares[0] == 0 < shares[len(shares) // 2] < shares[-1] == 100
    assert shares_shown() == []


def test_it_learns_again_for_other_rules_options_players_or_training(cli, write):
    def run(*flags, seats="learned,random"):
        return learns(cli("simulate", "tiny.yaml", "--games", 5, "--seats", seats, *flags))

    write("tiny.yaml", text := tiny_game("{turns: take}", TAKE, "{min: 2, max: 3}"))
    assert [run(), run(seats="random,learned"), run(seats="learned:30:1,random")] == [1, 0, 0]
    assert run("--set", "extra=1")
    assert run(seats="learned,random,random")
    assert run(seats="learned:20,learned:30:2")
    write("tiny.yaml", text.replace("1..6}, name", "2..6}, name"))
    assert run()
    assert len(list(cache_folder().iterdir())) == 6


def test_it_learns_again_when_a_card_list_or_the_program_changes(cli, write, monkeypatch):
    cards = "{start: deck, every: {value: 1..6}, name: 'c{value}'}"
    text = tiny_game("{turns: take}", TAKE).replace(cards, "{start: deck, list: cards.csv}")
    flags = ["simulate", write("tiny.yaml", text), "--games", 5, "--seats", "learned,random"]
    for value in (1, 2):
        write("cards.csv", f"name,value\nlow,{value}\nhigh,5\n")
        assert learns(cli(*flags))
    monkeypatch.setattr("interpreter.bots.learning.storage._own_source", lambda: "newer")
    assert learns(cli(*flags))


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:-1] + bytes([data[-1] ^ 1]),
        lambda data: data.replace(b"\n", b"\r\n"),
    ],
)
def test_a_damaged_player_is_trained_again(cli, damage):
    before = cli(*KUHN).stdout
    (path,) = cache_folder().iterdir()
    path.write_bytes(damage(whole := path.read_bytes()))
    assert learns(again := cli(*KUHN))
    assert (again.stdout, path.read_bytes()) == (before, whole)


def test_a_file_under_another_name_is_not_used_and_the_oldest_make_room(monkeypatch):
    monkeypatch.setattr("interpreter.bots.learning.storage._MOST_FILES", 2)
    for age, key in enumerate("ab"):
        store(key, key.encode())
        os.utime(cache_folder() / key, (age, age))
    assert stored("a") == b"a"
    store("c", b"c")
    assert [stored(key) for key in "abc"] == [b"a", None, b"c"]
    (cache_folder() / "a").replace(cache_folder() / "c")
    assert stored("c") is None


def test_it_plays_though_it_cannot_be_kept(cli, write, caplog):
    write("cache/cardrules", "a file in the folder's way")
    assert "Player 1 (learned)" in cli(*KUHN).stdout
    assert "cannot be kept in" in caplog.text


@pytest.mark.parametrize("command", ["simulate", "play"])
def test_without_wasmtime_it_says_so_and_search_plays(cli, monkeypatch, command):
    def played(seat):
        flags = ["--games", 4, "--jobs", 1] * (command == "simulate")
        return cli(command, "kuhn-poker", "--seats", f"{seat},random", "--seed", 1, *flags)

    monkeypatch.setattr(supply, "why_not_native", lambda: "no build for this processor")
    learned, search = played("learned"), played("search")
    assert "(no build for this processor). 'search' takes its seat" in learned.stderr
    assert learned.stdout.replace("learned", "search").split() == search.stdout.split()


def test_ctrl_c_stops_training_and_keeps_nothing():
    command = [*COMMAND, "simulate", "kuhn-poker", "--seats", "learned:9999,random"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as run:
        assert run.stderr.readline().startswith("Learning")
        run.send_signal(signal.SIGINT)
        said = run.communicate(timeout=PATIENCE)
    assert (run.returncode, said) == (1, ("", "Training was stopped, so no game was played.\n"))
    assert not cache_folder().exists()


def test_a_strategy_that_is_called_learned_keeps_its_name(cli, variant):
    variant("strategies: {learned: [check, fold]}", "kuhn-poker")
    result = cli("simulate", "house.yaml", "--seats", "learned,learned", "--games", 9, "--json")
    assert not learns(result)
    assert json.loads(result.stdout)["finished"] == 9


def test_a_person_does_not_wait_for_expert_but_a_game_of_bots_does(cli):
    assert not learns(cli("play", "kuhn-poker", typed=""))
    assert learns(cli("play", "kuhn-poker", "--seats", "expert,random"))


def test_expert_takes_up_its_player_as_soon_as_that_is_ready(monkeypatch):
    game, training = loaded("kuhn-poker"), Future()
    monkeypatch.setattr(Trainer, "model", lambda *_: training)
    session = Session(Match(game, ["expert", "human"], 1), None, Trainer())
    assert session.bots_move() in session.match.state.legal
    assert session.models == {}
    training.set_result(packed := supply.packed_model(game, 2, Recipe(), 1))
    assert session.bots_move() in session.match.state.legal
    assert session.models == {"expert": packed}


def test_a_table_searches_until_its_player_is_ready_and_says_once_if_it_never_is(
    monkeypatch, caplog
):
    training = Future()
    monkeypatch.setattr(Trainer, "model", lambda *_: training)
    learned, search = (
        Session(Match(loaded("kuhn-poker"), [kind, "human"], 1), None, Trainer())
        for kind in ("learned", "search")
    )
    assert (learned.bots_move(), caplog.messages) == (search.bots_move(), [])
    training.set_result("the rules are too large")
    assert [learned.bots_move(), learned.bots_move()] == [search.bots_move()] * 2
    note = "Note: 'learned' cannot learn, as the rules are too large. 'search' takes its seat."
    assert caplog.messages == [note]


@pytest.mark.trains
def test_a_player_that_is_trained_meanwhile_is_found_by_later_commands(cli):
    trainer, match = Trainer(), Match(loaded("kuhn-poker"), ["expert", "human"], 1)
    try:
        packed = trainer.model(match, Recipe(1)).result(PATIENCE)
    finally:
        trainer.stop()
    assert stored(key_of(match.game, 2, Recipe(1))) == packed
    assert not learns(cli("simulate", "kuhn-poker", "--seats", "learned:1,random", "--games", 5))


@pytest.mark.trains
def test_it_takes_a_seat_at_the_server(cli, server):
    cli("simulate", "goofspiel", "--set", "length=2", "--seats", "learned,expert", "--games", 1)
    link, *_ = server.create("goofspiel", ["human", "learned"], options={"length": 2})
    assert [server.move(link, Random(1))["table"]["over"] for _ in range(2)][-1]
    assert len(list(cache_folder().iterdir())) == 1
