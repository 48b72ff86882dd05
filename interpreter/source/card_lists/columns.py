"""Finds a table's headings, and what each column stands for."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

from ..base.document import Mapping, Node, Scalar, Sequence, as_name, scalars, spelling_key
from ..base.problems import Place, Problems, refusal, suggest
from ..formats.yaml_reader import looks_like_a_number
from .sheet import Cell, Sheet, in_yaml

# No attribute can have this name.
IGNORE = "-"
_ROWS_SEARCHED = 50
_NAMES = ("name", "card", "card_name", "title", "id")
_COUNTS = ("count", "qty", "quantity", "copies")
# These are ordinary attributes in a list that has a heading above, or whose rules read them.
_OTHER_NAMES = ("cardname", "card_title", "nazwa", "nome", "nom", "titre", "titel")
_OTHER_COUNTS = ("duplication",)
_SPECIAL = ("", "name", "count", "text")
_BUILT_IN = ("kind", "owner", "holder")


@dataclass
class Column:
    index: int
    heading: str
    # 'name', 'count', 'text' and the like, an attribute's name, IGNORE, or empty with no heading.
    role: str
    # Whether the rule file gave the role.
    mapped: bool = False

    @property
    def address(self) -> str:
        """How `columns` can name it."""
        return in_yaml(self.heading) if self.heading else f"column {self.index + 1}"


class Columns:
    """`top` is the row of headings, which is -1 if the rule file supplies them."""

    def __init__(
        self, table: Sheet, file: Scalar, given: Node | None, used: set[str], problems: Problems
    ) -> None:
        self.table, self.file, self.problems = table, file, problems
        self._mapping = given if isinstance(given, Mapping) else Mapping(file.place)
        if isinstance(given, Sequence):
            self.top = -1
            self._headings = [Cell(name.text, None, name.place) for name in scalars(given)]
        else:
            self.top = 0 if table.from_records else self._header_row()
            self._headings = table.rows[self.top]
        width = max(map(len, [self._headings, *table.rows[self.top + 1 :]]))
        texts = [cell.text for cell in self._headings] + [""] * (width - len(self._headings))
        self.all = [Column(n, text, _usual_role(n, text)) for n, text in enumerate(texts)]
        for column in self.all if self.top < 0 else ():
            if column.heading:
                column.role, column.mapped = _given_role(column.heading), True
        self._map()
        self._choose("name", _NAMES + tuple(n for n in _OTHER_NAMES if n not in used))
        self._choose("count", tuple(name for name in _OTHER_COUNTS if name not in used))
        self._name_by_signs()
        self._check_roles()

    def with_role(self, role: str) -> Column | None:
        return next((column for column in self.all if column.role == role), None)

    def place(self, column: Column) -> Place:
        own = self._headings[column.index].place if column.heading else None
        return own or Place(self.table.source, max(self.top, 0) + 1, column.index + 1)

    def how_to_map(self, column: Column, role: str) -> str:
        return f"list: {{file: {in_yaml(self.file.text)}, columns: {{{column.address}: {role}}}}}"

    def _header_row(self) -> int:
        table = self.table
        rows = {n: table.texts(n) for n in range(min(len(table.rows), _ROWS_SEARCHED))}
        widths = {n: width for n in rows if (width := table.filled(n))}
        if not widths:
            hint = "Put a row of headings in it, and a row for each card."
            raise refusal("sheet", "this list is empty", Place(table.source), hint)
        if mapped := set(map(spelling_key, self._mapping.entries)):
            for n in widths:
                if mapped <= set(map(spelling_key, rows[n])) and widths[n] >= min(
                    2, max(widths.values())
                ):
                    return n
        # A title is narrower than the table, whose headings are as wide as most of its rows.
        usual = sorted(widths.values())[len(widths) // 2]
        first = next(n for n in widths if widths[n] >= usual)
        headed = not any(looks_like_a_number(cell.unformatted) for cell in table.rows[first])
        named = [n for n in widths if any(as_name(text) in _NAMES for text in rows[n])]
        # A title of one cell may itself read "Card".
        top = next((n for n in named if widths[n] > 1), named[0] if named else first)
        if top > first and headed and widths[first] >= widths[top] and _is_a_card(top, rows):
            return first
        if top > first and widths[first] >= widths[top] > 1:
            message = f"row {top + 1} is read as the headings, and the rows above it are left out"
            hint = "If that is wrong, name one of the real headings under 'columns'."
            self.problems.warn("sheet-guess", message, table.place(top, 0), hint)
        if not named and not headed:
            hint = (
                "Put a row of headings above the cards, or give them in the rule file: "
                f"list: {{file: {in_yaml(self.file.text)}, columns: [name, count, …]}}"
            )
            message = f"row {first + 1} holds numbers, so it cannot be the row of headings"
            raise refusal("sheet", message, table.place(first, 0), hint)
        return top

    def _map(self) -> None:
        for heading, role in self._mapping.entries.items():
            key = self._mapping.keys[heading]
            assert isinstance(role, Scalar)
            if role.value is not None and not as_name(role.text):
                message = f"'{role.text}' cannot be a name"
                self.problems.error("bad-name", message, role.place, "Use letters and digits.")
            for column in self._headed(key):
                column.role = IGNORE if role.value is None else _given_role(role.text)
                column.mapped = True

    def _headed(self, key: Scalar) -> list[Column]:
        for same in (spelling_key, as_name):
            if found := [c for c in self.all if same(c.heading) == same(key.text) != ""]:
                return found
        if found := [c for c in self.all if f"column_{c.index + 1}" == as_name(key.text)]:
            return found
        hint = suggest(key.text, [column.heading for column in self.all if column.heading])
        raise refusal("sheet", f"no column is headed '{key.text}'", key.place, hint)

    def _choose(self, role: str, headings: tuple[str, ...]) -> None:
        """The first of these headings takes the role, unless the rule file gave it away."""
        if any(column.role == role and column.mapped for column in self.all):
            for column in self.all:
                if column.role == role == "name" and not column.mapped:
                    column.role = "label"
        elif not self.with_role(role):
            free = {c.role: c for c in reversed(self.all) if not c.mapped}
            if heading := next((heading for heading in headings if heading in free), None):
                free[heading].role = role

    def _name_by_signs(self) -> None:
        """Headings that differ only in a sign, as 'Cost🪙' and 'Cost🪵' do, get its name too."""
        roles = Counter(column.role for column in self.all)
        for column in self.all:
            if roles[column.role] > 1 and not column.mapped and column.role not in _SPECIAL:
                signs = (sign for sign in column.heading if unicodedata.category(sign)[0] == "S")
                names = (unicodedata.name(sign, f"{ord(sign):x}") for sign in signs)
                column.role = as_name(" ".join([column.role, *names]))

    def _check_roles(self) -> None:
        taken: dict[str, Column] = {}
        for column in self.all:
            if column.role in ("", IGNORE):
                continue
            earlier = taken.setdefault(column.role, column)
            if column.role in _BUILT_IN:
                message = f"every piece already has a '{column.role}'"
                hint = f"Give the column another name: {self.how_to_map(column, 'type')}"
            elif earlier is not column and column.role != "text":
                message = f"'{column.heading}' means the same as column {earlier.index + 1}"
                alike = spelling_key(column.heading) == spelling_key(earlier.heading)
                example = Column(column.index, "" if alike else column.heading, "")
                hint = f"Rename one, or leave it out: {self.how_to_map(example, 'ignore')}"
            else:
                continue
            message = self.table.located(max(self.top, 0), column.index, message)
            self.problems.error("sheet", message, self.place(column), hint)
            column.role = IGNORE


def _usual_role(index: int, heading: str) -> str:
    name = as_name(heading)
    if heading and not name:
        return f"column_{index + 1}"
    return "count" if name in _COUNTS else name


def _given_role(text: str) -> str:
    name = as_name(text)
    return {"": IGNORE, "ignore": IGNORE, "prose": "text"}.get(name, name)


def _is_a_card(number: int, rows: dict[int, list[str]]) -> bool:
    """Whether a row in which a cell reads 'Card' or 'Title' is a card after all."""
    row = rows[number]
    if any(re.fullmatch(r"[-+]?\d+", text) for text in row):
        return True
    naming = [(n, text) for n, text in enumerate(row) if as_name(text) in _NAMES]
    return any(
        other != row and other[n : n + 1] == [t] for other in rows.values() for n, t in naming
    )
