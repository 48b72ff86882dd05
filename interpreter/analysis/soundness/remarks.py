"""What the parts of a verdict are made of."""

from typing import NamedTuple

from ..statistics import ERROR_RATE, Measure, noise

# At most so often is "almost never", and all but so often is "almost always".
SELDOM = 0.03


class Remark(NamedTuple):
    sentence: str
    is_warning: bool = False
    # If it ends in a list.
    items: tuple[str, ...] = ()
    needs_more_games: bool = False


def share(measure: Measure, error_rate: float = ERROR_RATE) -> str:
    return f"{measure.mean:.0%} (± {100 * noise(error_rate, measure):.0f})"
