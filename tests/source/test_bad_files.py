"""Each file in bad_files/ lies beside all that `validate` says of it."""

import json
import re
import shlex
from dataclasses import replace

import pytest
import yaml

from interpreter.checks.validate import validate
from interpreter.source.base import bundled

from ..helpers import ROOT, source

FOLDER = ROOT / "tests/bad_files"
FILES = sorted(path.name for path in FOLDER.glob("*.yaml"))

MENDS = yaml.safe_load((ROOT / "tests/mends.yaml").read_text("utf-8"))
# These are not mended by changing their text.
UNMENDABLE = {"yaml-empty", "file-newer-format", "yaml-backslash", "warn-image"}


@pytest.fixture(autouse=True)
def in_the_folder(own_folders, monkeypatch):
    monkeypatch.chdir(FOLDER)


@pytest.mark.parametrize("name", FILES)
def test_messages(cli, name):
    output = cli("validate", "--strict", name, status=1).output
    messages, _summary = output.replace(str(bundled.RULESETS), "rulesets").rsplit("\n\n", 1)
    assert messages + "\n" == (FOLDER / name).with_suffix(".expected").read_text("utf-8")


@pytest.mark.sampled(3)
@pytest.mark.parametrize("name", [name for name in FILES if name.startswith("trial-")])
def test_the_command_given_reproduces_a_trial_games_error(cli, name):
    told = (FOLDER / name).with_suffix(".expected").read_text("utf-8")
    ((where, severity, code),) = re.findall(rf"(?m)^({name}:\d+:\d+): (\w+)\[(.*?)\]", told)
    assert ("To see it" in told) == (code not in ("never-fired", "no-moves", "no-winner"))
    if severity == "error" and "To see it" in told:
        command = shlex.split(told.partition("To see it: cardrules ")[2])
        assert f"{where}: error[{code}]" in cli(*command, status=1).stderr


@pytest.mark.sampled(6)
@pytest.mark.parametrize(
    "name", sorted({name.removesuffix(".yaml") for name in FILES} - UNMENDABLE)
)
def test_doing_as_the_hints_say_leaves_no_problem(name):
    path = FOLDER / f"{name}.yaml"
    text = path.read_text("utf-8")
    for old, new in MENDS[name]:
        assert old in text
        text = text.replace(old, new, 1)
    shows_in_play = name.startswith("trial-") or "fails" in name
    assert validate(replace(source(text), path=path), with_trials=shows_in_play).problems == []


def test_a_warning_fails_only_when_strict(cli):
    assert "1 warning" in cli("validate", "warn-unused.yaml").output


@pytest.mark.parametrize("command", ["play", "show", "simulate"])
def test_other_commands_refuse_in_the_same_way(cli, command):
    expected = (FOLDER / "expression-equals.expected").read_text("utf-8")
    assert cli(command, "expression-equals.yaml", status=1).stderr == expected


def test_json_holds_every_games_problems_and_nothing_else(cli):
    result = cli("validate", "--json", "yaml-tab.yaml", "kuhn-poker", status=1)
    verdict = json.loads(result.stdout)
    assert [game["ok"] for game in verdict["games"]] == [False, True]
    assert [(p["file"], p["line"], p["column"], p["code"]) for p in verdict["problems"]] == [
        ("yaml-tab.yaml", 5, 1, "tab")
    ]
