"""Moves a problem that shows in a bundled file to the author's line that is nearest to it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from .bundled import is_bundled
from .document import Mapping, Node, Scalar, bare_name, scalars, walk
from .layers import Merged
from .problems import Place, Problem

_NOT_RULES = ("format", "name", "about", "credit")
_MOMENTS = ("before", "after", "instead_of")


@dataclass(eq=False)
class _Definition:
    """One named thing of the merged rules, such as a zone or a term."""

    # Its name; for a component, also its pieces, its attributes and the zone where it starts.
    names: set[str]
    mentions: set[str]
    lines: set[tuple[str, int]]
    # The keys in it under which the author wrote something.
    changes: list[tuple[str, Place]]


def at_author(problem: Problem, merged: Merged) -> Problem:
    if not is_bundled(problem.place) or not merged.author_line:
        return problem
    place = _nearest_change(problem, list(_definitions(merged.document))) or merged.author_line
    origin = f"It shows at {problem.place}, in the rules that this file builds on:"
    hint = f"{origin}\n  {problem.place.line_text.strip()[:160]}\n{problem.hint}"
    return replace(problem, place=place, hint=hint.rstrip())


def all_at_author(problems: list[Problem], merged: Merged) -> list[Problem]:
    """One change can show at many places, and is told once."""
    found: dict[tuple[str, Place], Problem] = {}
    for problem in (at_author(problem, merged) for problem in problems):
        found.setdefault((problem.message, problem.place), problem)
    return list(found.values())


def _nearest_change(problem: Problem, definitions: list[_Definition]) -> Place | None:
    """Looks at the names in the message, then at the failing line and all that it uses."""
    changes = [change for definition in definitions for change in definition.changes]
    quoted = re.findall(r"'(\w+)'", problem.message)
    if named := [place for name, place in changes if name in quoted]:
        return named[0]
    line = (problem.place.source.name, problem.place.line)
    names = set(re.findall(r"\w+", problem.place.line_text))
    near = [d for d in definitions if d.names & names]
    near += [d for d in definitions if line in d.lines and d not in near]
    for definition in near:
        if definition.changes:
            return definition.changes[0][1]
        near += [d for d in definitions if d.names & definition.mentions and d not in near]
    return changes[0][1] if len({place.line for _, place in changes}) == 1 else None


def _definitions(document: Mapping) -> Iterator[_Definition]:
    for section, node in document.entries.items():
        if section in _NOT_RULES:
            continue
        if isinstance(node, Mapping) and section != "players":
            for name, body in node.entries.items():
                yield _definition(section, node.keys[name], body)
        else:
            yield _definition(section, document.keys[section], node)


def _definition(section: str, key: Scalar, body: Node) -> _Definition:
    texts = [key, *(node for node in walk(body) if isinstance(node, Scalar))]
    mentions = {name for scalar in texts for name in re.findall(r"\w+", scalar.text)}
    names = {bare_name(key.text)}
    if isinstance(body, Mapping) and section == "components":
        names |= {k for node in walk(body) if isinstance(node, Mapping) for k in node.entries}
        names = names - set(body.entries) | {body.text("start")}
    elif isinstance(body, Mapping) and section == "rules":
        names |= {n.text for when in _MOMENTS for n in scalars(body.get(when))}
    lines = {(scalar.place.source.name, scalar.place.line) for scalar in texts}
    return _Definition(names, mentions, lines, list(_changes(key, body)))


def _changes(key: Scalar, node: Node) -> Iterator[tuple[str, Place]]:
    """A merged map keeps its base's key, so the author's line is found from what is under it."""
    if key.text == "about":
        return
    if not is_bundled(key.place):
        yield bare_name(key.text), key.place
    if isinstance(node, Mapping):
        inner = [
            c for name, value in node.entries.items() for c in _changes(node.keys[name], value)
        ]
        if inner and is_bundled(key.place):
            yield bare_name(key.text), inner[0][1]
        yield from inner
