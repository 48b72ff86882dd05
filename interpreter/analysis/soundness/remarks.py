"""What the parts of a verdict are made of."""

from typing import NamedTuple

from ..statistics import ERROR_RATE, Measure, noise


class Remark(NamedTuple):
    sentence: str
    is_warning: bool = False
    # If it ends in a list.
    items: tuple[str, ...] = ()


def share(measure: Measure, error_rate: float = ERROR_RATE) -> str:
    return f"{measure.mean:.0%} (± {100 * noise(error_rate, measure):.0f})"
