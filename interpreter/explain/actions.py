"""Finds what keeps a piece or a value out of an action's moves, or the action out of play."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice
from typing import Any

from ..language.symbols.values import spoken
from ..runtime.core.layout import Shape, pieces_in
from ..typed import expressions as typed
from ..typed.expressions import Expr
from ..typed.primitives import WITHOUT
from ..typed.steps import Action, Pick
from ..words.text import listing, say
from .conditions import ELSEWHERE, Conditions, Reason
from .context import Bound, Context, Inquiry, Unknown, Words

# So many ways to fill the other picks are tried, and so many of their reasons are told.
_TRIED, _TOLD = 40, 3


class Obstacles:
    """`item` is what the player would like to choose, for the pick that is the `target`."""

    def __init__(self, inquiry: Inquiry, conditions: Conditions, action: Action) -> None:
        self.inquiry, self.conditions, self.action = inquiry, conditions, action
        self.catalog, self.state = inquiry.catalog, inquiry.state
        values = {action.player: inquiry.given(inquiry.seat, Shape("player"))}
        definition = self.catalog.actions.get(action.name)
        about = definition.body.scalar("about") if definition else None
        self.context = self._with_words(action, Context(values, about=about))

    def _with_words(self, definition: Action | Pick, context: Context) -> Context:
        if why := self.catalog.whys.get(definition):
            return replace(context, of_action=(*context.of_action, Words(why, context.values)))
        return context

    def of_item(self, item: Bound) -> Reason | None:
        """None if the action has nothing to do with such a thing."""
        kind, found = item.seen.shape.kind, []
        for pick in self.action.picks:
            if pick.local.type.shape.kind == kind and (
                kind != "piece"
                or self.conditions.may_draw_on(pick.source, self.state.at[item.seen.value])
            ):
                found.append(self._first_obstacle(pick, item))
        return next((reason for reason in found if reason is not ELSEWHERE), None)

    def of_action(self) -> Reason:
        return self._first_obstacle(None, None)

    def left_out(self) -> Iterator[Bound]:
        """The numbers, words and players that its first pick starts from, before any test."""
        for pick in self.action.picks[:1]:
            shape, source = pick.local.type.shape, _unfiltered(pick.source)
            if shape.kind in ("number", "word", "player") and not shape.depth:
                try:
                    values = self.inquiry.known(source, self.context)
                except Unknown:
                    return
                yield from (self.inquiry.given(value, shape) for value in values[:_TRIED])

    def _first_obstacle(self, target: Pick | None, item: Bound | None) -> Reason:
        action, conditions = self.action, self.conditions
        try:
            if target and item and target.source.free <= {action.player}:
                context = self._for_pick(target, self.context, item)
                if reason := conditions.absence(target.source, item, context):
                    return reason
            if action.when and (reason := conditions.failure(action.when, self.context)):
                return reason
            if action.last_resort and self._has_other_moves():
                facts = "It is allowed only when nothing else is."
                place = action.span.place
                return Reason(self.inquiry.authors_words(self.context), facts, place)
            found = self._search(action.picks, self.context, target, item)
            return _together(list(islice(found, _TRIED)), action)
        except Unknown as unknown:
            # It may not be this part that fails, so only the words for the whole action fit.
            facts = "The exact reason rests on something hidden from you."
            return conditions.reason(facts, unknown.expr, self.context)

    def _has_other_moves(self) -> bool:
        usual = {a.name for a in self.state.decision.actions if not (a.last_resort or a.is_pass)}
        return any(move.action in usual for move in self.state.legal)

    def _for_pick(self, pick: Pick, context: Context, item: Bound | None) -> Context:
        """Its `why` may name the very thing that is asked about."""
        if item and item.seen.shape == pick.local.type.shape:
            context = context.bind(pick.local, item)
        return self._with_words(pick, context)

    def _search(
        self, picks: Sequence[Pick], context: Context, target: Pick | None, item: Bound | None
    ) -> Iterator[tuple[int, Reason]]:
        """For each way to fill the picks, how many are left when it fails, and why it does."""
        if not picks:
            return
        pick, wanted = picks[0], item if picks[0] is target else None
        allowed, reason = self._choices(pick, context, wanted)
        if pick.if_any and not (allowed or wanted):
            shape = pick.local.type.shape
            allowed = [self.inquiry.given(() if shape.depth else None, shape)]
        if not allowed:
            earlier = [context.values[p.local].seen for p in self.action.picks[: -len(picks)]]
            named = [
                self.inquiry.text(seen) for seen in earlier if not (item and seen is item.seen)
            ]
            if named and reason is not ELSEWHERE:
                reason = reason._replace(
                    facts=say("With {named}: {facts}", listing(named), reason.facts)
                )
            yield len(picks), reason
        for choice in allowed:
            yield from self._search(picks[1:], context.bind(pick.local, choice), target, item)

    def _choices(
        self, pick: Pick, outer: Context, item: Bound | None
    ) -> tuple[list[Bound], Reason]:
        """Those that hold the item, if one is given; and the reason, for when there are none."""
        conditions, inquiry, shape = self.conditions, self.inquiry, pick.local.type.shape
        context = self._for_pick(pick, outer, item)
        if item and (reason := conditions.absence(pick.source, item, context)):
            return [], reason
        name = spoken(pick.local.name)
        reason = conditions.reason(say("There is no {name} to choose.", name), pick.source, context)
        if item and item.seen.shape == shape:
            choices = [item]
        else:
            values = self._ways(pick, context, item)
            choices = [inquiry.given(value, shape) for value in islice(values, _TRIED)]
        if pick.count and not choices:
            counts = inquiry.text(inquiry.seen(pick.count, context))
            reason = conditions.reason(
                say("The number to choose must be {counts}.", counts), pick.count, context
            )
        elif not (choices or item):
            reason = reason._replace(words=self._words_for_all(pick, context) or reason.words)
        allowed = []
        for choice in choices:
            inner = self._for_pick(pick, outer, choice)
            if pick.where and (failure := conditions.failure(pick.where, inner)):
                reason = failure
            else:
                allowed.append(choice)
        return allowed, reason

    def _words_for_all(self, pick: Pick, context: Context) -> str:
        """The author's, if the same ones rule out all that the pick starts from."""
        source = _unfiltered(pick.source)
        if source.type.shape.depth != 1:
            return ""
        values = self.inquiry.known(source, context)[:_TRIED]
        items = (self.inquiry.given(value, source.type.element.shape) for value in values)
        reasons = (self.conditions.absence(pick.source, item, context) for item in items)
        words = {reason.words for reason in reasons if reason}
        return words.pop() if len(words) == 1 else ""

    def _ways(self, pick: Pick, context: Context, item: Bound | None) -> Iterator[Any]:
        values = self.inquiry.known(pick.source, context)
        if not pick.count:
            depth = pick.local.type.shape.depth
            yield from (v for v in values if not item or item.seen.value in pieces_in(v, depth))
            return
        first = (item.seen.value,) if item else ()
        rest = [value for value in values if value not in first]
        for count in self.inquiry.known(pick.count, context):
            if len(first) <= count <= len(values):
                yield from (first + more for more in combinations(rest, int(count) - len(first)))


def _unfiltered(source: Expr) -> Expr:
    if isinstance(source, typed.Filter):
        return _unfiltered(source.items)
    is_except = isinstance(source, typed.Apply) and source.primitive is WITHOUT
    return _unfiltered(source.parts[0]) if is_except else source


def _together(found: list[tuple[int, Reason]], action: Action) -> Reason:
    """Those that came nearest to being a move say the most."""
    if not found:
        return Reason("", "No way to fill its picks was found with that.", action.span.place)
    fewest = min(left for left, _ in found)
    reasons = [reason for left, reason in found if left == fewest and reason is not ELSEWHERE]
    if not reasons:
        return ELSEWHERE
    facts = list(dict.fromkeys(reason.facts for reason in reasons))
    told = " ".join(facts[:_TOLD]) + " And so on." * (len(facts) > _TOLD)
    by_rule = {reason.place: reason.words for reason in reversed(reasons) if reason.words}
    words = list(dict.fromkeys(reversed(by_rule.values())))
    return Reason(" ".join(words[:_TOLD]), told, reasons[0].place)
