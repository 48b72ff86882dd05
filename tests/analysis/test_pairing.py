"""`compare` on the same deals, and to a stated precision."""

import csv
import json
from pathlib import Path

import pytest
from scipy import stats

from ..helpers import tiny_game

# A seat wins on a higher roll. With `edge`, the first seat wins the ties that were shared.
DICE = tiny_game(
    "[{for: player, in: players, do: [{roll: die, as: n}, {score: n, as: held}]},"
    " {score: edge / 2, as: held, to: seat(1)}, {turns: wait}]",
    "options: {edge: {default: 0, min: 0, max: 1}}\nactions: {wait: {}}",
)
WINS = "Player 1's share of wins"


@pytest.fixture
def compared(cli, write):
    path = write("dice.yaml", DICE)

    def run(*flags, seed=1, jobs=1):
        arguments = [path, "--set", "edge=1", "--seed", seed, "--jobs", jobs, "--json"]
        arguments += ["--seats", "random"]
        found = json.loads(cli("compare", *arguments, *flags).stdout)
        return found | {"by_name": {entry["measure"]: entry for entry in found["differences"]}}

    return run


def half_width(entry):
    low, high = entry["difference_ci"]
    return (high - low) / 2


def test_the_paired_interval_is_scipys(compared):
    found = compared("--paired", "--games", 300, "--csv", "rows.csv")
    rows = list(csv.DictReader(Path("rows.csv").read_text("utf-8-sig").splitlines()))
    wins = {}
    for row in rows:
        one, other = float(row["score_1"]), float(row["score_2"])
        wins.setdefault(row["rules"], []).append((one > other) + (one == other) / 2)
    before, after = wins.values()
    level = 1 - 0.05 / len(found["differences"])
    wanted = stats.ttest_rel(after, before).confidence_interval(level)
    assert found["by_name"][WINS]["difference_ci"] == pytest.approx(list(wanted), abs=1e-6)


def test_pairing_saves_the_games_that_it_should(compared):
    """The variances are 5/24 and 35/144 apart, and 5/144 paired: 13 times less."""
    apart, paired = (compared("--games", 4000, *flag) for flag in ([], ["--paired"]))
    saving = (half_width(apart["by_name"][WINS]) / half_width(paired["by_name"][WINS])) ** 2
    assert saving == pytest.approx(13, rel=0.1)
    assert (apart["paired"], paired["paired"]) == (False, True)


def test_a_game_paired_with_itself_does_not_differ_at_all(cli):
    flags = ["--paired", "--seats", "search:5,easy", "--games", 20, "--json"]
    found = json.loads(cli("compare", "bitwa-na-morzu", "bitwa-na-morzu", *flags).stdout)
    assert {(d["difference"], d["significant"]) for d in found["differences"]} == {(0, False)}


@pytest.mark.parametrize("flags", [[], ["--paired"]])
def test_it_stops_once_every_share_is_precise_on_any_number_of_cores(compared, flags):
    found = compared("--precision", 3, *flags)
    widest = max(half_width(entry) for name, entry in found["by_name"].items() if "share" in name)
    assert (found["precision_reached"], 0.027 < widest <= 0.03) == (True, True)
    assert compared("--precision", "3%", *flags, jobs=2)["differences"] == found["differences"]


def test_games_is_the_most_that_it_plays(compared):
    found = compared("--precision", 0.5, "--games", 100)
    assert (found["precision_reached"], found["b"]["games"]) == (False, 100)


def test_intervals_that_stopped_for_precision_hold_the_true_change(compared):
    """One game in six was a tie, and worth half a win."""
    runs = (compared("--paired", "--precision", 10, seed=seed) for seed in range(40))
    intervals = [run["by_name"][WINS]["difference_ci"] for run in runs]
    assert sum(low <= 1 / 12 <= high for low, high in intervals) >= 38
