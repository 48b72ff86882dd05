"""All that one viewer may know, as plain data."""

from typing import Any

from .layout import PieceInfo, VariableInfo
from .machine import Machine
from .witness import Witness
from .wording import Wording


def describe_piece(piece: PieceInfo) -> dict[str, Any]:
    return {
        "name": piece.name,
        "kind": piece.kind,
        "label": piece.label,
        "attributes": dict(piece.shown),
        "printed": {
            name: {"heading": heading, "text": text}
            for name, (heading, text) in piece.printed.items()
        },
        "text": piece.text,
        "colour": piece.colour,
    }


def build_view(machine: Machine, witness: Witness, viewer: int) -> dict[str, Any]:
    layout = machine.layout
    shown = [
        index
        for index, (_, public) in enumerate(layout.sources)
        if public or machine.over or viewer == layout.referee
    ]
    points = [machine.program.points(machine, seat) for seat in range(layout.seats)]
    return {
        "game": layout.title,
        "seat": viewer if viewer < layout.seats else None,
        "actor": machine.actor,
        "over": machine.over,
        "seats": [
            {
                "name": witness.names[seat],
                "dummy": seat >= layout.players,
                "team": list(layout.teams[seat]),
                "points": {layout.sources[index][0]: points[seat][index] for index in shown},
                "score": sum(points[m][index] for m in layout.teams[seat] for index in shown),
            }
            for seat in range(layout.seats)
        ],
        "zones": [_zone(machine, witness, viewer, index) for index in range(len(layout.zones) - 1)],
        "variables": [
            _variable(machine, witness, viewer, variable) for variable in layout.variables
        ],
        "rolls": [{"seat": seat, "face": face} for seat, face in witness.rolls],
        "log": [line[viewer] for line in witness.log if line[viewer]],
    }


def _zone(machine: Machine, witness: Witness, viewer: int, index: int) -> dict[str, Any]:
    layout, known = machine.layout, witness.knowledge.known
    zone = layout.zones[index]
    pieces = [
        describe_piece(layout.pieces[piece])
        if known[piece] >> viewer & 1
        else {"back": layout.pieces[piece].back}
        for piece in machine.zones[index]
    ]
    if zone.layout == "hand":
        # A hand is kept sorted, so where a hidden piece stands in it would hint at what it is.
        pieces.sort(key=lambda piece: piece.get("back", ""))
    return {
        "key": zone.key,
        "name": zone.name,
        "title": zone.title,
        "owner": zone.owner,
        "layout": zone.layout,
        "columns": zone.columns,
        "in_middle": zone.in_middle,
        "pieces": pieces,
    }


def _variable(
    machine: Machine, witness: Witness, viewer: int, variable: VariableInfo
) -> dict[str, Any]:
    value, shape = machine.slots[variable.slot], variable.shape
    wording = witness.wording(viewer, variable.slot)
    hidden = bool(witness.hidden_from.get(variable.slot, 0) >> viewer & 1)
    text = wording.value(value, shape)
    if hidden:
        value = [None] * len(value or ()) if shape.depth else None
        text = "hidden" if value is None else f"{len(value)} hidden"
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
