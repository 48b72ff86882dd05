import re

import pytest

from interpreter.bots.hints import hint

from ..helpers import GAMES, loaded, played, start, tiny_game

TAKE = "actions: {take: {pick: {card: table}, do: {move: card, to: hand}}}"


def test_a_hint_gives_the_chances_and_the_points_that_can_be_worked_out():
    """The other seat scores a die. A 6 beats it five times in six, and shares the sixth."""
    steps = (
        "[{move: deck, to: table}, {ask: take, who: seat(1)},"
        " {roll: die, as: n}, {score: n, as: held, to: seat(2)}]"
    )
    move, why, choices = hint(start(tiny_game(steps, TAKE)))
    assert move == "take c6"
    assert why.endswith("it wins more often, and gets you 1.0 more points for held.")
    assert choices == [
        "take c6: wins 92% of games, 2.5 points ahead on average",
        "take c5: wins 75% of games, 1.5 points ahead on average",
        "take c4: wins 58% of games, 0.5 points ahead on average",
    ]


def test_a_hint_admits_it_when_another_move_wins_more_often():
    """A gamble wins one game in six, and costs 100 points in the others."""
    gamble = "[{roll: die, as: n}, {score: if n is 6 then 2 else -100, as: held}]"
    actions = f"actions: {{rest: {{}}, gamble: {{do: {gamble}}}}}"
    steps = (
        "[{score: 1, as: held, to: seat(2)}, {ask: [rest, gamble], who: seat(1)}, shuffle: deck]"
    )
    move, why, _ = hint(start(tiny_game(steps, actions)))
    assert move == "rest"
    assert re.search(r"it wins less often, but gets you 8\d.\d more points for held", why)


def test_a_hint_says_when_moves_are_alike_or_there_is_only_one():
    wait = "actions: {wait: {pick: {n: 1..LAST}}}"
    only, alike = (hint(start(tiny_game("{turns: wait}", wait.replace("LAST", n)))) for n in "12")
    assert only.why == "It is your only move."
    assert alike.why.endswith("it does about as well as the next best move.")
    assert alike.choices[0].endswith(": wins 50% of games, level on points on average")


@pytest.mark.parametrize("seed", range(4))
def test_luck_in_the_imagined_games_is_not_given_as_a_reason(monkeypatch, seed):
    """The factions are alike, and no card has been dealt."""
    monkeypatch.setattr("interpreter.bots.levels.A_SECOND", 0)
    monkeypatch.setattr("interpreter.bots.levels.PLAYOUTS", 300 + 100 * seed)
    why = hint(loaded("re-dei-sette-mari").start(seed=seed)).why
    assert why.endswith("it does about as well as the next best move.")


def test_a_hint_says_how_often_to_bluff():
    """After a check, the second player should bet a third of the jacks."""
    for seed in range(20):
        state = loaded("kuhn-poker").start(2, seed)
        state.play(next(move for move in state.moves() if move.action == "check"))
        if "J♠" in str(state.view(1)):
            break
    move, why, (check, bet) = hint(state)
    assert (move, "mixes its moves" in why) == ("check", True)
    assert int(bet.removeprefix("bet: played ").split("%")[0]) == pytest.approx(33, abs=5)
    assert check.endswith("2.0 points behind on average")


@pytest.mark.sampled(5)
@pytest.mark.parametrize("name", GAMES)
def test_every_game_has_a_hint(monkeypatch, name):
    monkeypatch.setattr("interpreter.bots.levels.A_SECOND", 0)
    monkeypatch.setattr("interpreter.bots.levels.PLAYOUTS", 20)
    state = played(loaded(name).start(seed=1), most=1)
    move, why, choices = hint(state)
    assert why.endswith(".")
    assert [choice[: len(move)] for choice in choices[:1]] == [move] * (len(state.moves()) > 1)
