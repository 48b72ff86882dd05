"""`balance` tries to break a game, and holds back what rests on players who were beaten."""

import json
import re

import pytest

from benchmarks.balance import FAULTS, PLANTED, warnings_in
from interpreter.bots.learning import training

from ..helpers import ROOT, tiny_game
from .studies import said_of, warnings_of

ROLL = "{roll: die, as: n}, {score: n, as: held}"
# A sure 6 beats a roll of the die, or ties with it.
SURE_THING = tiny_game(
    "{repeat: 4, do: {turns: [gamble, bank]}}",
    f"actions: {{gamble: {{do: [{ROLL}]}}, bank: {{do: {{score: 6, as: held}}}}}}",
)
# Rock, paper and scissors, which has no best move.
HANDS = tiny_game(
    "{repeat: 3, do: [{turns: show, together: true},"
    " {for: player, in: players,"
    " do: {if: 'sign - next(player).sign in [1, -2]', score: 1, as: held}}]}",
    "variables: {sign: {each: player, start: 0}}\n"
    "actions: {show: {pick: {n: 0..2}, do: {set: {sign: n}}}}",
)
MEMORY = """
format: 1
name: Shells
players: 2
components:
  cards: {start: table, every: {value: 1..4}, name: "c{value}"}
zones:
  table: {seen_by: nobody, columns: 4}
actions:
  point:
    pick: {card: table}
    do: [{turn_up: card}, {score: card.value, as: found}]
scoring: {points: {found: {about: The cards pointed at.}}}
phases:
  round: [{shuffle: table}, {turn_up: table}, {turn_down: table}, {ask: point}, {turn_down: table}]
play: {repeat: 3, do: {turns: round}}
"""


@pytest.fixture
def poor_players(monkeypatch):
    """The six learn next to nothing, but a challenger learns as usual."""
    monkeypatch.setattr(
        "interpreter.bots.learning.supply.train",
        lambda program, recipe, *rest: training.train(
            program, recipe._replace(seconds=1e-5), *rest
        ),
    )
    monkeypatch.setattr("interpreter.analysis.players.audition._best_search", lambda _: "")


def test_a_dominant_plan_is_named_in_a_players_words(judged):
    """Four rolls reach 24 once in 1,296 games, so one who never banks loses nearly all 50 wins."""
    said = warnings_of(judged(SURE_THING, games=None, seconds=2))["Ways to break it"]["sentence"]
    assert said.startswith("One plan dominates: choose 'bank' whenever you can.")
    assert float(re.search(r"lost ([\d.]+) wins in 100", said)[1]) == pytest.approx(50, abs=3)
    assert "Little else matters" in said


def test_a_game_with_no_best_move_has_no_dominant_plan(judged):
    verdict = judged(HANDS, games=None, seconds=2)
    assert "One plan" not in said_of(verdict, "Ways to break it")
    assert "choose 'show with n 2' whenever you can" in [plan["plan"] for plan in verdict["plans"]]


def test_beaten_players_are_told_of_and_their_advice_is_held_back(judged, poor_players):
    verdict = judged(SURE_THING, games=None, seconds=2)
    said = [r for r in verdict["remarks"] if r["topic"] == "Ways to break it"]
    assert any("beats the good players: choose 'bank' whenever" in r["sentence"] for r in said)
    assert "does beat them" in said[-1]["sentence"]
    assert any(item.startswith("bank, 100% of the time") for item in said[-1]["items"])
    assert "left out" in said_of(verdict, "Choices")
    # Such players win no more often than random ones, which says nothing of the game.
    assert "Skill" not in warnings_of(verdict)


def test_an_edge_that_the_challenger_does_not_bear_out_is_held_back(judged, poor_players):
    """The second seat can only bank. The first has a handicap only if it gambles, as they do."""
    unequal = SURE_THING.replace("gamble: {", "gamble: {when: player is seat(1), ")
    unequal = unequal.replace("score: 6", "score: 4").replace("score: n,", "score: n - 1,")
    verdict = judged(unequal, games=None, seconds=2)
    assert verdict["good"]["seats"][0]["win_rate"] < 0.3
    assert said_of(verdict, "Seats").startswith("A warning is held back")
    assert "handicap" not in said_of(verdict, "Seats")


@pytest.mark.parametrize(
    ("end", "who"),
    [
        ("sum(players by score) >= 4", "everyone"),
        ("lowest(players by score).score >= 2", "just one side"),
    ],
)
def test_a_plan_by_which_the_game_never_ends(judged, end, who):
    actions = "actions: {step: {do: {score: 1, as: held}}, wait: {}}"
    game = tiny_game(f"{{turns: [step, wait], until: '{end}'}}", actions)
    game = game.replace("held: sum(hand by value)", "held: {about: Steps.}")
    game = game.replace("wait: {}}", "wait: {}, leap: {do: {score: 2, as: held}}}")
    said = said_of(judged(game.replace("step, wait]", "step, wait, leap]")), "Ways to break it")
    assert f"Play can stall for ever, if {who} keeps to this plan: choose 'wait' whenever" in said


def test_a_game_in_which_it_pays_to_wait(judged):
    """Whoever ends it loses. That is a finding, and no error."""
    actions = "actions: {give_up: {do: [{score: -9, as: held}, {end: game}]}, wait: {}}"
    game = tiny_game("{turns: [give_up, wait], until: false}", actions)
    verdict = judged(game, games=30)
    assert "stall" in warnings_of(verdict)["Ways to break it"]["sentence"]


def test_skill_that_is_memory_is_called_so(judged):
    said = said_of(judged(MEMORY, games=None, seconds=3), "Skill")
    assert said.startswith("For bots, which forget nothing, memory decides most games")
    in_sight = MEMORY.replace("{turn_down: table}, {ask", "{ask").replace("{turn_up: card}, ", "")
    assert "memory" not in said_of(judged(in_sight, games=None, seconds=3), "Skill")


@pytest.mark.thorough
@pytest.mark.parametrize("stem", ["bitwa", "draft", "ferry"])
@pytest.mark.parametrize("fault", [None, *FAULTS])
def test_a_planted_fault_is_named_and_not_in_the_original(cli, stem, fault):
    game, *patterns = PLANTED[stem]
    path = ROOT / f"benchmarks/planted/{stem}-{fault}.yaml" if fault else game
    # This one is held back at the lengths at which a search is seen to beat the learned players.
    seconds = 22 if (stem, fault) == ("draft", "useless") else 20
    flags = "--seconds", seconds, "--games", 100, "--seed", 1, "--jobs", 1, "--json"
    said = warnings_in(json.loads(cli("balance", path, *flags).stdout))
    if fault:
        assert re.search(patterns[FAULTS.index(fault)], said)
    else:
        assert not re.search("|".join(["dominates", *patterns]), said)
