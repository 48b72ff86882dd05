"""The trial games that nobody watches. Both engines run this."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..bots.random_games import random_move, start_game
from ..runtime.core import limits
from ..runtime.core.chance import Chance
from ..runtime.core.machine import Machine
from ..runtime.core.running import make_move, was_applied
from ..runtime.core.scores import leaders_of, measured, scores_of
from ..runtime.core.subset import FAULTS, Entry, keep

# What a decision counts as, in the units of the budget.
A_DECISION = 200
# To clear so many zones for a new game counts as a decision.
_MANY_ZONES = 100


class Quota(NamedTuple):
    """Games go on until one of these is used up. Only the work can stop a game that has begun."""

    last_seed: int
    decisions: int
    work: int


@dataclass
class Tried:
    last_seed: int
    decisions: int
    # How many games had a winner.
    wins: int
    work: int
    last_failed: bool
    # For each form of move whether one was made, and the rules that were applied.
    forms: list[bool]
    rules: list[str]
    # For each piece in `followed` and each zone, whether it lay there at a decision or at the end.
    lay: list[bool]


def play_trials(
    machine: Machine,
    run: Sequence[int],
    first_seed: int,
    quota: Quota,
    rules: Sequence[str],
    followed: Sequence[int],
) -> Tried:
    lay = [False] * (len(followed) * len(machine.layout.zones))
    tried = Tried(first_seed - 1, 0, 0, 0, False, [False] * len(machine.program.forms), [], lay)
    mark = keep()
    try:
        while tried.last_seed < quota.last_seed and tried.decisions < quota.decisions:
            if not _play(machine, run, tried, quota.work, mark, followed):
                break
            tried.last_seed += 1
    except FAULTS:
        tried.last_seed += 1
        tried.last_failed = True
    tried.rules = [name for name in rules if was_applied(machine, name)]
    return tried


def _play(
    machine: Machine,
    run: Sequence[int],
    tried: Tried,
    most_work: int,
    mark: int,
    followed: Sequence[int],
) -> bool:
    """False if the work runs out first."""
    draws, made = start_game(machine, run, tried.last_seed + 1, mark), 0
    tried.work += len(machine.layout.zones) // _MANY_ZONES * A_DECISION
    while True:
        tried.work += limits.WORK - machine.work_left + A_DECISION
        if tried.work > most_work:
            return False
        for index in range(len(followed)):
            tried.lay[index * len(machine.layout.zones) + machine.at[followed[index]]] = True
        if machine.over:
            break
        move = random_move(machine, draws, made)
        tried.forms[move.form.number] = True
        make_move(machine, move)
        made += 1
    if leaders_of(machine, scores_of(machine)):
        tried.wins += 1
    measured(machine)
    tried.decisions += made
    return True


TRIALS = Entry(play_trials, Chance, is_brief=True)
