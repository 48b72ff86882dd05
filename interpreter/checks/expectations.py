"""Compares the end of a scenario's case with what it should `expect`."""

import math
from collections.abc import Iterator
from typing import Any

from ..position import pieces_named, zone_named
from ..runtime.core.chance import Script
from ..runtime.state import State
from ..source.base.document import Mapping, listed, plain, scalars, spelt
from ..source.base.problems import Place, Problems, refusal, suggest
from .illegal_moves import check_wording
from .position import Position
from .written_moves import legal_hint, matching_moves, quoted

# Where, what was expected, and what was found.
Miss = tuple[Place, str, str]


def check_expectations(position: Position, case: Mapping, problems: Problems) -> None:
    state, expect = position.state, case.section("expect")
    misses = [
        *_conditions(position),
        *_facts(state, expect),
        *_zones(state, expect.section("zones")),
        *_moves(position, expect),
        *_sight(state, expect.section("sees"), True),
        *_sight(state, expect.section("cannot_see"), False),
        *_chance(state, case),
    ]
    for place, expected, found in misses:
        problems.error("expectation", f"expected {expected}, but {found}", place)


def _show(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_show, value))}]"
    return "nothing" if value is None else spelt(value)


def _conditions(position: Position) -> Iterator[Miss]:
    state = position.state
    for condition in position.conditions:
        if state.probe(condition.probe):
            continue
        found = "that is not so"
        if condition.left:
            value = state.layout.meaning(
                state.probe(condition.probe + 1), condition.left.type.shape
            )
            found = f"the left side is {_show(value)}"
        yield condition.written.place, f"'{condition.written.text}'", found


def _facts(state: State, expect: Mapping) -> Iterator[Miss]:
    facts: dict[str, Any] = {
        "actor": lambda: None if state.actor is None else f"p{state.actor + 1}",
        "over": lambda: state.over,
        "move_count": lambda: len(state.legal),
        "scores": lambda: state.scores,
        "winners": lambda: [f"p{seat + 1}" for seat in state.winners],
    }
    for key, node in expect.items():
        if key.text not in facts:
            continue
        wanted, actual = plain(node), facts[key.text]()
        same = sorted(wanted) == sorted(actual) if key.text == "winners" else wanted == actual
        if key.text == "scores" and len(wanted) == len(actual):
            same = all(
                math.isclose(a, b, abs_tol=1e-6) for a, b in zip(wanted, actual, strict=True)
            )
        if not same:
            yield node.place, f"{key.text} {_show(wanted)}", f"found {_show(actual)}"


def _zones(state: State, zones: Mapping) -> Iterator[Miss]:
    layout = state.layout
    for key, names in zones.items():
        pieces = state.zones[zone_named(layout, key)]
        left, missing = pieces[:], False
        for name in sorted(scalars(names), key=lambda name: "@" not in name.text):
            found = next((piece for piece in pieces_named(layout, name) if piece in left), None)
            missing |= found is None
            left = [piece for piece in left if piece != found]
        if missing or left:
            actual = _show([layout.pieces[piece].name for piece in pieces])
            yield names.place, f"{key.text} to hold {_show(plain(names))}", f"it holds {actual}"


def _moves(position: Position, expect: Mapping) -> Iterator[Miss]:
    state = position.state
    for written in listed(expect.get("legal")) + listed(expect.get("moves")):
        if not matching_moves(state, written):
            hint = legal_hint(state, written)
            yield written.place, f"{quoted(written)} to be legal", f"it is not. {hint}"
    for written in listed(expect.get("illegal")):
        if matching_moves(state, written):
            yield written.place, f"{quoted(written)} not to be legal", "it is"
        else:
            check_wording(position, written)
    if every := expect.get("moves"):
        found = {move for written in listed(every) for move in matching_moves(state, written)}
        if other := next((move for move in state.legal if move not in found), None):
            yield expect.keys["moves"].place, "only these moves", f"'{other}' is legal too"


def _sight(state: State, seats: Mapping, visible: bool) -> Iterator[Miss]:
    layout, known = state.layout, state.watch().knowledge.known
    names = [f"p{seat + 1}" for seat in range(layout.seats)]
    for seat, pieces in seats.items():
        if seat.text not in names:
            message = f"there is no seat '{seat.text}'"
            raise refusal("unknown-name", message, seat.place, suggest(seat.text, names))
        for name in scalars(pieces):
            candidates = [
                p for p in pieces_named(layout, name) if state.at[p] < len(layout.zones) - 1
            ]
            if any(known[piece] >> names.index(seat.text) & 1 for piece in candidates) != visible:
                wanted = f"{seat.text} {'' if visible else 'not '}to see {name.text}"
                yield name.place, wanted, "it is hidden" if visible else "they can"


def _chance(state: State, case: Mapping) -> Iterator[Miss]:
    script = state.chance
    assert isinstance(script, Script)
    for kind in script.outcomes:
        if unused := script.unused(kind):
            place = (case.keys.get("dice") or case.keys["chance"]).place
            yield (
                place,
                f"every listed {kind} to be used",
                f"play did not need the last {len(unused)}",
            )
