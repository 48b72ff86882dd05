"""What the options and the number of players settle before the game starts."""

import math
import operator
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from ..game import Game
from ..language.syntax import Syntax, parse, unquoted
from ..runtime.core.numbers import exact
from ..source.base.document import Node, Scalar, spelt
from ..typed.expressions import Use
from ..typed.types import Type
from ..typed.walk import walk
from ..words.text import number_text

# A value that only play can tell.
OPEN: Any = object()
_LARGEST, _DEEPEST, _MOST_VALUES = 10**15, 40, 3
_OPERATORS: dict[str, Callable[..., Any]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": lambda a, b: Fraction(a) / b,
    "mod": operator.mod,
    "negate": operator.neg,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "min": min,
    "max": max,
    "abs": abs,
    "round_down": math.floor,
    "round_up": math.ceil,
}


def tree_of(node: Node | None) -> Syntax:
    """A value as a rule file has it, be that text, a number or a YAML list."""
    if node is None:
        return Syntax("name", 0, "nothing")
    if isinstance(node, Scalar):
        return parse(node) if isinstance(node.value, str) else _constant(node.value)
    return Syntax("list", 0, "", tuple(map(tree_of, getattr(node, "items", ()))))


def _constant(value: Any) -> Syntax:
    if value is None or isinstance(value, bool):
        return Syntax("name", 0, "nothing" if value is None else spelt(value))
    if isinstance(value, str):
        return Syntax("text", 0, '"{}"'.format(value.replace('"', '""')))
    return Syntax("number", 0, str(value) if isinstance(value, float) else number_text(value))


def local_types(game: Game) -> dict[str, Type]:
    """Of the names that steps, picks and brackets give."""
    nodes = walk([game.rules.play, *game.rules.scoring.expressions])
    return {node.local.name: node.local.type for node in nodes if isinstance(node, Use)}


def players_text(counts: Sequence[int]) -> str:
    """Such as '2 players', '3 or 5 players' and '3 to 7 players'."""
    if len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1:
        return f"{counts[0]} to {counts[-1]} players"
    numbers = " or ".join(filter(None, [", ".join(map(str, counts[:-1])), str(counts[-1])]))
    return numbers + (" player" if list(counts) == [1] else " players")


def with_exceptions_last(text: str) -> str:
    """'7 (5 with 3 players) cards' reads better as '7 cards (5 with 3 players)'."""
    return re.sub(r"(\d) (\(\d[^()]* players?\)) (\w+s)\b", r"\1 \3 \2", text)


class Settled:
    """For each of these numbers of players. Only `in_steps` can a step's name hide an option."""

    def __init__(self, game: Game, counts: Sequence[int], in_steps: bool = True) -> None:
        self.game, self.counts, self._in_steps = game, counts, in_steps
        self._terms = game.scope.catalog.terms
        self._values: dict[tuple[str, int], Any] = {}
        self._depth = 0

    @cached_property
    def _hidden(self) -> set[str]:
        """Names that somewhere mean something nearer than an option or a term."""
        of_steps = local_types(self.game) if self._in_steps else ()
        return {*of_steps, *self.game.scope.catalog.attributes}

    def values(self, tree: Syntax) -> dict[Any, list[int]]:
        """Each value that it can have, with the numbers of players. Empty if play decides it."""
        found: dict[Any, list[int]] = {}
        for players in self.counts:
            if (value := self._value(tree, players)) is OPEN:
                return {}
            found.setdefault(value, []).append(players)
        return found

    def truth(self, node: Node | Syntax | None) -> bool | None:
        """Whether it always holds, or never; or None."""
        if node is None:
            return None
        values = list(self.values(node if isinstance(node, Syntax) else tree_of(node)))
        return values[0] if len(values) == 1 and isinstance(values[0], bool) else None

    def in_force(self, tree: Syntax) -> Iterator[Syntax]:
        """Its parts, but for those that are never looked at."""
        yield tree
        parts = tree.parts
        if tree.kind == "if" and (holds := self.truth(parts[0])) is not None:
            parts = (parts[0], parts[1 if holds else 2])
        elif tree.kind in ("and", "or"):
            parts = tuple(p for p in parts if self.truth(p) is (tree.kind == "or"))[:1] or parts
        for part in parts:
            yield from self.in_force(part)

    def simplified(self, tree: Syntax) -> Syntax:
        values = self.values(tree)
        if len(values) == 1:
            return _constant(*values)
        if set(values) == {True, False} and isinstance(next(iter(values)), bool):
            counts = players_text(values[True])
            return Syntax("words", 0, f"there {'is' if values[True] == [1] else 'are'} {counts}")
        if 1 < len(values) <= _MOST_VALUES and not _is_player_count(tree):
            return Syntax("words", 0, self.text_of(values))
        parts = tree.parts
        if tree.kind == "if" and (holds := self.truth(parts[0])) is not None:
            return self.simplified(parts[1 if holds else 2])
        if tree.kind in ("and", "or"):
            open_parts = [part for part in parts if self.truth(part) is None]
            if len(open_parts) == 1:
                return self.simplified(open_parts[0])
        if tree.kind in ("name", "member") and (plain := self._alias(tree.text)):
            tree = replace(tree, text=plain)
        return replace(tree, parts=tuple(map(self.simplified, parts)))

    @staticmethod
    def text_of(values: dict[Any, list[int]]) -> str:
        def word(value: Any) -> str:
            return str(value).replace("_", " ") if isinstance(value, str) else _constant(value).text

        first, *others = values
        exceptions = ", ".join(f"{word(v)} with {players_text(values[v])}" for v in others)
        return f"{word(first)} ({exceptions})" if others else word(first)

    def is_spelt_out(self, term: str) -> bool:
        """Whether `simplified` leaves no use of this term."""
        name = Syntax("name", 0, term)
        return self.simplified(name) != name

    def _alias(self, name: str) -> str:
        """What a term stands for, if that is only another name of the same piece or player."""
        term = self._terms.get(name)
        if term is None or not term.receiver or name in self._hidden:
            return ""
        means = term.body.scalar("means")
        if means is None or term.body.get("let") or self._depth > _DEEPEST:
            return ""
        self._depth += 1
        tree = tree_of(means)
        while tree.kind == "if" and (holds := self.truth(tree.parts[0])) is not None:
            tree = tree.parts[1 if holds else 2]
        plain = (self._alias(tree.text) or tree.text) if tree.kind == "name" else ""
        self._depth -= 1
        catalog = self.game.scope.catalog
        own = catalog.zones.get(plain) or catalog.variables.get(plain)
        is_own = own.per_player if own else plain in catalog.attributes
        other = self._terms.get(plain)
        return plain if is_own or (other and other.receiver == term.receiver) else ""

    def _value(self, tree: Syntax, players: int) -> Any:
        kind, parts = tree.kind, tree.parts
        seats = max(players, self.game.rules.seating.dummies_up_to)
        if kind == "number":
            return exact(float(tree.text)) if "." in tree.text else int(tree.text)
        if kind == "text":
            return unquoted(tree.text)
        if kind in ("name", "member"):
            return self._of_name(tree, players, has_dummies=seats > players)
        if _is_player_count(tree):
            return seats
        if kind == "call" and tree.text == "any" and _texts(parts[0]) == ["players", "dummy"]:
            return seats > players
        if kind == "is" and _texts(tree) == ["others", "empty"]:
            return OPEN if self.game.merged.document.section("players").get("out") else seats == 1
        values = [self._value(part, players) for part in parts]
        if kind == "if":
            return OPEN if values[0] is OPEN else values[1 if values[0] else 2]
        if kind in ("and", "or") and any(value is (kind == "or") for value in values):
            return kind == "or"
        if any(value is OPEN for value in values):
            return OPEN
        return self._of_known(tree, values)

    def _of_known(self, tree: Syntax, values: list[Any]) -> Any:
        match tree.kind:
            case "and" | "or":
                return values[1]
            case "not":
                return not values[0]
            case "is" | "is_not":
                return (values[0] == values[1]) is (tree.kind == "is")
        is_a_function = tree.kind == "call" and tree.text not in self._terms
        work = (
            _FUNCTIONS.get(tree.text) if is_a_function else _OPERATORS.get(tree.text or tree.kind)
        )
        if work is None or not all(type(value) in (int, Fraction) for value in values):
            return OPEN
        try:
            result = work(*values)
        except (ZeroDivisionError, TypeError):
            return OPEN
        if isinstance(result, Fraction) and result.denominator > _LARGEST:
            return OPEN
        return result if abs(result) <= _LARGEST else OPEN

    def _of_name(self, tree: Syntax, players: int, has_dummies: bool) -> Any:
        name = tree.text
        if name == "dummy" and not has_dummies:
            return False
        if name in self._hidden:
            return OPEN
        if name in self._terms:
            return self._of_term(name, players)
        if tree.parts:
            return OPEN
        if name in self.game.options:
            return exact(self.game.options[name])
        if name in self.game.scope.catalog.declared:
            return OPEN
        is_a_word = any(name in option.one_of for option in self.game.rules.options.values())
        return name if is_a_word else {"true": True, "false": False}.get(name, OPEN)

    def _of_term(self, name: str, players: int) -> Any:
        if (name, players) not in self._values:
            self._values[name, players] = OPEN  # for one that uses itself
            body = self._terms[name].body
            if body.get("means") and not body.get("let") and self._depth < _DEEPEST:
                self._depth += 1
                self._values[name, players] = self._value(tree_of(body.get("means")), players)
                self._depth -= 1
        return self._values[name, players]


def _texts(tree: Syntax) -> list[str]:
    return [part.text for part in tree.parts]


def _is_player_count(tree: Syntax) -> bool:
    return tree.kind == "call" and tree.text == "count" and _texts(tree) == ["players"]
