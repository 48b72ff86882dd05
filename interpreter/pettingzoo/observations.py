"""Turns a seat's view into a vector of fixed length. It is given nothing but the view."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..runtime.core.layout import Layout, VariableInfo
from ..runtime.core.numbers import plain

BOUND = 1e9
_GRID_PLACES, _HINTED_PLACES = 24, 8
Feature = tuple[Any, ...]


class Observations:
    def __init__(self, layout: Layout, actions: int) -> None:
        self._names = list(dict.fromkeys(piece.name for piece in layout.pieces))
        self._layout = layout
        self._index = {feature: n for n, feature in enumerate(dict.fromkeys(self._all(actions)))}

    def __len__(self) -> int:
        return len(self._index)

    def _all(self, actions: int) -> Iterator[Feature]:
        layout = self._layout
        for seat in range(layout.seats):
            yield from (("seat", seat), ("actor", seat), ("score", seat))
        for number, zone in enumerate(layout.zones[:-1]):
            places: list[Any] = ["anywhere", *["top"] * (zone.layout in ("pile", "row"))]
            places += range(min(_GRID_PLACES, len(layout.pieces)) if zone.columns else 0)
            yield from (("zone", number, p, name) for p in places for name in [None, *self._names])
        for number, variable in enumerate(layout.variables):
            yield from (("variable", number, fact) for fact in ("hidden", "nothing", "total"))
            yield from (("variable", number, "is", value) for value in self._values(variable))
        yield from (("taken", number) for number in range(actions))
        yield from self._of_states()

    def _of_states(self) -> Iterator[Feature]:
        """A game with none of these has the vector that it always had."""
        layout = self._layout
        facts: list[Feature] = [("face_up",)] * (layout.first_face_up >= 0)
        facts += [("face", plain(side)) for sides in layout.sides_of for side in sides]
        facts += [("now", name) for name in layout.printed_values]
        for state in (state for state in layout.piece_states if not state.quiet):
            values = self._values(layout.variable_at[state.first])
            facts += [("state", state.name), *(("state", state.name, value) for value in values)]
        for number, zone in enumerate(layout.zones[:-1]):
            yield from (
                ("piece", number, name, *f) for name in self._names for f in dict.fromkeys(facts)
            )
            yield from (
                ("zone state", number, s.name) for s in layout.zone_states if s.zones[number]
            )
            for place in range(_HINTED_PLACES if layout.hinted and zone.layout != "hand" else 0):
                yield from (("could be", number, place, name) for name in self._names)

    def _values(self, variable: VariableInfo) -> Iterable[Any]:
        if variable.shape.kind == "piece":
            return self._names
        shape = variable.shape._replace(depth=0)
        return [self._layout.meaning(value, shape) for value in variable.possible]

    def encode(self, view: dict[str, Any], taken: Iterable[int]) -> NDArray[np.float32]:
        """`taken` are the actions that the seat has put into its move so far."""
        vector = np.zeros(len(self), np.float32)
        for feature, amount in (*_features(view), *((("taken", number), 1) for number in taken)):
            if feature in self._index:
                vector[self._index[feature]] += amount
        return vector.clip(-BOUND, BOUND)


def _amount(value: Any) -> float:
    return value if isinstance(value, int | float) else bool(value)


def _piece_facts(piece: dict[str, Any]) -> Iterator[tuple[Feature, float]]:
    if "face" in piece:
        yield ("face", piece["face"]), 1
    if "face_up" in piece:
        yield ("face_up",), 1
    for name, entry in piece.get("now", {}).items():
        yield ("now", name), _amount(entry["value"])
    for name, entry in piece.get("state", {}).items():
        yield ("state", name), _amount(entry["value"])
        if not isinstance(entry["value"], list):
            yield ("state", name, entry["value"]), 1


def _features(view: dict[str, Any]) -> Iterator[tuple[Feature, float]]:
    yield ("seat", view["seat"]), 1
    yield ("actor", view["actor"]), 1
    yield from ((("score", number), seat["score"]) for number, seat in enumerate(view["seats"]))
    for number, zone in enumerate(view["zones"]):
        names = [piece.get("name") for piece in zone["pieces"]]
        yield from ((("zone", number, "anywhere", name), 1) for name in names)
        yield from ((("zone", number, "top", name), 1) for name in names[-1:])
        if zone["columns"]:
            yield from ((("zone", number, place, name), 1) for place, name in enumerate(names))
        for place, piece in enumerate(zone["pieces"]):
            yield from (
                (("could be", number, place, name), 1) for name in piece.get("could_be", ())
            )
            yield from ((("piece", number, piece["name"], *f), n) for f, n in _piece_facts(piece))
        for name, entry in zone["state"].items():
            yield ("zone state", number, name), _amount(entry["value"])
    for number, variable in enumerate(view["variables"]):
        values = variable["value"] if isinstance(variable["value"], list) else [variable["value"]]
        for value in values:
            if value is None:
                yield ("variable", number, "hidden" if variable["hidden"] else "nothing"), 1
            elif not isinstance(value, list):
                yield ("variable", number, "is", value), 1
                yield ("variable", number, "total"), 0 if isinstance(value, str) else value
