"""Works out parts of the rules with only what one seat knows, and follows them into terms."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ..game import Game
from ..language.symbols.catalog import Why
from ..rulebook.descriptions import Descriptions
from ..runtime.core.layout import Shape
from ..runtime.knowledge.inspection import Failed, Inspection, Seen
from ..runtime.state import State
from ..source.base.document import Scalar
from ..typed.expressions import Expr, Local, TermCall
from ..words.text import capital


class Bound(NamedTuple):
    seen: Seen
    # The expression that gave it, in which to look for why it lacks something.
    origin: "tuple[Expr, Context] | None" = None


class Words(NamedTuple):
    """An author's `why`, with the values of the names in its braces."""

    why: Why
    values: Mapping[Local, Bound]


@dataclass(frozen=True)
class Context:
    """What lies round a part of the rules."""

    values: Mapping[Local, Bound]
    # The author's words that would explain a failure here, the nearest last.
    of_action: tuple[Words, ...] = ()
    of_terms: tuple[Words, ...] = ()
    about: Scalar | None = None
    depth: int = 0

    def bind(self, local: Local, bound: Bound) -> "Context":
        return replace(self, values={**self.values, local: bound})


class Unknown(Exception):
    """The seat cannot know this part. That includes whether it fails."""

    def __init__(self, expr: Expr) -> None:
        super().__init__()
        self.expr = expr


class Inquiry:
    def __init__(self, game: Game, state: State, seat: int) -> None:
        self.game, self.state, self.seat, self.catalog = game, state, seat, game.scope.catalog
        self._descriptions = Descriptions(game, state.layout.players)
        self._inspection = Inspection(state, state.watch().secrets)
        self._site_of = state.program.sites(tuple(self.catalog.values_in_whys))

    def sees(self, piece: int) -> bool:
        return bool(self.state.watch().knowledge.known[piece] >> self.seat & 1)

    def given(self, value: Any, shape: Shape) -> Bound:
        return Bound(self._inspection.given(value, shape))

    def seen(self, expr: Expr, context: Context) -> Seen:
        site, parameters = self._site_of(expr)
        given = [context.values[local].seen for local in parameters]
        try:
            arguments = [*(one.value for one in given), *(one.secret for one in given)]
            return self._inspection.value(site, arguments)
        except Failed:
            raise Unknown(expr) from None

    def known(self, expr: Expr, context: Context) -> Any:
        if not (seen := self.seen(expr, context)).is_known_to(self.seat):
            raise Unknown(expr)
        return seen.value

    def is_filled(self, expr: Expr, context: Context) -> bool:
        if not (seen := self.seen(expr, context)).is_counted_by(self.seat):
            raise Unknown(expr)
        return seen.value not in (None, ())

    def text(self, seen: Seen) -> str:
        return seen.text(self.state.layout, self.state.names, self.seat)

    def bound(self, expr: Expr, context: Context) -> Bound:
        return Bound(self.seen(expr, context), (expr, context))

    def inside(self, call: TermCall, context: Context) -> Context:
        """A term that gives a list speaks for itself: the words of terms round it may not fit."""
        term = call.term
        given = list(zip(term.parameters, call.arguments, strict=True))
        given += [(term.player, call.player)] if term.player and call.player else []
        values = {local: self.bound(argument, context) for local, argument in given}
        of_terms = context.of_terms if term.type.kind == "truth" else ()
        if why := self.catalog.whys.get(term):
            of_terms += (Words(why, values),)
        about = self.catalog.terms[term.name].body.scalar("about")
        return Context(values, context.of_action, of_terms, about, context.depth + 1)

    def authors_words(self, context: Context) -> str:
        """The nearest `why` that is not outdated, or else the `about` of where the rule stands."""
        for why, values in reversed((*context.of_action, *context.of_terms)):
            inner = Context({**context.values, **values})
            if why.text not in self.game.outdated and (words := self._filled_in(why, inner)):
                return words
        if context.about is None or context.about in self.game.outdated:
            return ""
        return self._descriptions.filled_in(context.about.text)

    def _filled_in(self, why: Why, context: Context) -> str:
        parts = [why.texts[0]]
        for value, text in zip(why.values, why.texts[1:], strict=True):
            for local in value.free - context.values.keys():
                if local.name == "player":
                    context = context.bind(local, self.given(self.seat, Shape("player")))
            words = "…"
            if value.free <= context.values.keys():
                with suppress(Unknown):
                    words = self.text(self.seen(value, context))
            parts += [words, text]
        sentence = capital(" ".join(self._descriptions.chosen("".join(parts)).split()))
        return (
            sentence if not sentence or sentence.endswith((".", "!", "?", "…")) else f"{sentence}."
        )
