"""Expands short forms, so that a variant's short form merges with its base's long one."""

from dataclasses import replace

from ..base.document import Mapping, Node, Scalar, Sequence, is_null, word
from .outline import written_pieces, written_steps

# In each of these sections, a bare value stands for this key.
_MAIN_KEYS = {
    "options": "default",
    "variables": "start",
    "terms": "means",
    "phases": "do",
    "strategies": "prefer",
    "measures": "value",
}


def expand_shorthand(document: Mapping) -> None:
    for section, main_key in _MAIN_KEYS.items():
        _expand(document.section(section), main_key)
    _expand(document.section("scoring").section("points"), "worth")
    for _, action in document.section("actions").sections():
        expand_picks(action.section("pick"))
    for step in written_steps(document):
        expand_picks(step.section("choose"))
    players = document.scalar("players")
    if players:
        document.entries["players"] = _mapping(players, "min", "max")
    for _, component in document.section("components").sections():
        if file := component.scalar("list"):
            component.entries["list"] = _mapping(file, "file")
        if back := component.scalar("back"):
            component.entries["back"] = _mapping(back, "name")
        _expand(component.section("headings"), "name")
    for piece in written_pieces(document):
        for key, attribute in piece.sections():
            if (value := attribute.scalar("value")) and (shown := attribute.scalar("shown")):
                piece.entries[key.text] = replace(value, shown=shown.text)


def shortened(mapping: Mapping, path: tuple[str, ...] = ()) -> Mapping:
    """A copy with all that is in it in its short form."""
    entries = {name: short_form(node, (*path, name)) for name, node in mapping.entries.items()}
    return Mapping(mapping.place, entries, dict(mapping.keys))


def short_form(node: Node, path: tuple[str, ...]) -> Node:
    if not isinstance(node, Mapping):
        return node
    main_key, kinds = _main_key(path)
    if list(node.entries) == [main_key] and _kind(node.get(main_key)) in kinds:
        return node.entries[main_key]
    return shortened(node, path)


def _main_key(path: tuple[str, ...]) -> tuple[str, tuple[type, ...]]:
    """The key that a bare value stands for there, and the kinds of value that may."""
    match path:
        case ("options" | "variables", _):
            return _MAIN_KEYS[path[0]], (str, int, float, bool)
        case ("terms", _):
            return "means", (str, int, float, bool, list)
        case ("phases" | "strategies", _):
            return _MAIN_KEYS[path[0]], (list,)
        case ("measures", _):
            return "value", (str, int, float)
        case ("scoring", "points", _):
            return "worth", (str, int, float)
        case ("actions", _, "pick", _):
            return "from", (str, list)
        case ("components", _, "back") | ("components", _, "headings", _):
            return "name", (str,)
        case ("components", _, "list"):
            return "file", (str,)
    return "", ()


def _kind(node: Node | None) -> type:
    if isinstance(node, Scalar):
        return type(node.value)
    return list if isinstance(node, Sequence) else dict


def expand_picks(picks: Mapping) -> None:
    _expand(picks, "from")


def _expand(section: Mapping, main_key: str) -> None:
    for name, node in section.entries.items():
        if not isinstance(node, Mapping) and not is_null(node):
            section.entries[name] = _mapping(node, main_key)


def _mapping(value: Node, *keys: str) -> Mapping:
    mapping = Mapping(value.place)
    for key in keys:
        mapping.put(word(key, value.place), value)
    return mapping
