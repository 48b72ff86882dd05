"""Checks a whole merged document, and gives its typed rules."""

from ..source.document import word
from ..source.layers import Merged
from ..source.problems import Problems
from .actions import with_rules
from .catalog import Catalog
from .declarations import (
    check_component,
    check_scoring,
    check_seating,
    check_secrets,
    check_variables,
)
from .model import Block, Rules
from .scope import Scope
from .steps import check_steps
from .syntax import Span
from .unused import check_unused

_ESSENTIALS = {
    "name": "Give the game a title.",
    "players": "Write 'players: 2' or 'players: {min: 2, max: 4}'.",
    "play": "List the steps of the game.",
    "scoring": "Say under 'points:' what a player scores for.",
}


def check_rules(merged: Merged, problems: Problems) -> tuple[Rules, Scope]:
    """The typed rules, and the outermost scope, in which further expressions can be checked."""
    document = merged.document
    missing = [
        key for key in _ESSENTIALS if document.get(key) is None and key not in problems.dropped
    ]
    if {"players", "play"} <= set(missing):
        hint = "A variant names its base game in 'extends'. A game needs 'players' and 'play'."
        problems.error(
            "missing-key", "this is neither a whole game nor a variant", document.place, hint
        )
        problems.raise_errors()
    if missing:
        message = f"the game has no {' and no '.join(map(repr, missing))}"
        problems.error(
            "missing-key", message, document.place, " ".join(_ESSENTIALS[key] for key in missing)
        )
    catalog = Catalog(document, problems)
    scope = Scope(catalog)
    check_variables(scope)
    seating = check_seating(scope)
    for component in catalog.components.values():
        check_component(scope, component)
    span = Span(document.keys.get("play") or word("", document.place))
    label, inner = scope.with_exit("game")
    play = Block(span, label, with_rules(inner, "play", span, document.get("play"), check_steps))
    scoring = check_scoring(scope)
    check_secrets(scope)
    used = set(catalog.used)
    check_unused(scope, merged)
    rules = Rules(
        name=document.text("name"),
        seating=seating,
        options=catalog.options,
        components=list(catalog.components.values()),
        dice=catalog.dice,
        zones=list(catalog.zones.values()),
        variables=list(catalog.variables.values()),
        direction=catalog.direction if catalog.direction_changes else None,
        play=[play],
        scoring=scoring,
        used=used,
        spellings=catalog.spellings.shown,
    )
    return rules, scope
