"""What a learned player learns, in games whose best play can be worked out by hand."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import interpreter
from interpreter.bots.hints import hint
from interpreter.bots.learning.player import Learned
from interpreter.bots.learning.selection import sharpened
from interpreter.bots.learning.storage import pack, unpack
from interpreter.bots.learning.training import Recipe, train
from interpreter.bots.search import Search
from interpreter.bots.techniques import Techniques
from interpreter.runtime.core.vectors import Vectors

from ..engines.learning import check_learning
from ..helpers import GAMES, loaded, play, source, tiny_game


def trained(text, seconds=0.3):
    game = interpreter.load(source(text))
    return game, Learned(train(game.program(2), Recipe(seconds), 2))


def odds(bot, state):
    opinion = bot.opinion(state, 0)
    return {
        str(state.legal[n]): share for n, share in zip(opinion.moves, opinion.odds, strict=True)
    }


@pytest.mark.sampled(18)
@pytest.mark.parametrize("name", GAMES)
def test_both_engines_learn_and_play_every_game_alike(name):
    program = loaded(name).program(None)
    check_learning(program, 5, plays_whole_games=len(program.at) < 12)


def test_a_seed_gives_one_player_on_any_number_of_cores():
    program = loaded("leduc-poker").program(2)
    one, three, other = (
        pack(train(program, Recipe(0.1, seed), threads))
        for seed, threads in ((1, 1), (1, 3), (2, 1))
    )
    assert one == three != other
    assert pack(unpack(one)) == one


@pytest.mark.parametrize(("wins", "move"), [("highest", "take c6"), ("lowest", "take c1")])
def test_it_learns_which_score_wins(wins, move):
    take = "actions: {take: {pick: {card: table}, do: {move: card, to: hand}}}"
    text = tiny_game("[{move: deck, to: table}, {turns: take}]", take)
    game, bot = trained(text.replace("scoring: {", f"scoring: {{wins: {wins}, "))
    assert odds(bot, game.start(seed=1))[move] > 0.9


def test_it_remembers_a_card_that_it_was_shown():
    steps = (
        "[shuffle: deck, {draw: 1, from: deck, to: seat(2).sleeve},"
        " {reveal: seat(2).sleeve, to: seat(1)}, {ask: guess, who: seat(1)}]"
    )
    right = "{if: n is first(seat(2).sleeve).value, score: 1, as: held}"
    game, bot = trained(tiny_game(steps, f"actions: {{guess: {{pick: {{n: 1..6}}, do: {right}}}}}"))
    for seed in range(10):
        state = game.start(seed=seed)
        state.play(bot.choose(state, seed))
        assert state.scores == [1, 0]


def test_it_mixes_its_moves_where_any_habit_would_be_beaten():
    """Matching pennies, where heads pay double. Each side should show heads two times in five."""
    actions = (
        "variables: {coin: {each: player, start: 0}}\n"
        "actions: {show: {pick: {n: 1..2}, do: {set: {coin: n}}}}"
    )
    paid = "if seat(1).coin is not seat(2).coin then -1 else seat(1).coin"
    steps = f"[{{turns: show, together: true}}, {{score: {paid}, as: held, to: seat(1)}}]"
    game, bot = trained(tiny_game(steps, actions), 0.5)
    state = game.start(seed=1)
    assert 0.3 < odds(bot, state)["show 2"] < 0.6
    assert odds(bot, play(state.copy(), "show 1")) == odds(bot, play(state, "show 2"))


def test_a_game_that_learned_seats_will_not_end_is_cut_off_inside_the_engine(
    cli, write, monkeypatch
):
    """Whoever ends this game loses it, so each seat would rather wait for ever."""
    actions = "actions: {wait: {}, stop: {do: [{score: -1, as: held}, {end: turns}]}}"
    rules = write("tiny.yaml", tiny_game("{turns: [wait, stop], until: false}", actions))
    monkeypatch.delattr(Learned, "choose")
    flags = ["--seats", "learned:1,learned:1", "--games", 2, "--seed", 1, "--jobs", 1]
    assert "error[never-ends]" in cli("simulate", rules, *flags, status=1).stderr


def test_it_does_not_learn_to_hide_a_fault_in_the_rules(cli, write):
    """Greed pays 3 points, and then fails; unless the die shows 6, when it costs 1 instead."""
    actions = (
        "variables: {greedy: false}\nactions:\n  rest: {}\n  wait: {pick: {n: 1..2}}\n  grab:\n"
        "    do: [{roll: die, as: luck}, {set: {greedy: luck < 6}},"
        " {score: if greedy then 3 else -1, as: held}]"
    )
    steps = "[{turns: [rest, grab]}, {turns: wait}, {if: greedy, draw: 7, from: deck, to: table}]"
    rules = write("tiny.yaml", tiny_game(steps, actions, players=1))
    flags = ["--seats", "learned:1", "--games", 60, "--seed", 1, "--json"]
    assert json.loads(cli("simulate", rules, *flags, status=1).stdout)["failed"] > 40


def test_it_does_not_train_on_rules_that_always_fail():
    text = tiny_game(
        "[{turns: [a, b]}, {draw: 7, from: deck, to: table}]", "actions: {a: {}, b: {}}"
    )
    shares = []
    train(interpreter.load(source(text)).program(2), Recipe(1), 1, shares.append)
    assert shares == [1]


def test_sharpening_raises_the_odds_to_the_fourth_power():
    state = loaded("kuhn-poker").start(seed=1)
    model = train(state.program, Recipe(0.01), 1)
    (a, b), (c, d) = (Learned(each).opinion(state, 0).odds for each in (model, sharpened(model)))
    assert c / d == pytest.approx((a / b) ** 4, rel=0.02)


def test_it_beats_random_seats_and_a_batch_plays_as_single_games_do(cli):
    flags = ["simulate", "scopa", "--set", "hands=1", "--seats", "learned:1,random", "--rotate"]
    flags += ["--seed", 1, "--games"]
    learned, _ = json.loads(cli(*flags, 400, "--json", "--csv", "rows.csv").stdout)["bots"]
    assert learned["win_rate_ci"][0] > 0.6
    cli(*flags, 2, "--csv", "slow.csv", "--engine", "python")
    assert Path("rows.csv").read_bytes().startswith(Path("slow.csv").read_bytes())


def test_a_guided_search_reads_something_into_a_bet():
    """Two cards in six are high. Only those are worth a boast, so a boast means a high card."""
    is_high = "first(seat(2).sleeve).value > 4"
    steps = (
        "[shuffle: deck, {draw: 1, from: deck, to: seat(2).sleeve},"
        " {ask: [rest, boast], who: seat(2)}, {ask: guess, who: seat(1)},"
        f" {{if: bold, score: if {is_high} then 9 else -9, as: held, to: seat(2)}}]"
    )
    actions = (
        "variables: {bold: false}\nactions:\n  rest: {}\n  boast: {do: {set: {bold: true}}}\n"
        f"  guess: {{pick: {{n: 0..1}}, do: {{if: (n is 1) is ({is_high}), score: 3, as: held}}}}"
    )
    game, learned = trained(tiny_game(steps, actions))
    turn = interpreter.Turn(play(game.start(seed=1), "boast"), Random(1))
    reads = Search(model=learned.model, techniques=Techniques(mixing=False))
    deaf = replace(reads, techniques=Techniques(mixing=False, reading=False))
    assert [str(bot(turn)) for bot in (reads, deaf)] == ["guess 1", "guess 0"]


def test_a_short_search_is_seldom_talked_out_of_the_learned_move_by_luck():
    """Resting pays 1, and a gamble pays 3 for a six. Four gambles do better 13% of the time."""
    actions = (
        "actions:\n  rest: {do: {score: 1, as: held}}\n"
        "  gamble: {do: [{roll: die, as: luck}, {if: luck is 6, score: 3, as: held}]}"
    )
    game, learned = trained(tiny_game("{ask: [rest, gamble], who: seat(1)}", actions))

    def gambles(trusting):
        bot = Search(8, techniques=Techniques(mixing=False, trusting=trusting), model=learned.model)
        turns = [interpreter.Turn(game.start(seed=1), Random(seed)) for seed in range(200)]
        return [str(bot(turn)) for turn in turns].count("gamble")

    assert 15 < gambles(False) < 40
    assert gambles(True) < 8


@pytest.mark.parametrize(("decisions", "faded"), [(3, 10 * 0.85**3), (12, 0)])
def test_a_fading_playout_gives_way_to_what_is_expected_at_each_decision(decisions, faded):
    """Ten points come at the end, but a network with no weights expects none."""
    steps = (
        f"[{{repeat: {1 + decisions}, do: {{ask: idle, who: seat(1)}}}},"
        " {score: 10, as: held, to: seat(1)}]"
    )
    game, learned = trained(tiny_game(steps, "actions: {idle: {pick: {n: 1..2}}}"), 0.01)
    blank = replace(learned.model, weights=Vectors([0.0] * len(learned.model.weights)), point=1.0)
    for fading, lead in ((False, 10), (True, faded)):
        bot = Search(8, techniques=Techniques(tree=False, fading=fading), model=blank)
        arm = bot.weigh(interpreter.Turn(game.start(seed=1), Random(1)), 2, False)[1].arms[0]
        assert arm.leads / arm.playouts == pytest.approx(lead)


def test_a_hint_tells_what_was_seen_from_what_is_expected():
    """Saving gives 5 points, but only after more moves than a playout makes."""
    actions = (
        "variables: {saved: false}\n"
        "actions: {spend: {do: {score: 1, as: held}}, save: {do: {set: {saved: true}}},"
        " wait: {}, idle: {pick: {n: 1..2}}}"
    )
    steps = (
        "[{ask: [spend, save], who: seat(1)}, {repeat: 35, do: {turns: wait}},"
        " {ask: idle, who: seat(1)}, {if: saved, score: 5, as: held, to: seat(1)}]"
    )
    game, learned = trained(tiny_game(steps, actions))
    move, why, choices = hint(game.start(seed=1), pack(learned.model))
    assert move == "save"
    assert "better placed for later" in why
    assert choices[1] == "spend: is soon ahead in 100% of games, 1.0 points ahead on average"
