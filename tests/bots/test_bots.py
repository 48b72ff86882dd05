import json
from random import Random

import pytest

import interpreter
from interpreter.bots import halving
from interpreter.bots.levels import Expert
from interpreter.bots.search import PLAYOUTS, Search
from interpreter.bots.seats import Bots
from interpreter.bots.techniques import Techniques

from ..helpers import GAMES, ROOT, loaded, play, source, tiny_game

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
    real = halving.play_out

    def play_out(machine, *rest):
        tables.append([list(zone) for zone in machine.zones])
        real(machine, *rest)

    monkeypatch.setattr(halving, "play_out", play_out)
    Search(playouts, "python")(interpreter.Turn(state, Random(1)))
    assert playouts // 2 <= len(tables) <= playouts
    assert state.zones not in tables
    assert state.history == []


@pytest.mark.sampled(6)
@pytest.mark.parametrize("name", GAMES)
def test_search_plays_every_game_and_a_seed_repeats(name):
    def moves():
        state = loaded(name).start(seed=3)
        bots = Bots(["search:8"] * state.layout.players, 3)
        while not state.over and len(state.history) < 12:
            state.play(bots.choose(state))
        return state.history

    assert moves() == moves() != []


@pytest.mark.thorough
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


def test_the_tree_expects_an_opponent_to_find_the_one_good_reply():
    """Daring wins 5 against five replies in six, and loses 5 against the other."""
    text = tiny_game(
        "{ask: [settle, dare], who: seat(1)}",
        "actions:\n  settle: {do: {score: 1, as: held}}\n  dare: {do: {ask: reply, who: seat(2)}}\n"
        "  reply: {pick: {n: 1..6}, do: {score: if n is 4 then 5 else -5, as: held}}",
    )
    turn = interpreter.Turn(interpreter.load(source(text)).start(seed=1), Random(1))
    flat = Search(techniques=Techniques(tree=False, policy=False))
    assert [str(Search()(turn)), str(flat(turn))] == ["settle", "dare"]


def test_the_tree_expects_a_reply_that_fits_the_opponents_own_hand():
    """Naming one's card rightly is easy for its holder, but works one time in six for all hands."""
    text = tiny_game(
        "[{shuffle: deck}, {deal: 1, from: deck, to: sleeve}, {ask: [settle, dare], who: seat(1)}]",
        "actions:\n  settle: {do: {score: 1, as: held}}\n  dare: {do: {ask: reply, who: seat(2)}}\n"
        "  reply:\n    pick: {n: 1..6}\n"
        "    do: {score: if n is first(sleeve).value then 5 else -5, as: held}",
    )
    turn = interpreter.Turn(interpreter.load(source(text)).start(seed=1), Random(1))
    with_tree, flat = (Techniques(mixing=False, tree=tree) for tree in (True, False))
    moves = [str(Search(2000, techniques=techniques)(turn)) for techniques in (with_tree, flat)]
    assert moves == ["settle", "dare"]


def test_search_finds_the_best_of_very_many_moves_by_their_parts():
    """There are 1,140 ways, and the best is worth 57."""
    text = tiny_game(
        "{ask: take, who: seat(1)}",
        "actions: {take: {pick: {three: {from: 1..20, count: 3}}, "
        "do: {score: sum(three), as: held}}}",
    )
    state = interpreter.load(source(text)).start(seed=1)
    moves = [Search()(interpreter.Turn(state, Random(seed))) for seed in range(10)]
    assert min(sum(move.picks["three"]) for move in moves) >= 52


def test_search_bluffs_at_kuhn_poker_but_not_always():
    states = [play(loaded("kuhn-poker").start(2, seed), "check") for seed in range(200)]
    jacks = [state for state in states if "J♠" in str(state.view(1))]
    bets = [str(Bots(["search"] * 2, n).choose(state)) == "bet" for n, state in enumerate(jacks)]
    assert 0.1 < sum(bets) / len(bets) < 0.7


def test_search_beats_always_calling_liar(cli, variant):
    path = variant("strategies: {doubter: [call_liar]}", "liars-dice")
    flags = ["--set", "dice=5", "--seats", "search,doubter", "--games", 100, "--seed", 1]
    search, _ = json.loads(cli("simulate", path, *flags, "--jobs", 1, "--json").stdout)["bots"]
    assert search["win_rate_ci"][0] > 0.7


def test_easy_makes_any_move_but_the_worst_and_expert_the_best():
    """The other seat gets the 2 if it is left, so the 1 and the 3 are the worst."""
    state = interpreter.load(source(tiny_game(OPEN_CARDS, CHOICE))).start(seed=1)
    easy = {str(Bots(["easy"] * 2, seed).choose(state)) for seed in range(40)}
    assert easy == {"take c2", "take c4", "take c5", "take c6"}
    assert str(Bots(["expert"] * 2, 1).choose(state)) == "take c6"


def test_expert_takes_a_sure_win_over_a_greater_lead_on_average():
    """Settling wins by 1. Daring wins by 6 in four rolls of six, and else loses by 1: by 3.7."""
    text = tiny_game(
        "{ask: [settle, dare], who: seat(1)}",
        "actions:\n  settle: {do: {score: 1, as: held}}\n"
        "  dare: {do: [{roll: die, as: n}, {score: if n > 2 then 6 else -1, as: held}]}",
    )
    state = interpreter.load(source(text)).start(seed=1)
    assert str(Bots(["expert"] * 2, 1).choose(state)) == "settle"
    assert str(Bots(["search:4800"] * 2, 1).choose(state)) == "dare"


def test_expert_thinks_less_where_playouts_are_dear_and_a_seed_repeats():
    def playouts(name):
        return Expert().search_for(interpreter.Turn(loaded(name).start(seed=1), Random(1))).playouts

    assert playouts("scopa") == playouts("scopa") > playouts("deck-builder") >= PLAYOUTS


def test_a_solved_game_is_played_by_a_roll_that_only_the_steps_hold():
    text = tiny_game(
        "[{shuffle: deck}, {deal: 1, from: deck, to: sleeve}, {roll: die, as: n},"
        " {ask: guess, who: seat(1)}, {if: said is n, score: 1, as: held, to: seat(1)}]",
        "variables: {said: 0}\nactions: {guess: {pick: {m: 1..6}, do: {set: {said: m}}}}",
    )
    for seed in range(5):
        state = interpreter.load(source(text)).start(seed=seed)
        turn = interpreter.Turn(state, Random(1))
        assert Search(5000).mixture(turn)
        state.play(Search(5000)(turn))
        assert state.scores == [1, 0]


def test_both_engines_solve_alike():
    state = loaded("kuhn-poker").start(2, 1)
    native, python = (
        Search(engine=engine).mixture(interpreter.Turn(state, Random(1)))
        for engine in ("native", "python")
    )
    assert native == python is not None


@pytest.mark.parametrize("engine", ["python", "native"])
def test_search_plays_a_pick_from_a_grid_that_may_be_empty(cli, write, engine):
    rules = tiny_game(
        "[{draw: 2, from: deck, to: table}, {repeat: 3, do: {turns: take}}]",
        "actions: {take: {pick: {card: {from: table, if_any: true}, n: 1..2}}}",
    ).replace("table: {seen_by: all}", "table: {seen_by: all, columns: 2}")
    rules = rules.replace("from: table,", "from: table where value > 6,")
    arguments = "--seats", "search:20,random", "--games", 2, "--engine", engine, "--jobs", 1
    assert "2 games" in cli("simulate", write("grid.yaml", rules), *arguments).output
