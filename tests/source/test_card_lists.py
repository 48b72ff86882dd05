"""What a card list's cells mean, how they are shown, and how a rule file says to read them."""

import datetime
import json
import re
import zipfile
from pathlib import Path

import pytest

import interpreter
from interpreter.game import load_text

from ..helpers import problems_of
from .card_lists import deck, labels, rules, score, warnings, workbook

WORDS = (
    'Name,Description,Bonus,HP\nNATO Jet,"Lose -2 fish, then gain +1.\nDon\'t draw.",+1d4,+2\n'
    "iPod's Man-of-War,Trade 3:2.,-1d4,007\n"
)
TYPED = ["NATO Jet", "iPod's Man-of-War", "Trade 3:2.", "+1d4", "-1d4", "+2", "007", "HP"]


def shows(names):
    return f"    shows: [{names}]\n"


SHOWS = shows("description, bonus, hp")


@pytest.mark.parametrize("where", ["show", "play", "resume", "print"])
def test_a_cell_is_shown_as_it_was_typed(cli, where):
    path = rules(WORDS, more=SHOWS)
    outputs = {
        "show": cli("show", path).output,
        "play": cli("play", path, "--save", "game.json", typed="").output,
    }
    cli("print", path, "--out", "cards.html")
    outputs["print"] = Path("cards.html").read_text("utf-8").replace("&#39;", "'")
    Path("cards.csv").unlink()
    outputs["resume"] = cli("resume", "game.json", typed="").output
    flat = " ".join(outputs[where].split())
    assert [text for text in TYPED if text not in flat] == []
    assert "Lose -2 fish, then gain +1. Don't draw." in flat
    assert re.search(r"gain \+1\. *\n *Don", outputs[where])


def test_the_browser_shows_cells_as_they_were_typed(new_page, serve):
    server = serve(rules(WORDS, more=SHOWS))
    page = new_page(server.create("served", ["human"])[0])
    page.locator(".marked").first.wait_for()
    cards = "\n".join(page.locator(".marked").all_inner_texts())
    assert [text for text in [*TYPED, "gain +1.\nDon't draw."] if text not in cards] == []


def test_a_view_keeps_the_values_that_rules_read_and_adds_what_is_printed():
    (piece,) = deck(
        rules("Name,Type,Cost ($)\nGreat Otter,Sea Beast,+2\n", more=shows("type, cost"))
    )
    assert (piece["name"], piece["attributes"]) == ("great_otter", {"type": "sea_beast", "cost": 2})
    assert piece["printed"] == {
        "type": {"heading": "type", "text": "Sea Beast"},
        "cost": {"heading": "Cost ($)", "text": "+2"},
    }


def test_messages_labels_and_picks_spell_a_word_as_the_sheet_does():
    step = '{say: "{card.name} is {card.side}"}'
    state = interpreter.load(rules("Name,Side\nMan-of-War,U.S.A.\n", step=step)).start()
    state.play(state.moves()[0])
    assert state.view(0)["log"] == ["Player 1: lay Man-of-War", "Man-of-War is U.S.A."]
    path = rules("Rank,Suit\n+4,UFO\n", more='    label: "{rank} of {suit}"\n')
    assert labels(path) == ["+4 of UFO"]


BONUSES = (
    "Name,Bonus\nStrike,+1d4\nStrike+,-1d4\nc,+ 1D4\nd,Man-of-War\ne,Sea Beast\nf,SEA  beast\n"
)
BONUSES += 'g,"Say ""don\'t"""\nh,Strike+\n'


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("count(distinct(cards by bonus))", 6),
        ("count(cards where bonus is '+1d4')", 2),
        ("count(cards where bonus is '-1d4')", 1),
        ("count(cards where bonus is man_of_war)", 1),
        ("count(cards where bonus is 'man-of-war')", 1),
        ("count(cards where bonus in [sea_beast, 'Man-of-War'])", 3),
        ("count(cards where bonus is 'Say \"don''t\"')", 1),
        ("count(cards where name is strike)", 1),
        ("count(cards where name is 'Strike+' and bonus is '-1d4')", 1),
        ("count(cards where name in cards.bonus and bonus is '-1d4')", 1),
    ],
)
def test_rules_name_a_cell_as_ever_or_quote_it(expression, value):
    path = rules(BONUSES, score=expression)
    assert (score(path), warnings(path)) == (value, [])


def test_a_bare_name_that_two_cells_would_share_is_warned_of():
    path = rules(BONUSES, score="count(cards where bonus is 1d4)")
    assert warnings(path) == ['\'1d4\' is read as "+1d4" alone, and not as "-1d4"']
    assert score(path) == 2


@pytest.mark.parametrize("test", ["ability is attack", "ability in [attack, rest]"])
def test_a_cell_keeps_its_bare_name_though_another_column_spells_it_otherwise(test):
    cards = "Name,Type,Ability\na,Attack,Attack!\nb,Rest,Hide\n"
    path = rules(cards, score=f"count(cards where {test})")
    assert (score(path), warnings(path)) == (1, [])


def test_a_stray_full_stop_that_makes_another_value_is_warned_of():
    cards = "Name,Type\na,Ship\nb,Ship.\nc,Ship+\n"
    path = rules(cards, score="count(cards where type is ship)")
    assert warnings(path) == ['\'ship\' is read as "Ship" alone, and not as "Ship."']
    assert warnings(rules(cards, score="count(cards where type is 'Ship')")) == []


@pytest.mark.parametrize("cell", ["1 200", "１２００", "1.2E+03", "1200.0", "+1200"])
def test_a_number_is_read_however_it_is_written(cell):
    assert score(rules(f"Name,Cost\na,{cell}\n", score="sum(cards by cost)")) == 1200


def test_a_row_of_units_is_not_silently_a_card():
    (warning,) = warnings(rules("Cost,Weight\ngold,kg\n1,2\n3,4\n"))
    assert warning == "row 2, column 1: 'gold' stands over numbers, but its row is read as a card"


def test_two_lists_and_a_rule_file_agree_on_their_words(write):
    write("more.csv", "Name,Bonus\nHeron,-1d4\n")
    more = "  more: {start: deck, list: more.csv}\n"
    more += '  own: {start: deck, list: {pike: {bonus: "+1D4"}}}\n'
    path = rules("Name,Bonus\nOtter,+1d4\n", score="count(distinct(deck by bonus))", more=more)
    assert score(path) == 2


def test_a_variant_and_a_scenario_can_name_any_card(cli, variant, write):
    rules("Name,Power\nStrike,1\nStrike+,2\nIf,3\n", score="sum(hand by power)")
    variant('components: {cards: {list: {"Strike+": {power: 9}}}}', "game.yaml")
    case = "{name: a, moves: [lay Strike+], expect: {scores: [9], zones: {deck: [Strike, If]}}}"
    cli("test", write("case.yaml", f"format: 1\ngame: house.yaml\ncases: [{case}]"))


def test_a_workbooks_dates_and_numbers_stay_as_they_are():
    row = ["Otter", datetime.date(2024, 1, 5), 1.125, 0.25, 0.1 + 0.2]
    book = workbook(Cards=[["Name", "Day", "Weight", "Odds", "Size"], row])
    book.active["D2"].number_format = "0%"
    book.save("cards.xlsx")
    (piece,) = deck(rules(None, "cards.xlsx", more=shows("day, weight, odds, size")))
    texts = [entry["text"] for entry in piece["printed"].values()]
    assert (texts, piece["attributes"]["weight"]) == (["2024-01-05", "1.125", "25%", "0.3"], 1.125)


@pytest.mark.parametrize("cell", ["2024-01-05", "05.01.2024", "1/2", "#FF0000", "1E5732", "TRUE"])
def test_a_date_or_a_code_in_a_csv_file_stays_as_it_is(cell):
    (piece,) = deck(rules(f"Name,Day\nOtter,{cell}\n", more=shows("day")))
    assert piece["printed"]["day"]["text"] == cell


def test_a_formula_whose_result_is_empty_is_an_empty_cell():
    workbook(Cards=[["Name", "Text"], ["Otter", '=IF(1>2,"x","")']])
    path = rules(None, "cards.xlsx")
    assert "no saved result" in problems_of(path)[0].message
    with zipfile.ZipFile("cards.xlsx") as book:
        parts = {name: book.read(name) for name in book.namelist()}
    with zipfile.ZipFile("cards.xlsx", "w") as book:
        for name, data in parts.items():  # as a spreadsheet program saves it
            book.writestr(name, data.replace(b'<c r="B2"', b'<c r="B2" t="str"'))
    assert [(piece["label"], piece["text"]) for piece in deck(path)] == [("Otter", "")]


def test_a_workbooks_sheets_are_listed_and_one_can_be_named():
    workbook(
        Cards=[["Name", "Cost"], ["Otter", 1]], **{"Old ones": [["Name", "Cost"], ["Pike", 2]]}
    )
    (problem,) = problems_of(rules(None, "cards.xlsx"))
    assert (problem.place.line, "Cards, Old ones" in problem.message) == (11, True)
    assert labels(rules(None, problem.hint.partition("list: ")[2])) == ["Otter"]
    assert labels(rules(None, "{file: cards.xlsx, sheet: old ones}")) == ["Pike"]
    (problem,) = problems_of(rules(None, "{file: cards.xlsx, sheet: Crads}"))
    assert problem.hint == "Did you mean 'Cards'?"


def test_columns_are_mapped_ignored_and_read_as_prose():
    cards = 'Beast,How many,Kind,Effect,Story,Check\nOtter,2,animal,"1,000",=Once,#REF!\n'
    columns = "Beast: name, how many: count, Kind: type, Effect: text, Story: prose, Check: ignore"
    path = rules(cards, f"{{file: cards.csv, columns: {{{columns}}}}}", more=shows("type"))
    facts = [(p["label"], p["attributes"], p["text"]) for p in deck(path)]
    assert (facts, warnings(path)) == ([("Otter", {"type": "animal"}, "1,000\n=Once")] * 2, [])
    (problem,) = problems_of(rules(None, "{file: cards.csv, columns: {Baest: name}}"))
    assert (problem.place.line, problem.hint) == (11, "Did you mean 'Beast'?")


@pytest.mark.parametrize(
    ("cards", "count"),
    [
        ("Name,Kind\nOtter,animal\nReed,plant\n", 2),
        ("Name,Cost\nOtter,1\nOtter,2\nOtter,3\n", 3),
        ("Name,Cost\nOtter,1\n,2\n,3\n", 3),
        ("Name,Cost,Cost\nOtter,1,2\n", 1),
        ("Name,Cost\nOtter,1,a note\nPike,1,another\n", 2),
        ('Name,Rule\nOtter,=2 fish\nPike,"1,000"\n', 2),
    ],
)
def test_a_column_that_cannot_be_read_gets_one_message_whose_advice_works(cards, count):
    (problem,) = problems_of(rules(cards))
    assert len(deck(rules(None, problem.hint.rpartition("list: ")[2]))) == count


def test_a_list_without_names_has_a_card_a_row_and_shows_its_cells():
    path = rules("My cards\nTier,Cost,Type\n1,2,Card\n2,5,Card\n2,5,Card\n")
    assert [(p["name"], p["attributes"]["cost"]) for p in deck(path)] == [
        ("card_1", 2),
        ("card_2", 5),
        ("card_3", 5),
    ]
    assert warnings(path) == []
    named = rules("Rank,Suit\n7,Cups\n7,Cups\n", more='    name: "{rank} of {suit}"\n')
    assert [piece["name"] for piece in deck(named)] == ["7_of_cups"] * 2


def test_a_first_card_is_never_silently_taken_for_the_headings():
    assert "cannot be the row of headings" in problems_of(rules("Otter,2\nPike,1\n"))[0].message
    assert labels(rules(None, "{file: cards.csv, columns: [name, count]}")) == [
        *["Otter"] * 2,
        "Pike",
    ]
    assert "so the cards are numbered" in warnings(rules("Otter\nPike\nHeron\n"))[0]


RECORDS = {
    "list.json": '[{"Name": "Otter 🦦", "Qty": 2, "Cost": 1.125},\n\t{"name": "Pike", "cost": 3}]',
    "escaped.json": json.dumps(
        {
            "version": 2,
            "cards": [
                {"title": "Otter 🦦", "count": 2, "cost": 1.125},
                {"title": "Pike", "cost": "3"},
            ],
        }
    ),
    "decks.json": '[{"name": "A", "cards": [{"name": "Otter 🦦", "qty": 2, "cost": 1.125}, '
    '{"name": "Pike", "qty": null, "cost": 3}]}]',
    "list.yaml": "- &o {name: Otter 🦦, copies: 2, cost: 1.125}\n"
    "- <<: *o\n  name: Pike\n  copies:\n  cost: 3\n",
    "keyed.yml": "Otter 🦦: {count: 2, cost: 1.125}\nPike: {cost: 3}\n",
    "wrapped.yaml": "cards:\n  Otter 🦦: {count: 2, cost: 1.125}\n  Pike: {cost: 3}\n",
}


@pytest.mark.parametrize("file", RECORDS)
def test_yaml_and_json_records_give_the_same_cards(file):
    pieces = deck(rules(RECORDS[file], file, "sum(deck by cost)"))
    cards = [(piece["label"], piece["attributes"]["cost"]) for piece in pieces]
    assert cards == [("Otter 🦦", 1.125), ("Otter 🦦", 1.125), ("Pike", 3)]


def test_records_may_nest_and_come_in_groups():
    cards = (
        "red:\n  Otter: {cost: {gold: 2}, tags: [Wet, Cute]}\nblue:\n  Pike: {cost: {gold: 5}}\n"
    )
    assert "red, blue" in problems_of(rules(cards, "cards.yaml"))[0].message
    path = rules(None, "{file: cards.yaml, sheet: red}", "sum(deck by cost_gold)", shows("tags"))
    assert (score(path), deck(path)[0]["printed"]["tags"]["text"]) == (2, "Wet, Cute")


@pytest.mark.parametrize(
    ("file", "text", "place", "words"),
    [
        ("a.json", '[\n {"name": "a", "count": 1.5}]', (2, 25), "not a count"),
        ("a.json", '[\n {"name": "a",}]', (2, None), "not valid JSON"),
        ("a.json", '[{"name": "a",\n "name": "b"}]', (2, 2), "written twice"),
        ("a.json", "[" * 100_000, (1, 42), "limit of 40"),
        ("a.json", "7", (1, 1), "does not hold a list of cards"),
        ("a.yaml", "- [a, 1]\n", (1, 3), "not a record"),
        ("a.yaml", "", (1, 1), "does not hold a list of cards"),
        ("a.json", "[]", (1, 1), "no cards"),
        ("a.csv", "", (1, 1), "empty"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_faulty_list_is_refused_at_its_place(file, text, place, words):
    found = next(p.place for p in problems_of(rules(text, file)) if words in p.message)
    assert (found.line, place[1] and found.column) == place


def test_a_sheets_card_gets_its_effect_in_the_same_file():
    cards = "Name,Effect\nStrike,Gain 1.\nStrike+,Gain 5.\nOld,\n"
    effects = (
        '{strike: {effect: {score: 1, as: n}}, "Strike+": {effect: {score: 5, as: n}}, Old: null}'
    )
    listed = f"{{file: cards.csv, columns: {{Effect: text}}, pieces: {effects}}}"
    path = rules(cards, listed, step="{resolve: card}")
    assert ([p["text"] for p in deck(path)], warnings(path)) == (["Gain 1.", "Gain 5."], [])
    state = interpreter.load(path).start()
    state.play(state.moves()[1])
    assert state.scores == [5]
    (problem,) = problems_of(rules(None, "{file: cards.csv, pieces: {strik: {count: 2}}}"))
    assert (problem.place.line, problem.hint) == (11, "Did you mean 'strike'?")


def test_an_effect_column_is_prose_unless_it_names_a_phase():
    cards = "Name,Effect\nOtter,Gain two.\nReed,Gian two\nPike,Swim\n"
    path = rules(cards)
    assert ([p["text"] for p in deck(path)], warnings(path)) == (
        ["Gain two.", "Gian two", "Swim"],
        [],
    )
    path = rules(cards, step="{resolve: card}", more="phases: {gain_two: [{score: 2, as: n}]}\n")
    state = interpreter.load(path).start()
    state.play(state.moves()[0])
    assert (state.scores, deck(path)[0]["text"]) == ([2], "Gain two.")
    (warning,) = interpreter.load(path).warnings
    assert (warning.place.line, "Did you mean 'gain_two'?" in warning.hint) == (3, True)


def test_a_duplication_column_is_a_count_unless_the_rules_read_it():
    cards = "Duplication,Title\n6,Otter\n3,Heron\n"
    assert len(deck(rules(cards))) == 9
    assert score(rules(cards, score="sum(deck by duplication)")) == 9


@pytest.mark.parametrize(
    "heading", ["Amount", "#", "Number", "card-count", "Ilość w talii", "Anzahl", "Cuont"]
)
def test_a_column_that_looks_like_a_count_gets_a_warning_whose_advice_works(heading):
    (warning,) = interpreter.load(rules(f"Name,{heading}\nOtter,6\nHeron,x3\n")).warnings
    assert (warning.code, warning.place.line, warning.place.column) == ("sheet-guess", 1, 2)
    path = rules(None, warning.hint.splitlines()[0].partition("list: ")[2])
    assert (len(deck(path)), warnings(path)) == (9, [])


@pytest.mark.parametrize(
    ("cards", "score"),
    [
        ("Name,No\na,1\nb,2\nc,3\n", "0"),
        ("Name,Amount\na,6\nb,2\n", "sum(deck by amount)"),
        ("Name,Amount,Qty\na,6,1\nb,2,1\n", "0"),
        ("Name,Color,Effects,Country\na,Teal,x,1\n", "0"),
        (",Name\n0,a\n1,b\n", "0"),
    ],
)
def test_other_columns_get_no_warning(cards, score):
    assert warnings(rules(cards, score=score)) == []


def test_a_heading_among_the_cards_is_pointed_out_and_can_be_left_out():
    cards = "Name,Cost,Type\nRiver beasts,,\nOtter,1,fur\nPike,2,fin\nOtter,1,fur\n"
    assert "'River beasts' has only a name" in warnings(rules(cards))[0]
    path = rules(None, "{file: cards.csv, pieces: {River beasts: null}}")
    assert (labels(path), warnings(path)) == (["Otter", "Otter", "Pike"], [])


def test_a_colour_is_an_ink_in_any_case_or_the_author_is_told():
    path = rules("Name,Colour\na,Red\nb,GRAY\nc,light blue\n")
    assert [piece["colour"] for piece in deck(path)] == ["red", "grey", ""]
    assert "'light blue' is not an ink" in warnings(path)[0]


def test_pieces_called_file_and_sheet_are_still_pieces():
    assert labels(rules(None, "{file: {count: 2}, sheet: {}}")) == ["file", "file", "sheet"]


@pytest.mark.parametrize("listed", ["{file: ../cards.json}", "../cards.yaml"])
def test_no_list_is_read_from_outside_the_folder(listed):
    assert [problem.code for problem in problems_of(rules(None, listed))] == ["outside-folder"]


def test_a_save_cannot_name_a_list():
    with pytest.raises(interpreter.RulesError, match="outside-folder"):
        load_text(rules("Name\nOtter\n").read_text(), {})


@pytest.mark.parametrize(
    ("number", "number_format", "text"),
    [
        (1.5, '"$"#,##0.00', "$1.50"),
        (2, r"\$#,##0.00_);[Red]\(\$#,##0.00\)", "$2.00"),
        (-2, "$0", "-$2"),
        (2.5, r"#,##0.00\ [$zł-415]", "2.50 zł"),
        (3, '0" gold"', "3 gold"),
        (2, "+0;-0", "+2"),
        (0, "+0;-0;0", "0"),
        (4 / 3, "# ?/?", "1 1/3"),
        (1.125, "0.0", "1.125"),
    ],
)
def test_a_workbooks_number_is_shown_in_its_format(number, number_format, text):
    book = workbook(Cards=[["Name", "Cost"], ["Otter", number]])
    book.active["B2"].number_format = number_format
    book.save("cards.xlsx")
    (piece,) = deck(rules(None, "cards.xlsx", more=shows("cost")))
    assert piece["printed"]["cost"]["text"] == text
    assert piece["attributes"]["cost"] == pytest.approx(number)


def test_a_format_changes_a_cards_label_and_not_its_name():
    book = workbook(Cards=[["ID", "Cost"], [7, 1]])
    book.active["A2"].number_format = "000"
    book.save("cards.xlsx")
    assert [(p["name"], p["label"]) for p in deck(rules(None, "cards.xlsx"))] == [("7", "007")]


def test_a_merged_cell_belongs_to_each_card_beside_it():
    book = workbook(Cards=[["Name", "Cost", "Type"], ["Ant", 1, "Beast"], ["Bee", 2], ["Cog", 3]])
    for cells in ("C2:C3", "A4:A5", "B4:B5"):  # Cog's row is only a tall one
        book.active.merge_cells(cells)
    book.save("cards.xlsx")
    pieces = deck(rules(None, "cards.xlsx", more=shows("type")))
    types = sorted((piece["name"], piece["attributes"].get("type")) for piece in pieces)
    assert types == [("ant", "beast"), ("bee", "beast"), ("cog", None)]


def test_a_hidden_row_is_not_silently_a_card():
    book = workbook(Cards=[["Name", "Cost"], ["Ant", 1], ["Bee", 2]])
    book.active.row_dimensions[3].hidden = True
    book.save("cards.xlsx")
    assert warnings(rules(None, "cards.xlsx")) == ["row 3 is hidden, but is read as a card"]


def test_a_cell_that_starts_with_a_quotation_keeps_its_marks():
    pieces = deck(rules('Name,Text\nAnt,"Ouch" he said\nBee,"Buzz, ""buzz""" \n'))
    assert sorted(piece["text"] for piece in pieces) == ['"Ouch" he said', 'Buzz, "buzz"']


def test_a_typed_zero_or_false_is_shown_in_play_and_a_default_one_is_not(cli):
    more = shows("cost, flies") + "    defaults: {cost: 0}\n"
    path = rules("Name,Cost,Flies\nAnt,0,False\nBee,,True\n", more=more)
    output = cli("play", path, "--seats", "human", typed="").output
    assert "Ant (cost 0, flies False)" in output
    assert "Bee (flies True)" in output


def test_a_description_is_not_silently_left_off_the_cards():
    (warning,) = warnings(rules("Name,Description\nAnt,Draw a card.\n"))
    assert warning == "'Description' looks like the cards' text, but is not printed on them"
    assert warnings(rules(None, "{file: cards.csv, columns: {Description: ignore}}")) == []


def test_text_that_a_number_sign_cuts_short_gets_a_warning():
    cards = "- name: Card #2\n  cost: 1 #2 is too much\n  text: Draw # 2 later\n"
    (warning,) = interpreter.load(rules(cards, "cards.yaml")).warnings
    assert (warning.code, warning.place.line, warning.place.column) == ("cut-text", 1, 14)


def test_a_variant_that_gives_pieces_without_a_file_is_told_what_to_do(cli, variant):
    rules("Name,Cost\nAnt,1\n", score="sum(cards by cost)")
    path = variant("components: {cards: {list: {pieces: {Ant: {cost: 2}}}}}", "game.yaml")
    assert "put its name straight under 'list'" in cli("show", path, status=1).stderr
