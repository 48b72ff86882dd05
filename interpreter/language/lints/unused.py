"""Looks at what the game never uses.

In a game that is a warning. In a variant it is an error, since it is most often a misspelling.
"""

from collections.abc import Iterator
from dataclasses import replace

from ...source.base.document import Scalar, scalars, word
from ...source.base.problems import Problem, closest, is_slip, suggest
from ...source.variants.layers import Merged
from ...typed.declarations import Component, Face, tags_of
from ...typed.expressions import Local
from ...typed.span import Span
from ...typed.types import PIECE, PLAYER
from ..expressions.check import check
from ..expressions.names import Names
from ..sections.pictures import IMAGE, names_a_picture
from ..steps.actions import check_alone
from ..steps.check import check_steps
from ..steps.phases import with_rules
from ..symbols.catalog import Catalog, Definition
from ..symbols.components import RESERVED, label_attributes
from ..symbols.scope import Scope, unknown, use
from .misplaced import check_removals, misplaced_pieces

_NOUNS = {
    "options": "option",
    "zones": "zone",
    "variables": "variable",
    "terms": "term",
    "components": "die",
    "actions": "action",
    "phases": "phase",
    "points": "source of points",
}


def check_unused(scope: Scope, merged: Merged) -> None:
    catalog = scope.catalog
    _check_targets(catalog)
    declared = list(_declarations(catalog))
    unused = [entry for entry in declared if entry[:2] not in catalog.used]
    # After an error, part of the rules went unread, and so did its uses.
    trustworthy = not catalog.problems.has_errors
    for section, name, key in unused:
        path = ("scoring", "points", name) if section == "points" else (section, key.text)
        added = path in merged.additions
        if not added and [key.place.source] != merged.own_sources:
            continue
        _check_alone(scope, section, name, key)
        others = [other for kind, other, _ in declared if kind == section and other != name]
        noun = _NOUNS[section]
        if added and (trustworthy or closest(name, others)):
            message = f"this adds the {noun} '{name}', which nothing uses"
            catalog.problems.error(
                "unused-addition", message, key.place, suggest(name, others, "Use it or remove it.")
            )
        elif trustworthy and section in ("phases", "actions"):
            message = f"play never reaches the {noun} '{name}'"
            hint = "Name it in a step of 'play' or of a phase, or remove it."
            catalog.problems.warn("unreachable", message, key.place, hint)
        elif trustworthy:
            catalog.problems.warn(
                "unused", f"nothing uses the {noun} '{name}'", key.place, "Use it or remove it."
            )
    misplaced = misplaced_pieces(catalog, merged)
    for component in catalog.components.values():
        _check_attributes(catalog, component, merged, trustworthy, misplaced)
        _check_effects(scope, component, trustworthy)
    catalog.problems.add(*(replace(p, severity="warning") for p in misplaced.values()))
    check_removals(catalog, merged)
    if trustworthy:
        _check_triggers(catalog, merged)
        _check_tags(catalog, merged)


def _check_tags(catalog: Catalog, merged: Merged) -> None:
    """One that no rule names is most often a slip, if it is very like one that a rule does name."""
    for name in (name for name, kind in catalog.attributes.items() if kind.kind == "list"):
        held = {str(tag): face for face in catalog.faces for tag in tags_of(face, name)}
        named = [tag for tag in held if ("words", tag) in catalog.used]
        for tag, face in held.items():
            meant = next((other for other in named if is_slip(tag, other)), None)
            place = face.places.get(name, face.place)
            if meant and tag not in named and merged.is_latest(place):
                message, hint = f"no rule names '{tag}'", f"Did you mean '{meant}'?"
                catalog.problems.warn("unused", message, place, hint)


def _check_triggers(catalog: Catalog, merged: Merged) -> None:
    rules = catalog.document.section("rules").sections()
    idle = [
        rule for key, rule in rules if rule.get("moved") and ("rules", key.text) not in catalog.used
    ]
    idle += [a.node for a in catalog.triggers if a not in catalog.triggers_in_use]
    for node in (node for node in idle if merged.is_latest(node.place)):
        hint = "No step moves pieces that way, or play never reaches that phase or action."
        catalog.problems.warn("unreachable", "nothing can set this off", node.place, hint)


def check_unread_names(catalog: Catalog, merged: Merged) -> None:
    """Those that a `let`, an `as`, a `for` or a definition's brackets give to a value."""
    for (key, name), is_read in catalog.bindings.items():
        # A variant cannot change what a definition of its base takes.
        is_parameter = key.text != name
        if is_read or not merged.is_latest(key.place) or (is_parameter and merged.variant_sources):
            continue
        hint = "Use it or remove it."
        if not is_parameter:
            hint = (
                "A name lasts only to the end of its own list of steps, or of a step with an 'if'. "
                "To keep a value for longer, make it a variable."
            )
        catalog.problems.warn("unused", f"nothing reads '{name}'", key.place, hint)


def _definitions(catalog: Catalog) -> dict[str, dict[str, Definition]]:
    return {"actions": catalog.actions, "terms": catalog.terms, "phases": catalog.phases}


def _declarations(catalog: Catalog) -> Iterator[tuple[str, str, Scalar]]:
    for section in ("options", "zones", "variables", "components"):
        for key, _ in catalog.document.section(section).items():
            if key.text not in catalog.components:
                yield section, key.text, key
    for section, definitions in _definitions(catalog).items():
        yield from ((section, name, definition.key) for name, definition in definitions.items())
    for key, definition in catalog.points.sections():
        if not definition.get("worth"):
            yield "points", key.text, key


def _anywhere(scope: Scope, span: Span) -> Scope:
    """A scope that could be any point of the game."""
    return replace(scope, player=use(Local("player", PLAYER), span))


def _check_alone(scope: Scope, section: str, name: str, key: Scalar) -> None:
    catalog, span = scope.catalog, Span(key)
    scope = _anywhere(scope, span)
    definition = _definitions(catalog).get(section, {}).get(name)
    catalog.types_are_guessed = bool(definition and definition.parameters)
    if section == "actions":
        check_alone(scope, catalog.actions[name], check_steps)
    elif section == "terms":
        term = catalog.terms[name]
        receiver = use(Local("", PLAYER if term.receiver == "player" else PIECE), span)
        args = [receiver] if term.receiver else [unknown(span)] * len(term.parameters)
        Names(scope, span, check).term(term, args)
    elif section == "phases":
        for parameter in catalog.phases[name].parameters:
            scope = scope.bind(parameter, unknown(span))
        with_rules(scope, (name,), span, catalog.phases[name].body.get("do"), check_steps)
    catalog.check_those_waiting()
    catalog.types_are_guessed = False


def _check_targets(catalog: Catalog) -> None:
    problems = catalog.problems
    targets = [*catalog.phases, *catalog.actions, "play"]
    names = [
        name
        for action in catalog.actions.values()
        for name in scalars(action.body.get("alongside"))
    ]
    for key, rule in catalog.document.section("rules").sections():
        attached = [
            name for when in ("before", "after", "instead_of") for name in scalars(rule.get(when))
        ]
        names += attached
        if not ((attached or rule.get("moved")) and rule.get("do")) and not problems.dropped:
            moments = "'before', 'after', 'instead_of' and 'moved'"
            message = f"the rule '{key.text}' needs 'do', and one of {moments}"
            problems.error("missing-key", message, key.place, "Say when it runs, and what it does.")
    for name in names:
        if name.text not in {*targets, *catalog.removed_steps, *problems.dropped}:
            message = f"there is no phase or action '{name.text}'"
            hint = (
                f"Write a list as [{name.text}]."
                if "," in name.text
                else suggest(name.text, targets)
            )
            problems.error("unknown-name", message, name.place, hint)


def _check_attributes(
    catalog: Catalog,
    component: Component,
    merged: Merged,
    trustworthy: bool,
    misplaced: dict[Face, Problem],
) -> None:
    problems, definition = catalog.problems, catalog.written("components", component.name)
    names = list(dict.fromkeys(name for face in component.faces for name in face.attributes))
    read = [name for name in names if ("attributes", name) in catalog.used]
    shown = scalars(definition.get("shows"))
    for name_shown in shown:
        if name_shown.text not in names:
            message = f"the {component.name} have no '{name_shown.text}'"
            problems.error(
                "unknown-name", message, name_shown.place, suggest(name_shown.text, names)
            )
    for key, _ in definition.section("headings").items():
        meant = next((name for name in names if is_slip(key.text, name)), None)
        if meant and key.text not in catalog.attributes:
            message = f"the {component.name} have no '{key.text}'"
            problems.warn("unused", message, key.place, f"Did you mean '{meant}'?")
    component.shows = [name.text for name in shown] if definition.get("shows") else read
    wanted = {*read, *component.shows, *label_attributes(definition)}
    entries = filter(None, map(catalog.entries.get, component.faces))
    if any(names_a_picture(entry.scalar(IMAGE)) for entry in entries):
        wanted.add(IMAGE)
    strays = [name for name in names if name not in wanted]
    for name in strays:
        first = next(face for face in component.faces if name in face.places)
        place = first.places[name]
        meant = closest(name, [*wanted, *RESERVED])
        # A card list has columns for other programs too, and a save's rules were checked before.
        unchecked = place.source in merged.card_lists or not merged.own_sources
        if unchecked and (meant in RESERVED or all(meant in f.attributes for f in component.faces)):
            continue
        in_variant = place.source in merged.own_sources and merged.from_variant(place)
        message = f"no rule reads '{name}'"
        hint = f"Did you mean '{meant}'?" if meant else "Use it or remove it."
        if (in_variant and trustworthy) or (meant and is_slip(name, meant)):
            problems.add(misplaced.get(first, Problem("unused-addition", message, place, hint)))
        elif trustworthy and [place.source] == merged.own_sources:
            problems.warn("unused", message, place, hint)
    for name in read:
        if definition.get("every") and catalog.attributes[name].kind == "word":
            continue
        for face in component.faces:
            if name in face.attributes or closest(name, set(face.attributes) & set(strays)):
                continue
            usual = {"word": "none", "truth": "false"}.get(catalog.attributes[name].kind, "0")
            usual = "[]" if catalog.attributes[name].kind == "list" else usual
            hint = f"Give it one, or give the {component.name} 'defaults: {{{name}: {usual}}}'."
            problem = Problem("missing-key", f"'{face.name}' has no {name}", face.place, hint)
            if not definition.get("only"):
                problems.add(misplaced.get(face, problem))
                break
            component.incomplete.setdefault(face, problem)


def _check_effects(scope: Scope, component: Component, trustworthy: bool) -> None:
    effect = next(filter(None, map(scope.catalog.effects.get, component.faces)), None)
    if effect and trustworthy and ("effects", "") not in scope.catalog.used:
        span = Span(word("", effect.place))
        check_steps(_anywhere(scope, span).bind("it", use(Local("it", PIECE), span)), effect)
        hint = "Add a step such as {resolve: card} to the action that plays it."
        scope.catalog.problems.warn(
            "unreachable", "no step resolves this effect", effect.place, hint
        )
