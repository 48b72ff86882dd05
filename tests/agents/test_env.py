import copy
import pickle
import re
import subprocess
import sys
from random import Random

import pytest
from gymnasium.error import ResetNeeded
from pettingzoo.test import api_test, seed_test

import interpreter

from ..helpers import GAMES, ROOT, loaded, tiny_game, trials

env = interpreter.pettingzoo.env


@pytest.mark.sampled(6)
@pytest.mark.filterwarnings(
    "ignore::UserWarning"
)  # PettingZoo excuses its own masked games by name
@pytest.mark.parametrize("name", GAMES)
def test_pettingzoos_own_tests_pass(name):
    api_test(env(name), num_cycles=trials(60, 150))
    seed_test(lambda: env(loaded(name)), num_cycles=trials(25, 60))


def legal(table):
    mask = table.last()[0]["action_mask"]
    return [table.action_names[number] for number in mask.nonzero()[0]]


def step(table, *names):
    for name in names:
        table.step(table.action_names.index(name))


def test_a_compound_move_is_asked_in_parts_whose_numbers_keep_their_meaning():
    table = env("bitwa-na-morzu", players=3)
    table.reset(seed=1)
    agent, before = table.agent_selection, table.last()[0]["observation"]
    assert len(legal(table)) == 6
    step(table, "set_sail ship=galleon")
    assert (table.agent_selection, len(legal(table))) == (agent, 7)
    assert (table.last()[0]["observation"] != before).sum() == 1
    with pytest.raises(interpreter.IllegalMove):
        step(table, "set_sail ship=sloop")
    step(table, "set_sail upgrades=big_sail", "set_sail upgrades: done")
    assert table.agent_selection != agent
    assert table.action_names == env("bitwa-na-morzu", players=3).action_names


def test_an_observation_shows_the_seats_own_card_and_not_the_others():
    table, seen = env("kuhn-poker"), set()
    for seed in range(60):
        table.reset(seed=seed)
        seen.add(tuple(table.observe(agent)["observation"].tobytes() for agent in table.agents))
    assert (len(seen), len({first for first, _ in seen})) == (6, 3)


@pytest.mark.parametrize(("name", "best"), [("crazy-eights", min), ("goofspiel", max)])
def test_rewards_follow_who_wins(name, best):
    table, rng, results = env(name, players=3), Random(1), []
    table.reset(seed=1)
    for _ in table.agent_iter():
        _, reward, over, _, info = table.last()
        if over:
            results.append((info["score"], reward))
        table.step(None if over else table.action_names.index(rng.choice(legal(table))))
    top = best(score for score, _ in results)
    assert [reward for _, reward in results] == [1 if score == top else -1 for score, _ in results]
    assert len(results) == 3


def test_a_number_beyond_the_table_is_spelt_in_digits(write):
    actions = "actions: {bid: {pick: {n: [5, 250, 2500]}, do: {say: 'bid {n}'}}}"
    table = env(write("tiny.yaml", tiny_game("{turns: bid}", actions)), render_mode="ansi")
    table.reset(seed=1)
    step(table, "bid n: other", "digit 2", "digit 5", "digit 0")
    assert legal(table) == ["digit 0", "digit end"]
    step(table, "digit end")
    assert table.render().endswith("bid 250")


@pytest.mark.thorough
def test_the_example_learns_to_beat_random_play():
    output = subprocess.check_output(
        [sys.executable, ROOT / "examples/agents/learn_kuhn.py"], text=True
    )
    wins, chips = map(float, re.findall(r"[-+]?\d+\.\d+", output))
    assert (wins > 60, chips > 0.2) == (True, True)


@pytest.mark.parametrize("steps", [None, 0, 1, 4, 1000])
def test_a_pickled_environment_has_the_same_future(steps):
    def go_on(table, most):
        rng, seen = Random(1), []
        for agent in table.agent_iter(most):
            observation, reward, over, *_ = table.last()
            seen.append((agent, observation["observation"].tobytes(), reward))
            table.step(None if over else table.action_names.index(rng.choice(legal(table))))
        return seen

    table = env(interpreter.load("bitwa-na-morzu", options={"rounds": 2}), players=3)
    if steps is not None:
        table.reset(seed=1)
        go_on(table, steps)
    futures = []
    for each in (pickle.loads(pickle.dumps(table)), copy.deepcopy(table), table):
        rest = [] if steps is None else go_on(each, 1000)
        each.reset()
        futures.append(rest + go_on(each, 1000))
    assert futures[0] == futures[1] == futures[2] != []


@pytest.mark.parametrize(
    ("method", "arguments"),
    [("step", [0]), ("observe", ["player_0"]), ("last", []), ("render", []), ("agent_iter", [])],
)
def test_before_reset_it_says_to_reset(method, arguments):
    with pytest.raises(ResetNeeded, match="reset"):
        getattr(env("kuhn-poker"), method)(*arguments)
