"""Checks a whole merged document, and gives its typed rules."""

from ..source.base.document import word
from ..source.base.problems import Problems
from ..source.variants.layers import Merged
from ..typed.rules import Rules
from ..typed.span import Span
from ..typed.steps import Procedure
from .expressions.modifiers import check_modifiers
from .lints.idle_keys import check_idle_keys
from .lints.unused import check_unread_names, check_unused
from .sections.changed_faces import mend_changed_faces
from .sections.declarations import (
    check_component,
    check_piles,
    check_scoring,
    check_seating,
    check_secrets,
    check_teams,
    check_variables,
)
from .sections.gaps import check_gaps, texts_in
from .sections.outdated import Outdated
from .sections.pictures import check_pictures
from .sections.shown import check_shown
from .sections.strategies import check_strategies
from .sections.whys import check_whys
from .steps.check import check_steps
from .steps.exits import check_exits
from .steps.measures import check_measures
from .steps.phases import with_rules
from .steps.triggers import check_moments
from .symbols.catalog import Catalog
from .symbols.library import Library
from .symbols.scope import Scope

NEITHER = "this is neither a whole game nor a variant"
_ESSENTIALS = {
    "name": "Give the game a title.",
    "players": "Write 'players: 2' or 'players: {min: 2, max: 4}'.",
    "play": "List the steps of the game.",
    "scoring": "Say under 'points:' what a player scores for.",
}


def check_rules(merged: Merged, library: Library, problems: Problems) -> tuple[Rules, Scope]:
    """The typed rules, and the outermost scope, in which further expressions can be checked."""
    document = merged.document
    missing = [
        key for key in _ESSENTIALS if document.get(key) is None and key not in problems.dropped
    ]
    if {"players", "play"} <= set(missing):
        hint = "A variant names its base game in 'extends'. A game needs 'players' and 'play'."
        problems.error("missing-key", NEITHER, document.place, hint)
        problems.raise_errors()
    if missing:
        message = f"the game has no {' and no '.join(map(repr, missing))}"
        problems.error(
            "missing-key", message, document.place, " ".join(_ESSENTIALS[key] for key in missing)
        )
    catalog = Catalog(document, library, problems, merged.save_format)
    scope = Scope(catalog)
    check_variables(scope)
    check_piles(scope)
    check_moments(catalog)
    check_modifiers(catalog)
    seating = check_seating(scope)
    teams = check_teams(scope)
    copies = {c: check_component(scope, c) for c in catalog.components.values()}
    span = Span(document.keys.get("play") or word("", document.place))
    steps = with_rules(scope, ("play", "game"), span, document.get("play"), check_steps)
    play = Procedure("play", [], None, steps)
    check_exits(scope, play)
    scoring = check_scoring(scope)
    shown = check_shown(scope)
    strategies, measures = check_strategies(scope, merged), check_measures(scope)
    check_secrets(scope)
    used = set(catalog.used)
    if of_whys := check_whys(scope):
        outdated = Outdated(merged, catalog)
        problems.add(*(p for why, own in of_whys.items() if why not in outdated for p in own))
    if not problems.has_errors:  # or else a part of the rules went unread
        check_unread_names(catalog, merged)
        check_idle_keys(catalog, merged)
    check_unused(scope, merged)
    for component in catalog.components.values():
        mend_changed_faces(catalog, component)
    rules = Rules(
        name=document.text("name"),
        seating=seating,
        teams=teams,
        options=catalog.options,
        components=list(catalog.components.values()),
        copies={component: sets for component, sets in copies.items() if sets},
        dice=catalog.dice,
        zones=list(catalog.zones.values()),
        variables=catalog.starts,
        direction=catalog.direction if catalog.direction_changes else None,
        play=play,
        play_span=span,
        scoring=scoring,
        shown=shown,
        strategies=strategies,
        measures=measures,
        hinted=list(catalog.hinted),
        triggers=[ability.outline() for ability in catalog.triggers],
        modifiers=[ability.outline() for ability in catalog.modifiers],
        used=used,
        spellings=catalog.spellings.shown,
        pictures=check_pictures(catalog, merged),
    )
    if not problems.has_errors:
        check_gaps(
            scope,
            [*(t.text for t in texts_in(document, "about", "why")), *merged.summaries.values()],
        )
    return rules, scope
