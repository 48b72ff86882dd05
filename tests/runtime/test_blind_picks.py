"""A blind pick shows nothing of the pieces that it is among, not even that two are alike."""

from collections import Counter
from random import Random

import pytest

import interpreter
from interpreter.runtime.core.moves import find_move
from interpreter.runtime.presenting.move_builder import MoveBuilder, choosers_wording

from ..helpers import source, start

PAIRS = """format: 1
name: Pairs
players: 2
components:
  cards: {start: deck, copies: %d, every: {value: 1..2}, name: "c{value}"}
zones:
  deck: {seen_by: nobody}
  hand: {each: player, seen_by: owner}
actions:
  steal: {pick: {card: %s}, do: {move: card, to: hand}}
play: [%s, {ask: steal, who: seat(1)}]
scoring: {points: {held: sum(hand by value)}}
"""
ONE, TWO = "seat(2).hand", "{from: seat(2).hand, count: 2}"
DEAL = "{shuffle: deck}, {draw: %d, from: deck, to: seat(2).hand}"
# Three c1 and one c2.
UNEVEN = (
    '{move: "deck where value is 1", to: seat(2).hand}, {draw: 1, from: deck, to: seat(2).hand}'
)


@pytest.mark.parametrize(
    ("copies", "pick", "held", "ways"),
    [
        (2, ONE, 2, 2),
        (4, ONE, 3, 3),
        (4, TWO, 4, 6),
        (12, "{from: seat(2).hand, count: 3}", 10, 120),
    ],
)
def test_every_hand_offers_the_same_choices(copies, pick, held, ways):
    game = interpreter.load(source(PAIRS % (copies, pick, DEAL % held)))
    states = [game.start(seed=seed) for seed in range(30)]
    assert len({tuple(sorted(map(str, state.moves()))) for state in states}) > 1
    offers = {tuple(map(str, interpreter.Turn(state, Random(1)).moves)) for state in states}
    assert list(map(len, offers)) == [ways]
    assert len({tuple(map(len, MoveBuilder(state).choices().values())) for state in states}) == 1


def offered_words(state):
    """To a bot, in the terminal's menu, and wherever else the chooser reads a legal move."""
    builder, wording = MoveBuilder(state), choosers_wording(state)
    listed = [builder.wording_of(move) for moves in builder.choices().values() for move in moves]
    plain = sorted(move.worded(wording) for move in state.moves())
    return (*map(str, interpreter.Turn(state, Random(1)).moves), "|", *listed, "|", *plain)


@pytest.mark.parametrize("pick", [ONE, TWO, "hand + seat(2).hand"])
def test_the_words_for_a_known_card_do_not_tell_of_a_hidden_one_like_it(pick):
    known = '{move: "first(deck where value is 1)", to: seat(%d).hand, openly: true}'
    steps = f"{known % 1}, {known % 2}, {DEAL % 2}"
    game = interpreter.load(source(PAIRS % (4, pick, steps)))
    states = [game.start(seed=seed) for seed in range(30)]
    assert len({tuple(map(str, state.moves())) for state in states}) > 2
    assert len(set(map(offered_words, states))) == 1


def test_the_menu_says_which_hidden_card_is_taken_and_lists_known_twins_once():
    known = '{move: "first(deck where value is 1, 2)", to: seat(2).hand, openly: true}'
    words = offered_words(start(PAIRS % (4, ONE, f"{known}, {DEAL % 2}")))
    wanted = ["steal c1", *(f"steal hidden card {n} of Player 2's hand" for n in (1, 2))]
    assert sorted(words[:3]) == sorted(words[4:7]) == wanted
    assert words[3] == words[7] == "|"


def test_a_blind_pick_takes_each_card_as_often_as_any_other():
    moves = start(PAIRS % (3, ONE, UNEVEN)).moves()
    assert Counter(move.picks["card"] for move in moves) == {"c1": 3, "c2": 1}
    assert len(set(map(str, moves))) == 4


def test_a_saved_move_means_the_first_of_identical_cards():
    moves = start(PAIRS % (3, TWO, UNEVEN)).moves()
    assert find_move({"action": "steal", "picks": {"card": ["c1", "c1"]}}, moves) is moves[0]


@pytest.mark.parametrize(
    ("look", "ways"),
    [
        ("{reveal: seat(2).hand, to: seat(1)}", 2),
        ("{reveal: seat(2).hand}, {say: Look}", 2),
        ("{reveal: deck}", 4),
        ("{reveal: seat(1).hand}", 4),
        ("{reveal: seat(2).hand, to: seat(2)}", 4),
        ("{reveal: first(seat(2).hand)}", 4),
        ("{reveal: seat(2).hand}, {draw: 1, from: deck, to: seat(2).hand}", 5),
        ("{if: count(deck) > 9, reveal: seat(2).hand}", 4),
    ],
)
def test_identical_cards_that_have_just_been_revealed_are_offered_once(look, ways):
    assert len(start(PAIRS % (3, ONE, f"{UNEVEN}, {look}")).moves()) == ways


@pytest.mark.parametrize(
    ("steps", "ways"),
    [
        ("[{reveal: rival.hand, to: player}, {ask: rob(rival)}]", 2),
        ("[{reveal: rival.hand, to: player}, {choose: {card: rival.hand}, do: {say: Ha}}]", 2),
        ("[{reveal: rival.hand, to: player}, {if: any(deck), ask: rob(rival)}]", 2),
        ("[{reveal: hand, to: player}, {ask: rob(rival)}]", 4),
        ("[{if: no(deck), then: {reveal: rival.hand}, else: {ask: rob(rival)}}]", 4),
    ],
)
def test_a_search_is_of_the_very_zone_that_was_revealed(steps, ways):
    rob = "rob(victim): {pick: {card: victim.hand}, do: {move: card, to: hand}}"
    turn = f"{{for: player, in: [seat(1)], do: [{{let: {{rival: next(player)}}}}, {steps[1:]}}}"
    text = (PAIRS % (3, ONE, f"{UNEVEN}, {turn}")).replace("actions:", f"actions:\n  {rob}")
    assert len(start(text).moves()) == ways


@pytest.mark.parametrize(("kinds", "ways"), [(2, 3), (4, 4 + 6), (45, 45 + 990)])
def test_pairs_of_cards_that_are_seen_are_offered_once_for_each_two_kinds(kinds, ways):
    text = PAIRS % (2, "{from: hand, count: 2}", "{move: deck, to: seat(1).hand}")
    assert len(start(text.replace("1..2", f"1..{kinds}")).moves()) == ways


def test_the_log_of_a_pick_does_not_tell_what_else_was_on_offer():
    mine = '{move: "first(deck where value is 1)", to: seat(1).hand}'
    game = interpreter.load(source(PAIRS % (4, "hand + seat(2).hand", f"{mine}, {DEAL % 1}")))
    states = [game.start(seed=seed) for seed in range(12)]
    assert {str(state.moves()[0]) for state in states} == {
        "steal c1",
        "steal c1 (in Player 1's hand)",
    }
    for state in states:
        state.play(state.moves()[0])
    assert len({tuple(state.view(0)["log"]) for state in states}) == 1
