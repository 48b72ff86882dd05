"""The legal moves, of which only the one that is chosen is ever made.

They are a list of pairs: a move that lacks its last pick, and the choices for that pick. The list's
extra field counts the moves. It may hold a zone's own list, so it serves only until the next move.
"""

from collections.abc import Sequence
from typing import Any

from ....runtime import moves as runtime
from ....runtime.moves import Move
from ....runtime.subset import inlined
from . import lists
from .instructions import as_value, bits, replaces
from .memory import extra_of, new_list, reserve, set_extra, set_length

# The choices of a move that is complete already.
NO_PICK = (None,)


@inlined
def offer(found: Any, begun: Any, choices: Sequence[Any]) -> None:
    pairs: list[Any] = as_value(found)
    length = len(pairs)
    reserve(pairs, length + 2)
    set_length(pairs, length + 2)
    pairs[length], pairs[length + 1] = begun, choices
    set_extra(pairs, extra_of(pairs) + len(choices))


@inlined
def move_at(found: Any, index: int) -> Move:
    pairs: list[Any] = as_value(found)
    place = 0
    while index >= len(pairs[place + 1]):
        index -= len(pairs[place + 1])
        place += 2
    begun: Move = pairs[place]
    choices = pairs[place + 1]
    if bits(choices) == bits(NO_PICK):
        return begun
    move: list[Any] = new_list(len(begun) + 1)
    set_length(move, len(begun) + 1)
    set_extra(move, extra_of(begun))
    move[0] = begun[0]
    for earlier in range(1, len(begun)):
        move[earlier] = begun[earlier]
    move[len(begun)] = choices[index]
    made: Move = as_value(move)
    return made


@replaces(runtime.with_picks)
def with_picks(move: Move, values: Any) -> Move:
    made: Move = as_value(lists.joined(move[:1], values))
    set_extra(made, extra_of(move))
    return made
