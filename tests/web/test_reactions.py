"""Offers, and that nobody can tell a seat which cannot react from one which passes."""

import time
from random import Random

import pytest

import interpreter
from interpreter.runtime.core.chance import Script
from interpreter.session.match import Match

from ..helpers import PATIENCE, log_of, play, source
from .server import next_news

GAME = """
format: 1
name: Reactions
players: 3
components:
  cards: {start: deck, list: {shield: {count: 3}, stone: {count: 6}}}
zones:
  deck: {seen_by: nobody}
  table: {seen_by: all}
  hand: {each: player, seen_by: owner}
actions:
  strike:
    label: "strike with {card}"
    pick: {card: hand}
    do:
      - {offer: parry, to: others, %s}
      - {move: card, to: table}
  parry:
    pick: {card: hand where name is shield}
    do: {move: card, to: table}
play:
  - shuffle: deck
  - {deal: 2, from: deck, to: hand}
  - {ask: strike, who: seat(1)}
  - {ask: strike, who: seat(1)}
scoring: {points: {hits: {about: Hits taken.}}}
"""
HITS = GAME % "else: {score: -1, as: hits}"


def dealt(shields):
    """So many for the second seat, and for the third."""
    hands = [["shield"] * count + ["stone"] * (2 - count) for count in (0, *shields)]
    return [{"shuffle": [name for hand in hands for name in hand]}]


def struck(shields, rules=HITS):
    state = interpreter.load(source(rules)).start_watched(3, 0, Script(0, dealt(shields)))
    return play(state, "strike with stone")


def test_a_seat_that_cannot_react_is_not_asked():
    assert [struck(shields).actor for shields in ((1, 1), (0, 1), (0, 0))] == [1, 2, 0]


def test_passing_looks_to_the_others_just_like_being_unable_to():
    unable, passing = struck((0, 0)), play(struck((1, 1)), "pass", "pass")
    assert unable.scores == [0, -1, -1]
    for seat in (0, None):
        assert unable.view(seat) == passing.view(seat)
    assert unable.resample(0, 1).zones == passing.resample(0, 1).zones
    assert log_of(unable, 1) == log_of(play(struck((0, 1)), "pass"), 1)


def test_only_the_seat_that_is_asked_is_told_who_is():
    rules = GAME % "about: Once round."
    second, third = struck((1, 0), rules), struck((0, 1), rules)
    assert second.view(0) == third.view(0)
    assert [second.view(seat)["actor"] for seat in (0, 1, 2, None)] == [None, 1, None, None]


def test_a_resample_does_not_assume_that_the_seat_which_is_asked_can_react():
    state = struck((1, 0))
    assert {len(state.resample(0, seed).moves()) for seed in range(30)} == {1, 2}


def test_with_until_it_starts_again_after_each_reaction():
    state, actors = struck((1, 2), GAME % "until: all_pass"), []
    for move in ("pass", "parry shield", "parry shield", "pass"):
        actors.append(state.actor)
        play(state, move)
    assert (*actors, state.actor) == (1, 2, 1, 2, 0)


def test_the_refusal_of_an_undo_does_not_tell_either():
    reasons = set()
    for shields, moves in (((0, 0), 1), ((1, 0), 2)):
        match = Match(interpreter.load(source(HITS)), ["human"] * 3, 0, outcomes=dealt(shields))
        for _ in range(moves):
            match.play(match.state.legal[-1])
        reasons.add(match.why_no_undo(0))
    assert reasons == {"Something hidden has been shown or rolled since that move, so it stands."}


def rigged(can_react):
    """With the cards dealt by name, as a table has no seed to set."""
    names = ["stone", *("shield" if can else "stone" for can in can_react)]
    deals = [
        f"  - move: first(deck where name is {name}, {2 if seat == 1 else 1})\n"
        f"    to: seat({seat}).hand\n"
        for seat, name in enumerate(names, 1)
    ]
    return HITS.replace("  - shuffle: deck\n  - {deal: 2, from: deck, to: hand}\n", "".join(deals))


def test_at_one_keyboard_everyone_is_handed_it_whether_or_not_they_can_react(cli, write):
    handovers = []
    for can_react, typed in (([False, False], "\n\n\n\n"), ([True, False], "\npass\n\n\n")):
        write("game.yaml", rigged(can_react))
        output = cli(
            "play", "game.yaml", "--seats", "human,human,human", typed=f"\n1\n{typed}"
        ).output
        handovers.append([line for line in output.splitlines() if "Pass the keyboard" in line])
    assert handovers[0] == handovers[1]
    assert [line.split()[5] for line in handovers[0]] == ["1,", "2,", "3,", "1,"]


def pass_when_asked(server, link):
    news = server.news(link)
    (passing,) = [move for move in news["turn"]["choice"]["moves"] if move["label"] == "pass"]
    server.play(link, news["version"], passing["move"]).raise_for_status()


@pytest.mark.parametrize("can_react", [[False, False], [True, True]])
def test_a_browser_sees_the_same_wait_whether_or_not_anyone_can_react(serve, can_react):
    server = serve(pause=10)
    links = server.create_from(rigged(can_react), ["human"] * 3)
    with server.follow(links[0]) as socket:
        before = next_news(socket)
        server.play(links[0], before["version"], 0)
        waiting = next_news(socket)
    assert waiting["table"] == before["table"]
    assert (waiting["log"]["lines"], waiting["turn"]) == (["Player 1: strike with stone"], None)
    for link in links[1:3] if any(can_react) else ():
        pass_when_asked(server, link)
        assert server.news(links[0])["version"] == waiting["version"]


def test_a_page_is_sent_the_same_scenes_whether_or_not_anyone_could_react(server):
    told = []
    for can_react in ([False, False], [True, True]):
        links = server.create_from(rigged(can_react), ["human"] * 3)
        with server.follow(links[0]) as socket:
            server.play(links[0], next_news(socket)["version"], 0)
            for link in links[1:3] if any(can_react) else ():
                pass_when_asked(server, link)
            news = [next_news(socket)]
            while not news[-1]["turn"]:
                news.append(next_news(socket))
        assert all(one["awaited"] == [] for one in news[:-1])
        told.append([scene for one in news for scene in one["scenes"]])
    assert [scene["kind"] for scene in told[0]] == ["choice", "points", "points", "move"]
    assert told[0] == told[1]


def test_whoever_is_too_slow_to_react_passes(serve):
    server = serve("--reaction-time", 0.01)
    links = server.create_from(rigged([True, True]), ["human"] * 3)
    position = server.move(links[0], Random(1))
    deadline = time.monotonic() + PATIENCE
    while not position["turn"] and time.monotonic() < deadline:
        position = server.news(links[0], position["version"])
    assert [seat["score"] for seat in position["table"]["seats"]] == [0, -1, -1]
