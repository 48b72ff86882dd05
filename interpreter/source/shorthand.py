"""Expands short forms, so that a variant's short form merges with its base's long one."""

from .document import Mapping, Node, is_null, word

# In each of these sections, a bare value stands for this key.
_MAIN_KEYS = {
    "options": "default",
    "variables": "start",
    "terms": "means",
    "phases": "do",
}


def expand_shorthand(document: Mapping) -> None:
    for section, main_key in _MAIN_KEYS.items():
        _expand(document.section(section), main_key)
    _expand(document.section("scoring").section("points"), "worth")
    for _, action in document.section("actions").sections():
        _expand(action.section("pick"), "from")
    players = document.scalar("players")
    if players:
        document.entries["players"] = _mapping(players, "min", "max")


def _expand(section: Mapping, main_key: str) -> None:
    for name, node in section.entries.items():
        if not isinstance(node, Mapping) and not is_null(node):
            section.entries[name] = _mapping(node, main_key)


def _mapping(value: Node, *keys: str) -> Mapping:
    mapping = Mapping(value.place)
    for key in keys:
        mapping.put(word(key, value.place), value)
    return mapping
