"""Estimates a figure at any setting, from noisy measurements at a few: Gaussian process regression.

The figure is taken to be a sum of parts: a straight line in each knob, a bend in each, something
that rests on several at once, and a player's habits. Each part gets the weight that explains the
measurements best. So what is learnt of one knob carries over to settings that have not been
played, and a knob that does nothing is not given credit for noise.
"""

from collections.abc import Sequence
from typing import Any

from ...extras import require
from .knobs import Knob, Setting

# How far across a knob's range a bend reaches.
_REACH = 0.7
# The weights that a part may have, beside the variance of the measurements.
_WEIGHTS, _PASSES = (1e-6, 1e-3, 0.01, 0.1, 1, 10), 2
_PRICE = 3


class Model:
    def __init__(
        self,
        knobs: Sequence[Knob],
        settings: Sequence[Setting],
        is_thorough: Sequence[bool],
        values: Sequence[float],
        errors: Sequence[float],
    ) -> None:
        """`is_thorough` marks the measurements whose errors allow for habits already."""
        self._np = np = require("numpy", "tune")
        self._knobs, self._thorough = knobs, np.array(is_thorough, float)
        self._known, self._mean = self._placed(settings), np.mean(values)
        self._spread = max(np.var(values), np.mean(np.square(errors)), 1e-12) ** 0.5
        self._values = (np.array(values) - self._mean) / self._spread
        self._noise = np.square(np.array(errors) / self._spread) + 1e-8
        # A line and a bend for each knob; then for several at once, and for habits.
        weights = np.array([1.0] * 2 * len(knobs) + [0.1, 1e-3])
        for part in [*range(len(weights))] * _PASSES:
            options = [np.where(np.arange(len(weights)) == part, own, weights) for own in _WEIGHTS]
            weights = min(options, key=self._misfit)
        self._weights = weights
        self._factors = np.linalg.solve(self._covariance(weights), self._values)

    def estimates(self, settings: Sequence[Setting]) -> Any:
        alike = self._alike(self._placed(settings), self._weights)
        return self._mean + self._spread * (alike @ self._factors)

    def _placed(self, settings: Sequence[Setting]) -> Any:
        pairs = (zip(self._knobs, setting, strict=True) for setting in settings)
        return self._np.array([[k.places[i] if k.places else i for k, i in own] for own in pairs])

    def _alike(self, places: Any, weights: Any) -> Any:
        """The kernel, between each of these and each that is known. Words are alike or are not."""
        np, count = self._np, len(self._knobs)
        lines, bends, (together, _) = np.split(weights, [count, 2 * count])
        lines = lines * [bool(knob.places) for knob in self._knobs]
        gaps = np.minimum(np.abs(places[:, None, :] - self._known[None, :, :]), 1) / _REACH
        nearness = np.exp(-gaps @ np.minimum(np.sqrt(lines + bends), 1))
        alike = 1 + 4 * ((places - 0.5) * lines) @ (self._known - 0.5).T + np.exp(-gaps) @ bends
        return alike + together * nearness

    def _covariance(self, weights: Any) -> Any:
        noise = self._np.diag(self._noise + weights[-1] * (1 - self._thorough))
        return self._alike(self._known, weights) + noise

    def _misfit(self, weights: Any) -> float:
        """Twice the negative log likelihood, with a price on each part of several knobs."""
        matrix, linalg = self._covariance(weights), self._np.linalg
        misfit = self._values @ linalg.solve(matrix, self._values) + linalg.slogdet(matrix)[1]
        price = _PRICE * (len(self._knobs) > 1)
        return float(misfit + price * (weights[:-2] > _WEIGHTS[0]).sum())
