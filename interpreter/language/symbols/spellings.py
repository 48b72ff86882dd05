"""The words that card lists spell in a way of their own, such as "NATO Jet" or "+1d4"."""

from collections.abc import Iterable

from ...source.base.document import Atom, as_name, spelling_key
from ...typed.declarations import Face
from .values import spoken


class Spellings:
    def __init__(self, faces: Iterable[Face]) -> None:
        # For each word, how players see it.
        self.shown: dict[str, str] = {}
        # For a name that several cells would share, the words that had to do without it.
        self.namesakes: dict[str, list[str]] = {}
        self._values: dict[str, Atom] = {}
        self._words: set[str] = set()
        for face in faces:
            if as_name(face.label) == as_name(face.name):
                self._add(face.name, face.label)
            for attribute, value in face.attributes.items():
                if attribute in face.shown and not isinstance(value, tuple):
                    self._add(value, face.shown[attribute])

    def _add(self, value: Atom, text: str) -> None:
        self._values.setdefault(spelling_key(text), value)
        if not isinstance(value, str) or value in self._words:
            return
        self._words.add(value)
        if text != spoken(value):
            self.shown[value] = text
        name = as_name(value)
        is_the_cell_itself = spelling_key(value) == spelling_key(text) != spelling_key(name)
        if name and is_the_cell_itself:
            self.namesakes.setdefault(name, []).append(value)

    def quoted(self, text: str) -> Atom:
        """The value of a cell that reads so, or None."""
        return self._values.get(spelling_key(text))
