"""Lowers a *preview* of each action: those of its steps whose outcome its player can foresee.

A preview moves pieces, sets variables and awards points. It passes over any other step, and any
that reads what the player may not know. So it is only a guess, but one that rests on no secret.
"""

from collections.abc import Sequence

from ..runtime.core.layout import Shape
from ..typed import steps
from ..typed.expressions import Expr, Local
from . import ir
from .arithmetic import NUMBER
from .builder import Builder
from .expressions import Expressions
from .inference import of_item
from .moves import picked
from .publicity import Level, Levels, Publicity
from .unit import Unit

# A preview ends after so many steps.
_MOST_STEPS = 120


def preview_procedure(
    unit: Unit, publicity: Publicity, actions: dict[int, steps.Action]
) -> ir.Procedure:
    """It takes the number of a move's form, its seat and the move. `actions` are by that number."""
    form, move = ir.Register("form", NUMBER), ir.Register("move", Shape("move"))
    player, span = ir.Register("player", Shape("player")), unit.rules.play_span

    def fill(builder: Builder) -> None:
        for number, action in actions.items():
            is_it = ir.Binary("==", form, ir.Const(number))
            with builder.when(is_it) as choice, builder.branch(choice.then, span, 0):
                _Preview(unit, builder, publicity).of_action(action, player, move)
        builder.emit(ir.Return(ir.NOTHING))

    def declare() -> ir.Procedure:
        return ir.Procedure("preview", [form, player, move], framed=False)

    return unit.procedure("preview", declare, span, fill)


class _Preview:
    """`known` always has the locals that have been given a value, and how much is known of it."""

    def __init__(self, unit: Unit, builder: Builder, publicity: Publicity) -> None:
        self._unit, self._builder, self._publicity = unit, builder, publicity
        self._lower, self._steps_left = Expressions(unit, builder), _MOST_STEPS

    def of_action(self, action: steps.Action, player: ir.Value, move: ir.Value) -> None:
        procedure, known = action.procedure, {action.player: Level.MYSELF}
        self._lower.values[action.player] = player
        for index, (pick, local) in enumerate(zip(action.picks, procedure.parameters, strict=True)):
            known[pick.local] = known[local] = self._publicity.of_pick(pick, known)
            register = self._lower.values[local] = self._unit.register(local)
            self._builder.emit(ir.Set(register, picked(pick, ir.Item(move, ir.Const(index + 1)))))
        self._run(procedure.body, known)

    def _level(self, expr: Expr, known: Levels) -> Level:
        return self._publicity.level(expr, known) if expr.free <= known.keys() else Level.UNKNOWN

    def _are_known(self, known: Levels, *exprs: Expr | None) -> bool:
        return all(self._level(expr, known) >= Level.KNOWN for expr in exprs if expr)

    def _bound(self, known: Levels, pairs: Sequence[tuple[Local, Expr]]) -> Levels:
        found = {local: (self._level(expr, known), expr) for local, expr in pairs}
        found = {local: pair for local, pair in found.items() if pair[0]}
        lower = self._lower
        for local, (_, expr) in found.items():
            lower.values[local] = lower.simple(expr, lower.frozen(expr), local.name)
        return {**known, **{local: level for local, (level, _) in found.items()}}

    def _run(self, body: Sequence[steps.Step], known: Levels) -> None:
        for step in body:
            self._steps_left -= 1
            if self._steps_left < 0 or isinstance(step, steps.Exit | steps.Ask | steps.Together):
                self._builder.emit(ir.Return(ir.NOTHING))
                return
            if isinstance(step, steps.Let):
                known = self._bound(known, [(step.local, step.value)])
            else:
                self._step(step, known)

    def _step(self, step: steps.Step, known: Levels) -> None:
        builder, lower = self._builder, self._lower
        match step:
            case steps.Assign() if self._level(step.value, known):
                if self._are_known(known, step.target.owner):
                    value = lower.frozen(step.value)
                    builder.emit(ir.Store(lower.slot(step.target), value))
            case steps.Perform() if step.operation.is_foreseeable:
                if self._are_known(known, *step.arguments):
                    values = lower.arguments_of(step)
                    builder.cost(step.operation.work)
                    builder.emit(ir.Do(ir.Apply(step.span, step.operation.body, values, True)))
            case steps.If() if self._are_known(known, step.condition):
                self._if(step, known)
            case steps.For() if self._are_known(known, step.items):
                items, local = lower.simple(step.items, lower.frozen(step.items)), step.local
                traits = of_item(self._unit.traits.of(step.items))
                item = lower.values[local] = ir.Register(local.name, local.type.shape, traits)
                with builder.each_pass(step.span, item, items):
                    self._run(step.body, {**known, local: Level.KNOWN})
            case steps.Block():
                self._run(step.body, known)
            case steps.Run() if not step.procedure.recursive:
                locals_ = [*step.procedure.parameters, step.procedure.player]
                pairs = zip(locals_, [*step.arguments, step.player], strict=True)
                given = [(local, expr) for local, expr in pairs if local and expr]
                inside = self._bound(known, given)
                self._run(step.procedure.body, {k: inside[k] for k, _ in given if k in inside})
            case steps.Switch() if self._level(step.piece, known):
                piece, faces = lower.simple(step.piece), self._unit.tables.faces
                for own, case in zip(step.faces, step.cases, strict=True):
                    table = ir.Const([face in own for face in faces])
                    with builder.when(ir.Item(table, lower.present(step.piece, value=piece))):
                        self._run([case], known)

    def _if(self, step: steps.If, known: Levels) -> None:
        condition = self._lower.condition(step.condition)
        if isinstance(condition, ir.Const):
            self._run(step.then if condition.value else step.otherwise, known)
            return
        self._builder.emit(choice := ir.If(condition, [], []))
        for ops, body in ((choice.then, step.then), (choice.otherwise, step.otherwise)):
            with self._builder.branch(ops, step.span):
                self._run(body, known)
