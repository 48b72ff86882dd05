"""Writes a command so that it can be pasted into this system's shell."""

import re
import shlex
import sys

_PLAIN_ON_WINDOWS = re.compile(r"[\w./\\:=+-]+")


def command_line(*words: object) -> str:
    quote = _quote_for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(quote(str(word)) for word in words)


def _quote_for_windows(word: str) -> str:
    """Double quotes are the only kind that both cmd and PowerShell know."""
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    # Backslashes before a quote would escape it, unless they are doubled.
    escaped = re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""')
    return f'"{escaped}"'
