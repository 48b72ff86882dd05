"""Tests a new deal against a seat's evidence, on the tables that would have led to that deal."""

from collections.abc import Mapping, Sequence

from ..core.layout import Layout
from .deductions import Deductions, Record
from .probing import GAP
from .recompute_secrets import Rework


def fits_the_evidence(
    deductions: Deductions, entries: Mapping[int, Sequence[int]], rework: Rework
) -> bool:
    """`entries` has what each hand's entries were dealt: a piece, or ~n for its nth learnt one."""
    past = _Past(rework.layout, deductions, entries, rework.stand_ins)
    for record in reversed(deductions.records):
        zones, at = past.table(record)
        for evidence in record.evidence:
            secrets = evidence.stretch.start.secrets
            values = {slot: rework.value(secrets[slot]) for slot in evidence.doubtful}
            if not evidence.holds(zones, at, values):
                return False
    return True


class _Past:
    def __init__(
        self,
        layout: Layout,
        deductions: Deductions,
        entries: Mapping[int, Sequence[int]],
        stand_ins: Mapping[int, int],
    ) -> None:
        self.layout, self.hands, self.entries = layout, deductions.hands, entries
        # For each true piece that lay unknown in a pile, the one that lay there in this deal.
        self.lying = dict(stand_ins)
        for piece, fate in deductions.fates.items():
            if isinstance(fate, int):
                self.lying[piece] = fate
            else:
                zone, entry = fate
                self.lying[piece] = self._piece(zone, entries[zone][entry])

    def _piece(self, zone: int, item: int) -> int:
        return item if item >= 0 else self.hands[zone].learnt[~item].kind

    def table(self, record: Record) -> tuple[list[list[int]], list[int]]:
        true_zones = record.evidence[0].stretch.start.position.zones
        zones, at = list(map(list, record.zones)), [GAP] * len(self.layout.pieces)
        for zone, pieces in enumerate(zones):
            for piece in pieces:
                if piece != GAP:
                    at[piece] = zone
        for zone, pieces in enumerate(zones):
            gaps = [index for index, piece in enumerate(pieces) if piece == GAP]
            if zone in record.counts:
                count, learnt = record.counts[zone]
                held = [item for item in self.entries[zone][:count] if item >= 0 or ~item >= learnt]
                filling = [self._piece(zone, item) for item in held]
            else:
                filling = [self.lying[true_zones[zone][index]] for index in gaps]
            for index, piece in zip(gaps, filling, strict=True):
                pieces[index] = self._unused_twin(piece, at)
                at[pieces[index]] = zone
            if self.layout.is_hand[zone]:
                pieces.sort()
        return zones, at

    def _unused_twin(self, piece: int, at: list[int]) -> int:
        if at[piece] == GAP:
            return piece
        twins = self.layout.twins
        spare = (p for p, zone in enumerate(at) if zone == GAP and twins[p] == twins[piece])
        return next(spare, piece)
