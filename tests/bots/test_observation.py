"""A learned player observes what its seat knows, and nothing else."""

import pytest

from interpreter.bots.learning.guidance import recall_in_this_deal
from interpreter.bots.learning.hindsight import Hindsight

from ..helpers import GAMES, loaded, positions, start, tiny_game, trials
from .observing import check_recall, observed


@pytest.mark.sampled(4)
@pytest.mark.parametrize("name", GAMES)
def test_it_observes_the_same_in_every_deal_that_its_seat_cannot_tell_apart(name):
    state = loaded(name).start(seed=5)
    state.watch()
    for number, now in enumerate(positions(state, 5, trials(40, 120))):
        check_recall(now)
        if not now.over and number % 4 == 0:
            other = now.resample(now.actor, number)
            recall = recall_in_this_deal(other, Hindsight(now, now.actor).now())
            assert observed(other, recall) == observed(now)
            recall.shown = now.recall.shown  # a bot is not given it; tests/agents checks it
            assert observed(other, recall, True) == observed(now, None, True)


def opening(steps, declarations, seed):
    """What the first seat observes when it is asked to take a card from the table or its hand."""
    actions = "actions: {take: {pick: {card: table + hand}, do: {move: card, to: sleeve}}}\n"
    text = tiny_game(
        f"[shuffle: deck, {steps}, {{ask: take, who: seat(1)}}]", actions + declarations
    )
    return observed(start(text, seed))


SIX = "{move: deck where value is 6, to: table}"
RIVAL = f"{SIX}, {{draw: 1, from: deck, to: seat(2).hand}}"
NOTE = "{set: {note: first(seat(2).hand).value}}"


@pytest.mark.parametrize(
    ("steps", "declarations", "is_known"),
    [
        (RIVAL, "", False),
        (f"{SIX}, {{draw: 1, from: deck, to: seat(1).hand}}", "", True),
        (f"{SIX}, {{draw: 1, from: deck, to: seat(2).hand, openly: true}}", "", True),
        (f"{RIVAL}, {{reveal: seat(2).hand, to: seat(1)}}", "", True),
        (f"{RIVAL}, {{reveal: seat(2).hand, to: seat(2)}}", "", False),
        (f"{RIVAL}, {NOTE}", "variables: {note: {start: 0, one_of: 0..6, seen_by: nobody}}", False),
        (f"{RIVAL}, {NOTE}", "variables: {note: 0}", False),
        (f"{SIX}, {{roll: die, as: note}}", "variables: {note: 0}", True),
        (
            f"{SIX}, {{roll: die, as: note}}",
            "variables: {note: {start: 0, one_of: 0..6, seen_by: nobody}}",
            False,
        ),
        (RIVAL, "terms: {peek: sum(seat(2).hand by value)}", False),
    ],
)
def test_luck_changes_what_it_observes_only_if_its_seat_knows_of_it(steps, declarations, is_known):
    seen = {repr(opening(steps, declarations, seed)) for seed in range(8)}
    assert (len(seen) > 1) == is_known


def test_it_forgets_a_card_that_it_swapped_away_once_that_may_have_moved_on():
    def swap(one, other):
        return f"{{swap: ['last(seat({one}).hand)', 'last(seat({other}).hand)']}}"

    def remembered(*steps):
        deal = "{deal: 2, from: deck, to: hand}"
        play = f"[{', '.join([deal, *steps])}, {{turns: go}}]"
        state = start(tiny_game(play, "actions: {go: {}}", players=3))
        state.watch()
        check_recall(state)
        return [piece for piece, seats in enumerate(state.recall.known) if seats & 1]

    assert remembered(swap(1, 2)) == [1]  # the 2, from a hand of 1 and 2
    assert remembered(swap(1, 2), swap(2, 3)) == []


def test_expert_is_not_told_whether_a_rival_had_a_choice():
    def pasts(other):
        play = (
            f"[{{move: 'deck where value in [1, {other}]', to: seat(2).hand}}, {{shuffle: deck}},"
            " {ask: lay, who: seat(2)}, {ask: wait, who: seat(1)}]"
        )
        lay = "lay: {pick: {card: hand where value < 4}, do: {move: card, to: table}}"
        state = start(tiny_game(play, f"actions:\n  wait: {{}}\n  {lay}"))
        state.watch()
        state.play(state.moves()[0])
        return [str(past.move) for past in Hindsight(state, 0).pasts()]

    assert pasts(other=2) == pasts(other=6) == ["lay c1"]


def test_expert_is_not_told_that_a_secret_pick_was_the_card_that_a_rule_then_laid():
    def pasts(index):
        play = (
            "[{shuffle: deck}, {draw: 2, from: deck, to: seat(2).hand},"
            " {ask: point, who: seat(2)}, {ask: wait, who: seat(1)}]"
        )
        point = "point: {pick: {card: hand}, do: {move: first(hand), to: table}}"
        state = start(tiny_game(play, f"actions:\n  wait: {{}}\n  {point}"))
        state.watch()
        state.play(state.moves()[index])
        return Hindsight(state, 0).pasts()

    assert pasts(0) == pasts(1) == []
