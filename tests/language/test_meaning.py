"""What is accepted does what it reads as, or the author is told. Values are worked by hand."""

from math import comb

import pytest

import interpreter
from interpreter.runtime.presenting.move_builder import MoveBuilder

from ..helpers import (
    as_an_old_save,
    log_of,
    names_in,
    pack_game,
    play,
    played,
    reported,
    source,
    start,
    tiny_game,
)

COINS = """format: 1
name: Coins
players: 2
components: {coins: {start: purse, each: player, list: {coin: {count: 20}}}}
zones: {purse: {each: player, seen_by: owner}, bank: {seen_by: all}}
scoring: {points: {left: count(purse)}}
"""
SHIPS = """format: 1
name: Ships
players: 2
components: {ships: {start: field, list: {cutter: {count: 3}}}}
zones: {field: {seen_by: all}, port: {each: player, seen_by: all}}
scoring: {points: {home: count(port)}}
"""


def moves(state):
    return [str(move) for move in state.moves()]


def said(expression, declarations=""):
    return log_of(start(pack_game(f"play: [{{say: '{{{expression}}}'}}]\n{declarations}")))[-1]


def test_tenths_add_up_exactly_so_the_win_is_shared():
    steps = [(0.1, 1), (0.2, 1), (0.3, 2)]
    state = start(
        pack_game(
            "play:\n" + "".join(f"- {{score: {n}, to: seat({s}), as: won}}\n" for n, s in steps)
        )
    )
    assert (state.winners, state.scores) == ([0, 1], [0.3, 0.3])
    assert type(state.view(0)["seats"][0]["score"]) is float


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("round_up(50 * 1.1)", "55"),
        ("round_down(100 * 0.29)", "29"),
        ("0.1 + 0.2 is 0.3", "yes"),
        ("round_down(1 / 49 * 49)", "1"),
        ("1 / 3 + 1 / 3 + 1 / 3 is 1", "yes"),
        ("-7 mod 3", "2"),
        ("7 mod -3", "-2"),
        ("5.5 mod 2", "1.5"),
        ("sum(each(1..10 by 0.1)) is 1", "yes"),
        ("rate * 3 is 0.3", "yes"),
        ("count(1..(0.1 * 30))", "3"),
    ],
)
def test_numbers_are_exact(expression, value):
    assert said(expression, "options: {rate: 0.1}") == value


def test_a_number_that_is_halved_for_ever_stays_small():
    state = start(pack_game("variables: {n: 1}\nplay: [{repeat: 5000, do: {set: {n: n * 2 / 3}}}]"))
    assert state.slots[0].denominator <= 10**18


def test_a_fraction_that_is_picked_is_a_float_for_programs():
    state = start(pack_game("actions: {bet: {pick: {n: [0.5, 1]}}}\nplay: {turns: bet}"))
    assert [(move.picks, str(move)) for move in state.moves()] == [
        ({"n": 0.5}, "bet 0.5"),
        ({"n": 1}, "bet 1"),
    ]


@pytest.mark.parametrize(
    "steps",
    [
        "[{roll: die, as: n}, {if: n < 4, roll: die, as: n}, {say: '{n}'}]",
        "[{let: {n: 0}}, {for: m, in: 1..4, do: {let: {n: n + m}}}, {say: '{n}'}]",
        "[{let: {n: 0}}, {repeat: 2, do: [{let: {n: n + 1}}, {say: '{n}'}]}]",
    ],
)
def test_a_name_that_is_given_again_inside_a_step_is_warned_of(steps):
    (problem,) = reported(tiny_game(steps))
    assert (problem.code, "variable" in problem.hint) == ("hidden-name", True)


@pytest.mark.parametrize(
    ("steps", "more"),
    [
        ("{let: {spare: 1}}", ""),
        ("{if: true, roll: die, as: spare}", ""),
        ("{for: spare, in: 1..2, do: {shuffle: deck}}", ""),
        ("go(1)", "phases: {go(spare): [{shuffle: deck}]}"),
        ("{say: '{two(1)}'}", "terms: {two(spare): 2}"),
    ],
)
def test_a_name_that_nothing_reads_is_warned_of(steps, more):
    assert "nothing reads 'spare'" in [
        p.message for p in reported(tiny_game(steps, more), "unused")
    ]


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("play: [{rank: players, by: seat, places: 1, as: x}]", "places"),
        ("play: [{for: player, in: players, do: {shuffle: hand}}]", "shuffle"),
        ("play: [{say: Hello, openly: true}]", "openly"),
        ("play: [{turns: go, else: {say: Stuck}}]\nphases: {go: [fresh_deck]}", "else"),
        ("play: [go]\nphases: {go: [{end: go, with_rules: true}]}", "with_rules"),
        ("play: [{turns: go}]\nactions: {go: {secret: true}}", "secret"),
        ("play: fresh_deck\nzones: {deck: {refill: cards}}", "refill"),
        ("play: fresh_deck\nzones: {deck: {may_run_out: true}}", "may_run_out"),
        ("play: fresh_deck\nzones: {deck: {in_middle: true}}", "in_middle"),
        ("play: fresh_deck\nzones: {deck: {columns: 2, layout: row}}", "layout"),
        ("play: fresh_deck\noptions: {n: {default: 1, one_of: [1, 9], max: 3}}", "max"),
        ("play: fresh_deck\ncomponents: {die: {faces: 1..6, copies: 5}}", "copies"),
    ],
)
def test_a_key_that_has_no_effect_is_warned_of(text, key):
    (problem,) = reported(pack_game(text), "no-effect")
    assert problem.message.startswith(f"'{key}' has no effect")


def test_a_step_after_an_end_is_warned_of():
    assert len(reported(tiny_game("[{end: game}, {say: Never}]"), "unreachable")) == 1


def test_the_rules_after_play_run_when_a_step_ends_the_game():
    text = pack_game(
        "actions: {stop: {do: {end: game}}}\nplay: [{turns: stop}, {say: Never}]\n"
        "rules: {bonus: {after: play, do: {score: 5, to: seat(1), as: won}}}"
    )
    assert played(start(text)).scores == [5, 0]


@pytest.mark.parametrize(("more", "log"), [("", []), (", with_rules: true", ["After"])])
def test_ending_a_turn_skips_the_actions_rules_unless_it_says_otherwise(more, log):
    text = pack_game(
        f"actions: {{go: {{do: {{end: turn{more}}}}}}}\nplay: {{turns: own}}\n"
        "phases: {own: [{ask: go}, {say: Never}]}\nrules: {r: {after: go, do: {say: After}}}",
        players=1,
    )
    assert log_of(played(start(text))) == ["Player 1: go", *log]


@pytest.mark.parametrize(
    "zone", ["seat(1).hand", "held", "player.held", "if any(deck) then hand else deck"]
)
def test_a_let_of_a_zone_names_the_pieces_that_lie_there_now(zone):
    steps = (
        f"[{{let: {{kept: '{zone}'}}}}, {{move: hand, to: deck}}, {{score: count(kept), as: won}}]"
    )
    text = (
        f"terms: {{player.held: hand}}\nplay:\n- {{deal: 3, from: deck, to: hand}}\n"
        f"- {{for: player, in: [seat(1)], do: {steps}}}"
    )
    assert start(pack_game(text)).scores == [3, 0]


def test_a_let_that_is_used_as_a_place_names_the_zone_itself():
    text = pack_game(
        "zones: {heap: {count: 2, seen_by: all}}\nplay:\n- let: {pile: last(heap)}\n"
        "- {draw: 2, from: deck, to: pile}\n- {score: count(pile), to: seat(1), as: won}"
    )
    assert start(text).scores == [2, 0]


def test_a_zone_is_refilled_however_a_draw_names_it():
    text = pack_game(
        "zones:\n  deck: {refill: used}\n  spare: {seen_by: nobody, may_run_out: true}\n"
        "  used: {seen_by: all}\n  hand: {each: player, seen_by: owner}\n"
        "play:\n- {move: deck, to: used}\n"
        "- {draw: 1, from: if any(spare) then spare else deck, to: seat(1).hand}\n"
        "- {draw: 1, from: if any(used) then deck else spare, to: seat(1).hand}"
    )
    assert [len(zone["pieces"]) for zone in start(text).view(0)["zones"]] == [51, 0, 0, 1, 0]


@pytest.mark.parametrize("copies", [1, 5])
def test_pieces_move_in_the_order_first_listed_however_many_there_are(copies):
    text = pack_game(
        f"components: {{cards: {{copies: {copies}}}}}\n"
        "play: [{move: top(deck) + bottom(deck) + top(deck), to: table}]"
    )
    assert names_in(start(text).view(0), "table") == ["2_of_clubs", "ace_of_hearts"]


MARKET = (
    "zones: {market: {seen_by: all, columns: 2}, hand: {each: player, seen_by: all}}\n"
    "actions: {take: {pick: {card: market}, do: {TEST move: card, to: hand}}}\n"
    "play: [{draw: 4, from: deck, to: market}, {turns: take, together: true}]"
)


@pytest.mark.parametrize(
    ("test", "places", "hands"),
    [
        ("", (1, 4), [["2_of_clubs"], ["5_of_clubs"]]),
        ("", (1, 2), [["2_of_clubs"], ["3_of_clubs"]]),
        ("", (2, 2), [[], ["3_of_clubs"]]),
        ("if: card in market, ", (2, 2), [["3_of_clubs"], []]),
    ],
)
def test_picks_taken_together_are_of_the_pieces_that_lay_there_then(test, places, hands):
    state = start(pack_game(MARKET.replace("TEST ", test)))
    view = play(state, *(f"take place {n} of the market" for n in places)).view(0)
    assert [names_in(view, "p1.hand"), names_in(view, "p2.hand")] == hands


def test_a_clash_of_picks_is_warned_of_unless_the_rules_settle_it():
    assert len(reported(pack_game(MARKET.replace("TEST ", "")), "clash")) == 1
    assert reported(pack_game(MARKET.replace("TEST", "if: card in market,")), "clash") == []


def test_two_who_pick_identical_pieces_together_get_one_each():
    text = (
        "actions: {take: {pick: {ship: field}, do: {move: ship, to: port}}}\n"
        "play: {turns: take, together: true}"
    )
    assert played(start(SHIPS + text)).scores == [1, 1]


def test_a_number_that_is_listed_twice_can_be_picked_twice():
    text = "actions: {keep: {pick: {kept: {from: '[4, 4, 4, 6]', count: 2}}}}\nplay: {turns: keep}"
    assert moves(start(pack_game(text))) == ["keep 4 and 4", "keep 4 and 6"]


def test_identical_pieces_that_a_variable_tells_apart_are_worded_apart():
    state = start(
        SHIPS + "variables: {damaged: {holds: pieces}}\n"
        "actions: {shoot: {pick: {ship: field}, do: {if: ship in damaged, say: Sunk}}}\n"
        "play: [{add: {damaged: last(field)}}, {turns: shoot}]"
    )
    assert moves(state) == ["shoot cutter", "shoot cutter (damaged)"]
    builder = MoveBuilder(state)
    assert list(map(builder.label, builder.choices())) == ["cutter", "cutter (damaged)"]
    assert log_of(play(state, "shoot cutter (damaged)")) == [
        "Player 1: shoot cutter (damaged)",
        "Sunk",
    ]


def test_a_later_pick_may_be_the_same_piece_or_another_like_it():
    text = (
        "actions: {aim: {label: '{gun} at {ship}', pick: {gun: field, ship: field}}}\n"
        "play: {turns: aim}"
    )
    assert moves(start(SHIPS + text)) == ["cutter at cutter (the gun)", "cutter at cutter"]


def test_identical_pieces_are_merged_before_the_moves_are_counted():
    text = (
        "actions: {pay: {pick: {c: {from: purse, count: 7}}, do: {move: c, to: bank}}}\n"
        "play: {turns: pay}"
    )
    state = start(COINS + text)
    assert len(state.moves()) == 1
    assert played(state).scores == [13, 13]


def test_where_is_applied_before_the_moves_are_counted():
    state = start(
        pack_game(
            "actions: {go: {pick: {c: {from: hand, count: 5, where: same(c by suit)}}}}\n"
            "play: [{deal: 26, from: deck, to: hand}, {turns: go}]"
        )
    )
    assert len(state.moves()) == 2 * comb(13, 5)


def test_asking_whether_a_player_is_in_their_own_team_is_warned_of():
    text = "play: {for: player, in: players, do: {score: count(players where it in team), as: won}}"
    (problem,) = reported(pack_game(text))
    assert problem.code == "hidden-name"
    assert problem.hint == "Say whose is meant, as in 'player.team'."
    assert reported(pack_game(text.replace("in team", "in player.team"))) == []


@pytest.mark.parametrize(
    ("use", "now", "in_an_old_save"),
    [
        ("count(players where broke)", 1, 0),
        ("count(players where broke and chips < 9)", 1, 0),
        ("sum(players by purse)", 3, 6),
        ("count(players where chips < purse)", 1, 1),
        ("count(players where any(others where broke))", 1, 0),
    ],
)
def test_a_plain_term_is_asked_of_each_player_unless_they_are_measured_against_it(
    use, now, in_an_old_save
):
    text = pack_game(
        "variables: {chips: {each: player, start: 0}}\nterms: {broke: chips is 0, purse: chips}\n"
        "play:\n  for: player\n  in: [seat(1)]\n"
        f"  do: [{{set: {{chips: 3}}}}, {{score: {use}, as: won}}]"
    )
    assert (start(text).scores[0], as_an_old_save(text).scores[0]) == (now, in_an_old_save)


def test_a_plain_term_is_asked_of_each_player_where_it_is_nobodys_turn():
    text = "variables: {chips: {each: player, start: 0}}\nterms: {broke: chips is 0}\n"
    text += "play: [{set: {seat(1).chips: 3}}, {score: 1, to: players where broke, as: won}]"
    assert start(pack_game(text)).scores == [0, 1]


@pytest.mark.parametrize(("test", "warnings"), [("chips > mine", 0), ("debt < mine", 1)])
def test_a_plain_term_that_may_be_meant_either_way_is_warned_of(test, warnings):
    text = "variables: {chips: {each: player, start: 0}, debt: {each: player, start: 0}}\n"
    text += "terms: {mine: chips}\nplay: {turns: go}\n"
    text += f"actions: {{go: {{do: {{score: count(others where {test}), as: won}}}}}}"
    assert len(reported(pack_game(text), "plain-term")) == warnings


def test_a_reset_in_a_loop_over_players_is_for_that_player(cli, write):
    text = pack_game(
        "variables: {n: {each: player, start: 0}}\nplay:\n"
        "  - {for: player, in: players, do: {set: {n: 3 * seat}}}\n"
        "  - {for: player, in: players, do: {if: n > 5, reset: n}}\n"
        "  - {for: player, in: players, do: {score: n, as: won}}"
    )
    assert (start(text).scores, as_an_old_save(text).scores) == ([3, 0], [0, 0])
    assert "reset their n" in cli("show", write("game.yaml", text)).output


@pytest.mark.parametrize("openly", ["true", "false"])
def test_a_ranking_tells_hidden_figures_only_openly(openly):
    rank = f"{{rank: players, by: sum(hand by value), as: order, openly: {openly}}}"
    state = start(pack_game(f"play: [fresh_deck, {{deal: 2, from: deck, to: hand}}, {rank}]"))
    assert [line.endswith("(hidden)") for line in log_of(state, 1)[-2:]] == [openly == "false"] * 2


@pytest.mark.parametrize(
    ("variables", "change"),
    [
        ("{mood: {one_of: [calm, stormy]}, wind: {one_of: [north, south], start: north}}", "wind"),
        ("{mood: {one_of: [calm, stormy]}, wind: {one_of: [calm, south], start: south}}", "wind"),
        ("{mood: {one_of: 1..3}}", "count(deck)"),
        ("{mood: {holds: suit}}", "first(cards).rank"),
    ],
)
def test_a_value_outside_one_of_is_reported(variables, change):
    text = f"variables: {variables}\nplay: [{{set: {{mood: {change}}}}}, {{reset: mood}}]"
    assert len(reported(pack_game(text), "one-of")) == 1


def test_else_runs_for_a_player_who_cannot_move_in_a_phase():
    text = pack_game(
        "actions: {go: {when: seat is 1, do: {score: 1, as: won}}}\n"
        "phases: {own: [{ask: go}, {score: 10, as: won}]}\n"
        "play: {turns: own, else: {score: -1, as: won}}"
    )
    assert played(start(text)).scores == [11, -1]
    assert reported(text) == []


def test_as_gives_a_new_name_where_a_let_hides_the_variable():
    steps = "[{let: {n: 9}}, {roll: die, as: n}, {say: '{n < 7}'}]"
    state = start(tiny_game(steps, "variables: {n: 0}"))
    assert (log_of(state)[-1], state.view(0)["variables"][0]["value"]) == ("yes", 0)


@pytest.mark.parametrize(
    "text",
    [
        "phases: {trade(rival): [{swap: [rival.hand, deck]}]}\nplay: fresh_deck",
        "terms: {more(some): some + table is deck}\nplay: fresh_deck",
        "options: {bonus: false}\nplay: [{let: {card: top(table)}}, "
        "{score: if bonus then card.value else 1, to: players, as: won}]",
        "zones: {heap: {count: 2, seen_by: all}}\n"
        "play: [{if: first(heap where any(it)) is nothing, say: Empty}]",
        "zones: {heap: {count: 2, seen_by: all}}\n"
        "play: [{say: '{count(first(heap where any(it)) otherwise deck)}'}]",
        "components: {cards: {only: 'rank in [ace, 2]'}}\nplay: fresh_deck",
    ],
)
def test_sound_rules_get_no_error(text):
    assert [problem for problem in reported(pack_game(text)) if problem.code != "unreachable"] == []


@pytest.mark.parametrize(
    ("expression", "declarations", "value"),
    [
        ("count(cards where colour is red)", "", "26"),
        ("first(cards).colour", "", "black"),
        (
            "count(cards where suit is colour)",
            "variables: {colour: {holds: suit, start: clubs}}",
            "13",
        ),
        ("count(cards where colour > 13)", "terms: {card.colour: value}", "4"),
        ("red", "variables: {red: 7}", "7"),
        ("reversed(first(cards))", "terms: {card.reversed: -value}", "-2"),
    ],
)
def test_colour_can_be_read_and_no_new_word_takes_an_old_files_name(
    expression, declarations, value
):
    assert said(expression, declarations) == value


def test_a_key_of_a_piece_that_rules_cannot_read_is_explained():
    (problem,) = reported(pack_game("play: [{say: '{first(cards).label}'}]"))
    assert "cannot read" in problem.hint


@pytest.mark.parametrize(
    ("loop", "code"),
    [
        ("{while: n >= 0, do: {add: {n: 1}}}", "limit"),
        ("{while: true, do: {add: {n: 1}}}", "endless"),
        ("{until: n > 3, do: {shuffle: deck}}", "endless"),
    ],
)
def test_only_a_loop_that_cannot_end_is_called_endless(loop, code):
    with pytest.raises(interpreter.PlayError) as caught:
        start(tiny_game(loop, "variables: {n: 0}"))
    assert [(p.code, "limit" in p.message) for p in caught.value.problems] == [(code, True)]


def test_loops_may_be_nested_deeper_than_python_nests_them():
    sums = "count(table)"
    for _ in range(25):
        sums = f"sum(1..1 by {sums} + n)"
    steps = "{add: {n: deep}}"
    phases = "".join(f"  f{n}: [{{repeat: 1, do: f{n + 1}}}]\n" for n in range(18))
    more = (
        f"variables: {{n: 1}}\nterms: {{deep: {sums}}}\nphases:\n{phases}  f18: [{{add: {{n: 1}}}}]"
    )
    assert start(tiny_game(f"[{steps}, f0]", more)).slots[0] == 27


@pytest.mark.parametrize(("picks", "codes"), [(20, []), (21, ["limit"])])
def test_an_action_may_have_twenty_picks(picks, codes):
    listed = ", ".join(
        f"p{n}: {{from: 1..1, where: any(players where seat is p{n})}}" for n in range(picks)
    )
    assert [
        p.code
        for p in reported(tiny_game("{turns: go}", f"actions: {{go: {{pick: {{{listed}}}}}}}"))
    ] == codes


def test_an_error_in_our_own_code_is_reported_as_ours(cli, write, monkeypatch):
    monkeypatch.setattr("interpreter.builtins.drawing.spend", lambda machine, work: None + 1)
    output = cli("validate", write("tiny.yaml", tiny_game("{shuffle: deck}")), status=70).stderr
    assert "cardrules itself went wrong near " in output
    assert "tiny.yaml:13:8" in output
    assert "error[" not in output
    with pytest.raises(Exception, match="not a mistake in the rules") as caught:
        interpreter.load(source(tiny_game("{shuffle: deck}"))).start()
    assert not isinstance(caught.value, interpreter.RulesError)
    assert isinstance(caught.value.__cause__, TypeError)


def test_so_is_one_outside_the_running_rules(cli, variant, monkeypatch):
    monkeypatch.setattr("interpreter.language.checker.check_exits", None)
    assert "cardrules itself went wrong" in cli("show", variant("", "kuhn-poker"), status=70).stderr


@pytest.mark.parametrize(
    ("step", "size"),
    [("{draw: 2, from: deck, to: pile}", 2), ("{swap: [pile, deck]}", 52), ("{shuffle: pile}", 0)],
)
def test_a_let_of_a_zone_by_its_name_can_be_a_place_too(step, size):
    steps = f"[{{let: {{pile: table}}}}, {step}, {{score: count(pile), to: seat(1), as: won}}]"
    assert start(pack_game(f"play: {steps}")).scores == [size, 0]


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("play: [{for: p, in: players, do: {reset: n}}]", "reset-all", "{set: {p.n: "),
        ("play: [{reset: seat(1).n}]", "unknown-name", "For one player, write {set:"),
        ("play: [{say: 'It is {seat(1).n'}]", "unclosed", "never closed"),
        ("play: [{move: deck except ace_of_clubs, to: table}]", "wrong-type", "where name"),
        (
            "play: {turns: go, together: true}\nactions: {go: {do: {end: turns}}}",
            "step-keys",
            "together",
        ),
        (
            "play: [{turns: go}, {draw: 1, from: deck, to: table}]\nactions: {go: {}}\n"
            "scoring: {points: {late: top(table).value}}",
            "nothing",
            "before any move",
        ),
    ],
)
def test_a_slip_is_explained(text, code, words):
    (problem,) = reported(pack_game(f"variables: {{n: {{each: player, start: 0}}}}\n{text}"))
    assert (problem.code, words in str(problem)) == (code, True)


def test_a_number_just_below_0_has_no_sign():
    assert said("-1 / 1000") == "0"
