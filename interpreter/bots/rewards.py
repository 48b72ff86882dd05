"""How well a game has gone for each seat."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ..runtime.core.machine import Machine
from ..runtime.core.scores import lead_of, leaders_of, scores_of
from ..runtime.core.subset import inlined


@dataclass
class Result:
    """For each seat: its side's share of the win, and its lead over the other sides' mean score."""

    wins: list[float]
    leads: list[float]


def result_of(machine: Machine) -> Result:
    layout, scores = machine.layout, scores_of(machine)
    winners: Sequence[int] = leaders_of(machine, scores) if machine.over else ()
    result = Result([], [])
    for seat, team in enumerate(layout.teams):
        share = 1.0 if layout.wins_by_rule else len(team) / max(len(winners), 1)
        result.leads.append(lead_of(machine, scores, seat))
        result.wins.append(share if seat in winners else 0.0)
    return result


@dataclass
class Scale:
    """The sums of a search's results so far, by which those of any game are put on one scale."""

    count: float
    sums: Result
    # Of the differences from the means.
    win_squares: float
    lead_squares: float
    # What a win counts for, beside a lead of one standard deviation.
    win_weight: float


def new_scale(seats: int, win_weight: float) -> Scale:
    return Scale(0.0, Result([0.0] * seats, [0.0] * seats), 0.0, 0.0, win_weight)


def add_result(scale: Scale, result: Result, is_over: bool) -> None:
    sums, seats = scale.sums, len(result.wins)
    scale.count += 1.0
    if not is_over:
        # Nobody has won it, so weighing wins highly would favour any gamble that ends the game.
        scale.win_weight = 1.0
    for seat in range(seats):
        sums.wins[seat] += result.wins[seat]
        sums.leads[seat] += result.leads[seat]
        win = result.wins[seat] - sums.wins[seat] / scale.count
        lead = result.leads[seat] - sums.leads[seat] / scale.count
        scale.win_squares += win * win / seats
        scale.lead_squares += lead * lead / seats


@inlined
def worth_of_sums(scale: Scale, wins: float, leads: float) -> float:
    """Winning is the aim, but the lead says more in each playout."""
    spread = math.sqrt(scale.lead_squares / scale.count) if scale.lead_squares > 0 else 1.0
    if scale.win_weight == 1.0:
        return wins + leads / spread
    # The worths are kept as far apart as without the weight, as the tree's exploration expects.
    win_spread = math.sqrt(scale.win_squares / max(scale.count, 1.0))
    stretch = (1.0 + scale.win_weight * win_spread) / (1.0 + win_spread)
    return (scale.win_weight * wins + leads / spread) / stretch


def rewards_of(scale: Scale, result: Result) -> list[float]:
    """For each seat, how much better than usual."""
    sums = scale.sums
    return [
        worth_of_sums(
            scale,
            result.wins[seat] - sums.wins[seat] / scale.count,
            result.leads[seat] - sums.leads[seat] / scale.count,
        )
        for seat in range(len(result.wins))
    ]
