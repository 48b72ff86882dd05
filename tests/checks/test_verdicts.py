"""A verdict rests on the rules alone, and points at a line that their author wrote."""

import itertools
import json
import time

import pytest

import interpreter
from interpreter.checks.validate import validate

from ..helpers import tiny_game


def test_a_verdict_is_the_same_however_slowly_time_passes(cli, monkeypatch):
    usual = cli("validate", "--strict", "--json", "bitwa-na-morzu").stdout
    minutes = itertools.count(step=60)
    for clock in ("monotonic", "perf_counter", "process_time", "time"):
        monkeypatch.setattr(time, clock, lambda: next(minutes))
    assert cli("validate", "--strict", "--json", "bitwa-na-morzu").stdout == usual


def test_slow_rules_are_found_by_counting_work(write, monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: 0)
    more = "actions: {go: {pick: {x: 1..200, y: 1..200}}}"
    verdict = validate(write("t.yaml", tiny_game("{turns: go}", more)))
    assert "slow" in [problem.code for problem in verdict.problems]


OTHER = "options: {max_tokens: 1}\n"


@pytest.mark.parametrize(
    ("base", "rules", "line", "code"),
    [
        ("bitwa-na-morzu", OTHER + "terms: {player.firepower: null}", 5, "unknown-name"),
        ("bitwa-na-morzu", OTHER + "zones:\n  box: null", 6, "unknown-name"),
        ("bitwa-na-morzu", OTHER + "variables:\n  starter: {holds: number}", 6, "wrong-type"),
        ("bitwa-na-morzu", "options:\n  max_tokens: 1\n  rounds: {max: 2}", 6, "option"),
        (
            "bitwa-na-morzu",
            "scoring: {wins: lowest}\ncomponents:\n  ships:\n    list: {galleon: null}",
            7,
            "dead-end",
        ),
        (
            "bitwa-na-morzu",
            "components: {ships: {list: {galleon: {guns: 4}}}}\n"
            "options: {rounds: {default: 8, max: 8}}",
            5,
            "dead-end",
        ),
        (
            "rummy",
            "components: {cards: {sort_by: [number]}}\nterms: {hand_size: 13}",
            5,
            "empty-pile",
        ),
        ("rummy", "scoring: {wins: lowest}\nplayers: {min: 9, max: 9}", 5, "empty-pile"),
    ],
)
def test_a_problem_in_the_base_points_at_the_variants_line(cli, variant, base, rules, line, code):
    path = variant(rules, base)
    problems = json.loads(cli("validate", "--json", path, status=1).stdout)["problems"]
    errors = [problem for problem in problems if problem["severity"] == "error"]
    assert {problem["file"] for problem in problems} == {str(path)}
    shown = [problem for problem in errors if f"{base}.yaml:" in problem["hint"]]
    assert {problem["line"] for problem in shown} == {line}
    assert shown[0]["code"] == code


@pytest.mark.parametrize("command", [["play", "--seats", "random,random"], ["simulate"]])
def test_so_does_a_failure_in_play(cli, variant, command):
    path = variant("components:\n  cards: {only: rank is ace}", "rummy")
    assert cli(*command, path, status=1).stderr.startswith(f"{path}:5:11: error[empty-pile]")


def test_the_other_changes_that_may_be_the_cause_are_listed(cli, variant):
    path = variant("terms: {hand_size: 13}\ncomponents: {cards: {only: rank is not ace}}", "rummy")
    output = cli("play", path, "--seats", "random,random,random,random", status=1).output
    assert f"{path}:5:" in output
    assert "The likely cause is this change: adding 'only' to 'cards'." in output
    assert "the next nearest are: line 4." in output


def test_a_bad_setting_is_not_blamed_on_the_variant(cli, variant):
    assert "house.yaml" not in cli("show", variant(OTHER), "--set", "rounds=9", status=1).stderr


def test_a_card_that_is_added_to_a_pack_needs_no_part_of_its_label(variant):
    joker = "{count: 2, suit: none, rank: none, number: 0}"
    game = interpreter.load(
        variant(f"components: {{cards: {{list: {{joker: {joker}}}}}}}", "rummy")
    )
    assert [p.label for p in game.start().layout.pieces if p.name == "joker"] == ["joker"] * 2


@pytest.mark.parametrize(
    ("kept", "errors"), [("ace", []), ("ace, king", ["'king_of_clubs' has no points"])]
)
def test_only_a_card_that_is_in_the_game_needs_every_attribute(write, kept, errors):
    path = write(
        "game.yaml",
        "format: 1\nname: Aces\ninclude: standard-deck\nplayers: 1\nplay: fresh_deck\n"
        "scoring: {points: {total: sum(cards by points)}}\ncomponents:\n  cards:\n"
        f"    only: rank in [{kept}]\n    every: {{rank: {{ace: {{points: 11}}}}}}\n",
    )
    problems = [problem for problem in validate(path).problems if problem.code != "no-moves"]
    assert [problem.message for problem in problems] == errors
    assert all(problem.place.source.name == str(path) for problem in problems)
    assert errors or interpreter.load(path).start().scores == [44]
