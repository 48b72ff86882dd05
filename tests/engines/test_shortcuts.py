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


def test_what_is_written_twice_is_worked_out_once():
    def loops(expression):
        text = tiny_game(f'{{set: {{n: "{expression}"}}}}', "variables: {n: 0}")
        return lowered(interpreter.load(source(text))).partition("points")[0].count(" for ")

    high = "count(deck where value > 4)"
    assert loops(f"{high} * (count(deck as card where card.value > 4) + 1)") == loops(high) == 1
    assert loops(f"{high} * count(deck where value > 3)") == 2


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("count(deck where value > 4) * 10 + count(deck where value > 3)", 23),
        ("count(deck where value > 4) * 10 + count(deck where value < 4)", 23),
        ("count(deck where value > 4) * 10 + count(table where value > 4)", 20),
        ("sum(deck by value - 1) * 100 + sum(deck by value * 1)", 1521),
        ("above(4) * 10 + above(1)", 25),
        ("sum(deck by above(value)) * 10 + sum(deck by above(value + 1))", 160),
        # They differ only in which card is which. The values add up to 21, and their squares to 91.
        (
            "sum(deck as a by sum(deck as b by a.value * b.value)) * 1000"
            " + sum(deck as a by sum(deck as b by a.value * a.value))",
            21 * 21 * 1000 + 6 * 91,
        ),
        # The first is never reached, so it leaves no value for the second.
        ("(if n > 0 then above(2) else 7) * 10 + above(2)", 74),
        ("sum(table by above(2)) * 10 + above(2)", 4),
        ("(if n > 0 and above(2) > 0 then 1 else 2) * 10 + above(2)", 24),
    ],
)
def test_parts_that_only_look_alike_keep_their_own_values(expression, value):
    more = "variables: {n: 0}\nterms: {above(least): count(deck where value > least)}"
    assert start(tiny_game(f'{{set: {{n: "{expression}"}}}}', more)).slots[0] == value


def test_no_value_is_kept_from_one_step_or_decision_to_the_next():
    step, draw = '{set: {n: "n * 10 + low"}}', "{draw: 1, from: deck, to: table}"
    text = tiny_game(
        f"[{step}, {draw}, {step}, {{turns: [take, rest], until: n < 0}}]",
        "variables: {n: 0}\nterms: {low: count(deck where value < 4)}\nactions:\n"
        f"  take: {{when: low > 0, do: {draw}}}\n"
        "  rest: {when: low is 0, do: {say: Done}}",
    )
    state = start(text)  # the deck is in order, with the 1 on top
    assert state.slots[0] == 32
    for action in ("take", "take", "rest"):
        (move,) = state.moves()
        assert move.action == action
        state.play(move)


@pytest.mark.parametrize(
    "pieces", ["hand + hand", "[player, player].hand", "(players + players).hand", "players.hand"]
)
def test_a_piece_that_is_listed_twice_moves_once(pieces):
    steps = (
        "[{for: player, in: [seat(1)], do: [{draw: 6, from: deck, to: hand},"
        f' {{move: "{pieces}", to: table}}]}}]'
    )
    assert start(tiny_game(steps)).zones[1] == [0, 1, 2, 3, 4, 5]


def test_so_it_does_when_it_is_put_under_others_or_refills_a_pile():
    laid = "{draw: 6, from: deck, to: table}"
    state = start(tiny_game(f"[{laid}, {{move: table + table, to: deck, under: 1}}]"))
    assert sorted(state.zones[0]) == [0, 1, 2, 3, 4, 5]
    text = tiny_game(f"[{laid}, {{draw: 1, from: deck, to: table}}]")
    state = start(text.replace("seen_by: nobody", "seen_by: nobody, refill: table + table"))
    assert list(map(len, state.zones[:2])) == [5, 1]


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
