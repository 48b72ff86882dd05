"""A YAML document whose every value knows its file, line and column."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias, TypeVar

from .problems import Place

Atom: TypeAlias = str | int | float | bool | None


@dataclass(eq=False)
class Scalar:
    place: Place
    value: Atom
    text: str
    style: str = ""
    # What players see of a piece's attribute, where that is not just its value in words.
    shown: str = ""

    def place_at(self, offset: int) -> Place:
        """Where `text[offset]` stands in the file, through quotes and folded lines."""
        lines = self.place.source.lines
        block = self.style in ("|", ">")
        row = self.place.line - 1 + block
        column = 0 if block else self.place.column - 1 + bool(self.style)
        found = self.place
        for letter in "".join(self.text[: offset + 1].split()):
            while row < len(lines) and (column := lines[row].find(letter, column)) < 0:
                row, column = row + 1, 0
            if row >= len(lines):
                return self.place
            found = Place(self.place.source, row + 1, column + 1)
            column += 1
        past_end = offset >= len(self.text) > 0
        return Place(found.source, found.line, found.column + past_end)


@dataclass(eq=False)
class Sequence:
    place: Place
    items: list["Node"] = field(default_factory=list)


@dataclass(eq=False)
class Mapping:
    """A YAML map. A key that a variant has set to null stays in `entries`, but `get` skips it."""

    place: Place
    entries: dict[str, "Node"] = field(default_factory=dict)
    keys: dict[str, Scalar] = field(default_factory=dict)

    def put(self, key: Scalar, value: "Node") -> None:
        self.entries[key.text] = value
        self.keys[key.text] = key

    def drop(self, key: str) -> None:
        del self.entries[key], self.keys[key]

    def get(self, key: str) -> "Node | None":
        """The value at `key`, unless it is absent or a variant removed it."""
        node = self.entries.get(key)
        return None if is_null(node) else node

    def items(self) -> Iterator[tuple[Scalar, "Node"]]:
        return ((self.keys[k], node) for k, node in self.entries.items() if not is_null(node))

    def sections(self) -> Iterator[tuple[Scalar, "Mapping"]]:
        return ((key, node) for key, node in self.items() if isinstance(node, Mapping))

    def section(self, key: str) -> "Mapping":
        node = self.get(key)
        return node if isinstance(node, Mapping) else Mapping(self.place)

    def scalar(self, key: str) -> Scalar | None:
        node = self.get(key)
        return node if isinstance(node, Scalar) else None

    def text(self, key: str, default: str = "") -> str:
        node = self.scalar(key)
        return " ".join(node.text.split()) if node else default

    def value(self, key: str, default: Atom = None) -> Any:
        node = self.scalar(key)
        return node.value if node else default

    def removed(self) -> set[str]:
        return {key for key, node in self.entries.items() if is_null(node)}


Node: TypeAlias = Scalar | Sequence | Mapping
N = TypeVar("N", bound=Node)


def is_null(node: Node | None) -> bool:
    return isinstance(node, Scalar) and node.value is None


def as_name(text: str) -> str:
    """'Man of war' as rules spell it: man_of_war."""
    return re.sub(r"\W+", "_", text.casefold()).strip("_")


def bare_name(key: str) -> str:
    """The name in `name`, `player.name` or `name(a, b)`."""
    return key.partition("(")[0].rpartition(".")[2].strip()


def spelling_key(text: str) -> str:
    """The same for texts that differ only in case or spacing."""
    spaced = " ".join(text.casefold().replace("_", " ").split()) or text
    return re.sub(r" (?=\W)|(?<=\W) ", "", spaced)


def in_lines(text: str) -> str:
    """The text with its line breaks, and without stray spaces."""
    return "\n".join(" ".join(line.split()) for line in text.strip().split("\n"))


def spelt(value: Atom) -> str:
    """A value as a rule file writes it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def word(text: str, place: Place) -> Scalar:
    return Scalar(place, text, text)


def quoted_word(text: str, place: Place) -> Scalar:
    return Scalar(place, text, text, '"')


def listed(node: Node | None) -> list[Node]:
    """A list's items. One thing written without a list counts as a list of one."""
    if node is None:
        return []
    return node.items if isinstance(node, Sequence) else [node]


def scalars(node: Node | None) -> list[Scalar]:
    return [item for item in listed(node) if isinstance(item, Scalar)]


def walk(node: Node) -> Iterator[Node]:
    """The node and everything in it, keys included."""
    pending = [node]
    for current in pending:
        yield current
        if isinstance(current, Mapping):
            pending += [*current.entries.values(), *current.keys.values()]
        elif isinstance(current, Sequence):
            pending += current.items


def words_in(node: Node) -> set[str]:
    """Whatever looks like a name in it. This serves where the rules have not been checked."""
    texts = (part.text for part in walk(node) if isinstance(part, Scalar))
    return {name for text in texts for name in re.findall(r"\w+", text)}


def mappings(
    mapping: Mapping, path: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], Mapping]]:
    """It and the maps in it, outside lists, each with the keys that lead there."""
    yield path, mapping
    for key, inner in mapping.sections():
        yield from mappings(inner, (*path, key.text))


def duplicate(node: N) -> N:
    """A copy that can be changed. Scalars never are, so they are shared."""
    if isinstance(node, Sequence):
        return replace(node, items=list(map(duplicate, node.items)))
    if isinstance(node, Mapping):
        entries = {key: duplicate(value) for key, value in node.entries.items()}
        return replace(node, entries=entries, keys=dict(node.keys))
    return node


def same(a: Node, b: Node) -> bool:
    """Whether they say the same, however they are laid out."""
    if isinstance(a, Mapping) and isinstance(b, Mapping):
        pairs = zip(a.entries.values(), b.entries.values(), strict=False)
        return list(a.entries) == list(b.entries) and all(same(*pair) for pair in pairs)
    if isinstance(a, Sequence) and isinstance(b, Sequence):
        return len(a.items) == len(b.items) and all(map(same, a.items, b.items))
    return isinstance(a, Scalar) and isinstance(b, Scalar) and _gist(a) == _gist(b)


def _gist(scalar: Scalar) -> tuple[type, Atom, str]:
    value = scalar.value
    return type(value), in_lines(value) if isinstance(value, str) else value, scalar.shown


def places(node: Node) -> Iterator[Place]:
    return (part.place for part in walk(node))


def size(node: Node) -> int:
    """The number of values, with long text counting as several."""
    return sum(
        1 + max(len(part.text), len(part.shown)) // 20 if isinstance(part, Scalar) else 1
        for part in walk(node)
    )


def plain(node: Node) -> Any:
    """The same data as ordinary dicts, lists and values."""
    if isinstance(node, Mapping):
        return {key: plain(value) for key, value in node.entries.items()}
    if isinstance(node, Sequence):
        return [plain(item) for item in node.items]
    return node.value
