"""Moves a problem that shows in a bundled file to the author's line that is nearest to it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..base.bundled import is_bundled
from ..base.document import Mapping, Node, Scalar, bare_name, scalars, walk, words_in
from ..base.problems import Origin, Place, Problem, Source
from ..formats.outline import WORDING
from .changes import Change
from .layers import Merged
from .merge import OWN_KEYS

_OTHERS_LISTED = 4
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
    # Whether it is just one attribute of one piece.
    is_value: bool = False


def at_author(problem: Problem, merged: Merged) -> Problem:
    return all_at_author([problem], merged)[0]


def all_at_author(problems: list[Problem], merged: Merged) -> list[Problem]:
    """One change can show at many places, and is told once."""
    found: dict[tuple[str, Place], Problem] = {}
    definitions: list[_Definition] = []
    for problem in problems:
        if merged.author_line and is_bundled(problem.place):
            definitions = definitions or list(_definitions(merged.document))
            places = _suspects(problem, definitions) or [merged.author_line]
            changes = _changes_at(places, merged.changes)
            if changes and changes[0].place.line == places[0].line:
                problem = at_change(problem, changes, is_sure=False)
            else:
                problem = _moved(problem, places[0], [], _next_nearest(places))
        found.setdefault((problem.message, problem.place), problem)
    return list(found.values())


def nearest_first(changes: list[Change], problem: Problem, merged: Merged) -> list[Change]:
    places = _suspects(as_it_showed(problem), list(_definitions(merged.document)))
    return list(dict.fromkeys([*_changes_at(places, changes), *changes]))


def at_change(problem: Problem, changes: list[Change], is_sure: bool) -> Problem:
    """At the first. If that is sure, the others are needed too; if not, they come next."""
    first, *others = changes
    if not is_sure:
        cause = f"The likely cause is this change: {first.words}."
        return _moved(problem, first.place, [cause], _next_nearest([c.place for c in changes]))
    lines = [f"The cause is this change: {first.words}."]
    lines += [
        f"It may also take {other.words}, at {_line_name(other.place, first.place)}."
        for other in others[:_OTHERS_LISTED]
    ]
    return _moved(problem, first.place, lines, [])


def _changes_at(places: list[Place], changes: list[Change]) -> list[Change]:
    by_line: dict[tuple[Source, int], list[Change]] = {}
    for change in changes:
        by_line.setdefault((change.place.source, change.place.line), []).append(change)
    found = []
    for place in places:
        alike = by_line.get((place.source, place.line), [])
        found += [change for change in alike if change.place.column >= place.column][:1]
    return found


def _suspects(problem: Problem, definitions: list[_Definition]) -> list[Place]:
    named = _named_change(problem, definitions)
    return [named] if named else _nearest_changes(problem, definitions)


def _next_nearest(places: list[Place]) -> list[str]:
    first, *others = places
    listed = ", ".join(_line_name(other, first) for other in others[:_OTHERS_LISTED])
    return [f"If this change is not the cause, the next nearest are: {listed}."] if others else []


def as_it_showed(problem: Problem) -> Problem:
    if problem.origin is None:
        return problem
    place, letters, _ = problem.origin
    return replace(problem, place=place, hint=problem.hint[letters:].lstrip(), origin=None)


def _moved(problem: Problem, place: Place, before: list[str], after: list[str]) -> Problem:
    problem = as_it_showed(problem)
    where = [
        f"It shows at {problem.place}, in the rules that this file builds on:",
        f"  {problem.place.line_text.strip()[:160]}",
    ]
    told = "\n".join([*before, *where, *after])
    hint = f"{told}\n{problem.hint}".rstrip()
    return replace(problem, place=place, hint=hint, origin=Origin(problem.place, len(told), before))


def _line_name(place: Place, beside: Place) -> str:
    return f"line {place.line}" if place.source is beside.source else str(place)


def _named_change(problem: Problem, definitions: list[_Definition]) -> Place | None:
    quoted = re.findall(r"'(\w+)'", problem.message)
    changes = (change for definition in definitions for change in definition.changes)
    return next((place for name, place in changes if name in quoted), None)


def _nearest_changes(problem: Problem, definitions: list[_Definition]) -> list[Place]:
    """Those in what the failing line uses, then in what leads to it, and then the rest."""
    line = (problem.place.source.name, problem.place.line)
    names = set(re.findall(r"\w+", problem.place.line_text))
    home = [d for d in definitions if line in d.lines]
    near = _reached([*(d for d in definitions if d.names & names), *home], definitions)
    users = _reached(home, definitions, backwards=True)
    ranked = [*near, *_reached(users, definitions), *definitions]
    # Another number on a card seldom stops a game, unless the failing line reads it.
    ranked.sort(key=lambda d: d.is_value and not d.names & names)
    places = (d.changes[0][1] for d in ranked if d.changes)
    return list({(place.source, place.line): place for place in places}.values())


def _reached(
    start: list[_Definition], definitions: list[_Definition], backwards: bool = False
) -> list[_Definition]:
    """These and all that they use, or all that use them, nearest first."""
    by_word: dict[str, list[int]] = {}
    for number, definition in enumerate(definitions):
        for name in definition.mentions if backwards else definition.names:
            by_word.setdefault(name, []).append(number)
    queue = list(dict.fromkeys(start))
    seen = set(queue)
    for definition in queue:
        words = definition.names if backwards else definition.mentions
        for number in sorted({n for name in words for n in by_word.pop(name, ())}):
            if definitions[number] not in seen:
                seen.add(definitions[number])
                queue.append(definitions[number])
    return queue


def _definitions(document: Mapping) -> Iterator[_Definition]:
    for section, node in document.entries.items():
        if section in OWN_KEYS:
            continue
        if isinstance(node, Mapping) and section != "players":
            for name, body in node.entries.items():
                definition = _definition(section, node.keys[name], body)
                if section == "components" and isinstance(body, Mapping):
                    yield from _changed_values(definition, body)
                yield definition
        else:
            yield _definition(section, document.keys[section], node)


def _changed_values(component: _Definition, body: Mapping) -> Iterator[_Definition]:
    """Takes the new values of a bundled piece's attributes out of the component's changes."""
    values = {
        key.place
        for name, piece in body.section("list").sections()
        for key in piece.keys.values()
        if is_bundled(name.place) and key.text != "count"
    }
    changes, component.changes = component.changes, []
    for name, place in changes:
        if place in values:
            yield _Definition({name}, set(), set(), [(name, place)], is_value=True)
        else:
            component.changes.append((name, place))


def _definition(section: str, key: Scalar, body: Node) -> _Definition:
    texts = [key, *(node for node in walk(body) if isinstance(node, Scalar))]
    names = {bare_name(key.text)}
    if isinstance(body, Mapping) and section == "components":
        names |= {k for node in walk(body) if isinstance(node, Mapping) for k in node.entries}
        names = names - set(body.entries) | {body.text("start")}
    elif isinstance(body, Mapping) and section == "rules":
        names |= {n.text for when in _MOMENTS for n in scalars(body.get(when))}
    lines = {(scalar.place.source.name, scalar.place.line) for scalar in texts}
    return _Definition(names, words_in(key) | words_in(body), lines, list(_changes(key, body)))


def _changes(key: Scalar, node: Node) -> Iterator[tuple[str, Place]]:
    """A merged map keeps its base's key, so the author's line is found from what is under it."""
    if key.text in WORDING:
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
