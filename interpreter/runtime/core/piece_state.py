"""The variables of pieces and zones: how they read, and what becomes of them on a move."""

from collections.abc import Sequence
from typing import Any

from ...words.text import say
from . import events
from .layout import Layout, Role, StateInfo
from .machine import Machine
from .subset import inlined
from .wording import Wording


@inlined
def is_turned_up(machine: Machine, piece: int) -> bool:
    first = machine.layout.first_face_up
    return first >= 0 and bool(machine.slots[first + piece])


def state_text(layout: Layout, state: StateInfo, value: Any, wording: Wording | None = None) -> str:
    """Without a `wording`, pieces in it are not named, as they may be hidden."""
    name, public = state.name.replace("_", " "), Wording(layout, layout.names)
    if state.role == Role.HOST:
        return say("on {pieces}", public.pieces([value]))
    if isinstance(value, bool):
        return name if value else say("not {name}", name)
    if state.shape.kind == "piece" and wording is None:
        return name
    return f"{name} {(wording or public).value(value, state.shape)}"


def _reset(machine: Machine, slot: int) -> None:
    machine.slots[slot] = machine.program.slots[slot]
    if machine.observer:
        machine.observer.notify(machine, events.Cleared(slot))


def clear_states(machine: Machine, pieces: Sequence[int], before: Sequence[int]) -> None:
    """For pieces that have moved. `before` has the zone that each piece was in."""
    layout, at = machine.layout, machine.at
    for piece in pieces:
        is_elsewhere = layout.zone_names[at[piece]] != layout.zone_names[before[piece]]
        for state in layout.piece_states:
            if not state.zones[at[piece]] or (state.is_of_the_place and is_elsewhere):
                _reset(machine, state.first + piece)
        if layout.first_host >= 0:
            host = machine.slots[layout.first_host + piece]
            if host is not None and at[host] != at[piece]:
                _reset(machine, layout.first_host + piece)
        if layout.zones[before[piece]].as_needed and not machine.zones[before[piece]]:
            for of_zone in layout.zone_states:
                _reset(machine, of_zone.first + before[piece])
