"""The author's own words, as far as they still hold, with their gaps filled in."""

import re
from collections.abc import Iterator

from ..game import Game
from ..language.sections.gaps import CHOICE, VALUE, gaps_in, texts_in
from ..source.base.document import Mapping, Scalar
from ..source.base.problems import Problem, is_slip
from ..words.english import SIMPLE_PLURAL, singular
from ..words.text import say
from .settled import Settled, Values, amount_text, players_text

_VALUE_AND_NOUN = re.compile(rf"{VALUE.pattern}(?: ({SIMPLE_PLURAL}))?")


class Descriptions:
    def __init__(self, game: Game, players: int | None = None) -> None:
        self.game = game
        self.settled = Settled(game, game.player_counts if players is None else [players])

    def of(self, definition: Mapping | None) -> str | None:
        """None if it has no `about` that can be trusted. It is empty if none of it is in force."""
        about = definition.scalar("about") if definition else None
        return None if about is None or about in self.game.outdated else self.filled_in(about.text)

    def summaries(self) -> list[str]:
        return list(filter(None, map(self.filled_in, self.game.outdated.summaries())))

    def filled_in(self, text: str) -> str:
        return " ".join(_VALUE_AND_NOUN.sub(self._value, self.chosen(text)).split())

    def chosen(self, text: str) -> str:
        """With only its `[if …]` gaps filled in."""
        return CHOICE.sub(self._choice, " ".join(text.split()))

    def _values(self, expression: str) -> Values:
        gap = self.game.scope.catalog.gap(expression)
        return self.settled.values_of([gap.expr]) if gap and gap.expr else {}

    def _choice(self, found: re.Match[str]) -> str:
        values, text = self._values(found[1]), found[2].strip()
        if not values or not all(isinstance(value, bool) for value in values):
            return found[0]
        if len(values) == 1:
            return text if True in values else ""
        if text[:1].isupper():
            return say("With {players}: {sentence}", players_text(values[True]), text)
        return say("{words} (with {players})", text, players_text(values[True]))

    def _value(self, found: re.Match[str]) -> str:
        if not (values := self._values(found[1])):
            return found[0]
        noun = found[2] or ""
        return amount_text(values, singular(noun) if next(iter(values)) == 1 else noun)

    def problems(self) -> Iterator[Problem]:
        """Of gaps that were meant to be filled in, and cannot be."""
        known = self.game.scope.catalog.declared
        for text in texts_in(self.game.merged.document, "text"):
            if any(gap[1].strip() in self.game.options for gap in gaps_in(text.text)):
                hint = "A card's text has no gaps. Write the value, or say it in an 'about'."
                yield Problem(
                    "no-effect", "this is printed as it stands", text.place, hint, "warning"
                )
        for about in texts_in(self.game.merged.document, "about"):
            for gap in gaps_in(about.text) if about not in self.game.outdated else ():
                names, values = re.findall(r"\w+", gap[1]), self._values(gap[1])
                if gap.re is CHOICE:
                    is_unfilled = not any(isinstance(value, bool) for value in values)
                else:
                    is_unfilled = not values and any(is_slip(a, b) for a in names for b in known)
                if is_unfilled:
                    yield _unfilled(about, gap)


def _unfilled(about: Scalar, gap: re.Match[str]) -> Problem:
    message = f"'{gap[1].strip()}' is not known before the game, so it is printed as it stands"
    hint = "An 'about' can use options, count(players), and terms that are made of those."
    return Problem("no-effect", message, about.place_at(gap.start(1)), hint, "warning")
