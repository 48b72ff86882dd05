"""The types of values in the rule language."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from ..runtime.core.layout import Shape

Atom: TypeAlias = str | int | float | bool | None
# What a piece has printed on it: one value, or a list of tags.
Printed: TypeAlias = Atom | tuple[Atom, ...]


@dataclass(frozen=True)
class Type:
    kind: str
    item: "Type | None" = None
    # The words that a word can be, or the names of the zones that a zone can be.
    choices: frozenset[Atom] = frozenset()

    @property
    def element(self) -> "Type":
        return self.item or UNKNOWN

    @property
    def shape(self) -> Shape:
        kind, depth = self, 0
        while kind.item:
            kind, depth = kind.item, depth + 1
        return Shape(kind.kind, depth)

    def __str__(self) -> str:
        if self.kind == "list":
            return (
                "a list"
                if self.element in (NOTHING, UNKNOWN)
                else f"a list of {self.element.kind}s"
            )
        return {"truth": "true or false", "nothing": "nothing"}.get(self.kind, f"a {self.kind}")


NUMBER = Type("number")
TRUTH = Type("truth")
PLAYER = Type("player")
PIECE = Type("piece")
ZONE = Type("zone")
NOTHING = Type("nothing")
# The type of something already reported as wrong; it fits anywhere, so one mistake is one error.
UNKNOWN = Type("unknown")


def list_of(item: Type) -> Type:
    return Type("list", item)


PIECES = list_of(PIECE)
PLAYERS = list_of(PLAYER)
NUMBERS = list_of(NUMBER)


def type_of(values: Iterable[Atom]) -> Type:
    """The type that covers these values. Numbers among words, like ranks, count as words."""
    present = [value for value in values if value is not None]
    if not present:
        return NOTHING
    if all(isinstance(value, bool) for value in present):
        return TRUTH
    if not any(isinstance(value, str | bool) for value in present):
        return NUMBER
    return Type("word", choices=frozenset(present))


def unify(a: Type, b: Type) -> Type | None:
    """The type of a value that may be either, if there is one."""
    if UNKNOWN in (a, b):
        return UNKNOWN
    if NOTHING in (a, b):
        return a if b == NOTHING else b
    for word, other in ((a, b), (b, a)):
        if other == NUMBER and any(type(choice) is int for choice in word.choices):
            return word
    if a.kind != b.kind:
        return None
    if a.kind == "list":
        item = unify(a.element, b.element)
        return item and list_of(item)
    return a if a is b else Type(a.kind, choices=a.choices | b.choices)
