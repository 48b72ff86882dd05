"""Says what a person most likely did when their YAML does not parse, or is misread."""

import re
from typing import Any

from ..base import limits
from ..base.document import Node, Scalar
from ..base.problems import Place, Problem, Source

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_KEY = re.compile(r"\s*(?:- +)*[\w.(), ]+?: +")
_EQUALS = re.compile(r"(\w[\w.]*) *(=)(?![=<>]) *(\{[^#]*|[^,}#]*)")
_QUOTE_IT = 'Put the whole text in "straight double quotes".'
REMOVE_QUOTES = "Remove the quotes, which make it text."


def is_quoted_by_mistake(node: Node) -> bool:
    """Whether a value that was refused would be a number, true or false without its quotes."""
    if not isinstance(node, Scalar) or not node.style:
        return False
    return bool(re.fullmatch(r"-?[\d.]+|true|false", node.text))


def decimal_comma_hint(text: str) -> str:
    """For a value that should have been a number."""
    if not (found := re.fullmatch(r"(-?\d+),(\d+)", text.strip())):
        return ""
    thousands = f", and a large number as {found[1]}{found[2]}" * (len(found[2]) == 3)
    return f"Write a fraction with a point, as {found[1]}.{found[2]}{thousands}."


def runaway_quote(start: Place, last_line: int) -> Problem | None:
    """For quoted text that runs on over a line which stands like a key or a step of its own."""
    for number in range(start.line + 1, last_line + 1):
        line = Place(start.source, number).line_text
        if _indent(line) <= _indent(start.line_text) and re.match(r" *(- |\w+:( |$))", line):
            return _never_closed(start)
    return None


def _never_closed(quote: Place) -> Problem:
    return Problem("unclosed", "this quote is never closed", quote, "Add the closing quote.")


def _unclosed_quote(source: Source, error_line: int) -> Problem | None:
    """The next quote, some lines on, has closed it, and what follows that makes no sense."""
    lines = source.lines
    for number, line in enumerate(lines[:error_line], 1):
        for opening in re.finditer(r"""(?:^ *(?:- +)*|[:,\[{] +|[\[{])(["'])|"[^"]*"| #.*""", line):
            quote, rest = opening[1], line[opening.end() :]
            if quote and not rest.count(quote) and not line.lstrip().startswith("#"):
                later = enumerate(lines[number:], number + 1)
                closed_at = next((n for n, text in later if quote in text), len(lines))
                if number < closed_at == error_line and _KEY.match(lines[closed_at - 1]):
                    return _never_closed(Place(source, number, opening.start(1) + 1))
    return None


def explain(error: Exception, source: Source) -> Problem:
    for number, line in enumerate(source.lines, 1):
        if found := _FORBIDDEN.search(line):
            message = f"the invisible character {found.group()!a} is not allowed"
            return Problem(
                "encoding", message, Place(source, number, found.start() + 1), "Delete it."
            )
    place = _place(getattr(error, "problem_mark", None), source)
    opening = _place(getattr(error, "context_mark", None), source)
    complaint = f"{getattr(error, 'context', '')} {getattr(error, 'problem', '')}"
    if "nesting depth" in complaint:
        return too_deep(place)
    return (
        _tab(place)
        or _unclosed_quote(source, place.line)
        or _bullet(place)
        or _bullet(opening)
        or _unclosed(complaint, place, opening)
        or _colon(complaint, place, opening)
        or _special_start(place)
        or Problem(
            "indentation",
            "this line does not line up with the lines around it",
            place,
            "Indent lines that belong together by the same number of spaces, "
            "and start every item of a list with '- '.",
        )
    )


def too_deep(place: Place) -> Problem:
    message = f"this is nested deeper than the limit of {limits.NESTING} levels"
    return Problem("limit", message, place, "Move the inner steps into a phase.")


def _place(mark: Any, source: Source) -> Place:
    return Place(source, mark.line + 1, mark.column + 1) if mark else Place(source)


def _tab(place: Place) -> Problem | None:
    if found := re.match(r"[ -]*\t", place.line_text):
        where = Place(place.source, place.line, found.end())
        return Problem("tab", "this line is indented with a tab", where, "Indent with spaces.")
    return None


def _bullet(place: Place) -> Problem | None:
    """A word processor turns the '-' of a list into a dash or a bullet."""
    if found := re.match(r" *([–—−•]) ", place.line_text):
        where = Place(place.source, place.line, found.start(1) + 1)
        return Problem(
            "yaml",
            f"'{found[1]}' does not start an item",
            where,
            "Write a plain '-', on every such line.",
        )
    return None


def _unclosed(complaint: str, place: Place, opening: Place) -> Problem | None:
    if "escape" in complaint or "hexdecimal" in complaint:
        message = "inside double quotes a backslash has a special meaning"
        return Problem("yaml", message, place, "Use 'single quotes', or '/' in a path.")
    if "quoted scalar" in complaint:
        return _never_closed(opening)
    if "flow" not in complaint:
        return None
    line = opening.line_text
    if line.count("{") + line.count("[") > line.count("}") + line.count("]"):
        hint = "Close it with '}' or ']', and put a comma between the entries."
        return Problem("unclosed", "this bracket is never closed", opening, hint)
    hint = "Put a comma between entries, and \"quotes\" round a value that holds ':', '{' or '['."
    return Problem("yaml", "the entries in these brackets run together here", place, hint)


def _colon(complaint: str, place: Place, opening: Place) -> Problem | None:
    if "simple key" in complaint:
        return _missing_colon(opening)
    if "mapping values" not in complaint:
        return None
    key = _KEY.match(place.line_text)
    if problem := equals_sign(Place(place.source, place.line, _indent(place.line_text) + 1)):
        return problem
    if key and key.end() < place.column:
        if re.search("[“”„‘’]", place.line_text):
            message = "curly quotes do not protect the colon in this text"
            return Problem("smart-quotes", message, place, _QUOTE_IT)
        return Problem("colon", "a colon inside text is read as a new key", place, _QUOTE_IT)
    above = [n for n in range(1, place.line) if place.source.lines[n - 1].split("#")[0].strip()]
    if above:
        if bullet := _bullet(Place(place.source, above[-1])):
            return bullet
        text = place.source.lines[above[-1] - 1]
        if not re.search(r":(\s|$)|^\s*- ", text):
            return _missing_colon(Place(place.source, above[-1], _indent(text) + 1))
    start = Place(place.source, place.line, _indent(place.line_text) + 1)
    message = "this line is indented further than the line above, which already has a value"
    return Problem("indentation", message, start, "Line it up with the keys that it belongs with.")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def equals_sign(place: Place) -> Problem | None:
    """For a place where a key should start."""
    if not (found := _EQUALS.match(place.line_text, place.column - 1)):
        return None
    where = Place(place.source, place.line, found.start(2) + 1)
    message = "a key is followed by a colon, not by '='"
    return Problem("colon", message, where, f"Write '{found[1]}: {found[3].strip()}'.")


def _missing_colon(place: Place) -> Problem:
    if problem := equals_sign(place):
        return problem
    hint = "Write 'key: value', with a space after the colon, or '- item' in a list."
    return Problem("colon", "this line needs a colon and a space after its key", place, hint)


def _special_start(place: Place) -> Problem | None:
    line = place.line_text
    key = _KEY.match(line) or re.match(r"\s*(?:- +)*", line)
    start = key.end() if key else 0
    if start < len(line) and start < place.column and line[start] in "{[\"'@`%&*|>-?,":
        if not line[:start].strip():
            return None
        message = f"YAML gives a special meaning to a value that starts with {line[start]!r}"
        return Problem("yaml", message, Place(place.source, place.line, start + 1), _QUOTE_IT)
    return None
