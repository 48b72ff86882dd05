"""What can be tapped to make each legal move: pieces and zones on the table, or buttons."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...runtime.core.layout import Shape, Unseen
from ...runtime.core.moves import Form, Move
from ...runtime.state import State
from ...runtime.views.visible_values import Sight
from ...session.table import Table

PIECE, ZONE, BUTTON = "piece", "zone", "button"


class Thing(NamedTuple):
    """Something that a move needs. Pieces that look the same and lie together are one thing."""

    kind: str
    # A zone's number, or for a button its pick's name.
    where: Any
    which: Any
    label: str
    back: str = ""


class Need(NamedTuple):
    pick: str
    things: Counter[Thing]


class Option(NamedTuple):
    """A legal move, as its chooser may know it and as it really is."""

    given: Move
    real: Move
    # A place to put a piece comes after the piece, whichever the rules ask for first.
    needs: list[Need]
    things: Counter[Thing]


class Targets:
    """`names` are how a page names what it has drawn: `3.0` a piece, `3` a zone, `b7` a button."""

    def __init__(self, state: State) -> None:
        self.state, self.layout, self.seat = state, state.layout, state.actor or 0
        self.wording = state.watch().wording(self.seat)
        self._sight = Sight(state, state.watch(), self.seat)
        self._pieces: dict[int, Thing] = {}
        self._buttons: dict[tuple[str, Any], Thing] = {}
        moves = state.choosers_moves()
        # Those that are one of several identical pieces, and are told apart by where they lie.
        noted = {piece for move in moves for notes in move.notes.values() for piece in notes}
        self._placed = {piece for piece in noted if self.layout.ordered_zones[state.at[piece]]}
        self.options = [self._option(*pair) for pair in moves.items()]
        most: Counter[Thing] = Counter()
        for option in self.options:
            for thing, count in option.things.items():
                most[thing] = max(most[thing], count)
        self.names: dict[Thing, list[str]] = {}
        for number, (thing, count) in enumerate(most.items()):
            buttons = [f"b{number}.{copy}" for copy in range(count)]
            self.names[thing] = buttons if thing.kind == BUTTON else self._places(thing, most)
        self.things = {name: thing for thing, names in self.names.items() for name in names}

    def place_of(self, form: Form) -> int | None:
        """The zone that a player would reach for to take this action."""
        zones, owners = self.layout.zones[:-1], (None, self.seat)
        found = (n for n, z in enumerate(zones) if z.name == form.place and z.owner in owners)
        return next(found, None)

    @property
    def zones(self) -> list[int]:
        """All that may have to be tapped, and so must be drawn even if they are empty."""
        implied = map(self.place_of, {option.given.form for option in self.options})
        picked = (thing.where for thing in self.names if thing.kind == ZONE)
        return sorted({zone for zone in (*implied, *picked) if zone is not None})

    def names_for(self, words: str) -> list[str]:
        """What to select for the move that reads so."""
        for option in self.options:
            if option.given.worded(self.wording) == words:
                return [
                    n for thing, count in option.things.items() for n in self.names[thing][:count]
                ]
        return []

    def _option(self, given: Move, real: Move) -> Option:
        needs, on_table = [], set()
        for pick, shape, value in given.chosen():
            things: Counter[Thing] = Counter()
            for item in value if shape.depth else [] if value is None else [value]:
                thing = self._thing(pick, shape.kind, item)
                if thing.kind == BUTTON or (shape.kind, item) not in on_table:
                    things[thing] += 1
                on_table.add((shape.kind, item))
            needs.append(Need(pick, things))
        needs.sort(key=lambda need: any(thing.kind == ZONE for thing in need.things))
        return Option(given, real, needs, Counter(t for n in needs for t in n.things.elements()))

    def _thing(self, pick: str, kind: str, item: Any) -> Thing:
        if isinstance(item, Unseen):
            return Thing(PIECE, item.zone, item, f"a hidden {item.back}", item.back)
        if kind == "place":
            return self._piece(self.state.zones[item[0]][item[1]])
        if kind == "piece" and item is not None and self._is_drawn(self.state.at[item]):
            return self._piece(item)
        if kind == "zone" and item is not None and self._is_drawn(item):
            return Thing(ZONE, item, None, self.wording.zone(item))
        if (pick, item) not in self._buttons:
            label = self.wording.value(item, Shape(kind))
            self._buttons[pick, item] = Thing(
                BUTTON, pick, item if kind == "number" else str(item), label
            )
        return self._buttons[pick, item]

    def _is_drawn(self, zone: int) -> bool:
        return zone < len(self.layout.zones) - 1

    def _piece(self, piece: int) -> Thing:
        if piece not in self._pieces:
            zone, back = self.state.at[piece], self.layout.pieces[piece].back
            seen = self.state.look(lambda: self._sight.piece(piece))
            which: Any = self.layout.twins[piece], seen.get("label"), seen.get("status")
            if self.layout.zones[zone].layout == "grid" or "back" in seen or piece in self._placed:
                which = self.state.zones[zone].index(piece)
            label = seen.get("label", f"a hidden {back}")
            self._pieces[piece] = Thing(PIECE, zone, which, label, back)
        return self._pieces[piece]

    def _places(self, thing: Thing, every: Counter[Thing]) -> list[str]:
        if thing.kind == ZONE:
            return [str(thing.where)]
        return [f"{thing.where}.{place}" for place in self._positions(thing, every)]

    def _as_drawn(self, zone: int) -> list[int]:
        here, knows = self.state.zones[zone], self.wording.knows
        if self.layout.zones[zone].layout != "hand":
            return here
        return sorted(here, key=lambda p: "" if knows(p) else self.layout.pieces[p].back)

    def piece_called(self, name: str) -> int | None:
        """Any that is drawn, whether or not a move needs it."""
        zone, _, place = name.partition(".")
        zones = {str(number): number for number in range(len(self.layout.zones) - 1)}
        here = self._as_drawn(zones[zone]) if zone in zones else []
        return {str(number): piece for number, piece in enumerate(here)}.get(place)

    def _positions(self, thing: Thing, every: Counter[Thing]) -> Iterator[int]:
        """Where in the seat's view of its zone the thing lies."""
        zone, knows = self.layout.zones[thing.where], self.wording.knows
        here = self._as_drawn(thing.where)
        if isinstance(thing.which, int):
            yield thing.which
        elif isinstance(thing.which, Unseen):
            # Which hidden pieces are on offer may be a secret, so the top ones stand for them.
            backs = [self.layout.pieces[p].back if not knows(p) else None for p in here]
            places = [place for place, back in enumerate(backs) if back == thing.back]
            blind = [other.which for other in every if isinstance(other.which, Unseen)]
            alike = sorted(u for u in blind if (u.zone, u.back) == (thing.where, thing.back))
            yield places[alike.index(thing.which) - len(alike)]
        else:
            twins = [p for p in here if self.layout.twins[p] == thing.which[0] and knows(p)]
            places = [here.index(p) for p in twins if self._piece(p) == thing]
            is_stacked = zone.layout == "pile" or zone.piles
            yield from places[-every[thing] :] if is_stacked else places


def targets_at(table: Table, seat: int | None) -> Targets | None:
    """For the person in this seat, if they have a move to make."""
    if seat is None or (asked := table.asked(seat)) is None:
        return None
    targets: Targets = table.prepared.get(seat) or table.prepared.setdefault(seat, Targets(asked))
    return targets
