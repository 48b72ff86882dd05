"""Checks the ways in which a game ends early, and who has then won."""

from dataclasses import replace

from ...runtime.core import events, stalemate
from ...runtime.core.machine import Machine
from ...typed import expressions as typed
from ...typed.expressions import Expr, Local, VariableValue
from ...typed.primitives import Operation
from ...typed.span import Span
from ...typed.steps import Assign, Exit, If, Perform, Step
from ...typed.types import NUMBER, PLAYERS, TRUTH, list_of
from ..expressions import build
from ..expressions.check import check_as
from ..symbols.scope import Scope, use
from .procedures import run_procedure


def _of_any(scope: Scope, players: Expr, key: str, section: str = "") -> Expr | None:
    """Whether the condition under this key holds for any of these players."""
    document = scope.catalog.document
    if (node := (document.section(section) if section else document).get(key)) is None:
        return None
    found = build.filtered(players, lambda one: check_as(scope.bind("player", one), node, TRUTH))
    return (
        typed.Exists(found.body.span, TRUTH, found)
        if found.local in found.body.free
        else found.body
    )


def check_wins(scope: Scope, player: Expr) -> Expr | None:
    """Partners win and lose together."""
    team = typed.SeatFact(player.span, PLAYERS, player, "team")
    wins, loses = (_of_any(scope, team, key, "scoring") for key in ("wins_if", "loses_if"))
    if wins and loses:
        return build.both(wins, build.negate(loses))
    return build.negate(loses) if loses else wins


def _pauses(scope: Scope, span: Span) -> VariableValue:
    return VariableValue(span, NUMBER, scope.catalog.internal("pauses", NUMBER, span), None)


def pause_ending(scope: Scope, span: Span, change: int = 1) -> list[Step]:
    """While it is paused, `ends_when` is not tested. A change of -1 undoes that."""
    if scope.catalog.document.get("ends_when") is None:
        return []
    pauses = _pauses(scope, span)
    return [
        Assign(
            span, pauses, typed.Arithmetic(span, NUMBER, "+", pauses, build.constant(change, span))
        )
    ]


def test_for_the_end(scope: Scope) -> list[Step]:
    if scope.catalog.document.get("ends_when") is None:
        return []
    span = Span(scope.catalog.document.keys["ends_when"])

    def check_body(inner: Scope) -> list[Step]:
        holds = _of_any(inner, build.players(span), "ends_when")
        assert holds is not None
        running = typed.Equal(span, TRUTH, _pauses(inner, span), build.constant(0, span))
        return [If(span, build.both(running, holds), [Exit(span, "game")], [])]

    outer = replace(scope, player=None, in_turn=False, turn_has_else=False)
    return run_procedure(outer, "the test of 'ends_when'", span, [], check_body)


def say_stuck(machine: Machine, times: int) -> None:
    if machine.observer:
        text = f"This position has come up {times} times, so the game is stuck"
        machine.observer.notify(machine, events.Said((text,), machine.layout.everyone))


def test_for_stalemate(scope: Scope, player: Expr) -> list[Step]:
    catalog = scope.catalog
    if not (most := catalog.document.value("stalemate")):
        return []
    span, times = Span(catalog.document.keys["stalemate"]), Local("times", NUMBER)
    recent = typed.SlotOf(span, NUMBER, catalog.internal("positions", list_of(NUMBER), span), None)
    noted = Operation(stalemate.note_position, has_events=False, gives_openly=True)
    stuck = VariableValue(span, TRUTH, catalog.variables["stuck"], None)
    ending: list[Step] = [
        Perform(span, Operation(say_stuck), [use(times, span)]),
        Assign(span, stuck, build.constant(True, span)),
        Exit(span, "game"),
    ]
    is_reached = typed.Compare(span, TRUTH, ">=", use(times, span), build.constant(most, span))
    return [Perform(span, noted, [player, recent], times), If(span, is_reached, ending, [])]
