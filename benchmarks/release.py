"""The latest release, which is taken from the checkout's history to measure against."""

import importlib
import io
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

import interpreter
from interpreter.bots.levels import A_SECOND
from interpreter.bots.turn import state_of

from .contests import Setting

ROOT = Path(__file__).parent.parent
RELEASE = "b4d1d93"


@contextmanager
def unpacked() -> Iterator[Path]:
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        yield Path(folder)


@cache
def _package(folder: Path) -> Any:
    """Under another name, so that it runs beside today's."""
    spec = spec_from_file_location("released", folder / "interpreter/__init__.py")
    assert spec and spec.loader
    package = sys.modules["released"] = module_from_spec(spec)
    spec.loader.exec_module(package)
    importlib.import_module("released.bots.levels")
    return package


@cache
def _game(folder: Path, table: Setting) -> Any:
    return _package(folder).load(table.name, [], dict(table.options))


@dataclass
class ReleasedExpert:
    """It is given the same game as its own engine plays it from the same seed."""

    folder: Path
    table: Setting
    seconds: float = 1.0
    _state: Any = None

    def __call__(self, turn: interpreter.Turn) -> interpreter.Move:
        package, now = _package(self.folder), state_of(turn)
        state = self._state
        if not state or state.seed != now.seed or not _leads_to(state.history, now.history):
            state = self._state = _game(self.folder, self.table).start(now.layout.players, now.seed)
        for made in now.history[len(state.history) :]:
            state.play(next(move for move in state.moves() if _alike(move, made)))
        package.bots.levels.A_SECOND = int(self.seconds * A_SECOND)
        chosen = package.bots.levels.Expert()(package.Turn(state, turn.random))
        return next(move for move in turn.moves if _alike(move, chosen))


def _leads_to(earlier: Sequence[Any], later: Sequence[Any]) -> bool:
    return len(earlier) <= len(later) and all(map(_alike, earlier, later))


def _alike(one: Any, other: Any) -> bool:
    return (one.action, one.picks) == (other.action, other.picks)
