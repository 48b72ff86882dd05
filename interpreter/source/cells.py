"""Reads a CSV, TSV or xlsx file as rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from pathlib import Path
from typing import Any

from . import limits
from .files import decode, read_bytes, tidy
from .problems import Place, RulesError, Source, refusal

Rows = list[list[str]]


def read_cells(path: Path, cited_at: Place) -> Rows:
    data = read_bytes(path, cited_at)
    if data.startswith(b"PK") or path.suffix.lower() == ".xlsx":
        rows = _workbook_rows(data, Source(str(path)))
    else:
        rows = _text_rows(tidy(decode(data, str(path))), Source(str(path)))
    return [[" ".join(tidy(cell).split()) for cell in row] for row in rows]


def _too_large(source: Source) -> RulesError:
    message = f"a sheet is limited to {limits.SHEET_ROWS:,} rows and {limits.SHEET_COLUMNS} columns"
    return refusal("limit", message, Place(source), "Remove what is not a card.")


def _text_rows(text: str, source: Source) -> Rows:
    if text.count("\n") > limits.SHEET_ROWS:
        raise _too_large(source)
    declared = re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE)
    if declared:
        text = text[declared.end() - 1 :]
    separator = declared[1] if declared else max("\t;,", key=lambda mark: _fit(text, mark))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        rows = list(reader)
    except csv.Error:
        raise _open_quote(source, reader.line_num) from None
    # The lenient reader lets an unclosed quote swallow the rest of the file.
    if rows and rows[-1] and text.count('"') % 2 and "\n" in rows[-1][-1]:
        raise _open_quote(source, len(rows))
    if any(any(row[limits.SHEET_COLUMNS :]) for row in rows):
        raise _too_large(source)
    return rows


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


def _workbook_rows(data: bytes, source: Source) -> Rows:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > limits.UNPACKED_BYTES:
                raise _too_large(source)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            values, formulas = (_only_sheet(data, source, saved) for saved in (True, False))
    except RulesError:
        raise
    except Exception:  # openpyxl raises many kinds of error on a damaged file
        message = "this is not a readable xlsx workbook"
        raise refusal("sheet", message, Place(source), "Save it again as .xlsx or .csv.") from None
    for row, (shown, typed) in enumerate(zip(values, formulas, strict=True), 1):
        for column, (value, formula) in enumerate(zip(shown, typed, strict=True), 1):
            if value is None and formula is not None:
                message = f"the formula in row {row}, column {column} has no saved result"
                hint = "Open the workbook in a spreadsheet program and save it."
                raise refusal("sheet", message, Place(source, row, column), hint)
    return [["" if value is None else str(value) for value in row] for row in values]


def _only_sheet(data: bytes, source: Source, saved_values: bool) -> list[tuple[Any, ...]]:
    import openpyxl

    workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=saved_values)
    filled: dict[str, list[tuple[Any, ...]]] = {}
    for sheet in workbook.worksheets:
        if sheet.sheet_state != "visible":
            continue
        rows: list[tuple[Any, ...]] = []
        for row in sheet.iter_rows(
            max_row=limits.SHEET_ROWS + 1, max_col=limits.SHEET_COLUMNS + 1, values_only=True
        ):
            if len(rows) >= limits.SHEET_ROWS or row[-1] is not None:
                if any(cell is not None for cell in row):
                    raise _too_large(source)
                break
            rows.append(row)
        if sum(sum(cell is not None for cell in row) > 1 for row in rows[:50]) > 1 or not filled:
            filled[sheet.title] = rows
        filled = {title: rows for title, rows in filled.items() if any(map(any, rows))}
    if len(filled) > 1:
        message = f"the workbook has several tables: {', '.join(filled)}"
        raise refusal("sheet", message, Place(source), "Keep one sheet, or hide the others.")
    return next(iter(filled.values()), [])
