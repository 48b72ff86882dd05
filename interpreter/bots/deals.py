"""The deals that a search imagines. They rest only on what its seat knows."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..engines.failures import PlayError
from ..runtime.core.chance import QuickChance
from ..runtime.core.machine import Machine, Sealed
from ..runtime.core.moves import Move
from ..runtime.core.running import Position, position_of, renew_budget, restore
from ..runtime.core.subset import FAULTS
from ..runtime.inference.dealing import Plan, deal_until_playable
from ..runtime.state import State


class Deal(NamedTuple):
    position: Position
    # What each of the moves in question comes to here, or None if it is not legal.
    moves: Sequence[Move | None]


class Deals(NamedTuple):
    seat: int
    # How many are in question.
    moves: int
    # The game with gaps where the unseen pieces and dice lie, and how to fill them.
    known: Deal | None
    plan: Plan
    # Makes a deal from a seed, where more must be done than that. It is always run by Python.
    reworked: Callable[[int], Deal | None]


def deals_of(state: State, seat: int, moves: Sequence[Move]) -> Deals:
    resampler = state.resampler(seat)

    def reworked(seed: int) -> Deal | None:
        try:
            other = state.resample(seat, seed)
            # Taken first, as blind picks bring in an observer, whose secrets lie in the frames.
            position = position_of(other)
            real = other.choosers_moves()
        except PlayError:
            return None
        return Deal(position, [m if m in other.legal else real.get(m) for m in moves])

    if not resampler.is_plain:
        return Deals(seat, len(moves), None, Plan((), 0, ()), reworked)
    zones: list[Sequence[int]] = list(state.zones)
    for zone, _ in resampler.plan.zones:
        zones[zone] = ()
    at = state.at[:]
    for piece in resampler.occupants:
        at[piece] = 0
    slots = state.slots[:]
    for slot in state.layout.measure_slots:
        slots[slot] = state.program.slots[slot]
    for roll in resampler.plan.rolls:
        slots[roll.slot] = None
    *stack, frame = resampler.bare_frames
    sealed = tuple(Sealed(entry.seat, moves[0], ()) for entry in state.sealed)
    position = Position(zones, at, slots, seat, frame, tuple(stack), state.depth, sealed)
    return Deals(seat, len(moves), Deal(position, moves), resampler.plan, reworked)


def next_deal(machine: Machine, deals: Deals, chance: QuickChance) -> Deal | None:
    known, reworked = deals.known, deals.reworked
    if known is None:
        return reworked(chance.new_seed())
    restore(machine, known.position)
    renew_budget(machine)
    machine.depth = 0
    try:
        if deal_until_playable(machine, deals.plan, deals.seat, chance) is None:
            return None
    except FAULTS:
        return None
    machine.depth = known.position.depth
    return Deal(position_of(machine), known.moves)
