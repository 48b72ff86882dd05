"""Writes the files that a command is asked for, and never over anybody's own."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import click

from ..session.saves.atomic import replacing
from ..source.base.problems import printable

# How each kind of file that we write begins and ends. A spreadsheet program saves rows in another
# way, so a file to which somebody has added notes is no longer taken for ours.
_ROW = rb'"[^\n]*",\d+,[^\n]*\r\n'
ROWS = re.compile(
    rb"\xef\xbb\xbfrules,game,seed,status,decisions,starter(,(bot|score|win|measure)_[^,\r]+)*\r\n"
    rb"(%s((.*\n)?%s)?)?" % (_ROW, _ROW),
    re.DOTALL,
)
_PAGE = (
    rb'\s*<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n.*?</title>\n<style>\n  %s.*'
)
PRINTOUT = re.compile(_PAGE % rb"@page \{ size: ", re.DOTALL)
REPORT = re.compile(_PAGE % rb"body \{ font: 16px/1.45 system-ui", re.DOTALL)
_END_BYTES = 10_000


class Outputs:
    def __init__(self) -> None:
        self._moved: list[str] = []

    @contextmanager
    def file(self, path: Path, kind: re.Pattern[bytes]) -> Iterator[TextIO]:
        """It may take the place of an empty file, or of an earlier one of that kind."""
        _check(path, kind)

        def note(other: Path) -> None:
            self._moved.append(
                f"'{path}' could not be replaced, perhaps because another program has it open. "
                f"The new one is '{path.with_name(other.name)}'."
            )

        with replacing(path, if_in_use=note) as stream:
            yield stream

    def raise_if_moved(self) -> None:
        """A script must not go on to read the old file."""
        if self._moved:
            raise click.ClickException(printable("\n".join(self._moved)))


def _check(path: Path, kind: re.Pattern[bytes]) -> None:
    if path.is_file():
        with path.open("rb") as stream:
            ends = stream.read(_END_BYTES)
            stream.seek(max(len(ends), path.stat().st_size - _END_BYTES))
            ends += stream.read()
        if ends and not kind.fullmatch(ends):
            message = (
                f"'{path}' would be lost, as it is not just an earlier result. Choose another name."
            )
            raise click.ClickException(printable(message))
