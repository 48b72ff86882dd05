"""Warns of keys in declarations that are sound, but change nothing."""

from collections.abc import Iterator

from ...source.base.document import Mapping, scalars
from ...source.formats.schema import COUNT_ON_A_COMPONENT
from ...source.variants.layers import Merged
from ..symbols.catalog import Catalog

# A declaration, its key that has no effect, and why.
_Idle = tuple[Mapping, str, str]
_OF_PIECES = ("list", "every", "name", "label", "start", "each", "defaults", "only", "copies")
_FOR_DICE = "as it is for dice; each piece has a 'count' of its own"
_REMOVE = "Remove it, and any heading that it leaves empty."
_OF_LOOKS = ("shows", "sort_by", "headings", "back", "shape")


def check_idle_keys(catalog: Catalog, merged: Merged) -> None:
    found = [*_players(catalog), *_options(catalog), *_components(catalog), *_zones(catalog)]
    for definition, key, why in [*found, *_actions(catalog), *_scoring(catalog)]:
        if definition.get(key) is not None and merged.is_latest(definition.keys[key].place):
            message = f"'{key}' has no effect, {why}"
            hint = COUNT_ON_A_COMPONENT if why is _FOR_DICE else _REMOVE
            catalog.problems.warn("no-effect", message, definition.keys[key].place, hint)


def _players(catalog: Catalog) -> Iterator[_Idle]:
    players = catalog.document.section("players")
    fewest = players.value("min", players.value("max", 2))
    most = players.value("max", fewest)
    if not fewest <= players.value("default", fewest) <= most:
        yield players, "default", f"as the game is for {fewest} to {most} players"
    if players.section("dummies").value("up_to", 0) <= fewest:
        yield players, "dummies", f"as its 'up_to' is not more than {fewest}, the fewest players"


def _options(catalog: Catalog) -> Iterator[_Idle]:
    for _, option in catalog.document.section("options").sections():
        if scalars(option.get("one_of")):
            yield from ((option, key, "as 'one_of' lists the values") for key in ("min", "max"))


def _components(catalog: Catalog) -> Iterator[_Idle]:
    for key, component in catalog.document.section("components").sections():
        if component.get("faces"):
            kept = ("start", "each", "label", "only", "copies") if component.get("count") else ()
            why = "as this is a die"
            yield from ((component, k, why) for k in _OF_PIECES + _OF_LOOKS if k not in kept)
            continue
        yield component, "count", _FOR_DICE
        abilities = [*catalog.triggers, *catalog.modifiers]
        if not any(face.component.name == key.text for a in abilities for face in a.faces):
            yield component, "while_in", "as none of these pieces has a 'whenever' or a 'gives'"
        if not component.get("every"):
            yield component, "name", "as it names only the pieces that 'every' makes"


def _zones(catalog: Catalog) -> Iterator[_Idle]:
    for key, zone in catalog.document.section("zones").sections():
        if zone.get("columns"):
            yield zone, "layout", "as 'columns' makes this a grid"
        elif zone.text("seen_by") == "others":
            yield zone, "layout", "as its owner picks from it by place"
        if zone.value("in_middle") and not zone.get("each"):
            yield zone, "in_middle", "as a shared zone is in the middle anyway"
        if ("zones", key.text) in catalog.used and ("draws", key.text) not in catalog.used:
            why = f"as no step draws or deals from '{key.text}'"
            yield zone, "refill", why
            if zone.value("may_run_out"):
                yield zone, "may_run_out", why


def _actions(catalog: Catalog) -> Iterator[_Idle]:
    for action in catalog.action_instances.values():
        if action.secret and not action.picks and action.name in catalog.actions:
            why = "as this action picks nothing, and everyone is told which action is taken"
            yield catalog.actions[action.name].body, "secret", why


def _scoring(catalog: Catalog) -> Iterator[_Idle]:
    scoring = catalog.document.section("scoring")
    if scoring.get("wins_if") or scoring.get("loses_if"):
        for key in ("wins", "tie_breaks"):
            yield scoring, key, "as 'wins_if' and 'loses_if' do not go by the score"
