import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from interpreter.checks.scenario import is_scenario
from interpreter.source.base import bundled

from ..helpers import COMMAND, GAMES, ROOT

FILES = [
    path
    for folder in ("rulesets", "examples", "tests/scenarios")
    for path in (ROOT / folder).rglob("*.yaml")
]


def stock_check(schema, *files):
    command = [
        sys.executable,
        "-m",
        "check_jsonschema",
        "--schemafile",
        f"{schema}.schema.json",
        *files,
    ]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_games_variants_scenarios_and_saves_pass_a_stock_validator(cli):
    cli("schema")
    cli("new", "mine")
    scenarios = list(filter(is_scenario, FILES))
    for result in (
        stock_check("ruleset", "mine.yaml", *(path for path in FILES if path not in scenarios)),
        stock_check("scenario", *scenarios),
        stock_check("save", *(ROOT / f"tests/saves/format-1/{game}.json" for game in GAMES)),
    ):
        assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize(
    ("schema", "text"),
    [
        ("ruleset", "format: 1\nextends: hearts\nphases: {x: [{shufle: deck}]}"),
        (
            "ruleset",
            "format: 1\nextends: hearts\nactions: {x: {do: {if: a, then: [{shufle: deck}]}}}",
        ),
        (
            "scenario",
            "format: 1\ngame: hearts\n"
            "cases: [{name: x, given: {play: [{shufle: deck}]}, expect: {over: true}}]",
        ),
    ],
)
def test_a_misspelt_step_fails_a_stock_validator(cli, write, schema, text):
    cli("schema")
    result = stock_check(schema, write("bad.yaml", text))
    assert (result.returncode, "shufle" in result.stdout) == (1, True)


def undescribed(schema):
    for key, inner in schema.items() if isinstance(schema, dict) else ():
        if key == "properties":
            yield from (name for name, entry in inner.items() if "description" not in entry)
        yield from undescribed(inner)


@pytest.mark.parametrize("path", sorted(bundled.SCHEMAS.iterdir()), ids=lambda path: path.stem)
def test_every_key_is_described(path):
    assert list(undescribed(json.loads(path.read_text("utf-8")))) == []


def test_a_new_file_points_to_a_local_schema(cli):
    cli("new", "mine", "--from", "hearts")
    name = (
        Path("mine.yaml")
        .read_text("utf-8")
        .splitlines()[0]
        .removeprefix("# yaml-language-server: $schema=")
    )
    assert Path(name).read_bytes() == (bundled.SCHEMAS / name).read_bytes()


def test_schema_updates_its_own_files_and_no_others(cli, write):
    cli("schema", "out")
    cli("schema", "out")
    theirs = write("out/save.schema.json", "{}")
    cli("schema", "out", status=1)
    assert theirs.read_text() == "{}"


def test_watch_checks_again_when_a_base_file_changes(variant):
    variant("options: {ante: 3}", "kuhn-poker", "base.yaml")
    process = subprocess.Popen(
        [*COMMAND, "validate", "--watch", variant("scoring: {wins: lowest}", "base.yaml")],
        stdout=subprocess.PIPE,
        text=True,
    )

    def report():
        return "".join(
            iter(
                lambda: process.stdout.readline().replace(
                    "Watching for changes. Ctrl-C stops.\n", ""
                ),
                "",
            )
        )

    try:
        assert "no problems" in report()
        variant("options: {antee: 2}", "kuhn-poker", "base.yaml")
        assert "Did you mean 'ante'?" in report()
        variant("options: {ante: 2}", "kuhn-poker", "base.yaml")
        assert "no problems" in report()
    finally:
        process.send_signal(signal.SIGINT)
        process.communicate()
    assert process.returncode == 0


def test_the_pre_commit_hook_checks_rules_and_scenarios(cli, variant, write):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    program, *arguments = hook["entry"].split()
    assert program == "cardrules"
    case = "format: 1\ngame: house.yaml\ncases: [{name: x, expect: {that: ante is 2}}]"
    cli(*arguments, variant("options: {ante: 2}", "kuhn-poker"), write("case.yaml", case))
    cli(*arguments, variant("options: {ante: 3}", "kuhn-poker"), "case.yaml", status=1)
