"""Who knows which piece is where, and where the others could be."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from operator import and_
from typing import NamedTuple, TypeAlias

from ..core.layout import Layout
from ..core.machine import Machine


class Route(NamedTuple):
    """Pieces of one zone, and where they go. All can follow those taken from the top."""

    pieces: Sequence[int]
    target: int
    from_top: bool = False
    at_random: bool = False


# A moment after which some viewers could no longer say where a piece had come from. It is a plain
# tuple, as one is made for each card of a hand at each move. It has the time; who knew the piece
# before; those viewers; whether they lose track of the piece itself; from before which time they
# lose track of the pieces that shared a hand with it; and the Mix before it.
Mix: TypeAlias = "tuple[int, int, int, bool, int, Mix | None]"


@lru_cache(maxsize=4096)
def _viewers_in(mask: int) -> tuple[int, ...]:
    return tuple(viewer for viewer in range(mask.bit_length()) if mask >> viewer & 1)


class Knowledge:
    """What each viewer knows of where the pieces are.

    `known[piece]` is the viewers who know where it is. For the rest, `maybe[viewer][piece]` is the
    mask of zones where it could be. Copies share those lists until one of them needs a change.
    """

    def __init__(self, layout: Layout, known: list[int], maybe: list[list[int]]) -> None:
        self.layout, self.known, self.maybe = layout, known, maybe
        # The viewers whose list in `maybe` no copy shares, as a mask.
        self._own = 0
        self.disclosures = 0
        self.clock = len(known)
        # For each piece, when it came to its zone, and the last time that it was mixed up.
        self.arrived = list(range(len(known)))
        self.mixes: list[Mix | None] = [None] * len(known)
        # For a piece that has had hints, the pieces that fit them. All know this.
        self.could_be: dict[int, frozenset[int]] = {}
        # For each viewer, the zones that unknown pieces are on their way to in this step.
        self._arriving: dict[int, int] = {}

    @classmethod
    def at_start(cls, machine: Machine) -> "Knowledge":
        layout = machine.layout
        known = [layout.zones[zone].sees for zone in machine.at]
        where = [1 << zone for zone in machine.at]
        return cls(layout, known, [where] * layout.referee)

    def copy(self) -> "Knowledge":
        twin = object.__new__(Knowledge)
        twin.layout, twin.known, twin.maybe = self.layout, self.known[:], self.maybe[:]
        twin.disclosures, twin.clock = self.disclosures, self.clock
        twin.arrived, twin.mixes = self.arrived[:], self.mixes[:]
        twin.could_be, twin._arriving = dict(self.could_be), {}
        self._own = twin._own = 0
        return twin

    def _maybe_to_change(self, viewer: int) -> list[int]:
        if not self._own >> viewer & 1:
            self._own |= 1 << viewer
            self.maybe[viewer] = self.maybe[viewer][:]
        return self.maybe[viewer]

    def follow(self, piece: int, time: int, single: bool) -> tuple[int, int]:
        """Who has learnt which piece lay in its place then, and who has kept track of it."""
        knowers, followers, mix = self.known[piece], self.layout.everyone, self.mixes[piece]
        while mix and mix[0] > time:
            _, known_before, viewers, is_lost, since, mix = mix
            if is_lost if single else time < since:
                knowers &= ~viewers
                followers &= ~viewers
            knowers |= known_before
        return knowers, followers

    def mixed_since(self, pieces: Iterable[int], time: int) -> list[int]:
        return [piece for piece in pieces if (mix := self.mixes[piece]) and mix[0] > time]

    def mix(self, pieces: Sequence[int], viewers: int, single: bool, since: int | None) -> None:
        self.clock += 1
        since = self.clock if since is None else since
        clock, known, mixes = self.clock, self.known, self.mixes
        for piece in pieces:
            mixes[piece] = clock, known[piece], viewers, single, since, mixes[piece]
        if viewers:
            self._forget_hints(pieces)

    def hint(self, pieces: Sequence[int], fitting: frozenset[int]) -> None:
        self.disclosures += 1
        for piece in pieces:
            before = self.could_be.get(piece) or frozenset(range(len(self.known)))
            self.could_be[piece] = before & fitting if piece in fitting else before - fitting

    def _forget_hints(self, pieces: Sequence[int]) -> None:
        for piece in pieces if self.could_be else ():
            self.could_be.pop(piece, None)

    def single_out(self, machine: Machine, zone: int, lost: Sequence[int]) -> None:
        """Some of a hand's pieces are moved or shown. Others cannot tell which `lost` ones are."""
        here, info = machine.zones[zone], self.layout.zones[zone]
        if len(here) > 1 and info.sees != self.layout.everyone:
            latest = max(self.arrived[piece] for piece in here)
            self.mix(here, ~info.sees, False, latest)
            self.mix(lost, ~info.sees, True, 0)

    def arrive(self, machine: Machine, pieces: Sequence[int], at_random: bool = False) -> None:
        """A hand's pieces come in an order that tells nothing: as drawn, or as they came to it."""
        self._forget_hints(pieces)
        if self.layout.is_hand[machine.at[pieces[0]]] and not at_random:
            pieces = sorted(pieces, key=self.arrived.__getitem__)
        for piece in pieces:
            self.clock += 1
            self.arrived[piece] = self.clock

    def in_public_order(self, zone: int, pieces: Sequence[int], viewer: int) -> Sequence[int]:
        """A zone's pieces, in an order that tells the viewer nothing. A hand's known come first."""
        if not self.layout.is_hand[zone]:
            return pieces

        def order(piece: int) -> tuple[str, int]:
            if self.known[piece] >> viewer & 1:
                return "", piece
            return self.layout.pieces[piece].back, self.arrived[piece]

        return sorted(pieces, key=order)

    def _viewers_outside(self, mask: int) -> tuple[int, ...]:
        return _viewers_in(~mask & (1 << self.layout.referee) - 1)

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
                        self.mix([other], 0, False, 0)
                        known[other] &= ~(1 << viewer)
                        self._maybe_to_change(viewer)[other] = self.maybe[viewer][piece]
                        news &= ~(1 << viewer)

    def move(self, machine: Machine, routes: list[Route], openly: bool) -> None:
        """Note the pieces that are about to move in one step."""
        for route in routes:
            self._move(machine, route.pieces, route.target, openly, route.from_top)
            self.arrive(machine, route.pieces, route.at_random)
        self._arriving.clear()

    def _move(
        self, machine: Machine, pieces: Sequence[int], target: int, openly: bool, from_top: bool
    ) -> None:
        layout, source = self.layout, machine.at[pieces[0]]
        followed = from_top or layout.zones[source].layout == "grid"
        here = machine.zones[source]
        watchers = layout.everyone if openly else layout.zones[target].sees
        self.show(machine, pieces, watchers)
        if watchers | layout.zones[source].sees == layout.everyone:
            return
        backs = {layout.pieces[piece].back for piece in pieces}
        alike = [piece for back in backs for piece in layout.pieces_by_back[back]]
        lost = [piece for piece in here if layout.pieces[piece].back in backs]
        knowers = self._knowers_of_all(pieces)
        for viewer in self._viewers_outside(watchers | layout.zones[source].sees):
            all_known = bool(knowers >> viewer & 1)
            # A hand has no order, so its pieces cannot be followed to their places in a pile.
            keeps_order = all_known or layout.is_hand[target] or not layout.is_hand[source]
            if not (followed or (len(pieces) == len(here) and keeps_order)):
                self._forget(machine, viewer, source, lost)
            elif all_known:
                continue
            self._rule_out(machine, viewer, target)
            self._arriving[viewer] = self._arriving.get(viewer, 0) | 1 << target
            maybe, from_here, to_there = self._maybe_to_change(viewer), 1 << source, 1 << target
            for piece in alike:
                if maybe[piece] & from_here:
                    maybe[piece] |= to_there

    def _knowers_of_all(self, pieces: Sequence[int]) -> int:
        return reduce(and_, map(self.known.__getitem__, pieces), -1)

    def shuffle(self, machine: Machine, zone: int, onlookers: int = 0) -> None:
        """`onlookers` follow where each piece goes."""
        if len(machine.zones[zone]) > 1 and not self.layout.is_hand[zone]:
            onlookers |= self.layout.zones[zone].sees
            self.mix(machine.zones[zone], ~onlookers, True, None)
            for viewer in self._viewers_outside(onlookers):
                self._forget(machine, viewer, zone, machine.zones[zone])

    def pass_zones(self, machine: Machine, targets: Mapping[int, int]) -> None:
        """The contents of these zones change places among them."""
        for source, target in targets.items():
            if self.layout.is_hand[source] and not self.layout.is_hand[target]:
                for viewer in self._viewers_outside(self.layout.zones[source].sees):
                    self._forget(machine, viewer, source, machine.zones[source])
            self.show(machine, machine.zones[source], self.layout.zones[target].sees)
            if machine.zones[source]:
                self.arrive(machine, machine.zones[source])
        others = ~sum(1 << source for source in targets)
        passed = {
            zones: zones & others | sum((zones >> s & 1) << t for s, t in targets.items())
            for zones in {zones for maybe in self.maybe for zones in maybe}
        }
        self.maybe = [list(map(passed.__getitem__, maybe)) for maybe in self.maybe]

    def misplace(self, pieces: Sequence[int], zone: int, viewers: int) -> None:
        """These viewers cannot tell which places in the zone the pieces have come to."""
        viewers &= ~self.layout.zones[zone].sees & ~(1 << self.layout.referee)
        if viewers & self.layout.everyone:
            self.mix(pieces, viewers, True, None)
        for viewer in self._viewers_outside(~viewers):
            for piece in pieces:
                if self.known[piece] >> viewer & 1:
                    self.known[piece] &= ~(1 << viewer)
                    self._maybe_to_change(viewer)[piece] = 1 << zone

    def _forget(self, machine: Machine, viewer: int, zone: int, pieces: Sequence[int]) -> None:
        self._rule_out(machine, viewer, zone)
        self._forget_hints(pieces)
        forgotten = [piece for piece in pieces if self.known[piece] >> viewer & 1]
        self.mix(forgotten, 0, False, 0)
        for piece in forgotten:
            self.known[piece] &= ~(1 << viewer)
            self._maybe_to_change(viewer)[piece] = 1 << zone

    def _rule_out(self, machine: Machine, viewer: int, zone: int) -> None:
        """If the viewer knows all that the zone holds, no unknown piece can be there."""
        arriving = self._arriving.get(viewer, 0) >> zone & 1
        if not arriving and all(self.known[piece] >> viewer & 1 for piece in machine.zones[zone]):
            others = ~(1 << zone)
            self.maybe[viewer] = [zones & others for zones in self.maybe[viewer]]
