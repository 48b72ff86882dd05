"""Reads a CSV or TSV file."""

import csv
import io
import re
from collections import Counter
from dataclasses import replace

from ..base import limits
from ..base.problems import Place, RulesError, Source, refusal
from .sheet import EMPTY, Cell, Sheet, cell_text, too_large


def read_csv(file: Source) -> Sheet:
    # A place in a sheet is a row and a column, so no line of the text is shown with a problem.
    source, text = replace(file, text=""), file.text
    declared = re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE)
    if declared:
        text = text[declared.end() - 1 :]
    separator = declared[1] if declared else max("\t;,", key=lambda mark: _fit(text, mark))
    lines = io.StringIO(_keeping_quotations(text, separator))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows: list[list[str]] = []
    try:
        for row in reader:
            if len(rows) >= limits.SHEET_ROWS or any(row[limits.SHEET_COLUMNS :]):
                beyond = (n for n, cell in enumerate(row) if cell and n >= limits.SHEET_COLUMNS)
                raise too_large(source, len(rows), next(beyond, 0))
            rows.append(row[: limits.SHEET_COLUMNS])
    except csv.Error:
        raise _open_quote(source, len(rows) + 1) from None
    # The lenient reader lets an unclosed quote swallow the rest of the file.
    if rows and rows[-1] and text.count('"') % 2 and "\n" in rows[-1][-1]:
        raise _open_quote(source, len(rows))
    return Sheet(source, [[Cell(cell_text(t)) if t else EMPTY for t in row] for row in rows])


def _keeping_quotations(text: str, separator: str) -> str:
    """A cell typed by hand may start with a quotation, whose marks the reader would drop."""
    inside = f"[^{re.escape(separator)}\n]"

    def mend(cell: re.Match[str]) -> str:
        goes_on = (cell[1] or "").strip()
        return '"' + cell[0].replace('"', '""') + '"' if goes_on else cell[0]

    return re.sub(f' *+"(?:[^"]|"")*+"({inside}*)|{inside}+', mend, text)


def _open_quote(source: Source, row: int) -> RulesError:
    return refusal("sheet", "a quote is never closed", Place(source, row), "Close it or remove it.")


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How many of the first rows this separator splits into equally many cells, and how many."""
    try:
        rows = list(csv.reader(io.StringIO(text[:20_000]), delimiter=separator))
    except csv.Error:
        return 0, 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0, 0
    width, _ = widths.most_common(1)[0]
    return widths.total(), width
