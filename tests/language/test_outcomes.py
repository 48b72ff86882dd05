"""Players who are out, ways to end and to win, and the smaller ideas for choices and terms."""

import json

import pytest

import interpreter

from ..helpers import log_of, names_in, pack_game, play, played, source, start, tiny_game

LIVES = "variables: {lives: {each: player, start: 1}}\nactions: {go: {}}\n"


def with_second_out(steps, more=""):
    players = "{min: 4, max: 4, out: lives is 0}"
    return start(pack_game(f"{LIVES}{more}play: [{{set: {{seat(2).lives: 0}}}}, {steps}]", players))


@pytest.mark.parametrize(
    ("expression", "seats"),
    [
        ("next(seat(1))", "3"),
        ("next(seat(2))", "3"),
        ("previous(seat(3))", "1"),
        ("previous(seat(2), 2)", "4"),
        ("next(seat(4), 5)", "3"),
        ("seat(1).others", "34"),
        ("turn_order(seat(2))", "341"),
        ("players where out", "2"),
        ("players", "1234"),
    ],
)
def test_a_player_who_is_out_is_passed_over(expression, seats):
    line = log_of(with_second_out(f"{{say: '{{{expression}}}'}}"))[-1]
    assert "".join(filter(str.isdigit, line)) == seats


def test_turns_deals_offers_and_passing_leave_them_out():
    state = with_second_out(
        "{deal: 1, from: deck, to: hand}, {pass: hand, to: next(player)}, {turns: go},"
        " {offer: go, to: players}"
    )
    assert [seat["out"] for seat in state.view(0)["seats"]] == [False, True, False, False]
    hands = [names_in(state.view(seat), f"p{seat + 1}.hand") for seat in range(4)]
    assert hands == [["4_of_clubs"], [], ["2_of_clubs"], ["3_of_clubs"]]
    actors = []
    while not state.over:
        actors.append(state.actor)
        play(state, "go")
    assert actors == [0, 2, 3] * 2


def test_turns_end_when_everyone_is_out_and_a_match_when_one_is_left():
    assert with_second_out("{set: {players.lives: 0}}, {turns: go, until: false}").over
    rules = pack_game(
        "variables: {lives: {each: player, start: 1}}\n"
        "phases: {one_hand: [{set: {next(dealer).lives: 0}}]}",
        "{min: 4, max: 4, out: lives is 0}",
    )
    state = start(rules.replace("standard-deck", "[standard-deck, match]"))
    assert (state.over, sum(seat["out"] for seat in state.view(0)["seats"])) == (True, 3)


RACE = """
actions: {go: {do: [{score: 2, as: won}, {score: 2, as: won}]}}
rules:
  bonus: {after: play, do: [{score: 1, to: players, as: won}, {score: 1, to: players, as: won}]}
play: {until: false, do: {turns: go, together: %s}}
ends_when: score >= 6
"""


def test_ends_when_stops_at_the_very_score_but_not_among_moves_made_together():
    assert played(start(pack_game(RACE % "false"))).scores == [6 + 2, 4 + 2]
    assert played(start(pack_game(RACE % "true"))).scores == [8 + 2, 8 + 2]


@pytest.mark.parametrize("following", ["(n + 1) mod 5", "(n + 0.5) mod 2.5"])
def test_a_changing_variable_keeps_a_position_from_repeating(following):
    rules = (
        f"variables: {{n: 0}}\nactions: {{go: {{do: {{set: {{n: {following}}}}}}}}}\nstalemate: 3\n"
    )
    state = played(start(pack_game(rules + "play: {turns: go, until: false}")))
    assert len(state.history) == 2 * 10
    assert log_of(state)[-1] == "This position has come up 3 times, so the game is stuck"


@pytest.mark.parametrize(
    ("scoring", "teams", "winners"),
    [
        ("wins_if: seat > 2", 0, [2, 3]),
        ("wins_if: seat > 4", 0, []),
        ("loses_if: seat is 2", 0, [0, 2, 3]),
        ("wins_if: seat > 2, loses_if: seat is 4", 0, [2]),
        ("wins_if: seat is 1", 2, [0, 2]),
        ("loses_if: seat is 1", 2, [1, 3]),
    ],
)
def test_winning_by_a_rule(cli, write, scoring, teams, winners):
    players = f"{{min: 4, max: 4, teams: {teams}}}"
    rules = pack_game(f"scoring: {{{scoring}}}\nplay: {{shuffle: deck}}", players)
    assert start(rules).winners == winners
    figures = json.loads(cli("simulate", write("game.yaml", rules), "--games", 5, "--json").stdout)
    assert [seat["win_rate"] for seat in figures["seats"]] == [n in winners for n in range(4)]
    assert (figures["tie_rate"], figures["no_winner_rate"]) == (0, not winners)


def test_an_uneven_deal_starts_where_it_is_told_to():
    deal = "{deal: all, from: deck, to: hand, uneven: true, starting_with: seat(4)}"
    state = start(tiny_game(deal, players=4))
    hands = [names_in(state.view(seat), f"p{seat + 1}.hand") for seat in range(4)]
    assert hands == [["c2", "c6"], ["c3"], ["c4"], ["c1", "c5"]]


def test_a_quiet_step_is_left_out_of_the_log_but_not_of_what_is_known():
    state = start(tiny_game("{draw: 2, from: deck, to: seat(1).hand, quiet: true}"))
    assert (log_of(state), names_in(state.view(0), "p1.hand")) == ([], ["c1", "c2"])


def test_an_action_and_a_choice_see_the_names_of_their_own_call():
    actions = (
        "actions:\n  top_up(least):\n    pick: {n: least..3}\n"
        "    do:\n    - {if: n < 3, ask: top_up(n + 1)}\n"
        "    - {choose: {m: [n, least]}, do: {say: '{least}{n}{m}'}}"
    )
    state = play(start(tiny_game("{ask: top_up(1), who: seat(1)}", actions)), "top up 1")
    assert list(map(str, state.moves())) == ["top up 2", "top up 3"]
    play(state, "top up 3", "choose 2", "choose 1")
    assert [line for line in log_of(state) if line.isdigit()] == ["232", "111"]


def test_a_phase_is_told_which_source_of_points_to_use(variant, write):
    rules = (
        "phases: {'peg(n, source)': [{score: n, to: seat(1), as: source}]}\n"
        "scoring: {points: {pairs: {about: Pairs.}, runs: {about: Runs.}}}\n"
        "play: ['peg(2, pairs)', 'peg(3, if 1 > 2 then pairs else runs)']"
    )
    write("base.yaml", pack_game(rules))
    assert start(pack_game(rules)).points[0] == (2, 3)
    without = interpreter.load(variant("scoring: {points: {pairs: null}}", "base.yaml"))
    assert without.start().points[0] == (3,)


def test_a_variant_changes_one_row_of_a_table_or_replaces_it(variant):
    def strokes(rules):
        rules += "\nplay: {say: '{sum(cards where suit is clubs by strokes)}', openly: true}"
        return log_of(interpreter.load(variant(rules, "golf")).start())[-1]

    usual = 1 - 2 + sum(range(3, 11)) + 10 + 10
    assert strokes("terms: {card.strokes: {table: {queen: 0}}}") == str(usual - 10)
    assert strokes("terms: {card.strokes: 1}") == "13"


def test_a_piece_count_may_rest_on_the_players_and_tags_on_nothing():
    rules = (
        "format: 1\nname: Tags\nplayers: {min: 2, max: 3}\nzones: {box: {seen_by: all}}\n"
        "components: {cards: {start: box, copies: 2, list: {"
        "a: {count: count(players), tags: [x, y]}, b: {tags: y}, c: {tags: []}}}}\nplay: []\n"
        "scoring: {points: {x: count(box where x in tags), y: count(box where y in tags)}}"
    )
    game = interpreter.load(source(rules))
    assert [game.start(players).points[0] for players in (2, 3)] == [(4, 6), (6, 8)]


def test_a_choice_may_read_like_the_phase_that_it_runs():
    steps = "{choose: {n: 1..2}, who: seat(1), label: 'hit {n}', do: hit(n)}"
    state = play(start(tiny_game(steps, "phases: {hit(n): [{say: 'Ouch {n}'}]}")), "hit 2")
    assert "Ouch 2" in log_of(state)
