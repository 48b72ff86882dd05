"""Estimates a figure at any setting, from noisy measurements at a few: Gaussian process regression.

The figure is taken to be a straight line in the knobs, plus a bend in each, plus a little that
rests on several at once. So what is learnt of one knob carries over to settings not yet played.
"""

from collections.abc import Sequence
from typing import Any

from ...extras import require
from .knobs import Knob, Setting

# How far across a knob's range a bend reaches; and the weights, beside that of a bend, of what
# rests on several knobs and of the difference that better players make.
_REACH, _TOGETHER, _BETTER_PLAY = 0.7, 0.3, 0.1


class Model:
    def __init__(
        self,
        knobs: Sequence[Knob],
        settings: Sequence[Setting],
        is_thorough: Sequence[bool],
        values: Sequence[float],
        errors: Sequence[float],
    ) -> None:
        """`is_thorough` marks the measurements of the best players, which are what it estimates."""
        self._np = np = require("numpy", "tune")
        self._knobs, self._known = knobs, self._placed(knobs, settings)
        self._thorough, self._mean = np.array(is_thorough, float), np.mean(values)
        spread = max(np.var(values), np.mean(np.square(errors)), 1e-12)
        matrix = self._alike(self._known) + _BETTER_PLAY * np.outer(*[self._thorough] * 2)
        matrix += np.diag(np.square(errors) / spread + 1e-6)
        self._weights = np.linalg.solve(matrix, np.array(values) - self._mean)

    def estimates(self, settings: Sequence[Setting]) -> Any:
        alike = self._alike(self._placed(self._knobs, settings)) + _BETTER_PLAY * self._thorough
        return self._mean + alike @ self._weights

    def _placed(self, knobs: Sequence[Knob], settings: Sequence[Setting]) -> Any:
        pairs = (zip(knobs, setting, strict=True) for setting in settings)
        return self._np.array([[k.places[i] if k.places else i for k, i in own] for own in pairs])

    def _alike(self, places: Any) -> Any:
        """The kernel, between each of these and each that is known. Words are alike or are not."""
        np, is_ordered = self._np, self._np.array([bool(knob.places) for knob in self._knobs])
        gaps = np.minimum(np.abs(places[:, None, :] - self._known[None, :, :]), 1) / _REACH
        line = 4 * ((places - 0.5) * is_ordered) @ (self._known - 0.5).T
        return 1 + line + np.exp(-gaps).sum(axis=2) + _TOGETHER * np.exp(-gaps.sum(axis=2))
