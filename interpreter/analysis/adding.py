"""Adds up a ledger's games."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import compress
from typing import Any, TypeVar

from ..runtime.core.layout import SEAT_CODES
from .job import Job
from .ledger import LEAD_GAMES, WIN, Ledger, Names
from .statistics import Measure
from .totals import Column, Key, Totals, Usage, rounded

Case = TypeVar("Case", bound=Hashable)
Values = dict[Key, float]


def add_up(job: Job, ledger: Ledger, names: Names, places: dict[Key, int], totals: Totals) -> None:
    adder = _Adder(job, ledger, totals)
    adder.add_shape()
    adder.add_measures()
    adder.add_wins()
    adder.add_scores()
    adder.add_places(names.followed)
    if job.reserves:
        adder.add_line_ups()
    totals.games += len(ledger.numbers) + sum(ledger.repeats)
    totals.measures = {key: Measure.of(counts) for key, counts in adder.counts.items() if counts}
    for key, place in places.items():
        if (uses := ledger.uses[place]).times:
            wins = uses.wins / WIN, uses.side_wins / WIN
            totals.usage[key] = Usage(uses.times, uses.games, uses.users, *wins)
    if job.rows:
        totals.rows += map(adder.row, range(len(ledger.numbers)))
        totals.rows.sort(key=lambda row: row[0])


def _seats_by_bot(seats: tuple[str, ...]) -> list[tuple[str, list[int]]]:
    """Empty if all the seats are alike."""
    kinds = dict.fromkeys(seats) if len(set(seats)) > 1 else ()
    return [(kind, [seat for seat, other in enumerate(seats) if other == kind]) for kind in kinds]


def _mean(values: Sequence[float], seats: Sequence[int]) -> float:
    return math.fsum(values[seat] for seat in seats) / len(seats)


class _Adder:
    def __init__(self, job: Job, ledger: Ledger, totals: Totals) -> None:
        self.job, self.ledger, self.totals = job, ledger, totals
        self.layout = job.game.program(len(job.seats)).layout
        # How many games had each value.
        self.counts: defaultdict[Key, Counter[float]] = defaultdict(Counter)
        self.repeated = list(compress(enumerate(ledger.repeats), ledger.repeats))
        self.is_mixed = bool(_seats_by_bot(job.seats))
        self.keeps_columns = job.is_paired or bool(job.reserves)

    def _add(self, key: Key, values: Sequence[float], numbers: Sequence[int] = ()) -> None:
        self._count(values, self.counts[key])
        if self.keeps_columns:
            self.totals.columns[key] = Column(numbers or self.ledger.numbers[: len(values)], values)

    def _count(self, values: Sequence[Case], tally: Counter[Case]) -> Counter[Case]:
        """A column that lacks some items is of the first games, which have no repeats."""
        tally.update(values)
        if self.repeated and len(values) == len(self.ledger.numbers):
            more = dict.fromkeys(tally, 0)  # a Counter is slower to add to
            for index, repeats in self.repeated:
                more[values[index]] += repeats
            tally.update(more)
        return tally

    def _add_by_case(self, cases: Sequence[Case], values_of: Callable[[Case], Values]) -> None:
        """Many games end alike, so each way is worked out only once."""
        tally = self._count(cases, Counter())
        values = {case: values_of(case) for case in tally}
        for case, games in tally.items():
            for key, value in values[case].items():
                self.counts[key][value] += games
        for key in values[cases[0]] if cases and self.keeps_columns else ():
            column = [values[case][key] for case in cases]
            self.totals.columns[key] = Column(self.ledger.numbers, column)

    def add_shape(self) -> None:
        ledger, layout = self.ledger, self.layout
        self._add(("decisions",), ledger.decisions)
        self._add(("choices",), ledger.mean_choices)
        for length, games in self.counts["decisions",].items():
            self.totals.lengths[rounded(length)] += games
        first = [index for index, number in enumerate(ledger.numbers) if number < LEAD_GAMES]
        self._add(("lead_changes",), ledger.lead_changes, [ledger.numbers[i] for i in first])
        halfway = zip(first, ledger.halfway_leaders, ledger.lead_growths, strict=True)
        for index, leader, growth in halfway:
            if leader >= 0:
                shares = self._shares(ledger.winners[index], layout.teams)
                self.counts["halfway_leader",][shares[leader]] += 1
                self.counts["lead_growth",][growth] += 1

    def add_measures(self) -> None:
        ledger, stride = self.ledger, len(self.layout.measures)
        for index, name in enumerate(self.layout.measures):
            values, has_value = ledger.measures[index::stride], ledger.has_measures[index::stride]
            numbers = list(compress(ledger.numbers, has_value))
            self._add(("measure", name), list(compress(values, has_value)), numbers)

    def _scores(self, index: int) -> list[float]:
        return self.ledger.scores[index * self.layout.seats : (index + 1) * self.layout.seats]

    def _shares(self, winners: int, sides: Sequence[Sequence[int]] = ()) -> list[float]:
        """Of the win, for each seat alone or with its side."""
        sides = sides or [[seat] for seat in range(self.layout.seats)]
        if self.layout.wins_by_rule:
            return [float(winners >> side[0] & 1) for side in sides]
        return [sum(winners >> seat & 1 for seat in side) / winners.bit_count() for side in sides]

    def add_wins(self) -> None:
        """A number for each game is far quicker to count than a tuple."""
        pairs = zip(self.ledger.winners, self.ledger.starters, strict=True)
        endings = [winners * SEAT_CODES + starter for winners, starter in pairs]
        if self.is_mixed:
            seated = zip(endings, map(self.job.seats_of, self.ledger.numbers), strict=True)
            self._add_by_case(list(seated), lambda case: self._of_ending(*case))
        else:
            self._add_by_case(endings, self._of_ending)

    def _of_ending(self, ending: int, seats: tuple[str, ...] = ()) -> Values:
        layout, (winners, starter) = self.layout, divmod(ending, SEAT_CODES)
        side = layout.teams[winners.bit_length() - 1]
        is_tied = winners.bit_count() > len(side) and not layout.wins_by_rule
        values: Values = {("tie",): is_tied, ("no_winner",): not winners}
        by_prefix: dict[Key, list[float]] = {(): self._shares(winners)}
        if layout.has_partners:
            by_prefix["side",] = self._shares(winners, layout.teams)
        for prefix, shares in by_prefix.items():
            for seat, share in enumerate(shares):
                values[*prefix, "wins", seat] = share
                values[*prefix, "position", (seat - starter) % len(shares)] = share
            for kind, own in _seats_by_bot(seats):
                values[*prefix, "bot_wins", kind] = _mean(shares, own)
        return values

    def add_scores(self) -> None:
        ledger, layout = self.ledger, self.layout
        for seat in range(layout.seats):
            self._add(("score", seat), ledger.scores[seat :: layout.seats])
            for score, games in self.counts["score", seat].items():
                self.totals.scores[rounded(score)] += games
        for index, number in enumerate(ledger.numbers if self.is_mixed else ()):
            for kind, own in _seats_by_bot(self.job.seats_of(number)):
                self.counts["bot_score", kind][_mean(self._scores(index), own)] += 1
        for index, (name, _) in enumerate(layout.sources):
            self._add_source(name, ledger.points[index :: len(layout.sources)])
            self._add(("scored", name), ledger.scored[index :: len(layout.sources)])

    def _add_source(self, name: str, points: list[float]) -> None:
        def of_total(total: float) -> Values:
            values: Values = {("source", name): total / self.layout.seats}
            if self.layout.has_partners:
                values["side", "source", name] = total / len(self.layout.sides)
            return values

        self._add_by_case(points, of_total)

    def add_places(self, followed: Sequence[int]) -> None:
        pieces = [self.layout.pieces[piece] for piece in followed]
        for component, name in self.job.followed:
            siblings = [index for index, piece in enumerate(pieces) if piece.kind == component]
            own = [index for index in siblings if pieces[index].name == name]
            self._add_ends(("ends", component, name), own, len(pieces))
            others = [index for index in siblings if index not in own]
            self._add_ends(("others_end", component, name), others, len(pieces))

    def _add_ends(self, key: Key, indexes: list[int], stride: int) -> None:
        names = [zone.name for zone in self.layout.zones]
        columns = [[names[zone] for zone in self.ledger.places[i::stride]] for i in indexes]

        def of_zones(zones: tuple[str, ...]) -> Values:
            return {(*key, name): zones.count(name) / len(zones) for name in names}

        self._add_by_case([tuple(sorted(zones)) for zones in zip(*columns, strict=True)], of_zones)

    def add_line_ups(self) -> None:
        """After all the rest."""
        self.totals.line_ups = len(self.job.line_ups)
        line_up_of = {number: self.job.line_up_of(number) for number in self.ledger.numbers}
        for key, (numbers, values) in self.totals.columns.items():
            tally = Counter(zip(map(line_up_of.__getitem__, numbers), values, strict=True))
            for (line_up, value), games in tally.items():
                self.counts["line_up", line_up, *key][value] += games
        if not self.job.is_paired:
            self.totals.columns.clear()

    def row(self, index: int) -> list[Any]:
        ledger, layout = self.ledger, self.layout
        number = ledger.numbers[index]
        kinds = layout.with_dummies(self.job.seats_of(number))
        seats = zip(kinds, self._scores(index), self._shares(ledger.winners[index]), strict=True)
        game = [number + 1, self.job.seed_of(number), "finished", ledger.decisions[index]]
        measures = {
            name: ledger.measures[at]
            for at, name in enumerate(layout.measures, index * len(layout.measures))
            if ledger.has_measures[at]
        }
        cells = [cell for seat in seats for cell in seat]
        return [*game, ledger.starters[index] + 1, *cells, measures]
