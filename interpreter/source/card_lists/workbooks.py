"""Reads one sheet of an xlsx or ods workbook."""

import datetime
import io
import warnings
import zipfile
from typing import Any

from ..base import limits
from ..base.document import Scalar
from ..base.files import tidy
from ..base.problems import Place, RulesError, Source, refusal
from .number_formats import number_text
from .open_documents import read_open_document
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


def read_workbook(name: str, data: bytes, file: Scalar, sheet: Scalar | None) -> Sheet:
    source = Source(name)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > limits.UNPACKED_BYTES:
                raise too_large(source)
            if "content.xml" in archive.namelist():
                return read_open_document(source, archive.read("content.xml"), file, sheet)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            typed = _sheets(data, results=False)
            chosen = named_sheet(typed, sheet) if sheet else _only_table(typed, file)
            results = _sheets(data, results=True)[chosen.title]
            table = Sheet(source, _rows(chosen, results, source))
            _read_layout(chosen, table)
            return table
    except RulesError:
        raise
    except Exception:  # openpyxl raises many kinds of error on a damaged file
        message = "this is not a readable xlsx or ods workbook"
        raise refusal("sheet", message, Place(source), "Save it again as .xlsx or .csv.") from None


def _sheets(data: bytes, results: bool) -> dict[str, Any]:
    """A workbook gives either its formulas or their saved results, so it is read twice."""
    import openpyxl

    workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results)
    return {sheet.title: sheet for sheet in workbook.worksheets}


def _only_table(sheets: dict[str, Any], file: Scalar) -> Any:
    bounds = {"max_row": ROWS_SAMPLED, "max_col": limits.SHEET_COLUMNS}
    widths = {
        title: [len(row) - row.count(None) for row in sheet.iter_rows(**bounds, values_only=True)]
        for title, sheet in sheets.items()
        if sheet.sheet_state == "visible"
    }
    return sheets[only_table(widths, file) or next(iter(sheets))]


def _rows(typed: Any, results: Any, source: Source) -> list[list[Cell]]:
    bounds = {"max_row": limits.SHEET_ROWS + 1, "max_col": limits.SHEET_COLUMNS + 1}
    rows: list[list[Cell]] = []
    letters = 0
    for entries, cells in zip(
        typed.iter_rows(**bounds, values_only=True), results.iter_rows(**bounds), strict=True
    ):
        width = max((n for n, entry in enumerate(entries, 1) if entry is not None), default=0)
        if width > limits.SHEET_COLUMNS or (width and len(rows) >= limits.SHEET_ROWS):
            raise too_large(source, len(rows), width - 1)
        # Any number of cells can share one long text.
        letters += sum(len(cell.value) for cell in cells[:width] if isinstance(cell.value, str))
        if letters > LETTERS:
            raise too_many_values(Place(source))
        rows.append(list(map(_cell, entries[:width], cells)))
    return rows


def _read_layout(sheet: Any, table: Sheet) -> None:
    """openpyxl tells of these only by loading a whole sheet, however vast its merged cells."""
    from openpyxl.utils import range_boundaries
    from openpyxl.xml.functions import iterparse

    spanned = 0
    with sheet._get_source() as stream:
        for _, element in iterparse(stream):
            if element.tag.endswith("}row") and element.get("hidden") in ("1", "true"):
                table.hidden_rows.add(int(element.get("r", 0)) - 1)
            elif element.tag.endswith("}mergeCell"):
                column, first, _, last = range_boundaries(element.get("ref"))
                if column and first and last and column <= limits.SHEET_COLUMNS:
                    rows = range(first - 1, min(last, len(table.rows)))
                    table.merged.append((column - 1, rows))
                    spanned += len(rows)
            element.clear()
    if spanned > limits.VALUES:
        raise too_many_values(Place(table.source))


def _cell(entry: object, cell: Any) -> Cell:
    from openpyxl.utils.escape import unescape

    value = cell.value
    if value is None:
        # A formula whose result is empty text is marked 'str'.
        return EMPTY if entry is None or cell.data_type == "str" else Cell(uncalculated=True)
    if isinstance(value, bool):
        return Cell(str(value).upper(), value)
    if isinstance(value, int | float):
        return Cell(number_text(value, cell.number_format or ""), value)
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    text = str(value)
    if isinstance(value, datetime.datetime | datetime.time):
        text = text.removesuffix(":00")
    # Excel writes a character that XML cannot hold as, for example, _x000D_.
    return Cell(cell_text(tidy(unescape(text))), is_error=cell.data_type == "e")
