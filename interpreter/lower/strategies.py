"""Lowers the authors' strategies, as one procedure that rates a move."""

from collections.abc import Sequence

from ..runtime.core.layout import Shape
from ..runtime.core.machine import NO_LINE
from ..runtime.core.moves import Move
from ..typed.rules import Preference
from ..typed.steps import Pick
from . import ir
from .arithmetic import NUMBER
from .builder import Builder
from .expressions import Expressions
from .moves import picked
from .unit import Unit


def _picks_read(preference: Preference) -> list[Pick]:
    return preference.action.picks if preference.condition or preference.worth else []


def _has_picks(move: Move) -> bool:
    return not move.form.is_pass


def rating_procedure(unit: Unit, strategies: Sequence[Sequence[Preference]]) -> ir.Procedure:
    """Gives the number of the strategy's first line that fits the move, and its worth there."""
    strategy, move = ir.Register("strategy", NUMBER), ir.Register("move", Shape("move"))
    player, span = ir.Register("player", Shape("player")), unit.rules.play_span

    def rate(builder: Builder, preference: Preference) -> None:
        lower, action = Expressions(unit, builder), preference.action
        lower.values[action.player] = player
        for index, pick in enumerate(_picks_read(preference), 1):
            value = lower.values[pick.local] = unit.register(pick.local)
            builder.emit(ir.Set(value, picked(pick, ir.Item(move, ir.Const(index)))))
        fits = lower.condition(preference.condition) if preference.condition else ir.TRUE
        with builder.when(fits):
            worth = lower.present(preference.worth) if preference.worth else ir.Const(0)
            builder.emit(ir.Return(ir.Pack((ir.Const(preference.line), worth))))

    def fill(builder: Builder) -> None:
        for number, preferences in enumerate(strategies):
            with builder.when(ir.Binary("==", strategy, ir.Const(number))):
                for preference in preferences:
                    name = ir.Const(preference.action.name)
                    is_it: ir.Value = ir.Binary("==", ir.Item(move, ir.Const(0)), name)
                    if name.value == "pass" and _picks_read(preference):  # an offer's has none
                        is_it = ir.Binary("and", is_it, ir.Apply(span, _has_picks, (move,)))
                    with builder.when(is_it):
                        rate(builder, preference)
        builder.emit(ir.Return(ir.Const((NO_LINE, 0))))

    def declare() -> ir.Procedure:
        return ir.Procedure("rating", [strategy, player, move], framed=False)

    return unit.procedure("rating", declare, span, fill)
