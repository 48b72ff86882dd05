"""Lowers steps: those that choose what runs next, and by way of others the rest."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import takewhile
from typing import assert_never

from ..runtime.core import decisions, faults
from ..runtime.core.layout import Shape
from ..runtime.knowledge.observer import Observer
from ..typed import steps as typed
from ..typed.expressions import Attribute, Expr
from ..typed.span import Span
from ..typed.steps import NEXT_TURN, Action, Procedure, Step
from ..typed.types import Type
from ..typed.walk import walk
from . import ir
from .asking import Asking
from .builder import Builder
from .changes import Changes
from .expressions import negated, nested
from .flow import A_CALL, PLAYER, Argument, Flow, Shared
from .inference import NOTHING, SECRET, of_item
from .secrecy import renamed, secret_register
from .step_notes import note_pass, note_step, note_test
from .writes import can_never_end


def framed_procedure(
    shared: Shared, procedure: Procedure, span: Span, is_the_game: bool = False
) -> ir.Procedure:
    """If it may end a block round its caller, its first result is that block's name or nothing.

    If it may give the next turn, its last result is that player or nothing.
    """
    unit = shared.unit
    parameters = [*procedure.parameters, *([procedure.player] if procedure.player else [])]
    registers = list(map(unit.register, parameters))
    for register in registers:
        register.secret = secret_register(register.name) if register.traits & SECRET else None

    def declare() -> ir.Procedure:
        secrets = [register.secret for register in registers if register.secret]
        return ir.Procedure(
            procedure.name, [*registers, *secrets], framed=True, cards=procedure.cards
        )

    def fill(builder: Builder) -> None:
        steps = Steps(shared, builder, procedure)
        for local, register in zip(parameters, registers, strict=True):
            steps.bind(local, Argument(register, register.secret or ir.NOTHING))
        steps.run(procedure.body)
        builder.emit(ir.Finish() if is_the_game else steps.leave(None))

    return unit.procedure(procedure, declare, span, fill)


class Steps(Flow):
    def run(self, steps: Sequence[Step]) -> None:
        for step in steps:
            self._step(step)

    def _step(self, step: Step) -> None:
        if self.unit.notes_steps:
            note_step(self, step)
        match step:
            case typed.Let():
                self.unit.bounds.note(step.local, step.value)
                self.bind(step.local, self._stored(step.value, step.local.name, step))
            case typed.Assign():
                Changes(self).assign(step)
            case typed.If():
                self._if(step)
            case typed.While():
                self._while(step)
            case typed.For():
                self._for(step)
            case typed.Rounds():
                self._rounds(step)
            case typed.NextTurn():
                assert self.context.upcoming is not None
                self.builder.emit(ir.Set(self.context.upcoming, self.lower(step.player)))
            case typed.Block():
                self._block(step)
            case typed.Exit():
                self._exit(step.name, step.is_wound_up)
            case typed.Run():
                given = [*step.arguments, *([step.player] if step.player else [])]
                self.call(step.span, step.procedure, [self._stored(value) for value in given])
            case typed.Switch():
                self._switch(step)
            case typed.Ask():
                Asking(self).ask(step)
            case typed.Together():
                Asking(self).together(step)
            case typed.Perform():
                Changes(self).perform(step)
            case typed.Say():
                Changes(self).say(step)
            case _:
                assert_never(step)

    def _stored(self, expr: Expr, name: str = "", let: typed.Let | None = None) -> Argument:
        """A value that steps may use later, also after a decision, with its secret."""
        value = self.lower.simple(expr, self.lower.frozen(expr), name)
        secret = self.secrecy.of(expr, name)
        if let and let.openly:
            if let.is_checked:
                self.secrecy.show(expr, secret)
            self.secrecy.disclose(secret)
            if expr.type.shape.kind != "piece":
                return Argument(value)
        if isinstance(secret, ir.Register) and not renamed(expr):
            # It needs a register of its own, which a resample may change.
            value = self.builder.register(value, expr.type.shape, self.unit.traits.of(expr), name)
            value.secret = secret
        return Argument(value, secret)

    def _if(self, step: typed.If) -> None:
        condition = self.lower.condition(step.condition)
        with self.secrecy.depending_on(step, step.condition):
            self.branches(
                step.span,
                condition,
                partial(self.run, step.then),
                partial(self.run, step.otherwise),
            )

    @contextmanager
    def _until(
        self, step: typed.While | typed.Rounds, condition: Expr, stops_at: bool
    ) -> Iterator[None]:
        builder = self.builder
        endless = isinstance(step, typed.While) and can_never_end(self.unit.rules, step)
        nodes = walk(step.body, into_definitions=False)
        if any(isinstance(node, typed.Ask | typed.Together | typed.Run) for node in nodes):
            builder.emit(
                ir.Do(ir.Apply(step.span, decisions.note_loop, (ir.Const(step.span),), True))
            )
        with (
            builder.loop(step.span, faults.endless if endless else faults.too_much_work),
            self.within(loops=(*self.context.loops, step.span)),
        ):
            if self.unit.notes_steps:
                note_test(self, step.span, condition)
            holds = self.lower.condition(condition)
            must_end = self.secrecy.begin_branch(step, condition)
            with builder.when(holds if stops_at else negated(holds)):
                builder.emit(ir.Break())
            yield
        if must_end:
            self.secrecy.end_branch(step)

    def _while(self, step: typed.While) -> None:
        with self._until(step, step.condition, stops_at=False):
            self.run(step.body)

    def _rounds(self, step: typed.Rounds) -> None:
        builder = self.builder
        player = builder.register(self.lower(step.first), PLAYER, name="player")
        self.bind(step.player, Argument(player))
        with self._until(step, step.until, stops_at=True):
            if self.unit.notes_steps:
                note_pass(self, step)
            following = self.lower.neighbour(player, ir.Const(1))
            upcoming = self.new_upcoming() if _gives_next_turn(step.body) else None
            with self.within(upcoming=upcoming):
                self.run(step.body)
            if upcoming:
                following = ir.Select(ir.IsNothing(upcoming), following, upcoming)
            builder.emit(ir.Set(player, following))

    def _for(self, step: typed.For) -> None:
        builder, local = self.builder, step.local
        items, secrets = self._stored(step.items)
        item = ir.Register(local.name, local.type.shape, of_item(self.unit.traits.of(step.items)))
        if isinstance(secrets, ir.Register):
            item.secret = secret_register(local.name)
            builder.emit(ir.Set(item, ir.NOTHING))
            builder.emit(ir.Set(item.secret, ir.NOTHING))
        self.bind(local, Argument(item, item.secret or ir.NOTHING))
        must_end = self.secrecy.begin_branch(step, step.items, secrets)
        with builder.each_pass(step.span, item, items):
            if item.secret:
                builder.observe(
                    Observer.secret_of_item, secrets, item.secret, item, result=item.secret
                )
            if self.unit.notes_steps:
                note_pass(self, step)
            self.run(step.body)
        if must_end:
            self.secrecy.end_branch(step)

    def _block(self, step: typed.Block) -> None:
        label, body = ir.Label(), list[ir.Op]()
        upcoming = self.new_upcoming() if NEXT_TURN in step.names else self.context.upcoming
        labels = self.context.labels | dict.fromkeys(step.names, label)
        blocks = (*self.context.blocks, step)
        with (
            self.within(labels=labels, upcoming=upcoming, blocks=blocks),
            self.builder.inside(body),
        ):
            self.run(step.body)
        self.builder.ops += [ir.Block(label, body)] if label.used else body

    def _exit(self, name: str, is_wound_up: bool = False) -> None:
        left = takewhile(lambda block: name not in block.names, reversed(self.context.blocks))
        endings = [block.if_cut_short for block in left if block.if_cut_short is not None]
        for steps in endings[is_wound_up:]:
            self.run(steps)
        if label := self.context.labels.get(name):
            label.used = True
        self.builder.emit(ir.Exit(label) if label else self.leave(name))

    def call(self, span: Span, procedure: Procedure, arguments: list[Argument]) -> None:
        builder = self.builder
        parameters = [*procedure.parameters, *([procedure.player] if procedure.player else [])]
        if procedure in self.unit.inlined:
            for parameter, argument in zip(parameters, arguments, strict=True):
                self.bind(parameter, argument)
            self.run(procedure.body)
            return
        secrets = [
            argument.secret
            for parameter, argument in zip(parameters, arguments, strict=True)
            if self.unit.traits.of_local(parameter) & SECRET
        ]
        names = sorted(procedure.escapes - {NEXT_TURN})
        ended = ir.Register("ended", Shape("word"), NOTHING)
        given = ir.Register("given", PLAYER, NOTHING)
        results = (*[ended] * bool(names), *[given] * (NEXT_TURN in procedure.escapes))
        builder.cost(A_CALL)
        builder.calls = True
        with nested(builder, span, procedure.recursive):
            callee = framed_procedure(self.shared, procedure, span)
            values = (*(argument.value for argument in arguments), *secrets)
            builder.emit(ir.Run(callee, values, results, self.context.loops))
        if given in results and self.context.upcoming:
            with builder.when(ir.Not(ir.IsNothing(given))):
                builder.emit(ir.Set(self.context.upcoming, given))
        for name in names:
            with builder.when(ir.Binary("==", ended, ir.Const(name))):
                self._exit(name)

    def _switch(self, step: typed.Switch) -> None:
        numbers = {face: number for number, faces in enumerate(step.faces) for face in faces}
        table = ir.Const([numbers.get(face, -1) for face in self.unit.tables.faces])
        key = self.builder.register(ir.Item(table, self.lower.present(step.piece)), Shape("number"))
        cases = [(number, partial(self._step, case)) for number, case in enumerate(step.cases)]
        face = Attribute(step.span, Type("word"), step.piece, "name")
        with (
            self.secrecy.depending_on(step, face),
            self.builder.when(ir.Binary(">=", key, ir.Const(0))),
        ):
            self.dispatch(step.span, key, cases)


def _gives_next_turn(steps: list[Step]) -> bool:
    for node in walk(steps, into_definitions=False):
        procedure = node.procedure if isinstance(node, Action) else node
        if isinstance(node, typed.NextTurn) or (
            isinstance(procedure, Procedure) and NEXT_TURN in procedure.escapes
        ):
            return True
    return False
