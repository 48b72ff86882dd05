"""`tune`, on games whose answers are worked out by hand."""

import json
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import interpreter
from interpreter.analysis.tuning.knobs import knob_of
from interpreter.analysis.tuning.model import Model
from interpreter.cli.main import main
from interpreter.cli.run_options import read_range

from ..helpers import loaded, tiny_game

ROLL = "{roll: die, as: pips}, {score: pips, as: held}"
# Each rolls a die. The first adds what it chooses, up to `most`, and the second adds `bonus`.
# Good play chooses 6, so the fair bonus is 6. Random play chooses 3 on average.
RACE = tiny_game(
    "[{ask: choose_more, who: seat(1)}, {turns: go}, {score: bonus, to: seat(2), as: held}]",
    "options: {bonus: {default: 0, min: 0, max: 20}, most: 6, idle: 5}\n"
    "actions: {choose_more: {pick: {n: 0..most}, do: {score: n, as: held}},"
    f" go: {{do: [{ROLL}]}}}}\n"
    "measures: {idleness: idle}",
)
ROLLS = tiny_game(
    "{repeat: rounds, do: {turns: go}}",
    f"options: {{rounds: 4}}\nactions: {{go: {{do: [{ROLL}]}}}}\n"
    "measures: {pips: sum(players by score)}",
)


@pytest.fixture
def tuned(cli, write):
    def run(text, *flags, status=0):
        flags = [*flags, "--seconds", 2, "--seed", 1, "--jobs", 1, "--json"]
        return json.loads(cli("tune", write("game.yaml", text), *flags, status=status).stdout)

    return run


def test_the_fair_bonus_is_that_of_good_play_and_is_written_as_a_variant(cli, tuned):
    result = tuned(RACE, "--vary", "bonus=0..12", "--goal", "fair", "--out", "fair.yaml")
    assert (result["met"], result["changes"]) == (True, {"bonus": 6})
    assert result["before"][0]["value"] > 0.95
    assert interpreter.load("fair.yaml").options == {"bonus": 6, "most": 6, "idle": 5}
    assert "extends: game.yaml" in Path("fair.yaml").read_text("utf-8")
    flags = "--set", "bonus=3", "--games", 20_000, "--seed", 1, "--jobs", 1, "--json"
    at_random = json.loads(cli("simulate", "game.yaml", *flags).stdout)
    assert at_random["seats"][0]["win_rate"] == pytest.approx(0.5, abs=0.01)


@pytest.mark.thorough
def test_the_smallest_change_is_chosen(tuned):
    """It is fair whenever the bonus is the most. To change one value is less than to change two.

    The first seat has no choice here, as players who train so briefly do not all find the best.
    """
    game, ranges = RACE.replace("0..most", "[most]"), ("bonus=0..20", "most=3..9", "idle=0..9")
    assert tuned(game, "--vary", *ranges)["changes"] == {"bonus": 6}


@pytest.mark.thorough
def test_two_goals_at_once(tuned):
    """A round is two decisions of 8 seconds, and 7 pips. So it takes 14 to 16 rounds, and 16 up."""
    goals = "--goal", "minutes=3.6..4.4", "--goal", "pips=110..200"
    assert tuned(ROLLS, "--vary", "rounds=1..40", *goals)["changes"] == {"rounds": 16}


@pytest.mark.thorough
def test_a_measure(tuned):
    assert tuned(ROLLS, "--vary", "rounds=1..60", "--goal", "pips=350")["changes"] == {"rounds": 50}


def test_it_says_when_no_value_meets_the_goal_and_writes_nothing(cli, write):
    flags = "--vary", "bonus=2..4", "--out", "fair.yaml", "--seed", 1, "--jobs", 1
    said = " ".join(cli("tune", write("game.yaml", RACE), *flags, status=1).stdout.split())
    assert "No values were found in these ranges that meet 'fair'. The nearest: bonus=4," in said
    assert "Try wider ranges" in said
    assert not Path("fair.yaml").exists()


@pytest.mark.thorough
def test_a_game_that_meets_its_goal_is_left_as_it_is(tuned):
    result = tuned(ROLLS, "--vary", "rounds=3..5", "--out", "same")
    assert (result["met"], result["changes"]) == (True, {})
    assert interpreter.load("same.yaml").options == {"rounds": 4}


@pytest.mark.thorough
def test_cards_of_equal_worth(tuned):
    listed = "{a: {value: 3}, b: {value: 3}, c: {value: 3}, king: {value: 8}}"
    cards = f"cards: {{start: deck, copies: 3, list: {listed}}}"
    game = tiny_game(
        "[{shuffle: deck}, {deal: 1, from: deck, to: hand}, {turns: go}]",
        "actions: {go: {do: [{roll: die, as: pips}, {score: pips, as: held}]}}",
    ).replace("cards: {start: deck, every: {value: 1..6}, name: 'c{value}'}", cards)
    result = tuned(game, "--vary", "king.value=0..9", "--goal", "equal-cards", "--out", "even.yaml")
    assert result["changes"] == {"king.value": 3}
    assert "king: {value: 3}" in Path("even.yaml").read_text("utf-8")


@pytest.mark.thorough
def test_values_with_which_the_rules_fail_are_left_out(tuned):
    """Only six cards can be drawn, which is short of the goal."""
    game = ROLLS.replace("do: {turns: go}}", "do: [{draw: 1, from: deck, to: table}, {turns: go}]}")
    result = tuned(game, "--vary", "rounds=1..12", "--goal", "decisions=20", status=1)
    assert result["changes"] == {"rounds": 6}


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--vary bonus", "write OPTION=1..5"),
        ("--vary bonus=5..1", "write OPTION=1..5"),
        ("--vary bonus=1-5", "bonus=1..5"),
        ("--vary bonus=0,5..1,5", "bonus=0.5..1.5"),
        ("--vary bonus=0..5000", "up to 1,001 values"),
        ("--vary bonos=1..5", "Did you mean 'bonus'?"),
        ("--vary bonus=0..30", "must be at most 20"),
        ("--vary bonus=0..2.5", "a whole number"),
        ("--vary bonus=0..3 --vary bonus=4..5", "varied twice"),
        ("--vary bonus=0..3 --goal fare", "Did you mean 'fair'?"),
        ("--vary bonus=0..3 --goal minutes", "as in minutes=20"),
        ("--vary bonus=0..3 --goal ties=0.5", "as in ties=40%"),
        ("--vary bonus=0..3 --goal fair=0", "fair=3"),
        ("--vary bonus=0..3 --out game.yaml", "already exists"),
        ("--vary bonus=0..3 --out nowhere/fair.yaml", "No such file"),
    ],
)
def test_a_mistake_is_refused_before_any_game(write, flags, words):
    write("game.yaml", RACE)
    result = CliRunner().invoke(main, f"tune game.yaml {flags}", catch_exceptions=False)
    assert result.exit_code in (1, 2)
    assert words in " ".join(result.output.split())
    assert "Learning" not in result.output


def test_a_range_has_steps_of_its_last_digit():
    assert read_range("x=-0.2..0.1", 9, "") == ("x", ["-0.2", "-0.1", "0.0", "0.1"])


def test_what_is_learnt_of_each_knob_alone_carries_over_to_both():
    game = loaded("bitwa-na-morzu")
    values, load = list("01234"), lambda changes: interpreter.load("bitwa-na-morzu", [], changes)
    knobs = [knob_of(f"galleon.{name}", values, game, load) for name in ("guns", "speed")]
    assert [(knob.own, knob.nearest) for knob in knobs] == [("1", 1), ("1", 1)]
    played = [(1, 1), (0, 1), (4, 1), (1, 0), (1, 4)]
    model = Model(knobs, played, [False] * 5, [2 * a - b for a, b in played], [0.01] * 5)
    assert model.estimates([(3, 3), (4, 0)]).tolist() == pytest.approx([3, 8], abs=0.5)


def test_a_setting_that_met_the_goal_in_a_look_is_checked_whatever_the_model_says(
    tuned, monkeypatch
):
    """Here the model has it that no setting makes any difference."""
    monkeypatch.setattr(Model, "estimates", lambda _, settings: np.zeros(len(settings)))
    result = tuned(ROLLS, "--vary", "rounds=4..7", "--goal", "decisions=12")
    assert result["changes"] == {"rounds": 6}
