"""One thing that a variant changes in its base: in words, and taken back for a moment."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from ..base.document import Mapping, Node, Scalar, bare_name, is_null
from ..base.problems import Place

Path = tuple[str, ...]
# These keys only lead to the thing that is meant.
_UNSAID = ("list", "every", "pick", "default", "means", "worth", "from", "do")
_LONGEST_VALUE = 24


@dataclass(eq=False)
class Change:
    path: Path
    place: Place
    # The map of the merged rules that it was made in.
    parent: Mapping
    old: Node | None
    new: Node

    @property
    def is_addition(self) -> bool:
        return self.old is None and not is_null(self.new)

    @property
    def words(self) -> str:
        """Such as: removing 'joker' from 'cards'."""
        inner = self.new.entries if isinstance(self.new, Mapping) and self.old is None else {}
        if len(inner) == 1 and (len(self.path) == 1 or self.path[-1] == "list"):
            ((name, node),) = inner.items()
            old = node if self.parent.get("every") else None  # which has made that piece already
            return replace(self, path=(*self.path, name), old=old, new=node).words
        first, *rest = self.path
        names = [f"'{bare_name(n)}'" for n in (first, *(n for n in rest if n not in _UNSAID))]
        name, owner = names[-1], names[-2] if len(names) > 2 else ""
        if is_null(self.new):
            return f"removing {name}" + f" from {owner}" * bool(owner)
        if self.is_addition:
            return f"adding {name}" + f" to {owner}" * bool(owner)
        values = [node.text for node in (self.old, self.new) if isinstance(node, Scalar)]
        is_short = len(values) == 2 and max(map(len, values)) <= _LONGEST_VALUE
        how = f" from {values[0]} to {values[1]}" if is_short else ""
        return f"changing {name}" + f" of {owner}" * bool(owner) + how


@contextmanager
def only_with(kept: Collection[Change], changes: list[Change]) -> Iterator[None]:
    """Meanwhile, the merged rules are without the other changes."""
    saved = {c.parent: (c.parent.entries, c.parent.keys) for c in changes}
    values: dict[tuple[Mapping, str], Node | None] = {}
    for change in changes:
        entry = change.parent, change.path[-1]
        values[entry] = change.new if change in kept else values.get(entry, change.old)
    try:
        for parent, (entries, keys) in saved.items():
            parent.entries, parent.keys = dict(entries), dict(keys)
        for (parent, name), node in values.items():
            if node is None:
                parent.entries.pop(name, None)
                parent.keys.pop(name, None)
            elif name in parent.entries:
                parent.entries[name] = node
        yield
    finally:
        for parent, (entries, keys) in saved.items():
            parent.entries, parent.keys = entries, keys
