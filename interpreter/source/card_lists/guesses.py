"""Tells what a column or a row is from its cells alone, so that it works in any language."""

import re

from ..base.problems import RulesError
from .sheet import Sheet
from .values import read_number

_A_WORD = re.compile(r"[^\W\d_]{2}")
# Letters of the scripts that put no spaces between words.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff]")
_STOPS = (".", "!", "?", "…", "。", "！", "？")


def has_a_word(text: str) -> bool:
    return bool(_A_WORD.search(text) or _UNSPACED.search(text))


def _is_a_sentence(text: str) -> bool:
    words = len(text.split()) + len(_UNSPACED.findall(text)) // 3
    is_a_list_of_tags = text.count(",") >= words - 2 > 0
    return words >= 2 if text.endswith(_STOPS) else words >= 4 and not is_a_list_of_tags


def are_sentences(texts: list[str]) -> bool:
    filled = [text for text in texts if text]
    return bool(filled) and 2 * sum(map(_is_a_sentence, filled)) >= len(filled)


def are_names(texts: list[str]) -> bool:
    """Short words, nearly all different."""
    wordy = all(len(text) < 60 and has_a_word(text) for text in texts)
    return wordy and len(set(texts)) > 0.8 * len(texts)


def number_at(table: Sheet, row: int, column: int) -> float | None:
    try:
        found = read_number(table.cell(row, column), table.place(row, column))
    except RulesError:  # told when the cell is read, if it ever is
        return None
    value = found.value if found else None
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None


def summed_columns(table: Sheet, row: int, others: list[int], columns: list[int]) -> int:
    """How many numbers the row has in these columns, if they sum up the others; or else 0.

    At least one is their sum, and any other may be their mean, rounded as a sheet would show it.
    """
    totals = {c: total for c in columns if (total := number_at(table, row, c)) is not None}
    has_a_sum = False
    for column, total in totals.items():
        numbers = [number_at(table, other, column) or 0 for other in others]
        mean = sum(numbers) / len(numbers)
        if abs(sum(numbers) - total) < 1e-9 and total not in numbers:
            has_a_sum = True
        elif all(abs(round(mean, digits) - total) > 1e-9 for digits in range(1, 12)):
            return 0
    return len(totals) * has_a_sum
