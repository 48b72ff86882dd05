"""Lowers the steps that wait for a move and carry it out."""

from collections.abc import Callable
from functools import partial

from ..runtime.core import decisions
from ..runtime.core.layout import Shape
from ..runtime.knowledge.observer import Observer
from ..typed import steps as typed
from ..typed.steps import Action
from . import ir
from .expressions import negated
from .flow import A_CALL, PLAYER, Argument, Flow
from .inference import SECRET
from .moves import MOVES, picked
from .secrecy import secret_register

_MOVE = Shape("move")
_A_DECISION = 20


class Asking:
    def __init__(self, flow: Flow) -> None:
        self.flow, self.builder, self.lower = flow, flow.builder, flow.lower
        self.unit, self.layout, self.secrecy = flow.unit, flow.layout, flow.secrecy

    def _decide(
        self,
        step: typed.Ask | typed.Together,
        player: ir.Value,
        then: Callable[[int, ir.Value], None],
    ) -> None:
        """Lists the moves and waits for one, which `then` gets with the number of its decision."""
        builder, span = self.builder, step.span
        number = self.flow.shared.decisions.number(step.actions, span)
        moves, move = ir.Register("moves", MOVES), ir.Register("move", _MOVE)
        builder.cost(A_CALL + _A_DECISION)
        self.layout.has_unseen_moves |= isinstance(step, typed.Together) or step.actions[-1].is_pass
        builder.emit(
            ir.Call(self.flow.shared.decisions.listers[number].procedure, (player,), moves)
        )

        def decide() -> None:
            waiting = ir.Decide(player, moves, move, number, self.flow.context.loops)
            if self.layout.players < self.layout.seats:
                by_chance = ir.Set(move, ir.Apply(span, decisions.dummy_move, (moves,), True))
                is_dummy = ir.Binary(">=", player, ir.Const(self.layout.players))
                builder.emit(ir.If(is_dummy, [by_chance], [waiting]))
            else:
                builder.emit(waiting)
            then(number, move)

        if step.actions[-1].is_pass:
            can_react = ir.Binary(">", ir.Length(moves), ir.Const(1))
            builder.observe(Observer.offer, player, can_react)
            self.flow.branches(
                span, can_react, decide, partial(self.flow.run, step.otherwise or [])
            )
        elif step.otherwise is None:
            builder.emit(
                ir.Check(ir.Filled(moves), ir.Apply(span, decisions.no_legal_move, (player,), True))
            )
            decide()
        else:
            if self.flow.shared.decisions.listers[number].reads_hidden:
                builder.observe(Observer.note_telling)
            self.flow.branches(
                span, ir.Filled(moves), decide, partial(self.flow.run, step.otherwise)
            )

    def ask(self, step: typed.Ask) -> None:
        player = self.lower.simple(step.player)
        self._decide(
            step, player, lambda number, move: self._carry_out(step, number, player, move, None)
        )

    def together(self, step: typed.Together) -> None:
        builder, span = self.builder, step.span
        player = ir.Register("player", PLAYER)
        self.flow.bind(step.player, Argument(player))

        def seal(number: int, move: ir.Value) -> None:
            builder.emit(ir.Do(ir.Apply(span, decisions.seal, (player, move), True)))
            builder.observe(Observer.seal, ir.Const(number))

        with builder.each_pass(span, player, self.lower(step.players)):
            skipped = self.lower.condition(step.skip) if step.skip else ir.FALSE
            self.flow.branches(
                span, negated(skipped), partial(self._decide, step, player, seal), lambda: None
            )
        entry = ir.Register("sealed", Shape("sealed"))
        number = self.flow.shared.decisions.number(step.actions, span)
        with builder.each_pass(span, entry, ir.Apply(span, decisions.unseal, (), True)):
            seat, move, values = (
                builder.register(ir.Item(entry, ir.Const(index)), shape, name=shape.kind)
                for index, shape in enumerate((PLAYER, _MOVE, Shape("picks")))
            )
            self._carry_out(step, number, seat, move, values)

    def _carry_out(
        self,
        step: typed.Ask | typed.Together,
        number: int,
        player: ir.Value,
        move: ir.Value,
        values: ir.Value | None,
    ) -> None:
        """A move that was sealed comes with the `values` of its picks."""
        builder = self.builder
        builder.observe(Observer.choose, ir.Const(number), player, move, values or ir.NOTHING)

        def take(action: Action) -> None:
            arguments = []
            for index, pick in enumerate(action.picks):
                value = picked(pick, ir.Item(move, ir.Const(index + 1)))
                register = self.unit.register(pick.local)
                builder.emit(
                    ir.Set(register, ir.Item(values, ir.Const(index)) if values else value)
                )
                arguments.append(register)
            for index, register in enumerate(arguments):
                if register.traits & SECRET:
                    register.secret = secret_register(register.name)
                    builder.observe(
                        Observer.secret_of_pick, ir.Const(index), result=register.secret
                    )
            given = [Argument(register, register.secret or ir.NOTHING) for register in arguments]
            self.flow.call(step.span, action.procedure, [*given, Argument(player)])

        name = ir.Item(move, ir.Const(0))
        self.flow.dispatch(
            step.span, name, [(action.name, partial(take, action)) for action in step.actions]
        )
        builder.observe(Observer.end_action)
