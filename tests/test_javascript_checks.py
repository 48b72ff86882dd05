"""CI's checks of new JavaScript, tried in a copy of the pages."""

import shutil
import subprocess
from pathlib import Path

import pytest

from .helpers import ROOT

SOUND = """\
import { capital } from "./common.js";

/** @param {string} name */
export const greeting = (name) => `Hello, ${capital(name)}`;
"""


def check(new_file=None):
    for folder in (".ci", "interpreter/web/static"):
        shutil.copytree(ROOT / folder, folder)
    shutil.copy(ROOT / "biome.json", ".")
    subprocess.run(["git", "init", "-q"], check=True)
    if new_file:
        Path("interpreter/web/static/greeting.js").write_text(new_file)
    return subprocess.run([".ci/check-javascript"], capture_output=True, text=True)


def test_every_exempt_file_exists():
    _, *exempt = (ROOT / ".ci/exempt-javascript.txt").read_text("utf-8").splitlines()
    assert exempt
    assert [name for name in exempt if not (ROOT / name).is_file()] == []


@pytest.mark.thorough
def test_a_sound_new_file_passes_though_it_imports_an_exempt_one():
    assert (result := check(SOUND)).returncode == 0, result.stdout + result.stderr


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("/** @param {string} name */\n", "", "TS7006"),
        ("export ", "debugger;\nexport ", "noDebugger"),
    ],
)
def test_a_faulty_new_file_fails(old, new, told):
    result = check(SOUND.replace(old, new))
    assert (result.returncode, told in result.stdout + result.stderr) == (1, True)
