"""The rulebook reads as one, and says only what is true of the game in hand."""

import re
from contextlib import nullcontext
from unittest.mock import patch

import pytest

import interpreter
from interpreter.game import load_text
from interpreter.language.sections.outdated import Outdated
from interpreter.rulebook.book import Rulebook
from interpreter.rulebook.descriptions import Descriptions
from interpreter.rulebook.settled import Settled
from interpreter.web.table.selection import Selection
from interpreter.web.table.targets import Targets

from ..helpers import GAMES, ROOT, RULESETS, loaded, pack_game, reported, source, tiny_game

EXAMPLES = ROOT / "examples"
APPENDIX = "Appendix: the exact steps"


def chapters(game, players=None, with_example=False):
    """The example of play takes longer than all the rest."""

    def text(entry):
        lines = [inner.text for line in entry.lines for _, inner in line.flat()]
        return " ".join(filter(None, [entry.title and f"{entry.title}:", entry.about, *lines]))

    with (
        nullcontext()
        if with_example
        else patch("interpreter.rulebook.book.example_of_play", return_value=[])
    ):
        sections = Rulebook(game, players).sections()
    return {section.title: " ".join(map(text, section.entries)) for section in sections}


def book(name, variants=(), players=None, **options):
    return " ".join(chapters(interpreter.load(name, variants, options), players).values())


# How our own sentences begin, and the words that made the old sheet read like a program.
OUR_WORDS = r"Carry out|[Nn]ote the|those of|where its| holds\b.*”|is now|Keep track|[_{}\[\]]"


@pytest.mark.sampled(3)
@pytest.mark.parametrize("name", RULESETS)
def test_a_bundled_game_has_every_chapter_in_its_authors_words(name):
    found = chapters(loaded(name), with_example=True)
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
    outdated = Outdated(game.merged, game.scope.catalog, game.rules.options)
    assert [text.text for text in outdated.texts] == []


@pytest.mark.parametrize(
    ("example", "false", "true"),
    [
        ("sette-mari/rotating-deal", "stays the same", "the dealer is now the player after the"),
        ("bitwa/unplayed-tokens", "Only treasure in your port", "number of pieces in your supply"),
        ("bitwa/unplayed-tokens", "the most treasure wins", "ships, chests and spare tokens"),
        ("sette-mari/fifteen", "or the sum of several", "adds up to 15 minus the ship's value"),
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
        ("yacht", "options: {rolls_a_turn: 2}", "up to 3 times"),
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
        (value,) = Settled(game, [players]).values_of(
            [t.body for t in game.scope.catalog.instances_of("x")]
        )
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
        ("Take {size} armies.", "Take 1 army."),
        ("There are {count(cards where rank is ace)} aces.", "There are 4 aces."),
        ("Take {size + count(players)} cards.", "Take 3 cards (4 with 3 players)."),
        ("Pay {2} and {T}. [sic]", "Pay {2} and {T}. [sic]"),
        ("Go[if size > 0: , and draw {size}][if size is 0: , and stop].", "Go, and draw 1."),
        ("[if count(players) is 3: One sits out.]", "With 3 players: One sits out."),
    ],
)
def test_gaps_are_filled_in(about, printed):
    text = pack_game(
        f"about: '{about}'\noptions: {{size: 1}}\nplay: {{score: size, to: players, as: won}}",
        "{min: 2, max: 3}",
    )
    assert Descriptions(interpreter.load(source(text))).summaries() == [printed]


@pytest.mark.parametrize("about", ["Take {sise}.", "Ask {dealer}.", "[if any(deck): Draw.]"])
def test_a_gap_that_cannot_be_filled_in_is_warned_of(about):
    text = "options: {size: 1}\nvariables: {dealer: seat(1)}\n"
    text += f"play: {{score: size, to: dealer, as: won, about: '{about}'}}"
    (problem,) = reported(pack_game(text))
    assert (problem.code, problem.place.line) == ("no-effect", 9)
    assert reported(pack_game(text.replace(about, "Take {size}."))) == []


def test_the_example_is_a_real_game_of_these_rules(variant):
    example = chapters(loaded("whist"), with_example=True)["An example of play"]
    hands = dict(re.findall(r"(Player \d)'s hand: (.*?)\.", example))
    plays = re.findall(r"(Player \d): play (\S+?)\.", example)
    assert len(hands) == 4 <= len(plays)
    assert all(card in hands[name] for name, card in plays)
    failing = variant("phases: {round: [{turns: set_sail}, {draw: 9, from: box, to: box}]}")
    assert "An example of play" not in chapters(interpreter.load(failing), with_example=True)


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


DEALING = """
options: {cards_each: {default: 5, min: 1, max: 9}}
phases:
  deal_out: {about: "%s", do: {deal: cards_each, from: deck, to: hand}}
actions: {rest: {}}
play: [fresh_deck, deal_out, {turns: rest}]
"""


@pytest.mark.parametrize("about", ["Każdy dostaje pięć kart.", "Deal half a dozen, less one."])
def test_a_description_is_outdated_by_what_it_rests_on_in_any_language(write, variant, about):
    path = write("five.yaml", pack_game(f"about: '{about}'" + DEALING % about))
    assert about in chapters(interpreter.load(path))["Set-up"]
    by_setting = interpreter.load(path, options={"cards_each": 2})
    by_variant = interpreter.load(variant("options: {cards_each: 2}", "five.yaml"))
    for game in (by_setting, by_variant, load_text(by_setting.text, by_setting.options)):
        found = chapters(game)
        assert found["Set-up"].endswith("Deal 2 cards from the deck to each player.")
        assert found["The aim"] == f"Before the house rules: {about}"


@pytest.mark.parametrize("change", ["options: {cards_each: 2}", "terms: {dealt: 1 + 1}"])
def test_a_gap_keeps_a_description_true(write, variant, change):
    rules = (DEALING % "Każdy dostaje {dealt} karty.").replace("deal: cards_each", "deal: dealt")
    write("five.yaml", pack_game(rules + "terms: {dealt: cards_each}"))
    assert "Każdy dostaje 2 karty." in book(variant(change, "five.yaml"))
    in_play = book(variant("terms: {dealt: count(deck) / 26}", "five.yaml"))
    assert "Każdy" not in in_play


def test_only_the_replacement_of_a_phase_is_in_force(variant):
    rule = "rules: {board: {instead_of: sink, %sdo: {move: loser.sea, to: winner.port}}}"
    always, sometimes = (book(variant(rule % test)) for test in ("", "if: any(box), "))
    old_step = "Move the pieces in the loser's sea to the box."
    assert ("the lowest is sunk" in always, "the lowest is sunk" in sometimes) == (False, True)
    assert (old_step in always, old_step in sometimes) == (False, True)
    assert "“sink” is replaced by the rule “board”." in always
    assert "move the pieces in the loser's sea to the winner's port" in always


def test_the_log_the_prompts_and_the_rulebook_have_one_plural(cli, write):
    steps = "[{deal: 3, from: deck, to: hand}, {turns: lay}]"
    lay = "actions: {lay: {pick: {some: {from: hand, count: 2}}, do: {move: some, to: table}}}"
    text = tiny_game(steps, lay).replace("start: deck,", "start: deck, back: army,")
    path = write("game.yaml", text)
    state = interpreter.load(path).start(seed=1)
    asked = Selection(Targets(state), []).as_json()["prompt"]
    assert "Deal 3 armies" in book(path)
    assert "3 hidden armies go from the deck to Player 2's hand" in state.view(0)["log"]
    assert asked == "Choose two armies to lay."


def exact_steps(text, players=2):
    return chapters(interpreter.load(source(pack_game(text, players))))[APPENDIX]


def test_a_pick_hides_an_option_only_where_it_is_in_scope():
    text = "options: {size: 5}\nactions: {go: {pick: {size: 1..2}, do: {score: size, as: won}}}\n"
    exact = exact_steps(text + "play: [{deal: size, from: deck, to: hand}, {turns: go}]")
    assert "Deal 5 cards" in exact
    assert "Score the size," in exact


@pytest.mark.parametrize(
    ("condition", "is_printed"),
    [
        *[
            ("count(players) > 9", False),
            ("count(1..4) > 9", False),
            ("first(players).dummy", False),
        ],
        *[("off and any(deck)", False), ("never", False), ("sum(cards by value) < 0", False)],
        *[("any(deck)", True), ("off or any(deck)", True), ("leader is nothing", True)],
        ("any([leader] where it is nothing)", True),
    ],
)
def test_a_step_is_left_out_only_if_it_can_never_run(condition, is_printed):
    text = "options: {off: false}\nterms:\n  never: off and any(deck)\n"
    text += "  leader: only(players where score > 0)\n"
    text += f"play: {{if: '{condition}', score: 77, to: players, as: won}}"
    assert ("77" in exact_steps(text)) is is_printed


def test_a_why_is_outdated_like_any_description_and_cannot_then_break_a_variant(write, variant):
    rules = "options: {most: 3}\nplay: [fresh_deck, {turns: bid}]\nactions:\n  bid:\n"
    rules += "    pick: {n: {from: 1..9, where: n <= most, why: '{n} is more than three.'}}\n"
    path = write("bids.yaml", pack_game(rules + "    do: {score: 1, as: won}"))

    def whys(game):
        return [
            why.text.text
            for why in game.scope.catalog.whys.values()
            if why.text not in game.outdated
        ]

    assert whys(interpreter.load(path)) == ["{n} is more than three."]
    assert whys(interpreter.load(path, options={"most": 5})) == []
    assert (
        whys(interpreter.load(variant("actions: {bid: {pick: {n: {where: n < 2}}}}", "bids.yaml")))
        == []
    )


def test_a_copy_leaves_out_what_its_house_rules_have_outdated(cli):
    cli("new", "copy.yaml", "--copy", "--from", EXAMPLES / "sette-mari/rotating-deal.yaml")
    assert "stays the same" in book("re-dei-sette-mari")
    assert "stays the same" not in book("copy.yaml")


@pytest.mark.parametrize("name", ["crazy-eights", "cribbage", "draft", "rummy"])
def test_another_size_of_hand_outdates_no_bundled_description(variant, name):
    assert interpreter.load(variant("terms: {hand_size: 5}", name)).outdated.texts == set()


def test_house_rules_that_leave_each_other_alone_keep_their_summaries():
    aim = chapters(interpreter.load("crazy-eights", ["draw-twos", "sevens-swap-hands"]))["The aim"]
    assert ("After a two" in aim, "plays a seven" in aim) == (True, True)


def test_a_phase_whose_description_is_outdated_keeps_its_paragraph_in_a_save_and_a_copy(
    cli, variant
):
    path = variant("components: {cards: {every: {rank: {ace: {value: 1}}}}}", "hearts")
    game = interpreter.load(path)
    cli("new", "copy.yaml", "--copy", "--from", path)
    play = chapters(game)["How to play"]
    assert "Trick: " in play
    assert chapters(load_text(game.text, {}))["How to play"] == play
    assert chapters(copy := interpreter.load("copy.yaml"))["How to play"] == play
    assert chapters(copy)["The aim"].startswith("Before the house rules: ")
    assert "ace: value 1" in chapters(game)["In the box"]


def test_a_variable_that_the_game_never_sets_is_changed_by_a_rule_that_does(variant):
    rule = "rules: {clubs_win: {before: one_hand, do: {set: {trumps: clubs}}}}"
    assert "There are no trumps" in book("hearts")
    assert "There are no trumps" not in book(variant(rule, "hearts"))


def test_a_prompt_that_a_variant_has_outdated_is_not_asked(variant):
    def asked(game):
        return Selection(Targets(game.start(seed=1)), []).as_json()["prompt"]

    game = interpreter.load(variant("actions: {pass_cards: {pick: {three: {count: 2}}}}", "hearts"))
    assert "three cards" in asked(loaded("hearts"))
    assert ["two cards" in asked(rules) for rules in (game, load_text(game.text, {}))] == [
        True,
        True,
    ]


def test_a_gap_in_a_cards_text_is_warned_of():
    text = "options: {prize: 2}\nplay: {score: prize, to: players, as: won}\n"
    text += "components: {cards: {list: {ace_of_clubs: {text: 'Take {%s}.'}}}}"
    assert [problem.code for problem in reported(pack_game(text % "prize"))] == ["no-effect"]
    assert reported(pack_game(text % "T")) == []
