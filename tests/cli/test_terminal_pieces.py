"""How the terminal shows pieces and their state, and what it does not ask."""

import re

import pytest
from click.testing import _NamedTextIOWrapper

from ..helpers import tiny_game

FORCED = tiny_game(
    "[{ask: bid, who: seat(1)}, {ask: nod, who: seat(1)}, {ask: bid, who: seat(1)}]",
    "actions: {bid: {pick: {amount: 1..2}}, nod: {}}",
    players=1,
)
CAMP = """
format: 1
name: Camp
players: 1
components:
  cards:
    start: field
    while_in: field
    shows: [power]
    list:
      scout: {count: 4, power: 1}
      drummer: {power: 0, gives: {to: field where wounds > 0, power: 2}}
zones: {field: {seen_by: all}}
variables: {wounds: {each: piece, start: 0}}
actions: {send: {pick: {card: field}}}
play: [{add: {first(field).wounds: 1}}, {ask: send, who: seat(1)}]
scoring: {points: {none: 0}}
"""


@pytest.fixture
def played(cli, write):
    def play(rules, typed=""):
        write("game.yaml", rules)
        return cli("play", "game.yaml", "--seats", "human", typed=typed).output

    return play


@pytest.fixture
def at_a_keyboard(monkeypatch):
    monkeypatch.setattr(_NamedTextIOWrapper, "isatty", lambda self: self.name == "<stdin>")


def moves_in(output):
    return re.findall(r"Player 1: (.*)", output)


def test_a_person_is_not_asked_for_a_forced_move(played, at_a_keyboard):
    output = played(FORCED, "1\n2\n")
    assert "Your only move: nod" in output
    assert moves_in(output) == ["bid 1", "nod", "bid 2"]


def test_a_script_is_asked_for_a_forced_move(played):
    assert moves_in(played(FORCED, "1\n1\n2\n")) == ["bid 1", "nod", "bid 2"]


def test_undo_goes_back_past_a_forced_move(played, at_a_keyboard):
    assert moves_in(played(FORCED, "1\nundo\n2\n2\n"))[-3:] == ["bid 2", "nod", "bid 2"]


def test_identical_cards_are_grouped_and_a_changed_one_stands_alone(played):
    output = played(CAMP)
    assert "scout <wounds 1> (power 3 instead of 1)" in output
    assert "scout × 3 (power 1)" in output
    assert len(re.findall(r"\d\) send", output)) == 3


@pytest.mark.parametrize("layout", ["row", "pile"])
def test_nothing_that_can_be_chosen_is_cut(played, layout):
    output = played(
        "format: 1\nname: Many\nplayers: 1\nscoring: {points: {none: 0}}\n"
        "components: {cards: {start: heap, every: {value: 1..90}, name: 'c{value}'}}\n"
        f"zones: {{heap: {{seen_by: all, layout: {layout}}}}}\n"
        "actions: {take: {pick: {card: heap}}}\nplay: {ask: take, who: seat(1)}\n"
    )
    # The name of the save is random, and may look like a card's.
    table, menu = output.split("Saved.")[0].split("Choose")
    for part in (table, menu):
        assert set(re.findall(r"\bc(\d+)", part)) == {str(n) for n in range(1, 91)}


def test_a_long_run_of_numbers_is_asked_for_as_a_range(played):
    rules = FORCED.replace("1..2", "5..500")
    output = played(rules, "4\n501\n437\n")
    assert "Any number from 5 to 500" in output
    assert output.count("not one of the choices") == 2
    assert moves_in(output) == ["bid 437"]


def test_dice_are_listed_under_their_faces_and_keeping_none_under_0(cli):
    output = cli("play", "yacht", "--seats", "human", "--seed", 1, typed="roll again\n").output
    listed = dict(re.findall(r"(\d)\) (\w+)", output.split("Choose the dice")[1]))
    assert listed.pop("0") == "none"
    assert list(listed) == list(listed.values()) != []
