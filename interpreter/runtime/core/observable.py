"""Where a seat can look, and what it is sure to be allowed to read there. It is fixed before play.

A `subject` is a number for a name, such as "hand". A `whose` is 0 for what is nobody's, 1 for the
seat's own, 2 for that of the next seat, and so on.
"""

from dataclasses import dataclass
from typing import NamedTuple

# The kinds of value.
NUMBER, TRUTH, WORD, PLAYER, PIECE, ZONE, PLACE = range(7)
KINDS = {
    "number": NUMBER,
    "truth": TRUTH,
    "player": PLAYER,
    "piece": PIECE,
    "zone": ZONE,
    "place": PLACE,
}


class ZoneInSight(NamedTuple):
    subject: int
    whose: int
    is_seen: bool
    is_pile: bool
    is_grid: bool


class Readable(NamedTuple):
    """A variable, or the first slot of one that each piece or zone has."""

    slot: int
    subject: int
    whose: int
    kind: int
    depth: int


class PickInSight(NamedTuple):
    place: int
    subject: int
    kind: int
    depth: int
    # Whether it offers all of a zone, so that the chooser can tell where each piece lies.
    is_whole: bool


class Relation(NamedTuple):
    """A piece may have the value that a variable holds, as a card may be of the trump suit."""

    slot: int
    # Each piece's value.
    values: tuple[object, ...]


class Trait(NamedTuple):
    """Something that faces have in common, such as a suit, and how much of it this one has."""

    number: int
    amount: float


@dataclass(eq=False)
class Observable:
    # For each seat.
    zones: list[list[ZoneInSight]]
    variables: list[list[Readable]]
    relations: list[list[Relation]]
    # For each form of move.
    picks: list[list[PickInSight]]
    piece_states: list[Readable]
    zone_states: list[Readable]
    # The sources of points that all can count.
    sources: list[int]
    # For each of the author's terms that a seat can work out: whether it is about a piece.
    terms: list[bool]
    # Whether a seat can follow any line of the author's strategy for playouts.
    has_advice: bool
    # For each way to sort the pieces, such as by suit: the number of each piece's group.
    groups: list[tuple[int, ...]]
    # For each face: a piece that has it, how many do, its traits, and the faces of its suit.
    # A *suit* is a group in the way to sort that has the fewest.
    pieces: list[int]
    copies: list[int]
    traits: list[list[Trait]]
    suits: list[list[int]]
    # For each piece: its owner or -1, its first whole number, the number of its back, and the
    # values that a picked word or number may name.
    owners: list[int]
    sizes: list[int]
    backs: list[int]
    values: list[tuple[object, ...]]
    # For each value that a hint can be about, the faces that have it, as a Recall lists faces.
    hinted: list[int]
    # For each zone, all those of its name.
    namesakes: list[list[int]]
    # For each zone, whether a piece may leave it without anyone seeing from which place.
    is_sifted: list[bool]
