"""Asks for any few of some cards, such as three to pass, without listing every way to take them.

A hand of 13 has 286 ways to pass three, and `spelling` would otherwise go through all of them at
each step.
"""

import math
from dataclasses import dataclass


@dataclass
class Subset:
    # For each card, its action, or TAKEN.
    actions: list[int]
    # How many are still to be taken.
    wanted: int


TAKEN = -1


def take(subset: Subset, action: int) -> None:
    subset.actions[subset.actions.index(action)] = TAKEN
    subset.wanted -= 1


def index_of(subset: Subset) -> int:
    """Among all the ways to take so many, in the order in which `combinations` gives them."""
    index, left = 0, len([action for action in subset.actions if action == TAKEN])
    for place, action in enumerate(subset.actions):
        if action == TAKEN:
            left -= 1
        elif left:  # all the ways that take this one come first
            index += math.comb(len(subset.actions) - place - 1, left - 1)
    return index
