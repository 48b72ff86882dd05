"""Works out, stretch by stretch, what one seat can tell of the hidden pieces from the play."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ..core.machine import Program
from ..knowledge.evidence_log import NOWHERE, Moment, Stretch
from .evidence import Evidence, LegalMove, evidence_of
from .hands import Hand, Need
from .probing import GAP, Area, Place, Puzzle, probe

_MOST_RECORDS, _MOST_ENTRIES = 64, 80
# What has become of an unknown piece of a pile: it is known, or is this entry of this hand.
Fate = int | tuple[int, int]


class Record(NamedTuple):
    """Evidence, with the table that it is about."""

    evidence: Sequence[Evidence]
    # With gaps for the unknown pieces.
    zones: Sequence[Sequence[int]]
    # For each hand, how many entries it had then, and how many had been learnt.
    counts: Mapping[int, tuple[int, int]]


class Deductions(NamedTuple):
    hands: Mapping[int, Hand] = {}
    # Those whose tables can still be told from a deal, with the help of `fates`.
    records: Sequence[Record] = ()
    fates: Mapping[int, Fate] = {}
    # How many tests of evidence it has taken since the game began, which is most of the time.
    tests: int = 0


def deduce(program: Program, stretches: Sequence[Stretch], seat: int) -> Deductions:
    done = len(stretches)
    while done and seat not in stretches[done - 1].deduced:
        done -= 1
    found: Deductions = stretches[done - 1].deduced[seat] if done else Deductions()
    for stretch in stretches[done:]:
        evidence = evidence_of(program, stretch, seat)
        if evidence or found.hands or found.records:
            updated = _Update(program, stretch, seat, found).carry_out(evidence)
            found = updated._replace(tests=found.tests + sum(one.tests for one in evidence))
        stretch.deduced[seat] = found
    return found


class _Update:
    def __init__(self, program: Program, stretch: Stretch, seat: int, before: Deductions) -> None:
        layout = self.layout = program.layout
        self.stretch, self.seat, self.before = stretch, seat, before
        self.zones = self._table_with_gaps(stretch.start)
        self.hands = {
            zone: before.hands.get(zone) or Hand().with_entries(self._backs(stretch.start, zone))
            for zone, info in enumerate(layout.zones)
            if layout.is_held[zone] and not info.sees >> seat & 1
        }
        self.counts = {z: (len(hand.entries), len(hand.learnt)) for z, hand in self.hands.items()}
        self.fates: dict[int, Fate] = {}
        self._gaps = cache(self._find_gaps)
        # The hands from which a piece has gone unseen.
        self.losers: set[int] = set()
        # Those whose whole contents were exchanged.
        self.exchanged = {move.source for move in stretch.movements if move.piece == NOWHERE}
        self.is_followed = bool(stretch.followers >> seat & 1)

    def _knows(self, moment: Moment, piece: int) -> bool:
        return bool(moment.known[piece] >> self.seat & 1)

    def _table_with_gaps(self, moment: Moment) -> list[list[int]]:
        """A hand is kept sorted, so its gaps are put last."""
        zones = []
        for pieces, is_hand in zip(moment.position.zones, self.layout.is_hand, strict=True):
            seen = [piece if moment.known[piece] >> self.seat & 1 else GAP for piece in pieces]
            zones.append(sorted(seen, key=lambda piece: piece == GAP) if is_hand else seen)
        return zones

    def _backs(self, moment: Moment, zone: int) -> list[str]:
        pieces = [p for p in moment.position.zones[zone] if not self._knows(moment, p)]
        return sorted(self.layout.pieces[piece].back for piece in pieces)

    def _known_kinds(self, moment: Moment, zone: int) -> Counter[int]:
        pieces = moment.position.zones[zone]
        return Counter(self.layout.twins[piece] for piece in pieces if self._knows(moment, piece))

    def carry_out(self, evidence: list[Evidence]) -> Deductions:
        arrived, left = self._follow_movements()
        for zone in self.hands:
            self._learn(zone, arrived[zone], left[zone])
        if probed := [one for one in evidence if not one.doubtful]:
            puzzle = self._puzzle()
            for one in probed:
                self._narrow(one, puzzle)
        self._settle_hands(arrived)
        records, fates = self.before.records, self.fates | dict(self.before.fates)
        if evidence:
            records = [*records, Record(evidence, self.zones, self.counts)][-_MOST_RECORDS:]
        if records and self.is_followed and not self.losers and not self.stretch.ends_in_a_shuffle:
            return Deductions(self.hands, records, fates)
        hands = self.hands.items()
        return Deductions({zone: hand for zone, hand in hands if hand.is_narrowed and hand.unknown})

    def _follow_movements(self) -> tuple[dict[int, Counter[int]], dict[int, Counter[int]]]:
        """Gives, for each hand, the kinds that were seen to come and to go."""
        layout, start, end = self.layout, self.stretch.start, self.stretch.end
        lying = {
            piece
            for piece, zone in enumerate(start.position.at)
            if zone not in self.hands and not self._knows(start, piece)
        }
        arrived = defaultdict[int, Counter[int]](Counter)
        left = defaultdict[int, Counter[int]](Counter)
        for piece, source, target, seen in self.stretch.movements:
            if source == target:
                continue
            if seen >> self.seat & 1:
                arrived[target][layout.twins[piece]] += 1
                left[source][layout.twins[piece]] += 1
                fate: Fate = piece
            else:
                self.losers.update({source} & self.hands.keys())
                if target not in self.hands:
                    continue
                fate = target, len(self.hands[target].entries)
                self.hands[target] = self.hands[target].with_entries([layout.pieces[piece].back])
            if piece in lying:
                self.fates.setdefault(piece, fate)
        for piece in lying:
            if self._knows(end, piece):
                self.fates.setdefault(piece, piece)
        return arrived, left

    def _learn(self, zone: int, arrived: Counter[int], left: Counter[int]) -> None:
        had = self._known_kinds(self.stretch.start, zone) + arrived
        has = self._known_kinds(self.stretch.end, zone) + left
        hand = self.hands[zone]
        for kind in sorted((has - had).elements()):
            hand = hand.with_learnt(self.layout, kind)
        fits = hand.unknown == len(self._backs(self.stretch.end, zone))
        if had - has or not fits or len(hand.entries) > _MOST_ENTRIES:
            self.losers.add(zone)
        if zone not in self.losers:
            self.hands[zone] = hand

    def _settle_hands(self, arrived: dict[int, Counter[int]]) -> None:
        """A piece that is known now is none of the entries, even if it is shuffled in later."""
        start, end, twins = self.stretch.start, self.stretch.end, self.layout.twins
        unknown = {kind for piece, kind in enumerate(twins) if not self._knows(end, piece)}
        known = frozenset(twins).difference(unknown)
        for zone, hand in self.hands.items():
            if zone in self.exchanged:
                hand = Hand().with_entries(self._backs(end, zone))
            elif zone in self.losers:
                forgotten = self._known_kinds(start, zone) + arrived[zone]
                hand = hand.after_a_loss(self._backs(end, zone), forgotten)
            self.hands[zone] = hand.barring(known, range(len(hand.entries)))

    def _find_gaps(self, zone: int) -> list[tuple[Place, str]]:
        start, infos = self.stretch.start, self.layout.pieces
        places = [(zone, index) for index, piece in enumerate(self.zones[zone]) if piece == GAP]
        if zone in self.hands:
            return list(zip(places, self._backs(start, zone), strict=True))
        return [(place, infos[start.position.zones[zone][place[1]]].back) for place in places]

    def _drawn(self, zone: int) -> list[tuple[int, Place]]:
        """The hand's new entries that came from piles, with the places that they came from."""
        at, zones = self.stretch.start.position.at, self.stretch.start.position.zones
        return [
            (fate[1], (at[piece], zones[at[piece]].index(piece)))
            for piece, fate in self.fates.items()
            if self.is_followed and isinstance(fate, tuple) and fate[0] == zone
        ]

    def _puzzle(self) -> Puzzle:
        layout, start, zones = self.layout, self.stretch.start, list(map(list.copy, self.zones))
        pool = [piece for piece in range(len(layout.pieces)) if not self._knows(start, piece)]
        for piece, fate in self.fates.items():
            if self.is_followed and fate == piece:
                zone = start.position.at[piece]
                zones[zone][start.position.zones[zone].index(piece)] = piece
                pool.remove(piece)
        gaps: dict[str, list[Place]] = {}
        backs = {place: back for zone in range(len(zones)) for place, back in self._gaps(zone)}
        for place, back in backs.items():
            if zones[place[0]][place[1]] == GAP:
                gaps.setdefault(back, []).append(place)
        pinned = []
        for zone, hand in self.hands.items():
            places = [place for place, _ in self._gaps(zone)] + [p for _, p in self._drawn(zone)]
            for kind, _ in hand.learnt[self.counts[zone][1] :]:
                fitting = [place for place in places if backs[place] == layout.pieces[kind].back]
                copies = [piece for piece in pool if layout.twins[piece] == kind]
                if fitting and copies:
                    pool.remove(copies[0])
                    pinned.append((copies[0], fitting))
        pools = {back: [p for p in pool if layout.pieces[p].back == back] for back in gaps}
        return Puzzle(zones, gaps, pools, pinned)

    def _areas(self, evidence: Evidence) -> list[tuple[int, tuple[int, ...], Area]]:
        """Each with its hand and its entries: the unknown pieces held, and those just drawn."""
        found = []
        for zone, hand in self.hands.items():
            is_a_move = isinstance(evidence, LegalMove)
            if isinstance(evidence, LegalMove) and self.layout.zones[zone].owner != evidence.mover:
                continue
            held = range(self.counts[zone][0])
            for back in sorted({entry.back for entry in hand.entries}):
                if places := [place for place, own in self._gaps(zone) if own == back]:
                    entries = tuple(n for n in held if hand.entries[n].back == back)
                    found.append((zone, entries, Area(back, places)))
                drawn = {n: p for n, p in self._drawn(zone) if hand.entries[n].back == back}
                if drawn and not is_a_move:
                    found.append((zone, tuple(drawn), Area(back, list(drawn.values()))))
        return found

    def _narrow(self, evidence: Evidence, puzzle: Puzzle) -> None:
        areas = self._areas(evidence)
        findings = probe(evidence, puzzle, [area for *_, area in areas]) if areas else None
        for (zone, entries, _), finding in zip(areas, findings or (), strict=False):
            if finding.barred or finding.needed:
                hand = self.hands[zone].barring(finding.barred, entries)
                need = Need(frozenset(finding.needed), entries, len(hand.learnt))
                needs = (*hand.needs, need) if finding.needed else hand.needs
                self.hands[zone] = hand._replace(needs=needs, is_narrowed=True)
