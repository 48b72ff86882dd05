"""What sets a trigger off, in which order, and where a circle of them stops."""

import pytest

import interpreter

from ..engines.both import FAILS, check_game
from ..helpers import as_an_old_save, log_of, play, reported, source, start, variable

GAME = """
format: 1
name: Triggers
players: 3
components:
  cards:
    start: box
    while_in: [shrine, field]
    list:
      coin: {count: 2}
%s
zones:
  box: {seen_by: all}
  shrine: {seen_by: all}
  wreck: {seen_by: all}
  deck: {seen_by: nobody, refill: wreck}
  field: {each: player, seen_by: all}
  hand: {each: player, seen_by: owner}
terms:
  called(title): box where name is title
actions:
  sink: {do: {move: called(coin), to: wreck}}
  bid: {pick: {amount: 1..3}}
scoring: {points: {none: 0}}
play: [%s]
%s
"""


def text(cards, steps, more=""):
    return GAME % ("".join(f"      {card}\n" for card in cards), ", ".join(steps), more)


def said(state):
    return [line[1:] for line in log_of(state) if line.startswith("!")]


def watcher(name, moment="moved: piece, to: wreck"):
    return f"{name}: {{whenever: {{{moment}, do: {{say: '!{name}'}}}}}}"


def put(name, zone):
    return f"{{move: called({name}), to: {zone}}}"


def test_rules_come_first_then_the_piece_itself_then_those_in_play_from_the_player_to_move():
    cards = [*map(watcher, "abcde"), watcher("idle"), watcher("own", "moved: it")]
    steps = [put("a", "seat(1).field"), put("c", "seat(2).field"), put("b", "seat(2).field")]
    steps += [put("d", "seat(3).field"), put("e", "shrine")]
    steps += [f"{{for: player, in: [seat(2)], do: {put('own', 'wreck')}}}"]
    rule = "rules: {general: {moved: piece, to: wreck, do: {say: '!rule'}}}"
    assert said(start(text(cards, steps, rule))) == ["rule", "own", "e", "c", "b", "d", "a"]


def test_each_piece_of_a_move_sets_it_off_and_a_move_within_a_zone_does_not():
    steps = [put("a", "shrine"), put("coin", "wreck"), "{move: wreck, to: wreck}"]
    assert said(start(text([watcher("a")], steps))) == ["a", "a"]


def test_what_a_trigger_sets_off_comes_before_the_next_and_one_that_has_left_is_skipped():
    first = "first: {whenever: {after: bid, do: {move: shrine where name is second, to: wreck}}}"
    cards = [
        first,
        watcher("second", "after: bid"),
        watcher("third", "after: bid"),
        watcher("inner"),
    ]
    steps = [put(name, "shrine") for name in ("first", "second", "third", "inner")]
    state = play(start(text(cards, [*steps, "{ask: bid, who: seat(1)}"])), "bid 1")
    assert said(state) == ["inner", "third"]


def test_a_trigger_knows_its_holder_the_actor_and_the_picks_and_can_ask():
    card = (
        "spy: {whenever: {after: bid, if: actor is not player, do: "
        "{choose: {more: amount..3}, do: {say: '!{player} tops {actor} with {more}'}}}}"
    )
    state = start(text([card], [put("spy", "seat(2).field"), "{turns: bid}"]))
    play(state, "bid 2")
    assert (state.actor, list(map(str, state.moves()))) == (1, ["choose 2", "choose 3"])
    assert said(play(state.resample(1, 0), "choose 3", "bid 1")) == [
        "Player 2 tops Player 1 with 3"
    ]


def test_a_draw_after_a_refill_is_from_the_deck_and_shows_the_card_that_it_sets_off():
    card = watcher("trap", "moved: it, from: deck, to: hand")
    state = start(text([card], [put("trap", "wreck"), "{draw: 1, from: deck, to: seat(2).hand}"]))
    assert log_of(state)[-2:] == ["Player 2's trap is triggered", "!trap"]


def test_a_trigger_whose_condition_is_a_secret_is_not_announced():
    card = "a: {whenever: {moved: c, to: hand, if: c is coin, do: {set: {luck: 1}}}}"
    more = "variables: {luck: {each: player, seen_by: owner, one_of: [0, 1], start: 0}}"
    steps = [put("a", "seat(2).field"), "{move: box, to: deck}", "{shuffle: deck}"]
    steps += ["{draw: 1, from: deck, to: seat(2).hand}", "{ask: bid, who: seat(1)}"]
    states = [start(text([card, "stone: {count: 2}"], steps, more), seed) for seed in range(8)]
    assert {variable(state.view(1), "luck", 1)["value"] for state in states} == {0, 1}
    assert all(state.view(0) == states[0].view(0) for state in states)
    guesses = (states[0].resample(0, seed).view(1) for seed in range(20))
    assert {variable(view, "luck", 1)["value"] for view in guesses} == {0, 1}


@pytest.mark.parametrize(
    ("ability", "zone", "warning"),
    [
        ("whenever: {after: bid, if: amount > 2, do: {say: Hi}}", "shrine", None),
        ("whenever: {after: bid, if: any(wreck), do: {say: Hi}}", "shrine", "never triggered"),
        ("whenever: {after: bid, do: {say: Hi}}", "wreck", "never triggered"),
        ("gives: {to: box, size: 1}", "shrine", None),
        ("gives: {to: box, size: 1}", "wreck", "never in play"),
    ],
)
def test_an_ability_that_never_works_is_reported(ability, zone, warning):
    rules = text([f"a: {{size: 1, {ability}}}"], [put("a", zone), "{turns: bid}"])
    found = reported(rules.replace("count: 2", "count: 2, size: 0"), "never-fired")
    assert [warning in problem.message for problem in found] == [True] * bool(warning)


@pytest.mark.parametrize(
    ("moment", "steps", "said"),
    [
        ("moved: it, to: wreck", "{say: '!{it.rust}'}", ["!3"]),
        ("moved: it, from: shrine", "{say: '!{it.decay}'}", ["!6"]),
        ("moved: it, to: wreck", "[{add: {it.rust: 1}}, {say: '!{it.rust}'}]", ["!1"]),
        ("moved: it, to: shrine", "{say: '!{it.rust}'}", ["!0"]),
    ],
)
def test_a_trigger_reads_the_variables_that_a_piece_had_as_it_left(moment, steps, said):
    card = f"a: {{whenever: {{{moment}, do: {steps}}}}}"
    more = "variables: {rust: {each: piece, while_in: shrine, start: 0}}\n"
    play = [put("a", "shrine"), "{set: {shrine.rust: 3}}", "{move: shrine, to: wreck}"]
    rules = text([card], play, more).replace("terms:", "terms:\n  card.decay: 2 * rust")
    assert [line for line in log_of(start(rules)) if "!" in line] == said


@pytest.mark.parametrize(("given", "warnings"), [("it, 0", 1), ("first(box), it.rust", 0)])
def test_a_phase_that_is_given_the_piece_is_told_to_come_too_late(given, warnings):
    card = f"a: {{whenever: {{moved: it, to: wreck, do: 'mourn({given})'}}}}"
    more = "variables: {rust: {each: piece, while_in: shrine, start: 0}}\n"
    more += "phases: {'mourn(dead, n)': [{say: '{dead.rust + n}'}]}"
    rules = text([card], [put("a", "shrine"), "{move: shrine, to: wreck}"], more)
    assert len(reported(rules, "wiped")) == warnings


def test_each_of_the_pieces_that_leave_together_is_read_as_it_was():
    more = "variables: {rust: {each: piece, while_in: shrine, start: 0}}\n"
    more += "rules: {tell: {moved: ship, to: wreck, do: {say: '!{ship} {ship.rust}'}}}"
    play = [put("a", "shrine"), "{set: {shrine.rust: 3}}", put("b", "shrine")]
    play += ["{add: {shrine.rust: 1}}", "{move: shrine, to: wreck}", put("c", "wreck")]
    rules = text(["a: {}", "b: {}", "c: {}"], play, more)
    now, old = ([x for x in log_of(s) if "!" in x] for s in (start(rules), as_an_old_save(rules)))
    assert (now, old) == (["!a 4", "!b 1", "!c 0"], ["!a 0", "!b 0", "!c 0"])


def test_a_trigger_before_a_phase_reads_a_piece_as_it_leaves():
    card = "a: {whenever: {before: bury, if: victim is it, do: {say: '!{it.rust}'}}}"
    more = "variables: {rust: {each: piece, while_in: shrine, start: 0}}\n"
    more += "phases: {bury(victim): [{move: victim, to: wreck}]}"
    steps = [put("a", "shrine"), "{add: {shrine.rust: 2}}", "bury(first(shrine))"]
    assert said(start(text([card], steps, more))) == ["2"]


def circle():
    def card(name, source, target):
        moment = f"moved: piece, to: {source}"
        return f"{name}: {{whenever: {{{moment}, do: {{move: piece, to: {target}}}}}}}"

    cards = [
        card("ebb", "wreck", "deck"),
        card("flood", "deck", "wreck"),
        watcher("idle", "after: bid"),
    ]
    steps = [put(name, "shrine") for name in ("ebb", "flood", "idle")]
    return text(cards, [*steps, "{ask: sink, who: seat(1)}"])


def test_triggers_that_feed_each_other_stop_at_the_limit_and_are_named():
    with pytest.raises(interpreter.PlayError) as caught:
        play(start(circle()), "sink")
    (problem,) = caught.value.problems
    assert problem.message == (
        "the triggers of ebb and flood set each other off past the limit of 100 levels"
    )
    assert check_game(interpreter.load(source(circle())).program(), 0, 0) == FAILS


def test_many_triggers_that_can_set_each_other_off_are_not_too_deeply_nested():
    zones = ["wreck", "deck", "box", "field", "hand"]
    cards = [
        f"c{n}: {{whenever: {{moved: piece, to: {zones[n % 5]},"
        f" do: {{move: it, to: {zones[n * 2 % 5]}}}}}}}"
        for n in range(200)
    ]
    steps = [put("c0", "seat(1).field"), put("coin", "wreck")]
    assert "Player 1's c0 is triggered" in log_of(start(text(cards, steps)))


@pytest.mark.parametrize("name", ["gives", "whenever", "while_in", "zone", "host", "face", "out"])
def test_an_older_files_attribute_keeps_its_name(name):
    rules = text([], [f"{{say: '!{{sum(box by {name})}}'}}"])
    assert said(start(rules.replace("count: 2", f"count: 2, {name}: 4"))) == ["8"]


@pytest.mark.parametrize("name", ["zone", "host", "stuck", "out", "as", "new", "tops", "all_pass"])
def test_an_older_files_variable_keeps_its_name(name):
    steps = [f"{{say: '!{{count(box where {name} is 4 and {name} in [4])}}'}}"]
    assert said(start(text([], steps, f"variables: {{{name}: 4}}"))) == ["2"]
