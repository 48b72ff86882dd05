"""Finds lines that an author meant to count, and left behind a '#'."""

import re
from collections.abc import Collection
from typing import NamedTuple

from ..base.document import Mapping
from ..base.problems import Place, Problem, Problems, RulesError, Source
from .schema import check_schema
from .yaml_reader import read_yaml

_COMMENTED_ENTRY = re.compile(r"""( *)# ?( *)(?:- |([\w.(), "'-]+):(?: +([^#\s])|\s*(?:#|$)))""")
# What a line gets when it has lost its headings, and so stands under others or none.
_OF_STRUCTURE = ("indentation", "colon", "yaml", "unknown-key", "wrong-value", "duplicate-key")


class Heading(NamedTuple):
    name: str
    place: Place


def commented_headings(place: Place) -> list[Heading]:
    """Those that this line would stand under, were they not comments. The outermost is first."""
    found: list[Heading] = []
    depth = _indent(place.line_text)
    for number in range(min(place.line - 1, len(place.source.lines)), 0, -1):
        line = place.source.lines[number - 1]
        entry = _COMMENTED_ENTRY.match(line)
        # A line from which only the '#' was taken is one space too deep.
        if entry and entry[3] and not entry[4] and len(entry[1] + entry[2]) < depth - 1:
            found.append(Heading(entry[3], Place(place.source, number, len(entry[1]) + 1)))
            depth = len(entry[1] + entry[2])
        elif line.strip() and not line.lstrip().startswith("#"):
            depth = min(depth, _indent(line))
    return found[::-1]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def heading_problem(headings: list[Heading], line: int) -> Problem:
    *earlier, last = (str(heading.place.line) for heading in headings)
    lines = f"lines {', '.join(earlier)} and {last}" if earlier else f"line {last}"
    name, place = headings[0]
    message = f"the '#' makes the heading '{name}:' a comment, but line {line} belongs under it"
    return Problem("commented-out", message, place, f"Remove the '# ' from the start of {lines}.")


def with_headings_explained(problems: list[Problem]) -> list[Problem]:
    """If a heading is a comment, that is the one thing to say of its file."""
    for problem in (problem for problem in problems if problem.code in _OF_STRUCTURE):
        place = problem.place
        if (headings := commented_headings(place)) and _is_mended_by(headings, place):
            others = [other for other in problems if other.place.source is not place.source]
            return [heading_problem(headings, place.line), *others]
    return problems


def _is_mended_by(headings: list[Heading], place: Place) -> bool:
    numbers, problems = {heading.place.line for heading in headings}, Problems()
    try:
        check_schema(read_yaml(_uncommented(place.source, numbers), problems), "ruleset", problems)
    except RulesError as error:
        return error.problems[0].place.line > place.line
    return {*numbers, place.line}.isdisjoint(found.place.line for found in problems.in_order())


def _uncommented(source: Source, numbers: Collection[int]) -> Source:
    lines = [
        re.sub("# ?", "", line, count=1) if number in numbers else line
        for number, line in enumerate(source.lines, 1)
    ]
    return Source(source.name, "\n".join(lines))


def read_with_comments(source: Source) -> Mapping | None:
    """The file as it would be if each comment that looks like a rule were one."""
    numbers = {
        number
        for number, line in enumerate(source.lines, 1)
        if _COMMENTED_ENTRY.match(line) and "yaml-language-server" not in line
    }
    try:
        return read_yaml(_uncommented(source, numbers), Problems()) if numbers else None
    except RulesError:
        return None
