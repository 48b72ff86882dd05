"""The text of a new rule file: a tiny game, or a variant that shows what can be changed."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from ..game import Game
from ..source.base import bundled
from ..source.base.document import Mapping, Scalar
from ..source.formats.yaml_writer import write_entry
from ..typed.declarations import Component

_SHOWN = 12
_NOT_VALUES = ("image", "text", "label", "effect")


def _heading(title: str) -> str:
    return f"format: 1\nname: {_quoted(title)}\n"


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def as_cited(reference: str, folder: Path) -> str:
    """How a file in this folder names, in `extends`, a game that the command line named."""
    if reference in bundled.games() | bundled.variants():
        return reference
    path = reference if os.path.isfile(reference) else f"{reference}.yaml"
    return Path(os.path.relpath(path, folder)).as_posix()


def new_game(title: str) -> str:
    return _heading(title) + Path(__file__).with_name("starter.yaml").read_text(encoding="utf-8")


def new_variant(title: str, base: Game, extends: Sequence[str]) -> str:
    """Its lines say what the base says already, so any of them can be edited as it stands."""
    lines = [
        f"extends: {_quoted(extends[0] if len(extends) == 1 else extends)}",
        "",
        "# The values below are the game's own. Change any, and delete the lines that you leave.",
        "# For the rest of the rules, add --copy to the command that made this file.",
    ]
    if base.options:
        lines += ["options:", *(f"  {name}: {_quoted(v)}" for name, v in base.options.items())]
    if pieces := [line for c in base.rules.components for line in _pieces(base, c)]:
        lines += ["components:", *pieces]
    return _heading(title) + "\n".join(lines) + "\n"


def _pieces(game: Game, component: Component) -> list[str]:
    """The numbers and words on the first listed pieces, and all that `--set` has changed."""
    merged = game.merged
    changed = [s.piece for s in merged.piece_settings if s.component == component.name]
    listed = merged.document.section("components").section(component.name).section("list")
    lines = []
    for number, (key, piece) in enumerate(listed.sections()):
        # A spreadsheet is the place to change its own cards.
        if key.text in changed or (number < _SHOWN and key.place.source not in merged.card_lists):
            values = Mapping(piece.place)
            for name, value in piece.items():
                if isinstance(value, Scalar) and name.text not in _NOT_VALUES:
                    values.put(name, value)
            if values.entries:
                lines.append(f"      {write_entry(key, values, in_flow=True)}")
    return [f"  {component.name}:", "    list:", *lines] if lines else []
