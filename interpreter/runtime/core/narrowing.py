"""Narrows the legal moves to one, a part at a time. Both engines run this.

A *part* is one answer, such as one of three cards to pass. Here it is just a number, to which the
caller gives a meaning. The parts of one pick may come in any order.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from .subset import inlined


@dataclass
class Narrowing:
    # For each move and each of its picks, the parts.
    answers: list[list[list[int]]]
    # The moves that are still possible, and the pick that is being asked for.
    left: list[int]
    stage: int
    # The parts that have been taken: for that pick, and in all.
    picked: list[int]
    taken: list[int]


def less(parts: Sequence[int], others: Sequence[int]) -> list[int]:
    """Each of the others takes away one part that is equal to it."""
    rest = list(parts)
    for other in others:
        if other in rest:
            place = rest.index(other)
            rest = [*rest[:place], *rest[place + 1 :]]
    return rest


def is_past_its_picks(narrowing: Narrowing, move: int) -> bool:
    return narrowing.stage >= len(narrowing.answers[move])


@inlined
def lacking(narrowing: Narrowing, move: int) -> list[int]:
    """The parts that this move still needs for the present pick."""
    parts = narrowing.answers[move][narrowing.stage]
    return less(parts, narrowing.picked) if narrowing.picked else parts


def narrow(narrowing: Narrowing, moves: list[int], parts: Sequence[int]) -> None:
    """Takes the parts, which leave these moves. A pick that all of those share is taken unasked."""
    narrowing.left = moves
    narrowing.picked, narrowing.taken = [*narrowing.picked, *parts], [*narrowing.taken, *parts]
    while len(moves) > 1 and not is_past_its_picks(narrowing, moves[0]):
        shared = narrowing.answers[moves[0]][narrowing.stage]
        for move in moves:
            own = narrowing.answers[move][narrowing.stage]
            if len(own) != len(shared) or less(own, shared):
                return
        narrowing.taken = [*narrowing.taken, *lacking(narrowing, moves[0])]
        narrowing.stage, narrowing.picked = narrowing.stage + 1, narrowing.picked[:0]
