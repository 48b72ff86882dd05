import re
from pathlib import Path

import pytest

import interpreter

from ..helpers import GAMES, ROOT, problems_of, zone


def galleon(game):
    state = game.start(3, 1)
    return next(p["attributes"] for p in zone(state.view(0), "p1.hand") if p["name"] == "galleon")


def ship(change):
    return f"components: {{ships: {{list: {{galleon: {change}}}}}}}"


def test_a_chain_of_relative_paths_merges_by_key(variant):
    variant(ship("{guns: 4}"), name="base/first.yaml")
    second = variant(ship("{speed: 2}"), "../base/first.yaml", "mine/second.yaml")
    assert galleon(interpreter.load(second)) == {"speed": 2, "guns": 4, "treasure": 3}


def test_an_error_points_into_the_file_that_wrote_the_line(variant):
    first = variant("terms: {player.firepower: sum(sea by gnus)}", name="first.yaml")
    (problem,) = problems_of(variant("options: {rounds: 2}", "first.yaml"))
    assert str(problem.place) == f"{first}:4:38"


@pytest.mark.parametrize("how", ["with", "on a variant", "extends"])
def test_stacked_variants_that_set_the_same_thing_are_both_named(variant, how):
    a, b = variant(ship("{guns: 4}"), name="a.yaml"), variant(ship("{guns: 5}"), name="b.yaml")
    game = {
        "with": lambda: interpreter.load("bitwa-na-morzu", [a, b]),
        "on a variant": lambda: interpreter.load(a, [b]),
        "extends": lambda: interpreter.load(variant("", "[a.yaml, b.yaml]")),
    }[how]()
    (warning,) = game.warnings
    assert (warning.code, warning.place.source.name) == ("variant-clash", str(b))
    assert f"{a}:4:" in warning.message
    assert galleon(game)["guns"] == 5


def test_variants_that_set_different_things_stack_quietly(variant):
    a, b = variant(ship("{guns: 4}"), name="a.yaml"), variant(ship("{speed: 5}"), name="b.yaml")
    game = interpreter.load("bitwa-na-morzu", [a, b])
    assert (game.warnings, galleon(game)) == ([], {"speed": 5, "guns": 4, "treasure": 3})


def test_a_cycle_of_two_files_is_an_error(variant):
    variant("", "b.yaml", "a.yaml")
    assert [p.code for p in problems_of(variant("", "a.yaml", "b.yaml"))] == ["cycle"]


def test_null_removes_a_card_a_phase_and_a_source_of_points(variant):
    rules = f"options: {{rounds: 5}}\n{ship('null')}\nphases: {{choose_starter: null}}\n"
    rules += "variables: {starter: {start: seat(2)}}\nscoring: {points: {chests: null}}"
    state = interpreter.load(variant(rules)).start(3, 1)
    view = state.view(0)
    assert (len(state.moves()), state.actor) == (5 * 22, 1)
    assert (view["log"], list(view["seats"][0]["points"])) == (
        ["Player 2 starts the round"],
        ["ships"],
    )


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("round=3", "Did you mean 'rounds'?"),
        ("rounds=9", "must be at most 6"),
        ("rounds=2.5", "must be a whole number"),
        ("rounds=many", "must be a number"),
    ],
)
def test_a_bad_option_is_refused(cli, setting, message):
    assert message in cli("show", "bitwa-na-morzu", "--set", setting, status=1).stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["show", "hearts", "--set", "hands"],
        ["play", "hearts", "--seats", "human,robot"],
        ["diff", "hearts"],
        ["play", "hearts", "--players", "3", "--seats", "human,random"],
        ["simulate", "hearts", "--games", "0"],
    ],
)
def test_wrong_usage_has_status_2(cli, arguments):
    assert "Usage:" in cli(*arguments, status=2).stderr


def test_new_writes_a_whole_game_and_never_overwrites(cli):
    cli("new", "mine")
    cli("validate", "--strict", "mine.yaml")
    Path("mine.yaml").write_text("precious")
    assert "already exists" in cli("new", "mine", "--from", "hearts", status=1).stderr
    assert Path("mine.yaml").read_text() == "precious"


@pytest.mark.sampled(5)
@pytest.mark.parametrize("game", GAMES)
def test_a_new_variant_has_no_rule_in_a_comment_and_is_told_that_it_changes_nothing(cli, game):
    cli("new", "mine", "--from", game)
    result = cli("diff", game, "mine.yaml")
    assert "the rules are the same" in result.stdout
    assert "warning[no-change]: this variant changes nothing\n" in result.stderr
    assert re.findall(r"(?m)^# .*: ", Path("mine.yaml").read_text("utf-8")) == [
        "# yaml-language-server: "
    ]


def test_a_value_in_a_new_variant_can_be_edited_where_it_stands(cli):
    cli("new", "mine", "--from", "bitwa-na-morzu", "--set", "brig.speed=5")
    path = Path("mine.yaml")
    path.write_text(path.read_text("utf-8").replace("guns: 1, treasure: 3", "guns: 4, treasure: 3"))
    result = cli("diff", "bitwa-na-morzu", path)
    assert result.output.splitlines()[1:] == [
        "Changed brig in the ships",
        "    speed: 2 → 5",
        "Changed galleon in the ships",
        "    guns: 1 → 4",
    ]
    assert re.findall(r"(\w+):.*\(changed\)", cli("show", path).output) == ["brig", "galleon"]


def test_new_keeps_a_stack_and_options_and_finds_a_base_in_another_folder(cli, variant):
    Path("sub").mkdir()
    variant("", "scopa", "base.yaml")
    cli("new", "sub/mine", "--from", "base.yaml", "--with", "napola", "--set", "target_score=16")
    game = interpreter.load("sub/mine.yaml")
    assert game.options["target_score"] == 16
    assert "napola" in game.start().view(0)["seats"][0]["points"]


def test_diff_and_show_tell_of_triggers_and_modifiers(cli, variant):
    path = variant(
        """
        components:
          cards:
            list:
              owl: {gives: {to: army, power: 2}}
              mouse: {whenever: {moved: it, to: compost, do: {add: {life: 3}}}}
        """,
        "duel",
    )
    assert cli("diff", "duel", path).output.splitlines()[1:] == [
        "Changed mouse in the cards",
        "    + When it moves to any compost, add 3 to your life.",
        "Changed owl in the cards",
        "    - For each of your army except it: its power goes up by 1.",
        "    + For each of your army: its power goes up by 2.",
    ]
    sheet = " ".join(cli("show", path).output.split())
    assert "its power goes up by 2" in sheet
    assert "Your other creatures have 1 more power" not in sheet
    assert "Whenever another creature dies, you gain 1 life." in sheet


def test_diff_speaks_in_the_rules_words(cli, variant):
    rules = f"{ship('{guns: 3}')}\nscoring: {{wins: lowest, points: {{chests: null}}}}\n"
    path = variant(rules + "phases: {lay_ships: [{turns: set_sail, together: true}]}")
    assert cli("diff", "bitwa-na-morzu", path).output.splitlines()[1:] == [
        "Removed the points for chests",
        "Changed galleon in the ships",
        "    guns: 1 → 3",
        "Changed the phase lay_ships",
        "    - Announce: “[the starter] starts the round”.",
        "    - Take turns at “set sail”, once each, starting with the starter.",
        "    + Take turns at “set sail”, once each, all choosing at the same time in secret.",
        "Changed who wins",
        "    wins: highest → lowest",
    ]


def test_show_marks_changes_and_drops_a_description_that_they_outdate(cli):
    words = "equals that of a ship on the field"
    assert words in " ".join(cli("show", "re-dei-sette-mari").output.split())
    output = " ".join(cli("show", ROOT / "examples/sette-mari/fifteen.yaml").output.split())
    assert words not in output
    assert "adds up to 15 minus the ship's value. (changed)" in output


@pytest.mark.parametrize(("typed", "meant"), [("house.yam", "house.yaml"), ("harts", "hearts")])
def test_a_misspelt_game_gets_a_suggestion(cli, variant, typed, meant):
    variant("")
    assert f"Did you mean '{meant}'?" in cli("play", typed, status=1).stderr


def test_list_names_every_game_with_its_variants(cli):
    output = cli("list").output
    assert sorted(re.findall(r"(?m)^([a-z-]+)  ", output)) == GAMES
    assert re.search(r"hearts .*\n  --with jack-of-diamonds", output)


@pytest.mark.parametrize(
    ("players", "games"), [(1, ["blackjack", "klondike", "yacht"]), (9, ["holdem", "cuckoo"])]
)
def test_list_leaves_out_the_games_for_other_numbers_of_players(cli, players, games):
    assert re.findall(r"(?m)^([a-z-]+)  ", cli("list", "--players", players).output) == games
