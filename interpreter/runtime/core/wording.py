"""Puts values into words for people."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...words.text import counted, listing, noted, plain_text, say, times
from .layout import Layout, Shape, Unseen

_LONGEST_LIST = 16


def _knows_all(piece: int) -> bool:
    return True


@dataclass(slots=True)
class Wording:
    """Names values for one reader, who is told only the pieces that `knows` allows."""

    layout: Layout
    names: Sequence[str]
    knows: Callable[[int], object] = _knows_all
    join: Callable[[Sequence[str]], str] = listing
    # A move keeps a zone's plain title, as scenarios quote it.
    zone_title: Callable[[str], str] = str
    # By its slot.
    knows_variable: Callable[[int], object] = _knows_all
    # Whether even a long list of pieces is named piece by piece.
    in_full: bool = False

    @property
    def knows_all(self) -> bool:
        return self.knows is _knows_all

    def value(self, value: Any, shape: Shape) -> str:
        if value is None:
            return say("nothing")
        if shape.kind == "piece" and shape.depth < 2:
            return self.pieces(value if shape.depth else [value])
        if shape == ("place", 1) and len(value) > 1 and len({zone for zone, _ in value}) == 1:
            numbers = self.join([str(index + 1) for _, index in value])
            return say("places {numbers} of {zone}", numbers, self.zone(value[0][0]))
        if shape.depth:
            inner = Shape(shape.kind, shape.depth - 1)
            words = [self.value(item, inner) for item in value]
            return self.join([f"({word})" for word in words] if inner.depth else words)
        if shape.kind == "player":
            return str(self.names[value])
        if shape.kind == "zone":
            return self.zone(value)
        if shape.kind == "place":
            return say("place {number} of {zone}", value[1] + 1, self.zone(value[0]))
        return self.layout.spellings.get(value) or plain_text(value)

    def piece(self, piece: int, note: str) -> str:
        """A die's note is what it shows."""
        info = self.layout.pieces[piece]
        return note if note and info.sides else noted(info.label, note)

    def heap(self, pieces: Sequence[int]) -> str:
        """With identical pieces counted, where there are more than two of one."""
        labels = Counter(self.layout.pieces[piece].label for piece in pieces if self.knows(piece))
        return self.pieces(pieces, grouped=max(labels.values(), default=0) > 2)

    def pieces(
        self, listed: Sequence[int | Unseen], notes: Mapping[int, str] = {}, grouped: bool = False
    ) -> str:
        """Known pieces by name, then the others by their backs, so that no order shows."""
        infos = self.layout.pieces
        if len(listed) == 1 and not isinstance(only := listed[0], Unseen) and self.knows(only):
            return self.join([self.piece(only, notes.get(only, ""))])
        pieces = [piece for piece in listed if not isinstance(piece, Unseen)]
        named = [self.piece(p, notes.get(p, "")) for p in pieces if self.knows(p)]
        backs = Counter(infos[piece].back for piece in pieces if not self.knows(piece))
        if grouped:
            named = [times(label, count) for label, count in Counter(named).items()]
        if named and len(named) + backs.total() > _LONGEST_LIST and not self.in_full:
            return counted(len(pieces), infos[pieces[0]].back)
        hidden = [counted(backs[back], say("hidden {back}", back)) for back in sorted(backs)]
        hidden += [
            say("hidden {back} {number} of {zone}", piece.back, piece.number, self.zone(piece.zone))
            for piece in listed
            if isinstance(piece, Unseen)
        ]
        return self.join(named + hidden)

    def zone(self, index: int) -> str:
        zone = self.layout.zones[index]
        title = self.zone_title(zone.title)
        is_the_only = zone.owner is None and not zone.number
        return say("the {noun}", title) if is_the_only else self.owned(title, zone.owner)

    def owned(self, thing: str, owner: int | None) -> str:
        return thing if owner is None else say("{player}'s {thing}", self.names[owner], thing)
