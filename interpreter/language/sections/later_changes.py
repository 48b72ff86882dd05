"""Lists what has changed in a game since each of its files was written.

A file's *rank* is its place in the stack of parts, game and variants, and `--set` comes last. So
with a variant that has `terms: {hand_size: 5}`, Thing("terms", "hand_size") changed at its rank.
"""

from collections.abc import Collection, Iterator

from ...source.base.document import Mapping, Node, bare_name, is_null, scalars, words_in
from ...source.formats.outline import ABILITIES, WORDING, rule_nodes
from ...source.variants.changes import Change
from ...source.variants.layers import Merged
from ..symbols.catalog import Catalog
from ..symbols.readings import Thing

# Besides a thing itself, these can change about it: who sees a zone, which rules give a variable
# its value, which rules name a thing, and whether it is there at all.
SIGHT, SETTERS, MENTIONS, REMOVED = "sight", "setters", "mentions", "removed"
_NOT_RULES = ("strategies", "measures", "group", "order")


def set_beside(name: str, variable: Thing) -> Thing:
    """That a rule just before or after this phase or action sets this variable."""
    return Thing(f"set beside {name}", variable.name)


class LaterChanges:
    """`options` are those that `--set` changed."""

    def __init__(self, merged: Merged, catalog: Catalog, options: Collection[str]) -> None:
        self._merged, self._readings = merged, catalog.readings
        self._ranks = {source: rank for rank, source in enumerate(merged.folders)}
        last = len(self._ranks) + 1
        self._ranks |= {setting.source: last for setting in merged.piece_settings}
        own = (node for node in rule_nodes(merged.document) if not merged.from_variant(node.place))
        self._set_by_the_game = self._readings.set_in(own if merged.changes else ())
        edits = (change for change in merged.changes if change.path[0] not in _NOT_RULES)
        self.edits = [change for change in edits if WORDING.isdisjoint(change.path[2:])]
        found = [(thing, self.rank(c.new)) for c in self.edits for thing in self._made_by(c)]
        found += self._in_the_document(merged.document)
        found += [(Thing("options", name), last) for name in options]
        for setting in merged.piece_settings:
            found += [
                (Thing("words", setting.piece), last),
                (Thing("components", setting.component), last),
            ]
        # For each thing that has changed, the rank at which it last did.
        self.when = dict(sorted(found, key=lambda change: change[1]))

    def rank(self, *nodes: Node) -> int:
        """That of the latest file which had a hand in these."""
        return max((self._ranks.get(node.place.source, 0) for node in nodes), default=0)

    def _made_by(self, change: Change) -> Iterator[Thing]:
        yield from things_at(change)
        new, section = list(rule_nodes(change.new)), change.path[0]
        for variable in (t for t in self._readings.set_in(new) if t.section == "variables"):
            # One that the game never sets was as good as a constant, to all that read it.
            yield Thing(SETTERS, variable.name) if variable in self._set_by_the_game else variable
        if section not in ("options", "components") or set(ABILITIES) & set(change.path):
            yield from (Thing(MENTIONS, thing.name) for thing in self._readings.used_in(new))
            # What was replaced has never been checked, so we go by the names in it.
            old = (text for node in rule_nodes(change.old) for text in scalars(node))
            yield from (Thing(MENTIONS, name) for text in old for name in words_in(text))

    def _in_the_document(self, document: Mapping) -> Iterator[tuple[Thing, int]]:
        for key, option in document.section("options").sections():
            if (default := option.get("default")) and self.rank(default) > self.rank(key):
                yield Thing("options", key.text), self.rank(default)
        for _, rule in document.section("rules").sections():
            nodes = list(rule_nodes(rule)) if self._merged.is_changed(rule) else []
            rank, variables = self.rank(*nodes), self._readings.set_in(nodes)
            for name in scalars(rule.get("instead_of")) if nodes else ():
                yield from ((Thing(kind, name.text), rank) for kind in ("phases", "actions"))
                if not rule.get("if"):
                    yield Thing(REMOVED, name.text), rank
            for name in (*scalars(rule.get("before")), *scalars(rule.get("after"))):
                yield from ((set_beside(name.text, variable), rank) for variable in variables)


def things_at(change: Change) -> list[Thing]:
    """What a variant's edit changes by where it stands."""
    removed = [Thing(REMOVED, bare_name(change.path[-1]))] * is_null(change.new)
    match change.path:
        case ("components", component, "list", piece, *_):
            things = [Thing("components", component), Thing("words", piece)]
        case ("components", component, *_, key):
            things = [Thing("components", component), Thing("attributes", key), Thing("words", key)]
        case ("zones", zone, "seen_by"):
            things = [Thing(SIGHT, zone)]
        case ("options", _, key) if key != "default":
            things = []
        case ("scoring", *rest):
            things = [Thing("scoring", ""), *(Thing("points", name) for name in rest[1:2])]
        case path:
            added = change.new.entries if isinstance(change.new, Mapping) else ()
            things = [Thing(path[0], bare_name(name)) for name in path[1:2] or ("", *added)]
    return removed + things
