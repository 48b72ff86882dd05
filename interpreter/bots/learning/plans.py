"""Holds a learned player to a simple plan, such as "always fold". Both engines run this."""

from dataclasses import dataclass
from typing import Any

from ...runtime.core.chance import QuickChance, drawn
from ...runtime.core.keys import key_of_value
from ...runtime.core.machine import Machine
from ...runtime.core.moves import Move
from .network import Network, charge, make_room, weigh_moves


@dataclass
class Plan:
    """To use an action, or one card or value in it, whenever that is legal; or only when forced."""

    # For each form of move, whether it is of that action.
    forms: list[bool]
    # Where in a move the pick stands, or 0 for the action itself.
    place: int
    # The number of the card's face, or the key of the value.
    key: int
    is_always: bool


def _is_it(machine: Machine, plan: Plan, value: Any, is_piece: bool) -> bool:
    if value is None:
        return False
    if is_piece:
        face: int = machine.layout.face_numbers[value]
        return face == plan.key
    return key_of_value(machine, value, 0, False) == plan.key


def is_used(machine: Machine, plan: Plan, move: Move) -> bool:
    """Whether the move uses what the plan is about."""
    if not plan.forms[move.form.number]:
        return False
    for place, depth, is_piece in move.form.pick_outlines:
        if place == plan.place and move[place] is not None:
            if not depth:
                return _is_it(machine, plan, move[place], is_piece)
            for item in move[place] if depth == 1 else ():
                if _is_it(machine, plan, item, is_piece):
                    return True
    return not plan.place


def choose_by_plan(
    machine: Machine, network: Network, plan: Plan, seat: int, chance: QuickChance
) -> int:
    """As the network would among the moves that keep to the plan, or among all if none does."""
    if len(machine.legal) == 1:
        return 0
    make_room(network)
    weigh_moves(machine, network, seat, chance)
    charge(machine, network)
    kept: list[float] = []
    total = 0.0
    for index, share in zip(network.moves, network.odds, strict=True):
        fits = is_used(machine, plan, machine.legal[index]) == plan.is_always
        kept.append(share if fits else 0.0)
        total += kept[-1]
    if total > 0.0:
        return network.moves[drawn([share / total for share in kept], chance)]
    return network.moves[drawn(network.odds, chance)]


def any_by_plan(machine: Machine, plans: list[Plan], chance: QuickChance) -> int:
    """Any of the moves that keep to the plan, if there is one and some move does."""
    fitting: list[int] = []
    for plan in plans:
        for index in range(len(machine.legal)):
            if is_used(machine, plan, machine.legal[index]) == plan.is_always:
                fitting.append(index)
    return fitting[chance.below(len(fitting))] if fitting else chance.below(len(machine.legal))
