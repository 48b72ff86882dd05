"""Reads the cells of one row as a piece's count, text and attributes."""

from collections.abc import Collection

from ..base.document import Mapping, Scalar, as_name, word
from ..base.problems import Place, suggest
from ..formats.schema import ink_for, inks
from .card_list import CardList
from .cell_errors import Complaints
from .columns import IGNORE, Column
from .sheet import in_yaml
from .values import MOST_COPIES, doubt_about, is_an_error, read_count, read_number
from .words import Words


class RowReader:
    """An `effect` cell names one of `phases`, or is prose. `resolved` says if effects are run."""

    def __init__(
        self, cards: CardList, words: Words, phases: Collection[str], resolved: bool
    ) -> None:
        self.cards, self.table, self.columns = cards, cards.table, cards.columns
        self.words, self.phases, self.resolved = words, phases, resolved
        self.complaints = Complaints(cards.table)

    def piece(self, row: int, place: Place) -> Mapping:
        piece = Mapping(place)
        for column in self.columns.all:
            cell = self.table.cell(row, column.index)
            if column.role != IGNORE and is_an_error(cell):
                message, hint = f"'{cell.text}' is a formula's error", "Mend it, or type the value."
                self.complaints.add_error("error", row, column.index, message, hint)
                if column in self.cards.attributes:  # so that the rules are not blamed too
                    piece.put(word(column.role, place), Scalar(place, 1, "1"))
            elif column.role not in ("name", IGNORE):
                self._read_cell(piece, row, column)
        # A card with no text is described by its effect, which must then read as it was typed.
        if (effect := self.columns.with_role("effect")) and "text" not in piece.entries:
            typed = self.table.cell(row, effect.index).text
            if typed != piece.text("effect"):
                _add_text(piece, typed, self.table.place(row, effect.index))
        return piece

    def _read_cell(self, piece: Mapping, row: int, column: Column) -> None:
        cell, place = self.table.cell(row, column.index), self.table.place(row, column.index)
        value = None
        if cell.uncalculated:
            message = "this formula has no saved result"
            hint = "Open the workbook in a spreadsheet program and save it."
            self.complaints.add_error("formula", row, column.index, message, hint)
        elif column.role == "count":
            value = self._count(row, column)
        elif not cell.text:
            return
        elif not column.role:
            self._refuse_stray(row, column)
        elif column.role == "text":
            _add_text(piece, cell.text, place)
        elif column.role == "label":
            value = word(cell.text, place)
        elif column.role == "colour":
            value = self._colour(row, column)
        elif column.role != "effect":
            value = self._attribute(row, column)
        elif as_name(cell.text) in self.phases:
            value = word(as_name(cell.text), place)
        else:
            self._warn_of_prose(row, column)
            _add_text(piece, cell.text, place)
        if value:
            piece.put(word(column.role, place), value)

    def _attribute(self, row: int, column: Column) -> Scalar:
        cell, place = self.table.cell(row, column.index), self.table.place(row, column.index)
        if doubt := doubt_about(cell):
            message, hint = doubt
            hint += f"\nIf the column is prose: {self.columns.how_to_map(column, 'text')}"
            self.complaints.add_error("doubt", row, column.index, message, hint)
            return Scalar(place, 1, "1")  # so that the rules that read it are not blamed too
        return read_number(cell, place) or self.words.scalar(cell.text, place)

    def _count(self, row: int, column: Column) -> Scalar | None:
        cell, place = self.table.cell(row, column.index), self.table.place(row, column.index)
        if not cell.text:
            if not (self.table.from_records or self.cards.defaults.get("count")):
                hint = self._hint_for_empty_count(row)
                self.complaints.add_error("empty", row, column.index, "the count is empty", hint)
        elif doubt := doubt_about(cell):
            self.complaints.add_error("doubt", row, column.index, *doubt)
        elif (count := read_count(cell, place)) is None:
            hint = f"Write a whole number, within the limit of {MOST_COPIES:,} pieces."
            self.complaints.add_error(
                "count", row, column.index, f"'{cell.text}' is not a count", hint
            )
        else:
            return Scalar(place, count, str(count))
        return None

    def _hint_for_empty_count(self, row: int) -> str:
        hint = "Write how many, such as 1 or 0, or give the component 'defaults: {count: 1}'."
        if self.cards.title(row) and self.table.filled(row) == 1:
            title = in_yaml(self.cards.title(row))
            hint += f"\nIf the row is a heading, add pieces: {{{title}: null}} beside 'file'."
        return hint

    def _colour(self, row: int, column: Column) -> Scalar | None:
        text = self.table.cell(row, column.index).text
        if ink := ink_for(text):
            return word(ink, self.table.place(row, column.index))
        hint = (
            f"The inks are {', '.join(inks())}. "
            f"To keep it as an attribute: {self.columns.how_to_map(column, 'hue')}"
        )
        message = f"'{text}' is not an ink, so it is left out"
        self.complaints.add_warning("ink", row, column.index, message, hint)
        return None

    def _warn_of_prose(self, row: int, column: Column) -> None:
        if self.resolved:
            text = self.table.cell(row, column.index).text
            hint = (
                f"{suggest(as_name(text), self.phases, ' ')} Give the card an 'effect' under "
                f"'pieces', and mark the column as prose: {self.columns.how_to_map(column, 'text')}"
            )
            message = f"'{text}' names no phase, so it is only printed on the card"
            self.complaints.add_warning("effect", row, column.index, message, hint.strip())

    def _refuse_stray(self, row: int, column: Column) -> None:
        # Programs that export a table may number its rows in a first column with no heading.
        rows = self.cards.rows
        ends = [self.table.cell(end, 0).text for end in (rows[0], rows[-1])]
        if column.index == 0 and ends in (["0", str(len(rows) - 1)], ["1", str(len(rows))]):
            return
        hint = (
            "Give the column a heading. A comma inside a cell needs quotes round it.\n"
            f"To leave it out: {self.columns.how_to_map(column, 'ignore')}"
        )
        message = f"'{self.table.cell(row, column.index).text}' has no heading above it"
        self.complaints.add_error("heading", row, column.index, message, hint)


def _add_text(piece: Mapping, text: str, place: Place) -> None:
    earlier = piece.scalar("text")
    piece.put(word("text", place), word(f"{earlier.text}\n{text}" if earlier else text, place))
