"""Finds the rule files and schemas that ship with the program."""

import os
from pathlib import Path

from .problems import Place

_PACKAGE = Path(__file__).resolve().parents[2]
# A wheel carries the data inside the package; a checkout keeps it beside the package.
_DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

RULESETS = _DATA / "rulesets"
SCHEMAS = _DATA / "schemas"


def _files(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def is_bundled(place: Place) -> bool:
    return place.source.name.startswith(f"{RULESETS}{os.sep}")


def games() -> dict[str, Path]:
    return _files(RULESETS)


def variants() -> dict[str, Path]:
    return _files(RULESETS / "variants")


def parts() -> dict[str, Path]:
    return _files(RULESETS / "parts")


def variants_of(game: str) -> list[str]:
    heading = f"extends: {game}"
    files = variants().items()
    return [name for name, path in files if heading in path.read_text("utf-8").splitlines()]
