"""`--set` and `--sweep` on a piece's attribute."""

import json
from pathlib import Path

import pytest

import interpreter

from ..helpers import ROOT, problems_of, tiny_game

BITWA = "bitwa-na-morzu"


def seats_of(cli, *arguments):
    return json.loads(cli("simulate", *arguments, "--games", 200, "--seed", 1, "--json").stdout)[
        "seats"
    ]


@pytest.mark.sampled(3)
@pytest.mark.parametrize("setting", ["galleon.guns=4", "ships.galleon.guns=4", "Galleon.guns = 4"])
def test_it_is_the_same_game_as_the_variant_that_says_so(cli, setting):
    wanted = seats_of(cli, ROOT / "examples/bitwa/heavy-guns.yaml")
    assert seats_of(cli, BITWA, "--set", setting) == wanted != seats_of(cli, BITWA)


def test_it_reaches_a_piece_that_every_made_and_the_number_of_copies(write):
    path = write("tiny.yaml", tiny_game("{move: deck, to: seat(1).hand}"))
    assert interpreter.load(path, options={"c1.value": 10}).start(seed=1).scores == [21 + 9, 0]
    layout = interpreter.load("traitor", options={"gold.count": 7}).start(4, 1).layout
    assert [piece.name for piece in layout.pieces].count("gold") == 7


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("galleon.guns", "+1", "looks like an amount to add"),
        ("galeon.guns", 4, "Did you mean 'galleon'?"),
        ("galleon.gun", 4, "Did you mean 'guns'?"),
        ("galleon.guns", "four", "must be a number"),
        ("galleon.guns", "1-4", "--sweep galleon.guns=1..4"),
        ("rounds", "1..4", "--sweep rounds=1..4"),
        ("galleon.count", -1, "a whole number from 0"),
    ],
)
def test_a_slip_is_refused_in_words(name, value, words):
    (problem,) = problems_of(BITWA, options={name: value})
    assert (problem.code, words in f"{problem.message} {problem.hint}") == ("option", True)


def test_a_save_holds_the_change(cli):
    cli("play", BITWA, "--set", "galleon.guns=9", "--seats", "human,random", "--save", "one.json")
    assert "guns 9" in cli("resume", "one.json", typed="quit\n").output


def test_a_sweep_plots_how_the_piece_fares(cli):
    flags = [
        "--seats",
        "random",
        "--sweep",
        "galleon.guns=1..4",
        "--games",
        1000,
        "--seed",
        1,
        "--jobs",
        1,
    ]
    output = cli("simulate", BITWA, *flags, "--report", "guns.html").output
    bars = [line.count("█") for line in output.splitlines() if "█" in line]
    assert (len(bars), bars == sorted(set(bars))) == (4, True)
    assert "most like the other ships at galleon.guns=3" in output
    page = Path("guns.html").read_text("utf-8")
    assert ("Galleon ends the game in port" in page, "most like the other" in page) == (True, True)


@pytest.mark.parametrize(
    ("values", "games", "words"),
    [
        ("0,1", 1000, "below the other ships at all of these, and nearest at galleon.guns=1"),
        ("4,9", 1000, "above the other ships at all of these, and nearest at galleon.guns=4"),
        ("2,3", 30, "cannot tell the values apart. More --games"),
    ],
)
def test_a_sweep_says_when_it_has_not_found_the_fair_value(cli, values, games, words):
    flags = [
        "--seats",
        "random",
        "--sweep",
        f"galleon.guns={values}",
        "--games",
        games,
        "--seed",
        1,
        "--jobs",
        1,
    ]
    output = " ".join(cli("simulate", BITWA, *flags).output.split())
    assert ("█" in output, words in output, "most like" in output) == (True, True, False)


def test_of_two_places_to_end_in_one_is_compared(cli):
    output = cli(
        "compare",
        "--seats",
        "random",
        BITWA,
        "--set",
        "galleon.guns=9",
        "--games",
        200,
        "--seed",
        1,
    ).output
    assert output.count("How often galleon ends in") == 1


def test_a_sweep_can_start_from_no_copies(cli):
    flags = [
        "--seats",
        "random",
        "--sweep",
        "galleon.count=0..1",
        "--games",
        100,
        "--seed",
        1,
        "--set",
        "rounds=2",
    ]
    assert "Games that use galleon" in cli("simulate", BITWA, *flags).output
