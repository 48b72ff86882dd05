"""Warns of actions and rules that no trial game used."""

from collections.abc import Collection

from ..game import Game
from ..runtime.wording import counted
from ..source.document import bare_name
from ..source.problems import Problems


def check_idle(
    game: Game, actions: Collection[str], rules: Collection[object], games: int, problems: Problems
) -> None:
    for section, fired, verb in (("actions", actions, "taken"), ("rules", rules, "applied")):
        for key, definition in game.merged.document.section(section).sections():
            name = bare_name(key.text) if section == "actions" else key.text
            # A shared part offers more than one game needs, and a last resort should be rare.
            own = key.place.source in game.merged.own_sources and not definition.value(
                "last_resort"
            )
            if own and (section, name) in game.rules.used and name not in fired:
                message = f"'{name}' was never {verb} in {counted(games, 'trial game')}"
                hint = "Check its conditions. It may only be rare, or need other options."
                problems.warn("never-fired", message, key.place, hint)
