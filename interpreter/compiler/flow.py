"""Compiles steps to a state machine: one Python function for each stretch between decisions.

A function returns the next function, or None once a player must decide or the game is over.
"""

import ast
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from ..language.model import (
    Ask,
    Assign,
    Block,
    Effect,
    Exit,
    For,
    If,
    Label,
    Let,
    Local,
    Offer,
    Say,
    Shown,
    Step,
    Unseal,
    While,
    inner_steps,
)
from ..language.syntax import Span
from ..language.types import UNKNOWN, list_of
from ..runtime import effects
from ..runtime.machine import refuel
from . import cost
from .code import Function
from .effects import Effects
from .expressions import Expressions
from .offers import Offers
from .tables import shape_of
from .telling import Telling


class Flow:
    def __init__(self, expressions: Expressions) -> None:
        self.expr, self.code, self.tables = expressions, expressions.code, expressions.tables
        self.locals = expressions.locals
        self.telling = Telling(expressions)
        self.effects, self.offers = Effects(expressions), Offers(expressions)
        # Each function that takes a move, the one that lists its moves, and the loops round it.
        self.decisions: list[tuple[Function, Function, tuple[Span, ...]]] = []
        self._open_loops: list[Span] = []
        self._exits: dict[Label, Function] = {}
        self._splits: Callable[[Step], bool] = cache(self._needs_new_function)

    def _needs_new_function(self, step: Step) -> bool:
        if isinstance(step, Ask) or (isinstance(step, Block) and step.label.used):
            return True
        return any(map(self._splits, inner_steps(step)))

    def game(self, steps: list[Step]) -> Function:
        start = self.code.function()
        self.code.go_to(start)
        self.steps(steps)
        self.code.emit("s.over = True")
        self.code.emit("s.actor = None")
        self.code.emit("s.legal = ()")
        self.code.emit("return")
        return start

    def steps(self, steps: list[Step]) -> None:
        for step in steps:
            with self.code.blaming(step.span):
                self._step(step)

    def _step(self, step: Step) -> None:
        match step:
            case Let():
                if step.local.name != "player":  # whose turn it is, is no secret
                    self.telling.name(step.local, step.value)
                self.locals.assign(step.local, self.expr.lasting(step.value))
            case Assign():
                self.effects.assign(step)
            case Effect():
                self.effects.effect(step)
            case Say():
                self.telling.say(step)
            case Shown():
                self.telling.show(step.value)
            case If():
                self._if(step)
            case While():
                self._while(step)
            case For():
                self._for(step)
            case Block():
                self._block(step)
            case Exit():
                self._jump(self._exits[step.label])
            case Ask():
                self._ask(step)
            case Unseal():
                self._unseal(step)

    def _jump(self, function: Function) -> None:
        self.code.emit("return _0", self.code.name(function.name))

    def _continue_in(self, function: Function) -> None:
        self._jump(function)
        self.code.go_to(function)

    def _branches(self, branches: list[tuple[list[ast.stmt], Callable[[], None]]]) -> None:
        """Fill each statement list, then carry on after whichever of them ran."""
        code, start, ends = self.code, self.code.here, []
        for statements, fill in branches:
            code.here = replace(start, statements=statements)
            fill()
            ends.append(code.here)
        code.here = start
        if any(end.function is not start.function for end in ends):
            join = code.function()
            for code.here in ends:
                self._jump(join)
            code.go_to(join)

    def _if(self, step: If) -> None:
        if (settled := self.expr.fixed.truth(step.condition)) is not None:
            self.steps(step.then if settled else step.otherwise)
            return
        choice = self.code.emit("if _0:", self.expr(step.condition))
        self._branches(
            [
                (choice.body, lambda: self.steps(step.then)),
                (choice.orelse, lambda: self.steps(step.otherwise)),
            ]
        )

    def _block(self, step: Block) -> None:
        if step.label.used:
            self._exits[step.label] = self.code.function()
        self.steps(step.body)
        if step.label.used:
            self._continue_in(self._exits[step.label])

    def _pay_for_pass(self, step: While | For) -> None:
        """A loop that always asks for a move cannot run away, so it goes free."""
        if _always_asks(step.body) and self.tables.layout.players == self.tables.seats:
            return
        if isinstance(step, For):
            self.expr.charge(cost.steps_cost(step.body) // (4 if self._splits(step) else 1))
            return
        self.code.emit("s.fuel -= _0", min(cost.steps_cost([step]), 5_000))
        with self.code.block("if s.fuel < 0:"):
            self.code.emit("_0(s)", refuel)

    def _loop(
        self, step: While | For, going_on: Callable[[], ast.expr], begin: Callable[[], None]
    ) -> None:
        """A loop with a decision inside, which must be able to stop and resume."""
        code = self.code
        head, after = code.function(), code.function()
        self._continue_in(head)
        with code.block("if not _0:", going_on()):
            self._jump(after)
        begin()
        self._pay_for_pass(step)
        self.steps(step.body)
        self._jump(head)
        code.go_to(after)

    def _while(self, step: While) -> None:
        if self._splits(step):
            self._open_loops.append(step.span)
            self.effects.note_reached(self._open_loops[-1])
            self._loop(step, lambda: self.expr(step.condition), lambda: None)
            self._open_loops.pop()
            return
        with self.code.block("while True:"):
            with self.code.block("if not _0:", self.expr(step.condition)):
                self.code.emit("break")
            self._pay_for_pass(step)
            self.steps(step.body)

    def _for(self, step: For) -> None:
        if step.items.op != "turn_order":
            self.telling.name(step.local, step.items)
        code, items = self.code, self.expr.lasting(step.items)
        if not self._splits(step):
            items = self.expr.paid_for(step.items, items, cost.steps_cost(step.body))
            with code.block("for _0 in _1:", self.locals.declare(step.local), items):
                self.steps(step.body)
            return
        sequence, position = self.tables.new_slot(shape_of(step.items.type)), self.tables.new_slot()
        code.emit("v[_0] = _1", sequence, items)
        code.emit("v[_0] = 0", position)
        index = code.name(code.fresh("t"))

        def going_on() -> ast.expr:
            code.emit("_0 = v[_1]", index, position)
            return code.expr("_0 < len(v[_1])", index, sequence)

        def begin() -> None:
            self.locals.assign(step.local, code.expr("v[_0][_1]", sequence, index))
            code.emit("v[_0] = _1 + 1", position, index)

        self._loop(step, going_on, begin)

    def _ask(self, step: Ask) -> None:
        code = self.code
        resume = code.function("s, move")
        with code.defining("s, seat") as lister:
            code.emit("_0 = seat", self.locals.declare(step.player))
            code.emit("return _0", self.offers.legal_moves(step.offers, step.player))
        self.decisions.append((resume, lister, tuple(self._open_loops)))
        moves = self.offers.legal_moves(step.offers, step.player)
        choice = code.emit("if _0:", moves)

        def decide() -> None:
            self._wait(step, moves, resume)
            code.go_to(resume)
            if step.sealed:
                self._seal(step.player)
            else:
                self._carry_out(step.offers, step.player, code.name("move"))

        if step.otherwise is None:
            code.emit("raise _0(s, _1)", effects.no_legal_move, self.locals.read(step.player))
            code.here = replace(code.here, statements=choice.body)
            decide()
        else:
            self._branches(
                [(choice.body, decide), (choice.orelse, lambda: self.steps(step.otherwise or []))]
            )

    def _wait(self, step: Ask, moves: ast.expr, resume: Function) -> None:
        code, layout = self.code, self.tables.layout
        seat = self.locals.read(step.player)
        if layout.players < layout.seats:
            # Going through a function of its own keeps a long run of dummy moves off the stack.
            with code.defining("s, _=None") as relay:
                code.emit("return _0(s, s.dummy_move)", code.name(resume.name))
            with code.block("if _0 >= _1:", seat, layout.players):
                code.emit("_0(s, _1)", effects.dummy_chooses, moves)
                self._jump(relay)
        code.emit("s.actor = _0 + 0", seat)
        code.emit("s.legal = _0", moves)
        code.emit("s.resume = _0", code.name(resume.name))
        code.emit("return")

    def _seal(self, player: Local) -> None:
        seat = self.locals.read(player)
        self.code.emit("s.sealed += ((_0, move),)", seat)
        with self.code.block("if w:"):
            self.code.emit("w.sealed(_0, move)", seat)

    def _unseal(self, step: Unseal) -> None:
        code = self.code
        entries, entry = Local("", list_of(UNKNOWN)), Local("", UNKNOWN)
        self.locals.assign(entries, code.expr("s.sealed"))
        code.emit("s.sealed = ()")
        if not self._splits(step):
            with code.block(
                "for _0, move in _1:", self.locals.declare(step.player), self.locals.read(entries)
            ):
                self._carry_out(step.offers, step.player, code.name("move"))
            return
        head, after = code.function(), code.function()
        self._continue_in(head)
        with code.block("if not _0:", self.locals.read(entries)):
            self._jump(after)
        self.locals.assign(entry, code.expr("_0[0]", self.locals.read(entries)))
        self.locals.assign(entries, code.expr("_0[1:]", self.locals.read(entries)))
        self.locals.assign(step.player, code.expr("_0[0]", self.locals.read(entry)))
        self._carry_out(
            step.offers, step.player, code.temporary(code.expr("_0[1]", self.locals.read(entry)))
        )
        self._jump(head)
        code.go_to(after)

    def _carry_out(self, offers: list[Offer], player: Local, move: ast.expr) -> None:
        code = self.code
        if player not in code.here.function.has:
            seat = self.locals.read(player)
            code.emit("_0 = _1", self.locals.declare(player), seat)
        with code.block("if w:"):
            code.emit("w.chose(s, _0, _1)", self.locals.read(player), move)

        def action(offer: Offer) -> Callable[[], None]:
            def fill() -> None:
                self.offers.read_picks(offer, move)
                self.steps(offer.body)
                with code.block("if w:"):
                    code.emit("w.choice = None")

            return fill

        if len(offers) == 1:
            action(offers[0])()
        else:
            tests = [code.emit("if _0[0] == _1:", move, offer.name) for offer in offers]
            self._branches([(test.body, action(o)) for test, o in zip(tests, offers, strict=True)])


def _always_asks(steps: list[Step]) -> bool:
    for step in steps:
        if isinstance(step, Ask) and step.otherwise is None:
            return True
        if isinstance(step, Block) and _always_asks(step.body):
            return True
        if not isinstance(step, Let | Assign | Shown):
            return False
    return False
