"""Expressions and steps, against values worked out by hand."""

import pytest

import interpreter

from ..helpers import names_in, play, played, tiny_game

# The table holds c1, c2, c3 and c4, in that order.
TRUE = [
    "2 + 3 * 4 is 14",
    "7 / 2 is 3.5",
    "7 mod 4 is 3",
    "-2 - 3 is -5",
    "abs(2 - 5) is 3",
    "round_down(7 / 2) is 3 and round_up(7 / 2) is 4",
    "max(1, 5, 3) is 5 and min(4, 2) is 2",
    "not 1 > 2 and (1 > 2 or 2 >= 2)",
    "(if 1 > 2 then 3 else 4) is 4",
    "3 in 1..3 and 4 not in 1..3",
    "count(table) is 4 and sum(table by value) is 10",
    "count(table where value > 2) is 2",
    "max(table by value) is 4 and min(table by value * 2) is 2",
    "max(p1.hand by value) is 0",
    "any(table where value is 4) and no(table where value is 5)",
    "all(table where value < 5)",
    "not all(table where value < 4)",
    "p1.hand is empty and top(p1.hand) is nothing",
    "highest(table by value) is c4 and lowest(table by value) is c1",
    "most(table by value mod 2).value is [1, 3]",
    "least(table by value mod 2).value is [2, 4]",
    "first(sorted(table by -value)) is c4",
    "top(table) is c4 and bottom(table) is c1",
    "first(table, 2).value is [1, 2] and last(table, 2).value is [3, 4]",
    "item(table, 3) is c3",
    "only(table) is nothing and only(table where value is 2) is c2",
    "each(table by value * value) is [1, 4, 9, 16]",
    "distinct(table by value mod 2) is [0, 1]",
    "same(table by kind) and not same(table by value)",
    "consecutive(table by value) and not consecutive([1, 3])",
    "count(groups(table by value mod 2)) is 2",
    "count(sets(table by kind, 3)) is 5",
    "count(runs(table by value per kind, 3)) is 3",
    "count(sums(table by value, 5)) is 2",
    "count(sums([3, -1, 2], 2)) is 2",
    "(table where value > 9 otherwise table) is table",
    "(top(p1.hand) otherwise top(table)) is c4",
    "(table except top(table)).value is [1, 2, 3]",
    "count(table + deck) is 6",
    "next(p3) is p1 and previous(p1) is p3 and next(p1, 2) is p3",
    "seat(2) is p2 and p2.seat is 2",
    "p2.others is [p1, p3] and p1.partner is nothing",
    "top(table).holder is nothing",
]


@pytest.mark.parametrize("condition", TRUE)
def test_expression(cli, write, condition):
    write("tiny.yaml", tiny_game("{draw: 4, from: deck, to: table}", players=3))
    cases = "".join(
        f'  - {{name: x, expect: {{that: "{text}"}}}}\n'
        for text in (condition, f"not ({condition})")
    )
    output = cli(
        "test", write("case.yaml", f"format: 1\ngame: tiny.yaml\ncases:\n{cases}"), status=1
    ).output
    assert "case.yaml:5:" in output
    assert output.endswith("1 passed, 1 failed\n")


@pytest.fixture
def start(write):
    def start_game(steps, declarations="", players=3):
        return interpreter.load(write("tiny.yaml", tiny_game(steps, declarations, players))).start(
            seed=1
        )

    return start_game


def actors(state):
    order = []
    while not state.over:
        order.append(state.actor)
        state.play(state.moves()[0])
    return order


COUNTING = "variables: {n: 0}\nactions: {go: {do: {add: {n: 1}}}}"


@pytest.mark.parametrize(
    ("steps", "order"),
    [
        ("{turns: go, from: seat(2)}", [1, 2, 0]),
        ("{turns: go, until: n is 5}", [0, 1, 2, 0, 1]),
        ("{turns: go, skip: player is seat(2), until: n is 3}", [0, 2, 0]),
        ("[{direction: anticlockwise}, {turns: go}]", [0, 2, 1]),
        ("{repeat: 2, do: {ask: go, who: seat(3)}}", [2, 2]),
        ("{for: p, in: seat(1).others, do: {ask: go, who: p}}", [1, 2]),
        (
            "[{while: true, do: [{ask: go, who: seat(1)}, {if: n is 2, end: game}]}, {turns: go}]",
            [0, 0],
        ),
    ],
)
def test_turn_order(start, steps, order):
    assert actors(start(steps, COUNTING)) == order


def test_rules_run_before_after_and_instead(start):
    rules = """
phases: {one: {do: {say: one}}, two: {do: {say: two}}}
rules:
  a: {before: one, do: {say: before}}
  b: {after: one, do: {say: after}}
  c: {instead_of: two, do: {say: instead}}
  d: {instead_of: one, if: count(table) > 0, do: {say: never}}
"""
    assert start("[one, two]", rules).view(0)["log"] == ["before", "one", "after", "instead"]


def test_else_runs_for_a_player_with_no_legal_move(start):
    state = start(
        "{turns: lay, else: {say: '{player} cannot'}}", "actions: {lay: {pick: {card: hand}}}", 2
    )
    assert state.view(0)["log"] == ["Player 1 cannot", "Player 2 cannot"]


def test_a_copy_can_be_made_in_the_middle_of_a_nested_choice(start):
    actions = """
actions:
  outer: {pick: {a: 1..2}, do: [{ask: inner}, {draw: a, from: deck, to: hand}]}
  inner: {pick: {b: 1..2}, do: {draw: b, from: deck, to: table}}
"""
    state = play(start("{ask: outer, who: seat(1)}", actions), "outer 2")
    copy = play(state.copy(), "inner 2")
    assert names_in(copy.view(0), "p1.hand") == ["c3", "c4"]
    assert names_in(play(state, "inner 1").view(0), "p1.hand") == ["c2", "c3"]


def test_names_may_use_any_alphabet(start):
    state = start("[{set: {łup: 2}}, {say: '{łup + 得点}'}]", "variables: {łup: 0, 得点: 5}")
    assert state.view(0)["log"] == ["7"]


def test_scalars_are_read_as_in_yaml_1_2(start):
    declarations = "options: {n: 010}\nactions: {answer: {pick: {word: {one_of: [no, on, 1:30]}}}}"
    state = start("[{say: '{n}'}, {turns: answer}]", declarations)
    assert state.view(0)["log"] == ["10"]
    assert [move.picks["word"] for move in state.moves()] == ["no", "on", "1:30"]


def test_a_failure_in_play_carries_the_seed_and_the_moves(start):
    with pytest.raises(interpreter.PlayError) as caught:
        played(start("[{turns: go}, {draw: 7, from: deck, to: table}]", COUNTING))
    assert (caught.value.seed, caught.value.moves) == (1, ["go"] * 3)
    assert caught.value.problems[0].place.line == 13
