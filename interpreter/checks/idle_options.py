"""Finds settings that change nothing, because another option has switched their rule off."""

from dataclasses import replace

from ..game import Game
from ..lower.text import lowered_text
from ..source.base.problems import RulesError


def idle_options(game: Game, players: int | None = None) -> list[str]:
    """Those that are not at their default, and that give the same game as if they were."""
    changed, count = game.changed_options, game.count_players(players)
    as_set = _compiled(game, count) if changed else None
    return [name for name in changed if _compiled(_without(game, name), count) == as_set]


def _without(game: Game, name: str) -> Game:
    return replace(game, options=game.options | {name: game.rules.options[name].default})


def _compiled(game: Game, players: int) -> object:
    try:
        compiled = game.compile(players)
    except RulesError:
        return object()
    program, layout = compiled.program, compiled.program.layout
    code = lowered_text(compiled.lowered.procedures, whole=True)
    return code, program.zones, program.slots, layout.pieces, layout.teams
