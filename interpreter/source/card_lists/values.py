"""Reads one cell as a number, true or false."""

import re

from ..base.document import Scalar
from ..base.problems import Place, RulesError
from ..formats.yaml_reader import read_atom
from .sheet import Cell

MOST_COPIES = 20_000
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_SPACED_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}( \d{3})+([.,]\d+)?")
_TO_ASCII = str.maketrans("−０１２３４５６７８９．＋－", "-0123456789.+-")
_ERRORS = re.compile(
    r"#(REF|VALUE|NUM|NULL|SPILL|CALC|ERROR|ARG|ADR|RIF|NV|WERT|BEZUG|VALORE|VALEUR|¡?VALOR|¡REF"
    r"|ODKAZ|HODNOTA|ZAHL|NOMBRE|ЗНАЧ|ССЫЛКА|ЧИСЛО|¡[A-Z]+/0|\w+/0)!"
    r"|#(¿?N[A-Z]+|NÁZEV|ИМЯ)\?|#(N/[AD]!?|NV|Н/Д|NENÍ_K_DISPOZICI)|Err:\d{3}"
)


def read_number(cell: Cell, place: Place) -> Scalar | None:
    """None if the cell holds words."""
    if cell.value is not None:
        text = str(cell.value)
    else:
        text = cell.text.translate(_TO_ASCII)
        if _SPACED_THOUSANDS.fullmatch(text):
            text = text.replace(" ", "")
        text = re.sub(r"^([-+]?\d+),(\d+)$", r"\1.\2", text)
    try:
        value = read_atom(text.lower(), place)
    except RulesError:
        if re.search("[a-z]", cell.text, re.IGNORECASE) and cell.value is None:
            return None  # a code such as 1E5732
        raise
    if value is None or isinstance(value, str):
        return None
    # Nobody types 2.0 or 2E+00 for 2, but programs export it so.
    typed = re.sub(r"^([-+−]?[\d ]+)[.,]0+$", r"\1", cell.text)
    if re.search(r"\d[eE][-+]\d", typed):
        typed = str(value)
    as_typed = type(value) is int and typed == str(value)
    return Scalar(place, value, str(value).lower(), shown="" if as_typed else typed)


def read_count(cell: Cell, place: Place) -> int | None:
    times = re.fullmatch(r"[x×] ?(\d+)|(\d+) ?[x×]", cell.text, re.IGNORECASE)
    number = read_number(Cell(times[1] or times[2]) if times else cell, place)
    count = number.value if number else None
    return count if type(count) is int and 0 <= count <= MOST_COPIES else None


def doubt_about(cell: Cell) -> tuple[str, str] | None:
    """What is wrong with a cell that is not prose, and what to do."""
    if cell.value is None and _THOUSANDS.fullmatch(cell.text):
        hint = "Write it without a thousands separator, or a fraction with a zero after it."
        return f"'{cell.text}' could be thousands or a fraction", hint
    if re.fullmatch("=.+", cell.text):
        return f"'{cell.text}' is a formula", "Type the value."
    return None


def is_an_error(cell: Cell) -> bool:
    """A CSV file has only the words that the spreadsheet showed, in its own language."""
    return cell.is_error or bool(_ERRORS.fullmatch(cell.text))
