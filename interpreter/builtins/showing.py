"""The steps that show pieces, turn them over, and give hints about them."""

from collections.abc import Sequence

from ..language.expressions import build
from ..language.expressions.check import check_as
from ..language.expressions.terms import written_out
from ..language.steps.clause import Clause
from ..language.symbols.library import Key
from ..runtime.core import events
from ..runtime.core.faults import Fault
from ..runtime.core.layout import Role
from ..runtime.core.machine import Machine
from ..runtime.core.recall import recall_hint, recall_showing, recall_variable
from ..runtime.core.wording import Wording
from ..typed import expressions as typed
from ..typed.primitives import Operation
from ..typed.steps import For, Step
from ..typed.types import NUMBER, PIECES, PLAYERS, TRUTH
from ..typed.walk import walk
from .declare import EXPRESSION, step


def _audience(machine: Machine, seats: tuple[int, ...], to_all: bool) -> int:
    audience = machine.layout.everyone if to_all else 0
    for seat in seats:
        audience |= 1 << seat
    return audience


def reveal_pieces(
    machine: Machine, pieces: tuple[int, ...], seats: tuple[int, ...], to_all: bool
) -> None:
    if machine.observer:
        machine.observer.notify(machine, events.Revealed(pieces, None if to_all else seats))
    if machine.recall:
        recall_showing(machine, machine.recall, pieces, _audience(machine, seats, to_all))


def reveal_variable(machine: Machine, slot: int, seats: tuple[int, ...], to_all: bool) -> None:
    if machine.observer:
        event = events.VariableRevealed(slot, machine.slots[slot], None if to_all else seats)
        machine.observer.notify(machine, event)
    if machine.recall:
        recall_variable(machine, machine.recall, slot, _audience(machine, seats, to_all))


@step(
    "reveal",
    "show these pieces, or this hidden variable, to everyone or to the players in 'to'.",
    allows="to",
    sentence=["show {reveal}", " only to {to}"],
)
def reveal(clause: Clause) -> list[Step]:
    what = clause.any_value("reveal")
    audience = (
        clause.value("to", PLAYERS, clause.constant(())),
        clause.constant(not clause.has("to")),
    )
    whole = written_out(what)
    inner = written_out(whole.body) if isinstance(whole, typed.Map | typed.FlatMap) else whole
    if not (isinstance(inner, typed.VariableValue) and inner.variable.is_hidden):
        pieces = build.expect(clause.scope, what, PIECES)
        operation = Operation(reveal_pieces, works_on=0, shows=True, reveals=True)
        return [clause.perform(operation, pieces, *audience)]
    slot = typed.SlotOf(inner.span, NUMBER, inner.variable, inner.owner)
    shown = clause.perform(Operation(reveal_variable), slot, *audience)
    if isinstance(whole, typed.Map | typed.FlatMap):
        return [For(clause.span, whole.local, whole.items, [shown])]
    return [shown]


def _refusal(machine: Machine, zone: int, message: str, hint: str) -> Fault:
    where = Wording(machine.layout, machine.layout.names).zone(zone)
    return Fault("wrong-zone", message.format(where), hint)


def turn_pieces(machine: Machine, pieces: Sequence[int], face_up: bool) -> None:
    layout, at = machine.layout, machine.at
    turning: list[int] = []
    for piece in pieces:
        if layout.is_hand[at[piece]] and not layout.zones[at[piece]].is_open:
            hint = "Use 'reveal', or give that zone 'layout: row'."
            raise _refusal(machine, at[piece], "nothing can be turned over in {}", hint)
        if layout.zones[at[piece]].is_open and not face_up:
            hint = "Give that zone 'seen_by: nobody', and turn up what lies face up in it."
            raise _refusal(machine, at[piece], "everyone sees into {}", hint)
        slot = layout.first_face_up + piece
        if machine.slots[slot] != face_up and not layout.zones[at[piece]].is_open:
            machine.slots[slot] = face_up
            turning.append(piece)
    if machine.observer:
        machine.observer.notify(machine, events.Turned(tuple(turning), face_up))
    if machine.recall and face_up:
        recall_showing(machine, machine.recall, turning, layout.everyone)


def _turn(clause: Clause, face_up: bool) -> list[Step]:
    clause.scope.catalog.of_each_piece(Role.FACE_UP, clause.span)
    pieces = clause.value(clause.verb, PIECES)
    return [clause.perform(Operation(turn_pieces, shows=True), pieces, clause.constant(face_up))]


@step(
    "turn_up",
    "turn these pieces face up where they lie.",
    allows="quiet",
    sentence=["turn {turn_up} face up"],
)
def turn_up(clause: Clause) -> list[Step]:
    return _turn(clause, True)


@step(
    "turn_down",
    "turn these pieces face down again.",
    allows="quiet",
    sentence=["turn {turn_down} face down"],
)
def turn_down(clause: Clause) -> list[Step]:
    return _turn(clause, False)


def give_hint(machine: Machine, pieces: tuple[int, ...], fitting: tuple[int, ...]) -> None:
    for piece in pieces:
        if machine.layout.is_hand[machine.at[piece]]:
            hint = "A hand is kept sorted. Give that zone 'layout: row'."
            raise _refusal(machine, machine.at[piece], "{} has no places to point at", hint)
    if machine.observer:
        machine.observer.notify(machine, events.Hinted(pieces, fitting))
    if machine.recall:
        recall_hint(machine, machine.recall, pieces, fitting)


@step(
    "hint",
    "tell everyone which of these pieces fit the test in 'which', and nothing more.",
    needs="which",
    keys={"which": Key("The test that a hint is about, such as 'suit is hearts'.", EXPRESSION)},
    sentence=["point out those of {hint}", " {which}"],
)
def hint(clause: Clause) -> list[Step]:
    scope, test = clause.scope, clause.node.entries["which"]
    every = typed.PiecesOf(clause.span, PIECES, "")
    fitting = build.filtered(every, lambda piece: check_as(scope.about(piece), test, TRUTH))
    read = (node.name for node in walk([fitting]) if isinstance(node, typed.Attribute))
    scope.catalog.hinted.update(dict.fromkeys(name for name in read if name != "owner"))
    return [clause.perform(Operation(give_hint), clause.value("hint", PIECES), fitting)]
