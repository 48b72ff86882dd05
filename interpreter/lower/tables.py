"""Numbers the seats, pieces, zones and variables of one game."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from ..runtime.core.layout import Layout, PieceInfo, Role, StateInfo, VariableInfo, ZoneInfo
from ..runtime.core.numbers import exact
from ..source.base.problems import refusal
from ..typed.declarations import MOST_PIECES, Face, Variable, Zone, tags_of
from ..typed.rules import Rules
from ..typed.types import Atom, Type
from ..words.text import plain_text
from .reads import reads_of

SLOTS = 200_000


def printed(face: Face, attribute: str) -> tuple[str, str]:
    """An attribute's heading and value, as players read them."""
    text = face.shown.get(attribute) or plain_text(face.attributes[attribute])
    return face.component.heading(attribute), text


def _facts(face: Face) -> dict[str, tuple[str, str]]:
    """A 0 or false is worth its room only if it was given to this piece, as in 'cost 0'."""
    facts = {}
    for name in face.shows:
        value = face.attributes.get(name)
        if value or (value not in (None, ()) and name not in face.by_default):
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
            wins_by_rule=rules.scoring.wins is not None,
            measures=tuple(rules.measures),
            strategies=tuple(strategy.name for strategy in rules.strategies),
            playout_strategy=next((n for n, s in enumerate(rules.strategies) if s.in_playouts), -1),
        )
        self.faces: list[Face] = []
        self.at: list[int] = []
        self.slots: list[Any] = []
        self.first_zone = {zone.name: self._add_zone(zone) for zone in rules.zones}
        self.layout.zones.append(ZoneInfo("aside", None, 0, "row", 0, self.layout.everyone))
        self._add_pieces(counts)
        self._add_looks()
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

    def _size(self, variable: Variable) -> int:
        sizes = {"player": self.seats, "piece": len(self.faces), "zone": len(self.layout.zones)}
        return sizes.get(variable.each, 1)

    def slots_of(self, variables: Iterable[Variable]) -> tuple[int, ...]:
        return tuple(
            self.first_slot[variable] + index
            for variable in variables
            for index in range(self._size(variable))
        )

    def set_start(self, variable: Variable, value: Any) -> None:
        for slot in self.slots_of([variable]):
            self.slots[slot] = value
        for piece in self.layout.dice if variable.role == Role.FACE else ():
            self.slots[self.first_slot[variable] + piece] = self.layout.pieces[piece].sides[0]

    def add_words(self, kinds: Iterable[Type]) -> None:
        words = [w for kind in kinds for w in sorted((kind.item or kind).choices, key=str)]
        self.layout.words = tuple(dict.fromkeys([*self.layout.words, *map(str, words)]))

    def owners(self, per_player: bool) -> list[int | None]:
        return list(range(self.seats)) if per_player else [None]

    def _sees(self, seen_by: str, owner: int | None) -> int:
        if seen_by == "all":
            return self.layout.everyone
        if seen_by == "others":
            return self.layout.mask([seat for seat in range(self.layout.players) if seat != owner])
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
                is_open=zone.seen_by == "all",
                as_needed=zone.as_needed,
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
                        for name in face.shows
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
                        sides=tuple(map(exact, face.sides)),
                        former_label=face.former_label,
                    )
                    pieces += [info] * counts[face]
                    self.faces += [face] * counts[face]
                    self.at += [self.first_zone[zone.name] + offset] * counts[face]

    def _texts(self, attribute: str) -> list[str]:
        """How an attribute reads on each piece."""
        if attribute in ("name", "kind", "colour"):
            return [plain_text(getattr(piece, attribute)) for piece in self.layout.pieces]
        return [printed(f, attribute)[1] if attribute in f.attributes else "" for f in self.faces]

    def _add_looks(self) -> None:
        """What only views need."""
        layout = self.layout
        layout.hinted = {name: self._texts(name) for name in self.rules.hinted}
        layout.printed_values = {
            shown.name: self.attribute(shown.name, shown.value.type)
            for shown in self.rules.shown
            if shown.of == "attribute"
        }
        for zone in (zone for zone in self.rules.zones if zone.piles_by):
            numbers: dict[str, int] = {}
            piles = tuple(numbers.setdefault(t, len(numbers)) for t in self._texts(zone.piles_by))
            layout.zones = [
                replace(info, piles=piles) if info.name == zone.name else info
                for info in layout.zones
            ]

    def _add_variable(self, variable: Variable) -> int:
        first, shape = len(self.slots), variable.type.shape
        words = sorted((variable.type.item or variable.type).choices, key=str)
        by_kind: dict[str, Iterable[Atom]] = {"truth": (False, True), "player": range(self.seats)}
        listed = dict.fromkeys((*variable.one_of, *variable.faces))
        possible = tuple(map(exact, listed or by_kind.get(shape.kind, words)))
        allowed = frozenset(map(exact, variable.one_of or words))
        layout, size = self.layout, self._size(variable)
        if first + size > SLOTS:
            message = (
                f"the variables of all the pieces and zones pass the limit of {SLOTS:,} values"
            )
            raise refusal("limit", message, self.rules.play_span.place, "Use fewer of either.")
        self.add_words([variable.type])
        is_listed = variable.each in ("", "player") and not variable.role
        for index in range(size):
            owner = index if variable.per_player else None
            (layout.variables if is_listed else layout.unlisted_variables).append(
                VariableInfo(
                    variable.name,
                    owner,
                    first + index,
                    shape,
                    self._sees(variable.seen_by, owner),
                    variable.quiet,
                    bool(variable.faces),
                    possible,
                    allowed if shape.kind in ("number", "word") else frozenset(),
                    variable.role,
                    index if variable.each == "piece" else None,
                )
            )
        self.slots += [None] * size
        if variable.each in ("piece", "zone"):
            zones = tuple(variable.zones is None or z.name in variable.zones for z in layout.zones)
            of_the_place = variable.role in Role.OF_THE_PLACE
            (layout.piece_states if variable.each == "piece" else layout.zone_states).append(
                StateInfo(
                    variable.name, first, shape, variable.quiet, variable.role, of_the_place, zones
                )
            )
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
        if kind.kind == "list":
            return [tuple(map(exact, tags_of(face, name))) for face in self.faces]
        absent = {"number": 0, "truth": False}.get(kind.kind)
        return [exact(face.attributes.get(name, absent)) for face in self.faces]

    def pieces_of(self, component: str) -> tuple[int, ...]:
        pieces = enumerate(self.layout.pieces)
        return tuple(number for number, piece in pieces if component in ("", piece.kind))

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
