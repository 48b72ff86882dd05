import errno
import json
import os
import subprocess
from pathlib import Path
from random import Random

import pytest

import interpreter
from interpreter.bots.seats import Bots
from interpreter.game import load_text
from interpreter.runtime.core.chance import Chance
from interpreter.session.match import Match
from interpreter.session.refusals import NotNow
from interpreter.session.saves.disk import saves_folder, write_save
from interpreter.session.saves.record import read_record, restore
from interpreter.source.base import limits

from ..helpers import COMMAND, GAMES, ROOT, loaded, tiny_game, zone

KEPT = ROOT / "tests/saves/format-1"


def advance(match, moves, seed=0):
    rng = Random(seed)
    for _ in range(moves):
        if not match.state.over:
            match.play(rng.choice(match.state.moves()))
    return match


def everything(match):
    return match.state.view_for(match.state.layout.referee)


def reopened(path):
    return restore(read_record(Path(path)), str(path))


def new_match(name, seats=None):
    game = loaded(name)
    return Match(game, seats or ["human"] + ["random"] * (game.count_players(None) - 1), 11)


@pytest.mark.sampled(5)
@pytest.mark.parametrize("name", GAMES)
def test_a_resumed_game_has_the_same_past_and_future(name):
    match = advance(new_match(name), 9)
    write_save(Path("game.json"), match)
    again = reopened("game.json")
    assert everything(again) == everything(match)
    assert everything(advance(again, 90, 1)) == everything(advance(match, 90, 1))


@pytest.mark.sampled(5)
@pytest.mark.parametrize("name", GAMES)
def test_a_kept_save_opens_whole_even_if_seeds_come_to_mean_something_else(monkeypatch, name):
    monkeypatch.setattr(Chance, "_bytes", lambda self, size: os.urandom(size))
    match = reopened(KEPT / f"{name}.json")
    expected = json.loads((KEPT / "results.json").read_text("utf-8"))[name]
    assert {
        "moves": len(match.played),
        "scores": match.state.scores,
        "over": match.state.over,
    } == expected


def test_a_save_outlives_its_rule_file_and_spreadsheet(cli, variant, write):
    sheet = write("ships.csv", "name,speed,guns,treasure,count\nŁódź,1,1,1,6\n")
    rules = variant("components: {ships: {list: ships.csv}}")
    cli("play", rules, "--set", "rounds=2", "--save", "game.json", typed="none\n")
    rules.unlink()
    sheet.unlink()
    output = cli("resume", "game.json", typed="1\n" * 9).output
    assert "Łódź" in output
    assert "Final score" in output


def test_a_humans_game_is_saved_unasked_and_resume_finds_it(cli):
    cli("play", "goofspiel", "--seats", "human,random", typed="13\n")
    (path,) = saves_folder().iterdir()
    assert read_record(path)["moves"][0] == {"action": "bid", "picks": {"card": "bid_13"}}
    assert "Player 1: bid 13♠" in cli("resume", typed="").output


def test_save_does_not_replace_another_game(cli):
    cli("play", "kuhn-poker", "--save", "game.json", typed="")
    before = Path("game.json").read_bytes()
    assert "already exists" in cli("play", "hearts", "--save", "game.json", status=1).stderr
    assert Path("game.json").read_bytes() == before


def test_a_full_disk_leaves_the_last_good_save_and_play_goes_on(cli, monkeypatch):
    cli("play", "goofspiel", "--seats", "human,random", "--save", "game.json", typed="1\n")
    before = Path("game.json").read_bytes()

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    output = cli("resume", "game.json", typed="1\n1\n", status=1).output
    assert output.count("No space left") == 1
    assert "Left without saving" in output
    assert [path.read_bytes() for path in Path().rglob("*") if path.is_file()] == [before]


def test_a_kill_at_any_moment_leaves_a_good_save():
    golf = [*COMMAND, "play", "golf", "--seats", "human,random"]
    for number in range(5):
        process = subprocess.Popen(
            [*golf, "--seed", str(number), "--save", f"{number}.json"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        process.stdin.write(b"1\n" * 2000)
        process.stdin.flush()
        for _ in range(150 + 37 * number):
            process.stdout.readline()
        process.kill()
        process.communicate()
        assert reopened(f"{number}.json").played


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[: len(text) // 2],
        lambda text: "",
        lambda text: "[]",
        lambda text: "[" * 100_000,
        lambda text: text.replace('"format": 2', '"format": 3'),
        lambda text: text.replace('"set_sail"', '"sail"', 1),
        lambda text: text.replace('"roll": ', '"roll": 7', 1),
        lambda text: text.replace('"chance": [', '"chance": [{"wind": 1}, '),
        lambda text: text.replace('"moves"', '"mvoes"'),
        lambda text: text.replace('"human"', '"human", "human", "human", "human"'),
        lambda text: text.replace('"random"', '"search:0"'),
        lambda text: text.replace("components", "compnents"),
    ],
)
def test_a_damaged_save_gets_an_error_and_is_left_as_it_is(cli, damage):
    path = Path("game.json")
    write_save(path, advance(new_match("bitwa-na-morzu"), 5))
    text = damage(path.read_text("utf-8"))
    path.write_text(text, "utf-8")
    assert "game.json" in cli("resume", path, status=1).stderr
    assert path.read_text("utf-8") == text


def test_a_rule_file_is_not_taken_for_a_damaged_save(cli, write):
    said = cli("resume", write("house.yaml", tiny_game("{say: Hi}")), status=1).stderr
    assert "not a saved game" in said and "cardrules play" in said and "garbled" not in said


def test_the_name_of_a_game_is_not_taken_for_a_lost_save(cli):
    assert "cardrules play yacht" in cli("resume", "yacht", status=2).stderr


@pytest.mark.parametrize("command", ["play", "show", "simulate", "validate"])
def test_a_save_is_not_taken_for_a_rule_file_of_a_later_release(cli, command):
    write_save(Path("game.json"), new_match("kuhn-poker"))
    said = cli(command, "game.json", status=1).output
    assert "cardrules resume" in said and "Update" not in said


def test_a_save_cannot_make_resume_run_python(cli, write):
    write("bot.py", "open('ran', 'w')")
    write_save(Path("game.json"), new_match("kuhn-poker", ["human", "bot.py"]))
    assert "--seats" in cli("resume", "game.json", status=1).stderr
    cli("resume", "game.json", "--seats", "human,random", typed="")
    assert not Path("ran").exists()


@pytest.mark.parametrize("name", ["bitwa-na-morzu", "re-dei-sette-mari", "crazy-eights", "golf"])
def test_undo_restores_everything_and_the_same_move_has_the_same_outcome(name):
    match = new_match(name)
    bots = Bots(match.seats, match.seed)

    def bots_play():
        while match.state.actor not in (0, None):
            match.play(bots.choose(match.state))

    bots_play()
    for _ in range(5):
        before, move = everything(match), match.state.moves()[-1]
        match.play(move)
        bots_play()
        after = everything(match)
        match.undo()
        assert everything(match) == before
        match.play(move)
        bots_play()
        assert everything(match) == after


def test_another_move_after_undo_meets_the_same_dice():
    last = advance(Match(loaded("bitwa-na-morzu"), ["human"] * 3, 4), 2).state.actor
    seats = ["human" if seat == last else "random" for seat in range(3)]
    match = advance(Match(loaded("bitwa-na-morzu"), seats, 4), 2)
    rolls = []
    for index in (0, -1):
        start = len(match.outcomes)
        match.play(match.state.moves()[index])
        rolls.append(match.outcomes[start : start + 2])
        match.undo()
    assert rolls[0] == rolls[1] != []


def test_between_humans_undo_ends_once_something_hidden_is_shown():
    match = advance(new_match("bitwa-na-morzu", ["human"] * 3), 2)
    match.undo()
    assert len(match.played) == 1
    with pytest.raises(NotNow, match="hidden has been shown"):
        advance(match, 2).undo()


def test_a_move_that_breaks_the_rules_leaves_the_match_as_it_was(variant):
    game = interpreter.load(
        variant("rules: {x: {after: set_sail, do: {draw: 9, from: box, to: box}}}")
    )
    match = Match(game, ["human"] * 3, 1)
    before = everything(match)
    with pytest.raises(interpreter.PlayError):
        advance(match, 1)
    assert (everything(match), match.played) == (before, [])


def test_replay_shows_one_seats_secrets_or_all(cli):
    write_save(Path("game.json"), new_match("kuhn-poker"))
    cards = [
        sum(rank + "♠" in cli("replay", "game.json", *flags).output for rank in "JQK")
        for flags in ([], ["--seat", 2], ["--all"])
    ]
    assert cards == [1, 1, 3]


@pytest.mark.parametrize("name", ["bitwa-na-morzu", "re-dei-sette-mari", "liars-dice", "go-fish"])
def test_a_finished_game_becomes_a_scenario_that_notices_a_rule_change(cli, name):
    write_save(Path("game.json"), advance(new_match(name), 1000))
    cli("replay", "game.json", "--scenario", "game.yaml")
    assert "1 passed" in cli("test", "game.yaml").output
    rules = Path("game-rules.yaml")
    rules.write_text(
        rules.read_text("utf-8").replace("  points:\n", "  points:\n    gift: 1\n"), "utf-8"
    )
    assert "expected scores" in cli("test", "game.yaml", status=1).output


def test_undo_is_refused_once_choices_made_together_are_shown(write):
    steps = "{repeat: 2, do: {turns: show, together: true}}"
    game = interpreter.load(write("t.yaml", tiny_game(steps, "actions: {show: {pick: {n: 1..2}}}")))
    match = advance(Match(game, ["human"] * 2, 1), 1)
    match.undo()
    with pytest.raises(NotNow, match="hidden has been shown"):
        advance(match, 2).undo()


def test_a_save_of_over_twenty_megabytes_opens(write):
    rules = tiny_game("{repeat: 30, do: {turns: go}}", "actions: {go: {do: {shuffle: deck}}}")
    rules = rules.replace("1..6}, name: 'c", f"1..2000}}, name: '{'c' * 190}")
    match = advance(Match(interpreter.load(write("t.yaml", rules)), ["human"] * 2, 1), 55)
    write_save(path := Path("game.json"), match)
    assert path.stat().st_size > 20_000_000
    assert reopened(path).state.zones == match.state.zones


def test_a_save_that_would_pass_the_limit_is_not_written(cli, monkeypatch):
    cli("play", "goofspiel", "--seats", "human,random", "--save", "game.json", typed="")
    monkeypatch.setattr(limits, "SAVE_BYTES", Path("game.json").stat().st_size + 300)
    output = cli("resume", "game.json", typed="1\n" * 9, status=1).output
    assert "would pass the limit" in " ".join(output.split())
    assert 0 < len(reopened("game.json").played) < 18


NESTED = "{if: true, then: " * 36 + "{shuffle: box}" + "}" * 36
AT_THE_EDGE = {
    "an unused phase that a change has broken": "terms: {player.firepower: null}\n"
    "phases: {round: [lay_ships, {reveal: players.sea}, {move: players.sea, to: box}]}",
    "short forms at the limit of nesting": f"phases: {{race: [{NESTED}]}}",
}


@pytest.mark.parametrize("case", AT_THE_EDGE)
def test_rules_that_load_also_load_from_their_save(variant, case):
    game = interpreter.load(variant(AT_THE_EDGE[case]))
    assert load_text(game.text, {}).name == "House"


def test_a_released_save_opens_though_its_sheet_had_colours_that_are_no_ink():
    rules = loaded("bitwa-na-morzu").text.replace("sloop: {", "sloop: {colour: Red, ")
    view = load_text(rules.replace("brig: {", "brig: {colour: pink, "), {}).start(3, 1).view(0)
    assert [piece["colour"] for piece in zone(view, "p1.hand")[:2]] == ["red", ""]


def test_a_move_stopped_halfway_leaves_a_save_that_opens():
    match = advance(new_match("bitwa-na-morzu", ["human"] * 3), 2)
    match.state.play(match.state.moves()[0])  # as when Ctrl-C comes before the move is noted
    write_save(Path("game.json"), match)
    assert len(reopened("game.json").played) == 2


def test_a_save_must_hold_the_whole_of_each_shuffle(cli):
    write_save(path := Path("game.json"), new_match("kuhn-poker"))
    record = read_record(path)
    record["chance"][0]["shuffle"].pop()
    path.write_text(json.dumps(record))
    assert "not a whole saved game" in cli("resume", path, status=1).stderr


def test_a_scenario_that_could_not_be_run_is_not_written(cli, write):
    rules = tiny_game("{repeat: 10, do: {shuffle: deck}}").replace("value: 1..6", "value: 1..11000")
    cli("play", write("t.yaml", rules), "--seats", "random,random", "--save", "game.json")
    assert "limit" in cli("replay", "game.json", "--scenario", "s.yaml", status=1).stderr
    assert not list(Path().glob("s*"))
