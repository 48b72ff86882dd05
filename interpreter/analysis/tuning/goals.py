"""What a designer wants of a game, and how far a run is from that."""

import re
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

from ...game import Game
from ...language.symbols.values import spoken
from ...source.base.problems import suggest
from ...words.text import capital
from ..run import Run
from ..soundness.length import minutes_of
from ..soundness.seats import seats_of
from ..statistics import ERROR_RATE, Measure, doubt
from ..trials.bench import Yardstick
from ..trials.worth import Worth

FAIR, EQUAL_CARDS, _OWN = "fair", "equal-cards", "measure "
# How near is near enough: in points of a share, for these two and for any other; else as a part.
_POINTS, _OTHER_POINTS, _PART = {FAIR: 2.0, EQUAL_CARDS: 3.0}, 2.0, 0.05
_FIGURES = {
    "minutes": "Minutes that people would take",
    "decisions": "Decisions in a game",
    "score": "The first seat's score",
    "lead_changes": "Lead changes in a game",
    "ties": "Tied games",
    "wins": "The first seat's wins",
}
_SHARES = "ties", "wins"
_RAREST, _SLIPS = 0.002, 0.015
_NUMBER = r"(-?\d{1,15}(?:\.\d{1,9})?) *%?"


class Goal(NamedTuple):
    text: str
    kind: str
    target: float
    # 0 stands for a part of what the game has now, as a target of 0 has no size of its own.
    tolerance: float
    # If so, any figure within the tolerance is as good as another.
    is_a_range: bool


class Reading(NamedTuple):
    """One figure of a goal, in one run."""

    goal: Goal
    name: str
    value: float
    target: float
    doubt: float
    # What the figure is multiplied by to be shown, and what follows it if it is a share.
    scale: float = 1
    sign: str = ""

    @property
    def miss(self) -> float:
        return self.value - self.target

    def stretched(self, value: float) -> float:
        """Shares flatten out near 0 and 1. As normal deviates, their causes add up."""
        return NormalDist().inv_cdf(min(max(value, _RAREST), 1 - _RAREST)) if self.sign else value

    def unstretched(self, value: float) -> float:
        return NormalDist().cdf(value) if self.sign else value

    @property
    def stretched_error(self) -> float:
        """Near the ends a share says little, as a player's rare slip would move it far."""
        if not self.sign:
            return self.doubt / 2
        return max(self.doubt, _SLIPS) / 2 / NormalDist().pdf(self.stretched(self.value))

    def worded(self, value: float) -> str:
        return f"{self.scale * value:z.{1 if self.scale > 1 else 2}f}{self.sign}"

    @property
    def words(self) -> str:
        return f"{self.worded(self.value)} ± {self.worded(self.doubt).removesuffix(self.sign)}"


def read_goal(text: str, game: Game, players: int) -> Goal:
    """Raises ValueError, with a message for the user."""
    layout = game.program(players).layout
    name, sign, value = (part.strip() for part in text.partition("="))
    found = re.fullmatch(rf"{_NUMBER}(?: *\.\. *{_NUMBER})?", value)
    numbers = sorted(float(number) for number in found.groups() if number) if found else []
    if name in _POINTS and not (sign and name in layout.measures):
        if name == FAIR and len(layout.sides) < 2:
            raise ValueError(
                "'fair' needs two sides or more. For one, try a goal such as wins=50%."
            )
        if sign and not (len(numbers) == 1 and numbers[0] > 0):
            raise ValueError(f"write {name}, or {name}=3 to allow 3 wins in 100 games either way")
        return Goal(text, name, 0, (numbers[0] if sign else _POINTS[name]) / 100, bool(sign))
    if name not in (*layout.measures, *_FIGURES):
        names = [*_POINTS, *_FIGURES, *layout.measures]
        usual = f"The goals are {', '.join(names)}. A rule file can add measures."
        raise ValueError(f"there is no goal or measure '{name}'. {suggest(name, names, usual)}")
    if not numbers:
        raise ValueError(f"write a number or a range with it, as in {name}=20 or {name}=15..25")
    kind, usual_tolerance = _OWN * (name in layout.measures) + name, _PART * abs(numbers[0])
    if kind in _SHARES:
        if not 0 <= numbers[0] <= numbers[-1] <= 100 or (0 < numbers[-1] <= 1 and "%" not in value):
            raise ValueError(f"write a share from 0% to 100%, as in {name}=40%")
        numbers, usual_tolerance = [number / 100 for number in numbers], _OTHER_POINTS / 100
    half = (numbers[-1] - numbers[0]) / 2
    return Goal(text, kind, numbers[0] + half, half or usual_tolerance, half > 0)


def readings_of(goal: Goal, run: Run, worths: Sequence[Worth]) -> list[Reading]:
    """Empty if the run cannot give the figure."""
    if goal.kind == FAIR:
        return [
            Reading(
                goal, f"{seat.name} wins", seat.wins.mean, seat.even, _doubt(seat.wins), 100, "%"
            )
            for seat in seats_of(run, with_repeats=True)
        ]
    if goal.kind == EQUAL_CARDS:
        # In points of the score, the tolerance is as large a part of their spread.
        yardstick = Yardstick.of(run)
        whole, scale = (1, 100) if yardstick.is_share else (yardstick.whole, yardstick.whole)
        return [
            Reading(goal, _of_card(w, yardstick), w.excess / whole, 0, w.doubt() / whole, scale)
            for w in worths
        ]
    name, measure = goal.kind.removeprefix(_OWN), _measure(goal.kind, run)
    if measure.count < 2:
        return []
    value, half = measure.mean, _doubt(measure)
    if goal.kind == "minutes":
        value, half = minutes_of(value), minutes_of(half)
    title = _FIGURES.get(goal.kind) or capital(spoken(name))
    shown = (100, "%") if goal.kind in _SHARES else (1, "")
    return [Reading(goal, title, value, goal.target, half, *shown)]


def _of_card(worth: Worth, yardstick: Yardstick) -> str:
    """It must read the same at every setting."""
    return f"{capital(spoken(worth.name))}'s extra {yardstick.unit.partition(' ')[0]}"


def _doubt(measure: Measure) -> float:
    return doubt(ERROR_RATE, measure)


def _measure(kind: str, run: Run) -> Measure:
    if kind == "wins":
        return run.side_measure("wins", 0)
    keys = {"minutes": ("decisions",), "score": ("score", 0), "ties": ("tie",)}
    own = ("measure", kind.removeprefix(_OWN)) if kind.startswith(_OWN) else (kind,)
    return run.totals.measure(*keys.get(kind, own))


def tolerance_of(reading: Reading, first: Reading) -> float:
    """`first` is the same figure in the game as it stood."""
    return reading.goal.tolerance or _PART * abs(first.miss) or _PART
