"""Sums up what variants did to the rules, by the names that they touched."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..base.document import Mapping, Node, Scalar, bare_name, is_null, listed, scalars
from .changes import Change

# These only say how a rule is put to players.
WORDING = frozenset(
    [
        *("about", "label", "why", "prompt", "text", "say", "quiet", "shown", "image", "colour"),
        *("shows", "sort_by", "headings", "back", "shape", "in_middle"),
    ]
)

ABILITIES = ("effect", "whenever", "gives")
# A sentence may well have these without speaking of any rule.
_COMMON_WORDS = {
    "if",
    "then",
    "else",
    "and",
    "or",
    "not",
    "is",
    "in",
    "it",
    "by",
    "where",
    "player",
}


def rule_nodes(node: Node | None) -> Iterator[Node]:
    """It and all that is in it, keys too, but for the wording."""
    pending = [node] if node else []
    for current in pending:
        yield current
        if isinstance(current, Mapping):
            for name, inner in current.entries.items():
                if name not in WORDING:
                    pending += [current.keys[name], inner]
        elif not isinstance(current, Scalar):
            pending += current.items


def names_in(nodes: Iterable[Node]) -> set[str]:
    texts = (node.text for node in nodes if isinstance(node, Scalar))
    return {name for text in texts for name in re.findall(r"\w+", text)}


def written_to(nodes: Iterable[Node]) -> set[str]:
    """The variables that these steps give a value."""
    names: list[Scalar] = []
    for step in (node for node in nodes if isinstance(node, Mapping)):
        names += [*step.section("set").keys.values(), *step.section("add").keys.values()]
        names += [*scalars(step.get("reset")), *scalars(step.get("as"))]
    return {bare_name(name.text) for name in names}


def _is_of_one_piece(change: Change) -> bool:
    """Whether it only changes what is printed on a piece, which the box lists."""
    path = change.path
    is_listed = path[0] == "components" and path[2:3] == ("list",) and len(path) > 4
    return is_listed and path[4] not in ("count", *ABILITIES)


def _is_of_who_sees(change: Change) -> bool:
    return change.path[0] == "zones" and change.path[2:] == ("seen_by",)


def _added_names(change: Change) -> list[str]:
    """Of new phases, actions, rules and sources of points."""
    path, new = change.path, change.new
    if path == ("scoring",) and isinstance(new, Mapping):
        path, new = ("scoring", "points"), new.section("points")
    sections = [("phases",), ("actions",), ("rules",), ("scoring", "points")]
    if change.is_addition and path in sections and isinstance(new, Mapping):
        return list(map(bare_name, new.entries))
    return [bare_name(path[-1])] if change.is_addition and path[:-1] in sections else []


class LaterChanges:
    """All that the files after one file did to the rules."""

    def __init__(self, changes: list[Change], document: Mapping) -> None:
        self.changes = changes
        rules = [c for c in changes if c.path[0] != "options" and not _is_of_one_piece(c)]
        old = [node for change in rules for node in rule_nodes(change.old)]
        new = {node for change in rules for node in rule_nodes(change.new)}
        self.named = names_in([*old, *new])
        terms = (change.old for change in rules if change.path[0] == "terms")
        self.in_old_terms = names_in(node for term in terms for node in rule_nodes(term))
        self.in_old_terms -= {*_COMMON_WORDS, "players"}
        added = {name for change in rules for name in _added_names(change)}
        older = {*document.section("phases").entries, *document.section("actions").entries} - added
        # New points for `sweeps` are no news to words about the phase `sweep`.
        self.added = {name for name in added if name.removesuffix("s") not in older}
        self.written_to = written_to(new)
        self.removed = {bare_name(c.path[-1]) for c in changes if is_null(c.new)}
        self.pieces = {c.path[3] for c in changes if _is_of_one_piece(c)}
        self.things = {(c.path[0], bare_name(c.path[1])) for c in rules if len(c.path) > 1}
        # Zones that are as they were, but for who sees them.
        self.seen_anew = {c.path[1] for c in rules if _is_of_who_sees(c)}
        self.seen_anew -= {c.path[1] for c in rules if len(c.path) > 1 and not _is_of_who_sees(c)}
        # For each phase or action, the variables that are now set just before or after it.
        self.written_beside: dict[str, set[str]] = defaultdict(set)
        for _, rule in document.section("rules").sections():
            written = written_to(node for node in rule_nodes(rule) if node in new)
            for name in [*scalars(rule.get("before")), *scalars(rule.get("after"))]:
                self.written_beside[name.text] |= written
            if any(node in new for node in listed(rule.get("instead_of"))):
                for name in scalars(rule.get("instead_of")):
                    self.things |= {("phases", name.text), ("actions", name.text)}
        self.attributes = {
            c.path[-1] for c in rules if c.path[0] == "components" and len(c.path) > 3
        }

    @property
    def are_of_rules(self) -> bool:
        """Rather than of numbers, of the pieces in the box, or of how many can play."""
        return any(
            change.path[0] not in ("options", "components")
            and change.path[:2] not in [("players", key) for key in ("min", "max", "default")]
            for change in self.changes
        )
