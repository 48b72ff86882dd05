import os
import re
import signal
import subprocess

import pytest

from ..helpers import COMMAND, FIRST_GAMES, GAMES, ROOT, interrupt, loaded, tiny_game

BITWA = ["play", "bitwa-na-morzu", "--seats", "human,random,random", "--seed", 1]
ANY_CHOICE = "".join(f"{n}\n" for n in (1, 2, 0, 3, 4, 5, 6, 100)) * 400


@pytest.mark.sampled(6)
@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_played_to_a_score_by_source_and_the_seed(cli, game):
    short = "single_hand=3" if game == "oh-hell" else "hands=1"
    seats = "human" + ",random" * (loaded(game).count_players(None) - 1)
    flags = ["--set", short] if short.split("=")[0] in loaded(game).options else []
    output = cli("play", game, "--seats", seats, "--seed", 5, *flags, typed=ANY_CHOICE).output
    has_points = game not in ("durak", "skitgubbe", "traitor")
    assert bool(re.search(r"Final score.*\n.* total *\n", output)) is has_points
    assert re.search(r"(wins?|tie-break|loses|is won|is lost)\.\nSeed: 5\n", output)


@pytest.mark.parametrize("game", FIRST_GAMES)
def test_by_default_one_human_meets_the_expert(cli, game):
    assert "Player 1 (human), Player 2 (expert)" in cli("play", game, typed="").output


def test_a_compound_move_is_asked_in_parts_and_every_roll_is_told(cli):
    output = cli(*BITWA, typed="man of war\n2 6\n").output
    assert "Choose a ship to lay." in output
    assert "galleon (speed 1, guns 1, treasure 3)" in output
    assert "Player 1: lay man of war with big sail and big chest" in output
    assert max(map(int, re.findall(r"(\d+)\) ", output))) == 7
    rolls = re.findall(r"rolls (\d) \+ firepower (\d) = (\d+)", output)
    assert rolls
    assert all(int(roll) + int(guns) == int(total) for roll, guns, total in rolls)


@pytest.mark.parametrize("typo", ["", "0", "99", "banana", "1 2", "²", "-1", "9" * 5000])
def test_a_typo_asks_again(cli, typo):
    output = cli(*BITWA, typed=f"{typo}\n1\nnone\n").output
    assert output.count("not one of the choices") == 1
    assert "Player 1: lay sloop\n" in output


def test_too_many_tokens_ask_again_and_back_starts_over(cli):
    output = cli(*BITWA, typed="1\n1 2 3\nback\n2\n1\ndone\n").output
    assert output.count("not one of the choices") == 1
    assert "Player 1: lay brig with small sail\n" in output


def test_a_number_is_listed_under_itself(cli):
    output = cli(
        "play", "oh-hell", "--seats", "human,random,random", "--set", "hook=false", typed="2\n"
    ).output
    assert "Player 1: bid 2\n" in output


def test_help_shows_the_rules_and_a_hint_is_a_move(cli):
    output = cli(*BITWA, typed="help\nhint\n").output
    assert "How to play" in output
    assert re.search(r"Hint: lay \w", output)
    assert "imagined games" in output


def test_a_hint_in_mid_move_says_how_to_start_again(cli, monkeypatch):
    monkeypatch.setattr("interpreter.bots.levels.A_SECOND", 0)
    at_the_start, in_mid_move = cli(*BITWA, typed="hint\n1\nhint\n").output.split("Hint:")[1:]
    assert ("Type 'back'" in at_the_start, "Type 'back'" in in_mid_move) == (False, True)


def test_humans_who_share_a_terminal_see_only_their_own_cards(cli):
    output = cli(
        "play",
        "kuhn-poker",
        "--seats",
        "human,human",
        "--names",
        "Ala,Ola",
        typed="\nbet\n\nfold\n",
    ).output
    before, ala, ola = re.split(r"Pass the keyboard to \w+, then press Enter", output)
    cards = [set(re.findall("[JQK]♠", screen)) for screen in (before, ala, ola)]
    assert [len(found) for found in cards] == [0, 1, 1]
    assert cards[1] != cards[2]
    assert "Ala wins" in ola


def test_end_of_input_leaves_cleanly_and_keeps_the_seed_back(cli):
    output = cli(*BITWA, typed="").output
    assert "To go on: cardrules resume" in output
    assert "Seed" not in output


def test_ctrl_c_leaves_cleanly_even_in_a_terminal_without_suit_symbols():
    process = subprocess.Popen(
        [*COMMAND, "play", "hearts"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONPATH": str(ROOT)},
    )
    while b"three cards" not in process.stdout.readline():
        assert process.poll() is None
    interrupt(process, signal.SIGINT)
    output, _ = process.communicate()
    assert (process.returncode, b"Traceback" in output, b"resume" in output) == (0, False, True)


@pytest.mark.parametrize(("no_colour", "coloured"), [("", True), ("1", False)])
def test_no_color_is_respected(cli, monkeypatch, no_colour, coloured):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_colour)
    assert bool(re.search(r"\x1b\[(\d;)?3\dm", cli(*BITWA, typed="").output)) == coloured


def test_a_pick_that_is_half_made_says_what_is_chosen(cli):
    output = " ".join(cli("play", "hearts", "--seed", 2, typed="1 2\n").output.split())
    first, second = (re.search(rf" {number}\) (\S+)", output)[1] for number in (1, 2))
    assert f"So far: {first} and {second}." in output


@pytest.mark.parametrize(
    ("typed", "is_taken"),
    [("K♦ K♠", True), ("k♠, k♦", True), ("K♦ K♦", False), ("K♦ K♥", False), ("K♦ eight", False)],
)
def test_several_cards_can_be_typed_by_their_full_names(cli, typed, is_taken):
    output = cli(
        "play", "cribbage", "--seats", "human,random", "--seed", 1, typed=f"{typed}\n"
    ).output
    assert "hand  2♠ 3♦ 4♠ 8♦ K♦ K♠\n" in output
    assert ("hand  2♠ 3♦ 4♠ 8♦\n" in output) is is_taken
    assert ("That is not one of the choices" in output) is not is_taken


def test_choices_are_numbered_in_order(cli, write):
    actions = "actions: {keep: {pick: {kept: {from: '[1, 2, 4, 5]', count: 0..4}}}, stop: {}}"
    path = write("tiny.yaml", tiny_game("{turns: [keep, stop]}", actions, players=1))
    menu = cli("play", path, typed="1\n").output.rpartition("numbers to keep")[2]
    assert re.findall(r"(\d)\) (\w+)", menu) == [
        *zip("12345", ["1", "2", "none", "4", "5"], strict=True)
    ]


@pytest.mark.parametrize(
    ("count", "typed", "words"),
    [
        ("count(hand) - 4", "", "two cards"),
        ("3", "1\n", "two more cards"),
        ("0..2", "", "up to two cards"),
        ("2..4", "", "two to four cards"),
        ("'[1, 3]'", "", "one or three cards"),
    ],
)
def test_a_pick_says_how_many_things_it_takes(cli, write, count, typed, words):
    actions = f"actions: {{lay: {{pick: {{some: {{from: hand, count: {count}}}}}}}}}"
    steps = "[{deal: 6, from: deck, to: hand}, {turns: lay}]"
    output = cli("play", write("t.yaml", tiny_game(steps, actions, players=1)), typed=typed).output
    assert f"Choose {words} to lay. You can type several numbers at once." in output


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("any(players.hand)", "there is anything in anyone's hand"),
        ("no(players.hand)", "there is nothing in anyone's hand"),
        ("any(players.hand where value > 3)", "there are any cards in anyone's hand whose"),
        ("c1 in players.hand", "is in anyone's hand"),
        ("players.hand is not empty", "there is anything in anyone's hand"),
        ("not (players.hand is empty)", "there is anything in anyone's hand"),
        ("players.hand is empty", "everyone's hand is empty"),
        ("count(players.hand) > 1", "the number of cards in everyone's hand"),
    ],
)
def test_show_tells_any_player_from_every_player(cli, write, condition, words):
    path = write("t.yaml", tiny_game(f"{{if: {condition}, shuffle: deck}}"))
    assert words in " ".join(cli("show", path).output.split())
