"""A card list as rows of cells, whatever kind of file it came from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from ..base import limits
from ..base.document import Atom, Scalar, in_lines, spelling_key
from ..base.problems import Place, RulesError, Source, printable, refusal, suggest
from ..formats.yaml_reader import looks_like_a_number

T = TypeVar("T")
ROWS_SAMPLED = 50
# The most text that a workbook's cells may hold in all.
LETTERS = 20 * limits.VALUES


class Cell(NamedTuple):
    # As its author sees it.
    text: str = ""
    # Where the file itself says that this is a number, true or false.
    value: Atom = None
    # Known only for records. In a sheet, a cell's place is its row and column.
    place: Place | None = None
    uncalculated: bool = False
    # Whether the workbook says that it is a formula's error, such as #N/A.
    is_error: bool = False

    @property
    def unformatted(self) -> str:
        """A number without the signs and zeros that a workbook's format adds to it."""
        return f"{self.value:.15g}" if type(self.value) in (int, float) else self.text


EMPTY = Cell()


@dataclass
class Sheet:
    source: Source
    rows: list[list[Cell]]
    # Made from records, so that its first row is sure to hold the headings.
    from_records: bool = False
    # Of a workbook: for each cell that is merged down over several rows, its column and its rows.
    merged: list[tuple[int, range]] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)

    def spread_merged_cells(self, headings: int) -> None:
        """Each card beside a merged cell has its value. A row with nothing else is no card."""
        for column, rows in self.merged:
            if rows.start <= headings:
                continue
            for row in rows[1:]:
                if self.filled(row):
                    cells = self.rows[row]
                    cells += [EMPTY] * (column + 1 - len(cells))
                    cells[column] = self.cell(rows.start, column)

    def cell(self, row: int, column: int) -> Cell:
        cells = self.rows[row]
        return cells[column] if column < len(cells) else EMPTY

    def texts(self, row: int) -> list[str]:
        return [cell.text for cell in self.rows[row]]

    def filled(self, row: int) -> int:
        """How many of the row's cells hold anything."""
        return sum(bool(cell.text) for cell in self.rows[row])

    def place(self, row: int, column: int) -> Place:
        return self.cell(row, column).place or Place(self.source, row + 1, column + 1)

    def located(self, row: int, column: int, message: str) -> str:
        return message if self.from_records else f"row {row + 1}, column {column + 1}: {message}"

    def row_name(self, row: int) -> str:
        return f"line {self.place(row, 0).line}" if self.from_records else f"row {row + 1}"


def cell_text(typed: str) -> str:
    return printable(in_lines(typed))


def too_large(source: Source, row: int | None = None, column: int = 0) -> RulesError:
    """With the first cell that lies past the limit, if that is known."""
    message = f"a sheet is limited to {limits.SHEET_ROWS:,} rows and {limits.SHEET_COLUMNS} columns"
    if row is not None:
        message = f"row {row + 1}, column {column + 1}: {message}"
    place = Place(source, (row or 0) + 1, column + 1)
    return refusal("limit", message, place, "Remove what is not a card.")


def too_many_values(place: Place) -> RulesError:
    message = f"the sheet holds more than the limit of {limits.VALUES:,} values"
    return refusal("limit", message, place, "Remove what is not a card.")


def named_sheet(sheets: Mapping[str, T], wanted: Scalar) -> T:
    if wanted.text in sheets:
        return sheets[wanted.text]
    for title, sheet in sheets.items():
        if spelling_key(title) == spelling_key(wanted.text):
            return sheet
    hint = suggest(wanted.text, sheets) or "This file holds one list, so remove 'sheet'."
    raise refusal("sheet", f"there is no sheet '{wanted.text}'", wanted.place, hint)


def only_table(sheets: Mapping[str, list[int]], file: Scalar) -> str | None:
    """The first sheet in use, given how many cells are filled in the first rows of each.

    Later sheets may hold notes, but not a second table.
    """
    found: dict[str, int] = {}
    for title, widths in sheets.items():
        if sum(width > 1 for width in widths) > 1 or (any(widths) and not found):
            found[title] = sum(widths)
    if len(found) > 1:
        raise several_sheets(list(found), file, max(found, key=found.__getitem__))
    return next(iter(found), None)


def several_sheets(titles: list[str], file: Scalar, example: str) -> RulesError:
    message = f"'{file.text}' has several sheets of cards: {', '.join(titles)}"
    hint = f"Name one: list: {{file: {in_yaml(file.text)}, sheet: {in_yaml(example)}}}"
    return refusal("sheet", message, file.place, hint)


def in_yaml(text: str) -> str:
    """The text as a hint must write it inside {…}."""
    text = " ".join(text.split())
    plain = re.fullmatch(r"\w[\w ./-]*", text) and not looks_like_a_number(text)
    return text if plain else "'" + text.replace("'", "''") + "'"
