"""What a search has learnt: the mean reward of the playouts that used each key."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..runtime.core.layout import SEAT_CODES
from ..runtime.core.subset import inlined


@dataclass
class Averages:
    """Keys that fall in one cell share it, which only adds a little noise."""

    counts: list[float]
    totals: list[float]
    # Of the playout under way: each cell, times SEAT_CODES, plus the seat whose reward it gets.
    used: list[int]


def new_averages(keys: int) -> Averages:
    size = 512
    while size < keys:
        size *= 2
    return Averages([0.0 for _ in range(size)], [0.0 for _ in range(size)], [])


@inlined
def cell_of(averages: Averages, key: int) -> int:
    return key & len(averages.counts) - 1


@inlined
def note_use(averages: Averages, cell: int, seat: int) -> None:
    averages.used.append(cell * SEAT_CODES + seat)


def learn(averages: Averages, rewards: Sequence[float]) -> None:
    for use in averages.used:
        averages.counts[use // SEAT_CODES] += 1.0
        averages.totals[use // SEAT_CODES] += rewards[use % SEAT_CODES]
