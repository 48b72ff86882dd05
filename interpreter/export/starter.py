"""The text of a new rule file: a tiny game, or a variant that shows what can be changed."""

import json
import os
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from ..game import Game
from ..source import bundled
from ..source.document import Atom, Mapping, Node, word
from ..source.document import Sequence as Items
from ..source.yaml_writer import write_yaml

_SHOWN = 12
_SECTIONS = {
    "options": "Change an option's usual value.",
    "components": "Change a piece or add one. 'count' sets its copies, and null removes it.",
    "terms": "Give one of the game's words a new meaning.",
    "actions": "Change what a player may do. Write only the keys that differ.",
    "phases": "Replace a phase's steps.",
    "scoring": "Change what scores, or add a source of points.",
}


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


def new_variant(title: str, base: Game, extends: Sequence[str], options: dict[str, Atom]) -> str:
    lines = [f"extends: {_quoted(extends[0] if len(extends) == 1 else extends)}", ""]
    if options:
        lines += ["options:", *(f"  {name}: {_quoted(v)}" for name, v in options.items()), ""]
    if pieces := _changed_pieces(base):
        lines += [*pieces, ""]
    written = {"options": options, "components": pieces}
    lines += [
        "## A variant holds only what differs from its base. Below are parts of the base, as",
        "## they are now. To change one, remove the '# ' from its line and from the headings",
        "## above it, and edit it. Then run 'cardrules validate' on this file.",
    ]
    for section, advice in _SECTIONS.items():
        sample = _sample(section, base.merged.document.section(section))
        if sample.entries and not written.get(section):
            text = write_yaml(sample)
            lines += ["", f"## {advice}", f"# {section}:"]
            lines += [f"#   {line}" for line in text.splitlines()]
    lines += [
        "",
        "## Add steps before or after any phase or action, or the whole of play.",
        "# rules:",
        "#   greeting:",
        "#     before: play",
        "#     do: {say: Good luck!}",
    ]
    return _heading(title) + "\n".join(lines) + "\n"


def _changed_pieces(game: Game) -> list[str]:
    components: dict[str, Any] = {}
    for change in game.merged.piece_settings:
        pieces = components.setdefault(change.component, {"list": {}})["list"]
        pieces.setdefault(change.piece, {})[change.attribute] = change.value
    lines = [f"  {name}: {_quoted(body)}" for name, body in components.items()]
    return ["components:", *lines] if lines else []


def _mapping(like: Mapping, entries: Iterable[tuple[str, Node]]) -> Mapping:
    mapping = Mapping(like.place)
    for key, node in islice(entries, _SHOWN):
        mapping.put(word(key, like.place), node)
    return mapping


def _sample(name: str, section: Mapping) -> Mapping:
    """The section in its shortest form, without descriptions."""

    def short(body: Mapping, main_key: str = "") -> Node:
        plain = [(key.text, node) for key, node in body.items() if key.text != "about"]
        main = body.get(main_key)
        if isinstance(main, Mapping):  # one step, which needs its list to stand without 'do'
            return Items(main.place, [main])
        return main or _mapping(body, plain)

    if name == "components":
        lists = ((key.text, body.section("list")) for key, body in section.sections())
        firsts = ((key, _mapping(own, ((k.text, v) for k, v in own.items()))) for key, own in lists)
        return _mapping(
            section, ((k, _mapping(own, [("list", own)])) for k, own in firsts if own.entries)
        )
    if name == "scoring":
        points = section.section("points")
        sources = _mapping(
            points, ((k.text, short(body, "worth")) for k, body in points.sections())
        )
        return _mapping(section, [("points", sources)])
    main_key = {"options": "default", "terms": "means", "phases": "do"}.get(name, "")
    return _mapping(
        section, ((key.text, short(body, main_key)) for key, body in section.sections())
    )
