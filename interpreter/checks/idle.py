"""Warns of actions, rules and abilities that no trial game used."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ..game import Game
from ..runtime.layout import Layout, PieceInfo, ZoneInfo
from ..runtime.wording import counted
from ..source.document import bare_name
from ..source.problems import Place, Problems

_CHECK = "Check its conditions."
# Where it is written, what never happened, and a hint.
_Idle = tuple[Place, str, str]


@dataclass
class Usage:
    actions: set[str] = field(default_factory=set)
    # Triggers too.
    rules: set[object] = field(default_factory=set)
    # The kind and name of a piece, with the name of a zone that it lay in.
    places: set[tuple[str, str, str]] = field(default_factory=set)

    def note_place(self, piece: PieceInfo, zone: ZoneInfo) -> None:
        self.places.add((piece.kind, piece.name, zone.name))


def givers(game: Game, layout: Layout) -> list[int]:
    faces = {(f.component.name, f.name) for given in game.rules.modifiers for f in given.faces}
    return [n for n, piece in enumerate(layout.pieces) if (piece.kind, piece.name) in faces]


def check_idle(game: Game, usage: Usage, games: int, problems: Problems) -> None:
    for place, what, hint in [*_definitions(game, usage), *_abilities(game, usage)]:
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
