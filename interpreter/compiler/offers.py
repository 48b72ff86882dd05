"""Compiles the listing of legal moves, and the reading of a move's picks."""

import ast
from itertools import chain
from typing import Any

from ..language.model import Expr, Local, Offer, Pick
from ..runtime import faults, functions
from ..runtime.layout import Shape
from ..runtime.moves import Form, move_table
from . import cost
from .expressions import Expressions
from .tables import shape_of


def _shape(pick: Pick) -> Shape:
    shape = shape_of(pick.local.type)
    return Shape("place", shape.depth) if pick.by_place else shape


def _parts(pick: Pick) -> list[Expr]:
    return [part for part in (pick.source, pick.count, pick.where) if part]


def _never_repeats(expr: Expr, unique: tuple[Local, ...] = ()) -> bool:
    if expr.op in ("if", "otherwise"):
        return all(_never_repeats(branch, unique) for branch in expr.args[-2:])
    if expr.op == "filter" or (
        expr.op == "call" and expr.value in ("without", "sums", "sets", "runs")
    ):
        return _never_repeats(expr.args[0], unique)
    if expr.op == "bind":
        value, body = expr.args
        return _never_repeats(
            body, (*unique, expr.value) if _never_repeats(value, unique) else unique
        )
    if expr.op == "local":
        return expr.value in unique
    if expr.op == "call":
        return expr.value in ("numbers", "distinct", "single")
    return expr.op in ("contents", "players", "seating", "component", "zone")


class Offers:
    def __init__(self, expressions: Expressions) -> None:
        self.expr, self.code, self.tables = expressions, expressions.code, expressions.tables
        self.locals = expressions.locals
        self.forms: list[Form] = []
        self._tables: dict[tuple[Any, ...], Any] = {}
        twins = self.tables.layout.twins
        self._later_twins = frozenset(piece for piece, twin in enumerate(twins) if piece != twin)

    def _table(self, offer: Offer) -> Any:
        picks = {pick.local.name: _shape(pick) for pick in offer.picks}
        key = (offer.name, *picks.values())
        if key not in self._tables:
            self.forms.append(
                Form(
                    self.tables.layout, offer.name, picks, offer.label, offer.labelled, offer.secret
                )
            )
            self._tables[key] = move_table(self.forms[-1])
        return self._tables[key]

    def legal_moves(self, offers: list[Offer], player: Local) -> ast.expr:
        code = self.code
        offers = [
            offer
            for offer in offers
            if not offer.when or self.expr.fixed.truth(offer.when) is not False
        ]
        if len(offers) == 1 and len(offers[0].picks) == 1 and not offers[0].when:
            choices = self._choices(offers[0].picks[0], player)
            moves = code.temporary(code.expr("[]"))
            self._add(moves, code.value(self._table(offers[0])), choices)
            return code.temporary(code.expr("tuple(_0)", moves))
        moves = code.temporary(code.expr("[]"))
        for offer in offers:
            if not offer.last_resort:
                self._add_offer(offer, player, moves)
        if resorts := [offer for offer in offers if offer.last_resort]:
            with code.block("if not _0:", moves):
                for offer in resorts:
                    self._add_offer(offer, player, moves)
        return code.temporary(code.expr("tuple(_0)", moves))

    def _add(self, moves: ast.expr, table: ast.expr, choices: ast.expr) -> None:
        choice = self.code.name(self.code.fresh("t"))
        with self.code.block("for _0 in _1:", choice, choices):
            self.code.emit("_0.append(_1[_2])", moves, table, choice)

    def _add_offer(self, offer: Offer, player: Local, moves: ast.expr) -> None:
        code = self.code
        with code.block("if _0:", self.expr(offer.when) if offer.when else True):
            table = code.value(self._table(offer))
            if not offer.picks:
                code.emit("_0.append(_1)", moves, table)
                return
            earlier = {pick.local for pick in offer.picks[:-1]}
            last = offer.picks[-1]
            # The last pick's choices are listed once if no earlier pick affects them.
            same = not any(part.free & earlier for part in _parts(last))
            self._add_picks(
                offer.picks, player, moves, table, self._choices(last, player) if same else None
            )

    def _add_picks(
        self,
        picks: list[Pick],
        player: Local,
        moves: ast.expr,
        table: ast.expr,
        last: ast.expr | None,
    ) -> None:
        code, pick = self.code, picks[0]
        if len(picks) == 1:
            self._add(moves, table, last or self._choices(pick, player))
            with (
                code.blaming(pick.source.span),
                code.block("if len(_0) > _1:", moves, faults.MOVES),
            ):
                code.emit("raise _0()", faults.too_many_moves)
            return
        choices, choice = self._choices(pick, player), code.name(code.fresh("t"))
        with code.blaming(pick.source.span):
            each = sum(cost.expression_cost(part) for part in _parts(picks[1]))
            self.expr.charge(code.expr("len(_0) * _1", choices, each))
        with code.block("for _0 in _1:", choice, choices):
            code.emit("_0 = _1", self.locals.declare(pick.local), self._picked(pick, choice))
            self._add_picks(
                picks[1:], player, moves, code.temporary(code.expr("_0[_1]", table, choice)), last
            )

    def _choices(self, pick: Pick, player: Local) -> ast.expr:
        code, shape = self.code, shape_of(pick.local.type)
        with code.blaming(pick.source.span):
            choices = self.expr(pick.source)
            if not _never_repeats(pick.source):
                choices = code.call(functions.distinct, self.expr.paid_for(pick.source, choices))
            if pick.count:
                choices = code.expr(
                    "_0(s, _1, _2)", functions.subsets, choices, self.expr(pick.count)
                )
            choices = code.simple(choices)
            if pick.where:
                choices = self._allowed(pick, pick.where, choices)
            if pick.by_place:
                template = "[_0(s, pieces) for pieces in _1]" if shape.depth else "_0(s, _1)"
                choices = code.temporary(code.expr(template, functions.places, choices))
            elif shape.kind == "piece" and self._later_twins:
                unlike = functions.unlike_sets if shape.depth else functions.unlike_pieces
                choices = code.temporary(choices)
                flat = code.expr("_0(*_1)", chain, choices) if shape.depth else choices
                # A dummy picks blindly, so for it two identical pieces are two chances.
                with code.block(
                    "if len(_0) > 1 and not _1.isdisjoint(_2) and _3 < _4:",
                    choices,
                    self._later_twins,
                    flat,
                    self.locals.read(player),
                    self.tables.layout.players,
                ):
                    code.emit("_0 = _1(s, _0)", choices, unlike)
            if pick.if_any:
                choices = code.temporary(
                    code.expr("_0 or _1", choices, ((),) if shape.depth else (None,))
                )
            return choices

    def _allowed(self, pick: Pick, condition: Expr, choices: ast.expr) -> ast.expr:
        code = self.code
        self.expr.charge(code.expr("len(_0) * _1", choices, condition.size))
        allowed, choice = code.temporary(code.expr("[]")), self.locals.declare(pick.local)
        with (
            code.block("for _0 in _1:", choice, choices),
            code.block("if _0:", self.expr(condition)),
        ):
            code.emit("_0.append(_1)", allowed, choice)
        return allowed

    def _picked(self, pick: Pick, choice: ast.expr) -> ast.expr:
        if not pick.by_place:
            return choice
        if pick.local.type.kind == "list":
            return self.code.expr("_0(s, _1)", functions.at_places, choice)
        return self.code.expr("_0 and z[_0[0]][_0[1]]", choice)

    def read_picks(self, offer: Offer, move: ast.expr) -> None:
        for index, pick in enumerate(offer.picks, 1):
            self.locals.assign(
                pick.local, self._picked(pick, self.code.expr("_0[_1]", move, index))
            )
