"""One component's card list: its file, read as the rule file says."""

from collections.abc import Iterator
from pathlib import Path

from ..base import limits
from ..base.document import Mapping, Node, Scalar, as_name, is_null, spelling_key
from ..base.files import decode, read_bytes, tidied
from ..base.problems import Problems
from ..formats.json_reader import read_json
from ..formats.yaml_reader import read_data
from .columns import IGNORE, Column, Columns
from .csv_files import read_csv
from .guesses import are_names, are_sentences, number_at, summed_columns
from .records import read_records
from .sheet import Sheet, named_sheet, too_many_values
from .values import read_number
from .workbooks import read_workbook

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".ods", ".json", ".yaml", ".yml")
_NOT_ATTRIBUTES = ("", IGNORE, "name", "count", "text", "label", "colour", "effect")


class CardList:
    """`settings` are the long form of `list`, and `component` is as all the files leave it."""

    def __init__(
        self, path: Path, settings: Mapping, component: Mapping, used: set[str], problems: Problems
    ) -> None:
        file = settings.scalar("file")
        assert file is not None
        self.component, self.changes = component, settings.section("pieces")
        self.defaults = component.section("defaults")
        self._changes = {spelling_key(name): node for name, node in self.changes.entries.items()}
        self.table = _read_table(path, file, settings.scalar("sheet"), problems)
        if sum(map(self.table.filled, range(len(self.table.rows)))) > limits.VALUES:
            raise too_many_values(file.place)
        self.columns = Columns(self.table, file, settings.get("columns"), used, problems)
        self.table.spread_merged_cells(self.columns.top)
        self.name_pattern = None if component.get("every") else component.scalar("name")
        if not (self.is_named or self.name_pattern):
            self._find_names(used)
        self.attributes = [c for c in self.columns.all if c.role not in _NOT_ATTRIBUTES]
        self.left_out: set[str] = set()
        self.rows = list(self._rows_of_cards())
        if len(self.rows) > 2 and self._ends_in_a_bare_total():
            self.rows.pop()

    def _find_names(self, used: set[str]) -> None:
        """A column of words that all differ has the names, whatever its heading, if no other could.

        A heading over numbers shows that the first row is not itself a card. Unless the rules name
        one of the cards, they keep their numbers as names, and players see these words.
        """
        table, rows = self.table, range(self.columns.top + 1, len(self.table.rows))
        free = [column for column in self.columns.all if column.role not in ("", IGNORE)]
        cells = {c.index: [t for row in rows if (t := table.cell(row, c.index).text)] for c in free}
        numeric = [
            c for c in free if any(number_at(table, row, c.index) is not None for row in rows)
        ]
        wordy = [c for c in free if c not in numeric and len(cells[c.index]) > 1]
        fitting = [
            column
            for column in wordy
            if not column.mapped and column.role not in (*used, *_NOT_ATTRIBUTES)
            if are_names(cells[column.index]) and not are_sentences(cells[column.index])
        ]
        if numeric and fitting and fitting == wordy[:1]:
            is_named = not used.isdisjoint(map(as_name, cells[fitting[0].index]))
            fitting[0].role = "name" if is_named else "label"

    def _ends_in_a_bare_total(self) -> bool:
        """Whether the last row alone has no name, and holds only sums of the rows above."""
        *cards, last = self.rows
        is_bare = not self.title(last) and all(map(self.title, cards))
        return is_bare and self.sums_in(last) == self.table.filled(last) > 0

    def sums_in(self, row: int) -> int:
        columns = [column.index for column in self.columns.all]
        return summed_columns(self.table, row, [r for r in self.rows if r != row], columns)

    @property
    def is_named(self) -> bool:
        return bool(self.columns.with_role("name") or self.columns.with_role("label"))

    def title(self, row: int) -> str:
        """What the row's name or label cell reads."""
        column = self.columns.with_role("name") or self.columns.with_role("label")
        return self.table.cell(row, column.index).text if column else ""

    def texts(self, column: Column) -> list[str]:
        return [self.table.cell(row, column.index).text for row in self.rows]

    def change_for(self, name: str) -> Node | None:
        """What the rule file says under `pieces` of the card that is spelt so."""
        return self._changes.get(spelling_key(name))

    def _rows_of_cards(self) -> Iterator[int]:
        table, top = self.table, self.columns.top
        headings = [] if top < 0 or table.from_records else table.texts(top)
        read = [column.index for column in self.columns.all if column.role != IGNORE]
        for row in range(top + 1, len(table.rows)):
            cells = [table.cell(row, index) for index in read]
            if not any(c.text or c.uncalculated for c in cells) or table.texts(row) == headings:
                continue
            # A heading or a total in the middle of a list is left out before it can be refused.
            if is_null(self.change_for(title := self.title(row))):
                self.left_out.add(spelling_key(title))
            else:
                yield row

    def names(self) -> Iterator[str]:
        if name := self.columns.with_role("name"):
            yield from (self.table.cell(row, name.index).unformatted for row in self.rows)

    def word_cells(self) -> Iterator[str]:
        for column in self.attributes:
            for row in self.rows:
                cell = self.table.cell(row, column.index)
                if cell.text and not read_number(cell, self.table.place(row, column.index)):
                    yield cell.text


def _read_table(path: Path, file: Scalar, sheet: Scalar | None, problems: Problems) -> Sheet:
    data, suffix, name = read_bytes(path, file.place), path.suffix.lower(), str(path)
    if data.startswith(b"PK\x03\x04") or suffix in (".xlsx", ".ods"):
        return read_workbook(name, data, file, sheet)
    source = tidied(decode(data, name))
    if suffix in (".json", ".yaml", ".yml"):
        read = read_json if suffix == ".json" else read_data
        return read_records(source, read(source, problems), file, sheet)
    if sheet:
        named_sheet({}, sheet)
    return read_csv(source)
