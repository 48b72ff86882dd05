"""What the options and the number of players settle before the game starts.

The values come from the engine's own constant folding, once for each number of players. So
`if count(players) > 2 then 5 else 7` is simply '5' at a table of three, and in a rulebook for two
to four it is '7 (5 with 3 or 4 players)'.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from ..game import Game
from ..language.symbols.readings import Reading, Thing, literal
from ..language.symbols.values import spoken
from ..lower.folding import Folder
from ..program import folder_for
from ..source.base.document import Node
from ..source.base.problems import RulesError
from ..typed import expressions as typed
from ..typed.types import NUMBER
from ..words.text import either, say

# For each value that something can have, the numbers of players with which it does.
Values = dict[Any, list[int]]
_MOST_VALUES, _DEEPEST = 3, 40


def players_text(counts: Sequence[int]) -> str:
    """Such as '2 players', '3 or 5 players' and '3 to 7 players'."""
    if len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1:
        return say("{fewest} to {most} players", counts[0], counts[-1])
    numbers = either([*filter(None, [", ".join(map(str, counts[:-1]))]), str(counts[-1])])
    return say("{number} player" if list(counts) == [1] else "{number} players", numbers)


def amount_text(values: Values, noun: str = "") -> str:
    """The first value, any noun, and then the exceptions: '7 cards (5 with 3 players)'."""
    first, *others = (spoken(literal(value).text) for value in values)
    pairs = zip(others, list(values.values())[1:], strict=True)
    exceptions = [say("{value} with {players}", text, players_text(n)) for text, n in pairs]
    usual = say("{number} {noun}", first, noun) if noun else first
    return say("{usual} ({exceptions})", usual, ", ".join(exceptions)) if others else usual


class Settled:
    def __init__(self, game: Game, counts: Sequence[int]) -> None:
        self.game, self.counts, self._catalog = game, counts, game.scope.catalog
        self._readings = self._catalog.readings

    @cached_property
    def folders(self) -> dict[int, Folder]:
        """For each number of players that these rules can seat. `validate` tells of any other."""
        found = {}
        for players in self.counts:
            with suppress(RulesError):
                found[players] = folder_for(self.game.rules, self.game.options, players)
        return found

    def values(self, tree: Reading) -> Values:
        """It is empty if play decides the value."""
        if tree.is_name("true", "false"):
            return {tree.text == "true": list(self.counts)}
        # A word that is given to a term is known there, but keeps the term's name for it.
        given = (part for part in tree.walk() if part.section == "locals")
        if any(isinstance(expr, typed.Constant) for part in given for expr in part.typed):
            return {}
        return self.values_of(tree.typed)

    def values_of(self, ways: Sequence[typed.Expr]) -> Values:
        """Of one expression, as it is typed for each way that it is used."""
        found: Values = {}
        for players, folder in self.folders.items() if ways else ():
            settled = [folder.settled(expr) for expr in ways]
            values = [one.value for one in settled if isinstance(one, typed.Constant)]
            if len(values) < len(ways) or len(set(values)) > 1 or isinstance(values[0], tuple):
                return {}
            found.setdefault(values[0], []).append(players)
        return found

    def truth(self, node: Node | Reading | None) -> bool | None:
        """Whether it always holds, or never; or None."""
        tree = node if isinstance(node, Reading) else self._readings.of(node)
        values = list(self.values(tree))
        return values[0] if len(values) == 1 and isinstance(values[0], bool) else None

    def in_force(self, tree: Reading) -> Iterator[Reading]:
        """Its parts, but for those that are never looked at."""
        yield tree
        parts = tree.parts
        if tree.kind == "if" and (holds := self.truth(parts[0])) is not None:
            parts = (parts[0], parts[1 if holds else 2])
        elif tree.kind in ("and", "or"):
            parts = tuple(p for p in parts if self.truth(p) is (tree.kind == "or"))[:1] or parts
        for part in parts:
            yield from self.in_force(part)

    def simplified(self, tree: Reading) -> Reading:
        """With values for what is settled. One that rests on the players is of kind "varies"."""
        is_plain = tree.kind in ("number", "text") or tree.section == "words"
        # 'The number of cards' says more than '52' does.
        is_of_the_box = tree.type == NUMBER and any(p.section == "components" for p in tree.walk())
        values = {} if is_plain or is_of_the_box else self.values(tree)
        if len(values) == 1:
            return replace(literal(*values), type=tree.type)
        if 1 < len(values) <= _MOST_VALUES and not _is_player_count(tree):
            return Reading("varies", type=tree.type, values=values)
        if (branch := self._branch(tree)) is not tree:
            return self.simplified(branch)
        if tree.kind in ("and", "or"):
            open_parts = [part for part in tree.parts if self.truth(part) is None]
            if len(open_parts) == 1:
                return self.simplified(open_parts[0])
        if tree.section == "terms" and (other := self._alias(tree.text)):
            tree = replace(tree, text=other.text, uses=other.uses)
        return replace(tree, parts=tuple(map(self.simplified, tree.parts)))

    def _branch(self, tree: Reading) -> Reading:
        while tree.kind == "if" and (holds := self.truth(tree.parts[0])) is not None:
            tree = tree.parts[1 if holds else 2]
        return tree

    def is_spelt_out(self, name: str) -> bool:
        """Whether `simplified` leaves no use of this term."""
        bodies = [term.body for term in self._catalog.instances_of(name)]
        values = {} if self._catalog.terms[name].parameters else self.values_of(bodies)
        return 0 < len(values) <= _MOST_VALUES or self._alias(name) is not None

    def _alias(self, name: str, depth: int = 0) -> Reading | None:
        """What a term stands for, if that is only another name of the same piece or player."""
        body, term = self._catalog.bodies[Thing("terms", name)], self._catalog.terms[name]
        if not term.receiver or body.get("let") or depth > _DEEPEST:
            return None
        tree = self._branch(self._readings.of(body.get("means")))
        is_own = tree.owner == ("player" if term.receiver == "player" else "piece")
        if not (is_own and tree.section):
            return None
        return (tree.section == "terms" and self._alias(tree.text, depth + 1)) or tree


def _is_player_count(tree: Reading) -> bool:
    return tree.kind == "call" and tree.text == "count" and tree.parts[0].is_name("players")
