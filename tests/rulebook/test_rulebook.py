"""The rulebook reads as one, and says only what is true of the game in hand."""

import re

import pytest

import interpreter
from interpreter.game import load_text
from interpreter.language.syntax import Syntax
from interpreter.rulebook.book import Rulebook
from interpreter.rulebook.descriptions import Descriptions
from interpreter.rulebook.settled import Settled
from interpreter.source.variants.outdated import Outdated

from ..helpers import GAMES, ROOT, RULESETS, loaded, pack_game, reported, source, trials

EXAMPLES = ROOT / "examples"
APPENDIX = "Appendix: the exact steps"


def chapters(game, players=None):
    def text(entry):
        lines = [inner.text for line in entry.lines for _, inner in line.flat()]
        return " ".join(filter(None, [entry.title and f"{entry.title}:", entry.about, *lines]))

    return {s.title: " ".join(map(text, s.entries)) for s in Rulebook(game, players).sections()}


def book(name, variants=(), players=None, **options):
    return " ".join(chapters(interpreter.load(name, variants, options), players).values())


# How our own sentences begin, and the words that made the old sheet read like a program.
OUR_WORDS = r"Carry out|[Nn]ote the|those of|where its| holds\b.*”|is now|Keep track|[_{}\[\]]"


@pytest.mark.parametrize("name", trials(GAMES, RULESETS))
def test_a_bundled_game_has_every_chapter_in_its_authors_words(name):
    found = chapters(loaded(name))
    assert [title for title in found if title != "Special rules"] == [
        *("The aim", "In the box", "Set-up", "How to play", "On your turn", "Scoring"),
        *("An example of play", APPENDIX),
    ]
    exact = found.pop(APPENDIX)
    assert not re.search(r"[_{}]|” holds|where its", exact)
    if name in GAMES:
        assert re.findall(OUR_WORDS, " ".join(found.values())) == []


@pytest.mark.parametrize("name", GAMES)
def test_a_bundled_games_descriptions_allow_for_each_of_its_options(name):
    game = loaded(name)
    for option in game.rules.options.values():
        default = option.default
        for value in (
            [not default] if isinstance(default, bool) else {option.lowest or 0, default + 1}
        ):
            assert [text.text for text in Outdated(game.merged, {option.name: value}).texts] == []


@pytest.mark.parametrize(
    ("example", "false", "true"),
    [
        ("sette-mari/rotating-deal", "stays the same", "the dealer is now the player after the"),
        ("bitwa/unplayed-tokens", "Only treasure in your port", "number of pieces in your supply"),
        ("bitwa/unplayed-tokens", "the most treasure wins", "ships, chests and spare tokens"),
        ("sette-mari/fifteen", "matching their value", "adds up to 15 minus the ship's value"),
        ("sette-mari/fifteen", "If its value equals", "Choose the catch"),
        ("sette-mari/no-events", "event", "Take turns at “play ship”,"),
        ("sette-mari/no-events", "abbordaggio", "Put the ships in the deck"),
        ("sette-mari/sweeps-score", "Only ships of your own faction score", "5 for each time"),
        ("bitwa/lay-at-once", "Beginning with the starter", "all choosing at the same time"),
    ],
)
def test_what_a_variant_has_outdated_gives_way_to_what_is_true(example, false, true):
    game = interpreter.load(EXAMPLES / f"{example}.yaml")
    assert false in book(re.search(r"extends: (.*)", game.merged.own_sources[-1].text)[1])
    for rules in (game, load_text(game.text, {})):  # as it is, and from a save
        text = " ".join(chapters(rules).values())
        assert (false in text, true in text) == (False, True)


@pytest.mark.parametrize(
    ("base", "rules", "false"),
    [
        ("hearts", "terms: {card.penalty: if suit is hearts then 2 else 0}", "1 for each heart"),
        ("hearts", "terms: {player.playable: hand}", "You must follow the suit led"),
        (
            "euchre",
            "phases: {score_hand: {do: {score: 7, to: maker, as: marches}}}",
            "2 for taking",
        ),
        ("bitwa-na-morzu", "rules: {calm: {instead_of: sink, do: {say: Calm}}}", "winner takes"),
        ("bitwa-na-morzu", "zones: {sea: {seen_by: all}}", "Lay one ship face down"),
        (
            "bitwa-na-morzu",
            "rules: {r: {after: round, do: {move: box, to: starter.port}}}",
            "has sunk",
        ),
        (
            "cribbage",
            "components: {cards: {every: {rank: {ace: {number: 14}}}}}",
            "An ace counts 1",
        ),
        (
            "draft",
            "phases: {score_flowers: [{score: held(tulip), as: tulips}]}",
            "5 points for every",
        ),
        ("re-dei-sette-mari", "components: {events: {list: {abbordaggio: null}}}", "After abbor"),
        (
            "duel",
            "components: {cards: {list: {owl: {gives: {to: army, power: 2}}}}}",
            "1 more power",
        ),
        ("yacht", "options: {rolls_a_turn: 2}", "up to three times"),
        ("rummy", "terms: {card.points: if rank is ace then 15 else 10}", "an ace 1"),
        ("cribbage", "terms: {fifteens_in(five): count(five)}", "2 for every set of cards"),
        ("cribbage", "scoring: {points: {flushes: null}}", "flush"),
        ("whist", "rules: {r: {before: play, do: {direction: anticlockwise}}}", "go clockwise."),
        ("whist", "rules: {r: {after: pass_the_deal, do: {set: {dealer: leader}}}}", "deal passes"),
        ("whist", "rules: {r: {before: trick, do: {set: {leader: dealer}}}}", "the dealer leads"),
        ("whist", "rules: {r: {after: trick, do: {add: {leader.tricks: 1}}}}", "1 for each trick"),
        ("whist", "scoring: {points: {honours: {worth: count(hand)}}}", "Honours do not count"),
    ],
)
def test_each_kind_of_change_outdates_what_rests_on_it(variant, base, rules, false):
    assert false in " ".join(chapters(loaded(base)).values())
    assert false not in book(variant(rules, base))


def test_a_description_stays_if_it_is_written_again_or_the_change_is_elsewhere(variant):
    words = "You must follow the suit led if you can."
    assert words in book(
        variant(f"terms: {{player.playable: {{means: hand, about: {words}}}}}", "whist")
    )
    assert (
        chapters(interpreter.load(EXAMPLES / "bitwa/heavy-guns.yaml"))["How to play"]
        == (chapters(loaded("bitwa-na-morzu"))["How to play"])
    )


@pytest.mark.parametrize(
    ("base", "rules", "true"),
    [
        ("cribbage", "terms: {fifteens_in(five): count(five)}", "2 for every two cards of one"),
        ("cribbage", "terms: {hand_size: 5}", "Make fifteens, pairs and runs"),
        ("whist", "zones: {hand: {seen_by: all}}", "You must follow the suit led"),
    ],
)
def test_a_small_change_leaves_the_other_descriptions(variant, base, rules, true):
    assert true in book(variant(rules, base))


def test_a_later_variant_outdates_an_earlier_ones_words(variant):
    later = variant("rules: {twos_add_up: {do: {add: {cards_owed: 3}}}}", "draw-twos")
    text = book(later)
    assert "draws two cards" in book("draw-twos")
    assert ("draws two cards" in text, "adds 2" in text) == (False, False)
    assert "add 3 to the cards owed" in text


def test_a_games_summary_is_not_stated_of_its_house_rules():
    aim = chapters(loaded("skip-and-reverse"))["The aim"]
    assert aim.startswith("Before the house rules: Shed your cards")
    assert "Skip and reverse: A queen" in aim


PLAIN = """
options:
  size: {default: 5, min: 0, max: 9}
  bonus: {default: true}
actions:
  go: {about: "Take five cards.", do: {draw: size, from: deck, to: hand}}
  rest: {about: "Rest, for a point.", do: {if: bonus, score: 1, as: won}}
play: [fresh_deck, {turns: [go, rest]}]
"""


@pytest.mark.parametrize(
    ("options", "kept"),
    [({}, [True, True]), ({"size": 6}, [False, True]), ({"bonus": False}, [True, False])],
)
def test_an_option_outdates_words_that_do_not_allow_for_it(options, kept):
    text = book(source(pack_game(PLAIN)), **options)
    assert [words in text for words in ("Take five cards.", "Rest, for a point.")] == kept


@pytest.mark.parametrize(
    ("name", "setting", "other", "words"),
    [
        ("re-dei-sette-mari", {"single_first": True}, {}, "A single ship of equal value"),
        ("hearts", {}, {"passing": False}, "three cards"),
        ("hearts", {}, {"hands": 2}, "reaches 100"),
        ("klaverjassen", {"amsterdam": True}, {}, "while your partner is winning"),
        ("rummy", {"going_rummy_doubles": True}, {}, "gone rummy"),
        ("crazy-eights", {"first_eight_goes_back": True}, {}, "shuffle it back"),
        ("bitwa-na-morzu", {"players": 2}, {"players": 3}, "Dziadek"),
        ("bitwa-na-morzu", {"players": 2}, {"players": 3}, "dummy"),
        ("scopa", {"players": 4}, {"players": 2}, "teams, seated"),
        ("cribbage", {"players": 3}, {"players": 2}, "draw 1 card from the deck to the crib"),
    ],
)
def test_only_what_is_in_force_is_printed(name, setting, other, words):
    assert words.casefold() in book(name, **setting).casefold()
    assert words.casefold() not in book(name, **other).casefold()


@pytest.mark.parametrize(
    ("name", "players", "words"),
    [
        ("euchre", None, "Cards: 24 in all, of every suit"),
        ("euchre", None, "every rank (9, 10, jack, queen, king and ace)"),
        ("hearts", 3, "Cards: 51 in all, "),
        ("hearts", 5, "but no 2♣ or 2♦."),
        ("hearts", None, "With 3 players, leave out 2♦. With 5 players, leave out 2♣ and 2♦."),
        ("golf", None, "with 2 of each. With 2 to 4 players, use only 52, 1 of each."),
        ("deck-builder", 3, "penny × 33: cost 0, money 1"),
        ("traitor", 6, "traitor × 2"),
    ],
)
def test_the_box_holds_just_what_is_used(name, players, words):
    assert words in chapters(loaded(name), players)["In the box"]


def test_for_any_number_of_players_it_says_where_they_differ():
    deal = "Deal 10 cards (7 with 3 or 4 players, 6 with 5 or 6 players) from the deck"
    assert deal in chapters(loaded("rummy"))["Set-up"]
    assert "Deal 7 cards from the deck" in chapters(loaded("rummy"), 4)["Set-up"]


@pytest.mark.parametrize(
    "expression",
    [
        *("7 mod -n", "-7 mod n", "n / 4 + 0.1", "round_down(-n / 2)", "round_up(n / 2)"),
        *("max(n, 4, 1) - min(n, 2)", "abs(2 - n) * size", "if n > 2 and not on then 1 else size"),
        *("n is 3 or size >= 9", "n is not 2"),
    ],
)
def test_what_is_settled_beforehand_is_what_play_finds(expression):
    text = "options: {size: 5, on: false}\n"
    text += f"terms: {{n: count(players), x: '{expression}'}}\nplay: {{say: '{{x}}'}}"
    game = interpreter.load(source(pack_game(text, "{min: 2, max: 4}")))
    for players in game.player_counts:
        (value,) = Settled(game, [players]).values(Syntax("name", 0, "x"))
        said = {True: "yes", False: "no"}[value] if isinstance(value, bool) else f"{float(value):g}"
        assert game.start(players).view(0)["log"] == [said]


def test_a_name_that_hides_an_option_is_not_taken_for_it():
    text = "options: {n: 5}\nactions: {go: {pick: {n: 1..2}, do: {score: n, as: won}}}\n"
    exact = chapters(interpreter.load(source(pack_game(text + "play: {turns: go}"))))
    assert "5" not in exact[APPENDIX]


@pytest.mark.parametrize(
    ("about", "printed"),
    [
        ("Take {size} cards.", "Take 1 card."),
        ("Take {size + count(players)} cards.", "Take 3 cards (4 with 3 players)."),
        ("Pay {2} and {T}. [sic]", "Pay {2} and {T}. [sic]"),
        ("Go[if size > 0: , and draw {size}][if size is 0: , and stop].", "Go, and draw 1."),
        ("[if count(players) is 3: One sits out.]", "With 3 players: One sits out."),
    ],
)
def test_gaps_are_filled_in(about, printed):
    text = pack_game(
        "options: {size: 1}\nplay: {score: size, to: players, as: won}", "{min: 2, max: 3}"
    )
    assert Descriptions(interpreter.load(source(text))).filled_in(about) == printed


@pytest.mark.parametrize("about", ["Take {sise}.", "Ask {dealer}.", "[if any(deck): Draw.]"])
def test_a_gap_that_cannot_be_filled_in_is_warned_of(about):
    text = "options: {size: 1}\nvariables: {dealer: seat(1)}\n"
    text += f"play: {{score: size, to: dealer, as: won, about: '{about}'}}"
    (problem,) = reported(pack_game(text))
    assert (problem.code, problem.place.line) == ("no-effect", 9)
    assert reported(pack_game(text.replace(about, "Take {size}."))) == []


def test_the_example_is_a_real_game_of_these_rules(variant):
    example = chapters(loaded("whist"))["An example of play"]
    hands = dict(re.findall(r"(Player \d)'s hand: (.*?)\.", example))
    plays = re.findall(r"(Player \d): play (\S+?)\.", example)
    assert len(hands) == 4 <= len(plays)
    assert all(card in hands[name] for name, card in plays)
    failing = variant("phases: {round: [{turns: set_sail}, {draw: 9, from: box, to: box}]}")
    assert "An example of play" not in chapters(interpreter.load(failing))


def test_help_is_for_the_table_that_is_playing(cli):
    def typed(word, players):
        arguments = (
            "play",
            "crazy-eights",
            "--seats",
            ",".join(["human", *["random"] * (players - 1)]),
        )
        return " ".join(cli(*arguments, typed=f"{word}\nquit\n").output.split())

    assert "Deal 7 cards from" in typed("help", 2)
    assert "Deal 5 cards from" in typed("help", 3)
    assert [APPENDIX in typed(word, 2) for word in ("help", "rules")] == [False, True]


def test_show_lists_an_option_that_is_off_as_not_in_force(cli):
    output = " ".join(cli("show", "re-dei-sette-mari").output.split())
    assert "single_first = false: Not in force." in output
    assert "is for 2 to 4 players" in cli("show", "scopa", "--players", 5, status=1).stderr


def test_a_card_whose_text_is_outdated_does_not_show_it_in_play(variant):
    rules = "components: {events: {list: {tornado: {effect: {move: field, to: deck}}}}}"
    game = interpreter.load(variant(rules, "re-dei-sette-mari"))
    for rules in (game, load_text(game.text, {})):
        texts = {piece.name: piece.text for piece in rules.start().layout.pieces}
        assert "discarded" not in texts["tornado"]
        assert "See the rules" in texts["tornado"]
        assert texts["kraken"].startswith("Each opponent's")
        assert (
            "tornado × 2: Move the cards in the field to the deck." in chapters(rules)["In the box"]
        )
