"""Warns of conditions that cannot hold, whatever the options and the number of players."""

import math
import operator
from collections.abc import Hashable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple, TypeGuard

from ..game import Game
from ..runtime.core.numbers import exact
from ..source.base.problems import Problems
from ..typed import expressions as typed
from ..typed.expressions import Expr
from ..typed.rules import Rules
from ..typed.span import Span
from ..typed.types import NUMBER
from ..typed.walk import walk
from ..words.text import plain_text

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
        numbers = (int, Fraction)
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
    judge, rules = _Judge(game.rules), game.rules
    # A term is checked for each way that it is used, and is wrong only if it fails in all of them.
    possible: dict[tuple[Span, type], bool] = {}
    conditions: dict[tuple[Span, type], Expr] = {}
    for expr in walk([rules.play, *rules.scoring.expressions]):
        if isinstance(expr, typed.Compare | typed.Equal | typed.In) or _is_and(expr):
            key = (expr.span, type(expr))
            conditions[key] = expr
            possible[key] = possible.get(key, False) or judge.can_hold(expr)
    for (span, kind), holds in possible.items():
        if not holds and game.merged.is_latest(span.within.place):
            hint = judge.why_not(conditions[span, kind])
            problems.warn("never-true", "this condition can never hold", span.place, hint)


def _is_and(node: object) -> TypeGuard[typed.Logic]:
    return isinstance(node, typed.Logic) and node.word == "and"


def _identity(expr: Expr) -> tuple[Any, ...]:
    """The same for expressions that are written alike."""
    fields = [getattr(expr, name) for name in expr.__match_args__[2:]]
    own = [field for field in fields if not isinstance(field, typed.Expression | list)]
    return type(expr), *own, *map(_identity, expr.parts)


def _conjuncts(expr: Expr) -> list[Expr]:
    return [c for part in expr.parts for c in _conjuncts(part)] if _is_and(expr) else [expr]


class _Judge:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.faces = [face for component in rules.components for face in component.faces]
        self.attributes: dict[str, frozenset[Any]] = {}

    def can_hold(self, condition: Expr) -> bool:
        parts = _conjuncts(condition)
        if _is_and(condition) and not all(self._together([part]) for part in parts):
            return True  # the part itself gets the warning
        return self._together(parts)

    def why_not(self, condition: Expr) -> str:
        if _is_and(condition):
            return "Its parts cannot all hold at once. If one of them is enough, write 'or'."
        for subject, _, _ in self._facts(condition):
            if not isinstance(subject, typed.Constant) and (values := self._range(subject).values):
                ordered = sorted(values - {None}, key=lambda v: (isinstance(v, str), v))
                words = ", ".join(map(plain_text, ordered[:24])) + ", …" * (len(ordered) > 24)
                return f"The values that it is tested on can only be: {words}."
        return "Check the numbers and words in it against the pieces and the options."

    def _together(self, parts: list[Expr]) -> bool:
        asserted = {_identity(part) for part in parts}
        if any(
            isinstance(part, typed.Not) and _identity(part.condition) in asserted for part in parts
        ):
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
        if isinstance(part, typed.In) and (members := self._members(part.items)):
            yield part.item, "==", members
        if not isinstance(part, typed.Compare | typed.Equal):
            return
        written = part.sign if isinstance(part, typed.Compare) else "=="
        for subject, sign, other in (
            (part.left, written, part.right),
            (part.right, _MIRRORED[written], part.left),
        ):
            if isinstance(other, typed.Constant) and other.value is not None:
                yield subject, sign, frozenset([other.value]) if sign == "==" else other.value

    def _members(self, items: Expr) -> frozenset[Any] | None:
        if isinstance(items, typed.Join | typed.Single):
            parts = [self._members(part) for part in items.parts]
            return None if None in parts else frozenset().union(*filter(None, parts))
        if isinstance(items, typed.Constant) and items.type.kind in ("number", "word"):
            return frozenset([items.value])
        return None

    def _range(self, expr: Expr) -> _Range:
        words = _Range(frozenset(map(exact, expr.type.choices)))
        match expr:
            case typed.Constant():
                return _Range(frozenset([expr.value]))
            case typed.TermCall() if not expr.term.recursive:
                return self._range(expr.term.body)
            case typed.Attribute() if expr.type == NUMBER:
                if expr.name not in self.attributes:
                    values = (exact(face.attributes.get(expr.name, 0)) for face in self.faces)
                    self.attributes[expr.name] = frozenset(values)
                return _Range(self.attributes[expr.name])
            case typed.Attribute() | typed.OptionValue() if expr.type.kind == "word":
                return words
            case typed.VariableValue() if expr.type.kind == "word":
                return _Range() if any(type(c) is int for c in expr.type.choices) else words
            case typed.OptionValue() if expr.type == NUMBER:
                option = self.rules.options[expr.name]
                low = -math.inf if option.lowest is None else exact(option.lowest)
                high = math.inf if option.highest is None else exact(option.highest)
                return _Range(frozenset(map(exact, option.one_of)) or None, (low, 0), (high, 0))
            case typed.Count(items=typed.Players(one_of_each_team=False)):
                seating = self.rules.seating
                counts = range(seating.fewest, seating.most + 1)
                return _Range(frozenset(max(count, seating.dummies_up_to) for count in counts))
            case typed.Count():
                return _Range(low=(0, 0))
        return _Range()
