"""Lowers the calls with which a traced game notes each step and its values."""

from collections.abc import Iterator
from typing import assert_never

from ..runtime.core.layout import Role
from ..runtime.knowledge.observer import Observer
from ..runtime.knowledge.step_trace import Marker
from ..typed import steps as typed
from ..typed.expressions import Attribute, Constant, Contents, Expr, Use, VariableValue, ZoneNamed
from ..typed.span import Span
from ..typed.steps import Step
from ..typed.types import Type
from . import ir
from .flow import Flow
from .inference import SECRET

_Labelled = list[tuple[str, Expr]]


def note_step(flow: Flow, step: Step) -> None:
    """A loop with a condition is noted at each test, and not here."""
    match step:
        case typed.Let():
            is_kept = isinstance(step.value, VariableValue) and step.value.variable.role
            if step.local.name and not is_kept:
                _note(flow, step.span, [(step.local.name, step.value)])
            elif values := _as_written([step.value]):
                _note(flow, step.span, values)
        case typed.Assign():
            if step.target.variable.role not in (Role.INTERNAL, Role.MEASURE):
                written, owner = step.target.written, step.target.owner
                name = written.text.text if written else step.target.variable.name
                whose = [("whose", owner)] if owner and not written else []
                _note(flow, step.span, [(f"new {name}", step.value), *whose])
        case typed.If():
            note_test(flow, step.span, step.condition)
        case typed.For():
            note_test(flow, step.span, step.items)
        case typed.Switch():
            _note(flow, None, [], Attribute(step.span, Type("word"), step.piece, "name"))
        case typed.Run():
            names = [parameter.name for parameter in step.procedure.parameters]
            if not step.procedure.cards:
                _note(flow, step.span, list(zip(names, step.arguments, strict=True)))
        case typed.Perform():
            if step.operation.has_events:
                _note(flow, step.span, _as_written(step.arguments))
        case typed.Ask():
            _note(flow, step.span, [])
        case typed.NextTurn():
            _note(flow, step.span, _as_written([step.player]))
        case typed.Exit():
            if step.span.within.text == step.name:  # or else it is one of the language's own
                _note(flow, step.span, [])
        case typed.Together() | typed.Say():
            _note(flow, step.span, [])
        case typed.While() | typed.Rounds() | typed.Block():
            pass
        case _:
            assert_never(step)


def note_test(flow: Flow, span: Span, test: Expr) -> None:
    values = _as_written([test])
    is_written = bool(values) or isinstance(test, Constant) or span.within.text == "repeat"
    _note(flow, span if is_written else None, values, test)


def note_pass(flow: Flow, step: typed.For | typed.Rounds) -> None:
    local = step.local if isinstance(step, typed.For) else step.player
    if local.name == "player" or (local.name and step.span.within.text == "for"):
        _note(flow, step.span, [(local.name, Use(step.span, local.type, local))])


def _as_written(exprs: list[Expr]) -> _Labelled:
    return [pair for expr in exprs for pair in _whole_expressions(expr, expr.free)]


def _whole_expressions(expr: Expr, known: frozenset[object]) -> Iterator[tuple[str, Expr]]:
    """Those that the author wrote, without what the language has put round them."""
    written = expr.zone.written if isinstance(expr, Contents) else expr.written
    if written is None:
        for part in expr.parts:
            yield from _whole_expressions(part, known)
    elif expr.free <= known and not _is_just_a_name(expr):
        yield " ".join(written.text.text.split()), expr


def _is_just_a_name(expr: Expr) -> bool:
    return isinstance(expr, Constant) or (isinstance(expr, ZoneNamed) and expr.owner is None)


def _note(flow: Flow, span: Span | None, values: _Labelled, test: Expr | None = None) -> None:
    decides = test is not None and bool(flow.unit.traits.of(test) & SECRET)
    values = [("", test), *values] if test and decides else values
    if span or decides:
        marker = Marker(span, tuple(label for label, _ in values), decides)
        calls = [ir.Pack(flow.secrecy.site(value)) for _, value in values]
        flow.builder.observe(Observer.note_step, ir.Const(marker), *calls)
