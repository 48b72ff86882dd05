"""A game's scenes as one viewer may see them, for a page to play."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ...runtime.core import events
from ...runtime.core.numbers import plain
from ...runtime.presenting.scenes import RANKING, Scene
from ...runtime.state import State
from ...source.base.problems import RulesError
from ...words.text import number_text
from .drawings import Drawings


def scenes_json(
    state: State, scenes: Sequence[Scene], viewer: int, drawings: Drawings
) -> list[dict[str, Any]]:
    history, found = state.watch().history, []
    for scene in scenes:
        own = history.events[scene.start : scene.end]
        first, last = map(history.lines_before, (scene.start, scene.end))
        said = [history.narrator.lines(e)[0][viewer] for e in own if isinstance(e, events.Said)]
        rankings = scene.rankings if scene.kind == RANKING else ()
        # A scene is left out if its scores cannot be worked out halfway through a move.
        with suppress(RulesError):
            found.append(
                {
                    "kind": scene.kind,
                    "table": drawings.table(scene.table, scene.table.view_for(viewer)),
                    "lines": [line[viewer] for line in history.lines(first, last) if line[viewer]],
                    "log_length": history.count_for(viewer, last),
                    "said": list(filter(None, said)),
                    "seat": own[0].seat if isinstance(own[0], events.Chose) else None,
                    "routes": scene.routes,
                    "shuffled": [e.zone for e in own if isinstance(e, events.Shuffled)],
                    "rankings": [_ranking(ranking, viewer, drawings) for ranking in rankings],
                    "points": [
                        {"seat": e.seat, "points": plain(e.points)}
                        for e in own
                        if isinstance(e, events.Scored)
                    ],
                    "is_moment": scene.is_moment,
                    "clears": scene.before_clearing is not None,
                    "ends_hand": scene.ends_hand,
                }
            )
    return found


def _ranking(
    steps: Sequence[events.Event], viewer: int, drawings: Drawings
) -> list[dict[str, Any]]:
    """For each player: the die, what is added to it, and any dice that broke a tie."""
    rows: dict[int, dict[str, Any]] = {}

    def row(seat: int) -> dict[str, Any]:
        return rows.setdefault(seat, {"seat": seat, "die": None, "sum": "", "ties": []})

    for event in steps:
        if isinstance(event, events.TieRolled):
            for seat, roll in zip(event.seats, event.rolls, strict=True):
                row(seat)["ties"].append(drawings.die(plain(roll)))
        elif isinstance(event, events.Ranked):
            keys = event.keys if event.audience >> viewer & 1 else ()
            for seat, key in zip(event.seats, keys, strict=False):
                row(seat)["sum"] = f"{event.measure} {number_text(key)}"
            for index, (seat, roll) in enumerate(zip(event.seats, event.rolls, strict=False)):
                row(seat)["die"] = drawings.die(plain(roll))
                if keys:
                    total = number_text(keys[index] + roll)
                    row(seat)["sum"] = f"+ {row(seat)['sum']} = {total}"
    return list(rows.values())
