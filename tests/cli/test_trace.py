"""`--trace`, `play --from`, and a position saved as a scenario."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from interpreter.bots.seats import Bots
from interpreter.lower.unit import Notes
from interpreter.runtime.knowledge.step_trace import MOST_STEPS, StepTrace
from interpreter.session.match import Match

from ..helpers import GAMES, loaded, tiny_game, trials, whole_view

# The deck is not shuffled, so Player 1 gets c1 and Player 2 gets c2.
RULES = tiny_game(
    """
  - {deal: 1, from: deck, to: hand}
  - let: {theirs: sum(seat(2).hand by value)}
  - {if: theirs > 1, set: {note: 1}}
  - say: Ready
  - {until: pot >= 2, do: {add: {pot: 1}}}
  - {turns: go}
  - {score: theirs, to: seat(1), as: held}""",
    "actions: {go: {pick: {n: 1..2}, do: {add: {pot: n}}}}\n"
    "variables: {pot: 0, note: {start: 0, seen_by: nobody, one_of: [0, 1]}}",
)


def steps_in(output):
    """Each step's line number, with its values."""
    found = re.findall(r"(?m)^  \S+?(?: \(rules\))?:(\d+): .*?(?:  → (.*))?$", output)
    return [(int(line), values) for line, values in found]


def test_a_trace_has_each_step_with_its_file_line_and_values(cli, write):
    write("t.yaml", RULES)
    output = cli("play", "t.yaml", "--seats", "random,random", "--trace", "--seed", 1).output
    assert "  t.yaml:15: let: {theirs: sum(seat(2).hand by value)}  → theirs = 2\n" in output
    assert steps_in(output)[2:9] == [
        (15, "theirs = 2"),
        (16, "theirs > 1 = yes"),
        (16, "new note = 1"),
        (17, ""),
        (18, "pot >= 2 = no; new pot = 1"),
        (18, "pot >= 2 = no; new pot = 2"),
        (18, "pot >= 2 = yes"),
    ]
    assert output.index("t.yaml:17: say") < output.index("· Ready") < output.index("t.yaml:18")


def test_a_person_is_not_shown_a_secret_value_or_which_way_it_sent_the_steps(cli, write):
    write("t.yaml", RULES)
    output = cli("play", "t.yaml", "--trace", "--save", "s.json", typed="1\n").output
    assert steps_in(output)[2:4] == [(15, "theirs = hidden"), (16, "theirs > 1 = hidden")]
    assert ("new note" in output, "rest on a secret" in output) == (False, True)
    assert "new note = 1" not in cli("replay", "s.json", "--trace").output
    assert "new note = 1" in cli("replay", "s.json", "--trace", "--all").output


@pytest.mark.parametrize("before", ["", "{turns: go}, "])
def test_a_trace_shows_the_steps_that_led_to_a_failure(cli, write, before):
    steps = f"[{before}{{let: {{n: count(deck) + 1}}}}, {{draw: n, from: deck, to: table}}]"
    write("t.yaml", tiny_game(steps, "actions: {go: {}}"))
    result = cli("play", "t.yaml", "--seats", "random,random", "--trace", status=1)
    assert "n = 7" in result.stdout
    assert "error[empty-pile]" in result.stderr


def test_a_loop_without_end_has_a_trace_with_one(cli, write):
    write("t.yaml", tiny_game("{while: pot < 1, do: {add: {pot: -1}}}", "variables: {pot: 0}"))
    result = cli("play", "t.yaml", "--seats", "random,random", "--trace", status=1)
    assert len(result.stdout.splitlines()) < MOST_STEPS
    assert "too many" in result.stdout


@pytest.mark.sampled(5)
@pytest.mark.parametrize("name", GAMES)
def test_a_traced_game_is_the_same_game(name):
    game, trace = loaded(name), StepTrace()
    seats = ["random"] * game.count_players(None)
    plain = Match(game, seats, 3)
    traced = Match(replace(game, notes=Notes.STEPS), seats, 3, step_trace=trace)
    for match in (plain, traced):
        bots = Bots(seats, 3)
        while not match.state.over and len(match.moves) < trials(12, 300):
            match.play(bots.choose(match.state))
    assert whole_view(traced.state) == whole_view(plain.state)
    assert traced.state.view(0) == plain.state.view(0)
    assert len(trace.notes) > len(traced.moves)


BATTLE = """
format: 1
game: bitwa-na-morzu
cases:
  - name: Nothing yet
    given: {players: 3, set: {starter: p1}, play: round}
    expect: {actor: p1}
  - name: Two have laid
    given:
      players: 3
      zones: {p3.hand: [galleon, brig], p3.supply: []}
      set: {starter: p1}
      play: round
    moves: [lay sloop, lay frigate]
    expect: {actor: p3}
"""


def test_a_scenario_given_as_a_game_is_told_what_it_is(cli, write):
    assert "cardrules play --from" in cli("play", write("b.yaml", BATTLE), status=1).stderr


def test_test_traces_a_case(cli, write):
    output = cli("test", write("b.yaml", BATTLE), "--trace").output
    assert "{move: ship, to: sea}  → ship = frigate; sea = Player 2's sea" in output
    assert output.endswith("2 passed, 0 failed\n")


def test_play_goes_on_from_a_case_and_its_save_opens_alone(cli, write):
    path = write("b.yaml", BATTLE)
    output = cli("play", "--from", path, "--case", "two", "--save", "s.json", typed="quit\n").output
    assert "Player 3 (human)" in output
    assert re.findall(r"(?m)^ +\d\) (.*)", output) == ["lay brig", "lay galleon"]
    path.unlink()
    output = cli("resume", "s.json", typed="2\n").output
    assert "Player 1 is fastest" in output
    assert "Final score" in output
    cli("replay", "s.json", "--scenario", "again.yaml")
    assert "1 passed" in cli("test", "again.yaml").output


def test_a_position_can_be_tried_under_other_rules(cli, write):
    arguments = "--from", write("b.yaml", BATTLE), "--case", 2, "--set", "galleon.speed=9"
    assert "Player 3 is fastest" in cli("play", "bitwa-na-morzu", *arguments, typed="2\n").output
    assert "name the GAME" in cli("play", *arguments, status=2).stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--case", "e"], "Give one of these to --case:\n  1) Nothing yet\n  2) Two have laid"),
        (["--case", "7"], "Give one of these"),
        (["--seats", "human,human"], "This position has 3 players"),
    ],
)
def test_play_from_says_what_does_not_fit(cli, write, arguments, words):
    assert words in cli("play", "--from", write("b.yaml", BATTLE), *arguments, status=2).stderr


def test_a_save_with_a_damaged_start_is_refused(cli, write):
    cli("play", "--from", write("b.yaml", BATTLE), "--save", "s.json", typed="quit\n")
    record = json.loads(Path("s.json").read_text("utf-8"))
    write("s.json", json.dumps(record | {"given": "zones: 3"}))
    assert "s.json (given):1:8: error[wrong-value]" in cli("resume", "s.json", status=1).stderr


@pytest.mark.sampled(3)
@pytest.mark.parametrize("name", ["hearts", "bitwa-na-morzu", "yacht"])
def test_any_position_saved_as_a_scenario_plays_on_as_the_game_did(cli, name):
    seats = ",".join(["random"] * loaded(name).count_players(None))
    whole = cli("play", name, "--seats", seats, "--seed", 4, "--save", "s.json").output
    cli("replay", "s.json", "--moves", 5, "--scenario", "at-5.yaml")
    assert "1 passed" in cli("test", "at-5.yaml").output
    again = cli("play", "--from", "at-5.yaml", "--seats", seats).output
    assert (
        again.partition("Final score")[2] == whole.partition("Final score")[2].partition("To go")[0]
    )


def test_the_prompt_saves_the_position_and_never_overwrites(cli):
    output = cli("play", "scopa", "--seed", 1, typed="scenario here\nscenario here\nquit\n").output
    assert "Wrote here.yaml" in output
    assert "'here.yaml' already exists" in output
    again = cli("play", "--from", "here.yaml", typed="quit\n").output
    assert again.split("Your move")[1].split("> ")[0] == output.split("Your move")[1].split("> ")[0]
