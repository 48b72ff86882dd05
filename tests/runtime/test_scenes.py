"""How what happens is cut into scenes, and how the terminal marks them."""

import re
from random import Random

import pytest

import interpreter
from interpreter.session.match import Match
from interpreter.web.table.drawings import Drawings
from interpreter.web.table.scenes import scenes_json

from ..cli.test_terminal import ANY_CHOICE
from ..helpers import GAMES, loaded, source, tiny_game, trials
from ..web.test_page_connection import LEVEL


def scenes_of(match, seat, first=0):
    drawings = Drawings(match.game, {})
    return scenes_json(match.state, match.story.since(first), seat, drawings)


def tiny_match(steps, declarations=""):
    return Match(interpreter.load(source(tiny_game(steps, declarations))), ["human"] * 2, 1)


@pytest.mark.sampled(5)
@pytest.mark.parametrize("game", GAMES)
def test_scenes_tell_the_whole_log_in_order_and_end_at_the_present_table(game):
    match = Match(loaded(game), ["human"] * loaded(game).count_players(None), 1)
    rng, told, count = Random(1), [], 0
    while not match.state.over and len(match.played) < trials(25, 400):
        match.play(rng.choice(match.state.legal))
        told += [line for scene in scenes_of(match, 0, count) for line in scene["lines"]]
        count = match.story.count
    log = match.state.view(0)["log"]
    rest = iter(log)
    assert all(line in rest for line in told)
    assert {line for line in log if re.match(r"Player \d: ", line)} <= set(told)


def test_a_value_that_a_scene_works_out_for_one_seat_is_not_shown_to_another():
    terms = "terms: {player.worth: {means: sum(hand by value), shown: true}}"
    table = tiny_match("[{deal: 1, from: deck, to: hand}]", terms).story.scenes[-1].table
    shown = [[(v["owner"], v["value"]) for v in table.view(seat)["shown"]] for seat in (0, 1, None)]
    assert shown == [[(0, 1)], [(1, 2)], []]


def test_a_card_is_seen_where_it_stops_on_its_way():
    steps = "[{draw: 1, from: deck, to: table}, {move: table, to: seat(2).sleeve}]"
    laid, taken = (scene.table.view(0)["zones"] for scene in tiny_match(steps).story.scenes)
    assert [piece["name"] for piece in laid[1]["pieces"]] == ["c1"]
    assert taken[1]["pieces"] == []


def test_a_message_for_one_seat_makes_no_scene_that_others_could_count():
    steps = "[{shuffle: deck}, %s{roll: die, as: face}]"
    plain, whispered = (tiny_match(steps % say) for say in ("", "{say: Psst, to: seat(1)}, "))
    assert scenes_of(whispered, 1) == scenes_of(plain, 1)
    assert "Psst" in scenes_of(whispered, 0)[0]["lines"]


def test_a_long_stretch_without_a_decision_is_cut_short():
    match = tiny_match("{repeat: 2000, do: [{shuffle: deck}, {roll: die, as: face}]}")
    assert (match.story.count, len(match.story.scenes)) == (300, 120)


def test_the_terminal_lays_out_each_trick_and_the_end_of_a_hand(cli):
    flags = ["--set", "passing=false", "--set", "hands=2", "--seed", 1]
    seats = "human,random,random,random"
    output = cli("play", "hearts", "--seats", seats, *flags, typed=ANY_CHOICE).output
    plays = re.findall(r"· (Player \d): play (\S+)", output)
    tricks = [line for line in output.splitlines() if line.count("│") == 3]
    assert [dict(re.findall(r"(Player \d): (\S+)", line)) for line in tricks] == [
        dict(plays[first : first + 4]) for first in range(0, 104, 4)
    ]
    (ending,) = re.findall(r"(?s)End of the hand.*?Score so far(.*?)The deck is shuffled", output)
    assert sum(map(int, re.findall(r"(?m)(\d+) *$", ending))) in (26, 78)


def test_the_terminal_explains_a_tie_break(cli, write):
    output = cli("play", write("level.yaml", LEVEL), "--seats", "random,random").output
    told = "are level on 7. By cards taken, Player 1 has 1 and Player 2 has 3."
    assert told in " ".join(output.split())


@pytest.mark.parametrize(("openly", "has_figures"), [("true", True), ("false", False)])
def test_a_rankings_scene_has_hidden_figures_only_if_they_are_given_openly(openly, has_figures):
    rank = f"{{rank: players, by: sum(hand by value), adding: die, as: order, openly: {openly}}}"
    match = tiny_match(f"[{{shuffle: deck}}, {{deal: 1, from: deck, to: hand}}, {rank}]")
    [rows] = [ranking for scene in scenes_of(match, 1) for ranking in scene["rankings"]]
    assert [bool(row["sum"]) for row in rows] == [has_figures] * 2
