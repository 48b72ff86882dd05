"""Rules do what they read as: arguments, labels, faces, measures, the log, and what is told."""

import json
from contextlib import suppress
from random import Random

import pytest

import interpreter
from interpreter.bots.turn import Turn
from interpreter.checks.validate import validate
from interpreter.export.scenario import CannotExport, write_scenario
from interpreter.session.saves.record import read_record, record_of, restore
from interpreter.source.base.pictures import BadPicture, read_picture
from interpreter.web.table.targets import Targets

from ..helpers import (
    ROOT,
    RULESETS,
    loaded,
    log_of,
    names_in,
    pack_game,
    play,
    positions,
    reported,
    source,
    start,
    trials,
    zone,
)
from ..random_rules.files import rule_file

COINS = """format: 1
name: Coins
players: 3
variables:
  coins: {each: player, start: 0}
terms: {mine: coins}
scoring: {points: {money: coins}}
actions:
  pay(payee, amount): {label: pay up, do: {add: {coins: -amount, payee.coins: amount}}}
"""


def texts(state):
    return list(map(str, state.moves()))


def scores_after_paying(steps, times):
    state = start(f"{COINS}play: [{{set: {{seat(1).coins: 5}}}}, {steps}]")
    return play(state, *["pay up"] * times).scores


@pytest.mark.parametrize(
    ("step", "times", "scores"),
    [
        ("{offer: 'pay(player, 1)', to: others}", 2, [7, -1, -1]),
        ("{ask: 'pay(player, 1)', who: next(player)}", 1, [6, -1, 0]),
        ("{ask: 'pay(player, coins)', who: seat(3)}", 1, [10, 0, -5]),
        ("{ask: 'pay(player, mine)', who: seat(3)}", 1, [10, 0, -5]),
        ("{offer: 'pay(player, asked.seat)', to: others}", 2, [10, -2, -3]),
        ("{turns: 'pay(next(player), seat)'}", 3, [7, -1, -1]),
        ("{turns: 'pay(next(asked), asked.seat)'}", 3, [7, -1, -1]),
    ],
)
def test_an_actions_arguments_are_worked_out_where_the_step_stands(step, times, scores):
    assert scores_after_paying(f"{{for: player, in: [seat(1)], do: {step}}}", times) == scores


def test_where_it_is_nobodys_turn_the_player_in_the_brackets_is_the_one_asked():
    assert scores_after_paying("{ask: 'pay(next(player), 1)', who: seat(2)}", 1) == [5, -1, 1]


def test_a_games_own_name_asked_keeps_its_meaning():
    text = COINS.replace("variables:", "variables:\n  asked: {start: seat(3)}")
    state = start(text + "play: {ask: 'pay(asked, 1)', who: seat(1)}")
    assert play(state, "pay up").scores == [-1, 0, 1]


def test_an_old_save_keeps_its_format_only_if_its_arguments_need_that(tmp_path):
    old, other = (
        restore(read_record(ROOT / f"tests/release/b4d1d93/saves/{name}.json"), name)
        for name in ("offer-argument", "duel")
    )
    assert (record_of(old)["format"], record_of(other)["format"]) == (1, 2)
    with pytest.raises(CannotExport, match="would play it differently"):
        write_scenario(old, tmp_path / "old.yaml", "old-rules.yaml")


def test_a_label_names_an_argument_in_moves_prompts_and_the_log(cli, write):
    rules = "actions:\n  pay(amount): {label: 'pay {amount} for {card}', pick: {card: table}}\n"
    steps = "play: [{draw: 23, from: deck, to: table}, {turns: pay(seat + 1)}]"
    state = start(pack_game(rules + steps))
    assert texts(state)[0] == "pay 2 for 2♣"
    assert texts(play(state, "pay 2 for 2♣"))[0] == "pay 3 for 2♣"
    assert log_of(state, 1)[-1] == "Player 1: pay 2 for 2♣"
    path = write("game.yaml", pack_game(rules + steps))
    assert "Choose a card to pay 2 for." in cli("play", path, typed="quit\n").output


def test_a_label_shows_a_secret_argument_only_to_those_who_know_it():
    state = start(
        pack_game(
            "actions:\n  boast(card): {label: 'boast of {card}'}\n"
            "play: [fresh_deck, {deal: 1, from: deck, to: hand}, {turns: boast(top(seat(1).hand))}]"
        )
    )
    label = zone(state.view(0), "p1.hand")[0]["label"]
    given = []
    while not state.over:
        given.append(str(Turn(state, Random(0)).moves[0]))
        state.play(state.moves()[0])
    assert given == [f"boast of {label}", "boast of (hidden)"]
    assert log_of(state, 0)[-1] == f"Player 2: boast of {label}"
    assert log_of(state, 1)[-2:] == [f"Player {n}: boast of (hidden)" for n in (1, 2)]


ROW = """format: 1
name: Row
players: 1
components:
  cards: {start: box, list: {chili: {count: 2}, soy: {}}}
zones:
  box: {seen_by: all}
  row: {seen_by: all}
  gone: {seen_by: all}
terms: {front(some): first(some)}
actions:
  give: {pick: {card: row}, do: [{move: card, to: gone}, %s]}
play: [{move: "[first(box), last(box), item(box, 2)]", to: row}, {turns: give}]
scoring: {points: {p: "%s"}}
"""
BY_PLACE = ["give chili (place 1)", "give soy", "give chili (place 3)"]


@pytest.mark.parametrize(
    ("step", "points", "moves"),
    [
        ("{say: Gone}", "if first(row).name is chili then 1 else 0", BY_PLACE),
        ("{say: Gone}", "if front(row except gone).name is soy then 1 else 0", BY_PLACE),
        ("{draw: 1, from: row, to: box}", "count(box)", BY_PLACE),
        ("{move: row, to: box}", "if last(box).name is soy then 1 else 0", BY_PLACE),
        ("{say: Gone}", "count(row where name is chili)", ["give chili", "give soy"]),
        ("{shuffle: row}", "if first(row).name is soy then 1 else 0", ["give chili", "give soy"]),
    ],
)
def test_identical_pieces_are_offered_apart_where_rules_read_their_order(step, points, moves):
    assert texts(start(ROW % (step, points))) == moves


def test_each_place_of_a_row_gives_its_own_result_and_is_its_own_thing_to_tap(cli, write):
    text = ROW % ("{say: Gone}", "if first(row).name is chili then 1 else 0")
    assert [play(start(text), move).scores for move in BY_PLACE] == [[0], [1], [1]]
    assert [Targets(start(text)).names_for(move) for move in BY_PLACE] == [
        [f"1.{place}"] for place in range(3)
    ]
    write("row.yaml", text)
    case = (
        "{name: Words without a place mean the first, moves: [give chili], expect: {scores: [0]}}"
    )
    cli("test", write("case.yaml", f"format: 1\ngame: row.yaml\ncases: [{case}]"))


PAWNS = """format: 1
name: Pawns
players: 3
components:
  pawns: {each: player, start: yard, list: {pawn: {}}}
zones:
  yard: {each: player, seen_by: all}
  square: {seen_by: all}
actions:
  hit: {pick: {victim: %s}, do: {move: victim, to: seat(1).yard}}
play: [{move: pawns, to: square}, {ask: hit, who: seat(1)}]
scoring: {points: {home: count(yard)}}
"""


def test_pieces_of_different_sets_say_whose_they_are(cli, write):
    assert texts(start(PAWNS % "square")) == [f"hit pawn (Player {n}'s)" for n in (1, 2, 3)]
    output = cli("play", write("pawns.yaml", PAWNS % "square"), typed="quit\n").output
    assert "Player 1's pawn, Player 2's pawn, Player 3's pawn" in output


ALIKE = [
    PAWNS % "{from: square, count: 2}",
    PAWNS % "'combinations(square, 2)'",
    pack_game("actions: {a: {label: go}, b: {label: go}}\nplay: {turns: [a, b]}"),
    pack_game("actions: {bid: {pick: {n: [0.001, 0.002]}}}\nplay: {turns: bid}"),
    pack_game(
        "actions: {keep: {pick: {most: {from: table, count: 17}}}}\n"
        "play: [{draw: 18, from: deck, to: table}, {turns: keep}]"
    ),
    pack_game(
        "components: {cards: {label: '{symbol}'}}\nactions: {take: {pick: {card: table}}}\n"
        "play: [{draw: 3, from: deck, to: table}, {turns: take}]"
    ),
]


def assert_no_two_moves_read_alike(game, players=None):
    for state in positions(game.start(players, 1), most=40):
        assert len(set(texts(state))) == len(state.moves())


@pytest.mark.parametrize("name", [*RULESETS, *range(len(ALIKE))])
def test_no_two_legal_moves_read_alike(name):
    game = loaded(name) if name in RULESETS else interpreter.load(source(ALIKE[name]))
    assert_no_two_moves_read_alike(game)


@pytest.mark.parametrize("seed", range(trials(10, 600)))
def test_no_two_legal_moves_read_alike_in_random_rules(seed):
    game = interpreter.load(source(rule_file(seed)))
    with suppress(interpreter.PlayError):  # such rules may fail, which ends the check
        assert_no_two_moves_read_alike(game)


def face_of(game, name):
    piece = next(piece for piece in game.program().layout.pieces if piece.name == name)
    return piece.label, piece.colour, [" ".join(fact) for fact in piece.printed.values()]


@pytest.mark.parametrize(
    ("base", "piece", "change", "face"),
    [
        ("re-dei-sette-mari", "royal_navy_1", "value=5", ("royal navy 5", "blue", [])),
        ("re-dei-sette-mari", "royal_navy_1", "faction=pirati", ("pirati 1", "red", [])),
        ("hearts", "2_of_clubs", "suit=hearts", ("2♥", "red", [])),
        # Its points go by its number, which has not changed.
        ("crazy-eights", "2_of_clubs", "rank=8", ("8♣", "black", ["number 2"])),
        ("hearts", "2_of_spades", "value=20", ("2♠", "black", ["value 20"])),
        # Here the rules read its colour.
        ("klondike", "2_of_clubs", "suit=hearts", ("2♥", "black", [])),
    ],
)
def test_a_face_shows_the_values_that_the_rules_read(base, piece, change, face):
    attribute, value = change.split("=")
    assert face_of(interpreter.load(base, options={f"{piece}.{attribute}": value}), piece) == face


def test_a_changed_face_is_printed_and_a_scenario_can_still_call_it_as_before(cli, variant, write):
    path = variant("components: {cards: {list: {2_of_clubs: {rank: joker}}}}", "crazy-eights")
    assert face_of(interpreter.load(path), "2_of_clubs") == ("2♣", "black", ["rank joker"])
    path = variant("components: {cards: {list: {2_of_clubs: {rank: 9}}}}", "crazy-eights")
    cli("print", path, "--out", "cards.html")
    assert "2♣" not in (path.parent / "cards.html").read_text("utf-8")
    given = "{player: p1, zones: {p1.hand: [2♣], discard: [9♣]}, play: {ask: play_card}}"
    case = f"{{name: A, given: {given}, moves: [play 2♣], expect: {{that: p1.hand is empty}}}}"
    cli("test", write("case.yaml", f"format: 1\ngame: house.yaml\ncases: [{case}]"))


@pytest.mark.parametrize(
    "ending",
    ["{end: offer}", "{end: game}", "{end: offer, with_rules: true}", "stop", "{say: Hello}"],
)
@pytest.mark.parametrize("engine", ["native", "python"])
def test_a_measure_is_read_once_however_its_action_ends(cli, write, ending, engine):
    rules = (
        f"actions: {{dare: {{do: {ending}}}}}\nphases: {{stop: [{{end: offer}}]}}\n"
        "play: {offer: dare, to: players}\n"
        "measures: {begun: {count: dare}, ended: {total: 1, after: dare}}"
    )
    flags = ["--games", "50", "--seed", "1", "--jobs", "1", "--json", "--engine"]
    output = cli("simulate", write("game.yaml", pack_game(rules)), *flags, engine).stdout
    begun, ended = json.loads(output)["measures"]
    assert begun["mean"] == ended["mean"] > 0.5


@pytest.mark.parametrize("also", ["", ", pass: {pick: {n: 1..2}}"])
def test_a_strategy_can_decline_an_offer(cli, write, also):
    rules = (
        f"actions: {{dare: {{do: {{score: 1, as: won}}}}{also}}}\n"
        f"play: [{{offer: dare, to: players}}{', {turns: pass}' * bool(also)}]\n"
        f"strategies: {{meek: [{'{action: pass, highest: n}, ' * bool(also)}pass], bold: [dare]}}"
    )
    flags = ["--seats", "meek,bold", "--games", "20", "--jobs", "1", "--json"]
    seats = json.loads(cli("simulate", write("game.yaml", pack_game(rules)), *flags).stdout)[
        "seats"
    ]
    assert [seat["mean_score"] for seat in seats] == [0, 1]


def test_the_log_tells_where_each_part_of_a_capture_goes_and_then_shows_the_field(cli, write):
    scenario = write(
        "capture.yaml",
        """
        format: 1
        game: re-dei-sette-mari
        cases:
          - name: A capture
            given:
              player: p1
              set: {p1.flag: pirati, p2.flag: corsari}
              zones: {p1.hand: [corsari 9, pirati 2], field: [corsari 5, pirati 4, pirati 10]}
              play: {ask: play_ship}
            expect: {actor: p1}
        """,
    )
    output = cli("play", "--from", scenario, "--seats", "human,random", typed="2\n").output
    told = output.partition("Player 1: play corsari 9")[2]
    recovered = told.index("pirati 4 goes from the field to Player 1's recovered")
    assert recovered < told.index("corsari 9 and corsari 5 go from the field")
    assert "corsari 5, pirati 10" not in told


@pytest.mark.parametrize(
    "steps",
    [
        "{for: c, in: group, do: {move: c, to: table}}",
        "[{move: first(group), to: table}, {move: last(group), to: table}]",
    ],
)
def test_the_log_names_picked_pieces_that_are_shown_one_by_one(steps):
    state = start(
        pack_game(
            f"actions: {{lay: {{pick: {{group: {{from: hand, count: 2}}}}, do: {steps}}}}}\n"
            "play: [fresh_deck, {deal: 3, from: deck, to: hand}, {turns: lay}]"
        )
    )
    move = state.moves()[0]
    state.play(move)
    assert f"Player 1: {move}" in log_of(state, 1)


def test_the_log_does_not_name_a_pick_that_is_shown_for_another_reason():
    state = start(
        pack_game(
            "actions: {keep: {pick: {card: hand}, do: {move: lowest(hand by value), to: table}}}\n"
            "play: [{deal: 2, from: deck, to: hand}, {turns: keep}]"
        )
    )
    play(state, "keep 2♣")
    assert names_in(state.view(1), "table") == ["2_of_clubs"]
    assert "Player 1: keep 1 hidden card" in log_of(state, 1)


BEST = "highest(players by sum(hand by value))"


@pytest.mark.parametrize(
    "step",
    [
        f"{{score: 1, to: '{BEST}', as: won}}",
        "{score: sum(seat(1).hand by value), to: seat(1), as: won}",
        f"{{ask: go, who: '{BEST}'}}",
        f"{{turns: go, from: '{BEST}'}}",
    ],
)
def test_points_and_turns_that_rest_on_a_secret_are_a_leak_unless_that_is_meant(step):
    def leaks(*steps):
        deal = "fresh_deck, {deal: 3, from: deck, to: hand}"
        text = pack_game(
            f"actions: {{go: {{}}}}\nplay: [{deal}, {', '.join(steps)}, {{turns: go}}]"
        )
        return len(reported(text, "leak"))

    assert (leaks(step), leaks("{reveal: players.hand}", step)) == (1, 0)
    if "score" in step:
        assert leaks(step[:-1] + ", openly: true}") == 0


def test_what_the_same_move_shows_to_all_is_no_leak(variant):
    rules = """
        variables: {equalled: false}
        rules:
          note: {before: play_set, do: {set: {equalled: first(group).value is 14}}}
          cheer: {after: play_set, if: equalled, do: {say: Aces}}
    """
    assert validate(variant(rules, "president")).problems == []


NO_GAMES = {
    "all-out": ("players: {min: 2, out: hand is empty}", "{deal: 1, from: deck, to: hand}"),
    "no-moves": ("players: 2", "{end: game, if: any(deck)}"),
    "served nobody": (
        "players: 2",
        "{deal: 1, from: deck, to: hand, among: players where any(hand)}",
    ),
    "obody won any": ("players: 2", "fresh_deck"),
}


@pytest.mark.parametrize("told", NO_GAMES)
def test_validate_and_balance_both_tell_of_what_is_no_game(cli, write, told):
    players, step = NO_GAMES[told]
    wins = "score > 0" if "won" in told else "score is 0"
    text = pack_game(
        f"actions: {{go: {{}}}}\nplay: [{step}, {{turns: go}}]\n"
        f"scoring: {{points: {{held: count(hand + table)}}, wins_if: {wins}}}"
    )
    path, status = write("game.yaml", text.replace("players: 2", players)), int("-" in told)
    assert told in cli("validate", path, status=status).output
    verdict = cli("balance", path, "--games", 20, "--jobs", 1, status=status).output
    assert told in " ".join(verdict.split())
    assert "Nothing that was checked looks unsound" not in verdict


def test_a_game_against_the_rules_that_random_play_never_wins_is_noted_and_no_fault(cli):
    assert "None of them was won" in cli("validate", "--strict", "fireworks").output


def test_an_svg_may_hold_its_drawing_programs_notes_but_no_handler(write):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:i="http://www.inkscape.org/n">%s</svg>'
    picture = read_picture(write("a.svg", svg % '<i:path-effect only_selected="false"/>'))
    assert picture.media_type == "image/svg+xml"
    with pytest.raises(BadPicture, match="script"):
        read_picture(write("b.svg", svg % '<i:notes><path onclick="go()"/></i:notes>'))
