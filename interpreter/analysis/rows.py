"""Writes a row a game, safe to open in a spreadsheet."""

import csv
from typing import Any, TextIO

from .run import Run


def as_text(cell: Any) -> Any:
    """A spreadsheet would run text that starts like a formula, unless a quote comes first."""
    if isinstance(cell, str) and cell.lstrip()[:1] in ("=", "+", "-", "@"):
        return f"'{cell}"
    # It would also round a long seed to 15 digits.
    if isinstance(cell, int) and cell >= 10**15:
        return f"'{cell}"
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell


class RowWriter:
    def __init__(self, stream: TextIO, runs: list[Run]) -> None:
        # The mark tells Excel that this is UTF-8. Quotes keep ';' inside its cell in any locale.
        stream.write("\ufeff")
        self._writer = csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC)
        seats = range(1, max(run.layout.seats for run in runs) + 1)
        self._measures = list(dict.fromkeys(name for run in runs for name in run.layout.measures))
        per_seat = [f"{what}_{seat}" for seat in seats for what in ("bot", "score", "win")]
        headings = ["rules", "game", "seed", "status", "decisions", "starter", *per_seat]
        self._width = len(headings)
        csv.writer(stream).writerow([*headings, *(f"measure_{name}" for name in self._measures)])

    def write(self, run: Run, rows: list[list[Any]]) -> None:
        """The last item of a row has its measures, by name."""
        for *row, measures in rows:
            cells = [run.title, *row]
            cells += [""] * (self._width - len(cells))
            cells += [measures.get(name, "") for name in self._measures]
            self._writer.writerow(map(as_text, cells))
