"""Turns a spreadsheet's rows into a component's `list`."""

import re
from pathlib import Path

from . import limits
from .cells import Rows, read_cells
from .document import Mapping, Scalar, as_name, word
from .problems import Place, Problems, Source, printable, refusal
from .yaml_reader import read_atom

_COUNTS = ("count", "qty", "quantity", "copies")
_NAMES = ("name", "card", "card_name", "title", "id")
_TOTALS = ("total", "totals", "grand_total", "sum", "razem", "suma", "totale", "somma")
_TEXTS = ("text", "label", "colour")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_SHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]?|=.+")


def read_sheet(path: Path, cited_at: Place, problems: Problems) -> Mapping:
    rows = read_cells(path, cited_at)
    if sum(len(row) - row.count("") for row in rows) > limits.VALUES:
        message = f"the sheet holds more than the limit of {limits.VALUES:,} values"
        raise refusal("limit", message, cited_at, "Remove what is not a card.")
    return _Sheet(rows, Source(str(path)), problems).pieces()


class _Sheet:
    def __init__(self, rows: Rows, source: Source, problems: Problems) -> None:
        self.rows = rows
        self.source = source
        self.problems = problems
        self.top = self.header_row()
        self.columns = self.read_header()
        self.name_column = next(self.columns.index(n) for n in _NAMES if n in self.columns)

    def complain(self, row: int, column: int, message: str, hint: str) -> None:
        place = Place(self.source, row + 1, column + 1)
        self.problems.error("sheet", f"row {row + 1}, column {column + 1}: {message}", place, hint)

    def header_row(self) -> int:
        headers = [
            index
            for index, row in enumerate(self.rows[:50])
            if any(as_name(cell) in _NAMES for cell in row)
        ]
        if not headers:
            hint = "Put a row of headings above the cards, with 'name' over their names."
            raise refusal("sheet", "no column is headed 'name'", Place(self.source), hint)
        # A title of one cell may itself read "Card"; a real header is as wide as the table.
        wide = (index for index in headers if sum(map(bool, self.rows[index])) > 1)
        return next(wide, headers[0])

    def read_header(self) -> list[str]:
        columns: list[str] = []
        for index, cell in enumerate(self.rows[self.top]):
            name = "count" if as_name(cell) in _COUNTS else as_name(cell)
            if name and name in columns:
                message = f"'{cell}' means the same as column {columns.index(name) + 1}"
                self.complain(self.top, index, message, "Keep one of the two columns.")
            columns.append(name)
        return columns

    def pieces(self) -> Mapping:
        pieces = Mapping(Place(self.source, self.top + 1))
        for index in range(self.top + 1, len(self.rows)):
            row = self.rows[index]
            if not any(row) or row == self.rows[self.top]:
                continue
            row = row + [""] * (len(self.columns) - len(row))
            place = Place(self.source, index + 1, self.name_column + 1)
            name = as_name(row[self.name_column])
            if not name:
                self.complain(index, self.name_column, "the name is missing", "Name the card.")
            elif name in _TOTALS and pieces.entries:
                message = f"'{row[self.name_column]}' looks like a row of totals, not a card"
                hint = "Remove the row. For a real card, use another name and a 'label' column."
                self.complain(index, self.name_column, message, hint)
            elif name in pieces.entries:
                message = f"'{name}' is also in row {pieces.keys[name].place.line}"
                self.complain(index, self.name_column, message, "Use one row with a count.")
            else:
                pieces.put(word(name, place), self.piece(index, row, place))
        if not pieces.entries:
            self.complain(self.top, 0, "there are no cards under the headings", "Add a row a card.")
        return pieces

    def piece(self, index: int, row: list[str], place: Place) -> Mapping:
        piece = Mapping(place)
        title = printable(row[self.name_column])
        if title.casefold().replace(" ", "_") != as_name(title) or not title.isascii():
            piece.put(word("label", place), word(title.replace("_", " "), place))
        for column, cell in enumerate(row):
            heading = self.columns[column] if column < len(self.columns) else ""
            if column == self.name_column:
                continue
            if cell and not heading:
                hint = "Give the column a heading. A comma inside a cell needs quotes round it."
                self.complain(index, column, f"'{cell}' has no heading above it", hint)
            elif cell:
                at = Place(self.source, index + 1, column + 1)
                piece.put(word(heading, at), self.value(heading, printable(cell), at))
            elif heading == "count":
                self.complain(
                    index, column, "the count is empty", "Write how many, such as 1 or 0."
                )
        return piece

    def value(self, heading: str, cell: str, place: Place) -> Scalar:
        row, column = place.line - 1, place.column - 1
        if heading in _TEXTS:
            return word(cell, place)
        if _THOUSANDS.fullmatch(cell):
            message = f"'{cell}' could be thousands or a fraction"
            self.complain(row, column, message, "Write it without a thousands separator.")
        elif _SHEET_ERROR.fullmatch(cell):
            self.complain(row, column, f"'{cell}' is a formula or its error", "Type the value.")
        text = re.sub(r"^([-+]?\d+),(\d+)$", r"\1.\2", cell.replace("−", "-"))
        value = read_atom(text.lower(), place)
        if heading == "count" and (type(value) is not int or value < 0):
            self.complain(row, column, f"'{cell}' is not a count", "Write a whole number.")
            value = 1
        if isinstance(value, str) or value is None:
            return word(as_name(cell) or cell, place)
        return Scalar(place, value, str(value).lower())
