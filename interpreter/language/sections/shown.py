"""Checks the values that views work out: shown terms, modified attributes, and who is out.

A view traces each of them, and gives it only to those who know all that it read.
"""

from collections.abc import Iterator

from ...typed.expressions import Local
from ...typed.rules import Shown
from ...typed.span import Span
from ...typed.types import PIECE, PLAYER
from ..expressions import build
from ..expressions.check import check
from ..expressions.in_play import owner_of, zone_of
from ..expressions.names import Names
from ..symbols.abilities import zone_names
from ..symbols.catalog import OUT, Definition
from ..symbols.components import BUILT_IN
from ..symbols.scope import Scope, use


def check_shown(scope: Scope) -> list[Shown]:
    catalog = scope.catalog
    found = [*_attributes(scope), *catalog.prompt_values]
    for term in catalog.terms.values():
        if term.name == OUT:
            found.append(_term(scope, term)._replace(of="out"))
        elif term.body.get("shown") and term.body.value("shown") is not False:
            if term.parameters:
                message = f"'{term.name}' takes values in its brackets, so it cannot be shown"
                hint = "Show a plain term, or one of a player or a piece, that uses it."
                scope.fail("wrong-value", message, Span(term.body.keys["shown"]), hint)
            else:
                found.append(_term(scope, term))
    return found


def _attributes(scope: Scope) -> Iterator[Shown]:
    catalog = scope.catalog
    keys = {key.text: key for ability in catalog.modifiers for key, _ in ability.node.items()}
    for name, key in keys.items():
        if name in catalog.attributes and name not in BUILT_IN:
            piece = use(Local("it", PIECE), Span(key))
            value = Names(scope, Span(key), check).member(piece, name)
            abilities = catalog.modifiers_of.get(name, ())
            givers = tuple((face, one.zones) for one in abilities for face in one.faces)
            yield Shown(name, "attribute", value, None, givers)


def _term(scope: Scope, term: Definition) -> Shown:
    catalog, span = scope.catalog, Span(term.key)
    of = {"": "game", "player": "player"}.get(term.receiver, "piece")
    subject = use(Local("it", PLAYER if of == "player" else PIECE), span)
    if of == "piece":
        scope = scope.bind("player", owner_of(zone_of(catalog, subject)))
    value = Names(scope, span, check).term(term, [subject] if term.receiver else [])
    zones = None
    if term.body.get("shown") and term.body.value("shown") is not True:
        zones = zone_names(term.body.get("shown"), catalog.zones, catalog.problems)
        if of != "piece":
            message = "only a term of a piece is shown in certain zones"
            scope.fail(
                "wrong-value", message, Span(term.body.keys["shown"]), "Write 'shown: true'."
            )
    return Shown(term.name, of, build.as_list(value) if build.is_many(value) else value, zones)
