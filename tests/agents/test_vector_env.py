"""`vector_env` plays the same games as `env` and as a State, and shows a seat no secret."""

import pickle
import re
import subprocess
import sys
from random import Random

import numpy as np
import pytest
from gymnasium.error import ResetNeeded

import interpreter
from interpreter.engines.failures import OutOfRoom
from interpreter.pettingzoo import batch, env, rows, vector_env

from ..helpers import GAMES, ROOT, loaded, source, tiny_game, trials
from ..runtime.test_blind_picks import DEAL, ONE, PAIRS
from .reference import Reference


def any_actions(step, rng):
    return [rng.choice(mask.nonzero()[0].tolist()) for mask in step.masks]


def tiny(steps, declarations=""):
    return interpreter.load(source(tiny_game(steps, declarations)))


def check_against_reference(game, steps, size=2):
    tables, rng = vector_env(game, size=size), Random(1)
    step, names = tables.reset(seed=7), tables.action_names
    references = [Reference(game, None, seed, names) for seed in tables.seeds]
    for _ in range(steps):
        for reference, mask, seat in zip(references, step.masks, step.seats, strict=True):
            assert {names[n] for n in mask.nonzero()[0]} == reference.offered
            assert seat == reference.state.actor
        step = tables.step(actions := any_actions(step, rng))
        for row, reference in enumerate(references):
            reference.take(names[actions[row]])
            assert step.over[row] == reference.state.over
            assert step.rewards[row].tolist() == reference.rewards
            if step.over[row]:
                assert tables.scores[row].tolist() == reference.state.scores[: tables.players]
                references[row] = Reference(game, None, tables.seeds[row], names)


@pytest.mark.sampled(4)
@pytest.mark.parametrize("name", GAMES)
def test_masks_and_rewards_are_those_of_the_game_itself(name):
    check_against_reference(loaded(name), trials(80, 250))


TWINS = """
format: 1
name: Twins
players: 2
components:
  cards: {start: deck, list: {ant: {count: 5}, bee: {count: 3}}}
  cubes: {start: table, faces: 1..3, list: {cube: {count: 3}}}
zones:
  deck: {seen_by: nobody}
  table: {seen_by: all}
  hand: {each: player, seen_by: owner}
variables: {mark: {each: piece, start: 0}}
actions: {go: %s}
play: [shuffle: deck, {deal: 3, from: deck, to: hand}, {draw: 2, from: deck, to: table},
  {repeat: 4, do: {turns: go}}]
scoring: {points: {held: count(hand)}}
"""


@pytest.mark.parametrize(
    "action",
    [
        "{pick: {n: [-3, 0.5, 1/3, 7, 64, 640, 5000000000]}, do: {say: '{n}'}}",
        "{pick: {n: {from: [1, 1, 2, 70], count: 0..3}}, do: {say: '{n}'}}",
        "{pick: {who: players, word: [ant, bee], yes_or_no: [true, false]}, do: {say: '{word}'}}",
        "{pick: {one: hand + table, two: hand + table}, do: {add: {one.mark: 1}}}",
        "{pick: {some: {from: table, count: 0..2}, card: hand}, do: {add: {card.mark: 1}}}",
    ],
)
def test_so_they_are_for_odd_values_and_identical_pieces(action):
    check_against_reference(interpreter.load(source(TWINS % action)), 150)


@pytest.mark.sampled(6)
@pytest.mark.parametrize("name", GAMES)
def test_a_row_is_what_env_shows_move_for_move(name):
    tables, table, rng = vector_env(loaded(name), size=3), env(loaded(name)), Random(2)
    step, seeds = tables.reset(seed=10), iter(range(11, 10**6, 3))
    table.reset(seed=next(seeds))
    for _ in range(300):
        while table.terminations[table.agent_selection]:
            table.reset(seed=next(seeds))
        seen = table.last()[0]
        assert table.agent_selection == f"player_{step.seats[1]}"
        assert np.array_equal(seen["action_mask"], step.masks[1])
        assert np.array_equal(seen["observation"], step.observations[1])
        step = tables.step(actions := any_actions(step, rng))
        table.step(actions[1])
        assert list(table.rewards.values()) == step.rewards[1].tolist()
        assert all(table.terminations.values()) == step.over[1]


def run(game, size, steps, before_step=lambda number: None):
    tables, rng = vector_env(game, size=size), Random(3)
    seen = [tables.reset(seed=99_999)]
    for number in range(steps):
        before_step(number)
        seen.append(tables.step(any_actions(seen[-1], rng)))
    return [[array.tolist() for array in step] for step in seen], tables.seeds


@pytest.mark.parametrize("name", ["bitwa-na-morzu", "fireworks", "yacht", "leduc-poker"])
def test_python_takes_over_from_native_code_in_mid_game_and_nothing_changes(name, monkeypatch):
    usual, resident, calls = run(loaded(name), 3, 50), batch.resident, []

    def failing(program, entry, engine, *arguments):
        call, sheet = resident(program, entry, engine, *arguments)

        def call_and_fail(*more):
            calls.append(engine)
            result = call(*more)
            if calls == ["native"] * 30:
                raise OutOfRoom
            return result

        return call_and_fail, sheet

    monkeypatch.setattr(batch, "resident", failing)
    monkeypatch.setattr(batch, "_TRIMMED_EVERY", 4)
    assert run(loaded(name), 3, 50) == usual
    assert calls[-1] == "python"


def test_how_the_rows_are_shared_among_engines_changes_nothing(monkeypatch):
    usual = run(loaded("leduc-poker"), 7, 40)
    monkeypatch.setattr("interpreter.pettingzoo.vector._BATCH_BYTES", 15_000)
    assert run(loaded("leduc-poker"), 7, 40) == usual


def test_a_long_run_stays_on_the_native_engine_and_true_to_the_game():
    tables, rng = vector_env(loaded("crazy-eights"), size=200), np.random.default_rng(1)
    step, taken = tables.reset(seed=1), []
    for _ in range(2_500):
        actions = (rng.random(step.masks.shape, np.float32) + step.masks).argmax(1)
        step = tables.step(actions)
        taken = [] if step.over[5] else [*taken, actions[5]]
    table = env(loaded("crazy-eights"))
    table.reset(seed=tables.seeds[5])
    for action in taken:
        table.step(action)
    assert np.array_equal(table.last()[0]["observation"], step.observations[5])
    assert {own._engine for own in tables._batches.values()} == {"native"}


def test_the_first_seat_sees_its_own_card_and_nothing_of_the_other():
    step = vector_env("kuhn-poker", size=60, players=2).reset(seed=0)
    hands = [loaded("kuhn-poker").start(2, seed).zones[1][0] for seed in range(60)]
    assert (
        len({(row.tobytes(), card) for row, card in zip(step.observations, hands, strict=True)})
        == 3
    )
    assert len({row.tobytes() for row in step.observations}) == 3


@pytest.mark.parametrize("count", [1, 2, 3, 5, 6, "0..2"])
def test_any_few_cards_of_a_hand_can_be_picked_in_any_order(count):
    lay = f"lay: {{pick: {{some: {{from: hand, count: {count}}}}}, do: {{move: some, to: table}}}}"
    steps = "[{move: deck, to: seat(1).hand}, {ask: lay, who: seat(1)}, {turns: keep}]"
    keep = "keep: {pick: {card: table}, do: {say: Look}}, wait: {alongside: keep, do: {say: Wait}}"
    check_against_reference(tiny(steps, f"actions: {{{lay}, {keep}}}"), 40, size=8)


def test_the_far_places_of_a_large_grid_are_spelt_out():
    text = tiny_game(
        "[{move: deck, to: grid}, {repeat: 3, do: {turns: take}}]",
        "actions: {take: {pick: {card: grid}, do: {move: card, to: hand}}}",
    )
    text = text.replace("1..6}, name", "1..120}, name").replace(
        "zones:", "zones:\n  grid: {seen_by: nobody, columns: 12}"
    )
    game = interpreter.load(source(text))
    check_against_reference(game, 300, size=4)
    tables = vector_env(game, size=1)
    tables.reset(seed=1)
    for name in ("take card: other", "digit 0", "digit .", "digit 1", "digit 1", "digit 9"):
        step = tables.step([tables.action_names.index(name)])
    assert [tables.action_names[n] for n in step.masks[0].nonzero()[0]] == ["digit end"]


def test_a_blind_pick_gives_nothing_away_by_its_order():
    steal = "actions: {steal: {pick: {card: seat(2).hand}, do: {score: card.value, as: held}}}"
    tables = vector_env(
        tiny("[{move: deck, to: seat(2).hand}, {ask: steal, who: seat(1)}]", steal), 90
    )
    step = tables.reset(seed=1)
    for name in ("steal card: other", "digit end", "digit 1", "digit end"):
        assert len({row.tobytes() for row in (*step.observations, *step.masks)}) == 2
        step = tables.step([tables.action_names.index(name)] * 90)
    assert set(tables.scores[:, 0]) == {1, 2, 3, 4, 5, 6}


def test_a_blind_pick_does_not_show_a_pair():
    tables = vector_env(interpreter.load(source(PAIRS % (2, ONE, DEAL % 2))), 60)
    step = tables.reset(seed=1)
    for name in ("steal card: other", "digit end", "digit 1"):
        assert len({row.tobytes() for row in (*step.observations, *step.masks)}) == 2
        step = tables.step([tables.action_names.index(name)] * 60)


def test_a_card_that_was_shuffled_into_a_pile_is_not_named_when_it_comes_to_the_top():
    take = "actions: {take: {pick: {card: [top(deck)]}, do: {move: card, to: table}}}"
    game = tiny(
        "[{move: deck, to: table}, {move: table, to: deck}, shuffle: deck, turns: take]", take
    )
    step = vector_env(game, size=40).reset(seed=1)
    assert len({row.tobytes() for row in (*step.observations, *step.masks)}) == 2


@pytest.mark.parametrize(
    ("steps", "kinds"),
    [
        ("{roll: die, as: code}", 1),
        ("{roll: die, as: code}, {reveal: code}", 6),
        ("{roll: die, as: code}, {reveal: code, to: seat(1)}", 6),
        ("{roll: die, as: code}, {reveal: code, to: seat(2)}", 1),
        ("{reveal: code}, {roll: die, as: code}", 1),
        ("{roll: die, as: n}, {set: {pot: 100 + n}}", 6),
        ("{roll: die, as: n}, {score: 100 + n, as: held, to: seat(2)}", 6),
    ],
)
def test_an_observation_holds_a_value_only_if_its_seat_knows_it(steps, kinds):
    declared = "variables: {pot: 0, code: {start: 0, one_of: 0..6, seen_by: nobody}}\n"
    text = tiny_game(f"[{steps}, {{ask: go, who: seat(1)}}]", declared + "actions: {go: {}}")
    game = interpreter.load(source(text.replace("sum(hand by value)", "{about: Won.}")))
    observations = vector_env(game, size=100).reset(seed=1).observations
    assert len({row.tobytes() for row in observations}) == kinds


def test_other_mistakes_are_named():
    with pytest.raises(TypeError, match="size must be one whole number"):
        vector_env("kuhn-poker", size=1e3)
    with pytest.raises(ValueError, match="size must be from 1"):
        vector_env("kuhn-poker", size=0)
    tables, table = vector_env("kuhn-poker", size=2), env("kuhn-poker")
    with pytest.raises(TypeError, match="the seed must be one whole number"):
        tables.reset(seed=[1, 2])
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(tables)
    table.reset()
    with pytest.raises(interpreter.IllegalMove):
        table.step("check")


def test_wide_choices_do_not_outgrow_the_native_engine():
    tables = vector_env(loaded("hearts"), size=3_000)
    step = tables.reset(seed=1)
    for _ in range(24):  # the passing, at which each seat has 286 moves
        step = tables.step(step.masks.argmax(1))
    assert {own._engine for own in tables._batches.values()} == {"native"}


def test_a_failure_in_a_deal_is_told_with_its_seed():
    go = "actions: {go: {do: {say: hi}}}"
    game = tiny("[{roll: die, as: n}, {score: 1 / (n - 1), as: held, to: seat(1)}, turns: go]", go)
    with pytest.raises(interpreter.PlayError, match="zero") as failure:
        vector_env(game, size=50).reset(seed=1)
    with pytest.raises(interpreter.PlayError, match="zero"):
        game.start(seed=failure.value.seed)
    never = tiny("[{roll: die, as: n}, {if: n > 6, turns: go}]", go)
    with pytest.raises(interpreter.PlayError, match="nobody ever gets to make a move"):
        vector_env(never, size=2).reset(seed=1)


def test_an_agent_can_tell_which_of_its_places_a_hint_fits():
    tables, seen = vector_env("fireworks", size=300, players=2), {}
    step = tables.reset(seed=1)
    hint = next(name for name in tables.action_names if name.endswith("=p2"))
    step = tables.step([tables.action_names.index(hint)] * 300)
    tables.step(actions := step.masks.argmax(1))
    table = env(loaded("fireworks"), 2, "ansi")
    for row in range(300):
        table.reset(seed=1 + row)
        table.step(tables.action_names.index(hint))
        if table.agent_selection == "player_0":
            table.step(actions[row])
            seen.setdefault(table.render(), []).append(table.last()[0]["observation"] > 0)
    # What every game with one log has in its observation, and not every game with another.
    shared = {np.logical_and.reduce(alike).tobytes() for alike in seen.values() if len(alike) > 9}
    assert len(shared) == sum(len(alike) > 9 for alike in seen.values()) > 4


def test_a_finished_game_starts_again_with_the_next_seed_of_its_row():
    tables = vector_env("kuhn-poker", size=3, players=2)
    first = tables.reset(seed=998)
    check = [tables.action_names.index("check")] * 3
    assert not tables.step(check).over.any()
    observations, _, seats, rewards, over = last = tables.step(check)
    assert (over.all(), tables.cut_off.any(), tables.seeds) == (True, False, [1001, 1002, 1003])
    assert sorted(rewards[0]) == [-1, 1] and last["seats"] is last.seats is seats
    assert np.array_equal(observations, tables.reset(seed=1001).observations)
    assert np.array_equal(first.observations, tables.reset(seed=998).observations)


def test_a_deal_that_ends_before_anyone_moves_is_passed_over():
    game = tiny("[{roll: die, as: n}, {if: n > 4, turns: go}]", "actions: {go: {do: {say: hi}}}")
    tables = vector_env(game, size=1)
    tables.reset(seed=0)
    playable = [seed for seed in range(30) if not game.start(seed=seed).over]
    for seed in playable:
        assert tables.seeds == [seed]
        tables.step([0])
        tables.step([0])
    assert 3 < len(playable) < 20


def test_a_game_that_goes_on_too_long_is_cut_off_with_no_reward():
    game = tiny("{turns: go, until: no(deck)}", "actions: {go: {do: {say: hi}}}")
    tables = vector_env(game, size=1)
    tables.reset(seed=0)
    overs = [(step := tables.step([0])).over[0] for _ in range(20_000)]
    assert (overs.index(True), tables.cut_off[0], step.rewards.any()) == (19_999, True, False)


def test_a_failure_of_the_rules_is_told_with_its_seed_and_moves():
    actions = "actions: {go: {pick: {n: 0..1}, do: {score: 1 / n, as: held}}}"
    tables = vector_env(tiny("{turns: go}", actions), size=4)
    tables.reset(seed=50)
    tables.step([1, 1, 1, 1])
    with pytest.raises(interpreter.PlayError, match="zero") as failure:
        tables.step([1, 1, 0, 1])
    assert (failure.value.seed, failure.value.moves) == (52, ["go 1", "go 0"])
    with pytest.raises(ResetNeeded):
        tables.step([1, 1, 1, 1])
    assert tables.reset(seed=1).masks[:, :2].all()


@pytest.mark.parametrize(
    ("actions", "error", "words"),
    [
        ([0, 2], interpreter.IllegalMove, "action 2 is not in the mask of row 1"),
        ([0, -5], interpreter.IllegalMove, "row 1"),
        ([5, 0], interpreter.IllegalMove, "row 0"),
        ([0], ValueError, "takes 2 whole numbers"),
        ([0.0, 1.0], ValueError, "float64"),
    ],
)
def test_a_wrong_action_is_refused_and_changes_nothing(actions, error, words):
    tables, untouched = (vector_env("kuhn-poker", size=2) for _ in range(2))
    for each in (tables, untouched):
        each.reset(seed=1)
    with pytest.raises(error, match=words):
        tables.step(actions)
    assert all(map(np.array_equal, tables.step([0, 1]), untouched.step([0, 1])))


@pytest.mark.parametrize("seed", [-4, 2**64 + 1, 10**200])
def test_env_deals_any_seed_as_a_state_does(seed):
    table = env(loaded("hearts"))
    table.reset(seed=seed)
    offered = {table.action_names[n] for n in table.last()[0]["action_mask"].nonzero()[0]}
    assert offered == Reference(loaded("hearts"), None, seed, table.action_names).offered


def test_the_columns_are_the_same_on_both_engines(monkeypatch):
    monkeypatch.setattr(rows, "_SURVEYED", 300)
    found = []
    for why in (None, "it is turned off"):
        monkeypatch.setattr("interpreter.engines.choice.why_not_native", lambda why=why: why)
        found.append(batch.encoding_of(interpreter.load("leduc-poker"), 2).columns)
    assert found[0] == found[1] and len(found[0].features) > 50


@pytest.mark.thorough
def test_the_example_trains_an_agent_that_beats_random_play():
    output = subprocess.check_output([sys.executable, ROOT / "examples/agents/learn_with_jax.py"])
    before, after = map(int, re.findall(rb"\d+", output))
    assert 45 < before < 55 and after > 63
