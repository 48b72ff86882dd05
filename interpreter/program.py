"""Makes a Program of typed rules, for one set of options and one player count."""

import gc
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from threading import Lock
from typing import Any

from .engines.failures import Explainer
from .engines.python import PythonEngine
from .lower import ir
from .lower.expressions import procedure_of
from .lower.folding import Folder
from .lower.program import Lowered, lower_program
from .lower.reads import reads_of
from .lower.secrecy import Sites
from .lower.tables import Tables
from .lower.unit import Analysis, Notes, Unit, analyse
from .runtime.core import limits
from .runtime.core.machine import Decision, FrameInfo, Machine, Program, Site
from .runtime.core.numbers import whole
from .runtime.core.subset import Entry
from .source.base.problems import Problem, RulesError, refusal
from .typed.declarations import Face
from .typed.expressions import Constant, Expr, Local
from .typed.rules import Rules
from .typed.types import Atom


@contextmanager
def collector_paused() -> Iterator[None]:
    """Loading makes many objects and no garbage. Scanning them makes a long list load slowly."""
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class _Expressions:
    """Compiles single expressions, as they are needed."""

    def __init__(
        self, engine: PythonEngine, analysis: Analysis, folder: Folder | None = None
    ) -> None:
        self._engine, self._unit, self._lock = engine, Unit(analysis, folder), Lock()

    def _function(
        self, expr: Expr, parameters: Sequence[Local], traced: bool
    ) -> Callable[..., Any]:
        places = {local: index for index, local in enumerate(parameters)} if traced else None
        with self._lock, collector_paused():
            procedure = procedure_of(self._unit, "value", expr, parameters, places, frozen=True)
            if new := self._unit.new_procedures():
                self._engine.load(new, expr.span)
        return self._engine.function(procedure)

    def traced(self, expr: Expr, parameters: Sequence[Local]) -> Callable[..., Any]:
        return self._function(expr, parameters, traced=True)

    def evaluate(
        self, expr: Expr, values: Mapping[Local, Any] = {}, work: int = limits.WORK
    ) -> tuple[Any, int]:
        """Of an expression that reads nothing of the game: its value, and the work left."""
        if isinstance(expr, Constant):
            return expr.value, work
        machine = Machine.with_table([], [], [])
        machine.work_left = work
        value = self._function(expr, list(values), traced=False)(machine, *values.values())
        return value, machine.work_left


def tables_of(
    rules: Rules, options: Mapping[str, Atom], players: int, engine: PythonEngine
) -> Tables:
    """The number of teams and of copies are expressions too, so draft tables come first."""
    counts = {face: face.count for component in rules.components for face in component.faces}
    needed = [*filter(None, [rules.teams]), *(copies.sets for copies in rules.copies.values())]
    if not needed:
        return Tables(rules, options, players, 0, counts)
    draft = Tables(rules, options, players, 0, dict.fromkeys(counts, 1))
    expressions = _Expressions(engine, analyse(draft, needed, with_play=False))
    teams = expressions.evaluate(rules.teams)[0] or 0 if rules.teams else 0
    if rules.teams and teams not in range(draft.seats + 1):
        message = f"{draft.seats} seats cannot form {teams} teams"
        hint = "Use fewer teams, or 0 for none."
        raise refusal("wrong-value", message, rules.teams.span.place, hint)
    for piece, face in enumerate(draft.faces):
        if copies := rules.copies.get(face.component):
            sets, _ = expressions.evaluate(copies.sets, {copies.piece: piece})
            counts[face] = _count(face, sets or 0)
    return Tables(rules, options, players, teams, counts)


def folder_for(rules: Rules, options: Mapping[str, Atom], players: int) -> Folder:
    """One that can work out any fixed expression of these rules, with no need to compile them."""
    engine = PythonEngine()
    tables = tables_of(rules, options, players, engine)

    def evaluate(expr: Expr, values: Mapping[Local, Any], work: int) -> tuple[Any, int]:
        analysis = analyse(tables, [expr], with_play=False)
        return _Expressions(engine, analysis).evaluate(expr, values, work)

    return Folder(tables, evaluate)


class Compilation:
    """`probes` are a scenario's expressions, and `locate` may move a failure to another line."""

    def __init__(
        self,
        rules: Rules,
        options: Mapping[str, Atom],
        players: int,
        locate: Callable[[Problem], Problem] = lambda problem: problem,
        probes: Sequence[Expr] = (),
        optimise: bool = True,
        notes: Notes = Notes.NOTHING,
    ) -> None:
        self._rules, self._engine = rules, PythonEngine()
        self._explain = Explainer(self._engine.spans, rules.play_span.place, locate)
        try:
            tables = tables_of(rules, options, players, self._engine)
            self.lowered = self._lower(tables, probes, optimise, notes)
            self._engine.load(self.lowered.procedures, rules.play_span)
        except RulesError as error:
            raise RulesError(map(locate, error.problems)) from None
        except Exception as error:
            failure = self._explain(error, None, [])
            raise failure from failure.__cause__
        self.program = self._program(tables)

    def _analyse(self, tables: Tables, more: Sequence[Expr]) -> Analysis:
        rules, scoring = self._rules, self._rules.scoring
        shown = [shown.value for shown in rules.shown]
        outside = [*rules.variables.values(), *scoring.expressions, *shown, *more]
        outside += [part for strategy in rules.strategies for part in strategy.expressions]
        outside += [part for measure in rules.measures.values() for part in measure]
        return analyse(tables, outside, with_play=True)

    def _lower(
        self, tables: Tables, probes: Sequence[Expr], optimise: bool, notes: Notes
    ) -> Lowered:
        rules, analysis = self._rules, self._analyse(tables, probes)
        plain = _Expressions(self._engine, analysis)
        for variable, start in rules.variables.items():
            tables.set_start(variable, plain.evaluate(start)[0])
        folder = Folder(tables, plain.evaluate) if optimise else None
        sites = _Expressions(self._engine, analysis, folder)
        return lower_program(Unit(analysis, folder, notes), probes, sites.traced)

    def _sites(
        self, tables: Tables, more: tuple[Expr, ...]
    ) -> Callable[[Expr], tuple[Site, list[Local]]]:
        analysis = self._analyse(tables, more)
        return Sites(Unit(analysis, None), _Expressions(PythonEngine(), analysis).traced).of

    def _program(self, tables: Tables) -> Program:
        lowered, function, rules = self.lowered, self._engine.function, self._rules
        return Program(
            layout=tables.layout,
            zones=tables.zone_contents(),
            at=tables.at,
            slots=tables.slots,
            segments=list(map(function, lowered.segments)),
            frames=list(map(_frame_info, lowered.segments)),
            decisions=[
                Decision(
                    function(d.procedure), d.slots, d.is_offer, d.telling, d.reads_hidden, d.actions
                )
                for d in lowered.decisions
            ],
            start=(0,),
            points=function(lowered.points),
            score=function(lowered.score),
            tie_breaks=function(lowered.tie_breaks),
            wins=function(lowered.wins),
            measures=function(lowered.measures),
            rating=function(lowered.rating),
            displays=lowered.displays,
            source_slots=[
                tables.slots_of(reads_of(rules, filter(None, [source.worth])).variables)
                for source in rules.scoring.sources
            ],
            probes=list(map(function, lowered.probes)),
            forms=lowered.forms,
            reached=set(),
            explain=self._explain,
            natively=cache(self._compile_natively),
            sites=lru_cache(maxsize=2)(partial(self._sites, tables)),
            find_observable=lowered.observable,
            compile_terms=cache(self._compile_terms),
        )

    def _compile_terms(self) -> list[Callable[..., Any]]:
        engine, procedures = PythonEngine(), self.lowered.terms()
        engine.load(procedures, self._rules.play_span)
        return list(map(engine.function, procedures[:3]))

    def _compile_natively(self, entry: Entry) -> Callable[..., Any]:
        from .engines.native.instance import Compiled
        from .engines.native.linker import link

        with collector_paused():
            return Compiled(link(self.program, self.lowered, entry))


def _count(face: Face, sets: Any) -> int:
    if sets and face in face.component.incomplete:
        raise RulesError([face.component.incomplete[face]])
    return face.count * max(whole(sets, "the number of copies"), 0)


def _frame_info(segment: ir.Segment) -> FrameInfo:
    places = {register: place for place, register in enumerate(segment.saved, 1)}
    secrets = [(place, places[r.secret]) for r, place in places.items() if r.secret in places]
    return FrameInfo(tuple(secrets), segment.decision, segment.loops, segment.cards)
