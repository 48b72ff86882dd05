"""Works out what each viewer can still follow when pieces are moved or shown."""

from collections.abc import Iterator, Mapping, Sequence

from ..core import events
from ..core.machine import Machine
from ..core.piece_state import is_turned_up
from .known_pieces import Route
from .secrets import Member, Picked, Secret, Secrets, Sighting


class Movements:
    """A `secret` here is that of the expression which says what is moved or shown."""

    def __init__(self, machine: Machine, secrets: Secrets) -> None:
        self.machine, self.layout = machine, machine.layout
        self.secrets, self.knowledge = secrets, secrets.knowledge

    def move(self, event: events.Moved, secret: Secret | None) -> None:
        groups = self._by_zone(event.pieces)
        for zone, group in groups.items():
            self._take_out(zone, group, secret, event.at_random)
        routes = [
            Route(group, event.target, event.from_top, event.at_random) for group in groups.values()
        ]
        facts = [secret, *secret.order] if secret else []
        order_audience = self.secrets.knowers_of_all(facts)
        if event.at_random:
            order_audience &= self.layout.zones[self.machine.at[event.pieces[0]]].sees
        openly = event.openly or all(is_turned_up(self.machine, p) for p in event.pieces)
        self.knowledge.move(self.machine, routes, openly)
        self._place(secret, event.pieces)
        if len(event.pieces) > 1 and not self.layout.is_hand[event.target]:
            self.knowledge.misplace(event.pieces, event.target, ~order_audience)
        self._show_those_turned_up([*groups, event.target])

    def put_under(self, zone: int, onlookers: int) -> None:
        if onlookers != self.layout.everyone:
            self.knowledge.shuffle(self.machine, zone, onlookers)
            self._show_those_turned_up([zone])

    def _show_those_turned_up(self, zones: Sequence[int]) -> None:
        """Whatever else is lost track of, these stay in plain view."""
        if self.layout.first_face_up >= 0:
            machine = self.machine
            pieces = [p for zone in zones for p in machine.zones[zone] if is_turned_up(machine, p)]
            self.knowledge.show(machine, pieces, self.layout.everyone)

    def swap_pieces(self, pieces: tuple[int, int], secrets: Sequence[Secret | None]) -> None:
        at, (a, b) = self.machine.at, pieces
        blind = [self._take_out(at[p], [p], s) for p, s in zip(pieces, secrets, strict=True)]
        self.knowledge.move(self.machine, [Route([a], at[b]), Route([b], at[a])], False)
        for piece, secret in zip(pieces, secrets, strict=True):
            self._place(secret, [piece])
        for piece, other, place_is_secret in zip(pieces, (b, a), blind, strict=True):
            if place_is_secret:
                self.knowledge.misplace([other], at[piece], self.layout.everyone)
        self._show_those_turned_up([at[a], at[b]])

    def pass_zones(self, targets: Mapping[int, int]) -> None:
        for zone in targets:
            self._take_out(zone, self.machine.zones[zone], None)
        self.knowledge.pass_zones(self.machine, targets)

    def hint(self, event: events.Hinted) -> Iterator[events.Hinted]:
        fitting = frozenset(event.fitting)
        self.knowledge.hint(event.pieces, fitting)
        for zone, group in self._by_zone(event.pieces).items():
            here = enumerate(self.machine.zones[zone])
            places = tuple(place for place, piece in here if piece in group and piece in fitting)
            yield events.Hinted((), (), zone, places)

    def reveal(self, event: events.Revealed, secret: Secret | None) -> Iterator[events.Revealed]:
        audience, groups = self.layout.mask(event.seats), self._by_zone(event.pieces)
        if (
            event.seats is not None
            and secret
            and not self.secrets.all_can_follow(secret, event.pieces)
        ):
            # The order in which a rule lists them would tell the others which lies where.
            groups = {zone: self._as_they_lie(zone, groups[zone]) for zone in sorted(groups)}
        for zone, group in groups.items():
            if self.layout.is_hand[zone]:
                self._take_out(zone, group, secret)
        self.knowledge.show(self.machine, event.pieces, audience)
        self._place(secret, event.pieces, audience)
        for zone, group in groups.items():
            here = {piece: place for place, piece in enumerate(self.machine.zones[zone])}
            # Places in a hand would tell of the pieces that are not shown.
            places = range(len(group)) if self.layout.is_hand[zone] else [here[p] for p in group]
            yield events.Revealed(
                tuple(group), event.seats, zone, tuple(places), len(here), audience
            )

    def _as_they_lie(self, zone: int, pieces: list[int]) -> list[int]:
        """A pile's are given from the top."""
        wanted = set(pieces)
        found = [piece for piece in self.machine.zones[zone] if piece in wanted]
        return found[::-1] if self.layout.zones[zone].layout == "pile" else found

    def _by_zone(self, pieces: Sequence[int]) -> dict[int, list[int]]:
        groups: dict[int, list[int]] = {}
        for piece in dict.fromkeys(pieces):
            groups.setdefault(self.machine.at[piece], []).append(piece)
        return groups

    def _take_out(
        self, zone: int, pieces: list[int], secret: Secret | None, at_random: bool = False
    ) -> bool:
        """True if others cannot tell which places of a row or pile are meant."""
        here, sees = self.machine.zones[zone], self.layout.zones[zone].sees
        if sees == self.layout.everyone or len(here) < 2:
            return False
        blind = at_random or bool(secret and not self.secrets.all_can_follow(secret, pieces))
        if self.layout.is_hand[zone]:
            lost = [p for p in pieces if not (secret and self.secrets.is_single(Member(secret, p)))]
            self.knowledge.single_out(self.machine, zone, here if blind else lost)
        elif blind and self.layout.zones[zone].layout != "grid":
            self.knowledge.mix(here, ~sees, True, None)
            return True
        return False

    def _place(
        self, secret: Secret | None, pieces: Sequence[int], shown_to: int | None = None
    ) -> None:
        if secret is None:
            return
        clock, is_hand, at = self.knowledge.clock, self.layout.is_hand, self.machine.at
        self.secrets.place(
            secret,
            [
                # Shown inside a hand, it is still no clearer to the others which it was.
                Picked(piece, clock, shown_to)
                if shown_to is not None and is_hand[at[piece]]
                else Sighting(piece, clock, True)
                for piece in pieces
            ],
        )
