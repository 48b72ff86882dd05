"""Tries simple plans against the learned players: always to make some choice, or never to."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ...bots.learning.matches import AT_RANDOM, Way
from ...bots.learning.plans import Plan
from ...runtime.core.keys import key_of_value
from ...runtime.core.machine import Machine, Program
from ..run import Run
from ..statistics import ERROR_RATE, Measure, doubt
from ..totals import Choice, Key
from ..uses import choice_name, picks_of
from .bench import Bench, Yardstick

_MOST_USES, _FEWEST_CHANCES, _CONFIRMED = 16, 10, 3
# A plan beats the learned players if it gains so large a part of all their wins.
_BEATS = 0.05
# A choice is *dominant* if they make it in so many of their chances, and lose so much without it.
_NEARLY_ALWAYS, _VITAL = 0.9, 0.1
# It must also be much of the game: a whole move that is on offer at so many of their decisions; or
# enough to win back so much of what a random player loses.
_OFTEN, _MOST_OF_SKILL = 0.15, 0.8
_CARELESS = Way(AT_RANDOM, [], False, False)


class Use(NamedTuple):
    """An action, or one card or value in it."""

    name: str
    choice: Choice
    plan: Plan
    # Whether using it leaves nothing else to pick.
    is_whole_move: bool

    def way(self, is_always: bool, model: int = 0, is_for_all: bool = False) -> Way:
        return Way(model, [replace(self.plan, is_always=is_always)], False, is_for_all)


class Tried(NamedTuple):
    use: Use
    is_always: bool
    gain: Measure

    @property
    def words(self) -> str:
        return plan_words(self.use, self.is_always)


def plan_words(use: Use, is_always: bool) -> str:
    if is_always:
        return f"choose '{use.name}' whenever you can"
    return f"never choose '{use.name}' unless you must"


class Dominant(NamedTuple):
    use: Use
    # What a player gains by never making that choice, which is below 0.
    without: Measure
    # Whether a player who makes it, and otherwise moves at random, is nearly as good as any.
    is_enough: bool


@dataclass
class Plans:
    tried: list[Tried]
    # What a player gains by moving at random, and by forgetting all that is hidden.
    careless: Measure
    forgetful: Measure
    # These two were found again on fresh deals, and their figures are from those.
    winners: list[Tried]
    dominant: list[Dominant]


def uses_of(run: Run) -> list[Use]:
    """The actions that were a real choice, and then the most favoured or avoided of the rest."""
    program, choices = run.game.program(len(run.job.seats)), run.totals.choices
    keys = [key for key, choice in choices.items() if choice.chances >= _FEWEST_CHANCES]
    keys.sort(key=lambda key: (key[0] != "action", -abs(choices[key].surprise)))
    return [_use(program, key, choices[key]) for key in keys[:_MOST_USES]]


def _use(program: Program, key: Key, choice: Choice) -> Use:
    kind, action, *picked = key
    forms = [form.action == action for form in program.forms]
    picks, layout = list(program.forms[forms.index(True)].picks), program.layout
    plan = Plan(forms, picks.index(picked[0]) + 1 if picked else 0, 0, True)
    if kind == "pick":
        plan.key = layout.face_numbers[layout.labels.index(picked[1])]
    elif kind == "value":
        plan.key = key_of_value(Machine.blank(program), picked[1], 0, False)
    return Use(choice_name(key, picks_of(program.forms)), choice, plan, len(picks) == bool(picked))


def try_plans(
    bench: Bench,
    uses: list[Use],
    decisions: int,
    yardstick: Yardstick,
    seconds: float,
    longest: int,
) -> Plans:
    """`decisions` is the number at which the uses' chances were counted."""
    pairs = [(use, is_always) for use in uses for is_always in (True, False)]
    ways = [_CARELESS, Way(0, [], True, False), *(use.way(is_always) for use, is_always in pairs)]
    _, careless, forgetful, *outcomes = bench.match(ways, 0.75 * seconds, longest)
    tried = [Tried(*pair, yardstick.effect(own)) for pair, own in zip(pairs, outcomes, strict=True)]
    beating = [
        plan
        for plan, outcome in zip(tried, outcomes, strict=True)
        if yardstick.shows_a_gain(outcome, _BEATS, ERROR_RATE)
    ]
    vital = [
        plan
        for plan in tried
        if not plan.is_always
        and plan.use.choice.rate >= _NEARLY_ALWAYS
        and _is_vital(plan.gain, yardstick, ERROR_RATE)
    ]
    plans = Plans(tried, yardstick.effect(careless), yardstick.effect(forgetful), [], [])
    beating = sorted(beating, key=lambda plan: -plan.gain.mean)[:_CONFIRMED]
    vital = sorted(vital, key=lambda plan: plan.gain.mean)[:_CONFIRMED]
    if beating:
        ways = [plan.use.way(plan.is_always) for plan in beating]
        for plan, fresh in zip(beating, bench.match(ways, seconds / 4, longest)[1:], strict=True):
            if yardstick.shows_a_gain(fresh, _BEATS, ERROR_RATE / len(beating)):
                plans.winners.append(plan._replace(gain=yardstick.effect(fresh)))
    for use in (plan.use for plan in vital):
        ways = [use.way(False), use.way(True, AT_RANDOM), _CARELESS]
        without, mindless, random = map(
            yardstick.effect, bench.match(ways, seconds / 4 / len(vital), longest)[1:]
        )
        is_enough = _is_vital(random, yardstick, ERROR_RATE) and (
            mindless.mean - doubt(ERROR_RATE, mindless) >= (1 - _MOST_OF_SKILL) * random.mean
        )
        is_often = use.is_whole_move and use.choice.chances >= _OFTEN * decisions
        if _is_vital(without, yardstick, ERROR_RATE / len(vital)) and (is_enough or is_often):
            plans.dominant.append(Dominant(use, without, is_enough))
    return plans


def _is_vital(gain: Measure, yardstick: Yardstick, error_rate: float) -> bool:
    return -gain.mean - doubt(error_rate, gain) >= _VITAL * yardstick.whole
