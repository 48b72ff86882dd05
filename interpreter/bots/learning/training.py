"""Trains a model, in rounds, on all cores.

In each round, each of eight *pupils* takes a lesson with its own copy of the model, and their
weights are then averaged. There are always eight, however many cores share them, and every budget
is counted in work, so a seed gives the same model on any machine.
"""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

from ...engines.failures import OutOfRoom
from ...interrupts import interrupt_held_back
from ...runtime.core.chance import QuickChance
from ...runtime.core.machine import Machine, Program
from ...runtime.core.subset import Entry
from ...runtime.core.vectors import WIDTH, Vectors, add_row, count_rows, new_vectors
from .census import take_census
from .network import FIRST_BIAS, Model
from .selection import Selection, sharpened
from .self_play import LESSON, Lesson, Report

USUAL_SECONDS = 30
# The work that two cores do in a second, and that one lesson takes.
A_SECOND, _A_LESSON = 1_150_000_000, 20_000_000
# Each match of the final selection takes this share of the budget, on top of it.
_A_MATCH = 0.015
_PUPILS, _MOST_ROWS = 8, 12_000
# The learning rate of the usual budget, and the highest. A longer training takes smaller steps.
# The rate holds for the first half, and then falls to a sixth.
_RATE, _HIGHEST_RATE = 0.01, 0.02
# So much of the change in one round is carried on into the next.
_MOMENTUM = 0.8
# What each round counts for in the average; and in the last quarter, how far the pupils are drawn
# towards that after each round, which stops a bluffing game from going round in circles.
_LATEST, _SETTLING = 0.05, 0.2
# The pull towards even odds, at the start and at the end. A seat's decisions share it.
_EVENNESS, _MOST_DECISIONS = (0.6, 0.12), 20
# This share of the training imitates the author's strategy for playouts, if there is one. A short
# training gives it as much time as the usual one does, up to the second share.
_IMITATION, _MOST_IMITATION = 0.1, 0.6
# What a win counts for, beside a lead of one standard deviation: by points, and by a rule.
_WIN, _WIN_BY_RULE = 0.3, 2.0
# A game has stalled once it is so many times as long as a random one, but within these bounds.
_PATIENCE, _LONGEST = 4, (400, 4_000)


class Recipe(NamedTuple):
    """How long to train, as seconds of two usual cores; and from which seed."""

    seconds: float = USUAL_SECONDS
    seed: int = 1


def blend(machine: Machine, parts: list[Vectors], shares: list[float]) -> Vectors:
    total = new_vectors(count_rows(parts[0]))
    for part, share in zip(parts, shares, strict=True):
        for row in range(count_rows(total)):
            add_row(total, row, part, row, share)
    return total


_BLEND = Entry(blend, QuickChance)


def train(
    program: Program,
    recipe: Recipe,
    threads: int,
    on_progress: Callable[[float], None] = lambda _: None,
) -> Model:
    """`on_progress` is told the share that is done. Raises OutOfRoom if native code cannot play."""
    course = _Course(program, recipe)
    with ThreadPoolExecutor(threads) as pool:
        course.run(pool, on_progress)
        selection = Selection(program, pool, int(_A_MATCH * course.budget), course.longest)
        with suppress(OutOfRoom), interrupt_held_back():
            return selection.best(course.averaged(), course.earlier, course.advantage)
    return course.averaged()


def train_challenger(
    program: Program, recipe: Recipe, threads: int, rivals: Sequence[Model]
) -> Model:
    """One that starts as the first of these, and learns just to beat them. Raises OutOfRoom."""
    course = _Course(program, recipe, rivals)
    with ThreadPoolExecutor(threads) as pool:
        course.run(pool, lambda _: None)
    return sharpened(course.averaged())  # its rivals do not adapt, so it need not mix its moves


class _Course:
    def __init__(self, program: Program, recipe: Recipe, rivals: Sequence[Model] = ()) -> None:
        self._random, census = Random(recipe.seed), take_census(program)
        weights = self._noise(FIRST_BIAS, 0.2)
        weights += new_vectors(1) + self._noise(2, 0.1) + new_vectors(1)
        win = _WIN_BY_RULE if program.layout.wins_by_rule else _WIN
        self._model = Model([], weights, census.terms, census.piece_terms, win, 0.0)
        if rivals:
            weights = Vectors(rivals[0].weights)
            self._model = replace(rivals[0], keys=rivals[0].keys[:], weights=weights)
        self._layout, self._rivals = program.layout, rivals
        self._squares = new_vectors(count_rows(weights) // WIDTH + 1)
        # The pupils' mean weights after the round before, and a running average of those.
        self._before, self._average = Vectors(weights), Vectors(weights)
        self.earlier: list[Model] = []
        self.longest = int(min(max(_PATIENCE * census.mean_moves, _LONGEST[0]), _LONGEST[1]))
        # A game that is just very long is cut off too, but then nobody is to blame.
        self._stalling = float(_PATIENCE * census.mean_moves <= _LONGEST[1])
        self._compiled = program.natively(LESSON)
        self._blend: Callable[[list[Vectors], list[float]], Vectors] = program.natively(_BLEND)
        # Each has an instance of its own, so that it does not matter which thread runs it.
        self._pupils = [self._compiled.apart() for _ in range(_PUPILS)]
        self.budget = int(recipe.seconds * A_SECOND)
        self._rate = min(
            _RATE * math.sqrt(math.sqrt(USUAL_SECONDS / recipe.seconds)), _HIGHEST_RATE
        )
        briefness = max(USUAL_SECONDS / recipe.seconds, 1)
        self._imitation = 0 if rivals else min(_IMITATION * briefness, _MOST_IMITATION)
        self._work = self._rounds = self._lost = 0
        # How large these have lately been: a lead's changes in one game, the advantages, and the
        # number of a seat's decisions in a game.
        self._spread, self.advantage, self._decisions = 0.0, 1.0, 1.0

    @property
    def left(self) -> float:
        """The share of the training that is to come."""
        return 1 - self._work / self.budget

    @property
    def _imitates(self) -> bool:
        return self._layout.playout_strategy >= 0 and self.left > 1 - self._imitation

    def run(self, pool: Executor, on_progress: Callable[[float], None]) -> None:
        while self.left > 0:
            with interrupt_held_back():  # Ctrl-C is taken between rounds, which are short
                self.take_in(list(pool.map(self.teach, range(_PUPILS), self.lessons())))
            on_progress(1 - max(self.left, 0))

    def averaged(self) -> Model:
        return self._with(self._average)

    def _with(self, weights: Vectors) -> Model:
        return replace(self._model, keys=self._model.keys[:], weights=Vectors(weights))

    def _noise(self, rows: int, size: float) -> Vectors:
        random = self._random.random
        return Vectors([size * (2 * random() - 1) for _ in range(rows * WIDTH)])

    def lessons(self) -> list[Lesson]:
        """The first round only looks."""
        left, (first, last) = self.left, _EVENNESS
        first = last if self._rivals else first
        rate = self._rate * (min(2 * left, 1) + 0.2) * bool(self._rounds)
        evenness = (last + (first - last) * left * left) / self._decisions
        work = min(_A_LESSON, self.budget // _PUPILS // 8)
        same = work, rate, evenness, self.advantage, self.longest, self._stalling, self._imitates
        return [Lesson(self._random.getrandbits(60), *same) for _ in range(_PUPILS)]

    def teach(self, pupil: int, lesson: Lesson) -> Report | None:
        """None if one of its games was too much for native code."""
        rivals = [self._rivals[(pupil + self._rounds) % len(self._rivals)]] if self._rivals else []
        try:
            report: Report = self._pupils[pupil](self._model, self._squares, lesson, rivals)
        except OutOfRoom:
            self._pupils[pupil] = self._compiled.apart()
            return None
        return report

    def take_in(self, outcomes: list[Report | None]) -> None:
        reports, imitated = [report for report in outcomes if report], self._imitates
        self._rounds, self._lost = self._rounds + 1, self._lost + _PUPILS - len(reports)
        if not reports or 2 * self._lost > _PUPILS * (self._rounds + 1):
            raise OutOfRoom
        self._work += sum(report.work for report in reports) + _A_LESSON * outcomes.count(None)
        if self._rounds == 1 and all(report.failures == report.games for report in reports):
            self._work = self.budget  # the first real game will say what is wrong
        shares = [1 / len(reports)] * len(reports)
        self._step(self._blend([report.weights for report in reports], shares))
        self._squares = self._blend([report.squares for report in reports], shares)
        self._add_rows([key for report in reports for key in report.new_keys])
        self._rescale(reports)
        if imitated and not self._imitates:
            self.earlier.append(self._with(self._before))

    def _step(self, mean: Vectors) -> None:
        latest = max(_LATEST, 2 / (self._rounds + 1))
        self._average = self._blend([mean, self._average], [latest, 1 - latest])
        weights = self._blend([mean, self._before], [1 + _MOMENTUM, -_MOMENTUM])
        if self.left < 0.25:
            shares = [1 - _SETTLING, _SETTLING]
            weights, mean = (self._blend([own, self._average], shares) for own in (weights, mean))
        self._model.weights, self._before = weights, mean

    def _add_rows(self, keys: list[int]) -> None:
        """For the factors that the pupils have met for the first time."""
        model = self._model
        new = list(dict.fromkeys(keys))[: _MOST_ROWS - len(model.keys)]
        model.keys += new
        rows = self._noise(len(new), 0.1 / self._rounds)
        for weights in (model.weights, self._before, self._average):
            weights.extend(rows)
        lacking = count_rows(model.weights) // WIDTH + 1 - count_rows(self._squares)
        self._squares += new_vectors(lacking)

    def _rescale(self, reports: list[Report]) -> None:
        """So that the same settings serve a game of 3 points and one of 3,000."""
        games = max(sum(report.games for report in reports), 1)
        spread = math.sqrt(math.fsum(report.lead_squares for report in reports) / games)
        self._spread = 0.8 * self._spread + 0.2 * spread if self._spread else spread
        self._model.point = 1 / self._spread if self._spread > 1e-9 else 0.0
        decisions = max(sum(report.decisions for report in reports), 1)
        advantage = math.sqrt(math.fsum(report.advantage_squares for report in reports) / decisions)
        self._decisions = min(max(decisions / games / self._layout.players, 1), _MOST_DECISIONS)
        self.advantage = 0.7 * self.advantage + 0.3 * max(advantage, 0.02)
