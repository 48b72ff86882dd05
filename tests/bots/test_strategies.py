"""Ways of playing that a rule file describes."""

import json
from random import Random

import pytest

import interpreter
from interpreter.bots.search import Search
from interpreter.bots.seats import Bots
from interpreter.bots.techniques import Techniques

from ..helpers import loaded, play, source, tiny_game

ACTIONS = "actions: {take: {pick: {card: table}, do: {move: card, to: hand}}, wait: {}}"
OPEN_CARDS = "[{move: deck, to: table}, {turns: [take, wait]}]"


def moves_of(game, seat, engine="native", seeds=range(40)):
    return {str(Bots([seat] * 2, seed, engine).choose(game.start(2, seed))) for seed in seeds}


@pytest.mark.parametrize(
    ("lines", "cards"),
    [
        ("[{action: take, highest: card.value}]", "6"),
        ("[{action: take, lowest: card.value}]", "1"),
        ("[{action: take, if: card.value < 4, highest: card.value}]", "3"),
        ("[{action: take, highest: card.value mod 3}]", "25"),
        ("[{action: take, if: card.value is 2}, {action: take, highest: card.value}]", "2"),
        ("[{action: take, if: card.value is count(table) + 1}, wait]", "w"),
        ("[{action: [wait, take]}]", "123456w"),
        ("[{action: take, if: any(hand)}]", "123456w"),
    ],
)
def test_it_makes_the_best_move_of_the_first_line_that_fits_or_else_any(lines, cards):
    game = interpreter.load(source(tiny_game(OPEN_CARDS, f"{ACTIONS}\nstrategies: {{a: {lines}}}")))
    wanted = {"wait" if card == "w" else f"take c{card}" for card in cards}
    assert moves_of(game, "a") == moves_of(game, "a", "python") == wanted


def test_a_line_that_reads_a_secret_only_guesses():
    text = tiny_game(
        "[{shuffle: deck}, {turns: guess}]",
        "actions: {guess: {pick: {n: 1..6}}}\n"
        "strategies: {cheat: [{action: guess, if: n is top(deck).value}]}",
    )
    game = interpreter.load(source(text))
    guesses = {str(Bots(["cheat"] * 2, 1).choose(game.start(2, seed))) for seed in range(20)}
    assert len(guesses) == 1
    assert len(moves_of(game, "cheat")) == 6


def test_a_strategy_takes_a_seat_in_a_simulation_and_in_a_save(cli, write):
    strategies = "strategies: {greedy: [{action: take, highest: card.value}], idle: [wait]}"
    path = write("tiny.yaml", tiny_game(OPEN_CARDS, f"{ACTIONS}\n{strategies}"))
    summary = json.loads(cli("simulate", path, "--seats", "idle,greedy", "--json").stdout)
    assert [seat["mean_score"] for seat in summary["seats"]] == [0, 6]
    cli("play", path, "--seats", "human,greedy", "--save", "one.json", typed="quit\n")
    path.unlink()
    assert "Player 2 wins" in cli("resume", "one.json", typed="wait\n").output


def test_a_misspelt_seat_is_told_the_strategys_name(cli):
    result = cli("simulate", "deck-builder", "--seats", "mony,random", status=2)
    assert "Did you mean 'money'?" in result.stderr


def test_search_finds_by_a_strategy_a_prize_that_luck_would_never_reach():
    """Settling pays 1. Trying pays 9, but only after twelve right digits in a row."""
    text = tiny_game(
        "{ask: [settle, try], who: seat(1)}",
        "variables: {right: 0}\nactions:\n  settle: {do: {score: 1, as: held}}\n"
        "  try: {do: [{repeat: 12, do: {ask: dial}}, {if: right is 12, score: 9, as: held}]}\n"
        "  dial: {pick: {n: 0..9}, do: {if: n is 7, add: {right: 1}}}\n"
        "strategies: {sevens: {in_playouts: true, prefer: [{action: dial, if: n is 7}]}}",
    )
    state = interpreter.load(source(text)).start(seed=1)
    bots = Search(), Search(techniques=Techniques(strategy=False))
    assert [str(bot(interpreter.Turn(state, Random(1)))) for bot in bots] == ["try", "settle"]


def test_search_overrules_a_strategy_that_is_plainly_wrong():
    advice = "strategies: {idle: {in_playouts: true, prefer: [wait]}}"
    game = interpreter.load(source(tiny_game(OPEN_CARDS, f"{ACTIONS}\n{advice}")))
    assert moves_of(game, "search", seeds=range(5)) == {"take c6"}


@pytest.mark.sampled(3)
@pytest.mark.parametrize(
    ("arguments", "strategy"),
    [("deck-builder", "money"), ("goofspiel", "steady"), ("golf --set hands=1", "steady")],
)
def test_a_bundled_strategy_beats_random_play(cli, arguments, strategy):
    flags = ["--seats", f"{strategy},random", "--rotate", "--games", 12, "--seed", 1, "--jobs", 1]
    summary = json.loads(cli("simulate", *arguments.split(), *flags, "--json").stdout)
    assert summary["bots"][0]["win_rate_ci"][0] > 0.5


def test_a_variant_need_not_mend_a_bundled_strategy(cli, variant):
    path = variant(
        "actions: {play_wild: {pick: {choice: null}, label: wild, do: []}}", "crazy-eights"
    )
    assert loaded("crazy-eights").strategies == ["steady"]
    assert interpreter.load(path).strategies == []
    cli("play", path, "--save", "one.json", "--seats", "human,easy", typed="quit\n")
    cli("resume", "one.json", typed="quit\n")


def test_a_variants_own_strategy_takes_over_the_playouts(variant):
    path = variant("strategies: {mine: {in_playouts: true, prefer: [bid]}}", "goofspiel")
    layout = interpreter.load(path).start(seed=1).layout
    assert (layout.strategies[layout.playout_strategy], len(layout.strategies)) == ("mine", 2)


def test_a_strategy_changes_nothing_in_the_game(variant):
    path = variant("strategies: {bold: [bet, call]}", "kuhn-poker")
    ends = [play(game.start(2, 5), "bet", "call") for game in (loaded("kuhn-poker"), loaded(path))]
    assert ends[0].view(0)["log"] == ends[1].view(0)["log"]


def test_an_own_strategy_for_playouts_can_stand_beside_several_bundled_ones(variant):
    rules = "strategies: {mine: {in_playouts: true, prefer: [end_turn]}}"
    game = interpreter.load(variant(rules, "deck-builder"))
    assert len(game.strategies) > 2
    assert [s.name for s in game.rules.strategies if s.in_playouts] == ["mine"]
