import csv
import json
import os
import re
import signal
import subprocess
import time
from collections import Counter
from concurrent.futures import Future
from pathlib import Path

import pytest
from scipy import stats

from interpreter.analysis.job import Job
from interpreter.analysis.statistics import ERROR_RATE, Measure, critical, wilson
from interpreter.analysis.summary import summarise
from interpreter.analysis.workers import in_order

from ..helpers import COMMAND, PATIENCE, tiny_game


@pytest.fixture
def figures(cli):
    def run(*arguments, status=0):
        return json.loads(cli(*arguments, "--json", status=status).stdout)

    return run


def test_intervals_match_the_tables():
    assert wilson(0.338, 1000) == pytest.approx([0.309, 0.368], abs=0.0005)
    assert [critical(ERROR_RATE, n) for n in (10, 30, 10**6)] == pytest.approx(
        [2.228, 2.042, 1.960], abs=0.002
    )
    assert Measure.of(Counter([2, 4, 4, 4, 5, 5, 7, 9])).variance == pytest.approx(32 / 7)


def test_kuhn_poker_matches_its_hand_calculation(figures):
    """Random play ends by check-check, bet-fold or bet-call (1/4 each), or after check-bet."""
    summary = figures("simulate", "kuhn-poker", "--games", 20_000, "--seed", 1)
    first = summary["seats"][0]
    assert first["win_rate"] == pytest.approx(9 / 16, abs=0.012)
    assert first["mean_score"] == pytest.approx(1 / 8, abs=0.035)
    assert first["win_rate"] == summary["turn_order"][0]["win_rate"]
    assert summary["mean_decisions"] == pytest.approx(2.25, abs=0.011)
    assert (summary["mean_choices"], summary["tie_rate"]) == (2, 0)
    fold = next(action for action in summary["actions"] if action["name"] == "fold")
    assert (fold["used_rate"], fold["user_win_rate"]) == (pytest.approx(3 / 8, abs=0.012), 0)


def test_every_measure_of_a_game_without_chance(figures, write):
    """Seat 2 starts. The cards 1 to 4 are taken in turn, so the lead changes three times."""
    take = "actions: {take: {pick: {card: 'first(table, 1)'}, do: {move: card, to: hand}}}"
    steps = (
        "[{draw: 4, from: deck, to: table}, {turns: take, from: seat(2), until: table is empty}]"
    )
    summary = figures("simulate", write("tiny.yaml", tiny_game(steps, take)), "--games", 30)
    assert [(s["mean_score"], s["win_rate"]) for s in summary["seats"]] == [(6, 1), (4, 0)]
    assert [place["win_rate"] for place in summary["turn_order"]] == [0, 1]
    assert (summary["mean_lead_changes"], summary["sources"][0]["mean_points"]) == (3, 5)
    assert [card["user_win_rate"] for card in summary["cards"]] == [0, 1, 0, 1, None, None]


@pytest.mark.parametrize("game", ["bitwa-na-morzu", "euchre", "goofspiel"])
def test_win_rates_add_up_to_one_and_a_teams_win_is_no_tie(figures, game):
    summary = figures("simulate", game, "--games", 200, "--seed", 1)
    assert sum(seat["win_rate"] for seat in summary["seats"]) == pytest.approx(1)
    assert summary["tie_rate"] < 0.1


@pytest.mark.parametrize(
    "flags", [["--games", 1300], ["--games", 9, "--seats", "search:5,random", "--rotate"]]
)
def test_any_number_of_jobs_gives_identical_figures(figures, flags):
    runs = [
        figures("simulate", "bitwa-na-morzu", "--seed", 4, "--jobs", jobs, *flags)
        for jobs in (1, 3)
    ]
    assert runs[0] | {"seconds": 0} == runs[1] | {"seconds": 0}


def test_failed_games_are_counted_and_their_seeds_lead_to_the_fault(cli, figures, write):
    path = write(
        "tiny.yaml", tiny_game("[{roll: die, as: n}, {draw: n + 1, from: deck, to: table}]")
    )
    summary = figures("simulate", path, "--games", 600, "--seed", 1, "--csv", "rows.csv", status=1)
    assert summary["failed"] + summary["finished"] == summary["games"] == 600
    assert summary["failed"] == pytest.approx(100, abs=30)
    assert Path("rows.csv").read_text("utf-8").count("empty-pile") == summary["failed"]
    seed = summary["failures"][0]["seeds"][0]
    assert (
        "cannot draw 7"
        in cli("play", path, "--seats", "random,random", "--seed", seed, status=1).stderr
    )


@pytest.mark.parametrize("seats", ["random,random,random", "search:30,random,search:30"])
def test_play_repeats_a_simulated_game_from_its_seed(cli, seats):
    game = "bitwa-na-morzu", "--seats", seats
    cli("simulate", *game, "--games", 4, "--seed", 1, "--csv", "rows.csv")
    rows = list(csv.DictReader(Path("rows.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == 4
    for row in rows:
        table = cli("play", *game, "--seed", row["seed"]).stdout.partition("Final score")[2]
        totals = re.findall(r"^  Player \d .* (\d+) *$", table, re.MULTILINE)
        assert totals == [row["score_1"], row["score_2"], row["score_3"]]


def test_games_that_never_end_are_cut_off_and_counted(cli, figures, write):
    path = write("tiny.yaml", tiny_game("{turns: go, until: false}", "actions: {go: {}}"))
    summary = figures("simulate", path, "--games", 2, status=1)
    assert (summary["cut_off"], summary["finished"]) == (2, 0)
    assert (
        "2 were cut off"
        in cli("simulate", path, "--games", 2, "--report", "r.html", status=1).stdout
    )


def test_compare_says_what_changed_and_what_is_noise(cli):
    output = cli(
        "compare",
        "--seats",
        "random",
        "bitwa-na-morzu",
        "--set",
        "rounds=3",
        "--games",
        300,
        "--seed",
        1,
    ).output
    changed, noise = output.split("Within noise")
    assert "The number of decisions in a game fell from 12.00 to 6.00" in changed
    assert "Player 1's share of wins" in noise


def test_games_of_one_name_are_told_apart_by_their_files(figures, write):
    write("mine.yaml", "format: 1\nextends: kuhn-poker\n")
    result = figures("compare", "--seats", "random", "kuhn-poker", "mine.yaml", "--games", 5)
    assert (result["a"]["game"], result["b"]["game"]) == ("kuhn-poker", "mine.yaml")


@pytest.mark.thorough
def test_a_game_compared_with_itself_rarely_differs(figures):
    flags = ["bitwa-na-morzu", "bitwa-na-morzu", "--set", "rounds=2", "--games", 100, "--jobs", 1]
    results = [
        figures("compare", "--seats", "random", *flags, "--seed", 2 * seed) for seed in range(100)
    ]
    assert all(result["a"]["seats"] != result["b"]["seats"] for result in results)
    claims = sum(any(d["significant"] for d in result["differences"]) for result in results)
    assert claims <= 9  # 100 runs at 5% exceed this once in 35 times


def test_a_sweep_tabulates_an_option(cli, figures):
    sweep = figures(
        "simulate", "bitwa-na-morzu", "--seats", "random", "--sweep", "rounds=1..3", "--games", 20
    )["sweep"]
    assert [(run["options"]["rounds"], run["mean_decisions"]) for run in sweep] == [
        (1, 2),
        (2, 4),
        (3, 6),
    ]
    output = cli(
        "compare", "--seats", "random", "scopa", "escoba", "--sweep", "hands=1,2", "--games", 20
    ).output
    assert "Escoba (hands=2)" in output


def test_csv_has_a_row_a_game_and_no_formula(figures, write):
    path = write("house.yaml", 'format: 1\nname: "=1+1"\nextends: kuhn-poker\n')
    summary = figures("simulate", path, "--games", 50, "--seed", 10**9, "--csv", "rows.csv")
    with Path("rows.csv").open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    assert [row["game"] for row in rows] == [str(n) for n in range(1, 51)]
    assert (rows[0]["rules"], rows[0]["seed"]) == ("'=1+1", f"'{10**18}")
    assert sum(int(row["score_1"]) for row in rows) / 50 == summary["seats"][0]["mean_score"]


def test_the_report_is_one_page_with_plots_and_names_as_text(cli, write):
    path = write("house.yaml", 'format: 1\nname: "<script>$\\\\x$"\nextends: kuhn-poker\n')
    cli(
        "compare", "--seats", "random", "kuhn-poker", path, "--games", 50, "--report", "report.html"
    )
    page = Path("report.html").read_text("utf-8")
    assert re.findall(r'(?:src|href)="(\w+):', page) == ["data"] * 5
    assert "<script" not in page
    assert "association, not a cause" in page


def test_an_output_never_replaces_the_rules_and_a_bad_path_is_told_first(cli, variant, write):
    sheet = write("ships.csv", "name,speed,guns,treasure,count\nraft,1,1,1,6\n")
    rules = variant("components: {ships: {list: ships.csv}}")
    assert "would be lost" in cli("simulate", rules, "--csv", sheet, status=1).stderr
    assert (
        "nowhere/r.html"
        in cli("simulate", rules, "--games", 10**9, "--report", "nowhere/r.html", status=1).stderr
    )


def test_ctrl_c_prints_what_is_finished():
    command = [
        *COMMAND,
        "simulate",
        "kuhn-poker",
        "--games",
        "100000000",
        "--json",
        "--csv",
        "rows.csv",
    ]
    process = subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
    )
    while not any(path.stat().st_size > 20_000 for path in Path().iterdir()):
        assert process.poll() is None
        time.sleep(0.05)
    os.killpg(process.pid, signal.SIGINT)
    output, errors = process.communicate(timeout=PATIENCE)
    summary = json.loads(output)
    assert (summary["interrupted"], errors) == (True, b"")
    assert len(Path("rows.csv").read_text("utf-8").splitlines()) - 1 == summary["games"] > 0


def test_ctrl_c_after_the_games_loses_none_of_them(figures, monkeypatch):
    def interrupted_summary(run):
        signal.raise_signal(signal.SIGINT)
        return summarise(run)

    monkeypatch.setattr("interpreter.cli.experiment.summarise", interrupted_summary)
    summary = figures("simulate", "kuhn-poker", "--games", 30, "--csv", "rows.csv", status=1)
    assert len(Path("rows.csv").read_text("utf-8").splitlines()) - 1 == summary["games"] == 30
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


@pytest.mark.parametrize("games", [1, 7, 1000, 5_000_000])
def test_batches_hold_each_game_once_and_are_small_beside_what_is_finished(games):
    batches = list(Job(b"", ("random",) * 2, games, 1, False, False, "").batches())
    assert [batch.start for batch in batches] + [games] == [0] + [batch.stop for batch in batches]
    assert all(0 < len(batch) <= min(max(batch.start / 10, 5), 10_000) for batch in batches)
    assert len(batches) < 1000


@pytest.mark.parametrize("rate", [ERROR_RATE, ERROR_RATE / 20, ERROR_RATE / 1000])
@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 5, 19, 200, 201])
def test_students_t_is_scipys(rate, freedom):
    assert critical(rate, freedom) == pytest.approx(stats.t.isf(rate / 2, freedom), rel=1e-6)


def test_one_game_gives_no_interval_for_a_mean(cli):
    assert "±" not in cli("simulate", "kuhn-poker", "--games", 1, "--report", "r.html").stdout


BROKEN = "rules: {x: {before: play, do: {draw: 9, from: deck, to: deck}}}"


def test_when_all_of_bs_games_fail_that_is_the_finding(cli, figures, variant):
    flags = [
        "compare",
        "--seats",
        "random",
        "kuhn-poker",
        variant(BROKEN, "kuhn-poker"),
        "--games",
        50,
    ]
    output = cli(*flags, "--report", "r.html", status=1).stdout
    for text in (output, Path("r.html").read_text("utf-8")):
        assert "Every game of B failed: cannot draw 9" in text
        assert "noise" not in text
    result = figures(*flags, status=1)
    assert (result["differences"], result["b"]["seats"][0]["win_rate"]) == ([], None)


def test_a_comparison_opens_with_the_games_that_it_left_out(cli, variant):
    path = variant(BROKEN.replace("before: play", "after: fold"), "kuhn-poker")
    output = cli(
        "compare", "--seats", "random", "kuhn-poker", path, "--games", 100, "--seed", 1, status=1
    ).stdout
    assert re.search(r"from A to B\n +\d+ of B's 100 games failed", output)


def test_a_sweeps_report_holds_the_findings_of_each_comparison(cli):
    flags = ["--seats", "random", "--sweep", "rounds=1,2", "--games", 40, "--report", "r.html"]
    cli("compare", "--seats", "random", "bitwa-na-morzu", *flags)
    found = re.findall(r"decisions in a game fell from 12.00 to (\d)", Path("r.html").read_text())
    assert found == ["2", "4"]


def test_partners_are_shown_as_a_side(cli, figures, write):
    """Seat 1 scores 1 and seat 3 scores 2, so their side always wins, by 3 to 0."""
    steps = "[{turns: go}, {draw: 1, from: deck, to: seat(1).hand}, "
    steps += "{draw: 1, from: deck, to: seat(3).hand}]"
    path = write("t.yaml", tiny_game(steps, "actions: {go: {}}", "{min: 4, max: 4, teams: 2}"))
    summary = figures("simulate", path, "--games", 30)
    assert [seat["win_rate"] for seat in summary["seats"]] == [0.5, 0, 0.5, 0]
    sides = [(side["seats"], side["win_rate"], side["mean_score"]) for side in summary["sides"]]
    assert sides == [([0, 2], 1, 3), ([1, 3], 0, 0)]
    output = cli("simulate", path, "--games", 30, "--seats", "search:2,random,random,random").stdout
    for row in (r"Player 3 \(random\) +100.0%", "starts +100.0%", "search:2 +100.0%", "held +1.50"):
        assert re.search(row, output)
    output = cli("compare", "--seats", "random", path, path, "--games", 30).stdout
    assert "Player 1 and Player 3's share of wins: 100.0% and 100.0%" in output


@pytest.mark.parametrize("play", ["{turns: act}", "{ask: act, who: seat(1)}", "{turns: one}"])
def test_those_who_answer_a_move_did_not_start(figures, write, play):
    answers = "{turns: answer, from: next(player)}"
    more = f"actions: {{act: {{do: {answers}}}, answer: {{}}}}\n"
    more += f"phases: {{one: [{{ask: answer}}, {answers}]}}"
    steps = f"[{play}, {{draw: 1, from: deck, to: seat(1).hand}}]"
    summary = figures("simulate", write("t.yaml", tiny_game(steps, more)), "--games", 10)
    assert [place["win_rate"] for place in summary["turn_order"]] == [1, 0]


def test_a_run_stops_early_when_every_game_fails_alike(cli, figures, variant):
    flags = ["simulate", variant(BROKEN, "kuhn-poker"), "--games", 50_000]
    runs = [figures(*flags, "--jobs", jobs, status=1) for jobs in (1, 2)]
    assert [(r["games"], r["given_up"], r["interrupted"]) for r in runs] == [(20, True, False)] * 2
    assert "went wrong in the same way" in " ".join(cli(*flags, status=1).stdout.split())


def test_too_few_games_are_not_said_to_be_within_noise(cli):
    output = cli(
        "compare", "--seats", "random", "kuhn-poker", "--set", "ante=2", "--games", 5, "--seed", 1
    ).output
    assert "too few games" in output
    assert "Within noise" not in output


def test_a_sweep_says_which_value_failed(cli, variant):
    path = variant("options: {rounds: {max: 7}}")
    output = cli(
        "simulate", path, "--seats", "random", "--sweep", "rounds=6,7", "--games", 30, status=1
    ).stdout
    (failed,) = [line for line in output.splitlines() if "failed" in line]
    assert "rounds=7" in failed


@pytest.mark.parametrize(
    "command",
    [
        ["simulate", "kuhn-poker", "--games", 5, "--csv"],
        ["simulate", "kuhn-poker", "--games", 5, "--report"],
        ["print", "kuhn-poker", "--out"],
    ],
)
def test_only_our_own_results_are_replaced(cli, write, command):
    for name, text in (("ships.csv", "name,speed\nraft,1\n"), ("a.html", "<!doctype html>\nMine")):
        assert "would be lost" in cli(*command, write(name, text), status=1).stderr
        assert Path(name).read_text("utf-8") == text
    for _ in range(2):
        cli(*command, "ours")


@pytest.mark.parametrize("games", [1, 2, 3, 2000])
def test_a_result_with_notes_added_is_no_longer_ours(cli, games):
    command, path = ["simulate", "kuhn-poker", "--games", games, "--csv", "a.csv"], Path("a.csv")
    cli(*command)
    cli(*command)
    ours = path.read_bytes()
    for own in (
        ours.replace(b"\r\n", b",notes\r\n"),
        ours + b"Fair,,\r\n",
        ours.replace(b'"', b""),
    ):
        path.write_bytes(own)
        assert "would be lost" in cli(*command, status=1).stderr


def test_seconds_are_refused_where_they_would_do_nothing(cli):
    assert "is for good players" in cli("simulate", "kuhn-poker", "--seconds", 5, status=2).output


def test_a_run_that_ends_early_cancels_no_batch():
    """That could lose a batch of the next run, and so hang it."""
    out = []
    job = Job(b"", ("random",) * 2, 1_000, 1, False, False, "")
    batches = in_order(lambda *_: out.append(Future()) or out[-1], lambda _: None, 4, job)
    next(batches)
    batches.close()
    assert [future.cancelled() for future in out] == [False] * 5


def test_points_that_add_up_to_nothing_still_count_as_scored(cli):
    output = cli("simulate", "kuhn-poker", "--games", 200, "--seed", 1, "--json").stdout
    assert re.findall(r'"scored_rate": ([\d.]+)', output) == ["1.0"]


@pytest.mark.parametrize("name", ["kuhn-poker", "leduc-poker", "euchre --set hands=1"])
def test_games_that_end_alike_add_up_as_they_do_one_by_one(cli, name):
    def summary(*more):
        flags = "--games", 4_000, "--seed", 1, "--jobs", 1, "--json"
        return json.loads(cli("simulate", *name.split(), *flags, *more).stdout) | {"seconds": 0}

    assert summary() == summary("--csv", "each.csv")
