"""Lays one file over another: maps merge by key, lists replace, null removes."""

import re
from dataclasses import dataclass, field

from .document import Mapping, Node, Scalar, as_name, is_null, places, plain
from .problems import Place, Problems, Source, suggest

Path = tuple[str, ...]

_OWN_KEYS = {"format", "name", "about", "credit"}
_ALWAYS_IN_USE = re.compile(
    r"rules|scoring/points|actions/[^/]+/pick|components(/[^/]+/(list|every(/[^/]+)?))?"
)


@dataclass
class Merger:
    problems: Problems
    merged: Mapping
    # What variants brought in that their base did not have, by its path in the document.
    additions: dict[Path, Place] = field(default_factory=dict)
    _rivals: set[Source] = field(default_factory=set)
    _is_variant: bool = False

    def lay(self, document: Mapping, is_variant: bool, rivals: set[Source]) -> None:
        """`rivals` are the variants already stacked that this file was not written against."""
        self._is_variant, self._rivals = is_variant, rivals
        self._merge(self.merged, document, ())

    def _merge(self, base: Mapping, patch: Mapping, path: Path) -> None:
        if len(path) == 2 and path[0] == "terms":
            _drop_other_form(base, patch)
        existing = [name for name in base.entries if name not in patch.entries]
        for name, new in patch.entries.items():
            key, old = patch.keys[name], base.entries.get(name)
            # A spreadsheet is a whole list, and so replaces the old one.
            whole = _is_steps(path, name) or new.place.source is not key.place.source
            if isinstance(old, Mapping) and isinstance(new, Mapping) and not whole:
                self._merge(old, new, (*path, name))
                continue
            if old is not None:
                self._check_clash(old, new, key, (*path, name))
            elif self._is_variant:
                self._check_addition(key, new, existing, path)
            base.put(key, new)

    def _check_clash(self, old: Node, new: Node, key: Scalar, path: Path) -> None:
        if path[0] in _OWN_KEYS or path[-1] == "about":
            return
        if rival := next((at for at in places(old) if at.source in self._rivals), None):
            message = f"'{'.'.join(path)}' is set both here and at {rival}"
            same = plain(old) == plain(new)
            hint = "They agree." if same else "This one wins, because it is stacked later."
            self.problems.warn("variant-clash", message, key.place, hint)

    def _check_addition(self, key: Scalar, new: Node, existing: list[str], path: Path) -> None:
        self._note(key, new, path)
        if is_null(new) and path[-1:] != ("list",):
            message = f"there is no '{key.text}' to remove"
            self.problems.error(
                "nothing-to-remove", message, key.place, suggest(key.text, existing)
            )
        elif _ALWAYS_IN_USE.fullmatch("/".join(path)) and len(existing) < 1000:
            own_name = as_name(key.text)
            twin = next((n for n in existing if n == own_name or is_slip(key.text, n)), None)
            if twin:
                message = f"'{key.text}' would be added beside '{twin}' instead of changing it"
                hint = f"Did you mean '{twin}'? If it is new, give it a name that differs more."
                self.problems.error("near-miss", message, key.place, hint)

    def _note(self, key: Scalar, node: Node, path: Path) -> None:
        self.additions[(*path, key.text)] = key.place
        if isinstance(node, Mapping):
            for inner_key, inner in node.items():
                self._note(inner_key, inner, (*path, key.text))


def _drop_other_form(term: Mapping, patch: Mapping) -> None:
    """A term is an expression or a table, so a variant's one replaces its base's other."""
    forms = {"means": ("by", "table", "else"), "by": ("means",)}
    for key in (key for given, others in forms.items() if patch.get(given) for key in others):
        if key in term.entries and key not in patch.entries:
            term.drop(key)


def _is_steps(path: Path, name: str) -> bool:
    """One step or ability written without its list replaces the old ones, as a list would."""
    is_an_ability = (
        name in ("whenever", "gives") and path[:1] == ("components",) and path[-1] != "list"
    )
    return name in ("do", "effect") or is_an_ability or (not path and name == "play")


def is_slip(typed: str, name: str) -> bool:
    """Whether one letter was missed, added, changed or swapped, or only the case differs."""
    a, b = (re.sub(r"[\s_-]", "", text.casefold()) for text in (typed, name))
    if a == b:
        return True
    if max(len(a), len(b)) < 4 or re.sub(r"\d", "", a) == re.sub(r"\d", "", b):
        return False
    at = next((i for i, pair in enumerate(zip(a, b, strict=False)) if pair[0] != pair[1]), None)
    if at is None:
        return abs(len(a) - len(b)) == 1
    a, b = a[at:], b[at:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]
