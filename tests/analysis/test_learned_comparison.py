"""`compare` with learned seats, whose habits must not pass for a change in the rules."""

import json
from collections import Counter

import pytest

from interpreter.analysis.comparison import Finding
from interpreter.analysis.job import Job
from interpreter.analysis.statistics import Measure

from ..helpers import tiny_game

# Matching pennies. Good play mixes its moves, and no two learned players mix quite alike.
WHIMS = tiny_game(
    "[{turns: [nod, wink], together: true},"
    " {score: if seat(1).coin is seat(2).coin then seat(1).coin else -1, as: held, to: seat(1)}]",
    "options: {bonus: 0}\nvariables: {coin: {each: player, start: 1}}\n"
    "actions: {nod: {do: [{set: {coin: 2}}, {score: bonus, as: held}]}, wink: {}}\n"
    "measures: {nods: {count: nod}}",
)


@pytest.fixture(autouse=True)
def short_training(monkeypatch):
    monkeypatch.setattr("interpreter.bots.learning.training.A_SECOND", 5_000_000)


def nods(cli, *flags):
    seats = ["--seats", "learned:30:2,learned:30:2", "--games", 40_000, "--seed", 1, "--jobs", 1]
    result = json.loads(cli("compare", "a.yaml", *flags, *seats, "--json").stdout)
    return next(each for each in result["differences"] if "nods" in each["measure"])


def test_a_habit_is_not_told_as_a_change_but_a_reason_is(cli, write):
    write("a.yaml", WHIMS)
    write("b.yaml", WHIMS.replace("[nod, wink]", "[wink, nod]"))
    assert nods(cli, "--set", "bonus=5")["significant"]
    assert not (habit := nods(cli, "b.yaml"))["significant"]
    # By the luck of the deals alone, the ± would be about 0.015.
    assert habit["difference_ci"][1] - habit["difference"] > 0.03


def test_the_noise_is_students_over_the_line_ups_if_that_is_wider():
    """The means 1 to 4 have an error of 0.645, and t is 2.447 for six degrees of freedom."""
    games, means = Measure.of(Counter({0: 5_000, 5: 5_000})), Measure.of(Counter([1, 2, 3, 4]))
    games.habits = means
    finding = Finding((), "", games, games, False, 0.05, None)
    assert finding.noise == pytest.approx(2.447 * 0.6455 * 2**0.5, abs=0.001)
    assert games.interval() == pytest.approx(
        [2.5 - 3.182 * 0.6455, 2.5 + 3.182 * 0.6455], abs=0.001
    )
    games.habits = Measure.of(Counter({2.5: 4}))
    assert finding.noise == pytest.approx(1.96 * 0.025 * 2**0.5, abs=0.001)


def test_each_line_up_plays_a_whole_rotation():
    job = Job(b"", ("a", "x"), 5, 1, True, False, "native", reserves=(("b", "x"),))
    assert ["".join(job.players_of(n)) for n in range(5)] == ["ax", "xa", "bx", "xb", "ax"]
