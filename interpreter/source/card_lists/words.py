"""Gives each cell of a game's card lists the word that rules know it by.

That is its name, as in `man_of_war`. Where cells that differ would share a name, as "Strike" and
"Strike+" would, only the one that is spelt with nothing but letters and digits keeps it.
"""

from collections.abc import Iterable

from ..base.document import Scalar, as_name, spelling_key
from ..base.problems import Place


class Words:
    def __init__(self, names: Iterable[str], values: Iterable[str]) -> None:
        self._names = _words_for(names := list(names))
        self._values = _words_for([*names, *values]) | self._names

    def name(self, cell: str) -> str:
        return self._names[spelling_key(cell)]

    def has(self, cell: str) -> bool:
        return spelling_key(cell) in self._values

    def scalar(self, cell: str, place: Place) -> Scalar:
        """The cell's word, with its spelling unless that goes without saying."""
        value = self._values[spelling_key(cell)]
        self_evident = value == as_name(cell) and cell == value.replace("_", " ")
        return Scalar(place, value, value, shown="" if self_evident else cell)


def _words_for(cells: Iterable[str]) -> dict[str, str]:
    spellings: dict[str, dict[str, str]] = {}
    for cell in dict.fromkeys(cells):
        spellings.setdefault(as_name(cell), {}).setdefault(spelling_key(cell), cell)
    words = {}
    for name, alike in spellings.items():
        for key, cell in alike.items():
            keeps_name = name and (len(alike) == 1 or key == spelling_key(name))
            words[key] = name if keeps_name else " ".join(cell.split())
    return words
