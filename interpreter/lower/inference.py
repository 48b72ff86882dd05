"""A data-flow analysis: which values may be nothing, may be fractions, or may rest on a secret.

A local, a variable or a term has the *traits* of everything that is ever given to it. So if a game
only ever adds whole numbers to `pot`, sums with it need no code for fractions.
"""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, assert_never

from ..typed import expressions as typed
from ..typed import steps
from ..typed.declarations import Variable
from ..typed.expressions import Expr, Local
from ..typed.types import Type
from ..typed.walk import Definition, Node
from .reads import hides_pieces, reads_of
from .tables import Tables

# HOLES is for a list that may have nothing among its items. A list itself is never nothing.
NOTHING, HOLES, FRACTION, SECRET = 1, 2, 4, 8
_EVERYTHING = NOTHING | HOLES | FRACTION | SECRET
# A longer chain of assignments than real games have is not followed, so that this stays linear.
_PASSES = 12
_POINTS = "points"


def traits_of_value(value: Any) -> int:
    if isinstance(value, tuple | list | range):
        return in_list(_any(map(traits_of_value, value))) if type(value) is not range else 0
    return NOTHING if value is None else FRACTION if isinstance(value, Fraction) else 0


def in_list(traits: int) -> int:
    return traits & ~NOTHING | (HOLES if traits & NOTHING else 0)


def of_item(traits: int) -> int:
    return traits | (NOTHING if traits & HOLES else 0)


def _any(traits: Iterable[int]) -> int:
    found = 0
    for more in traits:
        found |= more
    return found


def _fitted(traits: int, kind: Type) -> int:
    shape = kind.shape
    traits &= ~NOTHING if shape.depth else ~HOLES
    return traits if shape.kind in ("number", "word", "nothing") else traits & ~FRACTION


class Traits:
    """The result of the analysis: a bit mask of traits for each local, variable and expression."""

    def __init__(
        self, tables: Tables, definitions: dict[Definition, list[Node]], roots: list[Expr]
    ) -> None:
        self.tables, self.rules = tables, tables.rules
        self._given: defaultdict[object, int] = defaultdict(int)
        self._known: dict[Expr, int] = {}
        self._least = 0
        self._changed = True
        for _ in range(_PASSES):
            if not self._changed:
                return
            self._changed, self._known = False, {}
            self._pass(definitions, roots)
        if self._changed:
            self._least, self._known = _EVERYTHING, {}

    def _pass(self, definitions: dict[Definition, list[Node]], roots: list[Expr]) -> None:
        for variable, start in self.rules.variables.items():
            self._give(variable, self.of(start) | traits_of_value(variable.faces) & FRACTION)
        self._give(_POINTS, _any(map(self.of, self.rules.scoring.worths)) & (FRACTION | SECRET))
        for root in roots:
            self.of(root)
        for definition, nodes in definitions.items():
            if isinstance(definition, typed.Term):
                self._give(definition, self.of(definition.body))
            elif isinstance(definition, steps.Action):
                for pick in definition.picks:
                    self._pick(pick, definition.secret)
            for node in nodes:
                self._step(node)

    def _give(self, holder: object, traits: int) -> None:
        if traits & ~self._given[holder]:
            self._given[holder] |= traits
            self._changed = True

    def _store(self, local: Local | None, traits: int) -> None:
        """A stored piece always has a secret: it may be known now, and be shuffled in later."""
        if local:
            self._give(local, traits | (SECRET if local.type.shape.kind == "piece" else 0))

    def _pick(self, pick: steps.Pick, secret: bool) -> None:
        traits = of_item(self.of(pick.source)) & ~SECRET
        self._store(
            pick.local, traits | (NOTHING if pick.if_any else 0) | (SECRET if secret else 0)
        )

    def _step(self, node: Node) -> None:
        match node:
            case steps.Let():
                self._store(node.local, self.of(node.value) & ~(SECRET if node.openly else 0))
            case steps.Assign():
                hidden = node.target.variable.is_hidden or not node.openly
                self._give(node.target.variable, self.of(node.value) & ~(0 if hidden else SECRET))
            case steps.For():
                self._store(node.local, of_item(self.of(node.items)))
            case steps.Run():
                for parameter, argument in zip(
                    node.procedure.parameters, node.arguments, strict=True
                ):
                    self._store(parameter, self.of(argument))
                if node.player:
                    self._store(node.procedure.player, self.of(node.player))
            case steps.Perform():
                fractions = _any(map(self.of, node.arguments)) & FRACTION
                self._store(node.result, fractions | (0 if node.operation.gives_openly else SECRET))
                if node.operation.awards_points:
                    self._give(_POINTS, self.of(node.arguments[0]) & FRACTION)
            case typed.TermCall() | typed.Bind() | typed.Filter() | typed.Map() | typed.FlatMap():
                self.of(node)  # which gives traits to the names that it brings in

    @property
    def of_points(self) -> int:
        return self._held(_POINTS) & (FRACTION | SECRET)

    def _held(self, holder: object) -> int:
        return self._given.get(holder, 0) | self._least

    def of_local(self, local: Local) -> int:
        return _fitted(self._held(local), local.type)

    def of_variable(self, variable: Variable) -> int:
        secret = variable.is_hidden or variable.type.shape.kind == "piece"
        return self._held(variable) | (SECRET if secret else 0)

    def of(self, expr: Expr) -> int:
        if (traits := self._known.get(expr)) is None:
            traits = self._known[expr] = _fitted(self._work_out(expr), expr.type)
        return traits

    def _bind(self, local: Local | None, traits: int) -> None:
        """Inside an expression a secret goes with the whole, not with the name."""
        if local:
            self._give(local, traits & ~SECRET)

    def _work_out(self, expr: Expr) -> int:
        of = self.of
        match expr:
            case typed.Bind():
                self._bind(expr.local, of(expr.value))
                return of(expr.body) | of(expr.value) & SECRET
            case typed.Filter() | typed.Map() | typed.FlatMap():
                self._bind(expr.local, of_item(of(expr.items)))
                result = (
                    of(expr.items) if isinstance(expr, typed.Filter) else in_list(of(expr.body))
                )
                return result | (of(expr.items) | of(expr.body)) & SECRET
            case typed.Count() | typed.Exists() if isinstance(expr.items, typed.Contents):
                return of(expr.items.zone) & SECRET
        parts = _any(map(of, expr.parts))
        return parts & SECRET | self._own(expr, parts)

    def _own(self, expr: Expr, parts: int) -> int:
        of, tables = self.of, self.tables
        match expr:
            case typed.Constant():
                return traits_of_value(expr.value)
            case typed.OptionValue():
                return traits_of_value(tables.option(expr.name))
            case typed.Use():
                return self._held(expr.local)
            case typed.VariableValue():
                return self.of_variable(expr.variable)
            case typed.Contents():
                return SECRET if hides_pieces(self.rules, expr) else 0
            case typed.Attribute():
                return of_item(self._of_table(expr.name, tables.attribute(expr.name, expr.type)))
            case typed.SeatFact():
                return of_item(traits_of_value(tables.seating(expr.fact))) * (
                    expr.fact == "partner"
                )
            case typed.ZoneOf():
                # Of a piece that is taken from an open zone, all can see where it is.
                named = expr.piece.free or reads_of(self.rules, [expr.piece]).names_pieces
                return SECRET if named else 0
            case typed.ZoneFact():
                return NOTHING if expr.fact == "owner" else 0
            case typed.Score():
                return self.of_points
            case typed.Arithmetic():
                return FRACTION if expr.sign == "/" else parts & FRACTION
            case typed.Conditional():
                return of(expr.then) | of(expr.otherwise)
            case typed.Otherwise():
                return of(expr.first) & ~NOTHING | of(expr.second)
            case typed.Present():
                return parts if expr.unless_alone else parts & FRACTION
            case typed.Single() | typed.Sum():
                return parts & FRACTION
            case typed.Join():
                return parts
            case typed.Apply():
                given = of_item(parts & (HOLES | FRACTION))
                given &= ~FRACTION if expr.primitive.gives_whole else _EVERYTHING
                return given | (NOTHING if expr.primitive.may_give_nothing else 0)
            case typed.TermCall():
                for parameter, argument in zip(expr.term.parameters, expr.arguments, strict=True):
                    self._bind(parameter, of(argument))
                if expr.player:
                    self._bind(expr.term.player, of(expr.player))
                return self._held(expr.term)
            case (
                typed.SlotOf()
                | typed.ZoneNamed()
                | typed.PiecesOf()
                | typed.Players()
                | typed.Neighbour()
                | typed.TurnOrder()
                | typed.Compare()
                | typed.Equal()
                | typed.In()
                | typed.Not()
                | typed.Logic()
                | typed.Count()
                | typed.Exists()
                | typed.Bind()
                | typed.Filter()
                | typed.Map()
                | typed.FlatMap()
            ):
                return 0
            case _:
                assert_never(expr)

    def _of_table(self, name: str, table: list[Any]) -> int:
        if ("attribute", name) not in self._given:
            self._given["attribute", name] = traits_of_value(table)
        return self._given["attribute", name]
