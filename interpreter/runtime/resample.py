"""Deals again whatever one seat cannot know."""

from typing import Any

from .chance import Chance
from .faults import Fault
from .knowledge import Knowledge
from .machine import Machine
from .witness import Witness

_ATTEMPTS = 300


class Resampler:
    """Works out once what is uncertain, so that each new deal is cheap.

    Its choices rest only on what the seat knows, so states that look alike give the same deals.
    """

    def __init__(self, machine: Machine, witness: Witness, seat: int) -> None:
        layout, known = machine.layout, witness.knowledge.known
        self.seat = seat
        # A place is a zone and an index into it. In a hand, known pieces are counted first.
        self.places: list[tuple[int, int]] = []
        self.occupants: list[int] = []
        self.zones: dict[int, list[int]] = {}
        for zone, pieces in enumerate(machine.zones):
            if layout.is_hand[zone]:
                pieces = sorted(
                    pieces, key=lambda p: "" if known[p] >> seat & 1 else layout.pieces[p].back
                )
            for index, piece in enumerate(pieces):
                if not known[piece] >> seat & 1:
                    self.zones[zone] = pieces[:] if zone not in self.zones else self.zones[zone]
                    self.places.append((zone, index))
                    self.occupants.append(piece)
        self.groups = self._groups(machine, witness.knowledge.maybe[seat])
        self.variables = [
            v for v in layout.variables if witness.hidden_from.get(v.slot, 0) >> seat & 1
        ]
        self.witness = self._redacted(witness)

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

    def _redacted(self, witness: Witness) -> Witness:
        """The witness, with other viewers left knowing only what a spectator does."""
        layout, seat = witness.layout, self.seat
        everyone, spectator, bit = layout.everyone, layout.spectator, 1 << seat
        old = witness.knowledge

        def public_or_own(mask: int) -> int:
            return everyone if mask >> spectator & 1 else mask & bit

        known = list(map(public_or_own, old.known))
        maybe = [
            old.maybe[seat if viewer == seat else spectator] for viewer in range(layout.referee)
        ]
        clean = witness.copy()
        clean.knowledge = Knowledge(layout, known, maybe)
        seen = {key: public_or_own(mask) for key, mask in witness.recognised.items()}
        clean.recognised = {key: mask for key, mask in seen.items() if mask}
        clean.outcomes, clean.mishaps, clean.hidden_from, clean.derived = [], [], {}, {}
        viewers = [
            seat if viewer in (seat, layout.referee) else spectator
            for viewer in range(layout.seats + 2)
        ]
        clean.log = [tuple([line[viewer] for viewer in viewers]) for line in witness.log]
        for variable in layout.variables:
            if mask := witness.hidden_from.get(variable.slot, 0):
                clean.hidden_from[variable.slot] = everyone & ~variable.sees & (mask | ~bit)
        return clean

    def witness_for(self, machine: Machine) -> Witness:
        witness = self.witness.copy()
        for piece, zone in enumerate(machine.at):
            witness.knowledge.known[piece] |= machine.layout.zones[zone].sees
            for maybe in witness.knowledge.maybe:
                if not maybe[piece] >> zone & 1:
                    maybe[piece] |= 1 << zone
        return witness

    def deal(self, machine: Machine, chance: Chance) -> None:
        """Redeal a copy of the machine, until every seat that is to move has a move."""
        slots, sealed = machine.slots, machine.sealed
        for _ in range(_ATTEMPTS):
            machine.slots, machine.sealed = slots[:], sealed
            self._deal_pieces(machine, chance)
            for variable in self.variables:
                choices, old = variable.possible, slots[variable.slot]
                values = [
                    choices[chance.below(len(choices))]
                    for _ in (old if variable.shape.depth else "1")
                ]
                machine.slots[variable.slot] = tuple(values) if variable.shape.depth else values[0]
            if self._choose_again(machine, chance):
                return
        message = "no other deal of the hidden pieces lets the player to move do so"
        raise Fault("dead-end", message, "Give that player an action with 'last_resort: true'.")

    def _deal_pieces(self, machine: Machine, chance: Chance) -> None:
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
        if machine.program.piece_slots:
            standing_in = {self.occupants[place]: piece for place, piece in dealt.items()}
            for slot, depth in machine.program.piece_slots:
                # A piece known only by its place follows the deal; a recognised one stays.
                kept = {piece: piece for held, piece in self.witness.recognised if held == slot}
                changes = standing_in | kept if kept else standing_in
                machine.slots[slot] = _replaced(machine.slots[slot], depth, changes)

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

    def _choose_again(self, machine: Machine, chance: Chance) -> bool:
        if machine.actor is None:
            return True
        offer = machine.program.offers[machine.resume]
        sealed = []
        for seat, move in machine.sealed:
            if seat != self.seat:
                if not (moves := offer(machine, seat)):
                    return False
                move = moves[chance.below(len(moves))]
            sealed.append((seat, move))
        machine.sealed = tuple(sealed)
        if machine.actor != self.seat:
            machine.legal = offer(machine, machine.actor)
        return bool(machine.legal)


def _replaced(value: Any, depth: int, standing_in: dict[int, int]) -> Any:
    if value is None or not depth:
        return standing_in.get(value, value)
    return tuple([_replaced(item, depth - 1, standing_in) for item in value])
