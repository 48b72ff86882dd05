"""Stands in for the pieces in a move that its chooser cannot see."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import groupby
from operator import attrgetter
from typing import Any

from ..core.chance import Chance
from ..core.decisions import with_pieces
from ..core.layout import Unseen
from ..core.machine import Machine
from ..core.move_words import as_chooser_tells_them
from ..core.moves import Move
from .known_pieces import Knowledge

_DIGITS = re.compile(r"\d+")


def offered_pieces(machine: Machine) -> set[int]:
    found: set[Any] = set()
    for form, moves in groupby(machine.legal, attrgetter("form")):
        picks = list(zip(*moves, strict=True))
        for place, several in form.piece_picks:
            found.update(*picks[place] if several else [picks[place]])
    return found - {None}


def unknown_pieces(machine: Machine, knowledge: Knowledge) -> set[int]:
    """Those that the player to move is offered, and cannot see."""
    seat = machine.actor or 0
    return {piece for piece in offered_pieces(machine) if not knowledge.known[piece] >> seat & 1}


def may_pick_blind(machine: Machine) -> bool:
    """A quick test that needs no observer."""
    zones, at, seat = machine.layout.zones, machine.at, machine.actor or 0
    return not all(zones[at[piece]].sees >> seat & 1 for piece in offered_pieces(machine))


def disguised_moves(machine: Machine, knowledge: Knowledge, chance: Chance) -> dict[Move, Move]:
    """For each legal move, how its chooser may be given it, in an order that tells nothing."""
    layout, unknown = machine.layout, unknown_pieces(machine, knowledge)
    if not (unknown or machine.legal[0].is_among_blind_picks):
        return {move: move for move in machine.legal}
    told = as_chooser_tells_them(machine, unknown)
    if not unknown:
        return told
    stand_ins = {}
    for zone in sorted({machine.at[piece] for piece in unknown}):
        pieces = [piece for piece in machine.zones[zone] if piece in unknown]
        if layout.is_hand[zone]:  # it is kept sorted, so its order would give its pieces away
            chance.mix(pieces)
            pieces.sort(key=lambda piece: layout.pieces[piece].back)
        for number, piece in enumerate(pieces, 1):
            stand_ins[piece] = Unseen(zone, number, layout.pieces[piece].back)
    found = [(real, _disguised(move, stand_ins)) for real, move in told.items()]
    return dict(sorted(found, key=lambda pair: blind_order(pair[1])))


def blind_order(move: Move) -> tuple[int, str]:
    """An order of disguised moves that rests only on how they look."""
    return move.form.number, _DIGITS.sub(lambda digits: digits[0].zfill(5), repr(move[1:]))


def look_of_moves(machine: Machine, knowledge: Knowledge) -> Counter[Move]:
    """The legal moves, with only the zone and the back of each piece that is picked blind."""
    stand_ins = {
        piece: Unseen(machine.at[piece], 0, machine.layout.pieces[piece].back)
        for piece in unknown_pieces(machine, knowledge)
    }
    return Counter(_disguised(move, stand_ins) for move in machine.legal)


def _disguised(move: Move, stand_ins: Mapping[int, Unseen]) -> Move:
    values = with_pieces(move, move[1:], stand_ins, ("piece",))
    ordered = [
        tuple(sorted(value, key=repr)) if shape == ("piece", 1) else value
        for shape, value in zip(move.form.picks.values(), values, strict=True)
    ]
    return move.form.move(ordered, move.details)
