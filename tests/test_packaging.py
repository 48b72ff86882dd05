import os
import subprocess
import sys
import zipfile

import pytest

import interpreter

from .helpers import COMMAND, ROOT


def test_the_wheel_carries_its_data_and_plays_from_any_folder(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        packed = set(wheel.namelist())
    for folder, prefix in (
        ("interpreter", ""),
        ("rulesets", "interpreter/data/"),
        ("schemas", "interpreter/data/"),
    ):
        files = [path for path in (ROOT / folder).rglob("*.*") if "__pycache__" not in path.parts]
        assert {prefix + path.relative_to(ROOT).as_posix() for path in files} <= packed
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    where = "from interpreter.source.base.bundled import RULESETS; print(RULESETS)"
    assert str(tmp_path) in subprocess.check_output(
        [sys.executable, "-c", where], env=environment, text=True
    )
    game = [*COMMAND, "play", "re-dei-sette-mari", "--seats", "random,random"]
    assert b"Final score" in subprocess.check_output(game, env=environment)
    # With no compiler to be found. Python alone would try 600 games.
    check = [*COMMAND, "validate", "kuhn-poker"]
    assert b"Tried 18,000" in subprocess.check_output(check, env=environment | {"PATH": ""})


def test_asking_for_the_version_imports_none_of_the_interpreter():
    code = (
        "import sys; from interpreter.cli.main import main; "
        "main(['--version'], standalone_mode=False); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    ours = {name for name in loaded if name.startswith("interpreter")}
    assert ours == {"interpreter", "interpreter.cli", "interpreter.cli.main"}


def test_playing_imports_nothing_heavy():
    """Only the game's own process counts: nobody waits for the one that trains `expert`."""
    code = (
        "import sys; from interpreter.cli.main import main; "
        "main(['play', 'hearts'], standalone_mode=False); print(*sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", code], input="", text=True)
    assert "Saved. To go on" in output
    loaded = set(output.splitlines()[-1].split())
    assert "lark" in loaded
    assert not loaded & {
        "jsonschema",
        "numpy",
        "matplotlib",
        "starlette",
        "openpyxl",
        "jinja2",
        "distributed",
    }


def test_wasmtime_is_imported_only_when_it_is_used():
    code = "import interpreter, sys; interpreter.load('hearts').start(); print(*sys.modules)"
    assert "wasmtime" not in subprocess.check_output([sys.executable, "-c", code], text=True)


@pytest.mark.parametrize(
    ("module", "flags", "extra"),
    [
        ("matplotlib", ["--report", "r.html"], "plots"),
        ("distributed", ["--scheduler", "127.0.0.1:1"], "cluster"),
    ],
)
def test_a_missing_extra_names_the_command_that_installs_it(cli, monkeypatch, module, flags, extra):
    monkeypatch.setitem(sys.modules, module, None)
    message = cli("simulate", "kuhn-poker", *flags, status=1).stderr
    assert "pip install" in message
    assert f"[{extra}]" in message


def test_so_does_the_agents_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(ImportError, match=r"pip install .*\[agents\]"):
        interpreter.pettingzoo.env("kuhn-poker")
