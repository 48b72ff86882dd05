"""Range analysis: how long a list and how large a number can be, so that checks can be left out.

For example, `count(hand) + 1` is at most one more than there are pieces, so it cannot overflow.
"""

from collections.abc import Iterable

from ..runtime.core import limits
from ..runtime.core.numbers import Number
from ..typed import expressions as typed
from ..typed.expressions import Expr, Local, Term
from ..typed.primitives import DISTINCT, FROM_TO
from ..typed.walk import Definition
from .tables import Tables

_ANY_LENGTH = limits.WAYS


class Bounds:
    def __init__(self, tables: Tables, callees_first: Iterable[Definition]) -> None:
        self.tables = tables
        self._lengths: dict[Local | Term, int] = {}
        self._sizes: dict[Term | str, Number] = {}
        self._unique: set[Local | Term] = set()
        for term in callees_first:
            if isinstance(term, Term):
                self._lengths[term] = self.longest(term.body)
                self._sizes[term] = self.largest(term.body)
                if self.never_repeats(term.body):
                    self._unique.add(term)

    def note(self, local: Local, value: Expr) -> None:
        if value.type.kind == "list":
            self._lengths[local] = self.longest(value)
            if self.never_repeats(value):
                self._unique.add(local)

    def longest(self, expr: Expr) -> int:
        match expr:
            case typed.Constant() if isinstance(expr.value, tuple | range):
                return len(expr.value)
            case typed.Use():
                return self._lengths.get(expr.local, _ANY_LENGTH)
            case typed.TermCall():
                return self._lengths.get(expr.term, _ANY_LENGTH)
            case typed.Contents() | typed.PiecesOf():
                return len(self.tables.faces)
            case typed.Players() | typed.SeatFact() | typed.TurnOrder():
                return self.tables.seats
            case typed.ZoneNamed():
                return expr.zone.count
            case typed.Single():
                return 1
            case typed.Join():
                return sum(map(self.longest, expr.lists))
            case typed.Filter() | typed.Map():
                return self.longest(expr.items)
            case typed.FlatMap() if self._is_one_zone_each(expr):
                return len(self.tables.faces)
            case typed.FlatMap():
                return self.longest(expr.items) * self.longest(expr.body)
            case typed.Present():
                return self.longest(expr.value)
            case typed.Conditional() | typed.Otherwise():
                return max(map(self.longest, expr.parts[-2:]))
            case typed.Bind():
                self.note(expr.local, expr.value)
                return self.longest(expr.body)
            case typed.Apply() if expr.primitive.shortens:
                return self.longest(expr.arguments[0])
        return _ANY_LENGTH

    def _is_one_zone_each(self, expr: typed.FlatMap) -> bool:
        zone = expr.body.zone if isinstance(expr.body, typed.Contents) else None
        owner = zone.owner if isinstance(zone, typed.ZoneNamed) else None
        is_the_item = isinstance(owner, typed.Use) and owner.local is expr.local
        return is_the_item and self.never_repeats(expr.items)

    def never_repeats(self, expr: Expr) -> bool:
        match expr:
            case typed.Use():
                return expr.local in self._unique
            case typed.TermCall():
                return expr.term in self._unique
            case typed.Conditional() | typed.Otherwise():
                return all(map(self.never_repeats, expr.parts[-2:]))
            case typed.Filter():
                return self.never_repeats(expr.items)
            case typed.FlatMap():
                return self._is_one_zone_each(expr)
            case typed.Bind():
                self.note(expr.local, expr.value)
                return self.never_repeats(expr.body)
            case typed.Apply():
                if expr.primitive in (FROM_TO, DISTINCT):
                    return True
                return expr.primitive.never_repeats and self.never_repeats(expr.arguments[0])
        return isinstance(
            expr,
            typed.Contents
            | typed.PiecesOf
            | typed.Players
            | typed.SeatFact
            | typed.TurnOrder
            | typed.ZoneNamed
            | typed.Single,
        )

    def largest(self, expr: Expr) -> Number:
        """How far from 0 a number can be, once it has passed its own check."""
        return min(self.unchecked(expr), limits.NUMBER)

    def unchecked(self, expr: Expr) -> Number:
        match expr:
            case typed.Constant() | typed.OptionValue():
                value = (
                    expr.value
                    if isinstance(expr, typed.Constant)
                    else self.tables.option(expr.name)
                )
                return _size(value)
            case typed.Attribute():
                if expr.name not in self._sizes:
                    table = self.tables.attribute(expr.name, expr.type)
                    self._sizes[expr.name] = max(map(_size, table), default=0)
                return self._sizes[expr.name]
            case typed.TermCall():
                return self._sizes.get(expr.term, limits.NUMBER)
            case typed.Count() | typed.SeatFact():
                return _ANY_LENGTH
            case typed.Conditional() | typed.Otherwise():
                return max(map(self.largest, expr.parts[-2:]))
            case typed.Arithmetic(sign="+" | "-"):
                return self.largest(expr.left) + self.largest(expr.right)
            case typed.Arithmetic(sign="*"):
                return self.largest(expr.left) * self.largest(expr.right)
            case typed.Sum():
                each = (
                    self.largest(expr.items.body)
                    if isinstance(expr.items, typed.Map)
                    else limits.NUMBER
                )
                return each * self.longest(expr.items)
        return limits.NUMBER


def _size(value: object) -> Number:
    return max(value, -value) if isinstance(value, Number) else 0
