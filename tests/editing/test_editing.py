"""Completion and names under the cursor, which the workshop and the language server share."""

import re
from pathlib import Path

import pytest

from interpreter.editing.assistance import completions, name_at
from interpreter.editing.marks import check
from interpreter.source.base import bundled
from interpreter.source.base.problems import Place, Source

from ..helpers import GAMES, trials

BITWA = "format: 1\nextends: bitwa-na-morzu\n"
HEARTS = "format: 1\nextends: hearts\n"


def at_the_bar(text):
    before, _, after = text.partition("|")
    source = Source("mine.yaml", before + after, Path("mine.yaml"))
    return Place(source, before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1)


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        (BITWA + "terms:\n  player.firepower: sum(sea by g|", ["guns", "galleon", "groups"]),
        (BITWA + "terms: {x: starter.s|", ["supply", "sea", "speed", "score", "seat"]),
        (BITWA + "terms:\n  x: >-\n    1 +\n    count(su|)\n", ["supply", "sum", "sums"]),
        (BITWA + "terms:\n  best(fleet): max(fle|", ["fleet"]),
        (BITWA + "rules:\n  r:\n    after: set_sail\n    if: count(up|", ["upgrades"]),
        (BITWA + "rules:\n  r: {after: ra|}", ["race"]),
        (BITWA + "rules:\n  r: {after: race, do: {say: 'Go, {star|}'}}", ["starter"]),
        (BITWA + "rules:\n  r: {after: race, do: {say: Go star|}}", []),
        (BITWA + "phases:\n  round:\n    - lay_ships\n    - ba|", ["battle"]),
        (BITWA + "phases:\n  round:\n  - {move: sea, to: box, qu|", ["quiet: "]),
        (BITWA + "phases:\n  round:\n  - sink(star|", ["starter"]),
        (BITWA + "play:\n  - set: {st|", ["starter"]),
        (BITWA + "opt|", ["options: "]),
        (BITWA + "options:\n  r|", ["rounds: "]),
        (BITWA + "components:\n  ships:\n    list:\n      s|", ["sloop: ", "schooner: "]),
        (
            BITWA + "components:\n  ships:\n    list:\n      brig: {speed: 1, g|",
            ["gives: ", "guns: "],
        ),
        (BITWA + "zones:\n  box: {seen_by: |}", ["all", "owner", "others", "nobody"]),
        (BITWA + "scoring:\n  points:\n    ships: count(po|", ["port"]),
        (BITWA + "terms:\n  player.f|", ["player.firepower: "]),
        (BITWA + "terms: {x: 1}  # su|", []),
        (BITWA + "zones: {box: {seen_by: all\nterms:\n  x: count(po|", ["port"]),
        ("format: 1\nextends: re-dei|", ["re-dei-sette-mari"]),
        ("format: 1\ninclude: [standard-deck, tr|", ["tricks"]),
    ],
)
def test_what_is_offered(text, offered):
    _, names = completions(at_the_bar(text))
    assert [name.text for name in names] == offered


@pytest.mark.parametrize(
    ("text", "kind", "file", "line"),
    [
        (BITWA + "terms: {x: sum(sea by gu|ns)}", "attribute", "bitwa-na-morzu", "sloop:"),
        (BITWA + "terms: {x: count(po|rt)}", "zone", "bitwa-na-morzu", "port:"),
        (BITWA + "terms:\n  player.fire|power: 3", "term", "bitwa-na-morzu", "player.firepower:"),
        (HEARTS + "terms: {x: count(play|able)}", "term", "tricks", "player.playable:"),
        (HEARTS + "play: [fresh_|deck]", "phase", "standard-deck", "fresh_deck:"),
        (HEARTS + "rules: {r: {after: play_card, if: ca|rd.penalty}}", "pick", "tricks", "pick:"),
        (HEARTS + "play:\n- let: {n: 2}\n- add: {x: |n}", "local", "mine", "- let:"),
    ],
)
def test_a_name_leads_to_where_it_is_written(text, kind, file, line):
    name = name_at(at_the_bar(text))
    place = name.places[0]
    assert (name.kind, Path(place.source.name).stem) == (kind, file)
    assert place.line_text.strip().startswith(line)


def test_a_function_is_not_taken_for_a_key_or_an_attribute_of_its_name():
    assert name_at(at_the_bar(BITWA + "terms: {x: cou|nt(sea)}")).definition == "count(hand)"
    assert "Step" in name_at(at_the_bar(BITWA + "play: {shuf|fle: box}")).about


@pytest.mark.parametrize("game", trials(["hearts", "duel"], GAMES))
def test_no_place_in_a_bundled_game_fails_and_its_own_names_are_known(game):
    source = Source("game.yaml", bundled.games()[game].read_text("utf-8"))
    for number, line in enumerate(source.lines, 1):
        for word in re.finditer(r"\w+", line):
            place = Place(source, number, word.end())
            completions(place)
            is_an_expression = re.match(
                r" *(- )?\{?(if|when|move|until): [^:,]*$", line[: word.start()]
            )
            if is_an_expression and not word[0].isdigit():
                assert name_at(place), f"{word[0]} in {line}"


@pytest.mark.parametrize("name", ["out", "attached", "host", "face_up", "face", "colour"])
def test_a_member_that_only_some_games_have_is_explained(name):
    text = f"format: 1\nextends: duel\nterms:\n  mine: it.{name}"
    assert name_at(Place(Source("mine.yaml", text), 4, 13)).text == name


def test_a_problem_in_another_file_is_marked_where_that_is_named(write):
    write("base.yaml", BITWA + "terms: {player.firepower: gnus}")
    source = Source(
        "mine.yaml", "format: 1\nextends: base.yaml\noptions: {rounds: 2}", Path("mine.yaml")
    )
    (mark,) = check(source, with_trials=False)
    assert mark[:3] == (2, 10, 19)
    assert mark.message == "in base.yaml, line 3: 'gnus' means nothing here"
