"""Looks for a simple plan by which a game never ends."""

from typing import NamedTuple

from ...runtime.core import limits
from .bench import Bench
from .plans import Use

_MOST_TOLD = 2


class Stall(NamedTuple):
    use: Use
    is_always: bool
    # Whether it takes every player to keep to the plan.
    is_for_all: bool
    # Of so many fresh games, so many were still going at the limit of decisions.
    games: int
    endless: int


def find_stalls(bench: Bench, uses: list[Use], longest: int) -> list[Stall]:
    """Each learned player tries each plan once. A game that passes `longest` is a suspect."""
    found: list[Stall] = []
    for use in (use for use in uses if not use.plan.place):
        for is_always in (True, False):
            if len(found) < _MOST_TOLD and _tried(bench, use, is_always, True, longest):
                alone = len(bench.program.layout.sides) > 1
                alone = alone and bool(_tried(bench, use, is_always, False, longest))
                if stall := _tried(bench, use, is_always, not alone, limits.DECISIONS):
                    found.append(stall)
                    break
    return found


def _tried(bench: Bench, use: Use, is_always: bool, is_for_all: bool, longest: int) -> Stall | None:
    usual, outcome = bench.match([use.way(is_always, is_for_all=is_for_all)], 0, longest)
    if 2 * (outcome.stalls - usual.stalls) < max(outcome.deals, 1):
        return None
    return Stall(use, is_always, is_for_all, outcome.deals, outcome.stalls)
