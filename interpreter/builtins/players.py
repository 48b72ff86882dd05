"""The functions that give players."""

from collections.abc import Sequence

from ..language.expressions import build
from ..language.expressions.call import Call
from ..language.expressions.check import still_in
from ..language.symbols.catalog import OUT
from ..runtime.core.faults import Fault
from ..runtime.core.numbers import Number, whole
from ..typed.expressions import Apply, Expr, Neighbour, TurnOrder
from ..typed.primitives import Primitive
from ..typed.types import NUMBER, PLAYER, PLAYERS
from ..words.text import number_text
from .declare import composed


def seats_on(order: Sequence[int], playing: Sequence[int], seats: Number) -> int:
    """Counts from the first of `order`, and only those who are playing."""
    count = whole(seats, "a number of seats")
    if not count or not playing:
        return order[0]
    # One who is out sits between the last of them and the first.
    is_between = count > 0 and playing[0] != order[0]
    return playing[(count - is_between) % len(playing)]


def _neighbour(call: Call, player: Expr, seats: Expr) -> Expr:
    def counted_on(first: Expr) -> Expr:
        order = TurnOrder(call.span, PLAYERS, first)
        arguments = [order, still_in(call.scope, order), seats]
        return Apply(call.span, PLAYER, Primitive(seats_on), arguments)

    if OUT not in call.scope.catalog.terms:
        return Neighbour(call.span, PLAYER, player, seats)
    return build.binding(player, counted_on)


def _seats(call: Call) -> Expr:
    return call.argument(1, NUMBER) if call.count == 2 else build.constant(1, call.span)


@composed(
    "next(player) or next(player, 2)",
    {1: "the player after {0}", 2: "the player {1} seats after {0}"},
)
def next_(call: Call) -> Expr:
    return _neighbour(call, call.argument(0, PLAYER), _seats(call))


@composed(
    "previous(player) or previous(player, 2)",
    {1: "the player before {0}", 2: "the player {1} seats before {0}"},
)
def previous(call: Call) -> Expr:
    return _neighbour(call, call.argument(0, PLAYER), build.minus(_seats(call), call.span))


@composed("turn_order(player)", "everyone in the order of play, from {0}", is_addition=True)
def turn_order(call: Call) -> Expr:
    return still_in(call.scope, TurnOrder(call.span, PLAYERS, call.argument(0, PLAYER)))


def player_in_seat(number: Number, seats: int) -> int:
    if not isinstance(number, int) or not 1 <= number <= seats:
        message = f"there is no seat {number_text(number)} at a table of {seats}"
        raise Fault("no-seat", message, "Seats go from 1 to count(players).")
    return number - 1


@composed("seat(1)", "the player in seat {0}")
def seat(call: Call) -> Expr:
    seats = build.count(build.players(call.span))
    return Apply(call.span, PLAYER, Primitive(player_in_seat), [call.argument(0, NUMBER), seats])
