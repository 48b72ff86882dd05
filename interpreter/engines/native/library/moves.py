"""The legal moves, of which only the one that is chosen is ever made.

They are a list of pairs: a move that lacks its last pick, and the choices for that pick. The list's
extra field counts the moves. It may hold a zone's own list, so it serves only until the next move.
"""

import math
from collections.abc import Sequence
from typing import Any

from ....runtime.core import moves as runtime
from ....runtime.core import picks
from ....runtime.core.machine import Machine
from ....runtime.core.moves import Move
from ....runtime.core.numbers import Number
from ....runtime.core.subset import inlined
from . import lists
from .instructions import as_value, bits, quotient, replaces, select
from .memory import (
    COUNTED,
    capacity_of,
    extra_of,
    new_list,
    reserve,
    set_capacity,
    set_extra,
    set_length,
)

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
    return _completed(pairs[place], pairs[place + 1], index)


@replaces(runtime.listed_moves)
def listed_moves(found: Any) -> list[Move]:
    pairs: list[Any] = as_value(found)
    moves: list[Move] = new_list(extra_of(pairs))
    for place in range(0, len(pairs), 2):
        for index in range(len(pairs[place + 1])):
            moves.append(_completed(pairs[place], pairs[place + 1], index))
    return moves


@replaces(runtime.all_subsets_of)
def all_subsets_of(found: Any) -> Sequence[int]:
    pairs: list[Any] = as_value(found)
    if len(pairs) != 2 or len(pairs[0]) != 1 or capacity_of(pairs[1]) != COUNTED:
        return ()
    items: Sequence[int] = as_value(pairs[1][0])
    return items if len(pairs[1][1]) == 1 else ()


@inlined
def _completed(begun: Move, choices: Any, index: int) -> Move:
    if bits(choices) == bits(NO_PICK):
        return begun
    move: list[Any] = new_list(len(begun) + 1)
    set_length(move, len(begun) + 1)
    set_extra(move, extra_of(begun))
    move[0] = begun[0]
    for earlier in range(1, len(begun)):
        move[earlier] = begun[earlier]
    is_counted = capacity_of(choices) == COUNTED
    move[len(begun)] = _subset_at(choices[0], choices[1], index) if is_counted else choices[index]
    made: Move = as_value(move)
    return made


@replaces(runtime.action_starts)
def action_starts(found: Any) -> list[int]:
    pairs: list[Any] = as_value(found)
    if extra_of(pairs[0]) == extra_of(pairs[-2]):
        return [0, extra_of(pairs)]
    starts: list[int] = []
    count, form = 0, -1
    for place in range(0, len(pairs), 2):
        if len(pairs[place + 1]) and extra_of(pairs[place]) != form:
            starts.append(count)
            form = extra_of(pairs[place])
        count += len(pairs[place + 1])
    starts.append(count)
    return starts


@replaces(picks.offered_subsets)
def offered_subsets(machine: Machine, items: Sequence[Any], counts: Sequence[Number]) -> list[Any]:
    sizes, ways = picks.subset_sizes(machine, len(items), counts), 0
    for size in sizes:
        ways += math.comb(len(items), size)
    counted: list[Any] = new_list(2)
    counted[0], counted[1] = items, sizes
    set_length(counted, ways)
    set_capacity(counted, COUNTED)
    return counted


def _subset_at(items: Sequence[Any], sizes: Sequence[int], index: int) -> list[Any]:
    """The one that would stand there among the combinations of each size in turn."""
    wanted, ways = 0, 0
    for size in sizes:
        index -= ways
        wanted, ways = size, math.comb(len(items), size)
        if index < ways:
            break
    chosen: list[Any] = new_list(wanted)
    set_length(chosen, wanted)
    place = 0
    while wanted > 1:
        left = len(items) - place
        with_it = left - 1 if wanted == 2 else quotient(ways * wanted, left)
        is_taken = index < with_it
        chosen[len(chosen) - wanted] = items[place]
        index -= select(0, with_it, is_taken)
        ways = select(with_it, ways - with_it, is_taken)
        wanted -= is_taken
        place += 1
    if wanted:
        chosen[len(chosen) - 1] = items[place + index]
    return chosen


@replaces(runtime.with_picks)
def with_picks(move: Move, values: Any) -> Move:
    made: Move = as_value(lists.joined(move[:1], values))
    set_extra(made, extra_of(move))
    return made
