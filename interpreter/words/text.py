"""Small pieces of text: lists, counts, numbers and capital letters."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple


class FigureTable(NamedTuple):
    """Figures already put into words, for a front end to lay out."""

    title: str
    headings: list[str]
    rows: list[list[str]]
    note: str = ""


def listing(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]])) or "nothing"


def capital(text: str) -> str:
    """A first word that has capitals of its own, as "iPod" has, is left alone."""
    first_word = text.partition(" ")[0]
    return text if first_word != first_word.lower() else text[:1].upper() + text[1:]


def sentences(first: str, second: str) -> str:
    """Both, either of which may be empty, with a full stop between them unless there is one."""
    if not (first and second):
        return first or second
    return f"{first}{'' if first.endswith(('.', '!', '?')) else '.'} {second}"


def as_noun(zone: str) -> str:
    """A zone called 'played' or 'discard' is a pile of those."""
    is_a_verb = zone == "discard" or (len(zone) > 4 and re.search(r"[^e]ed([_ ]up)?$", zone))
    return zone.replace("_", " ") + (" pile" if is_a_verb else "")


def noted(label: str, note: str) -> str:
    return f"{label} ({note})" if note else label


def times(label: str, count: int) -> str:
    return f"{label} × {count}" if count > 1 else label


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def player_range(counts: range) -> str:
    return f"{counts[0]}–{counts[-1]} players" if len(counts) > 1 else counted(counts[0], "player")


def number_text(number: float | Fraction) -> str:
    if number == int(number):
        return str(int(number))
    return f"{float(number):z.2f}".rstrip("0").rstrip(".")


def plain_text(value: Any) -> str:
    """A number, a word, true or false, or a list of tags."""
    if isinstance(value, tuple):
        return listing(list(map(plain_text, value)))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value.replace("_", " ") if isinstance(value, str) else number_text(value)
