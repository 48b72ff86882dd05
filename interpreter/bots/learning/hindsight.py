"""Lists a seat's rivals' latest decisions in a form that holds only what the seat knows.

Each is a way to turn a new deal back to that decision, so that the network can say how likely its
move was with those cards. It looks back only as far as the seat has seen every piece that moved.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ...runtime.core.events import Chose
from ...runtime.core.machine import Recall
from ...runtime.core.moves import Move
from ...runtime.core.recall import ANY_FACE, NOT_SHOWN, new_recall
from ...runtime.core.running import Position
from ...runtime.knowledge.moments import Moment
from ...runtime.state import State

_MOST_DECISIONS = 18


class Hinted(NamedTuple):
    """The hints of whichever piece is dealt to this place."""

    zone: int
    place: int
    could_be: int
    pointed: int


class Remembered(NamedTuple):
    """A Recall that says nothing of the pieces that are dealt again, and their hints."""

    recall: Recall
    hints: list[Hinted]


class Past(NamedTuple):
    seat: int
    segment: int
    move: Move
    # The pieces that have since moved, each with its zone then; and those zones that the looking
    # seat can see into, in their order then.
    moved: list[tuple[int, int]]
    zones: list[tuple[int, Sequence[int]]]
    slots: list[tuple[int, Any]]
    remembered: Remembered


class Hindsight:
    def __init__(self, state: State, seat: int) -> None:
        self._state, self._seat, self._layout = state, seat, state.layout
        self._resampler = state.resampler(seat)
        self._unseen = set(self._resampler.occupants)
        self._recall = state.recall or new_recall(state)

    def now(self) -> Remembered:
        return self._remembered(self._recall, self._state.at)

    def _remembered(self, recall: Recall, at: Sequence[int]) -> Remembered:
        """What other seats alone remember is left out too."""
        layout, unseen = self._layout, self._unseen

        maybe = self._state.watch().knowledge.maybe[self._seat]
        # A piece that is dealt again stays in its zone, if the seat knows that it is there.
        roaming = {piece for piece in unseen if maybe[piece] != 1 << self._state.at[piece]}

        def own(masks: list[int], without: set[int]) -> list[int]:
            return [
                0
                if piece in without
                else mask
                if mask | layout.zones[at[piece]].sees == layout.everyone
                else mask & 1 << self._seat
                for piece, mask in enumerate(masks)
            ]

        hints = [
            Hinted(zone, place, recall.could_be[piece], recall.pointed[piece])
            for zone, pieces in enumerate(self._state.zones if recall.hints else ())
            for place, piece in enumerate(pieces)
            if piece in unseen and recall.could_be[piece] != ANY_FACE
        ]
        blank = replace(
            recall,
            known=own(recall.known, roaming),
            placed=own(recall.placed, unseen),
            could_be=[
                ANY_FACE if p in unseen else faces for p, faces in enumerate(recall.could_be)
            ],
            pointed=[0 if p in unseen else times for p, times in enumerate(recall.pointed)],
            is_tracked=[True] * len(layout.zones),
            missed=0,
            shown=[NOT_SHOWN] * len(recall.shown),
        )
        return Remembered(blank, hints)

    def pasts(self) -> list[Past]:
        """From the latest back."""
        found, after, missed = list[Past](), self._state.position, self._recall.missed
        for moment in reversed(self._state.moments):
            slots = self._slots(moment)
            if missed >> self._seat & 1 or slots is None or len(found) == _MOST_DECISIONS:
                break
            then = moment.position
            # A forced move counts too, as only its player knows that it was forced.
            if then.actor != self._seat and self._was_seen(moment, after):
                moved = [(p, zone) for p, zone in enumerate(then.at) if zone != self._state.at[p]]
                if not self._unseen.isdisjoint(piece for piece, _ in moved):
                    break
                changed = sorted({zone for _, zone in moved})
                zones = [
                    (z, then.zones[z])
                    for z in changed
                    if self._layout.zones[z].sees >> self._seat & 1
                ]
                remembered = self._remembered(moment.recall, then.at)
                found.append(
                    Past(
                        then.actor or 0, then.frame[0], moment.move, moved, zones, slots, remembered
                    )
                )
            after, missed = then, moment.recall.missed
        return found

    def _slots(self, moment: Moment) -> list[tuple[int, Any]] | None:
        """The values that the seat knew then. None if an unknown one has since changed."""
        state, is_unknown = self._state, self._resampler.is_unknown
        now, found = state.watch().secrets.of_variable, []
        for slot, value in enumerate(moment.position.slots):
            if (secret := moment.secrets.get(slot)) and is_unknown(secret):
                if now.get(slot) is not secret:
                    return None
            elif (
                slot in now or value != state.slots[slot]
            ) and slot not in self._layout.measure_slots:
                found.append((slot, value))
        return found

    def _was_seen(self, moment: Moment, after: Position) -> bool:
        """Whether everyone could tell just which move it was."""
        move, then, zones = moment.move, moment.position, self._layout.zones
        if move.form.is_pass or move.form.secret or then.sealed or after.sealed:
            return False
        event = self._state.watch().history.events[moment.event]
        assert isinstance(event, Chose)
        # A rule may lay the very piece that was picked, and yet show nobody that it was.
        if any(knowers != self._layout.everyone for _, knowers in event.seen):
            return False
        hidden = [piece for piece in move.pieces() if not zones[then.at[piece]].is_open]
        gone = [
            p
            for zone in {then.at[p] for p in hidden}
            for p in then.zones[zone]
            if after.at[p] != zone
        ]
        # A piece that is picked in secret is given away only by leaving alone, for the open.
        return (
            len(hidden) <= 1 and gone == hidden and all(zones[after.at[p]].is_open for p in hidden)
        )
