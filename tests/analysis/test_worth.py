"""What each card is worth, against hand calculations."""

import pytest

from interpreter.analysis.trials.survey import markets_of

from ..helpers import loaded, tiny_game
from .studies import said_of

LOOK = "actions: {look: {pick: {n: 1..2}}}"
HIGH_CARD = tiny_game("[{shuffle: deck}, {deal: 1, from: deck, to: hand}, {turns: look}]", LOOK)


def worths(verdict, component="cards"):
    return {c["name"]: c for c in verdict["cards"] if c["component"] == component}


def test_high_card(judged):
    """Card n beats n - 1 of the five others. One time in six, it is the card that is given too."""
    found = worths(judged(HIGH_CARD, seconds=3))
    for value in range(1, 7):
        card, expected = found[f"c{value}"], ((value - 1) / 5 - 0.5) * 5 / 6
        assert card["worth"] == pytest.approx(expected, abs=0.02)
        assert card["worth_ci"][1] - card["worth_ci"][0] < 0.06


def test_a_card_that_only_goes_to_winners_is_worth_nothing(judged):
    game = HIGH_CARD.replace(
        "  die:", "  medals: {start: table, list: {gold: {}, tin: {}}}\n  die:"
    ).replace(
        "{turns: look}",
        "{rank: players, by: sum(hand by value), as: order},"
        " {move: table where name is gold, to: first(order).sleeve},"
        " {move: table, to: last(order).sleeve}, {turns: look}",
    )
    assert [card["worth"] for card in worths(judged(game), "medals").values()] == [0, 0]


def market(cards):
    """Each player is dealt a card, and its points are added to the roll of a die."""
    listed = ", ".join(f"{name}: {{cost: {c}, points: {p}}}" for name, (c, p) in cards.items())
    return (
        "format: 1\nname: Market\nplayers: 2\n"
        "components:\n  die: {faces: 1..20}\n"
        f"  cards: {{start: deck, copies: 3, list: {{{listed}}}}}\n"
        "zones: {deck: {seen_by: nobody}, hand: {each: player, seen_by: owner}}\n"
        "actions: {go: {pick: {n: 1..2}, do: [{roll: die, as: pips}, {score: pips, as: luck}]}}\n"
        "play: [{shuffle: deck}, {deal: 1, from: deck, to: hand}, {turns: go}]\n"
        "scoring: {points: {luck: {about: Rolled.}, held: sum(hand by points)}}\n"
    )


FAIRLY_PRICED = {f"c{cost}": (cost, 2 * cost) for cost in range(1, 7)}


def test_a_card_is_judged_by_its_cost(judged):
    """The bargain is only as strong as a middling card, and the dud as a good one."""
    verdict = judged(market(FAIRLY_PRICED | {"bargain": (1, 7), "dud": (9, 9)}), seconds=3)
    said = [r["sentence"] for r in verdict["remarks"] if r["topic"] == "Cards" and r["warning"]]
    assert sorted(sentence.partition(". On")[0] for sentence in said) == [
        "Bargain is too strong for its cost of 1",
        "Dud is too weak for its cost of 9",
    ]


def test_cards_that_differ_as_their_costs_do_are_not_out_of_line(judged):
    assert said_of(judged(market(FAIRLY_PRICED), seconds=2), "Cards").startswith("No card is shown")


def test_with_nobody_to_beat_a_card_is_worth_its_points(judged):
    verdict = judged(HIGH_CARD.replace("players: 2", "players: 1"))
    assert verdict["effects_in"] == "mean_score"
    found = {name: card["worth"] for name, card in worths(verdict).items()}
    assert found == pytest.approx({f"c{n}": n - 3.5 for n in range(1, 7)}, abs=0.001)


@pytest.mark.parametrize(
    ("game", "zone", "is_taken"),
    [("hearts", "hand", False), ("draft", "hand", True), ("deck-builder", "hand", False)],
)
def test_where_cards_are_traded(game, zone, is_taken):
    game = loaded(game)
    (found,) = markets_of(game, game.count_players(None)).values()
    zones = zip(game.program().layout.zones, found.places, strict=True)
    assert ({own.name for own, is_place in zones if is_place}, found.is_taken) == ({zone}, is_taken)


def test_a_card_that_is_no_better_than_none_is_useless_even_where_it_is_in_line(judged):
    """The cards have 0 to 5 points, so the blank is no further out than the best."""
    game = market({f"c{n}": (0, n) for n in range(1, 6)} | {"blank": (0, 0)})
    said = [
        r["sentence"]
        for r in judged(game, seconds=3)["remarks"]
        if r["topic"] == "Cards" and r["warning"]
    ]
    assert [sentence[:55] for sentence in said] == [
        "Blank is too weak: it is no better than having no card,"
    ]
