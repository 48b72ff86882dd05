"""Finds by trial what a piece of evidence says of some unknown places: "no hearts", "a seven".

These are only guides for dealing. Where they do not explain the trials, none is given.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..core.chance import QuickChance
from .evidence import Evidence

GAP = -1
_SAMPLES, _MOST_SAMPLES, _PLACES_TRIED, _COUNTER_TRIALS, _RETRIALS = 8, 160, 3, 24, 12
# In the units of the budget, for one piece of evidence.
_MOST_WORK = 2_000_000
Place = tuple[int, int]
Table = list[list[int]]


class Area(NamedTuple):
    """Places that are taken to be alike, such as the unknown part of a hand."""

    back: str
    places: Sequence[Place]


class Puzzle(NamedTuple):
    """A table with gaps, and the pieces that fill them."""

    zones: Table
    gaps: dict[str, list[Place]]
    pool: dict[str, list[int]]
    # Pieces that the seat has since learnt were in one of some places.
    pinned: Sequence[tuple[int, Sequence[Place]]]


@dataclass
class Finding:
    """Of one area. Identical pieces are listed once, by the first of them."""

    allowed: list[int]
    barred: list[int] = field(default_factory=list)
    # It holds at least one of these, if any are listed.
    needed: list[int] = field(default_factory=list)


class _Sample(NamedTuple):
    zones: Table
    # For each area, its places that hold no pinned piece.
    free: list[list[Place]]


class _TooMuchWork(Exception):
    pass


def probe(evidence: Evidence, puzzle: Puzzle, areas: Sequence[Area]) -> list[Finding] | None:
    try:
        return _Prober(evidence, puzzle, areas).findings()
    except _TooMuchWork:
        return None


class _Prober:
    def __init__(self, evidence: Evidence, puzzle: Puzzle, areas: Sequence[Area]) -> None:
        self.evidence, self.puzzle, self.areas = evidence, puzzle, areas
        self.layout, self.chance = evidence.layout, QuickChance(1)
        self.passing: list[_Sample] = []
        self.failing: list[_Sample] = []
        self._last: tuple[Table, list[int]] = [], []

    def findings(self) -> list[Finding] | None:
        for number in range(_MOST_SAMPLES):
            if number >= _SAMPLES and self.passing:
                break
            sample = self._sample(in_order=number >= _SAMPLES and number % 2 == 0)
            (self.passing if self._holds(sample.zones, []) else self.failing).append(sample)
        if not self.passing:
            return None
        found = list(map(self._what_fits, range(len(self.areas))))
        for area, finding in enumerate(found):
            if any(self._obeys(sample, found) for sample in self.failing):
                finding.needed = self._what_is_needed(area, finding.allowed)
        if not any(finding.barred or finding.needed for finding in found):
            return None
        misses = sum(not self._holds_for_any(found) for _ in range(_SAMPLES))
        if 2 * misses > _SAMPLES:
            return None
        for area, finding in enumerate(found):
            if misses > 1 or self._holds_with_a_barred(area, finding):
                self._retry(area, finding)
                if self._holds_with_a_barred(area, finding):
                    return None
        return found

    def _sample(self, in_order: bool) -> _Sample:
        """Pieces that are listed together are often alike, so that way a hand may be all hearts."""
        zones, taken = list(map(list.copy, self.puzzle.zones)), set[Place]()
        for piece, places in self.puzzle.pinned:
            if free := [place for place in places if place not in taken]:
                taken.add(place := free[self.chance.below(len(free))])
                zones[place[0]][place[1]] = piece
        for back, gaps in self.puzzle.gaps.items():
            pool = self.puzzle.pool[back][:]
            if in_order and pool:
                first = self.chance.below(len(pool))
                pool = pool[first:] + pool[:first]
            else:
                self.chance.mix(pool)
            for (zone, index), piece in zip(
                [g for g in gaps if g not in taken], pool, strict=False
            ):
                zones[zone][index] = piece
        return _Sample(zones, [[p for p in area.places if p not in taken] for area in self.areas])

    def _holds(self, zones: Table, changes: Sequence[tuple[Place, int]]) -> bool:
        """A changed place gets a copy of its piece, so the rest of the table stays as it is."""
        if self.evidence.work > _MOST_WORK:
            raise _TooMuchWork
        zones, at = list(map(list.copy, zones)), self._zones_of_pieces(zones)[:]
        for (zone, index), piece in changes:
            zones[zone][index], at[piece] = piece, zone
        for pieces, is_hand in zip(zones, self.layout.is_hand, strict=True):
            if is_hand:
                pieces.sort()
        try:
            return self.evidence.holds(zones, at, {})
        except (ValueError, IndexError):  # the steps tripped over a piece that is in two places
            return False

    def _zones_of_pieces(self, zones: Table) -> list[int]:
        """Most trials are on the same table as the last."""
        if self._last[0] is not zones:
            self._last = zones, (at := [0] * len(self.layout.pieces))
            for zone, pieces in enumerate(zones):
                for piece in pieces:
                    at[piece] = zone
        return self._last[1]

    def _kinds_in(self, sample: _Sample, area: int) -> set[int]:
        return {self.layout.twins[sample.zones[zone][index]] for zone, index in sample.free[area]}

    def _what_fits(self, area: int) -> Finding:
        twins, finding = self.layout.twins, Finding([])
        seen = set[int]().union(*(self._kinds_in(sample, area) for sample in self.passing))
        trials = [
            (sample.zones, place)
            for sample in self.passing[:2]
            for place in sample.free[area][:_PLACES_TRIED]
        ][:_PLACES_TRIED]
        for piece in {twins[p]: p for p in self.puzzle.pool[self.areas[area].back]}.values():
            fits = (
                twins[piece] in seen
                or not trials
                or any(self._holds(zones, [(place, piece)]) for zones, place in trials)
            )
            (finding.allowed if fits else finding.barred).append(twins[piece])
        return finding

    def _obeys(self, sample: _Sample, found: list[Finding]) -> bool:
        kinds = [self._kinds_in(sample, area) for area in range(len(found))]
        return all(
            here.isdisjoint(finding.barred)
            and not (finding.needed and here.isdisjoint(finding.needed))
            for here, finding in zip(kinds, found, strict=True)
        )

    def _copy_of(self, kind: int) -> int:
        """An unknown one, as the first of its kind may lie in plain view."""
        pool = self.puzzle.pool[self.layout.pieces[kind].back]
        return next(piece for piece in pool if self.layout.twins[piece] == kind)

    def _what_is_needed(self, area: int, allowed: list[int]) -> list[int]:
        """Changes one place after another, until it comes to one that cannot take just anything."""
        zones, free = self.passing[0].zones, self.passing[0].free[area]
        changes: dict[Place, int] = {}

        def fits(place: Place, kind: int) -> bool:
            return self._holds(zones, list((changes | {place: self._copy_of(kind)}).items()))

        for place in free * 3 if len(free) > 1 else ():
            kind = allowed[self.chance.below(len(allowed))]
            if fits(place, kind):
                changes[place] = self._copy_of(kind)
                continue
            needed = [kind for kind in allowed if fits(place, kind)]
            if 2 * len(needed) <= len(allowed) + 1 or len(allowed) <= _SAMPLES:
                is_true = all(self._kinds_in(s, area).intersection(needed) for s in self.passing)
                return needed if is_true else []
        return []

    def _holds_with_a_barred(self, area: int, finding: Finding) -> bool:
        """A piece may fit only beside certain others, as when their sum was told."""
        sample, pool = self.passing[0], self.puzzle.pool[self.areas[area].back][:]
        for trial in range(_COUNTER_TRIALS if finding.barred and len(sample.free[area]) > 1 else 0):
            self.chance.mix(pool)
            barred = self._copy_of(finding.barred[trial % len(finding.barred)])
            changes = zip(sample.free[area], dict.fromkeys([barred, *pool]), strict=False)
            if self._holds(sample.zones, list(changes)):
                return True
        return False

    def _retry(self, area: int, finding: Finding) -> None:
        """Some tables fail for a reason of their own, so each verdict is tried on many more."""
        for kind in finding.barred[:]:
            if self._ever_holds(area, [self._copy_of(kind)], finding.allowed):
                finding.barred.remove(kind)
                finding.allowed.append(kind)
        others = [kind for kind in finding.allowed if kind not in finding.needed]
        if finding.needed and self._ever_holds(area, [], others):
            finding.needed = []

    def _ever_holds(self, area: int, first: list[int], kinds: list[int]) -> bool:
        """With these pieces in the area, and the rest of it filled from these kinds."""
        pool = self.puzzle.pool[self.areas[area].back]
        pieces = [piece for piece in pool if self.layout.twins[piece] in kinds]
        for trial in range(_RETRIALS):
            sample = self.passing[trial % len(self.passing)]
            self.chance.mix(pieces)
            changes = zip(sample.free[area], [*first, *pieces], strict=False)
            if self._holds(sample.zones, list(changes)):
                return True
        return False

    def _holds_for_any(self, found: list[Finding]) -> bool:
        """Of a table that is drawn to fit the findings."""
        sample, changes = self.passing[0], list[tuple[Place, int]]()
        for area, free, finding in zip(self.areas, sample.free, found, strict=True):
            pool = self.puzzle.pool[area.back]
            pieces = [piece for piece in pool if self.layout.twins[piece] in finding.allowed]
            self.chance.mix(pieces)
            first = [piece for piece in pieces if self.layout.twins[piece] in finding.needed][:1]
            changes += zip(free, dict.fromkeys([*first, *pieces]), strict=False)
        return self._holds(sample.zones, changes)
