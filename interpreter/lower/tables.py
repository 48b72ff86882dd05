"""Numbers the seats, pieces, zones and variables of one game."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from ..runtime.layout import Layout, PieceInfo, VariableInfo, ZoneInfo
from ..runtime.numbers import exact
from ..runtime.wording import plain_text
from ..source.problems import refusal
from ..typed.declarations import MOST_PIECES, Face, Variable, Zone
from ..typed.rules import Rules
from ..typed.types import Atom, Type
from .reads import reads_of


def printed(face: Face, attribute: str) -> tuple[str, str]:
    """An attribute's heading and value, as players read them."""
    text = face.shown.get(attribute) or plain_text(face.attributes[attribute])
    return face.component.heading(attribute), text


def _facts(face: Face) -> dict[str, tuple[str, str]]:
    """A 0 or false is worth its room only if it was given to this piece, as in 'cost 0'."""
    facts = {}
    for name in face.component.shows:
        value = face.attributes.get(name)
        if value or (value is not None and name not in face.by_default):
            facts[name] = printed(face, name)
    return facts


def seat_names(rules: Rules, players: int) -> tuple[str, ...]:
    seating = rules.seating
    names = [*seating.names, *(f"Player {n + 1}" for n in range(len(seating.names), players))][
        :players
    ]
    dummies = range(1, seating.dummies_up_to - players + 1)
    return (*names, *(seating.dummy_name + (f" {n}" if len(dummies) > 1 else "") for n in dummies))


class Tables:
    """`counts` says how many of each face there are, for each owner if players have their own."""

    def __init__(
        self,
        rules: Rules,
        options: Mapping[str, Atom],
        players: int,
        teams: int,
        counts: Mapping[Face, int],
    ) -> None:
        self.rules, self.options = rules, options
        names = seat_names(rules, players)
        self.seats = len(names)
        sides = teams or self.seats
        self.layout = Layout(
            title=rules.name,
            names=names,
            players=players,
            teams=tuple(
                tuple(range(seat % sides, self.seats, sides)) for seat in range(self.seats)
            ),
            pieces=[],
            zones=[],
            variables=[],
            sources=[
                (source.name, reads_of(rules, filter(None, [source.worth])).is_public)
                for source in rules.scoring.sources
            ],
            lowest_wins=rules.scoring.lowest_wins,
            spellings=rules.spellings,
        )
        self.faces: list[Face] = []
        self.at: list[int] = []
        self.slots: list[Any] = []
        self.first_zone = {zone.name: self._add_zone(zone) for zone in rules.zones}
        self.layout.zones.append(ZoneInfo("aside", None, 0, "row", 0, self.layout.everyone))
        self._add_pieces(counts)
        self.first_slot = {variable: self._add_variable(variable) for variable in rules.variables}
        if rules.direction:
            self.first_slot[rules.direction] = len(self.slots)
            self.slots.append(1)
        self.layout.first_tally = len(self.slots)
        self.slots += [0] * (self.seats * len(self.layout.sources))
        for table in ("attribute", "seating", "zone_facts", "pieces_of", "turn_orders"):
            setattr(self, table, cache(getattr(self, table)))

    def option(self, name: str) -> Any:
        return exact(self.options[name])

    def slots_of(self, variables: Iterable[Variable]) -> tuple[int, ...]:
        return tuple(
            self.first_slot[variable] + (owner or 0)
            for variable in variables
            for owner in self.owners(variable.per_player)
        )

    def owners(self, per_player: bool) -> list[int | None]:
        return list(range(self.seats)) if per_player else [None]

    def _sees(self, seen_by: str, owner: int | None) -> int:
        if seen_by == "all":
            return self.layout.everyone
        # Nobody looks at a dummy's hand.
        looks = seen_by == "owner" and owner is not None and owner < self.layout.players
        return self.layout.mask([owner] if looks and owner is not None else [])

    def _add_zone(self, zone: Zone) -> int:
        first = len(self.layout.zones)
        self.layout.zones += [
            ZoneInfo(
                zone.name,
                owner,
                number,
                zone.layout,
                zone.columns,
                self._sees(zone.seen_by, owner),
                zone.in_middle,
                zone.may_run_out,
            )
            for owner in self.owners(zone.per_player)
            for number in (range(1, zone.count + 1) if zone.count else [0])
        ]
        return first

    def _add_pieces(self, counts: Mapping[Face, int]) -> None:
        pieces = self.layout.pieces
        for component in self.rules.components:
            zone = next(zone for zone in self.rules.zones if zone.name == component.start)
            facts = {face: _facts(face) for face in component.faces}
            for owner in self.owners(component.per_player):
                offset = (owner or 0) * max(zone.count, 1) if zone.per_player else 0
                for face in component.faces:
                    if len(pieces) + counts[face] > MOST_PIECES:
                        message = (
                            f"{self.seats} seats need more than the limit of {MOST_PIECES:,} pieces"
                        )
                        raise refusal("limit", message, face.place, "Use fewer copies.")
                    shown = {
                        name: face.attributes[name]
                        for name in component.shows
                        if name in face.attributes
                    }
                    info = PieceInfo(
                        face.name,
                        component.name,
                        face.label,
                        component.back,
                        face.text,
                        face.colour,
                        shown,
                        facts[face],
                        owner,
                        twin=len(pieces),
                    )
                    pieces += [info] * counts[face]
                    self.faces += [face] * counts[face]
                    self.at += [self.first_zone[zone.name] + offset] * counts[face]

    def _add_variable(self, variable: Variable) -> int:
        first, shape = len(self.slots), variable.type.shape
        words = sorted((variable.type.item or variable.type).choices, key=str)
        by_kind: dict[str, Iterable[Atom]] = {"truth": (False, True), "player": range(self.seats)}
        listed = dict.fromkeys((*variable.one_of, *variable.faces))
        possible = tuple(map(exact, listed or by_kind.get(shape.kind, words)))
        allowed = frozenset(map(exact, variable.one_of or words))
        for owner in self.owners(variable.per_player):
            self.layout.variables.append(
                VariableInfo(
                    variable.name,
                    owner,
                    len(self.slots),
                    shape,
                    self._sees(variable.seen_by, owner),
                    variable.quiet,
                    bool(variable.faces),
                    possible,
                    allowed if shape.kind in ("number", "word") else frozenset(),
                )
            )
            self.slots.append(None)
        return first

    def zone_contents(self) -> list[list[int]]:
        """Where pieces start. The first one listed lies on top of a pile."""
        zones: list[list[int]] = [[] for _ in self.layout.zones]
        for piece, zone in enumerate(self.at):
            zones[zone].append(piece)
        return [
            z[::-1] if info.layout == "pile" else z
            for z, info in zip(zones, self.layout.zones, strict=True)
        ]

    def attribute(self, name: str, kind: Type) -> list[Any]:
        """Each piece's value. One that lacks the attribute has 0, false or nothing."""
        if name in ("name", "kind", "owner"):
            return [getattr(piece, name) for piece in self.layout.pieces]
        if name == "colour":
            return [piece.colour or None for piece in self.layout.pieces]
        absent = {"number": 0, "truth": False}.get(kind.kind)
        return [exact(face.attributes.get(name, absent)) for face in self.faces]

    def pieces_of(self, component: str) -> tuple[int, ...]:
        return tuple(n for n, piece in enumerate(self.layout.pieces) if piece.kind == component)

    def zone_facts(self, fact: str) -> list[Any]:
        return [getattr(zone, fact) for zone in self.layout.zones]

    def numbered_zones(self, zone: Zone) -> list[tuple[int, ...]]:
        """For each owner, the numbered zones of this name."""
        starts = (self.first_zone[zone.name] + n * zone.count for n in range(self.seats))
        return [tuple(range(start, start + zone.count)) for start in starts]

    def players(self, one_of_each_team: bool) -> tuple[int, ...]:
        return tuple(range(len(self.layout.sides) if one_of_each_team else self.seats))

    def turn_orders(self, direction: int) -> list[tuple[int, ...]]:
        seats = range(self.seats)
        return [tuple((first + direction * step) % self.seats for step in seats) for first in seats]

    def seating(self, name: str) -> list[Any]:
        """For each seat, its team, opponents or the like. Lists run on round the table from it."""
        teams, seats = self.layout.teams, self.seats
        facts = []
        for seat in range(seats):
            others = tuple((seat + step) % seats for step in range(1, seats))
            facts.append(
                {
                    "team": teams[seat],
                    "others": others,
                    "opponents": tuple(other for other in others if other not in teams[seat]),
                    "partner": next((other for other in others if other in teams[seat]), None),
                    "dummy": seat >= self.layout.players,
                    "seat": seat + 1,
                }[name]
            )
        return facts
