"""A rule file's own figures, and cards counted by action."""

import csv
import json
from pathlib import Path

import pytest

import interpreter

from ..helpers import played, source, tiny_game

# The cards 1 to 6 are taken in order, in three rounds, and then 1 and 2 are spent.
GAME = tiny_game(
    "[{move: deck, to: table}, {repeat: 3, do: round}, {turns: spend}]",
    "phases: {round: [{turns: take}]}\nactions:\n"
    "  take: {pick: {card: 'least(table by value)'}, do: {move: card, to: hand}}\n"
    "  spend: {pick: {card: 'least(hand by value)'}, do: {move: card, to: sleeve}}",
)
MEASURES = {
    "rounds": ("{count: round}", 3),
    "moves": ("{count: [take, spend]}", 8),
    "late_rounds": ("{count: round, if: count(table) < 6}", 2),
    "kept": ("count(players.hand)", 4),
    "half": ("{value: sum(seat(1).hand by value) / 16}", 0.5),
    "left": ("{total: count(table), after: round}", 4 + 2 + 0),
    "fullest": ("{highest: sum(hand by value), after: take}", 2 + 4 + 6),
    "emptiest": ("{lowest: count(table), after: round, if: any(table)}", 2),
    "deepest": ("{highest: 0 - count(players.hand), after: round}", -2),
    "never": ("{lowest: 5, after: round, if: count(table) > 9}", None),
}
MEASURED = GAME + "measures:\n" + "".join(f"  {n}: {m}\n" for n, (m, _) in MEASURES.items())


@pytest.mark.parametrize("flags", [[], ["--engine", "python"], ["--seats", "easy,search:5"]])
def test_each_kind_of_measure_gives_its_value_by_hand(cli, write, flags):
    path = write("tiny.yaml", MEASURED)
    result = cli("simulate", path, "--games", 5, *flags, "--json", "--csv", "rows.csv")
    means = {measure["name"]: measure["mean"] for measure in json.loads(result.stdout)["measures"]}
    assert means == {name: value for name, (_, value) in MEASURES.items()}
    row, *_ = csv.DictReader(Path("rows.csv").read_text("utf-8-sig").splitlines())
    assert {name: json.loads(row[f"measure_{name}"] or "null") for name in MEASURES} == means


def test_measures_are_printed_and_compared(cli, write, variant):
    path = write("tiny.yaml", MEASURED)
    assert "late rounds" in cli("simulate", path, "--games", 5).output
    shorter = variant("play: [{move: deck, to: table}, round, {turns: spend}]", path.name)
    output = cli("compare", "--seats", "random", path, shorter, "--games", 30).output
    assert "The measure 'rounds' fell from 3.00 to 1.00" in output


def test_a_sweep_shows_every_measure_a_few_to_a_table(cli, write):
    path = write("tiny.yaml", MEASURED + "options: {unused: {default: 1, min: 1, max: 2}}")
    output = cli(
        "simulate", path, "--seats", "random", "--sweep", "unused=1,2", "--games", 5
    ).output
    tables = output.split("Measures\n")[1:]
    assert len(tables) == 4
    assert [name for name in MEASURES if name.replace("_", " ") not in "".join(tables)] == []


def test_a_measure_that_is_left_out_is_named(cli, write):
    plain, path = write("plain.yaml", GAME), write("tiny.yaml", MEASURED)
    assert "Only 0 of the games gave 'never' a value" in cli("simulate", path, "--games", 5).output
    assert (
        "Only B measures 'rounds', "
        in cli("compare", "--seats", "random", plain, path, "--games", 30).output
    )


def test_measures_in_a_file_of_their_own_are_compared(cli, write):
    own = write("own.yaml", "format: 1\nextends: bitwa-na-morzu\nmeasures: {sunk: {count: sink}}")
    short = write("short.yaml", "format: 1\nextends: bitwa-na-morzu\noptions: {rounds: 1}")
    output = cli(
        "compare", "--seats", "random", "bitwa-na-morzu", short, "--with", own, "--games", 50
    ).output
    assert "The measure 'sunk' fell" in output


def test_a_measure_that_is_always_zero_is_queried(cli, write):
    path = write("tiny.yaml", GAME + "measures: {left: count(table), kept: count(players.hand)}")
    output = cli("simulate", path, "--games", 5).output
    assert ("'left' was 0 in every game" in output, "'kept' was 0" in output) == (True, False)


def test_an_extreme_is_the_mean_of_the_games_that_have_one(cli, write):
    text = tiny_game("{turns: go}", "actions: {go: {pick: {n: 1..6}}}")
    path = write("tiny.yaml", text + "measures: {six: {lowest: n, after: go, if: n > 5}}")
    output = cli(
        "compare",
        "--seats",
        "random",
        path,
        path,
        "--paired",
        "--games",
        900,
        "--seed",
        1,
        "--json",
    ).stdout
    (measure,) = json.loads(output)["a"]["measures"]
    assert measure["mean"] == 6
    assert measure["games"] == pytest.approx(900 * (1 - (5 / 6) ** 2), abs=45)


def test_a_measure_that_fails_offers_no_game_to_replay(cli, write):
    path = write("tiny.yaml", GAME + "measures: {odd: 1 / count(table)}")
    output = cli("simulate", path, "--games", 5, status=1).output
    assert ("This measure failed in 5 of" in output, "To see it" in output) == (True, False)


def test_no_seat_is_shown_a_measure_and_it_changes_no_game():
    steps = "[{shuffle: deck}, {deal: 2, from: deck, to: hand}, {repeat: 2, do: {turns: wait}}]"
    plain = tiny_game(steps, "actions: {wait: {}}")
    measured = plain + "measures: {secret: {total: sum(hand by value), after: wait}}"
    states = [played(interpreter.load(source(t)).start(seed=1), most=3) for t in (plain, measured)]
    assert states[0].view(0) == states[1].view(0)
    slots = states[1].layout.measure_slots
    assert [states[1].slots[slot] > 0 for slot in slots] == [True]
    assert [states[1].resample(0, 1).slots[slot] for slot in slots] == [0]


def test_cards_are_counted_by_action(cli, write):
    summary = json.loads(cli("simulate", write("tiny.yaml", GAME), "--games", 5, "--json").stdout)
    uses = {
        (use["action"], use["name"]): use["uses_per_game"] for use in summary["cards_by_action"]
    }
    taken = {("take", f"c{value}"): 1 for value in range(1, 7)}
    assert uses == taken | {("spend", "c1"): 1, ("spend", "c2"): 1}
    assert [card["uses_per_game"] for card in summary["cards"]] == [2, 2, 1, 1, 1, 1]
