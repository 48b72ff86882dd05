"""Lowers what a seat has scored."""

from collections.abc import Callable, Mapping

from ..typed.expressions import Local
from . import ir
from .arithmetic import NUMBER, arithmetic, offset, within_limit
from .builder import Builder
from .inference import FRACTION
from .operands import Operands
from .unit import Unit

Lowering = Callable[[Unit, Builder, Mapping[Local, int] | None], Operands]


def points_of(lower: Operands, seat: ir.Value) -> list[ir.Value]:
    """A seat's points from each source: what it has been awarded, plus what it is worth now."""
    scoring, layout = lower.unit.rules.scoring, lower.tables.layout
    lower.values[scoring.player], whole = seat, not lower.traits.of_points & FRACTION
    row = ir.Binary("*", seat, ir.Const(len(scoring.sources))) if len(scoring.sources) > 1 else seat
    totals: list[ir.Value] = []
    for index, source in enumerate(scoring.sources):
        total: ir.Value = ir.Slot(offset(layout.tally(0, index), row))
        if source.worth:
            worth = lower.present(source.worth)
            total = arithmetic(
                lower.builder, source.worth.span, "+", total, worth, whole=whole, small=False
            )
        totals.append(total)
    return totals


def score_procedure(unit: Unit, traced: bool, lowering: Lowering) -> ir.Procedure:
    span, layout = unit.rules.play_span, unit.tables.layout
    whole = not unit.traits.of_points & FRACTION

    def fill(builder: Builder) -> None:
        lower = lowering(unit, builder, {} if traced else None)
        seat = builder.procedure.parameters[0]
        total = builder.register(ir.Const(0), NUMBER, unit.traits.of_points, "total")

        def add_points_of(member: ir.Value) -> None:
            for points in points_of(lower, member):
                builder.emit(
                    ir.Set(
                        total,
                        arithmetic(builder, span, "+", total, points, whole=whole, small=True),
                    )
                )

        if layout.has_partners:
            member = ir.Register("member", seat.shape)
            with builder.each(span, member, ir.Item(ir.Const(layout.teams), seat), layout.seats):
                add_points_of(member)
        else:
            add_points_of(seat)
        builder.emit(ir.Return(within_limit(builder, span, total) if whole else total))

    return unit.of_a_seat(("score", traced), "score", span, fill)
