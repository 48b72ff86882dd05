"""`balance` finds the faults that are built into these games, and no others."""

import json
from pathlib import Path

import numpy as np
import pytest

from benchmarks.alarms import made_up_run, warning_rate
from interpreter.analysis.job import Job
from interpreter.analysis.run import Run, play_together
from interpreter.analysis.soundness.choices import of_choices
from interpreter.analysis.soundness.seats import of_seats
from interpreter.analysis.totals import Choice, Totals
from interpreter.analysis.uses import note_choice
from interpreter.engines.choice import NATIVE

from ..helpers import ROOT, loaded, tiny_game, trials
from .studies import DRAFT, TAKE, dice, said_of, warnings_of

KNOWN_EDGE = ROOT / "benchmarks/games/known-edge.yaml"
# Only four sevens in a row win the bonus, and only the strategy finds them.
BONUS = tiny_game(
    "{turns: go}",
    "options: {bonus: {default: 0, min: 0, max: 50}}\n"
    "variables: {right: {each: player, start: 0}}\n"
    "phases: {go: [{repeat: 4, do: {ask: dial}}, {if: right is 4, score: 10 + bonus, as: prize}]}\n"
    "actions: {dial: {pick: {n: 0..19}, do: {if: n is 7, add: {right: 1}}}}\n"
    "strategies: {sevens: {in_playouts: true, prefer: [{action: dial, if: n is 7}]}}",
).replace("held: sum(hand by value)", "prize: {about: Four sevens.}")


def test_an_edge_that_only_good_play_finds_and_a_card_that_is_always_taken(judged):
    verdict = judged(DRAFT)
    found = warnings_of(verdict)
    assert found["Seats"]["sentence"].startswith("Whoever starts has an advantage: 100%")
    assert any(item.startswith("take: c6, 100%") for item in found["Choices"]["items"])
    assert "Skill" not in found
    assert "share of wins is 100.0% under good play" in said_of(verdict, "Random and good play")
    assert verdict["conclusion"].startswith("Worth a second look: seats")


@pytest.mark.thorough
def test_a_fair_game_of_luck_is_told_only_that_skill_does_not_count(judged):
    verdict = judged(dice("n"), games=400, seconds=4)
    assert list(warnings_of(verdict)) == ["Skill"]
    assert said_of(verdict, "Skill").startswith("Skill counts for little or nothing")
    assert verdict["ladder"][0]["weaker"] == "random"


@pytest.mark.parametrize(("taken", "is_named"), [(55_000, False), (70_000, True)])
def test_a_preference_is_named_only_if_it_is_marked_however_sure(taken, is_named):
    """Random seats would bet in half of these 100,000 chances."""
    game = loaded("kuhn-poker")
    totals = Totals(choices={("action", "bet"): Choice(100_000, taken, 50_000, 25_000)})
    run = Run("", game, Job(game.packed(), ("search",) * 2, 1, 1, False, False, NATIVE), totals)
    assert any(remark.items for remark in of_choices(run, None)) == is_named


def test_which_dice_are_kept_is_not_a_choice_of_cards():
    state, choices = loaded("yacht").start(seed=1), {}
    note_choice(choices, state.legal, state.legal[1])
    assert {key[1] for key in choices if key[0] == "pick"} == {"fill_in"}


def test_a_few_games_do_not_make_a_game_sound(judged):
    """At 40 games, Wilson's interval reaches 15 points or more to each side."""
    verdict = judged(KNOWN_EDGE.read_text("utf-8"), games=40, seconds=6)
    edge = 100 * verdict["largest_seat_edge"]
    assert edge > 14
    assert verdict["conclusion"].startswith("No fault was found, but there is too little to call")
    assert (
        f"could have missed a seat's edge of up to {edge:.1f} wins in 100" in verdict["conclusion"]
    )


@pytest.mark.thorough
def test_enough_games_do(cli):
    """Two players each lay a ship in six rounds."""
    flags = "--seconds", 20, "--seed", 1, "--jobs", 1, "--json"
    verdict = json.loads(cli("balance", "bitwa-na-morzu", *flags).stdout)
    assert verdict["conclusion"].startswith("Nothing that was checked looks unsound. It could have")
    assert verdict["largest_seat_edge"] < 0.03
    assert verdict["minutes"] == pytest.approx(12 * 8 / 60)


def test_an_edge_is_stated_with_the_fresh_games_that_confirm_it(judged):
    verdict = judged(
        KNOWN_EDGE.read_text("utf-8").replace("edge: {default: 0", "edge: {default: 10"), games=900
    )
    good, fresh = verdict["good"], verdict["fresh"]
    assert (good["games"], good["seed"] == fresh["seed"]) == (900, False)
    assert fresh["seats"][0]["win_rate"] == pytest.approx(0.6, abs=0.05)
    assert f"In {fresh['games']:,} fresh games" in warnings_of(verdict)["Seats"]["sentence"]


def test_an_edge_that_fresh_games_do_not_show_is_not_stated():
    game, random = loaded("kuhn-poker"), np.random.default_rng(1)
    lucky, usual = (made_up_run(game, np.array([[p, 1 - p]] * 6), 600, random) for p in (0.7, 0.5))
    assert [remark.is_warning for remark in of_seats(lucky, lucky)] == [True]
    for fresh in (usual, None):
        assert not any(remark.is_warning for remark in of_seats(lucky, fresh))


@pytest.mark.parametrize(
    ("players", "games", "habit"), [(2, 60_000, 3), (4, 60_000, 3), (2, 120, 0)]
)
def test_at_most_one_fair_game_in_twenty_gets_a_warning(players, games, habit):
    """With a habit, both runs share the players' bias, so fresh games alone would not help."""
    assert warning_rate(players, games, habit, 0, trials(200, 1_000)) <= 0.05


def test_an_edge_of_three_points_is_found_in_a_usual_study():
    assert warning_rate(2, 60_000, 0.5, 3, 100) >= 0.95


def test_a_strategy_that_beats_the_learned_players_takes_their_place(judged):
    verdict = judged(BONUS.replace("in_playouts: true, ", ""), games=None, seconds=4)
    assert verdict["good"]["seats"][0]["bot"] == "sevens"
    assert verdict["good"]["seats"][0]["mean_score"] == 10
    assert "Good play is the strategy 'sevens'" in said_of(verdict, "Who played")


def test_a_long_game_has_fewer_games_and_a_wider_interval(judged):
    short, long = (
        judged(dice("n").replace("repeat: 4", f"repeat: {n}"), games=None) for n in (4, 200)
    )
    assert long["good"]["games"] < short["good"]["games"] / 10
    assert long["largest_seat_edge"] > 2 * short["largest_seat_edge"]


def test_the_report_is_one_page_in_which_names_stay_text(cli, write):
    path = write("tiny.yaml", DRAFT.replace("name: Tiny", "name: <b>Tiny $x^$"))
    cli("balance", path, "--seed", 1, "--jobs", 1, "--report", "page.html")
    cli("balance", path, "--games", 5, "--jobs", 1, "--report", "other.html")
    page = Path("page.html").read_text("utf-8")
    assert "<h1>&lt;b&gt;Tiny $x^$</h1>" in page
    assert page.index("Whoever starts has an advantage") < page.index("<h2>Who played")
    assert page.index("What each card is worth") < page.index('<img alt="Cards" src="data:')
    assert "Too few games" in Path("other.html").read_text("utf-8")
    write("mine.html", "My notes")
    assert "would be lost" in cli("balance", path, "--report", "mine.html", status=1).output


@pytest.mark.parametrize("flags", [["compare", "--set", "x=1"], ["simulate", "--sweep", "x=0,1"]])
def test_compare_and_sweeps_seat_the_players_of_balance(cli, judged, flags):
    """Whoever starts wins every game between good players, and half between random ones."""
    kind = judged(DRAFT + "options: {x: 0}\nmeasures: {y: x}")["good"]["seats"][0]["bot"]
    rates = {}
    for seats in ([], ["--seats", "random"]):
        command = flags[0], "tiny.yaml", *flags[1:], *seats, "--games", 200, "--seed", 1
        result = json.loads(cli(*command, "--jobs", 1, "--json").stdout)
        (seat, _) = (result["sweep"][0] if "sweep" in result else result["a"])["seats"]
        rates[seat["bot"]] = seat["win_rate"]
    assert rates == {kind: pytest.approx(1, abs=0.02), "random": pytest.approx(0.5, abs=0.1)}


def test_wins_that_go_to_a_dummy_are_accounted_for(cli):
    flags = ["--set", "rounds=1", "--games", 60, "--seed", 1, "--jobs", 1, "--json"]
    verdict = json.loads(cli("balance", "bitwa-na-morzu", "--players", 2, *flags).stdout)
    assert "and a random opponent" in said_of(verdict, "Skill")
    assert "the rest go to Dziadek" in said_of(verdict, "Skill")


def test_skill_that_shows_only_in_the_stakes(judged):
    """A lot says who wins. Whoever has won may then take more points, or throw them away."""
    steps = "[{lot: players, as: lucky}, {ask: cash_in, who: lucky}]"
    action = "actions: {cash_in: {pick: {n: [1, 2, 3, 100]}, do: {score: n, as: prize}}}"
    game = tiny_game(steps, action).replace("held: sum(hand by value)", "prize: {about: Won.}")
    verdict = judged(game, games=400)
    assert said_of(verdict, "Skill").startswith("Skill shows in points more than in wins")
    assert verdict["ladder"][0]["of_stronger"] == pytest.approx(100 / 2, abs=10)


def test_points_that_breed_points_make_a_runaway_leader(judged):
    assert "The lead" in warnings_of(judged(dice("n + 3 * score")))


def test_a_lead_that_lasts_because_later_points_are_few_is_no_runaway(judged):
    verdict = judged(dice("if score is 0 then 100 * n else n"), games=200)
    assert "The lead" not in warnings_of(verdict)
    assert "the first half settles much" in said_of(verdict, "The lead")


@pytest.mark.parametrize(
    ("wins_if", "words"),
    [("score > 24", "almost never wins: 0%"), ("score > 3", "almost always wins: 100%")],
)
def test_a_game_against_the_rules_that_is_never_or_always_won(judged, wins_if, words):
    alone = dice("n").replace("players: 2", "players: 1")
    verdict = judged(alone.replace("scoring: {", f"scoring: {{wins_if: {wins_if}, "))
    assert words in warnings_of(verdict)["Winning"]["sentence"]


def test_a_game_that_good_players_always_tie(judged):
    verdict = judged(dice("m").replace(", together: true", ""))
    assert "are tied: 100%" in warnings_of(verdict)["Winning"]["sentence"]


@pytest.mark.thorough
def test_seats_that_choose_together_get_no_edge_from_the_bots(cli):
    """The seats of Goofspiel are alike, but between searches the first wins only 45%."""
    flags = "--seconds", 15, "--games", 3_000, "--seed", 1, "--jobs", 1, "--json"
    verdict = json.loads(cli("balance", "goofspiel", *flags).stdout)
    assert verdict["good"]["seats"][0]["win_rate"] == pytest.approx(0.5, abs=0.025)
    assert not {"Seats", "Winning"} & set(warnings_of(verdict))


def test_a_bonus_that_random_seats_never_reach(cli, judged, write):
    verdict = judged(BONUS, "--set", "bonus=20", games=20)
    assert "score for prize rose from 10.00 to 30.00" in said_of(verdict, "What the change does")
    assert "Random seats mislead" in said_of(verdict, "Random and good play")
    output = cli(
        "compare", write("tiny.yaml", BONUS), "--set", "bonus=20", "--seats", "random"
    ).output
    assert "seldom or never scored for prize" in " ".join(output.split())


def test_a_report_from_bots_has_no_caution(cli):
    assert "at random" not in cli("simulate", "kuhn-poker", "--seats", "easy,easy").output


def test_a_game_with_no_rivals_has_a_ladder_of_scores(judged):
    steps = "[{move: deck, to: table}, {repeat: 2, do: {turns: take}}]"
    span, *_ = judged(tiny_game(steps, TAKE, players=1))["ladder"]
    assert (span["figure"], span["of_stronger"]) == ("mean_score", pytest.approx(6 + 5, abs=0.05))
    assert span["of_weaker"] == pytest.approx(7, abs=0.3)


def test_a_study_that_ctrl_c_cuts_short_says_so(cli, write, monkeypatch):
    def play_until_the_ladder(group, *rest):
        if group[0].job.rotate and "random" in group[0].job.seats:
            raise KeyboardInterrupt
        play_together(group, *rest)

    monkeypatch.setattr("interpreter.analysis.lab.play_together", play_until_the_ladder)
    flags = ["--games", 40, "--seed", 1, "--jobs", 1, "--json"]
    result = cli("balance", write("tiny.yaml", dice("n")), *flags, status=1)
    assert json.loads(result.stdout)["conclusion"].startswith(
        "No fault was found, but there is too little to call the game sound. "
        "It was stopped early, so not everything was checked."
    )


def test_too_few_games_say_nothing(judged):
    verdict = judged(DRAFT, games=5)
    assert (verdict["remarks"], verdict["conclusion"].startswith("Too few games")) == ([], True)
