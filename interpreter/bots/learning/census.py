"""A few random games before training, to see how long games are and which terms to read."""

from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from ...runtime.core import limits
from ...runtime.core.chance import QuickChance
from ...runtime.core.machine import Machine, Program
from ...runtime.core.running import make_move, renew_budget, start, term_of
from ...runtime.core.subset import FAULTS
from ..observation.sight import MOST_PIECE_TERMS

_GAMES, _MOST_WORK, _MOST_LOOKS, _A_MOVE = 24, 3_000_000, 300, 500
_MOST_TERMS = 16
# The most work that a term may take on average: of the game or the seat, and of a piece.
_COSTLIEST = 4_000, 1_000


class Census(NamedTuple):
    # As in an Observation.
    terms: list[int]
    piece_terms: list[int]
    mean_moves: float


@dataclass
class _Trial:
    work: int = 0
    failures: int = 0
    values: set[object] = field(default_factory=set)


def take_census(program: Program) -> Census:
    machine, random, observable = Machine.blank(program), Random(0), program.observable
    trials = [_Trial() for _ in observable.terms]
    games = moves = looks = work = 0
    while games < _GAMES and work < _MOST_WORK:
        games += 1
        with suppress(*FAULTS):
            start(machine, QuickChance(random.getrandbits(60)))
            while machine.actor is not None and not machine.over and work < _MOST_WORK:
                moves, work = moves + 1, work + limits.WORK - machine.work_left + _A_MOVE
                if looks < _MOST_LOOKS and random.random() < 0.5:
                    looks += 1
                    _look(machine, trials, random)
                make_move(machine, machine.legal[int(random.random() * len(machine.legal))])
    found: list[list[int]] = [[], []]
    for term, (trial, of_piece) in enumerate(zip(trials, observable.terms, strict=True)):
        if (
            trial.work <= looks * _COSTLIEST[of_piece]
            and trial.failures <= looks // 20
            and len(trial.values) > 1
        ):
            found[of_piece].append(term)
    return Census(found[0][-_MOST_TERMS:], found[1][-MOST_PIECE_TERMS:], moves / games)


def _look(machine: Machine, trials: list[_Trial], random: Random) -> None:
    pieces, depth = machine.program.observable.pieces or [0], machine.depth
    piece = pieces[int(random.random() * len(pieces))]
    for term, trial in enumerate(trials):
        if trial.work <= _MOST_LOOKS * _COSTLIEST[0]:
            renew_budget(machine)
            try:
                trial.values.add(term_of(machine, term, machine.actor or 0, piece))
            except FAULTS:
                trial.failures += 1
            trial.work += limits.WORK - machine.work_left
            machine.depth = depth
