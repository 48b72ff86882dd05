"""What the workshop's controls do to a draft, and how drafts are kept, with no browser."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import interpreter
from interpreter.editing.controls import Refused, changed
from interpreter.editing.draft import Draft, blank_draft, draft_of, opened_draft
from interpreter.editing.draft_store import Drafts, Kept
from interpreter.editing.review import review, trial_games
from interpreter.export.differences import differences
from interpreter.game import load
from interpreter.session.refusals import TooMany
from interpreter.source.base import bundled

from ..helpers import GAMES, ROOT, loaded, source, trials


def draft_for(name):
    return draft_of(loaded(name), "Mine", None)


def own_lines(draft):
    """Of its short variant, after the format and the name."""
    return review(draft)["variant"].splitlines()[2:]


def changed_lines(before, after):
    return [line for line in after.text.splitlines() if line not in before.text.splitlines()]


@pytest.mark.sampled(2)
@pytest.mark.parametrize("name", trials(["deck-builder", "fireworks", "scopa", "yacht"], GAMES))
def test_the_controls_of_a_game_change_just_what_they_show_and_can_change_it_back(name):
    draft = draft_for(name)
    look = review(draft)
    assert (look["differences"], look["marks"], look["left_out"]) == ([], [], [])
    for table in look["components"]:
        row = table["rows"][-1]
        for column, cell in zip(table["columns"], row["cells"], strict=True):
            if cell.isdigit():
                names = [table["name"], row["name"], column["name"]]
                edited = changed(draft, "cell", names, str(int(cell) + 1))
                (difference,) = review(edited)["differences"]
                assert difference["details"][0] == f"{column['name']}: {cell} → {int(cell) + 1}"
                assert own_lines(changed(edited, "cell", names, cell)) == [f"extends: {name}"]


def test_a_cell_and_an_option_are_changed_where_they_are_written():
    draft = draft_for("bitwa-na-morzu")
    edited = changed(draft, "cell", ["ships", "galleon", "guns"], " 4 ")
    assert changed_lines(draft, changed(edited, "option", ["rounds"], "3")) == [
        "  rounds: {default: 3, min: 1, max: 6, about: Rounds in a game}",
        "      galleon:    {speed: 1, guns: 4, treasure: 3, image: art/bitwa/galleon.svg}",
    ]


def test_a_card_is_copied_under_a_name_of_its_own_and_one_is_removed():
    draft = changed(draft_for("bitwa-na-morzu"), "add", ["ships", "galleon"], "Black Pearl: II")
    draft = changed(draft, "remove", ["ships", "sloop"], "")
    view = interpreter.load(source(review(draft)["download"]["text"])).start(3, 1).view(0)
    hand = next(zone["pieces"] for zone in view["zones"] if zone["key"] == "p1.hand")
    assert [piece["label"] for piece in hand][::5] == ["brig", "Black Pearl: II"]
    assert hand[-1]["attributes"] == {"speed": 1, "guns": 1, "treasure": 3}
    assert own_lines(changed(draft_for("hearts"), "remove", ["cards", "9_of_clubs"], ""))[1:] == [
        "components:",
        "  cards:",
        "    list: {9_of_clubs: null}",
    ]


@pytest.mark.parametrize(
    ("name", "control", "names", "value", "words"),
    [
        ("bitwa-na-morzu", "option", ["rounds"], "9", "must be at most 6"),
        ("bitwa-na-morzu", "cell", ["ships", "brig", "guns"], "many", "'many' is not a number"),
        ("bitwa-na-morzu", "cell", ["ships", "brig", "guns"], "", "'brig' has no guns"),
        ("bitwa-na-morzu", "cell", ["ships", "brig", "count"], "-1", "at least 0"),
        ("bitwa-na-morzu", "add", ["ships", "brig"], "Big sail", "has a 'Big sail' already"),
        ("bitwa-na-morzu", "add", ["ships", "brig"], "?!", "Give the new piece a name"),
        ("bitwa-na-morzu", "remove", ["ships", "ghost"], "", "no longer has"),
        ("bitwa-na-morzu", "house rule", ["escoba"], "true", "not one of this game's"),
        ("hearts", "remove", ["cards", "queen_of_spades"], "", "rule names Q♠, .*: card.penalty"),
    ],
)
def test_a_change_that_would_break_the_rules_is_refused_in_words(
    name, control, names, value, words
):
    with pytest.raises(Refused, match=words):
        changed(draft_for(name), control, names, value)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("rule", trials(["escoba", "draw-twos"], bundled.variants()))
@pytest.mark.parametrize("comment", ["", "# A note of my own\n"])
def test_a_house_rule_is_written_in_and_taken_out_again(rule, comment):
    game = next(game for game in GAMES if rule in bundled.variants_of(game))
    draft = draft_for(game)
    draft = replace(draft, text=comment + draft.text)
    ticked = changed(draft, "house rule", [rule], "true")
    assert differences(loaded(rule), ticked.load()) == []
    assert own_lines(ticked) == [f"extends: [{game}, {rule}]"]
    unticked = changed(ticked, "house rule", [rule], "false")
    assert own_lines(unticked) == [f"extends: {game}"]
    assert unticked.text == draft.text or (comment and unticked.text.startswith(comment))


def test_a_card_that_only_a_strategy_names_goes_with_that_strategy():
    look = review(changed(draft_for("deck-builder"), "remove", ["cards", "tavern"], ""))
    removed = [one["subject"] for one in look["differences"] if one["kind"] == "removed"]
    assert removed == ["tavern in the cards", "the strategy steady"]


def test_the_values_that_a_new_variant_only_repeats_do_not_undo_a_house_rule(cli):
    cli("new", "mine", "--from", "scopa", "--set", "hands=2")
    draft = opened_draft(Path("mine.yaml").read_text("utf-8"), None)
    options = changed(draft, "house rule", ["escoba"], "true").load().options
    assert (options["target_score"], options["hands"]) == (21, 2)


def test_own_changes_outlast_a_house_rule():
    draft = changed(draft_for("scopa"), "option", ["target_score"], "16")
    ticked = changed(draft, "house rule", ["escoba"], "true")
    assert own_lines(ticked) == ["extends: [scopa, escoba]", "options: {target_score: 16}"]
    assert changed(ticked, "house rule", ["escoba"], "false").text == draft.text


def test_an_opened_variant_stays_a_variant_with_its_comments():
    draft = opened_draft("format: 1\r\nname: Ours\r\nextends: hearts  # as Granny plays\r\n", None)
    draft = changed(draft, "house rule", ["jack-of-diamonds"], "true")
    draft = changed(draft, "option", ["passing"], "false")
    assert review(draft)["download"] == {
        "name": "ours.yaml",
        "text": "format: 1\nname: Ours\nextends: [hearts, jack-of-diamonds]  # as Granny plays\n"
        "options: {passing: false}\n",
    }


def test_an_opened_copy_finds_its_game_and_a_new_game_is_compared_with_how_it_began():
    text = bundled.games()["golf"].read_text("utf-8").replace("name: Golf", "name: Putt")
    assert own_lines(opened_draft(text, None)) == ["extends: golf"]
    draft = changed(blank_draft("Mine"), "option", ["rounds"], "2")
    look = review(draft)
    assert [one["details"] for one in look["differences"]] == [["default: 5 → 2"]]
    assert (look["variant"], look["download"]["text"]) == (None, draft.text)


def test_a_file_that_does_not_load_opens_and_downloads_as_it_is():
    look = review(
        opened_draft("format: 1\nname: Ours\nextends: hearts\noptions: {hands = 1}", None)
    )
    assert [(mark["line"], mark["hint"]) for mark in look["marks"]] == [(4, "Write 'hands: 1'.")]
    assert look["download"]["text"].endswith("{hands = 1}")


def test_a_game_with_a_card_list_can_be_edited_and_downloads_without_it():
    folder = ROOT / "examples/spreadsheet"
    draft = draft_of(interpreter.load(folder / "own-ships.yaml"), "Mine", folder)
    row = review(draft)["components"][0]["rows"][0]
    look = review(changed(draft, "cell", ["ships", row["name"], "guns"], "9"))
    assert [one["details"][0][-3:] for one in look["differences"]] == ["→ 9"]
    Path("mine.yaml").write_text(look["download"]["text"], "utf-8")
    assert 9 in [
        piece.shown["guns"] for piece in interpreter.load("mine.yaml").start().layout.pieces
    ]


def test_a_trial_game_that_fails_names_the_change_that_caused_it():
    draft = changed(draft_for("bitwa-na-morzu"), "cell", ["ships", "brig", "guns"], "5")
    draft = changed(draft, "remove", ["ships", "galleon"], "")
    (mark,) = trial_games(draft)["marks"]
    assert "turns: set_sail" in draft.text.splitlines()[mark["line"] - 1]
    assert mark["hint"].startswith(
        "The cause is this change: removing 'galleon' from 'ships'.\nGive"
    )
    assert "cardrules play" not in mark["hint"]


def test_a_save_from_an_old_version_becomes_another_draft_and_none_is_lost(tmp_path):
    drafts = Drafts(tmp_path / "drafts")
    first = drafts.add(Kept(Draft("name: A"), "A"))
    second = drafts.save(first.identity, first.version, "name: B", [])
    again = drafts.save(first.identity, first.version, "name: B", [])  # as if an answer were lost
    forks = [drafts.save(first.identity, first.version, "name: C", []) for _ in range(2)]
    assert first.identity == second.identity == again.identity != forks[0].identity
    drafts.delete(first.identity)
    drafts.save(first.identity, second.version, "name: D", [])
    assert [kept.name for kept in Drafts(tmp_path / "drafts").newest_first] == ["D", "C"]


@pytest.mark.parametrize("damage", [{"format": 2}, {"draft": {"text": 3}}, {"name": None}, None])
def test_a_damaged_draft_is_left_as_it_is_and_spoils_no_other(tmp_path, damage):
    drafts = Drafts(tmp_path)
    path = tmp_path / f"{drafts.add(Kept(Draft('name: A'), 'A')).identity}.json"
    drafts.add(Kept(Draft("name: B"), "B"))
    text = json.dumps(json.loads(path.read_text()) | damage) if damage else "{"
    path.write_text(text)
    assert [kept.name for kept in Drafts(tmp_path).newest_first] == ["B"]
    assert path.read_text() == text


def test_saves_from_an_old_version_stop_at_the_limit_of_drafts(tmp_path, monkeypatch):
    monkeypatch.setattr("interpreter.editing.draft_store.DRAFTS", 3)
    drafts = Drafts(tmp_path / "drafts")
    first = drafts.add(Kept(Draft("name: A"), "A"))
    for name in "BCD":
        drafts.save(first.identity, first.version, f"name: {name}", [])
    with pytest.raises(TooMany, match="Delete one first"):
        drafts.save(first.identity, first.version, "name: E", [])
    assert len(drafts.newest_first) == 3


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("\nphases:\n", "\nphases:\n  mutiny: [{say: Mutiny}]\n", "the unused 'phases.mutiny'"),
        ("\nphases:\n", "\n# Ask Gran about mutiny\nphases:\n", "your comments"),
    ],
)
def test_a_download_holds_what_a_short_variant_would_leave_out(old, new, told):
    draft = draft_for("bitwa-na-morzu")
    look = review(replace(draft, text=draft.text.replace(old, new)))
    assert (look["left_out"], "mutiny" in look["download"]["text"]) == ([told], True)
    assert load(source(look["download"]["text"])).name == "Mine"
