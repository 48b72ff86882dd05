"""Warns of actions, rules and abilities that no trial game used."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ..game import Game
from ..runtime.core.layout import Layout, PieceInfo, ZoneInfo
from ..source.base.document import bare_name
from ..source.base.problems import Place, Problems
from ..typed.steps import Perform
from ..typed.walk import walk
from ..words.text import counted

_CHECK = "Check its conditions."
SERVED_NOBODY = "this deal served nobody"
_IDLE_STEPS = {
    "move": "this never moved anything",
    "deal": SERVED_NOBODY,
    "reveal": "this never showed anything",
    "score": "nobody was given these points",
}
# Where it is written, what never happened, and a hint.
_Idle = tuple[Place, str, str]


@dataclass
class Usage:
    actions: set[str] = field(default_factory=set)
    # Triggers too, and the steps' notes of use.
    rules: set[object] = field(default_factory=set)
    # The kind and name of a piece, with the name of a zone that it lay in.
    places: set[tuple[str, str, str]] = field(default_factory=set)
    decisions: int = 0
    # How many games had a winner, and whether any had more than one side.
    wins: int = 0
    has_rivals: bool = False

    def note_place(self, piece: PieceInfo, zone: ZoneInfo) -> None:
        self.places.add((piece.kind, piece.name, zone.name))


def givers(game: Game, layout: Layout) -> list[int]:
    faces = {(f.component.name, f.name) for given in game.rules.modifiers for f in given.faces}
    return [n for n, piece in enumerate(layout.pieces) if (piece.kind, piece.name) in faces]


def check_idle(game: Game, usage: Usage, games: int, problems: Problems) -> None:
    for place, what, hint in [
        *_definitions(game, usage),
        *_abilities(game, usage),
        *_steps(game, usage),
    ]:
        # A shared part offers more than one game needs.
        if place.source in game.merged.own_sources:
            message = f"{what} in {counted(games, 'trial game')}"
            hint += " It may only be rare, or need other options."
            problems.warn("never-fired", message, place, hint)


def _definitions(game: Game, usage: Usage) -> Iterator[_Idle]:
    sections = ("actions", usage.actions, "taken"), ("rules", usage.rules, "applied")
    for section, fired, verb in sections:
        for key, definition in game.merged.document.section(section).sections():
            name = bare_name(key.text) if section == "actions" else key.text
            should_be_rare = definition.value("last_resort")
            if (section, name) in game.rules.used and name not in fired and not should_be_rare:
                yield key.place, f"'{name}' was never {verb}", _CHECK


def steps_that_may_idle(game: Game) -> list[Perform]:
    """Those of the author at work that do nothing if their list is empty."""
    steps = (node for node in walk([game.rules.play]) if isinstance(node, Perform))
    noted = (step for step in steps if step.operation.works_on is not None)
    return [step for step in noted if game.merged.is_latest(step.span.place)]


def _steps(game: Game, usage: Usage) -> Iterator[_Idle]:
    for step in steps_that_may_idle(game):
        reached, used = step.notes_of_use
        if reached in usage.rules and used not in usage.rules:
            hint = "Each time, its list was empty. Check the names in it, and whose they are here."
            what = _IDLE_STEPS.get(step.span.within.text, "this never did anything")
            yield step.span.place, what, hint


def _abilities(game: Game, usage: Usage) -> Iterator[_Idle]:
    for trigger in game.rules.triggers:
        if ("rules", trigger.name) in game.rules.used and trigger.name not in usage.rules:
            skipped = " Nothing comes 'after' a phase or action that an 'end' step leaves early."
            yield trigger.place, "this was never triggered", _CHECK + skipped * trigger.is_after
    for modifier in game.rules.modifiers:
        places = {(f.component.name, f.name, z) for f in modifier.faces for z in modifier.zones}
        if places.isdisjoint(usage.places):
            hint = f"It gives only while it lies in the {' or the '.join(sorted(modifier.zones))}."
            yield modifier.place, "this piece was never in play", hint
