"""`why` and `eval`: which rule forbids a move, and what a seat may be told."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import interpreter
from interpreter.explain.values import evaluate
from interpreter.explain.why import Questions
from interpreter.game import load_text
from interpreter.runtime.core.layout import pieces_in
from interpreter.runtime.core.picks import picked_values
from interpreter.source.base import bundled

from ..helpers import (
    GAMES,
    RULESETS,
    loaded,
    names_in,
    pack_game,
    play,
    positions,
    problems_of,
    source,
    trials,
    variable,
    zone,
)
from ..random_rules.secrecy import whys
from ..web.pages import PHONE, serious_faults, sit

# Player 1 leads a club, and Player 2 holds one.
TRICK = """
format: 1
game: hearts
cases:
  - name: A club is led
    given:
      zones:
        p1.hand: [2_of_clubs, 3_of_spades]
        p2.hand: [9_of_clubs, king_of_spades, 4_of_hearts]
        p3.hand: [queen_of_spades]
      set: {leader: p1}
      play: trick
    moves: [play 2♣]
    expect: {actor: p2}
"""


@pytest.fixture
def ask(cli, write):
    """Types these at Player 2's prompt in that trick, and gives what follows each."""

    def answers(*lines, game=()):
        typed = "".join(f"{line}\n" for line in (*lines, "quit"))
        output = cli("play", *game, "--from", write("trick.yaml", TRICK), typed=typed).output
        parts = output.split("\n> ")[1:-1]
        return [
            " ".join(part.partition("\n")[2].partition("Your move")[0].split()) for part in parts
        ]

    return answers


def test_why_gives_the_authors_words_and_then_the_exact_rule(ask):
    lines = bundled.parts()["tricks"].read_text("utf-8").splitlines()
    line = next(n for n, text in enumerate(lines, 1) if "hand where follows is led" in text)
    by_label, by_name, of_all = ask("why K♠", "Why not king of spades?", "why")
    assert by_label == (
        "You must follow suit, and you hold clubs. The rules ask that its suit in play is the suit "
        "led, but its suit in play is spades and the suit led is clubs. "
        f"(tricks.yaml, line {line})"
    )
    assert by_name == by_label
    assert of_all.startswith("Not K♠ and 4♥: You must follow suit, and you hold clubs.")


def test_why_of_things_that_no_rule_has_to_forbid(ask):
    assert ask("why 9♣", "why 2♣", "why Q♠", "why 5♦", "why pass cards", "why banana") == [
        "Nothing forbids it. You can: play 9♣.",
        "No move that you have now takes anything from Player 1's played. You can: play card.",
        "That is not among the pieces that you can see.",
        "That is not among the pieces that you can see.",
        "That is not offered at this point of the game.",
        "Nothing that you can see or choose is called 'banana'.",
    ]


def test_why_understands_a_whole_move_and_a_kind_of_card(ask):
    move, suit, rank, absent = ask("why play K♠", "why not spades", "why 9", "why queen")
    assert move.startswith("You must follow suit")
    assert suit.startswith("Not K♠: You must follow suit")
    assert rank == "Nothing forbids it. You can: play 9♣."
    assert absent == "No such piece is among those that you could choose now."


def test_in_scopa_a_card_that_no_sum_holds_is_not_told_of_single_cards():
    game = loaded("scopa")
    state = game.start(2, 3)
    view = state.view(state.actor)
    values = [
        sorted(piece["name"].split("_")[0] for piece in zone(view, key))
        for key in (f"p{state.actor + 1}.hand", "table")
    ]
    assert values == [["1", "10", "7"], ["1", "3", "5", "9"]]
    assert answers(state, game, "5♣")[0][1] == (
        "A capture must add up to the value of the card that you play."
    )


def test_a_copy_and_its_variant_give_the_same_words_and_diff_asks_about_them(cli):
    cli("new", "mine", "--from", "crazy-eights", "--copy")
    path = Path("mine.yaml")
    path.write_text(
        path.read_text("utf-8").replace("means: suit is", "means: suit is not"), "utf-8"
    )
    assert "Is its why still true? “You must follow" in cli("diff", "crazy-eights", path).output
    Path("short.yaml").write_bytes(cli("diff", "crazy-eights", path, "--as-variant").stdout_bytes)
    told = [
        [answer.words for answer in Questions(game, game.start(2, 1)).limits()]
        for game in map(interpreter.load, (path, "short.yaml"))
    ]
    assert told[0] == told[1]
    assert any("You must follow" in words for words in told[0])


def test_eval_gives_a_value_as_far_as_the_seat_may_know(ask):
    hidden = "That rests on something hidden from you."
    asked = {
        "sum(hand by value) / 4": "6.5",
        "hand where suit is not led": "K♠ and 4♥",
        "p1.played": "2♣",
        "p3.hand": "1 hidden card",
        "count(p3.hand)": "1",
        "first(p3.hand).value": hidden,
        "queen_of_spades in p3.hand": hidden,
        "first(cards where name is queen_of_spades).holder": hidden,
        "1 / (first(p3.hand).value - 12)": hidden,  # to fail would tell that it is a queen
        "playable": "9♣",
    }
    assert ask(*(f"eval {text}" for text in asked)) == list(asked.values())


def test_a_mistake_in_eval_is_explained_and_spoils_nothing(ask):
    wrong, failed, empty, right = ask(
        "eval playble", "eval top(played).value", "eval", "eval playable"
    )
    assert "eval:1:1: error[unknown-name]" in wrong
    assert "Did you mean 'playable'?" in wrong
    assert "error[nothing]" in failed
    assert (empty, right) == ("Say which, as in: eval count(players)", "9♣")


def test_words_for_a_rule_that_a_variant_has_changed_are_not_used_even_from_a_save(ask, variant):
    path = variant("terms: {player.playable: hand where value > 10 or count(hand) < 3}", "hearts")
    (answer,) = ask("why 9♣", game=[path])
    assert answer.startswith(
        "The rules ask that its value is more than 10 or the number of cards in your hand"
    )
    assert (
        "but its value is 9 and the number of cards in your hand is 3. (house.yaml, line 4)"
        in answer
    )
    assert "follow suit, and" not in load_text(interpreter.load(path).text, {}).text


def answers(state, game, typed):
    return [answer[:3] for answer in Questions(game, state).about(typed)]


def test_why_of_an_action_and_of_a_number():
    game = loaded("liars-dice")
    assert answers(game.start(2, 1), game, "call liar")[0][1] == "Nobody has bid yet."
    game = loaded("holdem")
    ((_, words, facts),) = answers(game.start(2, 1), game, "raise to 1000")
    assert (words, facts) == (
        "You can raise to 4 at least, and 100 at most.",
        "It must be from 4 to 100.",
    )
    game = interpreter.load("oh-hell", options={"hook": True})
    state = game.start(3, 1)
    for _ in range(2):
        state.play(state.moves()[0])  # they bid nothing, so the dealer may not bid all
    cards = len(state.moves())
    assert "may not bring the bids" in answers(state, game, str(cards))[0][1]
    assert [a.subject for a in Questions(game, state).limits()] == [f"Not {cards}"]


def test_a_card_that_a_later_or_an_earlier_pick_rules_out():
    rules = """
actions:
  pair:
    pick:
      own: hand
      other: {from: table, where: other.rank is own.rank, why: "{other} does not match {own}"}
play:
  - {move: "deck where name in [5_of_clubs, 6_of_clubs]", to: seat(1).hand}
  - {move: "deck where name in [5_of_hearts, 9_of_hearts]", to: table}
  - {ask: pair, who: seat(1)}
"""
    game = interpreter.load(source(pack_game(rules)))
    ((_, words, facts),) = answers(game.start(), game, "9♥")
    assert words == "9♥ does not match 5♣."
    assert ("With 5♣: " in facts, "With 6♣: " in facts) == (True, True)
    assert answers(game.start(), game, "6♣")[0][1] == "5♥ does not match 6♣."


def test_a_rule_that_reads_a_secret_is_named_without_its_values():
    rules = """
actions:
  beat:
    pick: {card: {from: hand where value > top(deck).value, why: "It must beat {top(deck)}."}}
  wait: {}
play: [{move: "deck where rank is 2", to: seat(1).hand}, {ask: [beat, wait], who: seat(1)}]
"""
    game = interpreter.load(source(pack_game(rules)))
    assert answers(game.start(), game, "2♥") == [
        ("", "The exact reason rests on something hidden from you.", "")
    ]


def test_a_term_of_another_player_reaches_their_zone(write):
    rules = """
        format: 1
        name: Theft
        players: 2
        components: {cards: {each: player, start: table, list: {ant: {size: 1}, ox: {size: 9}}}}
        zones: {table: {each: player, seen_by: all}}
        terms: {player.small: table where size < 5}
        actions: {steal: {pick: {card: others.small}, do: {move: card, to: table}}}
        play: {turns: steal}
        scoring: {points: {held: count(table)}}
    """
    game = interpreter.load(write("theft.yaml", rules))
    state = game.start(2, 0)
    theirs = next(z for n, z in enumerate(state.zones) if state.layout.zones[n].key == "p2.table")
    ox = next(piece for piece in theirs if state.layout.pieces[piece].name == "ox")
    (answer,) = Questions(game, state).about_piece(ox)
    assert answer.words.startswith("Ox is not among")
    assert answer.where == "theft.yaml, line 8"


def test_the_names_in_a_why_are_checked(variant):
    (problem,) = problems_of(variant("terms: {player.playable: {why: 'Follow {lead}.'}}", "hearts"))
    assert (problem.code, problem.place.column, problem.hint) == (
        "unknown-name",
        41,
        "Did you mean 'led'?",
    )


def test_a_move_that_is_called_why_is_still_played(cli, write):
    rules = pack_game("actions: {why: {do: {say: Because}}, go: {}}\nplay: {turns: [why, go]}", 1)
    assert "Because" in cli("play", write("why.yaml", rules), typed="why\n").output


def sampled(name):
    for seed in range(trials(1, 6)):
        state = loaded(name).start(seed=seed)
        state.watch()
        for number, _ in enumerate(positions(state, seed, most=trials(36, 200))):
            if not state.over and number % 7 in (0, trials(0, 3)):
                yield state


def pieces_in_moves(state):
    for move in state.moves():
        for shape, value in zip(move.form.shapes, picked_values(state, move), strict=True):
            if shape.kind in ("piece", "place"):
                yield from pieces_in(value, shape.depth)


@pytest.mark.sampled(8)
@pytest.mark.parametrize("name", RULESETS)
def test_why_has_an_answer_for_every_piece_that_cannot_be_played(name):
    for state in sampled(name):
        questions, layout = Questions(loaded(name), state), state.layout
        known = state.watch().wording(state.actor).knows
        offered = {(state.at[piece], layout.twins[piece]) for piece in pieces_in_moves(state)}
        live_zones = {at for at, _ in offered}
        for piece in (piece for pile in state.zones[:-1] for piece in pile):
            if (state.at[piece], layout.twins[piece]) in offered:
                continue
            found = questions.about_piece(piece)
            said = " ".join(answer.words + answer.facts for answer in found)
            assert "No way to fill" not in said
            assert "…" not in said
            if said.startswith("Nothing forbids"):  # then a move that picks nothing takes it
                assert not known(piece) or not any(
                    m.pieces() for m in state.moves() if str(m) in said
                )
            elif known(piece) and state.at[piece] in live_zones:
                assert all(answer.where for answer in found), said
            else:
                assert said.startswith("No move that you have") or found[0].where


def test_in_hearts_each_reason_is_the_one_that_the_rulebook_gives():
    game, met = interpreter.load("hearts", options={"passing": False}), set()
    for seed in range(4):
        for state in positions(game.start(4, seed), seed, most=24):
            view, tricks = state.view(state.actor), len(state.history) // 4
            hand = names_in(view, f"p{state.actor + 1}.hand")
            led = variable(view, "led")["value"]
            if led is None:
                reason = "Hearts have not been broken" if tricks else "must be led with 2♣"
            elif any(card.endswith(led) for card in hand):
                reason = f"You must follow suit, and you hold {led}."
            else:
                reason = "No penalty card may go on the first trick"
            for card in set(hand) - {move.picks["card"] for move in state.moves()}:
                assert reason in answers(state, game, card)[0][1]
                met.add(reason[:8])
    assert len(met) >= 3


@pytest.mark.sampled(5)
@pytest.mark.parametrize("name", GAMES)
def test_why_says_the_same_of_a_deal_that_the_seat_cannot_tell_from_this_one(name):
    *_, state = positions(loaded(name).start(seed=2), 2, most=1 if "poker" in name else 5)
    assert not state.over or name == "liars-dice"
    if not state.over:
        assert whys(loaded(name), state) == whys(loaded(name), state.resample(state.actor, 1))


def test_eval_leaves_the_game_as_it_was():
    game = loaded("hearts")
    state, twin = game.start(4, 1), game.start(4, 1)
    evaluate(game, state, 0, "sum(players.hand by penalty)")
    move = str(state.moves()[0])
    assert play(state, move).view(0) == play(twin, move).view(0)


def test_tapping_a_greyed_card_says_why_and_only_to_the_seat_that_is_asked(server, new_page):
    draft = """
format: 1
extends: hearts
phases:
  one_hand:
    - {move: "deck where name in [2_of_clubs, king_of_spades]", to: seat(1).hand}
    - {move: "deck where name is 9_of_clubs", to: seat(4).hand}
    - set: {leader: seat(4), first_trick: false}
    - trick
"""
    links = server.create_from(draft, ["human", "human", "human", "random"])
    page = sit(new_page, links[0], **PHONE)
    expect(page.locator(".marked")).to_have_count(1)
    page.get_by_label("K♠", exact=True).click(position={"x": 9, "y": 14})
    expect(page.locator(".why p")).to_have_text("You must follow suit, and you hold clubs.")
    assert serious_faults(page) == []
    asked = {"version": server.news(links[0])["version"], "piece": "1.0"}
    statuses = [server.client.post(f"{link}why", json=asked).status_code for link in links if link]
    assert statuses == [200, 403, 403, 403]
    assert server.client.post(f"{links[0]}why", json=asked | {"piece": "99.x"}).status_code == 400


def test_the_host_saves_a_tables_position_as_a_scenario(cli, server, new_page):
    server.create("kuhn-poker", ["human"] * 2)
    page = new_page(server.host_link)
    page.get_by_role("button", name="Save position").click()
    expect(page.locator(".told")).to_contain_text("cardrules play --from")
    path = Path(page.locator(".told").inner_text().partition("--from ")[2])
    assert "1 passed" in cli("test", path).output
