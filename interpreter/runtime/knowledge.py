"""Who knows which piece is where, and where the others could be."""

from collections.abc import Sequence
from typing import NamedTuple

from .layout import Layout
from .machine import Machine


class Route(NamedTuple):
    """Pieces of one zone, and where they go. All can follow those taken from the top."""

    pieces: Sequence[int]
    target: int
    from_top: bool = False


class Knowledge:
    """`known[piece]` is the viewers who know where it is.

    For the rest, `maybe[viewer][piece]` is the mask of zones where it could be.
    """

    def __init__(self, layout: Layout, known: list[int], maybe: list[list[int]]) -> None:
        self.layout, self.known, self.maybe = layout, known, maybe
        self.disclosures = 0
        # For each viewer, the zones that unknown pieces are on their way to in this step.
        self._arriving: dict[int, int] = {}

    @classmethod
    def at_start(cls, machine: Machine) -> "Knowledge":
        layout = machine.layout
        known = [layout.zones[zone].sees for zone in machine.at]
        where = [1 << zone for zone in machine.at]
        return cls(layout, known, [where[:] for _ in range(layout.referee)])

    def copy(self) -> "Knowledge":
        twin = Knowledge(self.layout, self.known[:], [zones[:] for zones in self.maybe])
        twin.disclosures = self.disclosures
        return twin

    def _viewers_outside(self, mask: int) -> list[int]:
        return [viewer for viewer in range(self.layout.referee) if not mask >> viewer & 1]

    def show(self, machine: Machine, pieces: Sequence[int], audience: int) -> None:
        known, twins, showing = self.known, self.layout.twins, set(pieces)
        for piece in pieces:
            news = audience & ~known[piece]
            if not news:
                continue
            self.disclosures += 1
            known[piece] |= news
            if not self.layout.is_hand[machine.at[piece]]:
                continue
            # Whoever knew of an identical piece in this hand takes this one to be that one.
            for other in machine.zones[machine.at[piece]]:
                if twins[other] == twins[piece] and other not in showing:
                    for viewer in self._viewers_outside(~(news & known[other])):
                        known[other] &= ~(1 << viewer)
                        self.maybe[viewer][other] = self.maybe[viewer][piece]
                        news &= ~(1 << viewer)

    def move(self, machine: Machine, routes: list[Route], openly: bool) -> None:
        """Note the pieces that are about to move in one step."""
        for route in routes:
            self._move(machine, route.pieces, route.target, openly, route.from_top)
        self._arriving.clear()

    def _move(
        self, machine: Machine, pieces: Sequence[int], target: int, openly: bool, from_top: bool
    ) -> None:
        layout, source = self.layout, machine.at[pieces[0]]
        followed = from_top or layout.zones[source].layout == "grid"
        here = machine.zones[source]
        watchers = layout.everyone if openly else layout.zones[target].sees
        self.show(machine, pieces, watchers)
        backs = {layout.pieces[piece].back for piece in pieces}
        for viewer in self._viewers_outside(watchers | layout.zones[source].sees):
            bit, maybe = 1 << viewer, self.maybe[viewer]
            all_known = all(self.known[piece] & bit for piece in pieces)
            # A hand has no order, so its pieces cannot be followed to their places in a pile.
            keeps_order = all_known or layout.is_hand[target] or not layout.is_hand[source]
            if not (followed or (len(pieces) == len(here) and keeps_order)):
                self._forget(
                    machine, viewer, source, [p for p in here if layout.pieces[p].back in backs]
                )
            elif all_known:
                continue
            self._rule_out(machine, viewer, target)
            self._arriving[viewer] = self._arriving.get(viewer, 0) | 1 << target
            for piece, zones in enumerate(maybe):
                if zones >> source & 1 and layout.pieces[piece].back in backs:
                    maybe[piece] = zones | 1 << target

    def shuffle(self, machine: Machine, zone: int) -> None:
        if len(machine.zones[zone]) > 1 and not self.layout.is_hand[zone]:
            for viewer in self._viewers_outside(self.layout.zones[zone].sees):
                self._forget(machine, viewer, zone, machine.zones[zone])

    def swap_zones(self, machine: Machine, a: int, b: int) -> None:
        both = 1 << a | 1 << b
        for source, target in ((a, b), (b, a)):
            if self.layout.is_hand[source] and not self.layout.is_hand[target]:
                for viewer in self._viewers_outside(self.layout.zones[source].sees):
                    self._forget(machine, viewer, source, machine.zones[source])
            self.show(machine, machine.zones[source], self.layout.zones[target].sees)
        for maybe in self.maybe:
            maybe[:] = [zones if zones & both in (0, both) else zones ^ both for zones in maybe]

    def _forget(self, machine: Machine, viewer: int, zone: int, pieces: Sequence[int]) -> None:
        self._rule_out(machine, viewer, zone)
        for piece in pieces:
            if self.known[piece] >> viewer & 1:
                self.known[piece] &= ~(1 << viewer)
                self.maybe[viewer][piece] = 1 << zone

    def _rule_out(self, machine: Machine, viewer: int, zone: int) -> None:
        """If the viewer knows all that the zone holds, no unknown piece can be there."""
        arriving = self._arriving.get(viewer, 0) >> zone & 1
        if not arriving and all(self.known[piece] >> viewer & 1 for piece in machine.zones[zone]):
            self.maybe[viewer][:] = [zones & ~(1 << zone) for zones in self.maybe[viewer]]
