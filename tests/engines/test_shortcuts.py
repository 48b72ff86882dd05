"""The quicker ways that the lowering and the library take give what the plain ones would."""

import sys
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Any

import pytest

import interpreter
from interpreter.builtins.groups import runs, sets
from interpreter.builtins.ranking import refined_ranks
from interpreter.checks.validate import validate
from interpreter.export.lowered import lowered
from interpreter.runtime.core import limits
from interpreter.runtime.core.lists import appended, distinct
from interpreter.runtime.core.machine import Machine

from ..helpers import many_auras, source, start, tiny_game
from ..random_rules import functions as evaluator
from .test_subset import agree


def value_of(expression):
    text = tiny_game(f'{{set: {{n: "{expression}"}}}}', "variables: {n: 0}")
    return start(text).slots[0]


def test_what_a_loop_cannot_change_is_worked_out_once():
    text = tiny_game(
        "[{set: {n: count(1..last where it > sum(1..last by it mod 2))}}, {turns: go}]",
        "variables: {n: 0, last: 15000}\nactions: {go: {do: {add: {last: 1}}}}",
    )
    assert start(text).slots[0] == 7_500  # every time, it would be 225,000,000 steps
    assert limits.WORK < 15_000**2 and "is_known" in lowered(interpreter.load(source(text)))


def test_it_is_worked_out_afresh_when_an_outer_loop_changes_it():
    # For the cards 1 to 6: how many of them exceed the number of cards below this one.
    inner = "count(deck where value > count(deck where value < card.value))"
    assert value_of(f"sum(deck as card by {inner})") == 6 + 5 + 4 + 3 + 2 + 1


def test_it_is_not_worked_out_where_it_is_never_reached():
    failing = "sum(deck by 1 / count(table))"
    assert value_of(f"count(deck where value > 6 and {failing} > 0)") == 0
    with pytest.raises(interpreter.PlayError, match="zero"):
        value_of(f"count(deck where value > 5 and {failing} > 0)")


def calls_to_load(text):
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        interpreter.load(source(text)).start(seed=1).view(0)
    finally:
        sys.setprofile(None)
    return calls


def test_loading_is_linear_in_cards_that_both_give_and_trigger():
    calls_to_load(many_auras(16))  # what is done only once
    assert calls_to_load(many_auras(120)) < 4.3 * calls_to_load(many_auras(30))


def test_zones_count_as_work_in_the_trial_games():
    zones = "".join(f"  z{n}: {{each: player, count: 200, seen_by: owner}}\n" for n in range(9))
    text = tiny_game("{turns: go}", "actions: {go: {do: {say: hi}}}", players=20)
    verdict = validate(source(text.replace("zones:\n", "zones:\n" + zones)))
    assert "slow" in [problem.code for problem in verdict.problems]
    assert sum(verdict.trials.values()) < 20


def shortcuts(machine: Machine, keys: Sequence[Any], fewest: int) -> object:
    places: dict[Any, int] = {}
    for place, key in enumerate(keys):
        places.setdefault(key, place)
    items = list(range(len(keys)))
    found = sets(machine, items, keys, fewest) if len(keys) < 14 else []
    return distinct(keys), [places[key] for key in keys], found, appended(keys, 7, 5)


def test_keys_that_share_a_digest_are_still_told_apart():
    rng, machine = Random(1), Machine.with_table([], [], [])
    pool = [0, 1, 64, 65, 128, -63, 33, 97, "a", "b", "c", None, (1, 2), (2, 1), Fraction(1, 2)]
    cases = [(rng.choices(pool[: rng.randint(1, 15)], k=n % 20), 2 + n % 4) for n in range(400)]
    cases.append(([*range(600), *range(600)], 2))
    agree(shortcuts, cases, machine)


def test_runs_are_those_that_the_plain_evaluator_finds():
    rng = Random(2)
    for number in range(300):
        keys = rng.choices([*range(-1 if number % 9 else 0, 7), 29, 30, 31][: 8 + number % 4], k=9)
        keys = keys if number % 3 == 0 else [max(key, 0) for key in keys]
        given = list(range(9)), keys, rng.choices("ab", k=9), 2 + number % 3
        found = runs(Machine.with_table([], [], []), *given)
        assert sorted(found) == sorted(map(tuple, evaluator.runs(*given)))


def test_refined_ranks_order_as_a_dictionary_does():
    rng = Random(3)
    for number in range(300):
        parts = [0, 1, 2, 61, 62, *[63, -1, Fraction(1, 2)] * (number % 2)]
        ranks = rng.choices([0, 1, 63, 64][: 3 + number % 2], k=4)
        keys = [rng.choices(parts, k=rng.randrange(2 + number % 8)) for _ in ranks]
        both, refined = list(zip(ranks, keys, strict=True)), refined_ranks(ranks, keys)
        assert [a < b for a in both for b in both] == [a < b for a in refined for b in refined]
