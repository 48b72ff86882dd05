"""The `order` of a file, which moves entries that merging alone would leave at the end."""

from ..base.document import Mapping, mappings, scalars
from ..base.problems import Problems, suggest


def reordered(names: list[str], listed: list[str]) -> list[str]:
    """The listed names are brought together, at the place of the earliest."""
    moved = set(listed)
    start = next(index for index, name in enumerate(names) if name in moved)
    return [*names[:start], *listed, *(name for name in names[start:] if name not in moved)]


def put_in_order(document: Mapping, order: Mapping, problems: Problems) -> None:
    if not order.entries:
        return
    by_path = {".".join(path): mapping for path, mapping in mappings(document) if path}
    for key, node in order.items():
        if (mapping := by_path.get(key.text)) is None:
            hint = suggest(key.text, by_path, "Join its headings with dots, as in scoring.points.")
            problems.error("unknown-name", f"the game has no '{key.text}'", key.place, hint)
            continue
        listed: dict[str, None] = {}
        for name in scalars(node):
            if name.text in listed:
                message = f"'{name.text}' is listed twice"
                problems.error("duplicate-name", message, name.place, "Keep one of them.")
            elif name.text in mapping.entries:
                listed[name.text] = None
            else:
                message = f"there is no '{name.text}' in '{key.text}'"
                hint = suggest(name.text, mapping.entries)
                problems.error("unknown-name", message, name.place, hint)
        if listed:
            names = reordered(list(mapping.entries), list(listed))
            mapping.entries = {name: mapping.entries[name] for name in names}
