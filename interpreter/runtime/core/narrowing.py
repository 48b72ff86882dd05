"""Narrows the legal moves to one, a part at a time. Both engines run this.

A *part* is one answer, such as one of three cards to pass. Here it is just a number, to which the
caller gives a meaning. The parts of one pick may come in any order.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from .subset import inlined


@dataclass
class Narrowing:
    """The moves are written into flat lists, as a thousand games may each keep hundreds of them."""

    # The parts of every move, one pick after another.
    parts: list[int]
    # Where in `parts` each pick begins, and which of those picks is each move's first.
    pick_starts: list[int]
    move_starts: list[int]
    # The moves that are still possible, and the pick that is being asked for.
    left: list[int]
    stage: int
    # The parts that have been taken: for that pick, and in all.
    picked: list[int]
    taken: list[int]


def new_narrowing(moves: int) -> Narrowing:
    """For each move in turn, add each pick's `parts` and call `end_pick`. Then call `end_move`."""
    left = list(range(moves))
    return Narrowing([], [0], [0], left, 0, left[:0], left[:0])


@inlined
def end_pick(narrowing: Narrowing) -> None:
    narrowing.pick_starts.append(len(narrowing.parts))


@inlined
def end_move(narrowing: Narrowing) -> None:
    narrowing.move_starts.append(len(narrowing.pick_starts) - 1)


def less(parts: Sequence[int], others: Sequence[int]) -> list[int]:
    """Each of the others takes away one part that is equal to it."""
    rest = list(parts)
    for other in others:
        if other in rest:
            for place in range(rest.index(other) + 1, len(rest)):
                rest[place - 1] = rest[place]
            rest.pop()
    return rest


@inlined
def is_past_its_picks(narrowing: Narrowing, move: int) -> bool:
    return narrowing.move_starts[move] + narrowing.stage >= narrowing.move_starts[move + 1]


@inlined
def _present_pick(narrowing: Narrowing, move: int) -> list[int]:
    pick = narrowing.move_starts[move] + narrowing.stage
    return narrowing.parts[narrowing.pick_starts[pick] : narrowing.pick_starts[pick + 1]]


@inlined
def lacking(narrowing: Narrowing, move: int) -> list[int]:
    """The parts that this move still needs for the present pick."""
    parts = _present_pick(narrowing, move)
    return less(parts, narrowing.picked) if narrowing.picked else parts


def narrow(narrowing: Narrowing, moves: list[int], parts: Sequence[int]) -> None:
    """Takes the parts, which leave these moves. A pick that all of those share is taken unasked."""
    narrowing.left = moves
    narrowing.picked, narrowing.taken = [*narrowing.picked, *parts], [*narrowing.taken, *parts]
    while len(moves) > 1 and not is_past_its_picks(narrowing, moves[0]):
        shared = _present_pick(narrowing, moves[0])
        for move in moves:
            own = _present_pick(narrowing, move)
            if len(own) != len(shared) or less(own, shared):
                return
        narrowing.taken = [*narrowing.taken, *lacking(narrowing, moves[0])]
        narrowing.stage, narrowing.picked = narrowing.stage + 1, narrowing.picked[:0]
