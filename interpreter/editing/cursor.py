"""Finds what the cursor is in, by looks alone: while someone types, the file is seldom YAML."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ..source.base.problems import Place

# In a path, an item of a list.
ITEM = "-"
_QUOTED = r""""(?:[^"\\]|\\.)*"?|'[^']*'?"""
_BLOCK_KEY = re.compile(rf"""((?:{_QUOTED})|[^\s#{{\["'][^#]*?) *:(?: +|$)""")
_FLOW_TOKEN = re.compile(
    rf"""[{{}}\[\],]|:(?= |$)| *(?:{_QUOTED})|(?:[^{{}}\[\],:#]|:(?=\S))+|#.*"""
)


class Cursor(NamedTuple):
    # The keys that lead here. In a key, that one is not among them.
    path: tuple[str, ...]
    is_in_key: bool
    # Whether nothing but the word stands on its line, so that it may yet become a key or a value.
    is_bare: bool
    # The name under the cursor, the column where it starts, and the part of it before the cursor.
    word: str
    column: int
    typed: str
    # The line up to that name, and from its end.
    before: str
    after: str


@dataclass
class _Open:
    """A key or a list item whose value has not ended."""

    name: str
    # Of a block entry; for one inside brackets, its bracket.
    indent: int | str


@dataclass
class _Scanner:
    stack: list[_Open] = field(default_factory=list)
    # Whether the innermost entry has a plain value, which further lines may go on with.
    has_text: bool = False
    is_in_key: bool = True
    is_in_comment: bool = False
    _last_text: str = ""

    @property
    def _in_brackets(self) -> bool:
        return bool(self.stack) and isinstance(self.stack[-1].indent, str)

    def read(self, line: str) -> None:
        self.is_in_comment, indent = False, len(line) - len(line.lstrip(" "))
        rest = line[indent:]
        if self._in_brackets and not self._has_left_brackets(indent):
            self._read_flow(rest)
        elif self.has_text and self.stack and indent > self._block_indent():
            self.is_in_key = False
        else:
            self._read_block(indent, rest)

    def _block_indent(self) -> int:
        return next((o.indent for o in reversed(self.stack) if isinstance(o.indent, int)), -1)

    def _has_left_brackets(self, indent: int) -> bool:
        """One that is never closed must not swallow the rest of the file."""
        return indent <= self._block_indent()

    def _read_block(self, indent: int, rest: str) -> None:
        is_item = rest.startswith("- ")
        while self.stack and (
            isinstance(own := self.stack[-1].indent, str)
            or own > indent
            or (own == indent and (not is_item or self.stack[-1].name == ITEM))
        ):
            self.stack.pop()
        self.has_text, self.is_in_key = False, True
        while item := re.match("- +", rest):
            self.stack.append(_Open(ITEM, indent))
            indent, rest = indent + item.end(), rest[item.end() :]
        if key := _BLOCK_KEY.match(rest):
            self.stack.append(_Open(key[1].strip("\"'"), indent))
            rest, self.is_in_key = rest[key.end() :], False
            self.has_text = bool(rest) and rest[0] not in "{[#"
        if rest.startswith(("{", "[")):
            self._read_flow(rest)
        else:
            self.is_in_key &= "(" not in rest
            self.is_in_comment = bool(re.search(r"(^|\s)#", re.sub(_QUOTED, "", rest)))

    def _read_flow(self, text: str) -> None:
        for token in map(str.strip, _FLOW_TOKEN.findall(text)):
            if token in ("{", "["):
                self.stack.append(_Open(ITEM if token == "[" else "", token))
            elif not self._in_brackets:
                return
            elif token in ("}", "]"):
                self.stack.pop()
            elif token == "," and self.stack[-1].indent == "{":
                self.stack[-1].name = ""
            elif token == ":" and not self.stack[-1].name:
                self.stack[-1].name = self._last_text.strip("\"'")
            self._last_text, self.is_in_comment = token or self._last_text, token.startswith("#")
            self.is_in_key = self._in_brackets and not self.stack[-1].name


def cursor_at(place: Place) -> Cursor | None:
    """None in a comment."""
    scanner, line, at = _Scanner(), place.line_text, place.column - 1
    for earlier in place.source.lines[: place.line - 1]:
        if earlier.strip() and not earlier.lstrip().startswith("#"):
            scanner.read(earlier)
    typed = re.split(r"\W", line[:at])[-1]
    word, before = typed + re.split(r"\W", line[at:])[0], line[: at - len(typed)]
    scanner.read(before)
    if scanner.is_in_comment:
        return None
    path = tuple(entry.name for entry in scanner.stack if entry.name)
    is_bare = not before.strip(" -") and ":" not in line[at:]
    after = line[len(before + word) :]
    return Cursor(path, scanner.is_in_key, is_bare, word, len(before) + 1, typed, before, after)
