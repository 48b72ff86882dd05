"""The author's own words, as far as they still hold, with their gaps filled in."""

import re
from collections.abc import Iterator

from ..game import Game
from ..language.syntax import Syntax, parse
from ..source.base.document import Mapping, Scalar, walk, word
from ..source.base.problems import Place, Problem, RulesError, is_slip
from .settled import Settled, players_text, with_exceptions_last

# With the plural that may follow it.
_GAP = re.compile(r"\{([^{}]*)\}( [^\W\d]{2,}[^\Wsui]s\b)?")
_CONDITION = re.compile(r"\[if ([^:\[\]]+):([^\[\]]*)\]")


class Descriptions:
    def __init__(self, game: Game, players: int | None = None) -> None:
        self.game = game
        self.settled = Settled(game, game.player_counts if players is None else [players])
        self._gaps = Settled(game, self.settled.counts, in_steps=False)

    def of(self, definition: Mapping | None) -> str | None:
        """None if it has no `about` that can be trusted. It is empty if none of it is in force."""
        about = definition.scalar("about") if definition else None
        return None if about is None or about in self.game.outdated else self.filled_in(about.text)

    def summaries(self) -> list[str]:
        return list(filter(None, map(self.filled_in, self.game.outdated.summaries())))

    def filled_in(self, text: str) -> str:
        text = _CONDITION.sub(self._conditional, " ".join(text.split()))
        return " ".join(with_exceptions_last(_GAP.sub(self._value, text)).split())

    def _values(self, expression: str) -> dict[object, list[int]]:
        """Figures alone, as in '{2}', are left as they are written."""
        tree = _parsed(expression, self.game.merged.document.place)
        return self._gaps.values(tree) if tree and re.search(r"[^\W\d]", expression) else {}

    def _conditional(self, found: re.Match[str]) -> str:
        values, text = self._values(found[1]), found[2].strip()
        if not values or not all(isinstance(value, bool) for value in values):
            return found[0]
        if len(values) == 2:
            counts = players_text(values[True])
            return f"With {counts}: {text}" if text[:1].isupper() else f"{text} (with {counts})"
        return text if True in values else ""

    def _value(self, found: re.Match[str]) -> str:
        values = self._values(found[1])
        if not values:
            return found[0]
        text, noun = self.settled.text_of(values), found[2] or ""
        return text + (noun[:-1] if text == "1" else noun)

    def problems(self) -> Iterator[Problem]:
        """Of gaps that were meant to be filled in, and cannot be."""
        document, known = self.game.merged.document, self.game.scope.catalog.declared
        abouts = (node.scalar("about") for node in walk(document) if isinstance(node, Mapping))
        for about in (a for a in abouts if a and a not in self.game.outdated):
            for found in [*_CONDITION.finditer(about.text), *_GAP.finditer(about.text)]:
                names = re.findall(r"\w+", found[1])
                is_meant = found.re is _CONDITION or any(
                    is_slip(name, other) for name in names for other in known
                )
                if is_meant and self.filled_in(found[0]).startswith(found[0][:4]):
                    yield _unfilled(about, found)


def _unfilled(about: Scalar, found: re.Match[str]) -> Problem:
    message = f"'{found[1].strip()}' is not known before the game, so it is printed as it stands"
    hint = "An 'about' can use options, count(players), and terms that are made of those."
    return Problem("no-effect", message, about.place_at(found.start(1)), hint, "warning")


def _parsed(expression: str, place: Place) -> Syntax | None:
    try:
        return parse(word(expression, place))
    except RulesError:
        return None
