"""Names a card list's rows, and lists them as a rule file would list its pieces."""

import re

from ..base.document import (
    Mapping,
    Node,
    Scalar,
    as_name,
    is_null,
    plain,
    quoted_word,
    spelling_key,
    word,
)
from ..base.problems import Place, Problems, suggest
from .rows import RowReader
from .sheet import in_yaml
from .values import MOST_COPIES

_TOTALS = ("total", "totals", "grand_total", "sum", "razem", "suma", "totale", "somma")


class Pieces:
    def __init__(self, reader: RowReader) -> None:
        self.reader, self.cards, self.complaints = reader, reader.cards, reader.complaints
        self.table, self.columns = reader.table, reader.columns
        self.name_column = self.columns.with_role("name")
        self.pieces = Mapping(Place(self.table.source, max(self.columns.top, 0) + 1))
        self._first_rows: dict[str, int] = {}

    def read(self, problems: Problems) -> Mapping:
        for number, row in enumerate(self.cards.rows, 1):
            self._add(number, row)
        self.complaints.report(problems)
        if not self.cards.rows:
            message = "there are no cards under the headings"
            problems.error("sheet", message, self.pieces.place, "Add a row for each card.")
        self._change(problems)
        return self.pieces

    def _add(self, number: int, row: int) -> None:
        texts = self.table.texts(row)
        first = next((index for index, text in enumerate(texts) if text), 0)
        index = self.name_column.index if self.name_column else first
        title, place = self.table.cell(row, index).text, self.table.place(row, index)
        if self.name_column and not title:
            hint = f"Name the card, or have them all numbered: {self._names_as_labels()}"
            self.complaints.add_error("name", row, index, "the name is missing", hint)
            return
        if self._is_a_total(row, title) and not self._is_meant(title):
            message = f"'{title}' looks like a row of totals, not a card"
            hint = "Remove the row."
            if self.cards.is_named:
                hint += f" If it is a card, add pieces: {{{in_yaml(title)}: {{}}}} beside 'file'."
            self.complaints.add_error("total", row, index, message, hint)
            return
        piece = self.reader.piece(row, place)
        if self.name_column:
            name = self.reader.words.name(self.table.cell(row, index).unformatted)
        else:
            name = self._made_up_name(number, piece)
        if self.name_column and "label" not in piece.entries and self._needs_label(title, name):
            piece.put(word("label", place), word(title, place))
        if name not in self.pieces.entries:
            self.pieces.put(quoted_word(name, place), piece)
            self._first_rows[name] = row
        elif not self._add_copy(self.pieces.section(name), piece):
            first_row = self.table.row_name(self._first_rows[name])
            message = f"'{title if self.name_column else name}' is also in {first_row}"
            hint = "Use one row with a count."
            if self.name_column:
                hint += f" If they are different cards: {self._names_as_labels()}"
            self.complaints.add_error("twice", row, index, message, hint)

    def _is_a_total(self, row: int, title: str) -> bool:
        """Sums can be chance, as in 1, 2 and 3, so the row must stand out in another way too."""
        rows, table = self.cards.rows, self.table
        if as_name(title) in _TOTALS and self.pieces.entries:
            return True
        if row not in (rows[0], rows[-1]) or len(rows) < 4 or not (sums := self.cards.sums_in(row)):
            return False
        is_sparse = table.filled(row) < min(table.filled(r) for r in rows if r != row)
        beside = row + 1 if row == rows[0] else row - 1
        return is_sparse or not table.filled(beside) or sums > 1

    def _names_as_labels(self) -> str:
        assert self.name_column
        return self.columns.how_to_map(self.name_column, "label")

    def _is_meant(self, title: str) -> bool:
        return self.table.from_records or self.cards.change_for(title) is not None

    def _needs_label(self, title: str, name: str) -> bool:
        """The component's own pattern for labels applies to names in plain English letters."""
        patterned = self.cards.component.get("label") or self.cards.defaults.get("label")
        if patterned and title.isascii() and title.casefold().replace(" ", "_") == name:
            return False
        return title != name.replace("_", " ")

    def _made_up_name(self, number: int, piece: Mapping) -> str:
        if pattern := self.cards.name_pattern:
            filled = re.sub(r"\{(\w+)\}", lambda hole: piece.text(hole[1]), pattern.text)
            if name := as_name(filled[:200]):
                return name
        return f"{as_name(self.cards.component.section('back').text('name')) or 'card'}_{number}"

    def _add_copy(self, first: Mapping, again: Mapping) -> bool:
        """A row that is repeated exactly, but for its count, adds its copies."""
        faces = [{k: v for k, v in plain(p).items() if k != "count"} for p in (first, again)]
        count = sum(
            piece.value("count", self.cards.defaults.value("count", 1)) for piece in (first, again)
        )
        if faces[0] != faces[1] or count > MOST_COPIES:
            return False
        first.put(word("count", first.place), Scalar(first.place, count, str(count)))
        return True

    def _change(self, problems: Problems) -> None:
        """Lay the rule file's `pieces` over the list's."""
        by_title: dict[str, list[str]] = {}
        for name, row in self._first_rows.items():
            by_title.setdefault(spelling_key(self.cards.title(row)), []).append(name)
        for written, change in self.cards.changes.entries.items():
            key = spelling_key(written)
            names = [written] if written in self._first_rows else by_title.get(key, [])
            for name in names:
                self._lay_over(name, change)
            if not names and key not in self.cards.left_out:
                message = f"'{self.columns.file.text}' has no card '{written}'"
                place = self.cards.changes.keys[written].place
                problems.error("unknown-name", message, place, suggest(written, self._first_rows))

    def _lay_over(self, name: str, change: Node) -> None:
        if is_null(change) and name in self.pieces.entries:
            self.pieces.drop(name)
        elif isinstance(change, Mapping):
            for key, value in change.entries.items():
                self.pieces.section(name).put(change.keys[key], value)
