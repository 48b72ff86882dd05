"""Lays one file over another: maps merge by key, lists replace, null removes."""

import re
from dataclasses import dataclass, field

from ..base.document import Mapping, Node, Scalar, as_name, is_null, mappings, places, plain, same
from ..base.problems import Place, Problems, RulesError, Source, is_slip, suggest
from ..formats.comments import commented_headings, heading_problem
from .changes import Change, Path
from .order import put_in_order

OWN_KEYS = ("format", "name", "about", "credit")
# A term is an expression or a table. The key of one form puts an end to those of the other.
_OTHER_FORM = {"means": ("by", "table", "else"), "by": ("means",)}
# Looking for headings behind a '#' would slow down a variant that adds a long list.
_FEW_ADDITIONS = 300
_ALWAYS_IN_USE = re.compile(
    r"rules|scoring/points|actions/[^/]+/pick|components(/[^/]+/(list|every(/[^/]+)?))?"
)


@dataclass
class Merger:
    problems: Problems
    merged: Mapping
    # What variants brought in that their base did not have, by its path in the document.
    additions: dict[Path, Place] = field(default_factory=dict)
    changes: list[Change] = field(default_factory=list)
    _rivals: set[Source] = field(default_factory=set)
    _is_variant: bool = False

    def lay(self, document: Mapping, is_variant: bool, rivals: set[Source]) -> None:
        """`rivals` are the variants already stacked that this file was not written against."""
        self._is_variant, self._rivals = is_variant, rivals
        order = document.section("order")
        if "order" in document.entries:
            document.drop("order")
        self._merge(self.merged, document, ())
        put_in_order(self.merged, order, self.problems)

    def _merge(self, base: Mapping, patch: Mapping, path: Path) -> None:
        if len(path) == 2 and path[0] == "terms":
            _drop_other_form(base, patch)
        existing = [name for name in base.entries if name not in patch.entries]
        for name, new in patch.entries.items():
            key, old = patch.keys[name], base.entries.get(name)
            # A spreadsheet is a whole list, and so replaces the old one.
            whole = is_steps(path, name) or new.place.source is not key.place.source
            if isinstance(old, Mapping) and isinstance(new, Mapping) and not whole:
                self._merge(old, new, (*path, name))
                continue
            if old is not None:
                self._check_clash(old, new, key, (*path, name))
            elif self._is_variant:
                self._check_addition(key, new, existing, path)
            is_restated = old is not None and same(old, new) and not _has_pictures(name, new)
            if self._is_variant and not is_restated and (path or name not in OWN_KEYS):
                self.changes.append(Change((*path, name), key.place, base, old, new))
            # To write a description again is to say that it still holds.
            if not is_restated or name in ("about", "why", "text"):
                base.put(key, new)

    def _check_clash(self, old: Node, new: Node, key: Scalar, path: Path) -> None:
        if path[0] in OWN_KEYS or path[-1] == "about":
            return
        if rival := next((at for at in places(old) if at.source in self._rivals), None):
            message = f"'{'.'.join(path)}' is set both here and at {rival}"
            agree = plain(old) == plain(new)
            hint = "They agree." if agree else "This one wins, because it is stacked later."
            self.problems.warn("variant-clash", message, key.place, hint)

    def _check_addition(self, key: Scalar, new: Node, existing: list[str], path: Path) -> None:
        if len(self.additions) < _FEW_ADDITIONS:
            self._check_headings(key)
        self._note(key, new, path)
        if is_null(new) and path[-1:] != ("list",):
            message = f"there is no '{key.text}' to remove"
            self.problems.error(
                "nothing-to-remove", message, key.place, suggest(key.text, existing)
            )
        elif twin := twin_of(key.text, existing, path):
            message = f"'{key.text}' would be added beside '{twin}' instead of changing it"
            hint = f"Did you mean '{twin}'? If it is new, give it a name that differs more."
            self.problems.error("near-miss", message, key.place, hint)

    def _check_headings(self, key: Scalar) -> None:
        """If its own heading is a comment, it has slid under the one before."""
        if headings := commented_headings(key.place):
            for path, mapping in mappings(self.merged):
                if path[-1:] == (headings[-1].name,) and key.text in mapping.entries:
                    raise RulesError([heading_problem(headings, key.place.line)])

    def _note(self, key: Scalar, node: Node, path: Path) -> None:
        self.additions[(*path, key.text)] = key.place
        if isinstance(node, Mapping):
            for inner_key, inner in node.items():
                self._note(inner_key, inner, (*path, key.text))


def keys_of_other_form(term: Mapping) -> list[str]:
    return [key for given, others in _OTHER_FORM.items() if term.get(given) for key in others]


def _drop_other_form(term: Mapping, patch: Mapping) -> None:
    for key in keys_of_other_form(patch):
        if key in term.entries and key not in patch.entries:
            term.drop(key)


def _has_pictures(name: str, node: Node) -> bool:
    """The same words may name another file in another folder."""
    return name == "image" or (name == "list" and isinstance(node, Mapping))


def is_steps(path: Path, name: str) -> bool:
    """One step or ability written without its list replaces the old ones, as a list would."""
    is_an_ability = (
        name in ("whenever", "gives") and path[:1] == ("components",) and path[-1] != "list"
    )
    return name in ("do", "effect") or is_an_ability or (not path and name == "play")


def twin_of(name: str, existing: list[str], path: Path) -> str | None:
    """The one that a new name may be a slip for, where no lack of use would give that away."""
    if not _ALWAYS_IN_USE.fullmatch("/".join(path)) or len(existing) >= 1000:
        return None
    own_name = as_name(name)
    return next((other for other in existing if other == own_name or is_slip(name, other)), None)
