"""What the checker found each written expression to mean, kept for whatever explains the rules.

The typed rules have lost the author's order and many names, and the written rules have no types.
A Reading has both. For `count(hand) > limit`, it is this tree:

    order ">"                    true or false
      call "count"               a number
        name "hand"              a zone       names the zone `hand`, and is a player's
      name "limit"               a number     names the option `limit`

So the rulebook, `why` and `diff` never resolve a name or work out a type for themselves.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...source.base.document import Node, Scalar, listed, spelt, walk
from ...typed.expressions import Expr
from ...typed.span import Span, Text
from ...typed.types import UNKNOWN, Type, list_of, type_of
from ...words.text import number_text
from ..syntax import Syntax, parse, unquoted


class Thing(NamedTuple):
    """Something that a name can mean, such as ("zones", "hand") or ("locals", "card").

    Besides the sections of a rule file, there are "points", "attributes", "words" and "locals".
    """

    section: str
    name: str


@dataclass(frozen=True)
class Reading:
    """A node of an expression as it is written. `kind` and `text` are as in its Syntax."""

    kind: str
    text: str = ""
    parts: tuple["Reading", ...] = ()
    # One for each way that its term or phase is used. There is none if the game never uses it.
    typed: tuple[Expr, ...] = ()
    type: Type = UNKNOWN
    # What its own name means, and then anything else that the language looks up for it.
    uses: tuple[Thing, ...] = ()
    # For a name with no dot before it, whose it is: "player", "piece", "zone" or "".
    owner: str = ""
    # If the rulebook has found it to rest on the number of players, the numbers for each value.
    values: dict[Any, list[int]] = field(default_factory=dict)

    @property
    def section(self) -> str:
        """That of the thing which it names. It is empty for a name of the language's own."""
        return next((thing.section for thing in self.uses if thing.name == self.text), "")

    @property
    def item_name(self) -> str:
        return self.text.split()[1] if self.text else "it"

    @property
    def is_nothing(self) -> bool:
        return self.is_name("nothing") or (self.kind == "list" and not self.parts)

    def is_name(self, *names: str) -> bool:
        return self.kind == "name" and self.text in names

    def negated(self) -> "Reading | None":
        """The 2 of -2."""
        if self.kind == "number" and self.text.startswith("-"):
            return Reading("number", self.text[1:])
        return self.parts[0] if self.kind == "negate" else None

    def walk(self) -> Iterator["Reading"]:
        yield self
        for part in self.parts:
            yield from part.walk()


def literal(value: Any) -> Reading:
    if value is None or isinstance(value, bool):
        return Reading("name", "nothing" if value is None else spelt(value), type=type_of([value]))
    if isinstance(value, str):
        return Reading("text", value)
    return Reading("number", str(value) if isinstance(value, float) else number_text(value))


@dataclass
class _Notes:
    """On one text of a rule file. A name is known by its offset in that text."""

    typed: dict[object, list[Expr]] = field(default_factory=dict)
    uses: dict[int, dict[Thing, None]] = field(default_factory=dict)
    owners: dict[int, str] = field(default_factory=dict)
    sets: set[Thing] = field(default_factory=set)


class Readings:
    """The checker calls the `note` methods as it goes, and others ask afterwards."""

    def __init__(self) -> None:
        self._notes: dict[Text, _Notes] = defaultdict(_Notes)

    def note_typed(self, text: Text, tree: Syntax, expr: Expr) -> None:
        self._notes[text].typed.setdefault(tree.key, []).append(expr)

    def note_use(self, span: Span, section: str, name: str) -> None:
        self._notes[span.within].uses.setdefault(span.offset, {})[Thing(section, name)] = None

    def note_owner(self, span: Span, owner: Type) -> None:
        self._notes[span.within].owners[span.offset] = owner.kind

    def note_set(self, text: Text, section: str, name: str) -> None:
        """That this text gives a value to a variable or a local name."""
        self._notes[text].sets.add(Thing(section, name))

    def note_same(self, unchecked: Node, checked: Node) -> None:
        """Rules that are written alike in several places are checked in only one."""
        for one, other in zip(walk(unchecked), walk(checked), strict=True):
            if isinstance(one, Scalar) and isinstance(other, Scalar):
                self._notes[one] = self._notes[other]

    def _on(self, nodes: Iterable[Node]) -> list[_Notes]:
        return [self._notes[n] for n in nodes if isinstance(n, Scalar) and n in self._notes]

    def used_in(self, nodes: Iterable[Node]) -> list[Thing]:
        """What these texts name, in the order written."""
        return [t for on in self._on(nodes) for at in sorted(on.uses) for t in on.uses[at]]

    def set_in(self, nodes: Iterable[Node]) -> set[Thing]:
        return {thing for notes in self._on(nodes) for thing in notes.sets}

    def is_an_expression(self, text: Scalar) -> bool:
        return any(notes.typed for notes in self._on([text]))

    def of(self, node: Node | None) -> Reading:
        """A value as a rule file has it, be that text, a number or a YAML list."""
        if isinstance(node, Scalar):
            is_text = isinstance(node.value, str)
            return self.of_tree(node, parse(node)) if is_text else literal(node.value)
        if node is None:
            return literal(None)
        parts = tuple(self.of(item) for item in listed(node) if item is not node)
        items = [part.type.item or part.type for part in parts]
        return Reading("list", "", parts, type=list_of(items[0] if items else UNKNOWN))

    def of_tree(self, text: Text, tree: Syntax) -> Reading:
        notes = self._notes.get(text) or _Notes()
        typed = tuple(notes.typed.get(tree.key, ()))
        known = (e.type for e in typed if e.type.shape.kind not in ("unknown", "nothing"))
        at = tree.text_offset if tree.kind in ("name", "member", "call", "text") else -1
        return Reading(
            tree.kind,
            unquoted(tree.text) if tree.kind == "text" else tree.text,
            tuple(self.of_tree(text, part) for part in tree.parts),
            typed,
            next(known, typed[0].type if typed else UNKNOWN),
            tuple(notes.uses.get(at, ())),
            notes.owners.get(at, ""),
        )
