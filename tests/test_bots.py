import json
from random import Random

import pytest

import interpreter
from interpreter.bots import halving
from interpreter.bots.search import Search
from interpreter.bots.seats import Bots

from .helpers import GAMES, ROOT, loaded, play, tiny_game

CHOICE = "actions: {take: {pick: {card: table}, do: {move: card, to: hand}}}"
OPEN_CARDS = (
    "[{move: deck, to: table}, {ask: take, who: seat(1)}, "
    "{move: table where value is 2, to: seat(2).hand}]"
)


def best(state, playouts=60):
    return str(Search(playouts)(interpreter.Turn(state, Random(1))))


@pytest.mark.parametrize(("wins", "move"), [("highest", "take c6"), ("lowest", "take c1")])
def test_search_plays_for_the_score_that_wins(write, wins, move):
    text = tiny_game(OPEN_CARDS, CHOICE).replace("scoring: {", f"scoring: {{wins: {wins}, ")
    assert best(interpreter.load(write("tiny.yaml", text)).start(seed=1)) == move


def test_search_helps_its_partner(write):
    gift = "actions: {give: {pick: {target: others}, do: {move: deck, to: target.hand}}}"
    text = tiny_game("{ask: give, who: seat(1)}", gift, "{min: 4, teams: 2}")
    assert best(interpreter.load(write("tiny.yaml", text)).start(seed=1)) == "give Player 3"


def test_search_folds_the_lowest_card_and_calls_with_the_highest():
    answers = {}
    for seed in range(12):
        state = play(loaded("kuhn-poker").start(2, seed), "bet")
        card = next(z for z in state.view(1)["zones"] if z["key"] == "p2.hand")["pieces"][0][
            "label"
        ]
        answers.setdefault(card, set()).add(best(state))
    assert (answers["J♠"], answers["K♠"]) == ({"fold"}, {"call"})


@pytest.mark.parametrize("playouts", [1, 2, 7, 300])
def test_search_keeps_to_its_playouts_and_never_plays_the_real_deal(monkeypatch, playouts):
    state, tables = loaded("hearts").start(4, 1), []
    real = halving.restore
    monkeypatch.setattr(halving, "restore", lambda m, at: tables.append(at.zones) or real(m, at))
    Search(playouts, "python")(interpreter.Turn(state, Random(1)))
    assert playouts // 2 <= len(tables) <= playouts
    assert state.zones not in tables
    assert state.history == []


@pytest.mark.parametrize("name", GAMES)
def test_search_plays_every_game_and_a_seed_repeats(name):
    def moves():
        state = loaded(name).start(seed=3)
        bots = Bots(["search:8"] * state.layout.players, 3)
        while not state.over and len(state.history) < 12:
            state.play(bots.choose(state))
        return state.history

    assert moves() == moves() != []


def test_search_beats_random(cli):
    flags = ["--seats", "search:30,random", "--rotate", "--games", 60, "--seed", 1, "--json"]
    search, _ = json.loads(cli("simulate", "re-dei-sette-mari", *flags).stdout)["bots"]
    assert search["win_rate_ci"][0] > 0.5


def test_a_bot_of_ones_own_takes_a_seat(cli):
    seats = f"{ROOT}/examples/agents/greedy_bot.py,random"
    summary = json.loads(
        cli("simulate", "scopa", "--seats", seats, "--games", 40, "--seed", 1, "--json").stdout
    )
    assert summary["seats"][0]["win_rate_ci"][0] > 0.5


def test_a_bot_is_handed_its_seats_view_and_only_for_that_turn():
    state = loaded("kuhn-poker").start(2, 1)
    turn = interpreter.Turn(state, Random(1))
    assert {name for name in dir(turn) if name[0] != "_"} == {
        "seat",
        "moves",
        "view",
        "resample",
        "random",
    }
    assert turn.view() == turn.resample(1).view(0) == state.view(0)
    play(state, "bet")
    with pytest.raises(ValueError, match="turn is over"):
        turn.view()


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 1 / 0", "bot.py:2:1: error[bot]: the bot raised ZeroDivisionError"),
        ("return 'bet'", "returned 'bet'"),
    ],
)
def test_a_faulty_bot_is_blamed_at_its_line(cli, write, body, message):
    path = write("bot.py", f"def choose(turn):\n    {body}\n")
    assert message in cli("play", "kuhn-poker", "--seats", f"{path},random", status=1).stderr
