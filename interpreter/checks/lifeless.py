"""Tells of a game that plays to its end, and yet is no game: nobody moves, or nobody can win."""

from ..game import Game
from ..source.base.problems import Problem
from ..typed.steps import Ask, Together
from ..typed.walk import walk
from ..words.text import counted
from .idle import Usage


def lifeless(game: Game, usage: Usage, games: int) -> list[Problem]:
    tried, rules = counted(games, "trial game"), game.rules
    if not usage.decisions:
        message = f"no player made a move in {tried}"
        if any(isinstance(step, Ask | Together) for step in walk([rules.play])):
            hint = (
                "Look for an 'until', 'skip', 'out' or 'ends_when' that holds from the start. "
                "'cardrules play --trace' shows each step."
            )
            return [Problem("no-moves", message, rules.play_span.place, hint)]
        hint = "Give the players something to choose, with a step such as {turns: play_card}."
        return [Problem("no-moves", message, rules.play_span.place, hint, "warning")]
    if not usage.wins and usage.has_rivals:
        scoring = game.merged.document.section("scoring")
        key = scoring.keys["wins_if" if scoring.get("wins_if") else "loses_if"]
        hint = "Check that it can come out otherwise. It may only take better play than random."
        return [Problem("no-winner", f"nobody won any of {tried}", key.place, hint, "warning")]
    return []
