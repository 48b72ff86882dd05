"""All that one viewer may know, as plain data."""

from operator import methodcaller
from typing import Any

from ...words.text import say
from ..core.layout import VariableInfo
from ..core.machine import Machine
from ..core.numbers import Number, plain, whole_if_it_is
from ..core.wording import Wording
from ..knowledge.observer import Observer
from ..knowledge.secrets import Rolled
from .visible_values import Sight, wording_of

_BACK = methodcaller("get", "back", "")


def build_view(machine: Machine, observer: Observer, viewer: int) -> dict[str, Any]:
    layout = machine.layout
    shown = [
        index
        for index, (_, public) in enumerate(layout.sources)
        if machine.over
        or viewer == layout.referee
        or (public and _sees_all(observer, viewer, machine.program.source_slots[index]))
    ]
    points = [machine.program.points(machine, seat) for seat in range(layout.seats)]
    sight = Sight(machine, observer, viewer)
    # To say who is being asked to react would show who can.
    is_kept_back = machine.is_offering and viewer not in (machine.actor, layout.referee)
    return {
        "game": layout.title,
        "seat": viewer if viewer < layout.seats else None,
        "actor": None if is_kept_back else machine.actor,
        "over": machine.over,
        "seats": [
            {
                "name": observer.names[seat],
                "dummy": seat >= layout.players,
                "out": sight.is_out(seat),
                "team": list(layout.teams[seat]),
                "points": {layout.sources[index][0]: plain(points[seat][index]) for index in shown},
                "score": plain(_total(points, layout.teams[seat], shown)),
            }
            for seat in range(layout.seats)
        ],
        "zones": [_zone(machine, sight, index) for index in range(len(layout.zones) - 1)],
        "variables": _variables(machine, observer, viewer),
        "shown": list(sight.values()),
        "rolls": [{"seat": seat, "face": plain(face)} for seat, face in observer.rolls],
        "log": observer.history.read_by(viewer),
    }


def _sees_all(observer: Observer, viewer: int, slots: tuple[int, ...]) -> bool:
    secrets = observer.secrets
    if not (slots and secrets.of_variable):
        return True
    held = [secrets.of_variable[slot] for slot in slots if slot in secrets.of_variable]
    return bool(secrets.knowers_of_all(held) >> viewer & 1)


def _total(points: list[tuple[Number, ...]], team: tuple[int, ...], sources: list[int]) -> Number:
    return whole_if_it_is(sum(points[member][source] for member in team for source in sources))


def _zone(machine: Machine, sight: Sight, index: int) -> dict[str, Any]:
    zone, here = machine.layout.zones[index], machine.zones[index]
    described = zone.described.copy()
    described["pieces"] = pieces = sight.pieces(here) if here else []
    if zone.layout == "hand" and len(pieces) > 1:
        # A hand is kept sorted, so where a hidden piece stands in it would hint at what it is.
        pieces.sort(key=_BACK)
    described["piles"] = _piles(zone.piles, here) if zone.piles else []
    described["state"] = sight.zone_state(index) if machine.layout.zone_states else {}
    return described


def _piles(pile_of: tuple[int, ...], pieces: list[int]) -> list[list[int]]:
    piles: dict[int, list[int]] = {}
    for place, piece in enumerate(pieces):
        piles.setdefault(pile_of[piece], []).append(place)
    return [piles[number] for number in sorted(piles)]


def _variables(machine: Machine, observer: Observer, viewer: int) -> list[dict[str, Any]]:
    """Most are open to all and seldom change, so what was said of those is said again."""
    kept, secrets, found = observer.open_variables, observer.secrets.of_variable, []
    for variable in machine.layout.variables:
        slot, value = variable.slot, machine.slots[variable.slot]
        if slot in secrets or variable.sees != machine.layout.everyone or variable.shape.depth:
            found.append(_variable(machine, observer, viewer, variable))
            continue
        if slot not in kept or kept[slot][0] is not value:
            kept[slot] = value, _variable(machine, observer, viewer, variable)
        found.append(kept[slot][1].copy())
    return found


def _variable(
    machine: Machine, observer: Observer, viewer: int, variable: VariableInfo
) -> dict[str, Any]:
    value, shape = machine.slots[variable.slot], variable.shape
    secret = observer.secrets.of_variable.get(variable.slot)
    wording = wording_of(secret, observer, viewer) if secret else observer.public
    may_be_hidden = secret is not None or variable.sees != machine.layout.everyone
    hidden = may_be_hidden and not observer.variables.audience(variable) >> viewer & 1
    text = wording.value(value, shape)
    if hidden:
        # How many dice were rolled is plain to see, and the length of any other list may not be.
        counted = secret is None or isinstance(secret.recipe, Rolled)
        value = [None] * len(value) if shape.depth and counted else None
        text = "hidden" if value is None else say("{number} hidden", len(value))
    elif shape.kind == "piece":
        value = _known_pieces(value, shape.depth, wording)
    return {
        "name": variable.name,
        "owner": variable.owner,
        "value": machine.layout.meaning(value, shape),
        "text": text,
        "hidden": hidden,
        "dice": variable.rolled,
        "quiet": variable.quiet,
    }


def _known_pieces(value: Any, depth: int, wording: Wording) -> Any:
    if depth and value is not None:
        items = [_known_pieces(item, depth - 1, wording) for item in value]
        return sorted(items, key=lambda item: item is None)
    return value if value is not None and wording.knows(value) else None
