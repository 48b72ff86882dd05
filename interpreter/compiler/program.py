"""Compiles typed rules, for one set of options and one player count, into a Program."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..language.model import Expr, Face, Local, Rules
from ..runtime.faults import whole
from ..runtime.machine import Program
from ..source.document import Atom
from ..source.problems import Problem, RulesError, refusal
from .code import Code, Function
from .expressions import Expressions
from .failures import Explainer
from .flow import Flow
from .inlining import inline_jumps
from .tables import Tables

# All that compiled rules can reach, besides the functions that the compiler hands them.
_BUILT_INS = {kind.__name__: kind for kind in (len, tuple, range, Exception, OverflowError)}


def compile_program(
    rules: Rules,
    options: Mapping[str, Atom],
    players: int,
    locate: Callable[[Problem], Problem] = lambda problem: problem,
    probes: Sequence[Expr] = (),
    metered: bool = False,
) -> Program:
    """`locate` may move a failure to another line. `probes` are a scenario's expressions."""
    code = Code({"__builtins__": _BUILT_INS}, metered)
    explain = Explainer(code.spans, rules.play[0].span.place, locate)
    try:
        with warnings.catch_warnings():
            # Python would warn of constants such as `nothing is nothing` in the generated code.
            warnings.simplefilter("ignore", SyntaxWarning)
            return _compile(code, _tables(code, rules, options, players), probes, explain)
    except (SyntaxError, RecursionError) as error:
        span = code.spans[(getattr(error, "lineno", None) or 1) - 1]
        message = "loops are nested here past the limit"
        raise refusal(
            "limit", message, span.place if span else explain.fallback, "Flatten them."
        ) from None
    except RulesError as error:
        raise RulesError(map(locate, error.problems)) from None
    except Exception as error:
        raise explain(error, None, []) from None


def _tables(code: Code, rules: Rules, options: Mapping[str, Atom], players: int) -> Tables:
    """The number of teams and of copies are expressions too, so draft tables come first."""
    faces = [face for component in rules.components for face in component.faces]
    draft = Expressions(code, Tables(rules, options, players, 0, dict.fromkeys(faces, 1)))
    teams = 0
    if expr := rules.seating.teams:
        teams = draft.fixed.evaluate(expr)[0] or 0
        if teams not in range(draft.tables.seats + 1):
            message = f"{draft.tables.seats} seats cannot form {teams} teams"
            raise refusal(
                "wrong-value", message, expr.span.place, "Use fewer teams, or 0 for none."
            )
    counts: dict[Face, int] = {face: face.count for face in faces}
    for component in rules.components:
        if component.copies:
            copies = draft.fixed.evaluate(
                component.copies, component.subject, len(draft.tables.faces)
            )
            for face, sets in zip(draft.tables.faces, copies, strict=True):
                if face.component is component:
                    counts[face] = face.count * max(whole(sets or 0, "'copies'"), 0)
                    if sets and face in component.incomplete:
                        raise RulesError([component.incomplete[face]])
    return Tables(rules, options, players, int(teams), counts)


def _compile(code: Code, tables: Tables, probes: Sequence[Expr], explain: Explainer) -> Program:
    rules, expressions = tables.rules, Expressions(code, tables)
    for variable in rules.variables:
        if variable.start:
            start = variable.start
            value = start.value if start.op == "constant" else expressions.fixed.evaluate(start)[0]
            for offset, _ in enumerate(tables.owners(variable.per_player)):
                tables.slots[tables.first_slot[variable] + offset] = value
    flow = Flow(expressions)
    start_game = flow.game(rules.play)
    scoring = rules.scoring
    points = _points(expressions)
    tie_breaks = _numbers(expressions, scoring.player, scoring.tie_breaks)
    probers = []
    for probe in probes:
        with code.defining("s, _=None") as function:
            code.emit("return _0", expressions.lasting(probe))
        probers.append(function)
    expressions.locals.store_lasting()
    inline_jumps(code.functions)
    code.run(code.functions)

    def defined(function: Function) -> Any:
        return code.namespace[function.name]

    return Program(
        layout=tables.layout,
        zones=tables.zone_contents(),
        at=tables.at,
        slots=tables.slots,
        piece_slots=tables.piece_slots,
        start=defined(start_game),
        offers={defined(resume): defined(lister) for resume, lister, _ in flow.decisions},
        loops={defined(resume): loops for resume, _, loops in flow.decisions},
        reached=flow.effects.reached,
        points=defined(points),
        tie_breaks=defined(tie_breaks),
        probes=list(map(defined, probers)),
        forms=flow.offers.forms,
        explain=explain,
    )


def _points(expressions: Expressions) -> Function:
    """A seat's points from each source: what it has been awarded, plus what it is worth now."""
    code, layout, scoring = (
        expressions.code,
        expressions.tables.layout,
        expressions.tables.rules.scoring,
    )
    with code.defining("s, seat") as function:
        code.emit("_0 = seat", expressions.locals.declare(scoring.player))
        totals = []
        for index, source in enumerate(scoring.sources):
            total = code.expr("v[seat * _0 + _1]", len(scoring.sources), layout.tally(0, index))
            if source.worth:
                with code.blaming(source.worth.span):
                    total = code.temporary(code.expr("_0 + _1", total, expressions(source.worth)))
            totals.append(total)
        code.emit("return _0", code.tuple(*totals))
    return function


def _numbers(expressions: Expressions, player: Local, numbers: list[Expr]) -> Function:
    code = expressions.code
    with code.defining("s, seat") as function:
        code.emit("_0 = seat", expressions.locals.declare(player))
        values = []
        for number in numbers:
            with code.blaming(number.span):
                values.append(code.temporary(code.expr("_0 + 0", expressions(number))))
        code.emit("return _0", code.tuple(*values))
    return function
