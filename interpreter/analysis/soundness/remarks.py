"""What the parts of a verdict are made of."""

import math
from typing import NamedTuple

from ..statistics import Measure, reach

# At most so often is "almost never", and all but so often is "almost always".
SELDOM = 0.03


class Remark(NamedTuple):
    sentence: str
    is_warning: bool = False
    # If it ends in a list.
    items: tuple[str, ...] = ()
    needs_more_games: bool = False
    # The largest fault of its kind that would fit the games, in words that follow "missed".
    missed: str = ""
    # Of a warning, as a part of all a player's wins. Poor play could explain a small one.
    size: float = math.inf


def share(measure: Measure) -> str:
    half = 100 * reach(measure, True)
    digits = int(half < 3)
    return f"{measure.mean:.{digits}%} (± {half:.{digits}f})"
