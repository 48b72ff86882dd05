"""Problems found in a user's files, and how they are shown."""

import difflib
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from . import limits

# Control characters, lone surrogates and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_EXCERPT_WIDTH = 160
# Names that differ in these are spelt much alike, but one is never a slip for the other.
_OPPOSITES = (("min", "max"), ("most", "least"), ("first", "last"), ("high", "low"), ("up", "down"))


def printable(text: str) -> str:
    """Spell out any character that a terminal would obey instead of showing."""
    if not text.isascii():
        with suppress(UnicodeError):  # a path whose letters the locale could not read
            text = text.encode(errors="surrogateescape").decode()
    return _UNPRINTABLE.sub(lambda found: ascii(found.group())[1:-1], text)


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    text: str = field(default="", repr=False)
    # For text that is not saved yet: where it would be, so that it can name files beside it.
    path: Path | None = None
    # The Windows code page that the file was taken to be in, if it is not Unicode.
    code_page: str = ""
    # Then, one of its words that rests on that guess.
    example: str = ""

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")


@dataclass(frozen=True)
class Place:
    source: Source
    line: int = 1
    column: int = 1

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"

    @property
    def line_text(self) -> str:
        lines = self.source.lines
        return lines[self.line - 1] if self.line <= len(lines) else ""

    @property
    def word(self) -> str:
        """The name that starts here."""
        return re.split(r"\W", self.line_text[self.column - 1 :].lstrip("\"'"))[0]

    def excerpt(self) -> list[str]:
        """The line, with a caret under the column."""
        if not self.line_text.strip():
            return []
        start = max(0, self.column - _EXCERPT_WIDTH + 20)
        text = self.line_text[start : start + _EXCERPT_WIDTH].replace("\t", "→")
        indent = len(printable(text[: self.column - 1 - start]))
        return [f"{self.line:>5} | {text}", f"      | {' ' * indent}^"]


class Origin(NamedTuple):
    """Where a problem showed before it was moved, and how much of its hint is about the move."""

    place: Place
    letters: int
    # The lines of that which say what change caused it.
    cause: list[str]


@dataclass(frozen=True)
class Problem:
    """An error or a warning: its place, its cause in `message`, and its remedy in `hint`."""

    code: str
    message: str
    place: Place
    hint: str = ""
    severity: str = "error"
    origin: Origin | None = field(default=None, compare=False, repr=False)
    # The lines of the hint that tell how to see it again in a terminal.
    to_repeat: tuple[str, ...] = field(default=(), compare=False, repr=False)
    # If it is an outcome that a script lists and chance cannot give, that outcome's kind.
    outcome: str = field(default="", compare=False, repr=False)

    def repeated_by(self, line: str) -> "Problem":
        hint = f"{self.hint}\n{line}".strip()
        return replace(self, hint=hint, to_repeat=(*self.to_repeat, line))

    def __str__(self) -> str:
        lines = [f"{self.place}: {self.severity}[{self.code}]: {self.message}"]
        lines += self.place.excerpt()
        lines += [f"      = {line}" for line in self.hint.splitlines()]
        return printable("\n".join(lines))

    def as_json(self) -> dict[str, str | int]:
        return {
            "file": self.place.source.name,
            "line": self.place.line,
            "column": self.place.column,
            "severity": self.severity,
            "code": self.code,
            "message": self.message,
            "hint": self.hint,
        }


class RulesError(Exception):
    """A file cannot be used. `problems` says where and why."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def refusal(code: str, message: str, place: Place, hint: str = "") -> RulesError:
    """An error after which reading cannot go on."""
    return RulesError([Problem(code, message, place, hint)])


class Problems:
    """Collects problems, so that one run reports all of them, each once."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, Place], Problem] = {}
        # Keys dropped for an earlier error: their absence is no news.
        self.dropped: set[str] = set()

    def add(self, *problems: Problem) -> None:
        for problem in problems:
            self._found.setdefault((problem.code, problem.place), problem)
        if len(self._found) >= limits.PROBLEMS:
            self.raise_errors()

    def error(self, code: str, message: str, place: Place, hint: str = "") -> None:
        self.add(Problem(code, message, place, hint))

    def warn(self, code: str, message: str, place: Place, hint: str = "") -> None:
        if len(self._found) < limits.PROBLEMS:
            self.add(Problem(code, message, place, hint, "warning"))

    def revise(self, change: Callable[[Problem], Problem]) -> None:
        self._found = {key: change(problem) for key, problem in self._found.items()}

    def in_order(self) -> list[Problem]:
        # What a misspelt name lacks is no news, and to supply it would be the wrong remedy.
        found = (
            problem
            for problem in self._found.values()
            if problem.code != "missing-key" or ("near-miss", problem.place) not in self._found
        )
        return sorted(found, key=lambda p: (p.place.source.name, p.place.line, p.place.column))

    @property
    def has_errors(self) -> bool:
        return any(problem.severity == "error" for problem in self._found.values())

    def together_with(self, fatal: RulesError) -> RulesError:
        """The error that stopped the reading, and all that was found before it."""
        self._found |= {(problem.code, problem.place): problem for problem in fatal.problems}
        return RulesError(self.in_order())

    def raise_errors(self) -> None:
        if self.has_errors:
            raise RulesError(self.in_order())


def closest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a misspelling of."""
    words = set(name.casefold().split("_"))
    opposites = {b for pair in _OPPOSITES for a, b in (pair, pair[::-1]) if a in words}
    folded = {k.casefold(): k for k in known if opposites.isdisjoint(k.casefold().split("_"))}
    matches = difflib.get_close_matches(name.casefold()[:80], folded, n=1, cutoff=0.65)
    return folded[matches[0]] if matches else None


def suggest(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """A hint for an unknown name: the likely spelling, or else what exists."""
    names = list(dict.fromkeys(known))
    match = closest(name, names)
    if match is not None:
        case = " Capital letters matter." if match.casefold() == name.casefold() else ""
        return f"Did you mean '{match}'?{case}"
    if otherwise or not names:
        return otherwise
    return f"Choose from: {', '.join(names[:24])}{', …' if len(names) > 24 else ''}."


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
