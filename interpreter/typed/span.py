"""Where in a rule file something is written."""

from typing import Any, NamedTuple, Protocol

from ..source.base.problems import Place


class Text(Protocol):
    @property
    def text(self) -> str: ...

    @property
    def place(self) -> Place: ...

    def place_at(self, offset: int) -> Place: ...


class Span(NamedTuple):
    """A spot inside a text. Its column is worked out only if an error needs it."""

    within: Text
    offset: int = 0

    @property
    def place(self) -> Place:
        return self.within.place_at(self.offset)

    @property
    def is_at_quote(self) -> bool:
        return self.within.text.startswith(('"', "'"), self.offset)


class Written(NamedTuple):
    """How the author wrote an expression: the text that it is in, and its syntax tree."""

    text: Text
    tree: Any
