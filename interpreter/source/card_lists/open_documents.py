"""Reads one sheet of an ods file, as LibreOffice saves it."""

from collections.abc import Iterator
from itertools import islice
from xml.etree.ElementTree import Element, fromstring

from ..base import limits
from ..base.document import Scalar
from ..base.files import tidy
from ..base.problems import Place, Source
from .sheet import (
    EMPTY,
    LETTERS,
    ROWS_SAMPLED,
    Cell,
    Sheet,
    cell_text,
    named_sheet,
    only_table,
    too_large,
    too_many_values,
)

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_IS_ERROR = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_FROM_EXCEL: dict[str | None, bool] = {"of:=TRUE()": True, "of:=FALSE()": False}
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}


def read_open_document(source: Source, content: bytes, file: Scalar, sheet: Scalar | None) -> Sheet:
    root = fromstring(content)
    sheets = {table.get(f"{_TABLE}name", ""): table for table in root.iter(f"{_TABLE}table")}
    if sheet:
        return _table(source, named_sheet(sheets, sheet))
    hidden = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        if any(part.get(f"{_TABLE}display") == "false" for part in style)
    }
    widths = {
        title: [
            sum(_times(cell, "columns-repeated") for cell in row if _cell(cell) != EMPTY)
            for row in islice(table.iter(f"{_TABLE}table-row"), ROWS_SAMPLED)
        ]
        for title, table in sheets.items()
        if table.get(f"{_TABLE}style-name", "") not in hidden
    }
    return _table(source, sheets[only_table(widths, file) or next(iter(sheets))])


def _times(element: Element, what: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{what}", 1)), 1)


def _table(source: Source, sheet: Element) -> Sheet:
    """A row or a cell that is repeated is written once. A million empty ones may end a sheet."""
    table, number, size = Sheet(source, []), 0, 0
    for row in sheet.iter(f"{_TABLE}table-row"):
        times = _times(row, "rows-repeated")
        if cells := _cells(table, row, number):
            if number + times > limits.SHEET_ROWS:
                raise too_large(source, max(number, limits.SHEET_ROWS))
            size += times * sum(1 + len(cell.text) for cell in cells)
            if size > LETTERS:
                raise too_many_values(Place(source))
            table.rows += [[] for _ in range(number - len(table.rows))]
            table.rows += [cells[:] for _ in range(times)]
            if row.get(f"{_TABLE}visibility", "visible") != "visible":
                table.hidden_rows.update(range(number, number + times))
        number += times
    table.merged = [(c, range(r.start, min(r.stop, len(table.rows)))) for c, r in table.merged]
    if sum(len(rows) for _, rows in table.merged) > limits.VALUES:
        raise too_many_values(Place(source))
    return table


def _cells(table: Sheet, row: Element, number: int) -> list[Cell]:
    """Up to the last that holds anything. Those that are merged down are noted in the table."""
    cells: list[Cell] = []
    column = 0
    for element in row:
        cell, times = _cell(element), _times(element, "columns-repeated")
        if cell != EMPTY:
            if column + times > limits.SHEET_COLUMNS:
                raise too_large(table.source, number, max(column, limits.SHEET_COLUMNS))
            cells += [EMPTY] * (column - len(cells)) + [cell] * times
            if (height := _times(element, "rows-spanned")) > 1:
                rows = range(number, number + height)
                table.merged += [(column + more, rows) for more in range(times)]
        column += times
    return cells


def _words(element: Element) -> Iterator[str]:
    yield _SPACES.get(element.tag, element.text or "")
    for part in element:
        yield from _words(part)
        yield part.tail or ""


def _cell(element: Element) -> Cell:
    """The file holds each cell as it is shown, beside its value."""
    if element.tag != f"{_TABLE}table-cell":  # such as one that a merged cell covers
        return EMPTY
    lines = ("".join(_words(line)) for line in element.findall(f"{_TEXT}p"))
    text, kind = cell_text(tidy("\n".join(lines))), element.get(f"{_OFFICE}value-type")
    if element.get(_IS_ERROR) == "error":
        return Cell(text, is_error=True)
    formula = element.get(f"{_TABLE}formula")
    if kind == "boolean" or formula in _FROM_EXCEL:
        is_true = _FROM_EXCEL.get(formula, element.get(f"{_OFFICE}boolean-value") == "true")
        return Cell(str(is_true).upper(), is_true)
    if kind == "date":
        return Cell(element.get(f"{_OFFICE}date-value", text).removesuffix("T00:00:00"))
    if kind in ("float", "percentage", "currency"):
        number = float(element.get(f"{_OFFICE}value", ""))
        return Cell(_unrounded(text, number, kind), number)
    is_uncalculated = formula and not (kind or len(element))
    return Cell(uncalculated=True) if is_uncalculated else Cell(text)


def _unrounded(text: str, number: float, kind: str) -> str:
    """As it is shown, unless that leaves out digits which rules would read."""
    exact = f"{100 * number:.15g}%" if kind == "percentage" else f"{number:.15g}"
    shown, wanted = ("".join(filter(str.isdigit, t)).strip("0") for t in (text, exact))
    return text if text and (shown == wanted or "/" in text) else exact
