"""The first release, which is taken from the checkout's history to measure against."""

import importlib
import io
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

import interpreter

ROOT = Path(__file__).parent.parent
RELEASE = "72af8e2"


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
    importlib.import_module("released.bots.search")
    return package


@cache
def _game(folder: Path, name: str) -> Any:
    return _package(folder).load(name)


@dataclass(frozen=True)
class ReleasedBot:
    """Its `search`, which is given the same game as its own engine plays it from the same seed."""

    folder: Path
    game: str

    def __call__(self, turn: interpreter.Turn) -> interpreter.Move:
        package, now = _package(self.folder), turn._now()
        state = _game(self.folder, self.game).start(now.layout.players, now.seed)
        for made in now.history:
            state.play(next(move for move in state.moves() if _alike(move, made)))
        chosen = package.bots.search.Search()(package.Turn(state, turn.random))
        return next(move for move in turn.moves if _alike(move, chosen))


def _alike(one: Any, other: Any) -> bool:
    return (one.action, one.picks) == (other.action, other.picks)
