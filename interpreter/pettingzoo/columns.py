"""Chooses which features of an observation get a column of their own."""

from collections import defaultdict
from collections.abc import Sequence

from ..bots.observation.features import FACE, ITEMS, SIZE, VALUES
from .rows import Columns

_MOST_FEATURES, _FEWEST_SPARE = 8_000, 16
# There is a spare column for every so many others.
_FOR_A_SPARE = 8


def columns_for(features: Sequence[int], counts: Sequence[int], faces: int) -> Columns:
    """From a survey: the commonest features, and then others of their topics that it has missed."""
    sizes: defaultdict[int, list[int]] = defaultdict(list)
    missed: list[int] = []
    for feature in features:
        if feature & ITEMS & ~VALUES == SIZE:
            sizes[feature & ~ITEMS].append(feature)
    for own in sizes.values():
        missed += range(min(own), max(own))
    for first in {f & ~VALUES for f in features if f & ITEMS & ~VALUES == FACE}:
        missed += range(first, first + faces)
    commonest = [feature for _, feature in sorted(zip(counts, features, strict=True), reverse=True)]
    chosen = sorted(list(dict.fromkeys([*commonest, *sorted(missed)]))[:_MOST_FEATURES])
    return Columns(chosen, max(len(chosen) // _FOR_A_SPARE, _FEWEST_SPARE))
