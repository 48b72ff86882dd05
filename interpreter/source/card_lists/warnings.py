"""Warns where a list loads, but perhaps not as its author meant."""

import re

from ..base.document import as_name
from ..base.problems import Problems, is_slip
from .card_list import CardList
from .columns import Column
from .guesses import are_names, are_sentences, has_a_word, number_at
from .sheet import in_yaml
from .values import read_count

_COUNT_WORDS = re.compile(
    r"(^|_)(count|counts|cnt|qty|qt|qnt|qnty|qte|qté|quant|quantity|copies|copy|amount|amt|frequency"
    r"|freq|repeat|repeats|repetitions|multiplicity|duplicates?|duplication|dupes|how_many|in_deck"
    r"|per_deck|print_run|to_print|anzahl|menge|aantal|antal|ilość|ilosc|liczba|sztuk|quantità|quantita|copie"
    r"|quantité|quantite|exemplaires|cantidad|copias|quantidade|qtd"
    r"|počet|pocet|ks|kusů|kusy|darab|db|adet|määrä|kpl|количество|кол_во|шт|кількість|ποσότητα)(_|$)"
    r"|(card|deck)(count|qty)"
)
# These may as well number the cards.
_NUMBER_WORDS = re.compile(
    r"(number|num|no|nr|nb|nombre|n|x|times|total)(_(of_)?cards)?|cards|deck"
)


def warn_of_doubts(cards: CardList, used: set[str], problems: Problems) -> None:
    """`used` are the names that the rules hold. A column that they read or map is as meant."""
    free = [c for c in cards.attributes if not c.mapped and c.role not in used]
    if not cards.columns.with_role("count"):
        _warn_of_counts(cards, free, problems)
        _warn_of_subheadings(cards, problems)
    if not (cards.is_named or cards.name_pattern):
        _warn_of_names(cards, free, problems)
    if not cards.is_named:
        _warn_of_units(cards, problems)
    elif not problems.has_errors:
        _warn_of_prose(cards, free, problems)
    _warn_of_second_headings(cards, problems)
    _warn_of_hidden_rows(cards, problems)


def _warn_of_counts(cards: CardList, columns: list[Column], problems: Problems) -> None:
    for column in columns:
        if _looks_like_counts(cards, column):
            message = f"'{column.heading}' looks like a count, but each row is read as one card"
            hint = (
                f"If it is one, write {cards.columns.how_to_map(column, 'count')}\n"
                "If not, give it any other name there, or 'ignore'."
            )
            problems.warn("sheet-guess", message, cards.columns.place(column), hint)


def _warn_of_names(cards: CardList, columns: list[Column], problems: Problems) -> None:
    if column := next((c for c in columns if are_names(cards.texts(c))), None):
        message = "no column is headed 'name', so the cards are numbered"
        mapping = cards.columns.how_to_map(column, "name")
        hint = f"If '{column.heading}' is over their names, write {mapping}"
        if not cards.table.from_records:
            hint += "\nIf it is itself a card, add a row of headings."
        problems.warn("sheet-guess", message, cards.columns.place(column), hint)


def _warn_of_prose(cards: CardList, columns: list[Column], problems: Problems) -> None:
    for column in columns:
        if are_sentences(cards.texts(column)):
            message = f"'{column.heading}' looks like the cards' text, but is not printed on them"
            mapping = cards.columns.how_to_map(column, "text")
            hint = f"To print it, write {mapping}\nIf it is only notes, write 'ignore' there."
            problems.warn("sheet-guess", message, cards.columns.place(column), hint)


def _warn_of_hidden_rows(cards: CardList, problems: Problems) -> None:
    """A filter hides rows that are cards, and a designer hides those that are cut."""
    for row in cards.rows:
        if row in cards.table.hidden_rows and cards.change_for(cards.title(row)) is None:
            message = f"row {row + 1} is hidden, but is read as a card"
            hint = "Show the row. If the card is cut, delete the row or give it a count of 0."
            problems.warn("sheet-guess", message, cards.table.place(row, 0), hint)
            return


def _warn_of_units(cards: CardList, problems: Problems) -> None:
    """In a list with names, a second row of headings is refused for having no name."""
    table = cards.table
    if len(cards.rows) < 3 or table.from_records:
        return
    first, *rest = cards.rows

    def is_number(row: int, column: Column) -> bool:
        return number_at(table, row, column.index) is not None

    numeric = [c for c in cards.attributes if all(is_number(row, c) for row in rest)]
    wordy = [c for c in numeric if table.cell(first, c.index).text and not c.mapped]
    if wordy and not any(is_number(first, column) for column in numeric):
        text = table.cell(first, wordy[0].index).text
        message = f"'{text}' stands over numbers, but its row is read as a card"
        mapping = cards.columns.how_to_map(wordy[0], wordy[0].role)
        hint = f"If the row holds units or notes, delete it. If it is a card, write {mapping}"
        place = table.place(first, wordy[0].index)
        problems.warn("sheet-guess", table.located(first, wordy[0].index, message), place, hint)


def _warn_of_second_headings(cards: CardList, problems: Problems) -> None:
    """Words stand in every column that has held only numbers down to there."""
    table, numeric = cards.table, [column.index for column in cards.attributes]
    for above, row in enumerate([] if table.from_records else cards.rows):
        wordy = [index for index in numeric if has_a_word(table.cell(row, index).text)]
        is_apart = len(numeric) > 1 or not table.filled(row - 1)
        if above and wordy and wordy == numeric and is_apart:
            if cards.change_for(title := cards.title(row)) is None:
                message = (
                    "this row looks like the headings of a second table, but is read as a card"
                )
                hint = "Give each table a file or a sheet of its own."
                if title:
                    hint += (
                        f" If it is a card, add pieces: {{{in_yaml(title)}: {{}}}} beside 'file'."
                    )
                place = table.place(row, 0)
                problems.warn("sheet-guess", table.located(row, 0, message), place, hint)
            return
        numeric = [index for index in numeric if number_at(table, row, index) is not None]


def _looks_like_counts(cards: CardList, column: Column) -> bool:
    table, name = cards.table, as_name(column.heading)
    rows = [row for row in cards.rows if table.cell(row, column.index).text]
    counts = [read_count(table.cell(r, column.index), table.place(r, column.index)) for r in rows]
    if not counts or 2 * counts.count(None) > len(counts) or set(counts) == {1}:
        return False
    # Many words are one letter from 'count', such as 'cout', which is French for cost.
    if _COUNT_WORDS.search(name) or sorted(name) == sorted("count") or is_slip(name, "quantity"):
        return True
    if all(re.search("[x×]", table.cell(row, column.index).text, re.IGNORECASE) for row in rows):
        return True
    numbered = len(counts) > 2 and counts == sorted(set(counts) - {None}, key=lambda n: n or 0)
    return bool(_NUMBER_WORDS.fullmatch(name) or column.heading in ("#", "×")) and not numbered


def _warn_of_subheadings(cards: CardList, problems: Problems) -> None:
    table, name = cards.table, cards.columns.with_role("name")
    if name is None or table.from_records:
        return
    widths = {row: table.filled(row) for row in cards.rows}
    if sum(width > 2 for width in widths.values()) <= len(widths) // 2:
        return
    for row, width in widths.items():
        text = table.cell(row, name.index).text
        if width == 1 and text and cards.change_for(text) is None:
            message = table.located(
                row, name.index, f"'{text}' has only a name, and is read as a card"
            )
            hint = (
                f"If it is a heading, delete it, or add pieces: {{{in_yaml(text)}: null}} beside "
                "'file'. If it is a card, put {} in place of null."
            )
            problems.warn("sheet-guess", message, table.place(row, name.index), hint)
            return
