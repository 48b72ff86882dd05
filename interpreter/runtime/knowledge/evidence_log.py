"""Keeps the stretches of a watched game from which a seat might work something out.

A stretch runs from a move or a shuffle to the next of either. A pass does not begin one, since
nobody else knows of it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ..core import events
from ..core.chance import Chance
from ..core.machine import Decision, Machine
from ..core.moves import Move
from ..core.running import Position, position_of
from .log import Log
from .secrets import Fact, Member, Secret
from .variables import Variables

NOWHERE = -1


class Moment(NamedTuple):
    position: Position
    known: list[int]
    clock: int
    # The secret of each variable that has one, by its slot.
    secrets: dict[int, Secret]


class Origin(NamedTuple):
    """How to play a stretch again: make this move, and play on past so many shuffles."""

    position: Position
    chance: Chance
    # None is the start of the game.
    move: Move | None
    shuffles: int


class Movement(NamedTuple):
    piece: int
    source: int
    target: int
    # Who knew the piece afterwards.
    seen: int


@dataclass(eq=False)
class Stretch:
    """The play from one move or shuffle to the next, with what it takes to play that again.

    A seat can learn from it. If a rival played a club to a heart trick, then replaying it on a
    deal that gives them a heart shows that deal to be impossible. Each `int` is a mask of viewers.
    """

    origin: Origin
    start: Moment
    end: Moment
    movements: Sequence[Movement]
    # The moves whose being legal may tell of other pieces, and what was said.
    choices: Sequence[tuple[Decision, events.Chose]]
    said: Sequence[events.Said]
    # Who saw all of the first move; and for whom the steps read nothing that they do not know.
    saw_move: int
    knew_all_read: int
    # Who knew all the values that were stored at the start, and all those of steps under way.
    knew_variables: int
    knew_frames: int
    # Who kept track of the pieces in piles, grids and the like.
    followers: int
    # The viewers of each variable at the end, where that is not just what its declaration says.
    audiences: dict[int, int]
    ends_in_a_shuffle: bool = False
    # For each seat, what it has worked out by the end. Copies of a game share this.
    deduced: dict[int, Any] = field(default_factory=dict)


@dataclass
class _Notes:
    """Of the stretch under way."""

    origin: Origin
    start: Moment
    first_event: int
    followers: int
    saw_move: int
    knew_all_read: int
    # The secrets of the values that the steps held at the start. None if some cannot be listed.
    held: tuple[Secret, ...] | None
    secrets: list[Secret] = field(default_factory=list)
    movements: list[Movement] = field(default_factory=list)
    # Each with the index of its move's event.
    decisions: list[tuple[int, Decision]] = field(default_factory=list)
    was_offered: bool = False


class Trail:
    """The log of stretches that the observer keeps, as far back as they may still tell anything."""

    def __init__(self, variables: Variables, history: Log) -> None:
        self._variables, self._history = variables, history
        self._secrets, self._layout = variables.secrets, variables.layout
        self._knowledge = self._secrets.knowledge
        # From the first that may tell anything about the pieces as they now lie.
        self._stretches: list[Stretch] = []
        self._notes: _Notes | None = None
        self._latest: Stretch | None = None

    def copy(self, variables: Variables, history: Log) -> "Trail":
        twin = Trail(variables, history)
        twin._stretches, twin._latest = self._stretches[:], self._latest
        if notes := self._notes:
            twin._notes = replace(
                notes,
                secrets=notes.secrets[:],
                movements=notes.movements[:],
                decisions=notes.decisions[:],
            )
        return twin

    def stretches(self, machine: Machine) -> list[Stretch]:
        """Up to the present decision."""
        if self._notes and self._latest is None and (self._stretches or self._may_tell()):
            self._latest = self._ended(machine, self._notes)
        return [*self._stretches, self._latest] if self._latest else self._stretches

    def begin(self, machine: Machine, move: Move | None) -> None:
        """Before a move, or before the game's first step."""
        if move and move.form.is_pass:
            self._latest = None
            return
        self._stretches = self.stretches(machine)
        start = self._moment(machine)
        held = None if machine.sealed else tuple(_secrets_in_frames(machine))
        self._open(Origin(start.position, machine.chance.copy(), move, 0), start, held)

    def before_shuffle(self, machine: Machine, zone: int) -> None:
        if self._layout.is_held[zone]:
            self.note_mixing([zone])
        self._stretches = self.stretches(machine)
        if self._latest:
            self._latest.ends_in_a_shuffle = True
        zones = zip(machine.zones, self._layout.is_held, strict=True)
        if not any(pieces and is_held for pieces, is_held in zones):
            self._stretches = []

    def after_shuffle(self, machine: Machine) -> None:
        if notes := self._notes:
            is_whole = notes.held is not None and not notes.was_offered
            held = (*(notes.held or ()), *notes.secrets) if is_whole else None
            origin = notes.origin._replace(shuffles=notes.origin.shuffles + 1)
            self._open(origin, self._moment(machine), held, self._saw_move(notes))

    def _open(
        self, origin: Origin, start: Moment, held: tuple[Secret, ...] | None, saw_move: int = -1
    ) -> None:
        everyone, first_event = self._layout.everyone, len(self._history.events)
        self._notes = _Notes(origin, start, first_event, everyone, saw_move, everyone, held)
        self._latest = None

    def _moment(self, machine: Machine) -> Moment:
        knowledge, secrets = self._knowledge, dict(self._secrets.of_variable)
        return Moment(position_of(machine), knowledge.known[:], knowledge.clock, secrets)

    def noted(self, secret: Secret | None) -> Secret | None:
        if secret and self._notes:
            self._notes.secrets.append(secret)
        return secret

    def note_telling(self) -> None:
        """Something happens that may rest on any secret."""
        if self._notes:
            self._notes.knew_all_read = 0

    def note_offer(self) -> None:
        if self._notes:
            self._notes.was_offered = True

    def note_choice(self, decision: Decision) -> None:
        """Before its event is recorded."""
        if self._notes:
            self._notes.decisions.append((len(self._history.events), decision))

    def note_moves(self, pieces: Sequence[int], sources: Sequence[int], target: int) -> None:
        """After the knowledge of them has been brought up to date."""
        if notes := self._notes:
            known, is_held = self._knowledge.known, self._layout.is_held
            routes = list(zip(pieces, sources, strict=True))
            notes.movements += [Movement(p, zone, target, known[p]) for p, zone in routes]
            notes.followers &= self._followers(notes, [p for p, z in routes if not is_held[z]])

    def note_mixing(self, zones: Sequence[int]) -> None:
        """All that these zones hold goes elsewhere, and is not followed."""
        if notes := self._notes:
            notes.movements += [Movement(NOWHERE, zone, NOWHERE, 0) for zone in zones]
            notes.followers = 0

    def _followers(self, notes: _Notes, pieces: Iterable[int]) -> int:
        knowledge, mask, time = self._knowledge, self._layout.everyone, notes.start.clock
        for piece in knowledge.mixed_since(pieces, time):
            if not self._layout.is_held[notes.start.position.at[piece]]:
                mask &= knowledge.follow(piece, time, True)[1]
        return mask

    def _choices(self, notes: _Notes) -> list[tuple[Decision, events.Chose]]:
        found = [(decision, self._history.events[index]) for index, decision in notes.decisions]
        return [(decision, event) for decision, event in found if isinstance(event, events.Chose)]

    def _telling(self, notes: _Notes) -> list[tuple[Decision, events.Chose]]:
        """Not a dummy's, which is made in the middle of a stretch."""
        return [
            (decision, event)
            for decision, event in self._choices(notes)
            if event.move.action in decision.telling and event.seat < self._layout.players
        ]

    def _saw_move(self, notes: _Notes) -> int:
        mask = notes.saw_move
        for _, event in self._choices(notes)[:1]:
            mask &= event.audience
            for _, seen in event.seen:
                mask &= seen
        return mask

    def _knew_all_read(self, notes: _Notes) -> int:
        reads = [fact for secret in notes.secrets for fact in secret.reads or ()]
        return notes.knew_all_read & self._secrets.knowers_of_all(reads)

    def _may_tell(self) -> bool:
        notes = self._notes
        assert notes is not None
        return bool(self._telling(notes)) or self._knew_all_read(notes) != self._layout.everyone

    def _knowers(self, secrets: Iterable[Secret]) -> int:
        facts: list[Fact] = []
        for secret in secrets:
            facts += [secret, *(Member(secret, piece) for piece in secret.pieces)]
        return self._secrets.knowers_of_all(facts)

    def _ended(self, machine: Machine, notes: _Notes) -> Stretch:
        layout, variables, end = self._layout, self._variables, self._moment(machine)
        lying = [piece for piece, zone in enumerate(machine.at) if not layout.is_held[zone]]
        doubtful = {*end.secrets, *variables.hidden_from}
        return Stretch(
            notes.origin,
            notes.start,
            end,
            notes.movements[:],
            self._telling(notes),
            [e for e in self._history.events[notes.first_event :] if isinstance(e, events.Said)],
            self._saw_move(notes),
            self._knew_all_read(notes),
            self._knowers(notes.start.secrets.values()),
            0 if notes.held is None else self._knowers(notes.held),
            notes.followers & self._followers(notes, lying),
            {slot: variables.audience(layout.variable_at[slot]) for slot in doubtful},
        )


def _secrets_in_frames(machine: Machine) -> Iterable[Secret]:
    for frame in filter(None, (*machine.stack, machine.frame)):
        for _, position in machine.program.frames[frame[0]].secrets:
            if frame[position]:
                yield frame[position]
