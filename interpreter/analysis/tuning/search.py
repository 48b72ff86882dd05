"""Looks for the smallest change that meets the goals, and confirms it on fresh games."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from operator import truediv
from random import Random
from typing import Any

from ...extras import require
from .goals import Reading, tolerance_of
from .knobs import Knob, Setting, changes_of
from .model import Model
from .trial import Tester, Trial

# So many settings are all played. Of more, so many looks are taken, and so many more for each knob.
_FEW, _LOOKS, _FOR_A_KNOB = 7, 10, 6
# How many settings may be played thoroughly, and how many looks may follow each that fails.
_CONFIRMATIONS, _LOOKS_AFTER = 3, 4
# For each look, Optuna tries so many settings in the model.
_ASKED = 120
# A miss that is smaller than a look can tell, or than this part of its tolerance, counts as none.
_SLACK = 0.6
# What it counts for not to meet a goal, which is more than several changes.
_UNMET = 3.0
# A simpler setting is played if it is thought to miss by fewer tolerances than this, or to close
# half of the gap.
_WORTH_A_LOOK = 5.0


@dataclass
class Search:
    tester: Tester
    seed: int
    on_trial: Callable[[Trial], None]
    # Of the game as it stands, and of the setting that is the answer or the nearest to one.
    before: Trial = field(default_factory=lambda: Trial({}, True))
    after: Trial | None = None
    trials: list[tuple[Setting, Trial]] = field(default_factory=list)
    _models: dict[tuple[str, str], Model] = field(default_factory=dict)

    def tolerance(self, key: tuple[str, str], reading: Reading) -> float:
        return tolerance_of(reading, self.before.readings.get(key, reading))

    def is_met(self, key: tuple[str, str], reading: Reading) -> bool:
        """In a game that is too long to measure so closely, as nearly as can be told."""
        return abs(reading.miss) <= max(self.tolerance(key, reading), reading.doubt) + 1e-9

    def is_near(self, key: tuple[str, str], reading: Reading) -> bool:
        """Whether the goal might be met, for all that the games can tell."""
        return abs(reading.miss) <= self.tolerance(key, reading) + reading.doubt

    def _comes_near(self, trial: Trial) -> bool:
        return not trial.fault and all(self.is_near(*item) for item in trial.readings.items())

    def meets_all(self, trial: Trial) -> bool:
        return not trial.fault and all(self.is_met(*item) for item in trial.readings.items())

    def run(self) -> None:
        knobs, self.before = self.tester.knobs, self.tester.trial({}, True, self.seed)
        own = tuple(knob.nearest for knob in knobs)
        if not changes_of(knobs, own):
            self.trials.append((own, self.before))
        self.on_trial(self.before)
        for setting in dict.fromkeys(self._first_settings(own)):
            self._play(setting, False)
        looks = _LOOKS + _FOR_A_KNOB * len(knobs) - len(self.trials)
        for _ in range(_CONFIRMATIONS):
            best = self._refined(max(looks, _LOOKS_AFTER))
            if best is not None and self.after and not self._is_promising(best, self.after):
                best = None
            if best is None or self._misses([best])[0] >= _UNMET:
                best = self._unchecked() or best
            if best is None:
                break
            trial, looks = self._play(self._simplified(best), True), 0
            if not trial.fault and (not self.after or self._loss(trial) < self._loss(self.after)):
                self.after = trial
            if self.meets_all(trial):
                self.after = trial
                break

    def _first_settings(self, own: Setting) -> Iterator[Setting]:
        """Each knob alone across its range, and then some of all together."""
        sizes = [len(knob.values) for knob in self.tester.knobs]
        if math.prod(sizes) <= _FEW:
            yield from product(*map(range, sizes))
            return
        yield own
        steps, random = 4 if len(sizes) == 1 else 1, Random(self.seed)
        for place, (knob, size) in enumerate(zip(self.tester.knobs, sizes, strict=True)):
            across = [round(step * (size - 1) / steps) for step in range(steps + 1)]
            for index in across if knob.places else range(size):
                yield (*own[:place], index, *own[place + 1 :])
        for _ in range(len(sizes) + 2 if len(sizes) > 1 else 0):
            yield tuple(map(random.randrange, sizes))

    def _play(self, setting: Setting, is_thorough: bool) -> Trial:
        """Each has deals of its own."""
        changes, seed = changes_of(self.tester.knobs, setting), self.seed + 1 + len(self.trials)
        self.trials.append((setting, trial := self.tester.trial(changes, is_thorough, seed)))
        self.on_trial(trial)
        return trial

    def _refined(self, looks: int) -> Setting | None:
        """The best setting, once it has been looked at twice or there are no more looks."""
        while (best := self._best()) is not None:
            if looks <= 0 or [setting for setting, _ in self.trials].count(best) >= 2:
                break
            self._play(best, False)
            looks -= 1
        return best

    def _unchecked(self) -> Setting | None:
        """The least change that met the goals in a look. The model may take that for noise."""
        checked = [setting for setting, trial in self.trials if trial.is_thorough]
        met = [own for own, trial in self.trials if own not in checked and self.meets_all(trial)]
        return min(met, key=lambda own: sum(map(Knob.change, self.tester.knobs, own)), default=None)

    def _simplified(self, setting: Setting) -> Setting:
        """With fewer changes, if a look shows that they may do. The model may credit a knob with
        what was only a player's habit, so it is not left to decide that."""
        knobs = self.tester.knobs
        for place, knob in enumerate(knobs):
            others = [n for n, index in enumerate(setting) if n != place and knobs[n].change(index)]
            if setting[place] != knob.nearest and others:
                undone = (*setting[:place], knob.nearest, *setting[place + 1 :])
                setting = self._made_up_for(undone, others) or setting
        return setting

    def _made_up_for(self, undone: Setting, others: Sequence[int]) -> Setting | None:
        """One that comes near the goals by turning only these knobs, if three looks find any."""
        hopeless = max(_UNMET + _WORTH_A_LOOK, self._loss(self.before) / 2)
        for _ in range(3):
            barred = [s for s, t in self.trials if t.is_thorough or not self._comes_near(t)]
            loss, setting = self._turned(undone, others, barred)
            if math.isinf(loss) or self._misses([setting])[0] > hopeless:
                return None
            if self._comes_near(self._play(setting, False)):
                return setting
            self._fit()
        return None

    def _best(self) -> Setting | None:
        """In the model. Optuna finds the region, and then one knob at a time is turned."""
        optuna, knobs = require("optuna", "tune"), self.tester.knobs
        if not (sound := [setting for setting, trial in self.trials if not trial.fault]):
            return None
        self._fit()
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        sampler = optuna.samplers.TPESampler(seed=(self.seed + len(self.trials)) % 2**32)
        study = optuna.create_study(sampler=sampler)

        def objective(asked: Any) -> float:
            setting = tuple(
                asked.suggest_int(str(n), 0, len(knob.values) - 1)
                if knob.places
                else asked.suggest_categorical(str(n), list(range(len(knob.values))))
                for n, knob in enumerate(knobs)
            )
            return self._losses([setting])[0]

        if len(knobs) > 1:
            study.optimize(objective, _ASKED)
            sound.append(tuple(study.best_params[str(n)] for n in range(len(knobs))))
        ranked = sorted(zip(self._losses(sound), sound, strict=True))[:3]
        starts = [*(setting for _, setting in ranked), sound[-1], tuple(k.nearest for k in knobs)]
        loss, best = min(map(self._turned, starts))
        return best if math.isfinite(loss) else None

    def _turned(
        self, setting: Setting, only: Sequence[int] = (), barred: Sequence[Setting] = ()
    ) -> tuple[float, Setting]:
        """The best that can be reached from here by turning one knob at a time, with its loss."""
        while True:
            around = [
                (*setting[:place], index, *setting[place + 1 :])
                for place, knob in enumerate(self.tester.knobs)
                for index in range(len(knob.values))
                if place in only or not only
            ]
            losses = zip(self._losses(around), around, strict=True)
            loss, best = min((math.inf if own in barred else loss, own) for loss, own in losses)
            if best == setting:
                return loss, best
            setting = best

    def _fit(self) -> None:
        self._models.clear()
        for key in dict.fromkeys(k for _, t in self.trials if not t.fault for k in t.readings):
            known = [(s, t) for s, t in self.trials if key in t.readings and not t.fault]
            readings = [trial.readings[key] for _, trial in known]
            self._models[key] = Model(
                self.tester.knobs,
                [setting for setting, _ in known],
                [trial.is_thorough for _, trial in known],
                [reading.stretched(reading.value) for reading in readings],
                [reading.stretched_error for reading in readings],
            )

    def _latest(self, key: tuple[str, str]) -> Reading:
        return next(t.readings[key] for _, t in reversed(self.trials) if key in t.readings)

    def _losses(self, settings: Sequence[Setting]) -> list[float]:
        """How far each is thought to miss the goals, plus how much it changes."""
        knobs, has_faults = self.tester.knobs, any(trial.fault for _, trial in self.trials)
        return [
            math.inf
            if has_faults and self._may_fail(setting)
            else miss + sum(map(Knob.change, knobs, setting))
            for setting, miss in zip(settings, self._misses(settings), strict=True)
        ]

    def _misses(self, settings: Sequence[Setting]) -> list[float]:
        misses = [0.0] * len(settings)
        for key, model in self._models.items():
            reading = self._latest(key)
            for number, value in enumerate(model.estimates(settings).tolist()):
                miss = reading.unstretched(value) - reading.target
                misses[number] += self._of_miss(key, reading, miss)
        return misses

    def _may_fail(self, setting: Setting) -> bool:
        """Whether it is nearest to one with which the rules failed, and next to no sound one."""
        sizes = [len(knob.values) for knob in self.tester.knobs]
        known = [
            ([abs(a - b) for a, b in zip(setting, own, strict=True)], t) for own, t in self.trials
        ]
        gaps, nearest = min(known, key=lambda item: sum(map(truediv, item[0], sizes)))
        is_next = any(gaps) and any(sum(own) == 1 and not trial.fault for own, trial in known)
        return bool(nearest.fault) and not is_next

    def _of_miss(self, key: tuple[str, str], reading: Reading, miss: float) -> float:
        tolerance = self.tolerance(key, reading)
        slack = min(reading.doubt, _SLACK * tolerance)
        if reading.goal.is_a_range:
            slack = tolerance - slack
        over = max(abs(miss) - slack, 0) / tolerance
        return over + _UNMET * min(max(abs(miss) / tolerance - 1, 0) * 10, 1)

    def _loss(self, trial: Trial) -> float:
        return sum(self._of_miss(key, own, own.miss) for key, own in trial.readings.items())

    def _is_promising(self, setting: Setting, nearest: Trial) -> bool:
        """Whether it is thought to do clearly better than the nearest miss so far."""
        is_new = not any(trial.is_thorough and own == setting for own, trial in self.trials)
        return is_new and self._misses([setting])[0] < 0.9 * self._loss(nearest)
