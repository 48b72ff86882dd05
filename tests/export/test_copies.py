"""`new --copy`, `diff --as-variant`, and the editing of a file's text that they rest on."""

import re
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest
import yaml

import interpreter
from interpreter.export.copy import copy_of, made_into
from interpreter.export.differences import differences
from interpreter.export.variant import smallest_variant
from interpreter.source.base import bundled
from interpreter.source.base.document import plain
from interpreter.source.rewrite.yaml_editing import read_own, rewritten

from ..helpers import GAMES, ROOT, loaded, positions, source, trials, whole_view


def course(game, seed):
    """All that shows of the first moves of one game, hidden or not, or how it fails."""
    try:
        return [
            (whole_view(state) | {"game": ""}, [str(move) for move in state.moves()])
            for state in positions(game.start(seed=seed), seed, most=6)
        ]
    except interpreter.RulesError as error:
        return error.problems[0].message


def without_texts(shown):
    """A variant withholds the text of a card whose rules it changes, and a copy cannot know to."""
    if isinstance(shown, dict):
        return {key: without_texts(value) for key, value in shown.items() if key != "text"}
    return list(map(without_texts, shown)) if isinstance(shown, list | tuple) else shown


def edit(name, *pairs):
    text = Path(name).read_text("utf-8")
    for old, new in pairs:
        assert text.count(old) == 1
        text = text.replace(old, new)
    Path(name).write_text(text, "utf-8")


def as_variant(cli, base, copy="mine.yaml"):
    result = cli("diff", base, copy, "--as-variant")
    Path("short.yaml").write_text(result.stdout, "utf-8")
    assert course(interpreter.load("short.yaml"), 1) == course(interpreter.load(copy), 1)
    return result


@pytest.mark.sampled(5)
@pytest.mark.parametrize("game", GAMES)
def test_a_copy_is_the_file_as_it_is_written_but_for_its_name(game):
    written = bundled.games()[game].read_text("utf-8")
    renamed = re.sub(r"(?m)^name: .*", "name: Mine", written)
    assert copy_of(loaded(game), "Mine", Path()) == renamed


@pytest.mark.sampled(3)
@pytest.mark.parametrize("name", bundled.variants())
def test_a_copy_of_a_variant_is_a_whole_game_with_its_bases_comments(name):
    game = loaded(name)
    text = copy_of(game, "Mine", None)
    assert "extends:" not in text
    assert differences(game, interpreter.load(source(text))) == []
    comments = re.findall(r"(?m)^ *# .*", game.merged.own_sources[0].text)
    assert re.findall(r"(?m)^ *# .*", text) == comments


def test_an_edited_copy_becomes_a_short_variant(cli):
    assert "--as-variant" in cli("new", "mine", "--from", "bitwa-na-morzu", "--copy").output
    edit("mine.yaml", ("guns: 1, treasure: 3", "guns: 4, treasure: 3"), ("t: 6, m", "t: 4, m"))
    assert as_variant(cli, "bitwa-na-morzu").output.splitlines() == [
        "format: 1",
        "name: Mine",
        "extends: bitwa-na-morzu",
        "options: {rounds: 4}",
        "components:",
        "  ships:",
        "    list:",
        "      galleon: {guns: 4}",
    ]


def test_a_copy_keeps_house_rules_and_settings_in_place(cli):
    cli("new", "mine", "--from", "bitwa-na-morzu", "--copy", "--set", "galleon.guns=4")
    assert "galleon:    {speed: 1, guns: 4, treasure: 3, " in Path("mine.yaml").read_text("utf-8")
    output = cli("new", "b", "--from", "hearts", "--copy", "--with", "jack-of-diamonds").output
    assert "Some of its rules are in standard-deck, tricks and match" in output
    assert "the same" in cli("diff", "jack-of-diamonds", "b.yaml").output


def test_a_copy_in_another_folder_takes_in_the_card_list_that_it_cannot_reach(cli, write):
    write("game/ships.csv", (ROOT / "examples/spreadsheet/ships.csv").read_text("utf-8"))
    text = bundled.games()["bitwa-na-morzu"].read_text("utf-8")
    write(
        "game/own.yaml",
        re.sub(r"list:\n(      \w+: +\{speed.*guns.*\n)+", "list: ships.csv\n", text),
    )
    for copy, names_the_file in (("game/mine.yaml", True), ("mine.yaml", False)):
        cli("new", copy, "--from", "game/own.yaml", "--copy")
        assert ("ships.csv" in Path(copy).read_text("utf-8")) == names_the_file
        assert "the same" in cli("diff", "game/own.yaml", copy).stdout


@pytest.mark.parametrize(
    ("game", "old", "new", "lines"),
    [
        (  # in the middle, where merging alone would not put it
            "bitwa-na-morzu",
            "      brig: ",
            "      cutter: {speed: 4, guns: 0, treasure: 1}\n      brig: ",
            ["order:", "  components.ships.list: [cutter, brig]"],
        ),
        (  # a name that would pass for a slip
            "bitwa-na-morzu",
            "  tokens:\n",
            "      galleons: {speed: 0, guns: 0, treasure: 5}\n  tokens:\n",
            ["      galleon: {}"],
        ),
        (  # the cards still show a speed, though play no longer reads it
            "bitwa-na-morzu",
            "      - race\n",
            "",
            ["    shows: [speed, guns, treasure]"],
        ),
        ("bitwa-na-morzu", "  wins: highest\n", "", ["scoring: {wins: null}"]),
        (  # a term that comes from a part
            "agram",
            "terms:\n",
            "terms:\n  card.height: 20 - value\n",
            ["terms: {card.height: 20 - value}"],
        ),
        ("rummy", "match]", "match, poker-hands]", ["include: poker-hands"]),
        (  # one of a part's pack is taken out
            "hearts",
            "\n  cards:\n",
            "\n  cards:\n    list: {9_of_clubs: null}\n",
            ["    list: {9_of_clubs: null}"],
        ),
    ],
)
def test_what_a_variant_cannot_say_by_just_giving_new_values(cli, game, old, new, lines):
    cli("new", "mine", "--from", game, "--copy")
    edit("mine.yaml", (old, new))
    assert set(lines) <= set(as_variant(cli, game).stdout.splitlines())


def test_taking_an_entry_off_a_generated_card_leaves_the_card_and_a_listed_one_can_go(cli, write):
    head = "format: 1\nname: Pack\nplayers: 1\ninclude: standard-deck\nplay: fresh_deck\n"
    head += "scoring: {points: {all: sum(deck by value)}}\n"
    joker = "joker: {suit: clubs, rank: 2, value: 50}"
    write(
        "a.yaml", head + f"components: {{cards: {{list: {{2_of_clubs: {{value: 9}}, {joker}}}}}}}"
    )
    write("mine.yaml", head + "components: {cards: {list: {}}}")
    as_variant(cli, "a.yaml")
    game = interpreter.load("short.yaml")
    assert game.start().scores == [4 * sum(range(2, 15))]
    assert interpreter.game.load_text(game.text, {}).start().scores == [416]


def test_what_a_copy_never_uses_is_left_out_and_said(cli):
    cli("new", "mine", "--from", "kuhn-poker", "--copy")
    edit("mine.yaml", ("\nterms:", "\nterms:\n  spare: 3"))
    result = as_variant(cli, "kuhn-poker")
    assert result.stdout == "format: 1\nname: Mine\nextends: kuhn-poker\n"
    assert "terms.spare is left out" in result.stderr
    assert "changes nothing" in result.stderr


def test_a_bundled_house_rule_is_named_and_not_written_out(cli, variant):
    variant("options: {passing: false}", "[hearts, jack-of-diamonds]", "mine.yaml")
    assert as_variant(cli, "hearts").stdout.splitlines()[2:] == [
        "extends: [hearts, jack-of-diamonds]",
        "options: {passing: false}",
    ]


def leaves(data, path=()):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield (*path, key), data, value
        if isinstance(value, dict | list):
            yield from leaves(value, (*path, key))


def damage(data, rng):
    """One edit such as a person might make. Most of them leave a game that still loads."""
    path, parent, value = rng.choice([leaf for leaf in leaves(data) if len(leaf[0]) > 1])
    key, how = path[-1], rng.choice(["change", "change", "remove", "move", "add"])
    if how == "remove":
        del parent[key]
    elif how == "change" and isinstance(value, int):
        parent[key] = not value if isinstance(value, bool) else value + 1
    elif how == "change" and isinstance(value, str):
        parent[key] = re.sub(r"\b\d\b", "3", value) + " Indeed." * (key in ("about", "why"))
    elif isinstance(parent, list):
        parent.insert(rng.randrange(len(parent)), deepcopy(value))
    elif how in ("move", "add"):
        entries = [entry for entry in parent.items() if how == "add" or entry[0] != key]
        name = key if how == "move" else f"{key}{rng.choice(['s', '_again'])}"
        entries.insert(rng.randrange(len(entries) + 1), (name, deepcopy(value)))
        parent.clear()
        parent.update(entries)


def edited_copy(game, rng):
    data = yaml.safe_load(
        re.sub(r"\b(no|on|yes|off):", r"'\1':", bundled.games()[game].read_text("utf-8"))
    )
    copy = loaded(game)
    for _ in range(8):
        damage(changed := deepcopy(data), rng)
        try:
            text = yaml.safe_dump(changed, sort_keys=False, allow_unicode=True)
            copy, data = interpreter.load(source(text)), changed
        except interpreter.RulesError:
            continue
    return copy


@pytest.mark.parametrize("seed", trials(range(0, len(GAMES), 6), range(40 * len(GAMES))))
def test_any_edited_copy_and_its_variant_are_the_same_game(seed):
    name = GAMES[seed % len(GAMES)]
    copy = edited_copy(name, Random(seed))
    short = smallest_variant(copy, [name], None)
    variant = interpreter.load(source(short.text))
    if not short.left_out:
        assert [d for d in differences(copy, variant) if "shows: " not in d.details[0]] == []
        assert without_texts(course(variant, seed)) == without_texts(course(copy, seed))
    # It is the smallest: each entry changes something, but for a name that stands by a new twin.
    changed = {change.path for change in variant.merged.changes}
    for path, _, value in leaves(plain(read_own(short.text))):
        if not (isinstance(value, dict) or path[0] in ("format", "name", "extends", "order")):
            assert path[-1] in ("why", "prompt") or any(
                path[:n] in changed for n in range(len(path) + 1)
            )
    # And the way back: the bundled file, edited in place, is that game too.
    text = made_into(bundled.games()[name].read_text("utf-8"), variant, None)
    assert differences(variant, interpreter.load(source(text))) == []


@pytest.mark.parametrize(
    ("before", "wanted", "after"),
    [
        ("a:  1  # one\nb: 2\n", "{a: 5, b: 2}", "a:  5  # one\nb: 2\n"),
        ("a: {x: 1, y: 2}  # ★\n", "{a: {y: 2, z: 'p, q'}}", "a: {y: 2, z: 'p, q'}  # ★\n"),
        ("😀: {é: 1, y: 2}", "{😀: {é: 1, y: 3}}", "😀: {é: 1, y: 3}\n"),
        (
            "a:\n  x: 1\n\n# B\nb: 2\n",
            "{a: {x: 1, y: 2}, b: 2}",
            "a:\n  x: 1\n  y: 2\n\n# B\nb: 2\n",
        ),
        ("a:\n  x: >-\n    long\n# B\nb: 2\n", "{a: {}, b: 2}", "a: {}\n# B\nb: 2\n"),
        (
            "terms:\n  t: 1 # T\n",
            "{terms: {t: {means: 1, shown: true}}}",
            "terms:\n  t: {means: 1, shown: true} # T\n",
        ),
        ("a: &x {n: 1}\nb: *x\n", "{a: {n: 1}, b: {n: 2}}", "a: {n: 1}\nb: {n: 2}\n"),
    ],
)
def test_an_edit_leaves_the_rest_of_the_text_alone(before, wanted, after):
    assert rewritten(before, read_own(wanted)) == after


def copy_of_data(game, change):
    data = plain(read_own(bundled.games()[game].read_text("utf-8")))
    change(data)
    return interpreter.load(source(yaml.safe_dump(data, sort_keys=False, allow_unicode=True)))


def test_a_variant_shows_terms_in_the_order_of_its_copy():
    def change(data):
        data["terms"] = {"luck": {"means": 7, "shown": True}} | data["terms"]

    copy = copy_of_data("blackjack", change)
    variant = interpreter.load(source(smallest_variant(copy, ["blackjack"], None).text))
    assert course(variant, 1)[0][0]["shown"][0]["name"] == "luck"


def test_a_variant_does_not_take_over_a_description_that_its_copy_has_outdated():
    # Without Scarto's own words, those of the part `tricks` are left, which know of no trumping.
    copy = copy_of_data("scarto", lambda data: data["terms"]["player.playable"].pop("about"))
    assert "follow the suit" not in smallest_variant(copy, ["scarto"], None).text
