"""A resample is one of the states that could have led to what the seat saw, and can be any of them.

Those states are found by playing every deal of a small game, without the code under test.
"""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

import interpreter
from interpreter.runtime.core.chance import Script

from ..helpers import loaded, positions, reported, tiny_game, zone


def small(base, only, more=""):
    cards = f"components: {{cards: {{only: '{only}'}}}}"
    return f"format: 1\nname: Small\nextends: {base}\n{cards}\n{more}"


TRICKS = small(
    "oh-hell",
    "(suit is clubs and value <= 4) or (suit in [hearts, spades] and value <= 3)",
    "options: {single_hand: 2}\nplayers: {min: 3, max: 3, default: 3}",
)
FISH = small(
    "go-fish",
    "value <= 4 and suit in [clubs, hearts]",
    "players: {min: 2, max: 2, default: 2}\nterms: {hand_size: 2}\n"
    "phases: {tidy_hands: {do: {for: player, in: players, do: ["
    '{for: book, in: "sets(hand by rank, 2)", do: {move: book, to: book_pile}},'
    "{if: hand is empty, draw: 1, from: deck, to: hand}]}}}",
)
EIGHTS = small(
    "crazy-eights",
    "(value <= 4 and suit in [clubs, hearts]) or name is 2_of_spades",
    "terms: {hand_size: 2}\nzones: {deck: {refill: null}}\n"
    "actions: {draw_card: {when: any(deck)}, pass: {when: no(deck)}}",
)
TAKE = "actions: {take: {pick: {card: hand}, do: {move: card, to: table}}}"
DEAL = "{shuffle: deck}, {deal: 2, from: deck, to: hand}"
SUM = '{say: "The sum is {sum(seat(2).hand by value)}", openly: true}'
HIGH = "{if: any(seat(2).hand where value > 4), say: High}"
ROUNDS = "{turns: take}, {deal: 1, from: deck, to: hand}"
TOLD = {
    "a sum": tiny_game(f"[{DEAL}, {SUM}, {ROUNDS}, {SUM}, {{turns: take}}]", TAKE),
    "a branch": tiny_game(f"[{DEAL}, {HIGH}, {ROUNDS}, {HIGH}, {{turns: take}}]", TAKE),
    "no move": tiny_game(
        f"[{DEAL}, {{repeat: 2, do: {{turns: take, else: {{say: Stuck}}}}}}, {{turns: wait}}]",
        "actions: {take: {pick: {card: hand where value > 3}, do: {move: card, to: table}}, "
        "wait: {}}",
    ),
}


def table_of(state):
    return tuple(map(tuple, state.zones))


def sight_of(state, seat):
    view = state.view(seat)
    return view["log"], view["zones"], view["actor"]


def all_tables(game, true, seat):
    """For each number of moves, how many deals lead to each table that looks like the true one."""
    layout, players = true.layout, true.layout.players
    lots = [outcome for outcome in true.watch().outcomes if "shuffle" not in outcome]
    again = game.start_watched(players, true.seed, Script(true.seed, true.watch().outcomes))
    sights = [sight_of(again, seat)]
    for move in true.history:
        again.play(move)
        sights.append(sight_of(again, seat))
    found = [Counter() for _ in sights]
    first = game.start(players, true.seed)
    seen = [n for n, zone in enumerate(layout.zones) if zone.sees >> seat & 1]
    for order in permutations(map(layout.piece_key, range(len(layout.pieces)))):
        chance = Script(true.seed, [{"shuffle": list(order)}, *lots])
        state = interpreter.State(true.program, true.seed, chance, layout.names)
        if any(state.zones[zone] != first.zones[zone] for zone in seen):
            continue
        for made, sight in enumerate(sights):
            if sight_of(state, seat) != sight:
                break
            found[made][table_of(state)] += 1
            if made == len(true.history) or true.history[made] not in state.legal:
                break
            state.play(true.history[made])
    return found


def against_enumeration(game, seeds):
    for seed in seeds:
        true, seat = game.start(seed=seed), seed % 2
        states = [state.copy() for state in positions(true, seed, most=9)]
        for state, tables in zip(states, all_tables(game, true, seat), strict=True):
            if not state.over:
                count = 14 * tables.total()
                yield tables, Counter(table_of(state.resample(seat, n)) for n in range(count))


@pytest.mark.sampled(2)
@pytest.mark.parametrize("name", ["tricks", "fish", "eights", *TOLD])
def test_resamples_are_just_the_tables_that_could_be(write, name):
    text = {"tricks": TRICKS, "fish": FISH, "eights": EIGHTS, **TOLD}[name]
    sizes = []
    for tables, resampled in against_enumeration(
        interpreter.load(write("small.yaml", text)), range(8)
    ):
        assert resampled.keys() == tables.keys()
        sizes.append(len(tables))
    assert len(set(sizes)) > 2


def cards_in(state, seat):
    return [piece["name"].split("_of_") for piece in zone(state.view(seat), f"p{seat + 1}.hand")]


def test_a_seat_that_did_not_follow_suit_is_never_given_that_suit():
    checked = 0
    for seed in range(4):
        state = interpreter.load("oh-hell", options={"single_hand": 9}).start(4, seed)
        suits, voids, random = [], set(), Random(seed)
        for _ in range(30):
            seat, move = state.actor, random.choice(state.moves())
            state.play(move)
            if "card" in move.picks:
                suits.append(move.picks["card"].split("_")[-1])
                if suits[-1] != (led := suits[(len(suits) - 1) // 4 * 4]):
                    voids.add((seat, led))
        for number in range(10):
            other = state.resample(number % 4, number)
            for seat, suit in voids:
                assert suit not in [held for _, held in cards_in(other, seat)]
                checked += 1
    assert checked > 100


def test_a_seat_that_asked_for_a_rank_holds_one():
    for seed in range(10):
        state = loaded("go-fish").start(3, seed)
        asker, move = state.actor, state.moves()[0]
        state.play(move)
        for number in range(5):
            other = state.resample((asker + 1) % 3, number)
            assert str(move.picks["wanted"]) in [rank for rank, _ in cards_in(other, asker)]


def test_a_search_for_leaks_does_not_take_what_leaked_as_known():
    steps = f"[{DEAL}, {HIGH}, {{turns: guess}}]"
    guess = "actions: {guess: {pick: {n: 0..count(seat(2).hand where value > 4)}}}"
    assert any(
        "which 'guess' moves" in p.message for p in reported(tiny_game(steps, guess), "leak")
    )
