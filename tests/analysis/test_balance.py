"""`balance` finds the faults that are built into these games, and no others."""

import json

import pytest

from interpreter.analysis.job import Job
from interpreter.analysis.run import Run, play_together
from interpreter.analysis.soundness.choices import of_choices
from interpreter.analysis.totals import Choice, Totals
from interpreter.analysis.uses import note_choice
from interpreter.engines.choice import NATIVE

from ..helpers import loaded, tiny_game

TAKE = "actions: {take: {pick: {card: table}, do: {move: card, to: hand}}}"
# Whoever starts takes the 6, 4 and 2.
DRAFT = tiny_game("[{move: deck, to: table}, {turns: take, until: table is empty}]", TAKE)
ROLL = "[{roll: die, as: n}, {score: POINTS, as: held}]"


def dice(points):
    return tiny_game(
        "{repeat: 4, do: {turns: go, together: true}}",
        f"actions: {{go: {{pick: {{m: 1..2}}, do: {ROLL.replace('POINTS', points)}}}}}",
    )


# Only four sevens in a row win the bonus, and only the strategy finds them.
BONUS = tiny_game(
    "{turns: go}",
    "options: {bonus: {default: 0, min: 0, max: 50}}\n"
    "variables: {right: {each: player, start: 0}}\n"
    "phases: {go: [{repeat: 4, do: {ask: dial}}, {if: right is 4, score: 10 + bonus, as: prize}]}\n"
    "actions: {dial: {pick: {n: 0..19}, do: {if: n is 7, add: {right: 1}}}}\n"
    "strategies: {sevens: {in_playouts: true, prefer: [{action: dial, if: n is 7}]}}",
).replace("held: sum(hand by value)", "prize: {about: Four sevens.}")


@pytest.fixture
def judged(cli, write):
    def run(text, *flags, games=60):
        arguments = [write("tiny.yaml", text), *flags, "--games", games, "--seed", 1, "--jobs", 1]
        return json.loads(cli("balance", *arguments, "--json").stdout)

    return run


def warnings_of(verdict):
    return {remark["topic"]: remark for remark in verdict["remarks"] if remark["warning"]}


def said_of(verdict, topic):
    return " ".join(remark["sentence"] for remark in verdict["remarks"] if remark["topic"] == topic)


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
    verdict = judged(dice("n"), games=400)
    assert list(warnings_of(verdict)) == ["Skill"]
    assert said_of(verdict, "Skill").startswith("Skill counts for little or nothing")
    assert [step["stronger"] for step in verdict["ladder"]][1:] == ["easy", "search:30", "search"]


@pytest.mark.parametrize(("taken", "is_named"), [(55_000, False), (70_000, True)])
def test_a_preference_is_named_only_if_it_is_marked_however_sure(taken, is_named):
    """Random seats would bet in half of these 100,000 chances."""
    game = loaded("kuhn-poker")
    totals = Totals(choices={("action", "bet"): Choice(100_000, taken, 50_000, 25_000)})
    run = Run("", game, Job(game.packed(), ("search",) * 2, 1, 1, False, False, NATIVE), totals)
    assert any(remark.items for remark in of_choices(run)) == is_named


def test_which_dice_are_kept_is_not_a_choice_of_cards():
    state, choices = loaded("yacht").start(seed=1), {}
    note_choice(choices, state.legal, state.legal[1])
    assert {key[1] for key in choices if key[0] == "pick"} == {"fill_in"}


def test_a_few_games_do_not_rule_skill_out(judged):
    verdict = judged(dice("n"), games=40)
    assert verdict["conclusion"] == (
        "Nothing that was checked looks unsound. It takes more --games to judge skill."
    )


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


def test_a_bonus_that_random_seats_never_reach(cli, judged, write):
    verdict = judged(BONUS, "--set", "bonus=20", games=20)
    assert "score for prize rose from 10.00 to 30.00" in said_of(verdict, "What the change does")
    assert "Random seats mislead" in said_of(verdict, "Random and good play")
    output = cli("compare", write("tiny.yaml", BONUS), "--set", "bonus=20", "--seed", 1).output
    assert "seldom or never scored for prize" in " ".join(output.split())


def test_a_report_from_bots_has_no_caution(cli):
    assert "at random" not in cli("simulate", "kuhn-poker", "--seats", "easy,easy").output


def test_a_game_with_no_rivals_has_a_ladder_of_scores(judged):
    steps = "[{move: deck, to: table}, {repeat: 2, do: {turns: take}}]"
    span, *_ = judged(tiny_game(steps, TAKE, players=1))["ladder"]
    assert (span["figure"], span["of_stronger"]) == ("mean_score", 6 + 5)
    assert span["of_weaker"] == pytest.approx(7, abs=0.3)


def test_a_study_that_ctrl_c_cuts_short_says_so(cli, write, monkeypatch):
    played = []

    def play_two_groups(group, *rest):
        if len(played) == 2:
            raise KeyboardInterrupt
        play_together(group, *rest)
        played.append(group)

    monkeypatch.setattr("interpreter.cli.runs.play_together", play_two_groups)
    flags = ["--games", 40, "--seed", 1, "--jobs", 1, "--json"]
    result = cli("balance", write("tiny.yaml", dice("n")), *flags, status=1)
    assert json.loads(result.stdout)["conclusion"] == (
        "Nothing that was checked looks unsound. "
        "It was stopped early, so not everything was checked."
    )


def test_too_few_games_say_nothing(judged):
    verdict = judged(DRAFT, games=5)
    assert (verdict["remarks"], verdict["conclusion"].startswith("Too few games")) == ([], True)
