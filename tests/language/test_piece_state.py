"""Variables of pieces and zones, attachments, modifiers, turned cards, dice and hints."""

import pytest

import interpreter
from interpreter.pettingzoo import env
from interpreter.runtime.core.chance import Script

from ..helpers import loaded, log_of, names_in, play, reported, source, start, tiny_game, zone

FLEET = """
format: 1
name: Fleet
players: 2
components:
  ships:
    start: field
    while_in: field
    defaults: {guns: 1, flies: false, tags: [hull]}
    list:
      cutter: {count: 3}
%s
zones:
  field: {seen_by: all}
  wreck: {seen_by: all}
  hold: {seen_by: nobody}
  port: {each: player, seen_by: all}
variables:
  damage: {each: piece, while_in: [field, port], start: 0}
  kills: {each: piece, start: 0}
actions:
  aim: {pick: {ship: field + players.port}}
scoring: {points: {guns: sum(field by guns) + count(field where flies and hull in tags)}}
play: [%s, {ask: aim, who: seat(1)}]
"""


def fleet(steps="{let: {n: 0}}", ships=""):
    return start(FLEET % ("".join(f"      {line}\n" for line in ships.splitlines()), steps))


def texts(state):
    return list(map(str, state.moves()))


def test_identical_pieces_are_one_choice_until_a_variable_tells_them_apart():
    assert texts(fleet()) == ["aim cutter"]
    state = fleet("{add: {first(field).damage: 2}}")
    assert texts(state) == ["aim cutter (damage 2)", "aim cutter"]
    assert [piece.get("status") for piece in zone(state.view(1), "field")] == [
        "damage 2",
        None,
        None,
    ]


def test_pieces_that_read_alike_are_told_apart_by_their_zone():
    state = fleet("{move: first(field), to: seat(2).port}")
    assert texts(state) == ["aim cutter (in the field)", "aim cutter (in Player 2's port)"]


@pytest.mark.parametrize(
    ("target", "status"), [("seat(1).port", "damage 2, kills 1"), ("wreck", "kills 1")]
)
def test_a_variable_lasts_while_its_piece_is_in_its_zones(target, status):
    state = fleet(
        f"{{add: {{field.damage: 2, field.kills: 1}}}}, {{move: first(field), to: {target}}}"
    )
    assert zone(state.view(0), target.replace("seat(1)", "p1"))[0]["status"] == status


def test_a_hidden_piece_does_not_show_its_variables():
    steps = "{add: {first(field).kills: 1}}, {move: 'first(field, 2)', to: hold}, {shuffle: hold}"
    assert zone(fleet(steps).view(0), "hold") == [{"back": "card"}] * 2


def test_changing_a_hidden_pieces_variable_is_warned_of():
    steps = "{move: 'last(field, 3)', to: hold}, {shuffle: hold}, {add: {top(hold).kills: 1}}"
    assert [p.code for p in reported(FLEET % ("      sloop: {}\n", steps), "leak")] == ["leak"]


def test_attached_pieces_follow_their_host_and_come_loose_in_a_zone_of_another_name():
    chain = "{attach: last(field), to: first(field)}, {attach: 'item(field, 2)', to: last(field)}"
    in_port = f"{chain}, {{move: first(field), to: seat(1).port}}"
    assert names_in(fleet(in_port).view(0), "p1.port") == ["cutter"] * 3
    assert not any("status" in piece for piece in zone(fleet(in_port).view(0), "p1.port"))
    stolen = fleet(
        "{move: field, to: seat(1).port}, {attach: last(seat(1).port), to: first(seat(1).port)}, "
        "{move: first(seat(1).port), to: seat(2).port}"
    )
    assert [p["status"] for p in zone(stolen.view(0), "p2.port")] == ["with cutter", "on cutter"]


def test_a_piece_cannot_be_attached_to_what_is_attached_to_it():
    with pytest.raises(interpreter.PlayError, match="attach a piece to itself"):
        fleet("{attach: last(field), to: first(field)}, {attach: first(field), to: last(field)}")


MODIFIERS = {
    "at_least": "floor: {gives: {to: first(field), guns: {at_least: 20}}}",
    "times": "double: {gives: {to: first(field), guns: {times: 2}}}",
    "add": "plus: {count: 2, gives: {to: first(field), guns: 1}}",
    "becomes": "five: {gives: {to: first(field), guns: {becomes: 5}}}",
    "later": "four: {gives: {to: first(field), guns: {becomes: 4}}}",
}


@pytest.mark.parametrize(
    ("ways", "guns"),
    [
        ("add", 3),
        ("times add", 6),
        ("times add becomes", 14),
        ("times add becomes later", 12),
        ("later becomes", 5),
        ("at_least times add", 20),
    ],
)
def test_modifiers_replace_then_add_then_multiply_then_hold_a_floor(ways, guns):
    state = fleet(ships="\n".join(MODIFIERS[way] for way in ways.split()))
    cutter = zone(state.view(0), "field")[0]
    assert (cutter["now"]["guns"]["value"], cutter["attributes"]["guns"]) == (guns, 1)
    assert state.scores[0] == guns + len(zone(state.view(0), "field")) - 1


def test_inside_gives_attributes_are_read_as_printed_and_it_stops_outside_its_zones():
    ships = "flag: {gives: {to: field where guns is 1, guns: it.guns, flies: true}}"
    assert fleet(ships=ships).scores[0] == 4 * 2 + 4
    assert fleet("{move: last(field), to: wreck}", ships).scores[0] == 3


def test_a_present_value_that_rests_on_a_secret_is_shown_only_to_those_who_know_it():
    ships = "flag: {gives: {to: it, guns: count(hold where name is sloop)}}\nsloop: {}"
    steps = "{move: field where name is not flag, to: hold}, {shuffle: hold}"
    steps += ", {reveal: hold, to: seat(2)}"
    state = fleet(steps, ships)
    assert ["now" in zone(state.view(seat), "field")[0] for seat in (0, 1)] == [False, True]


def test_a_shown_term_is_given_to_those_who_could_work_it_out():
    state = loaded("gin-rummy").start(seed=1)
    assert [[v["owner"] for v in state.view(seat)["shown"]] for seat in (0, 1, None)] == [
        [0],
        [1],
        [],
    ]


SPLIT = """
format: 1
name: Split
players: 1
include: standard-deck
zones: {box: {each: player, count: as_needed, seen_by: all}}
variables: {stake: {each: box, start: 1}, playing: {holds: box}}
actions:
  split: {do: [{set: {playing: new(box)}}, {draw: 1, from: deck, to: playing}]}
  double: {pick: {which: box}, do: {add: {which.stake: which.stake}}}
  fold: {pick: {which: box where stake > 1}, do: {move: which, to: deck}}
play: {turns: [split, double, fold], until: false}
scoring: {points: {staked: sum(box by stake)}}
"""


def test_zones_are_made_as_needed_each_with_its_own_variables():
    state = play(start(SPLIT), "split", "split", "double Player 1's box 1")
    assert (len(state.moves()), state.scores) == (4, [3])
    boxes = [z["state"] for z in state.view(0)["zones"] if z["name"] == "box"]
    assert [box["stake"]["value"] for box in boxes if box] == [2, 1]
    assert play(state, "fold Player 1's box 1", "split").scores == [2]


def test_equal_dice_are_one_choice_and_read_as_their_faces():
    rolls = Script(0, [{"roll": face} for face in (4, 4, 4, 6, 6, 1, 2, 3)])
    state = loaded("yacht").start_watched(1, 0, rolls)
    assert sum(move.action == "roll_again" for move in state.moves()) == 4 * 3 - 1
    play(state, "keep 4 and 4 and roll again")
    assert [die["face"] for die in zone(state.view(0), "table")] == [4, 4, 1, 2, 3]
    assert "roll_again dice_to_keep=dice 4" in env("yacht").action_names


def test_a_resample_keeps_the_turned_cards_and_deals_the_rest_again():
    state = loaded("klondike").start(seed=1)
    columns = [state.resample(0, seed).zones[-2] for seed in range(20)]
    assert {column[-1] for column in columns} == {state.zones[-2][-1]}
    assert len({column[0] for column in columns}) > 10


def test_a_score_that_rests_on_open_modifiers_is_shown_during_play():
    ships = "flag: {gives: {to: it.host, guns: 2}}\n"
    ships += "sail: {gives: {to: it, if: player is nothing, guns: 1}}"
    state = fleet("{attach: first(field where name is flag), to: first(field)}", ships)
    assert state.view(1)["seats"][0]["score"] == 5 + 2 + 1


def test_a_tag_may_come_from_gives_alone_but_not_by_a_slip():
    ships, steps = "flag: {gives: {to: it, tags: [%s]}}", "{say: '{count(field where %s in tags)}'}"
    assert log_of(fleet(steps % "proud", ships % "proud")) == ["1"]
    with pytest.raises(interpreter.RulesError, match="Did you mean 'hull'"):
        fleet(steps % "hull", ships % "hul")


def test_a_tag_that_is_nearly_one_that_the_rules_name_is_reported():
    found = reported(FLEET % ("      raft: {tags: [hul, wood]}", "{say: Hi}"), "unused")
    assert [p.message for p in found if "names" in p.message] == ["no rule names 'hul'"]


@pytest.mark.parametrize(("zone_name", "leaks"), [("table", 0), ("deck", 1)])
def test_a_hint_that_rests_on_a_hidden_piece_is_reported(zone_name, leaks):
    steps = "[{shuffle: deck}, {draw: 1, from: deck, to: table}, {draw: 2, from: deck, to: row},"
    steps += f" {{hint: row, which: value > top({zone_name}).value}}, {{ask: go, who: seat(1)}}]"
    rules = tiny_game(steps, "actions: {go: {}}")
    rules = rules.replace("zones:\n", "zones:\n  row: {seen_by: nobody, layout: row}\n")
    assert len(reported(rules, "leak")) == leaks


def test_a_hint_is_remembered_follows_its_piece_and_binds_a_resample():
    deck = ["red_1", "blue_2", "red_3", "green_4", "blue_5"]
    state = loaded("fireworks").start_watched(
        2, 0, Script(0, [{"shuffle": ["white_1"] * 3 + ["white_2"] * 2 + deck}])
    )
    assert names_in(state.view(0), "p1.hand") == names_in(state.view(None), "p2.hand") == [None] * 5
    play(
        state,
        "tell Player 2 about red",
        "fire place 1 of Player 2's hand",
        "tell Player 2 about 5s",
    )
    assert log_of(state)[-1] == "The hint fits place 4 of Player 2's hand"
    hints = [piece["hint"] for piece in zone(state.view(1), "p2.hand")]
    assert hints == ["not red, not 5", "red, not 5", "not red, not 5", "5, not red", "not 5"]
    hands = [names_in(state.resample(1, seed).view(0), "p2.hand") for seed in range(200)]
    assert {hand[1] for hand in hands} == {"red_1", "red_2", "red_3", "red_4"}
    assert {hand[3] for hand in hands} == {"blue_5", "green_5", "white_5", "yellow_5"}


DEPTH = """
format: 1
name: Depth
players: 2
include: standard-deck
zones: {table: {seen_by: all}}
actions:
  hide: {secret: %s, pick: {depth: 0..60}, do: {move: table, to: deck, under: depth}}
  wait: {}
play: [{shuffle: deck}, {draw: 1, from: deck, to: table}, {ask: hide, who: seat(1)}, {turns: wait}]
scoring: {points: {none: 0}}
"""


def test_a_secret_depth_is_known_only_to_its_chooser():
    shallow, deep = (play(start(DEPTH % "true"), f"hide {depth}") for depth in (2, 60))
    assert shallow.view(1) == deep.view(1)
    assert shallow.resample(1, 5).zones == deep.resample(1, 5).zones
    places = [
        [bool(name) for name in names_in(s.view(0), "deck")].index(True) for s in (shallow, deep)
    ]
    assert places == [49, 0]
    assert log_of(play(start(DEPTH % "false"), "hide 2"), 1)[-1] == "It goes under 2 others"


def test_pettingzoo_observes_the_variables_of_pieces():
    def observed(steps):
        game = env(interpreter.load(source(FLEET % ("", steps))))
        game.reset(seed=1)
        return game.observe("player_0")["observation"].sum()

    assert observed("{add: {first(field).damage: 3}}") == observed("{reset: damage}") + 1


@pytest.mark.parametrize("test", ["top(table).zone is table", "any(top(table).attached)"])
def test_where_nothing_lies_is_a_clear_error(test):
    steps = f"[{{if: {test}, attach: first(deck), to: last(deck)}}]"
    with pytest.raises(interpreter.PlayError, match="finds nothing"):
        start(tiny_game(steps))
