"""Files as people really save them give the same game, or a message that names the cause."""

from pathlib import Path

import openpyxl
import pytest

import interpreter

from ..helpers import ROOT, played, problems_of, write_exactly, zone

CLEAN = "name,speed,guns,treasure,count\nŁódź,2,0,1,2\nŻaglowiec,1,3,2,4\n"
SHIPS = [("Łódź", {"speed": 2, "guns": 0, "treasure": 1})] * 2
SHIPS += [("Żaglowiec", {"speed": 1, "guns": 3, "treasure": 2})] * 4
SEMICOLONS = CLEAN.replace(",", ";")


@pytest.fixture
def rules_for(variant):
    def write_rules(data, name="ships.csv"):
        write_exactly(name, data)
        return variant(f"components: {{ships: {{list: {name}}}}}")

    return write_rules


def ships(path):
    view = interpreter.load(path).start(3, 1).view(0)
    return [(piece["label"], piece["attributes"]) for piece in zone(view, "p1.hand")]


FORMS = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "sep line": "sep=;\n" + SEMICOLONS,
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-le"),
    "windows polish": CLEAN.encode("cp1250"),
    "copied from a chat": f"```csv\n{CLEAN}```\n",
    "crlf": CLEAN.replace("\n", "\r\n"),
    "header case": CLEAN.replace("name,speed,guns", "Name, SPEED ,Guns"),
    "polish heading": CLEAN.replace("name", "Nazwa"),
    "title": "My ships\n\n" + CLEAN,
    "padded title": "My ships;;;;\n" + SEMICOLONS,
    "empty rows": CLEAN.replace("\nŻ", "\n\n,,,,\nŻ"),
    "decimal point": CLEAN.replace(",2,0,1,2", ",2.0,0,1,2.0"),
    "decimal comma": SEMICOLONS.replace(";2;0;1;2", ";2,0;0;1;2,0"),
    "id column": "id,name,speed,guns,treasure,count\n7,Łódź,2,0,1,2\n9,Żaglowiec,1,3,2,4\n",
    **{word: CLEAN.replace("count", word) for word in ("qty", "Quantity", "COPIES")},
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_cards(rules_for, form):
    assert ships(rules_for(FORMS[form])) == SHIPS


def test_a_workbook_gives_the_same_cards(rules_for):
    workbook = openpyxl.Workbook()
    rows = [["Ships"], [], ["Name", "Speed", "Guns", "Treasure", "Qty"], ["Łódź", 2.0, 0, 1, 2]]
    for row in [*rows, [], ["Żaglowiec", "1", 3, 2, 4]]:
        workbook.active.append(row)
    workbook.save("ships.xlsx")
    assert ships(rules_for(None, "ships.xlsx")) == SHIPS


@pytest.mark.parametrize(
    ("names", "code_page"),
    [
        ("Libertà Perché", "cp1252"),
        ("Ragù", "cp1252"),
        ("Dragão Coração Poção", "cp1252"),
        ("Sorcière Épée Château", "cp1252"),
        ("Niño Búho Águila", "cp1252"),
        ("König Bär Straße", "cp1252"),
        ("čarodějka meč město", "cp1250"),
        ("Żółw Okręt", "cp1250"),
        ("Ведьма Меч Город", "cp1251"),
        ("Μάγισσα Σπαθί Πόλη", "cp1253"),
    ],
)
def test_a_list_in_a_windows_code_page_keeps_its_letters(rules_for, names, code_page):
    text = "name;speed;guns;treasure\n" + "".join(f"{name};1;1;1\n" for name in names.split())
    assert [label for label, _ in ships(rules_for(text.encode(code_page)))] == names.split()


def test_validate_names_the_encoding_of_a_file_that_is_not_unicode(cli, rules_for):
    said = cli("validate", rules_for(CLEAN.encode("cp1250")), "--strict").output
    assert "ships.csv is not Unicode, so it was read as Windows-1250, as in 'Łódź'" in said
    assert "Windows" not in cli("validate", rules_for(CLEAN.encode("utf-16"))).output


def test_an_id_is_never_a_count(rules_for):
    assert len(ships(rules_for("id,name,speed,guns,treasure\n5,raft,1,1,1\n"))) == 1


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        (SEMICOLONS.replace(";3;", ";1,000;"), (3, 3), "thousands or a fraction"),
        (CLEAN.replace(",1,2\n", ",1,2.5\n"), (2, 5), "not a count"),
        (CLEAN.replace(",1,2\n", ",1,\n"), (2, 5), "count is empty"),
        (CLEAN.replace("count\n", "count,qty\n"), (1, 6), "means the same as column 5"),
        (CLEAN.replace("Żaglowiec", "łódź"), (3, 1), "also in row 2"),
        (CLEAN.replace(",3,", ",#REF!,"), (3, 3), "formula"),
        (CLEAN.replace(",3,", ",three,"), (3, 3), "not a number"),
        (CLEAN + "Total,3,3,3,6\n", (4, 1), "row of totals"),
    ],
)
def test_what_is_ambiguous_is_named_with_its_row_and_column(rules_for, text, place, words):
    found = [
        (p.place.line, p.place.column) for p in problems_of(rules_for(text)) if words in p.message
    ]
    assert found == [place]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1250"])
def test_a_rule_file_loads_alike_however_windows_saved_it(encoding):
    text = (ROOT / "rulesets/bitwa-na-morzu.yaml").read_text("utf-8")
    Path("game.yaml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert interpreter.load("game.yaml").text == interpreter.load("bitwa-na-morzu").text
    assert played(interpreter.load("game.yaml").start(3, 1)).over
