"""What each card is worth, from trades in which one card is given for another at random.

A trade is taken to gain the worth of the card that is got, less that of the one that is given. The
worths that fit all the trades best are found by least squares.
"""

import math
import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from ...game import Game
from ..statistics import ERROR_RATE, Measure, doubt
from .bench import Bench, Yardstick
from .trading import TRADES, Market, Trades, tries_of_nothing

# An attribute with one of these names is what a card costs.
_COSTS = ("cost", "price", "koszt", "cena", "costo", "prezzo")
# A card that was got in fewer trades than this has no figure.
_FEWEST_TRADES = 30
_ROUNDS, _MOST_PAIRS = 30, 60
# An outlier is so many times as far out as the median card, and by so large a part of all wins.
_FAR, _LEAST = 3, 0.06
# A useless card adds less than this part of what a middling one does.
_NEXT_TO_NOTHING = 0.2


@dataclass
class Worth:
    """Of one card, beside the average card of its component."""

    component: str
    name: str
    label: str
    cost: float | None
    measure: Measure
    # What its fellows are worth, or would be at its cost.
    expected: float = 0
    is_priced: bool = False
    # What it is worth to have no card in its place, if the rules can go on without one.
    of_nothing: Measure | None = None

    @property
    def excess(self) -> float:
        return self.measure.mean - self.expected

    def doubt(self, error_rate: float = ERROR_RATE) -> float:
        return doubt(error_rate, self.measure)

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "component": self.component,
            "label": self.label,
            "cost": self.cost,
            "trades": self.measure.count,
            "worth": self.measure.mean,
            "worth_ci": self.measure.interval(),
            "expected": self.expected,
            "of_no_card": self.of_nothing and self.of_nothing.mean,
        }


def worths_of(
    game: Game, bench: Bench, market: Market, yardstick: Yardstick, seconds: float, longest: int
) -> list[Worth]:
    """Of one component's cards, from the strongest."""
    each: list[Trades] = bench.for_each_player(
        TRADES, seconds, lambda model, seed, work: (model, market, seed, work, longest)
    )
    pieces = [bench.program.layout.pieces[copies[0]] for copies in market.faces]
    faces = {(c.name, f.name): f.attributes for c in game.rules.components for f in c.faces}
    *measures, nothing = fitted(each, len(pieces), yardstick.is_share)
    worths = [
        Worth(p.kind, p.name, p.label, _cost(faces[p.kind, p.name]), measure)
        for p, measure in zip(pieces, measures, strict=True)
        if measure.count >= _FEWEST_TRADES
    ]
    if len(worths) < 2:
        return []
    _set_expected(worths)
    # If many of those games failed, the rest may be unusual.
    if nothing.count >= 0.8 * tries_of_nothing(market) * max(own.count for own in measures) > 0:
        for worth in worths:
            worth.of_nothing = nothing
    return sorted(worths, key=lambda worth: -worth.measure.mean)


def _cost(attributes: dict[str, Any]) -> float | None:
    costs = [attributes[name] for name in _COSTS if type(attributes.get(name)) in (int, float)]
    return float(costs[0]) if costs else None


def fitted(each: list[Trades], faces: int, by_wins: bool) -> list[Measure]:
    """For each face and then for no card, from each learned player's trades. The faces average 0.

    Each trade says what the card that was got is worth: the gain, plus the worth of the card given.
    """
    tallies = [
        Counter(zip(own.given, own.got, own.wins if by_wins else own.leads, strict=True))
        for own in each
    ]
    pairs: defaultdict[tuple[int, int], Measure] = defaultdict(Measure)
    for tally in tallies:
        for (given, got, gain), times in tally.items():
            pairs[given, got].merge(Measure(times, times * gain))
    worths = _solve(pairs, faces + 1)
    said = [[Measure() for _ in each] for _ in range(faces + 1)]
    for player, tally in enumerate(tallies):
        for (given, got, gain), times in tally.items():
            value = gain + worths[given]
            said[got][player].merge(Measure(times, times * value, times * value * value))
    measures = list(map(Measure.of_players, said))
    counted = [measure.mean for measure in measures[:-1] if measure.count >= _FEWEST_TRADES]
    return [measure.shifted(-statistics.fmean(counted or [0])) for measure in measures]


def _solve(pairs: dict[tuple[int, int], Measure], faces: int) -> list[float]:
    """By repeated averaging. Half steps keep two cards from just changing places each time."""
    worths = [0.0] * faces
    for _ in range(_ROUNDS):
        totals, counts = [0.0] * faces, [0] * faces
        for (given, got), gains in pairs.items():
            totals[got] += gains.total + gains.count * worths[given]
            totals[given] += gains.count * worths[got] - gains.total
            counts[got], counts[given] = counts[got] + gains.count, counts[given] + gains.count
        steps = zip(worths, totals, counts, strict=True)
        worths = [(worth + total / max(count, 1)) / 2 for worth, total, count in steps]
    return worths


def _set_expected(worths: list[Worth]) -> None:
    """By medians, which a card that is far out does not sway: Theil and Sen's line, with costs."""
    priced = [(w.cost, w.measure.mean) for w in worths if w.cost is not None]
    sample = priced[:: math.ceil(len(priced) / _MOST_PAIRS) or 1]
    slopes = [(b - a) / (y - x) for (x, a), (y, b) in combinations(sample, 2) if x != y]
    is_priced = bool(slopes) and len(priced) == len(worths) > 3
    slope = max(statistics.median(slopes), 0) if is_priced else 0
    rests = [worth.measure.mean - slope * (worth.cost or 0) for worth in worths]
    for number, worth in enumerate(worths):
        others = statistics.median(rests[:number] + rests[number + 1 :])
        worth.expected, worth.is_priced = others + slope * (worth.cost or 0), is_priced


def outliers(worths: list[Worth], yardstick: Yardstick, error_rate: float) -> list[Worth]:
    """Those that are surely out of line: much further from the expected than is usual for them."""
    least = least_excess(worths, yardstick) if worths else 0
    return [worth for worth in worths if abs(worth.excess) - worth.doubt(error_rate) > least]


def useless(worths: list[Worth], yardstick: Yardstick, error_rate: float) -> list[Worth]:
    """Those that add next to nothing, and surely far less than a middling card."""
    if not worths or (nothing := worths[0].of_nothing) is None:
        return []
    usual = statistics.median(worth.measure.mean for worth in worths) - nothing.mean
    if usual - doubt(error_rate, nothing) < _LEAST / 2 * yardstick.whole:
        return []
    return [
        worth
        for worth in worths
        if (added := worth.measure.mean - nothing.mean) < _NEXT_TO_NOTHING * usual
        and added + worth.doubt(error_rate) < (1 - _NEXT_TO_NOTHING) * usual
    ]


def least_excess(worths: list[Worth], yardstick: Yardstick) -> float:
    """Cards are meant to differ, so one is out of line only if it differs by more than this."""
    usual = statistics.median_low(abs(worth.excess) for worth in worths)
    return max(_FAR * usual * (len(worths) > 2), _LEAST * yardstick.whole)
