"""Finds the file that `extends`, `include` or a card list names, if the rules may read it."""

import os
import re
from pathlib import Path

from . import bundled
from .document import Scalar, word
from .files import is_inside, system_path
from .problems import Place, Source, refusal, suggest


def check_is_rules(source: Source, cited_at: Place) -> None:
    """Errors quote lines, so a file that is not a rule file must be refused unread."""
    if not re.search(r"""(?m)^[\s{]*["']?format["']? *: *\d""", source.text):
        message = f"'{Path(source.name).name}' is not a rule file"
        raise refusal("not-rules", message, cited_at, "A rule file has a 'format: 1' line.")


def cited_path(key: str, name: str, place: Place) -> Path:
    """The file that 'extends' or 'include' means by this name. Raises RulesError."""
    path = place.source.path
    if key == "include":
        return part_path(word(name, place), path and path.parent)
    return parent_path(word(name, place), path)


def parent_path(name: Scalar, child: Path | None) -> Path:
    known = bundled.games() | bundled.variants()
    if name.text in known:
        return known[name.text]
    relative = system_path(name.text.replace("\\", "/"))
    if child is None or relative.is_absolute():
        hint = suggest(name.text, known, "Name a bundled game, or a path relative to this file.")
        raise refusal("outside-folder", f"'{name.text}' is out of reach", name.place, hint)
    path = with_suffix(child.parent / relative)
    if not os.path.isfile(path) or path.suffix.lower() not in (".yaml", ".yml"):
        hint = suggest(relative.stem, known, "Name a bundled game, or a .yaml file's path.")
        raise refusal("no-file", f"there is no game '{name.text}'", name.place, hint)
    return path


def part_path(name: Scalar, folder: Path | None) -> Path:
    parts = bundled.parts()
    if name.text in parts:
        return parts[name.text]
    path = path_inside(folder, name, add_suffix=True)
    if not os.path.isfile(path):
        message = f"there is no part '{name.text}'"
        raise refusal("no-file", message, name.place, suggest(name.text, parts))
    return path


def with_suffix(path: Path) -> Path:
    completed = Path(f"{path}.yaml")
    return completed if not os.path.isfile(path) and os.path.isfile(completed) else path


def path_inside(folder: Path | None, name: Scalar, add_suffix: bool = False) -> Path:
    if folder is not None:
        path = folder / system_path(name.text.replace("\\", "/"))
        path = with_suffix(path) if add_suffix else path
        if is_inside(path, folder):
            return path
    message = f"'{name.text}' is outside this rule file's folder"
    raise refusal(
        "outside-folder",
        message,
        name.place,
        "Put the file beside the rules, and write just its name.",
    )
