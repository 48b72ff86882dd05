"""A value that rests on a secret is hidden, and is worked out afresh by `resample`."""

from collections import Counter
from random import Random

import pytest

import interpreter
from interpreter.bots.seats import Bots
from interpreter.runtime.core import events

from ..helpers import (
    log_of,
    names_in,
    pack_game,
    play,
    played,
    reported,
    source,
    start,
    tiny_game,
    variable,
    whole_view,
)

WAIT = "{ask: wait, who: seat(1)}"
DEAL = "{shuffle: deck}, {deal: 2, from: deck, to: hand}"
NAMES = """variables:
  out: 0
  pair: {holds: pieces}
  code: {seen_by: nobody, one_of: 0..9}
  cup: {each: player, seen_by: owner, start: 0, one_of: 0..6}
  spy: {seen_by: nobody, holds: player}
  ring: {seen_by: nobody, holds: players}
actions:
  wait: {}
"""


def game(steps, more="", players=2):
    return tiny_game(f"[{steps}]", NAMES + more, players)


def deals(state, seat=0, count=150):
    return [state.resample(seat, seed) for seed in range(count)]


def out_of(state):
    return variable(whole_view(played(state)), "out")["value"]


def held(state, name, owner=None):
    return variable(whole_view(state), name, owner)["value"]


def value_on_top(state):
    return int(names_in(whole_view(state), "deck")[-1][1:])


@pytest.mark.parametrize(
    "steps",
    [
        f"{{let: {{n: top(deck).value}}}}, {WAIT}, {{set: {{out: n}}}}",
        f"{{let: {{n: top(deck).value + 1}}}}, {{let: {{m: n - 1}}}}, {WAIT}, {{set: {{out: m}}}}",
        f"{{let: {{card: top(deck)}}}}, {WAIT}, {{set: {{out: card.value}}}}",
        f"{{for: n, in: 'top(deck, 1).value', do: [{WAIT}, {{set: {{out: n}}}}]}}",
        f"{{for: n, in: reversed(deck.value), do: [{{if: out is 0, then: [{WAIT}, "
        f"{{set: {{out: n}}}}]}}]}}",
        f"{{set: {{code: top(deck).value}}}}, {WAIT}, {{set: {{out: code}}}}",
        f"{{set: {{out: top(deck).value}}}}, {WAIT}",
        "'keep(top(deck).value, 2)'",
    ],
)
def test_a_stored_value_is_worked_out_again_from_the_new_deal(steps):
    keep = (
        f"phases:\n  keep(n, left): [{{if: left > 0, then: 'keep(n, left - 1)', else: {WAIT}}}, "
        f"{{set: {{out: n}}}}]"
    )
    worlds = deals(start(game(f"{{shuffle: deck}}, {steps}", keep)))
    pairs = {(value_on_top(world), out_of(world)) for world in worlds}
    assert pairs == {(n, n) for n in range(1, 7)}


def test_to_see_the_pack_after_a_shuffle_is_not_to_know_what_was_on_top():
    steps = (
        f"{{shuffle: deck}}, {{let: {{n: top(deck).value}}}}, {{shuffle: deck}}, "
        f"{{reveal: deck}}, {WAIT}, {{set: {{out: n}}}}"
    )
    assert set(map(out_of, deals(start(game(steps))))) == {1, 2, 3, 4, 5, 6}


def test_a_value_stays_once_its_source_is_shown():
    steps = (
        f"{{shuffle: deck}}, {{set: {{out: top(deck).value}}}}, {WAIT}, {{draw: 1, from: deck, "
        f"to: table}}, {WAIT}"
    )
    state = start(game(steps))
    assert variable(state.view(0), "out")["hidden"]
    top = value_on_top(state)
    assert variable(play(state, "wait").view(0), "out")["value"] == top
    assert set(map(out_of, deals(state))) == {top}


def test_a_seat_keeps_what_it_worked_out_from_its_own_hand():
    state = start(
        game(f"{DEAL}, {{let: {{n: sum(seat(1).hand by value)}}}}, {WAIT}, {{set: {{out: n}}}}")
    )
    assert set(map(out_of, deals(state, 0))) == {state.scores[0]}
    assert all(out_of(world.copy()) == world.scores[0] for world in deals(state, 1))


def test_a_hand_held_what_has_left_it_and_what_is_left():
    steps = (
        "{move: top(deck), to: seat(1).hand, openly: true}, {shuffle: deck}, "
        "{draw: 1, from: deck, to: seat(1).hand}, {let: {n: sum(seat(1).hand by value)}}, "
        "{draw: 1, from: seat(1).hand, to: seat(1).sleeve}, {shuffle: deck}, "
        f"{WAIT}, {{set: {{out: n}}}}"
    )
    for world in deals(start(game(steps)), seat=1):
        view = whole_view(world)
        cards = names_in(view, "p1.hand") + names_in(view, "p1.sleeve")
        assert out_of(world) == sum(int(card[1:]) for card in cards)


def test_naming_a_piece_does_not_tell_whether_it_is_among_those_drawn():
    steps = (
        "{shuffle: deck}, {draw: 2, from: deck, to: seat(1).hand, as: drawn}, "
        f"{{set: {{pair: '[only(drawn) otherwise first(cards)]'}}}}, {WAIT}"
    )
    states = [start(game(steps), seed) for seed in range(12)]
    assert {"c1" in names_in(whole_view(state), "p1.hand") for state in states} == {True, False}
    assert all(state.view(1) == states[0].view(1) for state in states)


GUESSING = {
    10: "actions:\n  hide: {secret: true, pick: {n: 1..10}, do: [{ask: guess, who: seat(2)}, "
    "{if: guessed is n, score: 1, to: seat(2), as: won}]}\n"
    "  guess: {pick: {m: 1..10}, do: {set: {guessed: m}}}\nplay: [{ask: hide, who: seat(1)}]",
    13: "actions: {guess: {pick: {m: 2..14}, do: {set: {guessed: m}}}}\n"
    "play: [fresh_deck, {let: {n: top(deck).value}}, {ask: guess, who: seat(2)}, "
    "{if: guessed is n, score: 1, to: seat(2), as: won}]",
}


@pytest.mark.parametrize("choices", GUESSING)
def test_the_bot_guesses_no_better_than_chance(choices):
    rules, right = (
        interpreter.load(source(pack_game("variables: {guessed: 0}\n" + GUESSING[choices]))),
        0,
    )
    for seed in range(130):
        state, bots = rules.start(seed=seed), Bots(["random", "search:60"], seed)
        while not state.over:
            state.play(bots.choose(state))
        right += state.scores[1]
    assert 0.3 < right / 130 * choices < 2


def test_a_secret_pick_is_drawn_among_those_that_were_legal():
    hide = (
        f"  hide: {{secret: true, pick: {{n: 1..9 where it mod 3 is 0}}, do: [{WAIT}, "
        f"{{set: {{out: n}}}}]}}"
    )
    state = play(start(game("{ask: hide, who: seat(2)}", hide)), "hide 6")
    assert (set(map(out_of, deals(state, 0))), set(map(out_of, deals(state, 1)))) == (
        {3, 6, 9},
        {6},
    )


def test_a_pick_from_a_hand_that_all_have_seen_is_still_a_secret():
    mark = (
        f"  mark: {{pick: {{card: hand}}, do: [{{reveal: hand}}, {WAIT}, "
        f"{{set: {{out: card.value}}}}]}}"
    )
    state = play(
        start(game("{deal: 2, from: deck, to: hand}, {ask: mark, who: seat(2)}", mark)), "mark c3"
    )
    assert "Player 2: mark 1 hidden card" in log_of(state)
    assert set(map(out_of, deals(state))) == {3, 4}


def test_a_pick_that_is_laid_face_down_is_whatever_is_dealt_there():
    lay = (
        f"  lay: {{pick: {{card: hand}}, do: [{{move: card, to: sleeve}}, {WAIT}, "
        f"{{set: {{out: card.value}}}}]}}"
    )
    state = played(start(game(f"{DEAL}, {{ask: lay, who: seat(2)}}", lay)), most=1)
    pairs = {(names_in(whole_view(world), "p2.sleeve")[0], out_of(world)) for world in deals(state)}
    assert len(pairs) == 4
    assert all(name == f"c{value}" for name, value in pairs)


def test_a_lot_for_a_hidden_variable_is_secret():
    state = start(game(f"{{lot: players except seat(1), as: spy}}, {WAIT}", players=4))
    assert log_of(state) == ["The lot is drawn in secret"]
    assert {held(world, "spy") for world in deals(state)} == {"p2", "p3", "p4"}


def test_a_hidden_list_of_players_gets_no_repeats():
    steps = (
        f"{{repeat: 2, do: [{{lot: players except ring, as: spy}}, {{add: {{ring: spy}}}}]}}, "
        f"{WAIT}"
    )
    rings = Counter(tuple(held(world, "ring")) for world in deals(start(game(steps, players=3))))
    assert sorted(rings) == [(f"p{a}", f"p{b}") for a in (1, 2, 3) for b in (1, 2, 3) if a != b]


@pytest.mark.parametrize(
    ("steps", "values"),
    [
        ("{roll: die, as: cup}", {1, 2, 3, 4, 5, 6}),
        ("{roll: die, as: cup}, {reset: cup}", {0}),
        ("{set: {cup: 4}}", {4}),
        ("{roll: die, as: cup}, {set: {cup: cup mod 2}}", {0, 1}),
        ("{if: top(deck).value > 3, set: {cup: 1}}", {1}),  # as the seat's own cup shows
    ],
)
def test_a_hidden_variable_takes_only_values_that_it_could_hold(steps, values):
    state = start(game(f"{{shuffle: deck}}, {{for: player, in: players, do: [{steps}]}}, {WAIT}"))
    assert {held(world, "cup", 1) for world in deals(state)} == values


@pytest.mark.parametrize(
    "step",
    [
        "{if: top(deck).value > 3, set: {code: 1}}",
        "{if: top(deck).value > 3, then: {set: {code: 1}}, else: {set: {code: 2}}}",
        "{for: card, in: 'top(deck, 2) where value > 3', do: {add: {code: 1}}}",
        "perhaps",
        "{lot: players, as: spy}, {set: {spy.cup: 1}}",
    ],
)
def test_a_hidden_step_under_a_secret_condition_does_not_show_in_a_resample(step):
    perhaps = "phases: {perhaps: [{if: top(deck).value > 3, end: perhaps}, {set: {code: 1}}]}"
    rules = interpreter.load(source(game(f"{{shuffle: deck}}, {step}, {WAIT}", perhaps, players=3)))
    states = [
        state
        for seed in range(12)
        if (state := rules.start(seed=seed)) and held(state, "cup", 0) == 0
    ]
    assert len({str(state.slots) for state in states}) > 1
    assert len({str([state.view(0), state.resample(0, 1).slots]) for state in states}) == 1


JOKERS = "components: {jokers: {start: deck, list: {joker: {count: 20}}}}\n"
HANDS = "fresh_deck, {deal: 8, from: deck, to: hand}"


@pytest.mark.parametrize(
    "value",
    [
        "count(hand except jokers)",
        "count(hand where it is jokers)",
        "count(hand where it in cards)",
        "count(distinct(hand + jokers))",
        "hand is first(cards, 8)",
        "same_order(hand, first(cards, 8))",
        "first(hand) is first(cards)",
        "count(cards where holder is player)",
    ],
)
def test_a_count_that_rests_on_a_secret_is_withheld_from_a_message(value):
    text = pack_game(
        f"{JOKERS}play: [{HANDS}, {{for: player, in: [seat(1)], do: {{say: '{{{value}}}'}}}}]"
    )
    assert log_of(start(text), 1)[-1] == "(hidden)"
    assert len(reported(text, "leak")) == 1


def test_a_list_of_pieces_whose_length_is_a_secret_is_withheld():
    text = pack_game(
        f"variables: {{marked: {{holds: pieces}}}}\nactions: {{wait: {{}}}}\n"
        f"play: [{HANDS}, {{set: {{marked: seat(1).hand where suit is hearts}}}}, {WAIT}]"
    )
    state = start(text)
    assert [variable(state.view(seat), "marked")["hidden"] for seat in (0, 1)] == [False, True]
    assert variable(state.view(1), "marked")["value"] is None
    assert len(reported(text, "leak")) == 1
    for world in deals(state, 1, 20):
        hand = names_in(whole_view(world), "p1.hand")
        assert held(world, "marked") == [name for name in hand if name.endswith("hearts")]


def test_points_that_rest_on_a_withheld_variable_are_withheld_too():
    text = pack_game(
        "variables: {n: 0}\nactions: {wait: {}}\nscoring: {points: {worth: n}}\n"
        f"play: [fresh_deck, {{set: {{n: top(deck).value}}}}, {WAIT}]"
    )
    assert start(text).view(0)["seats"][0]["points"] == {}


def test_a_secret_number_of_pieces_is_left_out_of_the_log_and_warned_of():
    hide = (
        "  hide: {secret: true, pick: {n: 1..3}, do: [{draw: n, from: deck, "
        "to: seat(1).sleeve}, {move: seat(1).sleeve, to: deck}]}"
    )
    text = game("{ask: hide, who: seat(2)}", hide)
    state = play(start(text), "hide 3")
    assert state.view(None)["log"][1] == "Something hidden goes from the deck to Player 1's sleeve"
    assert len(reported(text, "leak")) == 1


@pytest.mark.parametrize(
    "steps",
    [
        "{move: seat(1).hand where value > 3, to: deck}",
        "{move: first(cards), to: deck}",
        "{lot: players, as: spy}, {move: top(deck), to: spy.hand}",
        "{lot: players, as: spy}, {reveal: top(deck), to: spy}",
        "{roll: die, times: top(deck).value, as: faces}",
        "{set: {pair: top(deck) + top(deck)}}",
    ],
)
def test_a_step_that_cannot_help_showing_a_secret_is_warned_of(steps):
    assert len(reported(game(f"{DEAL}, {steps}"), "leak")) == 1


@pytest.mark.parametrize(
    "steps",
    [
        "{set: {boss: 'highest(players where seat is 1 by sum(hand by value))'}}",
        "{set: {out: count(seat(1).hand) + count(deck except top(deck))}}",
        "{move: cards, to: deck}",
        "{move: deck except top(deck), to: seat(1).sleeve}",
        "{ask: keep_one, who: seat(1)}",
        "{ask: lay, who: seat(1)}",
        "{let: {best: highest(seat(1).hand by value)}}, {move: best, to: table}, "
        "{set: {out: best.value}}",
        "{let: {n: top(deck).value mod 2}, openly: true}, {draw: n, from: deck, to: seat(1).hand}",
        "{set: {out: first(cards).value}}",
        "{lot: players, as: spy}, {say: 'It is you', to: spy}",
    ],
)
def test_what_gives_nothing_away_gets_no_warning(steps):
    more = (
        "  keep_one: {pick: {card: hand}, do: [{move: hand except card, to: sleeve}, "
        "{say: '{count(hand except card)}'}]}\n"
        "  lay: {pick: {card: hand}, do: [{set: {out: card.value}}, {move: card, to: table}]}\n"
    )
    text = game(f"{DEAL}, {steps}", more).replace(
        "  out: 0\n", "  out: 0\n  boss: {holds: player}\n"
    )
    assert reported(text, "leak") == []


@pytest.mark.parametrize(
    ("shown", "line"),
    [
        ("bottom(deck)", "The bottom card of the deck is shown: c6"),
        ("top(deck, 2)", "The top 2 cards of the deck are shown: c3 and c4"),
        ("item(deck, 2)", "Card 3 from the top of the deck is shown: c5"),
        ("seat(2).hand", "Player 2's hand is shown: c2"),
    ],
)
def test_a_reveal_says_which_card_and_where(shown, line):
    assert (
        log_of(start(game(f"{{deal: 1, from: deck, to: hand}}, {{reveal: '{shown}'}}")))[-1] == line
    )


def test_one_card_of_a_hand_is_not_the_hand():
    state = start(
        game(
            "{deal: 2, from: deck, to: hand}, {reveal: first(seat(2).hand), to: seat(1)}", players=3
        )
    )
    assert log_of(state, 0)[-1] == "1 card in Player 2's hand is shown to Player 1: c3"
    assert log_of(state, 2)[-1] == "1 card in Player 2's hand is shown to Player 1"


def test_the_terminal_shows_where_a_known_card_lies_in_a_pile(cli, write):
    path = write(
        "tiny.yaml", game(f"{{reveal: bottom(deck)}}, {{reveal: 'item(deck, 4)'}}, {WAIT}")
    )
    output = cli("play", path, "--seats", "human,random", typed="quit\n").output
    assert "from the top: 2 hidden cards, c3 (value 3), 2 hidden cards, c6" in output


def test_a_card_that_is_played_face_up_with_others_is_named():
    beat = (
        "  beat: {label: 'beat it with {card}', pick: {card: hand}, do: {move: table + card, "
        "to: table}}"
    )
    state = start(
        game(
            "{deal: 1, from: deck, to: hand}, {draw: 1, from: deck, to: table}, {ask: beat, "
            "who: seat(2)}",
            beat,
        )
    )
    assert "Player 2: beat it with c2" in log_of(played(state))


def test_events_say_who_may_see_what():
    state = start(game("{draw: 1, from: deck, to: seat(1).hand}"))
    (moved,) = state.watch().history.events
    assert isinstance(moved, events.Moved)
    assert (moved.pieces, moved.seen) == ((0,), ((0, state.layout.mask([0])),))


STEAL = "  steal: {pick: {card: seat(2).hand}, do: {move: card, to: table}}"


def test_a_turn_names_no_piece_that_its_seat_cannot_see():
    rules, taken = (
        interpreter.load(source(game(f"{DEAL}, {{ask: steal, who: seat(1)}}", STEAL))),
        set(),
    )
    for seed in range(20):
        state = rules.start(seed=seed)
        turn = interpreter.Turn(state, Random(1))
        assert [str(move) for move in turn.moves] == [
            f"steal hidden card {n} of Player 2's hand" for n in (1, 2)
        ]
        assert [move.picks for move in turn.moves] == [
            {"card": f"hidden p2.hand {n}"} for n in (1, 2)
        ]
        world = turn.resample(1)
        assert [move.picks["card"] for move in world.moves()] == names_in(
            whole_view(world), "p2.hand"
        )
        world.play(turn.moves[0])
        lowest = names_in(whole_view(state), "p2.hand")[0]
        state.play(turn.moves[0])
        taken.add(names_in(state.view(0), "table") == [lowest])
    assert taken == {True, False}


def test_a_resample_offers_blind_only_what_the_rules_would():
    steal = STEAL.replace("seat(2).hand", "deck where value is 1")
    rules = interpreter.load(source(game("{shuffle: deck}, {ask: steal, who: seat(1)}", steal)))
    one, other = rules.start(seed=1), rules.start(seed=2)
    assert one.zones[0].index(0) != other.zones[0].index(0)
    assert [world.zones for world in deals(one)] == [world.zones for world in deals(other)]
    assert {move.picks["card"] for world in deals(one) for move in world.moves()} == {"c1"}


def test_a_bot_can_pick_blind():
    state = start(game(f"{DEAL}, {{ask: steal, who: seat(1)}}", STEAL))
    assert Bots(["search:20", "random"], 1).choose(state) in state.moves()


@pytest.mark.parametrize(
    "steps",
    [
        "{repeat: 500, do: {set: {code: (code + top(deck).value) mod 10}}}",
        "{set: {a: 'top(deck, 2)', b: 'top(deck, 2)'}}, {repeat: 40, "
        "do: {set: {a: 'first(a + b, 2)', b: 'first(b + a, 2)'}}}, {move: a, "
        "to: seat(2).hand}",
    ],
)
def test_a_long_chain_of_secrets_stays_secret_and_is_quick_to_follow(steps):
    text = game(f"{{shuffle: deck}}, {steps}, {WAIT}").replace(
        "  out: 0\n", "  a: {holds: pieces}\n  b: {holds: pieces}\n"
    )
    one, other = (start(text, seed) for seed in (1, 2))
    assert one.zones != other.zones
    assert (one.view(0), one.resample(0, 1).slots) == (other.view(0), other.resample(0, 1).slots)


def test_messages_have_a_budget_of_their_own():
    say = "{say: '{sum(1..999 by sum(1..999 by it + count(table)))}'}"
    problems = reported(game(f"{{repeat: 9999, do: {say}}}"), "limit")
    assert {problem.severity for problem in problems} == {"warning"}


@pytest.mark.parametrize(
    "giving",
    [
        "{set: {spy.cup: 1}}",
        "{for: player, in: players, do: {if: player is spy, set: {cup: 1}}}",
        "{for: player, in: players, do: {if: player is spy, then: {set: {cup: 1}}, "
        "else: {set: {cup: 0}}}}",
        "{for: player, in: players, do: {set: {cup: if player is spy then 1 else 0}}}",
    ],
)
def test_a_role_that_is_dealt_by_lot_goes_to_one_player_in_every_resample(giving):
    state = start(game(f"{{lot: players, as: spy}}, {giving}, {WAIT}", players=4))
    spy = int(held(state, "spy")[1]) - 1
    for seat in range(4):
        roles = {
            (held(world, "spy"), *(held(world, "cup", owner) for owner in range(4)))
            for world in deals(state, seat, 40)
        }
        suspects = [spy] if seat == spy else [other for other in range(4) if other != seat]
        assert roles == {(f"p{n + 1}", *(int(n == m) for m in range(4))) for n in suspects}


@pytest.mark.parametrize("more", range(4))
def test_moves_that_rest_on_a_secret_are_found_in_a_game_of_any_length(more):
    steps = f"{{shuffle: deck}}, {{turns: [peek, wait]}}, {{repeat: {more}, do: {{turns: wait}}}}"
    assert len(reported(game(steps, "  peek: {when: top(deck).value > 3}"), "leak")) == 1


def test_a_new_deal_does_not_tell_where_a_card_lies_that_a_rule_named():
    def dealt(seed):
        play = (
            "[{shuffle: deck}, {draw: 3, from: deck, to: seat(2).hand},"
            " {set: {best: highest(cards + seat(2).hand by value)}, openly: true}, {turns: go}]"
        )
        state = start(tiny_game(play, "variables: {best: {holds: piece}}\nactions: {go: {}}"), seed)
        return state.at[5], [state.resample(0, deal).slots[0] for deal in range(8)]

    by_zone_of_the_six = dict(map(dealt, range(8)))
    in_deck, in_hand = by_zone_of_the_six.values()
    assert in_deck == in_hand


def test_where_a_secret_pick_lies_does_not_tell_whether_it_is_a_card_that_was_shown():
    def told(index):
        play = (
            "[{shuffle: deck}, {draw: 2, from: deck, to: seat(2).hand},"
            " {reveal: first(seat(2).hand)}, {ask: point, who: seat(2)}, {turns: go}]"
        )
        point = (
            "point: {pick: {card: hand}, secret: true,"
            " do: {say: 'With {(card otherwise first(cards)).holder}'}}"
        )
        state = start(tiny_game(play, f"actions:\n  go: {{}}\n  {point}"))
        state.play(state.moves()[index])
        return state.view(0)["log"][-1]

    assert told(0) == told(1)


@pytest.mark.parametrize(
    "test", ["any(cards_held where value is 3)", "all(cards_held where value is not 3)"]
)
def test_a_search_that_stops_at_a_known_card_does_not_tell_that_none_is_lower(test):
    def seen(other):
        play = (
            f"[{{move: deck where value is {other}, to: seat(2).hand}}, {{shuffle: deck}},"
            " {move: deck where value is 3, to: seat(2).hand, openly: true},"
            f" {{set: {{found: '{test}'}}}}, {{turns: go}}]"
        )
        more = "variables: {found: false}\nterms: {cards_held: seat(2).hand}\nactions: {go: {}}"
        return variable(start(tiny_game(play, more)).view(0), "found")

    assert seen(other=1) == seen(other=5)


@pytest.mark.parametrize("zone", ["seat(2).hand", "deck"])
def test_cards_that_are_named_and_shown_to_another_are_not_told_in_their_order(zone):
    def told(*values):
        laid = [
            f"{{move: cards where value is {v}, to: {to}}}"
            for v, to in zip(values, places, strict=True)
        ]
        play = (
            f"[{', '.join(laid)}, {{reveal: 'cards where value < 3', to: seat(2)}}, {{turns: go}}]"
        )
        return [
            line for line in log_of(start(tiny_game(play, "actions: {go: {}}"))) if "shown" in line
        ]

    places = [zone, "deck", "deck"]
    assert told(1, 2, 3) == told(2, 1, 3) != []


DAMAGED = "go cutter (damage 2)"


@pytest.mark.parametrize(
    ("actions", "told"),
    [
        ("go: {pick: {ship: hand + field}}", DAMAGED),
        (
            "go: {pick: {ship: 'if any(hand where guns > 1) then field else first(field, 1)'}}",
            DAMAGED,
        ),
        ("go: {label: fire}\n  wait: {label: fire, when: any(hand where guns > 1)}", "fire"),
    ],
)
def test_the_words_of_a_move_do_not_tell_rivals_what_else_was_legal(actions, told):
    def last_line(held):
        offered = "[go, wait]" if "wait" in actions else "go"
        state = start(
            "format: 1\nname: Fleet\nplayers: 2\ncomponents:\n"
            "  ships: {start: deck, list: {cutter: {count: 3, guns: 1}, sloop: {guns: 2}}}\n"
            "zones:\n  deck: {seen_by: nobody}\n  field: {seen_by: all}\n"
            "  hand: {each: player, seen_by: owner}\n"
            f"variables: {{damage: {{each: piece, start: 0}}}}\nactions:\n  {actions}\n"
            "scoring: {points: {none: 0}}\n"
            "play: [{move: 'first(ships, 2)', to: field}, {add: {first(field).damage: 2}},"
            f" {{move: first(deck where guns is {held}), to: seat(1).hand}},"
            f" {{ask: {offered}, who: seat(1)}}]"
        )
        state.watch()
        state.play(next(move for move in state.moves() if move.pieces() in ([], [0])))
        return next(line for line in log_of(state, 1) if line.startswith("Player 1: "))

    assert last_line(1) == last_line(2) == f"Player 1: {told}"
