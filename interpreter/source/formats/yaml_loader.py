"""Chooses PyYAML's parser, so that a file reads alike with and without libyaml."""

import re
from typing import Any

import yaml

_INDENT = re.compile(r"[ \t?:-]*")


def loader() -> Any:
    return getattr(yaml, "CSafeLoader", _PythonLoader)


class _PythonLoader(yaml.SafeLoader):
    """PyYAML's own scanner ends a value at '?' inside {…}, and takes no tab for a space.

    It decides by peeking, and copies text from the buffer, so only the peek needs to differ.
    """

    _in_plain_text = _in_quotes = False
    # A line's number, and where in the buffer its indentation ends.
    _indentation = (-1, 0)

    def peek(self, index: int = 0) -> str:
        letter: str = super().peek(index)
        if letter == "?" and self._in_plain_text:
            return "x"
        if letter == "\t" and not self._in_quotes and not self._indents(self.pointer + index):
            return " "
        return letter

    def _indents(self, position: int) -> bool:
        if self._indentation[0] != self.line:
            found = _INDENT.match(self.buffer, self.pointer - self.column)
            self._indentation = self.line, found.end() if found else 0
        return not self.flow_level and position < self._indentation[1]

    def scan_plain(self) -> Any:
        self._in_plain_text = True
        token = super().scan_plain()
        self._in_plain_text = False
        return token

    def scan_flow_scalar(self, style: str) -> Any:
        self._in_quotes = True
        token = super().scan_flow_scalar(style)
        self._in_quotes = False
        return token
