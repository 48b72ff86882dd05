"""Lowers a whole game."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from ..runtime.core.machine import Display
from ..runtime.core.moves import Form
from ..runtime.core.observable import Observable
from ..typed.declarations import Face
from ..typed.expressions import Expr
from ..typed.rules import Shown
from . import ir
from .builder import Builder
from .expressions import Expressions, procedure_of
from .flow import Shared
from .inference import SECRET
from .liveness import lay_out_frames
from .moves import Decisions, Lister
from .observable import Observables
from .scoring import points_of, score_procedure
from .secrecy import Sites
from .segments import split
from .steps import framed_procedure
from .strategies import rating_procedure
from .unit import CompileSite, Unit


class Lowered(NamedTuple):
    # The game's own comes first, and its first segment has the number 0.
    procedures: list[ir.Procedure]
    segments: list[ir.Segment]
    decisions: list[Lister]
    forms: list[Form]
    points: ir.Procedure
    score: ir.Procedure
    tie_breaks: ir.Procedure
    wins: ir.Procedure
    measures: ir.Procedure
    rating: ir.Procedure
    probes: list[ir.Procedure]
    displays: list[Display]
    # These serve learned players, and are made when first needed. See `Observables`.
    observable: Callable[[], Observable]
    terms: Callable[[], list[ir.Procedure]]


def _givers(unit: Unit, shown: Shown) -> tuple[tuple[int, frozenset[str]], ...]:
    zones: dict[Face, frozenset[str]] = {}
    for face, names in shown.givers:
        zones[face] = zones.get(face, names) | names
    faces = enumerate(unit.tables.faces if zones else ())
    return tuple((piece, zones[face]) for piece, face in faces if face in zones)


def lower_program(unit: Unit, probes: Sequence[Expr], compile_site: CompileSite) -> Lowered:
    rules, decisions, span = unit.rules, Decisions(unit), unit.rules.play_span
    sites = Sites(unit, compile_site)
    framed_procedure(Shared(unit, sites, decisions), rules.play, span, is_the_game=True)

    def points(builder: Builder) -> None:
        totals = points_of(Expressions(unit, builder), builder.procedure.parameters[0])
        builder.emit(ir.Return(ir.Pack(tuple(totals))))

    def tie_breaks(builder: Builder) -> None:
        lower = Expressions(unit, builder)
        lower.values[rules.scoring.player] = builder.procedure.parameters[0]
        builder.emit(ir.Return(ir.Pack(tuple(map(lower.present, rules.scoring.tie_breaks)))))

    def wins(builder: Builder) -> None:
        lower = Expressions(unit, builder)
        lower.values[rules.scoring.player] = builder.procedure.parameters[0]
        condition = rules.scoring.wins
        builder.emit(ir.Return(lower.condition(condition) if condition else ir.FALSE))

    def measures(builder: Builder) -> None:
        parts = [part for measure in rules.measures.values() for part in measure]
        values = map(Expressions(unit, builder).present, parts)
        builder.emit(ir.Return(ir.Pack(tuple(values))))

    def declare_measures() -> ir.Procedure:
        return ir.Procedure("measures", [], framed=False)

    scoring = (
        unit.of_a_seat("points", "points", span, points),
        score_procedure(unit, False, Expressions),
        unit.of_a_seat("tie breaks", "tie breaks", span, tie_breaks),
        unit.of_a_seat("wins", "wins", span, wins),
        unit.procedure("measures", declare_measures, span, measures),
        rating_procedure(unit, [strategy.preferences for strategy in rules.strategies]),
    )
    displays = []
    for shown in rules.shown:
        site, parameters = sites.of(shown.value)
        may_be_secret = bool(unit.traits.of(shown.value) & SECRET) or site.shape.kind == "piece"
        about = bool(parameters), may_be_secret, shown.zones, _givers(unit, shown)
        displays.append(Display(shown.name, shown.of, site, *about))
    probers = [procedure_of(unit, "probe", probe, [], frozen=True) for probe in probes]
    procedures, segments = unit.new_procedures(), []
    for procedure in procedures:
        if procedure.framed:
            split(procedure, shorten_jumps=unit.folder is not None)
            lay_out_frames(procedure)
            segments += procedure.segments
    for number, segment in enumerate(segments):
        segment.number = number
    observables = Observables(unit.analysis, unit.folder, decisions.forms)
    later = cache(observables.find), cache(observables.lower_terms)
    return Lowered(
        procedures,
        segments,
        decisions.listers,
        decisions.forms,
        *scoring,
        probers,
        displays,
        *later,
    )
