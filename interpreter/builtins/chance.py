"""The steps that roll dice and draw lots."""

from collections.abc import Sequence
from typing import Any, TypeVar

from ..language.expressions import build
from ..language.expressions.check import check_as
from ..language.expressions.terms import asked_of_each
from ..language.steps.clause import Clause
from ..language.symbols.library import Key
from ..language.symbols.scope import use
from ..language.symbols.values import spoken
from ..runtime.core import events, limits
from ..runtime.core.decisions import by_chance
from ..runtime.core.faults import Fault
from ..runtime.core.layout import Layout, Role, Shape
from ..runtime.core.lists import distinct, order_of
from ..runtime.core.machine import Machine, spend
from ..runtime.core.numbers import Number, plain, whole
from ..typed.expressions import Expr, Local
from ..typed.primitives import Operation
from ..typed.steps import Perform, Step
from ..typed.types import NUMBER, PIECES, PLAYERS, UNKNOWN, list_of, type_of
from .declare import EXPRESSION, NAME, step

T = TypeVar("T")


def _throw(machine: Machine, die: Sequence[T], count: int) -> tuple[T, ...]:
    return tuple([by_chance(machine, "roll", die, plain) for _ in range(count)])


def roll_dice(
    machine: Machine,
    die: tuple[Any, ...],
    times: Number,
    several: bool,
    roller: Sequence[int],
    secret: bool,
) -> Any:
    count = whole(times, "the number of dice")
    if count > limits.LIST:
        message = f"this rolls more than the limit of {limits.LIST:,} dice"
        raise Fault("limit", message, "Roll fewer.")
    spend(machine, 30 * max(count, 0))
    faces = _throw(machine, die, count)
    result = faces if several else faces[0]
    if machine.observer:
        seat = roller[0] if roller else None
        machine.observer.notify(machine, events.Rolled(seat, die, result, secret))
    return result


def roll_pieces(machine: Machine, pieces: Sequence[int], roller: Sequence[int]) -> None:
    layout, dice = machine.layout, distinct(pieces)
    spend(machine, 30 * len(dice))
    for piece in dice:
        if not (layout.sides_of[piece] and layout.zones[machine.at[piece]].is_open):
            message = "only dice that everyone sees can be rolled where they lie"
            raise Fault(
                "wrong-zone", message, "Roll secret dice into a hidden variable, with 'as'."
            )
        face = by_chance(machine, "roll", layout.sides_of[piece], plain)
        machine.slots[layout.first_face + piece] = face
    if machine.observer:
        faces = tuple(machine.slots[layout.first_face + piece] for piece in dice)
        event = events.Rolled(roller[0] if roller else None, (), faces, False, of_pieces=True)
        machine.observer.notify(machine, event)


def _roll_where_they_lie(clause: Clause, roller: Expr) -> list[Step]:
    catalog = clause.scope.catalog
    if Role.FACE not in catalog.roles or clause.has("times"):
        clause.die("roll")
        hint = "Write {roll: …, as: …}."
        clause.scope.fail("missing-key", "'roll' also needs 'as'", clause.span, hint)
        return []
    return [clause.perform(Operation(roll_pieces), clause.value("roll", PIECES), roller)]


@step(
    "roll",
    "roll this die, and 'as' names the result; or roll these dice that lie on the table.",
    NAME,
    allows="as times",
    keys={"times": Key("How many dice to roll. The result is then a list.", EXPRESSION)},
    sentence=["roll {roll}", " {times} times", "; the result is {as}"],
)
def roll(clause: Clause) -> list[Step]:
    player = clause.scope.player
    roller = build.as_list(player) if player else clause.constant(())
    if not clause.has("as"):
        return _roll_where_they_lie(clause, roller)
    die, several, variable = clause.die("roll"), clause.has("times"), clause.variable_in_as()
    kind = type_of(die) if die else UNKNOWN
    times = clause.value("times", NUMBER, clause.constant(1))
    result = Local("", list_of(kind) if several else kind)
    if variable:
        variable.faces += tuple(face for face in die if face not in variable.faces)
    secret = bool(variable and variable.is_hidden)
    arguments = (
        clause.constant(die),
        times,
        clause.constant(several),
        roller,
        clause.constant(secret),
    )
    rolled = clause.perform(
        Operation(roll_dice, gives_openly=not secret), *arguments, result=result
    )
    return [rolled, *clause.keep(use(result, clause.span))]


def _lot_name(layout: Layout, item: Any, kind: str) -> Any:
    return layout.piece_key(item) if kind == "piece" else layout.meaning(item, Shape(kind))


def draw_lot(machine: Machine, items: tuple[Any, ...], kind: str, secret: bool) -> Any:
    if not items:
        raise Fault("empty-pile", "there is nothing to draw lots among", "Draw only if there is.")
    item = by_chance(machine, "lot", items, lambda item: _lot_name(machine.layout, item, kind))
    if machine.observer:
        machine.observer.notify(machine, events.LotDrawn(items, item, kind, secret))
    return item


@step(
    "lot",
    "draw one item of this list by lot. 'as' names the result.",
    needs="as",
    allows="openly",
    sentence=["draw lots among {lot} to find {as}"],
)
def lot(clause: Clause) -> list[Step]:
    items = build.expect_many(clause.scope, clause.any_value("lot"))
    result, variable = Local("", items.type.element), clause.variable_in_as()
    if result.type.kind == "list":
        hint = "Draw from a list of players, pieces, numbers or words."
        clause.scope.fail("wrong-type", "a lot cannot be drawn among lists", items.span, hint)
    secret = bool(variable and variable.is_hidden) and not clause.openly
    operation = Operation(draw_lot, private=(0,) if secret else (), gives_openly=not secret)
    arguments = [items, clause.constant(result.type.kind), clause.constant(secret)]
    drawn = Perform(clause.span, operation, arguments, result, clause.openly)
    return [drawn, *clause.keep(use(result, clause.span))]


def rank_players(
    machine: Machine,
    seats: tuple[int, ...],
    keys: tuple[Number, ...],
    measure: str,
    adding: Sequence[Number],
    ties: Sequence[Number],
    places: Number,
) -> tuple[int, ...]:
    rolls = _throw(machine, adding, len(seats)) if adding else ()
    totals: Sequence[Number] = keys or rolls or [0] * len(seats)
    if keys and rolls:
        totals = [key + rolled for key, rolled in zip(keys, rolls, strict=True)]
    if machine.observer and (keys or rolls):
        machine.observer.notify(machine, events.Ranked(seats, measure, keys, rolls))
    return tuple(_in_order(machine, seats, totals, ties, places))


def _in_order(
    machine: Machine,
    seats: Sequence[int],
    totals: Sequence[Number],
    die: Sequence[Number],
    places: Number,
) -> list[int]:
    indexes = order_of([-total for total in totals])
    order, start = [seats[index] for index in indexes], 0
    while die and start < len(order) and start < places:
        stop = start + 1
        while stop < len(order) and totals[indexes[stop]] == totals[indexes[start]]:
            stop += 1
        if stop - start > 1:
            level = tuple(order[start:stop])
            rolls = _roll_off(machine, level, die)
            for offset, seat in enumerate(_in_order(machine, level, rolls, die, places - start)):
                order[start + offset] = seat
        start = stop
    return order


def _roll_off(
    machine: Machine, seats: tuple[int, ...], die: Sequence[Number]
) -> tuple[Number, ...]:
    """Rolls until not all are level."""
    while True:
        spend(machine, 30 * len(seats))
        rolls = _throw(machine, die, len(seats))
        if machine.observer:
            machine.observer.notify(machine, events.TieRolled(seats, rolls))
        if any(rolled != rolls[0] for rolled in rolls):
            return rolls


@step(
    "rank",
    "put these players in order, highest first. 'as' names the result.",
    needs="as",
    allows="by adding ties places openly",
    keys={
        "by": Key("The number that each player is ranked by.", EXPRESSION),
        "adding": Key("A die that each player rolls and adds.", NAME),
        "ties": Key("A die that tied players roll until the tie is settled.", NAME),
        "places": Key("Only ties for this many first places are rolled.", EXPRESSION),
    },
    sentence=[
        "rank {rank}, highest first",
        ", by {by}",
        ", each adding a roll of {adding}",
        "; roll {ties} to settle ties",
        ", down to place {places}",
        "; call this {as}",
    ],
)
def rank(clause: Clause) -> list[Step]:
    def key(player: Expr) -> Expr:
        inner = clause.scope.about(player)
        return asked_of_each(inner, player, check_as(inner, clause.node.entries["by"], NUMBER))

    steps: list[Step] = []
    players = clause.let(clause.value("rank", PLAYERS), steps)
    keys = build.mapped(players, key) if clause.has("by") else clause.constant(())
    dice = [clause.die("adding"), clause.die("ties")]
    if any(die and type_of(die) != NUMBER for die in dice):
        clause.scope.fail(
            "wrong-type", "this die does not show numbers", clause.span, "Use another."
        )
    if clause.has("places") and not clause.has("ties"):
        clause.warn_no_effect("places", "as no ties are rolled", "Add 'ties:' with a die.")
    places = clause.value("places", NUMBER, clause.constant(limits.LIST))
    measure, result = clause.constant(spoken(clause.node.text("by"))), Local("", PLAYERS)
    arguments = [players, keys, measure, *map(clause.constant, dice), places]
    steps.append(
        Perform(
            clause.span,
            Operation(rank_players, gives_openly=True),
            arguments,
            result,
            clause.openly,
        )
    )
    return steps + clause.keep(use(result, clause.span))
