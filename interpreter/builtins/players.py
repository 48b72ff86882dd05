"""The functions that give players."""

from ..language import build
from ..language.call import Call
from ..runtime.faults import Fault
from ..runtime.numbers import Number
from ..runtime.wording import number_text
from ..typed.expressions import Apply, Expr, Neighbour, TurnOrder
from ..typed.primitives import Primitive
from ..typed.types import NUMBER, PLAYER, PLAYERS
from .declare import composed


def _seats(call: Call) -> Expr:
    return call.argument(1, NUMBER) if call.count == 2 else build.constant(1, call.span)


@composed(
    "next(player) or next(player, 2)",
    {1: "the player after {0}", 2: "the player {1} seats after {0}"},
)
def next_(call: Call) -> Expr:
    return Neighbour(call.span, PLAYER, call.argument(0, PLAYER), _seats(call))


@composed(
    "previous(player) or previous(player, 2)",
    {1: "the player before {0}", 2: "the player {1} seats before {0}"},
)
def previous(call: Call) -> Expr:
    return Neighbour(
        call.span, PLAYER, call.argument(0, PLAYER), build.minus(_seats(call), call.span)
    )


@composed("turn_order(player)", "everyone in the order of play, from {0}", is_addition=True)
def turn_order(call: Call) -> Expr:
    return TurnOrder(call.span, PLAYERS, call.argument(0, PLAYER))


def player_in_seat(number: Number, seats: int) -> int:
    if not isinstance(number, int) or not 1 <= number <= seats:
        message = f"there is no seat {number_text(number)} at a table of {seats}"
        raise Fault("no-seat", message, "Seats are counted from 1.")
    return number - 1


@composed("seat(1)", "the player in seat {0}")
def seat(call: Call) -> Expr:
    seats = build.count(build.players(call.span))
    return Apply(call.span, PLAYER, Primitive(player_in_seat), [call.argument(0, NUMBER), seats])
