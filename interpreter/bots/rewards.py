"""How well a game has gone for each seat."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ..runtime.machine import Machine
from ..runtime.standing import lead_of, leaders_of, scores_of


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
    squares: float


def new_scale(seats: int) -> Scale:
    return Scale(0.0, Result([0.0] * seats, [0.0] * seats), 0.0)


def spread_of(scale: Scale) -> float:
    return math.sqrt(scale.squares / scale.count) if scale.squares > 0 else 1.0


def rewards_of(scale: Scale, result: Result) -> list[float]:
    """How much better than usual. Winning is the aim, but the lead says more in each playout."""
    sums, seats = scale.sums, len(result.wins)
    scale.count += 1.0
    for seat in range(seats):
        sums.wins[seat] += result.wins[seat]
        sums.leads[seat] += result.leads[seat]
        surplus = result.leads[seat] - sums.leads[seat] / scale.count
        scale.squares += surplus * surplus / seats
    spread = spread_of(scale)
    return [
        result.wins[seat]
        - sums.wins[seat] / scale.count
        + (result.leads[seat] - sums.leads[seat] / scale.count) / spread
        for seat in range(seats)
    ]
