"""Warns of conditions that cannot hold, whatever the options and the number of players."""

import math
import operator
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from ..game import Game
from ..language.model import Expr, Local, Rules, own_expressions, walk_steps
from ..language.syntax import Span
from ..language.types import NUMBER
from ..source.problems import Problems

_SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "=="}


class _Range(NamedTuple):
    """All that a value could be: one of `values` if those are known, and between the bounds."""

    values: frozenset[Any] | None = None
    # A bound is a number and a nudge, so that (5, 1) is anything above 5.
    low: tuple[float, int] = (-math.inf, 0)
    high: tuple[float, int] = (math.inf, 0)

    @property
    def empty(self) -> bool:
        return self.low > self.high or self.values == frozenset()

    def among(self, wanted: frozenset[Any]) -> "_Range":
        numbers = (int, float)
        fits = {v for v in wanted if type(v) not in numbers or self.low <= (v, 0) <= self.high}
        return self._replace(values=frozenset(fits) if self.values is None else self.values & fits)

    def bounded(self, sign: str, limit: float) -> "_Range":
        if self.values is not None:
            kept = (v for v in self.values if v is not None and _SIGNS[sign](v, limit))
            return self._replace(values=frozenset(kept))
        if sign[0] == "<":
            return self._replace(high=min(self.high, (limit, -(sign == "<"))))
        return self._replace(low=max(self.low, (limit, int(sign == ">"))))


def check_conditions(game: Game, problems: Problems) -> None:
    judge, merged = _Judge(game.rules), game.merged
    # A term is written out at each use, and it is wrong only if it fails at all of them.
    possible: dict[tuple[Span, str], bool] = {}
    for expr in _conditions(game.rules):
        key = (expr.span, expr.op)
        possible[key] = possible.get(key, False) or judge.can_hold(expr)
    for (span, _), holds in possible.items():
        place = span.scalar.place
        own = place.source in (merged.variant_sources or merged.own_sources)
        if own and not holds:
            hint = "Check the numbers and words in it against the pieces and the options."
            problems.warn("never-true", "this condition can never hold", span.place, hint)


def _conditions(rules: Rules) -> Iterator[Expr]:
    roots = [expr for step in walk_steps(rules.play) for expr in own_expressions(step)]
    roots += [source.worth for source in rules.scoring.sources if source.worth]
    for root in (*roots, *rules.scoring.tie_breaks):
        yield from (expr for expr in root.walk() if expr.op in ("compare", "in", "and"))


def _identity(expr: Expr) -> Hashable:
    fixed = id(expr.value) if isinstance(expr.value, Local) else expr.value
    return expr.op, fixed, tuple(map(_identity, expr.args))


def _conjuncts(expr: Expr) -> list[Expr]:
    return [c for arg in expr.args for c in _conjuncts(arg)] if expr.op == "and" else [expr]


class _Judge:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.faces = [face for component in rules.components for face in component.faces]
        self.attributes: dict[str, frozenset[Any]] = {}

    def can_hold(self, condition: Expr) -> bool:
        parts = _conjuncts(condition)
        if condition.op == "and" and not all(self._together([part]) for part in parts):
            return True  # the part itself gets the warning
        return self._together(parts)

    def _together(self, parts: list[Expr]) -> bool:
        asserted = {_identity(part) for part in parts}
        if any(part.op == "not" and _identity(part.args[0]) in asserted for part in parts):
            return False
        known: dict[Hashable, _Range] = {}
        for subject, sign, other in (fact for part in parts for fact in self._facts(part)):
            before = known.get(_identity(subject)) or self._range(subject)
            after = before.among(other) if sign == "==" else before.bounded(sign, other)
            if after.empty:
                return False
            known[_identity(subject)] = after
        return True

    def _facts(self, part: Expr) -> Iterator[tuple[Expr, str, Any]]:
        if part.op == "in" and (members := self._members(part.args[1])):
            yield part.args[0], "==", members
        if part.op != "compare":
            return
        left, right = part.args
        for subject, sign, other in (
            (left, part.value, right),
            (right, _MIRRORED[part.value], left),
        ):
            if other.op == "constant" and other.value is not None:
                yield subject, sign, frozenset([other.value]) if sign == "==" else other.value

    def _members(self, items: Expr) -> frozenset[Any] | None:
        if items.op == "call" and items.value in ("join", "single"):
            parts = [self._members(arg) for arg in items.args]
            return None if None in parts else frozenset().union(*filter(None, parts))
        single = items.op == "constant" and items.type.kind in ("number", "word")
        return frozenset([items.value]) if single else None

    def _range(self, expr: Expr) -> _Range:
        if expr.op == "constant":
            return _Range(frozenset([expr.value]))
        if expr.op == "attribute" and expr.type == NUMBER:
            if expr.value not in self.attributes:
                values = (face.attributes.get(expr.value, 0) for face in self.faces)
                self.attributes[expr.value] = frozenset(values)
            return _Range(self.attributes[expr.value])
        if expr.op in ("attribute", "option") and expr.type.kind == "word":
            return _Range(expr.type.choices)
        if (
            expr.op == "variable"
            and expr.type.kind == "word"
            and not any(type(choice) is int for choice in expr.type.choices)
        ):
            return _Range(expr.type.choices)
        if expr.op == "option" and expr.type == NUMBER:
            option = self.rules.options[expr.value]
            low = -math.inf if option.lowest is None else option.lowest
            high = math.inf if option.highest is None else option.highest
            return _Range(frozenset(option.one_of) or None, (low, 0), (high, 0))
        if expr.op == "count" and expr.args[0].op == "players":
            seating = self.rules.seating
            counts = range(seating.fewest, seating.most + 1)
            return _Range(frozenset(max(count, seating.dummies_up_to) for count in counts))
        return _Range(low=(0, 0)) if expr.op == "count" else _Range()
