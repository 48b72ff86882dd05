"""Tests whether what a seat saw could have happened with the hidden pieces lying otherwise."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ..core import events, limits
from ..core.decisions import replaced, with_pieces
from ..core.layout import Layout, Shape, pieces_in
from ..core.machine import Decision, Machine, Program
from ..core.moves import Move
from ..core.running import begin, put_back, restore_steps, resume
from ..core.subset import FAULTS
from ..knowledge.evidence_log import Stretch
from ..knowledge.messages import SiteCall

Zones = Sequence[Sequence[int]]


class Evidence(ABC):
    """Something that a seat saw in one stretch, as a test that any new deal must pass.

    Its verdicts rest only on what the seat saw, whatever else the stretch holds.
    """

    def __init__(self, program: Program, stretch: Stretch, seat: int) -> None:
        self.program, self.layout, self.stretch, self.seat = program, program.layout, stretch, seat
        # The slots of the variables that it reads, and that the seat may not have known.
        self.doubtful: Sequence[int] = ()
        # How often it has been tested, and how much of the rules' work that has taken.
        self.tests = self.work = 0

    def holds(self, zones: Zones, at: Sequence[int], values: dict[int, Any]) -> bool:
        """On this table at the start of the stretch, with these values in the doubtful slots."""
        slots = list(self.stretch.start.position.slots)
        for slot, value in values.items():
            slots[slot] = value
        machine = Machine.with_table(list(map(list, zones)), list(at), slots)
        machine.program, machine.layout = self.program, self.layout
        try:
            return self._holds(machine)
        except FAULTS:
            return False
        finally:
            self.tests += 1
            self.work += limits.WORK - machine.work_left

    @abstractmethod
    def _holds(self, machine: Machine) -> bool: ...


class LegalMove(Evidence):
    """Another seat could make a move that looked like this one."""

    def __init__(
        self, program: Program, stretch: Stretch, seat: int, decision: Decision, event: events.Chose
    ) -> None:
        super().__init__(program, stretch, seat)
        self.mover, self._decision, self._move = event.seat, decision, event.move
        self._sees_values = event.audience >> seat & 1
        if not stretch.knew_variables >> seat & 1:
            self.doubtful = [slot for slot in decision.slots if slot in stretch.start.secrets]
        seen, twins = iter(event.seen), self.layout.twins
        self._seen_pieces = [
            Counter(twins[p] for p in pieces_in(value, shape.depth) if next(seen)[1] >> seat & 1)
            if shape.kind == "piece"
            else None
            for _, shape, value in event.move.chosen()
        ]

    def _holds(self, machine: Machine) -> bool:
        moves = self._decision.moves(machine, self.mover)
        return self._move in moves or any(map(self._looks_alike, moves))

    def _looks_alike(self, other: Move) -> bool:
        if other[0] != self._move[0]:
            return False
        picks = zip(other.form.shapes, self._move[1:], other[1:], self._seen_pieces, strict=True)
        for shape, true, value, seen in picks:
            if seen is not None:
                pieces = [self.layout.twins[piece] for piece in pieces_in(value, shape.depth)]
                if len(pieces) != len(pieces_in(true, shape.depth)):
                    return False
                if any(pieces.count(piece) < times for piece, times in seen.items()):
                    return False
            elif self._sees_values and value != true:
                return False
        return True


class SameCourse(Evidence):
    """The steps would have said, shown and left on the table just what they did."""

    def __init__(self, program: Program, stretch: Stretch, seat: int) -> None:
        super().__init__(program, stretch, seat)
        if not stretch.knew_variables >> seat & 1:
            self.doubtful = list(stretch.start.secrets)
        layout, start = self.layout, stretch.start.position
        self._seen_slots = [
            slot
            for slot in (*layout.open_slots, *(v.slot for v in layout.variables))
            if _sees_slot(layout, stretch, seat, slot)
        ]
        end = stretch.end
        self._ends = [list(pieces) for pieces in end.position.zones]
        # For each zone at the end, the kinds of piece that the seat knew to be there.
        self._known = [
            Counter(layout.twins[piece] for piece in pieces if end.known[piece] >> seat & 1)
            for pieces in self._ends
        ]
        self._true_look: list[Any] | None = None
        self.holds(start.zones, start.at, {})

    def _holds(self, machine: Machine) -> bool:
        look = self._look(machine)
        if self._true_look is None:
            self._true_look = look
        return look == self._true_look

    def _look(self, machine: Machine) -> list[Any]:
        origin, table = self.stretch.origin, (machine.zones, machine.at, machine.slots)
        if origin.shuffles:  # the table is laid once they are over
            machine.zones, machine.at, machine.slots = [[] for _ in machine.zones], [], []
            put_back(machine, origin.position)
        restore_steps(machine, origin.position)
        machine.chance = origin.chance.copy()
        machine.observer = witness = _Witness(self.stretch, self.seat, table)
        with suppress(_OutOfSight):
            if origin.move is None:
                begin(machine)
            else:
                resume(machine, self._with_twins(machine, origin.move))
            witness.look += [machine.actor, *(machine.slots[slot] for slot in self._seen_slots)]
            witness.look += map(self._look_of_zone, range(len(machine.zones)), machine.zones)
        return witness.look

    def _with_twins(self, machine: Machine, move: Move) -> Move:
        """On another table, it may be an identical piece that lies where the true one did."""
        twins, true_at = self.layout.twins, self.stretch.origin.position.at
        others: dict[int, int] = {}
        for piece in move.pieces():
            if machine.at[piece] != true_at[piece]:
                here = [p for p in machine.zones[true_at[piece]] if twins[p] == twins[piece]]
                spare = [p for p in here if p not in (*move.pieces(), *others.values())]
                others[piece] = spare[0] if spare else piece
        return move.form.move(with_pieces(move, move[1:], others, ("piece",))) if others else move

    def _look_of_zone(self, zone: int, pieces: list[int]) -> Any:
        """How many it holds, and whether it has all that the seat knew to be there."""
        known = self._known[zone]
        if not known or pieces == self._ends[zone]:
            return len(pieces), True
        kinds = list(map(self.layout.twins.__getitem__, pieces))
        return len(pieces), all(kinds.count(kind) >= times for kind, times in known.items())


def _sees_slot(layout: Layout, stretch: Stretch, seat: int, slot: int) -> bool:
    if (variable := layout.variable_at.get(slot)) is None:
        return True
    audience = stretch.audiences.get(slot, variable.sees)
    return variable.shape.kind != "piece" and bool(audience >> seat & 1)


class _OutOfSight(Exception):
    """What comes next rests on chance or a choice that the seat did not see."""


class _Witness:
    """Stands in for the observer, and notes what one seat is told."""

    def __init__(self, stretch: Stretch, seat: int, table: tuple[Any, Any, Any]) -> None:
        self.look: list[Any] = []
        self._seat, self._table, self._shuffles_left = seat, table, stretch.origin.shuffles
        self._heard = [said for said in stretch.said if said.audience >> seat & 1]

    def __getattr__(self, name: str) -> Any:
        """The rest of an observer's work is to keep secrets."""
        return _nothing

    def lay_table(self, machine: Machine) -> None:
        zones, machine.at[:], machine.slots[:] = self._table
        for zone, pieces in zip(machine.zones, zones, strict=True):
            zone[:] = pieces

    def notify(self, machine: Machine, event: events.Event) -> None:
        if self._shuffles_left:
            self._shuffles_left -= isinstance(event, events.Shuffled)
            if not self._shuffles_left:
                self.lay_table(machine)
            return
        twins = machine.layout.twins
        match event:
            case (
                events.Shuffled()
                | events.Rolled(secret=True)
                | events.LotDrawn(secret=True)
                | events.LotDrawn(kind="piece")
                | events.Moved(at_random=True)
                | events.ChanceDrawn(kind="dummy")
            ):
                raise _OutOfSight
            case events.Revealed() if event.seats is None or self._seat in event.seats:
                self.look.append(sorted([twins[piece] for piece in event.pieces]))
            case events.Scored():
                self.look.append(event)

    def offer(self, machine: Machine, seat: int, can_react: bool) -> None:
        raise _OutOfSight

    def say(
        self,
        machine: Machine,
        span: Any,
        openly: bool,
        audience: SiteCall | None,
        *parts: str | SiteCall,
    ) -> None:
        if self._shuffles_left:
            return
        # As in a real game, a message that fails is left out.
        with suppress(*FAULTS):
            if audience is None or self._seat in _value_of(machine, audience):
                true = self._heard[0].parts if self._heard else ()
                said = [self._part(machine, *pair) for pair in zip(parts, true, strict=False)]
                self.look.append(said)
                self._heard = self._heard[1:]

    def _part(self, machine: Machine, part: str | SiteCall, true: str | events.SaidValue) -> Any:
        if isinstance(part, str):
            return part
        if isinstance(true, str) or not true.audience >> self._seat & 1:
            return None
        shape: Shape = part[0].shape
        value = _value_of(machine, part)
        if shape.kind == "piece":
            return replaced(value, shape.depth, dict(enumerate(machine.layout.twins)))
        return tuple(value) if shape.depth else value


def _value_of(machine: Machine, call: SiteCall) -> Any:
    site, *arguments = call
    outer = machine.observer, machine.work_left, machine.depth
    machine.observer, machine.work_left = None, limits.WORK
    try:
        return site.function()(machine, *arguments[: len(arguments) // 2])
    finally:
        machine.observer, machine.work_left, machine.depth = outer


def _nothing(*arguments: Any) -> None:
    return None


def evidence_of(program: Program, stretch: Stretch, seat: int) -> list[Evidence]:
    found: list[Evidence] = [
        LegalMove(program, stretch, seat, decision, event)
        for decision, event in stretch.choices
        if event.seat != seat
    ]
    can_replay = stretch.saw_move & stretch.knew_frames & stretch.followers
    if (can_replay & ~stretch.knew_all_read) >> seat & 1:
        found.append(SameCourse(program, stretch, seat))
    return found
