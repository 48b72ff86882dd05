"""The scores, and who would win now. Each look at them has a budget of its own."""

from collections.abc import Sequence

from .machine import Machine
from .numbers import Number
from .running import has_won, measures_of, points_of, renew_budget, score_of, tie_breaks_of


def _begin_look(machine: Machine) -> int:
    depth, machine.depth = machine.depth, 0
    renew_budget(machine)
    return depth


def scores_of(machine: Machine) -> list[Number]:
    depth = _begin_look(machine)
    scores = [score_of(machine, seat) for seat in range(machine.layout.seats)]
    machine.depth = depth
    return scores


def points_by_seat(machine: Machine) -> list[tuple[Number, ...]]:
    depth = _begin_look(machine)
    points = [points_of(machine, seat) for seat in range(machine.layout.seats)]
    machine.depth = depth
    return points


def measured(machine: Machine) -> tuple[Number, ...]:
    """For each of the author's measures: its value, and then 1, or 0 if it has none."""
    depth = _begin_look(machine)
    values = measures_of(machine)
    machine.depth = depth
    return values


def best_of(machine: Machine, scores: Sequence[Number]) -> Number:
    return min(scores) if machine.layout.lowest_wins else max(scores)


def lead_of(machine: Machine, scores: Sequence[Number], seat: int) -> float:
    """By how many points its side is ahead of the other sides' mean."""
    everyones, own, size = 0.0, float(scores[seat]), len(machine.layout.teams[seat])
    for score in scores:
        everyones += float(score)
    lead = own - (everyones - size * own) / max(len(scores) - size, 1)
    return -lead if machine.layout.lowest_wins else lead


def leaders_of(machine: Machine, scores: Sequence[Number]) -> list[int]:
    if machine.layout.wins_by_rule:
        return _winners_by_rule(machine)
    best = best_of(machine, scores)
    level = [seat for seat, score in enumerate(scores) if score == best]
    if len(level) == 1:
        return level
    depth = _begin_look(machine)
    keys = [tie_breaks_of_side(machine, seat) for seat in level]
    machine.depth = depth
    highest = max(keys)
    return [seat for seat, key in zip(level, keys, strict=True) if key == highest]


def _winners_by_rule(machine: Machine) -> list[int]:
    depth = _begin_look(machine)
    winners = [seat for seat in range(machine.layout.seats) if has_won(machine, seat)]
    machine.depth = depth
    return winners


def tie_breaks_of_side(machine: Machine, seat: int) -> list[Number]:
    members = [tie_breaks_of(machine, member) for member in machine.layout.teams[seat]]
    return [sum([own[index] for own in members]) for index in range(len(members[0]))]
