"""Finds the part of a condition that fails, or of a list that leaves something out."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ..language.symbols.readings import Reading
from ..rulebook.phrases import Phrases
from ..rulebook.vocabulary import Vocabulary
from ..runtime.core.layout import pieces_in
from ..source.base.problems import Place
from ..typed import expressions as typed
from ..typed.expressions import Expr
from ..typed.primitives import FROM_TO, WITHOUT
from ..typed.span import Written
from ..typed.walk import walk
from ..words.text import capital, either, listing, say
from .context import Bound, Context, Inquiry, Unknown

# Terms that use themselves are followed no further.
_DEEPEST = 8


class Reason(NamedTuple):
    # The author's, if there are any.
    words: str
    # What the rule asks and what it finds, put into words by us.
    facts: str
    place: Place | None = None


# The piece does not lie where the list takes its pieces from.
ELSEWHERE = Reason("", "")


class _Test(NamedTuple):
    expr: Expr
    tree: Reading
    wanted: bool
    context: Context


class Conditions:
    """Its methods raise Unknown where the answer rests on something hidden from the seat."""

    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry, self.state = inquiry, inquiry.state
        self.phrases = Phrases(Vocabulary(inquiry.game))

    def reason(self, facts: str, expr: Expr, context: Context) -> Reason:
        place = expr.span.place
        return Reason(self.inquiry.authors_words(context), facts, place)

    def phrase(self, expr: Expr) -> str:
        written = next((node.written for node in _outermost_first(expr) if node.written), None)
        return self.phrases.noun(self._reading(written)) if written else expr.span.within.text

    def _reading(self, written: Written) -> Reading:
        return self.inquiry.catalog.readings.of_tree(*written)

    def failure(self, condition: Expr, context: Context) -> Reason | None:
        if self.inquiry.known(condition, context):
            return None
        if not (tests := list(self._failed(condition, True, context))):
            return self.reason(say("The rules never allow it."), condition, context)
        needs = either([self.phrases.test(test.tree, test.wanted) for test in tests])
        found = dict.fromkeys(fact for test in tests for fact in self._facts(test.expr, test))
        key = "The rules ask that {test}, but {facts}." if found else "The rules ask that {test}."
        # Where there are several ways to pass, the words of one would tell only half.
        where = tests[0].context if len(tests) == 1 else _round(tests, context)
        return self.reason(say(key, needs, listing(list(found))), tests[0].expr, where)

    def _failed(self, expr: Expr, wanted: bool, context: Context) -> Iterator[_Test]:
        """The simple tests that keep it from coming out as wanted."""
        inquiry, kind = self.inquiry, expr.written.tree.kind if expr.written else ""
        if isinstance(expr, typed.Logic) and kind in ("and", "or"):
            if (expr.word == "and") != wanted:
                yield from self._failed(expr.left, wanted, context)
                yield from self._failed(expr.right, wanted, context)
            else:
                left_is_fine = bool(inquiry.known(expr.left, context)) == wanted
                yield from self._failed(expr.right if left_is_fine else expr.left, wanted, context)
        elif isinstance(expr, typed.Not) and kind == "not":
            yield from self._failed(expr.condition, not wanted, context)
        else:
            is_open = kind in ("", "if") or isinstance(expr, typed.TermCall)
            inner = self._one_step_in(expr, context) if is_open else None
            if tests := list(self._failed(inner[0], wanted, inner[1])) if inner else []:
                yield from tests
            elif expr.written and not isinstance(expr, typed.Constant):
                yield _Test(
                    expr, self._reading(expr.written), wanted, inner[1] if inner else context
                )

    def _one_step_in(self, expr: Expr, context: Context) -> tuple[Expr, Context] | None:
        """The part that gives the whole its value."""
        inquiry = self.inquiry
        match expr:
            case typed.TermCall() if context.depth < _DEEPEST:
                return expr.term.body, inquiry.inside(expr, context)
            case typed.Conditional():
                holds = inquiry.known(expr.condition, context)
                return expr.then if holds else expr.otherwise, context
            case typed.Otherwise():
                stands = inquiry.is_filled(expr.first, context)
                return expr.first if stands else expr.second, context
            case typed.Bind():
                return expr.body, context.bind(expr.local, inquiry.bound(expr.value, context))
            case typed.Present():
                return expr.value, context
            case typed.Single():
                return expr.item, context
            case typed.Use():
                return context.values[expr.local].origin
        return None

    def _facts(self, expr: Expr, test: _Test) -> Iterator[str]:
        """The values that it compares."""
        for part in expr.parts:
            written = part.zone.written if isinstance(part, typed.Contents) else part.written
            if not (written and part.free <= test.context.values.keys()):
                yield from self._facts(part, test)
            elif not isinstance(part, typed.Constant) and part.type.kind != "zone":
                with suppress(Unknown):
                    name, seen = self.phrase(part), self.inquiry.seen(part, test.context)
                    if not self._reading(written).is_name("it"):
                        yield say("{name} is {seen}", name, self.inquiry.text(seen))

    def absence(self, expr: Expr, item: Bound, context: Context) -> Reason | None:
        """Why a list lacks this piece, number, word or player. None if it has it."""
        value, is_a_piece = item.seen.value, item.seen.shape.kind == "piece"
        is_flat = expr.type.shape.depth == 1
        match expr:
            case typed.Contents():
                is_there = self.inquiry.known(expr.zone, context) == self.state.at[value]
                return None if is_there else ELSEWHERE
            case typed.Filter() if is_flat:
                inner = context.bind(expr.local, item)
                return self.absence(expr.items, item, context) or self.failure(expr.body, inner)
            case typed.Filter():  # of groups, none of which may have held it to begin with
                reason = self.absence(expr.items, item, context)
                return reason or self._not_among(expr, item, context)
            case typed.Apply() if expr.primitive is FROM_TO:
                ends = [
                    self.inquiry.text(self.inquiry.seen(end, context)) for end in expr.arguments
                ]
                if value in self.inquiry.known(expr, context):
                    return None
                return self.reason(
                    say("It must be from {ends} to {other_ends}.", ends[0], ends[1]), expr, context
                )
            case typed.Join() if is_a_piece:
                return self._absence_from_all([(part, context) for part in expr.lists], item)
            case typed.FlatMap() if isinstance(expr.body, typed.Contents):
                shape, values = expr.local.type.shape, self.inquiry.known(expr.items, context)
                each = [context.bind(expr.local, self.inquiry.given(v, shape)) for v in values]
                return self._absence_from_all([(expr.body, inner) for inner in each], item)
            case typed.Apply() if expr.primitive is WITHOUT and is_flat:
                if reason := self.absence(expr.arguments[0], item, context):
                    return reason
                if value not in self.inquiry.known(expr.arguments[1], context):
                    return None
                facts = say("The rules leave out {arguments}.", self.phrase(expr.arguments[1]))
                return self.reason(facts, expr, context)
        # A function may be made of other expressions, which would mean nothing to its user.
        is_called = expr.written and expr.written.tree.kind == "call"
        is_a_function = is_called and not isinstance(expr, typed.TermCall)
        if not is_a_function and (inner_part := self._one_step_in(expr, context)):
            return self.absence(inner_part[0], item, inner_part[1])
        if is_a_piece and not self.may_draw_on(expr, self.state.at[value]):
            return ELSEWHERE
        return self._not_among(expr, item, context)

    def _absence_from_all(self, parts: list[tuple[Expr, Context]], item: Bound) -> Reason | None:
        found = [self.absence(part, item, context) for part, context in parts]
        if None in found:
            return None
        return next((reason for reason in reversed(found) if reason is not ELSEWHERE), ELSEWHERE)

    def _not_among(self, expr: Expr, item: Bound, context: Context) -> Reason | None:
        inquiry, at = self.inquiry, self.state.at
        items = pieces_in(inquiry.known(expr, context), expr.type.shape.depth)
        name = inquiry.text(item.seen)
        if item.seen.shape.kind == "piece":
            in_sight = [piece for piece in items if inquiry.sees(piece)]
            if not (_zones_named(expr) or at[item.seen.value] in [at[p] for p in in_sight]):
                return ELSEWHERE
            if not inquiry.sees(item.seen.value):
                name = "it"
                if len(in_sight) < len(items):  # it may be one that is only named
                    raise Unknown(expr)
        if item.seen.value in items:
            return None
        seen, listed = inquiry.seen(expr, context), self.phrase(expr)
        facts = say(
            "{it} is not among {list}" if seen.shape.depth else "{it} is not {other}",
            capital(name),
            listed,
        )
        is_short = seen.shape.depth < 2 and len(items) < 9
        return self.reason(
            f"{facts} ({inquiry.text(seen)})." if is_short else f"{facts}.", expr, context
        )

    def may_draw_on(self, expr: Expr, zone: int) -> bool:
        """Whether it names that zone, or none at all."""
        info = self.state.layout.zones[zone]
        named = _zones_named(expr)
        any_owner = info.owner in (None, self.inquiry.seat) or _has_anothers_term(expr)
        return not named or any(
            node.zone.name == info.name and (any_owner or not _is_the_player(node.owner))
            for node in named
        )


@lru_cache(maxsize=256)
def _zones_named(expr: Expr) -> list[typed.ZoneNamed]:
    return [node for node in walk([expr]) if isinstance(node, typed.ZoneNamed)]


@lru_cache(maxsize=256)
def _has_anothers_term(expr: Expr) -> bool:
    """Inside such a term, 'player' is not the one who asks."""
    calls = (node for node in walk([expr]) if isinstance(node, typed.TermCall))
    given = (argument for call in calls for argument in call.arguments)
    return any(one.type.kind == "player" and not _is_the_player(one) for one in given)


def _is_the_player(owner: Expr | None) -> bool:
    return isinstance(owner, typed.Use) and owner.local.name == "player"


def _outermost_first(expr: Expr) -> Iterator[Expr]:
    pending = [expr]
    for part in pending:
        yield part
        pending += part.parts


def _round(tests: list[_Test], outermost: Context) -> Context:
    """The innermost context whose words cover them all."""
    first = tests[0].context
    shared = tuple(
        words
        for number, words in enumerate(first.of_terms)
        if all(test.context.of_terms[number : number + 1] == (words,) for test in tests)
    )
    is_one_place = all(test.context.about is first.about for test in tests)
    about = first.about if is_one_place else outermost.about
    return Context({**outermost.values, **first.values}, first.of_action, shared, about)
