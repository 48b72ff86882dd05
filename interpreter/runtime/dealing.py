"""Deals again the pieces that one seat has not seen."""

from .chance import Chance
from .knowledge import Knowledge
from .machine import Machine


class Dealer:
    """Works out once where each piece could be, so that each new deal is cheap."""

    def __init__(self, machine: Machine, knowledge: Knowledge, seat: int) -> None:
        # A place is a zone and an index into its pieces, in their public order.
        self.places: list[tuple[int, int]] = []
        self.occupants: list[int] = []
        self.zones: dict[int, list[int]] = {}
        for zone, pieces in enumerate(machine.zones):
            ordered = list(knowledge.in_public_order(zone, pieces, seat))
            for index, piece in enumerate(ordered):
                if not knowledge.known[piece] >> seat & 1:
                    self.zones[zone] = ordered
                    self.places.append((zone, index))
                    self.occupants.append(piece)
        self.groups = self._groups(machine, knowledge.maybe[seat])

    def _groups(self, machine: Machine, maybe: list[int]) -> list[tuple[list[int], list[int]]]:
        """Pieces that could be in the same places, with those places; the most confined first."""
        infos = machine.layout.pieces
        occupied = sum(1 << zone for zone in self.zones)
        alike: dict[tuple[str, int], list[int]] = {}
        for piece in sorted(self.occupants):
            alike.setdefault((infos[piece].back, maybe[piece] & occupied), []).append(piece)
        groups = [
            (
                pieces,
                [
                    number
                    for number, (zone, _) in enumerate(self.places)
                    if zones >> zone & 1 and infos[self.occupants[number]].back == back
                ],
            )
            for (back, zones), pieces in alike.items()
        ]
        return sorted(groups, key=lambda group: (len(group[1]), group[1], group[0]))

    def deal(self, machine: Machine, chance: Chance) -> dict[int, int]:
        """Gives the piece that is dealt to each place."""
        dealt: dict[int, int] = {}
        for pieces, places in self.groups:
            free = [place for place in places if place not in dealt] if dealt else places[:]
            chance.mix(free)
            dealt.update(zip(free, pieces, strict=False))
            for piece in pieces[len(free) :]:
                self._squeeze_in(piece, dealt, chance)
        zones, at = machine.zones, machine.at
        for zone, pieces in self.zones.items():
            zones[zone] = pieces[:]
        for place, piece in dealt.items():
            zone, index = self.places[place]
            zones[zone][index], at[piece] = piece, zone
        for zone in self.zones:
            if machine.layout.is_hand[zone]:
                zones[zone].sort()
        return dealt

    def stand_ins(self, dealt: dict[int, int]) -> dict[int, int]:
        """For each true piece, the one that is dealt to its place."""
        return {self.occupants[place]: piece for place, piece in dealt.items()}

    def _squeeze_in(self, piece: int, dealt: dict[int, int], chance: Chance) -> None:
        """All its places are taken, so shift other pieces along to make room."""
        places_of = {member: places for pieces, places in self.groups for member in pieces}
        came_from: dict[int, tuple[int, int | None]] = {}
        waiting: list[tuple[int, int | None]] = [(piece, None)]
        for mover, leaves in waiting:
            options = [place for place in places_of[mover] if place not in came_from]
            chance.mix(options)
            for place in options:
                came_from[place] = (mover, leaves)
                if place in dealt:
                    waiting.append((dealt[place], place))
                    continue
                vacant: int | None = place
                while vacant is not None:
                    dealt[vacant], vacant = came_from[vacant]
                return
        raise AssertionError("the true deal fits, so there is always a way")
