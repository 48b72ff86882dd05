"""Rule files come from strangers."""

import zipfile
from pathlib import Path

import pytest

import interpreter
from interpreter.checks.validate import validate

from ..fuzz import damaged_files, survives
from ..helpers import played, problems_of, start, tiny_game, trials
from .hostile import HOSTILE


@pytest.mark.parametrize("name", HOSTILE)
def test_past_a_limit_comes_a_refusal(write, name):
    errors = [
        p for p in validate(write("big.yaml", HOSTILE[name])).problems if p.severity == "error"
    ]
    assert errors
    assert all("limit" in problem.message for problem in errors)


def test_five_thousand_cards_load(variant, write):
    write("ships.csv", "name,speed,guns,treasure\n" + "".join(f"s{n},1,2,3\n" for n in range(4990)))
    rules = variant("options: {max_tokens: 0}\ncomponents: {ships: {list: ships.csv}}")
    assert len(interpreter.load(rules).start(3, 1).moves()) == 4990


def test_a_workbook_that_unpacks_hugely_is_refused(variant):
    with zipfile.ZipFile("ships.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", "x" * 30_000_000)
    assert [p.code for p in problems_of(variant("components: {ships: {list: ships.xlsx}}"))] == [
        "limit"
    ]


@pytest.mark.parametrize(
    "rules",
    [
        "components: {ships: {list: ../secret.csv}}",
        "components: {ships: {list: link.csv}}",
        "components: {ships: {list: ROOT/secret.csv}}",
        "include: ../secret.yaml",
        "include: link.yaml",
    ],
)
def test_nothing_outside_the_folder_is_read(variant, write, tmp_path, rules):
    path = variant(rules.replace("ROOT", str(tmp_path)), name="game/house.yaml")
    for suffix in ("csv", "yaml"):
        Path(f"game/link.{suffix}").symlink_to(
            write(f"secret.{suffix}", "format: 1\nname,hunter2\n")
        )
    assert [problem.code for problem in problems_of(path)] == ["outside-folder"]


@pytest.mark.parametrize("name", ["secret.yaml", "secret.txt"])
def test_extends_quotes_nothing_from_a_file_that_is_not_rules(cli, variant, write, name):
    write(name, "password: hunter2\n")
    output = cli("validate", variant("", f"../{name}", "game/house.yaml"), status=1).output
    assert "game/house.yaml:3:10" in output
    assert "hunter2" not in output


@pytest.mark.parametrize(
    "expression", ["__import__('os')", "port.__class__", "s.zones", "eval(1)", "len(z)"]
)
def test_python_is_out_of_reach(variant, expression):
    codes = {
        problem.code
        for problem in problems_of(variant(f'scoring: {{points: {{x: "{expression}"}}}}'))
    }
    assert "unknown-name" in codes


def test_text_that_looks_like_code_stays_text(variant):
    text = "'); raise SystemExit #\\\\ %s _0"
    state = interpreter.load(
        variant(f'rules: {{x: {{before: play, do: {{say: "{text}"}}}}}}')
    ).start()
    assert state.view(0)["log"][0] == text.replace("\\\\", "\\")


@pytest.mark.parametrize(
    "command", [["show"], ["play"], ["simulate", "--games", "5"], ["diff", "bitwa-na-morzu"]]
)
def test_control_characters_and_markup_are_shown_as_text(cli, variant, command):
    path = variant('components: {ships: {list: {sloop: {label: "[red]\\e[2J[/x]"}}}}')
    output = cli(*command, path, typed="").output
    assert "[red]\\x1b[2J[/x]" in output
    assert "\x1b" not in output


@pytest.mark.parametrize("seed", range(trials(1, 4)))
def test_damaged_files_give_no_traceback(seed):
    outcomes = [survives(text) for text in damaged_files(seed, trials(40, 100))]
    assert {"refused", "played"} <= set(outcomes)


def test_work_is_counted_between_decisions_and_not_for_a_whole_loop_of_them():
    heavy = "{set: {n: 'sum(1..100 by sum(1..20 by count(table) + it))'}}"
    steps = f"{{repeat: 100, do: {{repeat: 25, do: [{heavy}, {{ask: go, who: seat(1)}}]}}}}"
    assert (
        len(played(start(tiny_game(steps, "variables: {n: 0}\nactions: {go: {}}"))).history) == 2500
    )
