"""Checks the declarations that hold expressions: seating, variables, piece counts and scoring."""

from dataclasses import replace

from ...source.base.document import Mapping, Node, Scalar, listed, scalars, word
from ...source.base.problems import suggest
from ...typed import expressions as typed
from ...typed.declarations import Component, Seating, Variable
from ...typed.expressions import Expr, Local
from ...typed.rules import Copies, PointSource, Scoring
from ...typed.span import Span
from ...typed.types import (
    NOTHING,
    NUMBER,
    NUMBERS,
    PIECE,
    PIECES,
    PLAYER,
    PLAYERS,
    TRUTH,
    UNKNOWN,
    Atom,
    Type,
    type_of,
)
from ...typed.walk import walk
from ..expressions import build
from ..expressions.check import check, check_as
from ..steps.endings import check_wins
from ..symbols.abilities import zone_names
from ..symbols.catalog import Catalog, empty_value
from ..symbols.components import count_formula
from ..symbols.scope import Scope, use
from ..symbols.values import read_atoms

_HOLDS = {
    "number": NUMBER,
    "truth": TRUTH,
    "player": PLAYER,
    "piece": PIECE,
    "numbers": NUMBERS,
    "players": PLAYERS,
    "pieces": PIECES,
}
_OF_THE_TABLE = (typed.ZoneNamed, typed.PiecesOf, *typed.READS_STATE)


def _before_play(scope: Scope, node: Node, wanted: Type | None = None) -> Expr:
    """An expression that is needed to set the table, and so cannot look at it."""
    expr = check_as(scope, node, wanted) if wanted else check(scope, node)
    if any(isinstance(part, _OF_THE_TABLE) for part in walk([expr])):
        hint = "It can use options and count(players). Set anything else in a step."
        return scope.fail("not-yet", "this is needed before the game starts", expr.span, hint)
    return expr


def check_seating(scope: Scope) -> Seating:
    document, problems = scope.catalog.document, scope.catalog.problems
    players = document.section("players")
    fewest = players.value("min", players.value("max", 2))
    most = players.value("max", fewest)
    if fewest > most:
        message = f"'min' is {fewest}, which is more than 'max', {most}"
        problems.error("wrong-value", message, players.entries["min"].place, "Change one of them.")
    dummies = players.section("dummies")
    return Seating(
        fewest,
        most,
        usual=min(max(players.value("default", fewest), fewest), most),
        names=[" ".join(name.text.split()) for name in scalars(players.get("names"))],
        dummy_name=dummies.text("name", "Dummy"),
        dummies_up_to=dummies.value("up_to", 0),
        place=players.place,
    )


def check_teams(scope: Scope) -> Expr | None:
    if (node := scope.catalog.document.section("players").get("teams")) is None:
        return None
    teams = _before_play(scope, node, NUMBER)
    for part in walk([teams]):
        if isinstance(part, typed.SeatFact) or (
            isinstance(part, typed.Players) and part.one_of_each_team
        ):
            scope.fail("cycle", "the teams cannot depend on the teams", teams.span, "Use a number.")
    return teams


def check_variables(scope: Scope) -> None:
    catalog = scope.catalog
    for key, definition in catalog.document.section("variables").sections():
        one_of = read_atoms(definition.get("one_of"), catalog.problems)
        node = definition.get("start")
        start = _before_play(scope, node) if node else None
        kind = _held_type(scope, key, definition, type_of(one_of), start)
        each, zones = _owners(catalog, key, definition)
        variable = catalog.variables[key.text] = Variable(
            key.text,
            kind,
            each,
            seen_by=catalog.visibility(key, definition, "all"),
            quiet=definition.value("quiet", False),
            one_of=one_of,
            zones=zones,
        )
        catalog.starts[variable] = build.expect(scope, start or empty_value(kind, Span(key)), kind)
    if catalog.document.get("stalemate"):
        key = catalog.document.keys["stalemate"]
        catalog.declare("variables", "stuck", key)
        catalog.variables["stuck"] = catalog.add_variable(Variable("stuck", TRUTH), Span(key))


def _owners(
    catalog: Catalog, key: Scalar, definition: Mapping
) -> tuple[str, frozenset[str] | None]:
    """What each has its own; and for pieces or zones, the names of the zones concerned."""
    problems, written = catalog.problems, definition.scalar("each")
    each, zones = definition.text("each"), None
    if each in catalog.zones and each != "piece":
        each, zones = "zone", frozenset([each])
    elif each in catalog.components:
        each = "piece"
    elif written and each not in ("player", "piece"):
        hint = suggest(each, ["player", "piece", *catalog.zones], "Write player, piece or a zone.")
        problems.error("wrong-value", f"there is no '{each}' to have this", written.place, hint)
        each = "player"
    if definition.get("while_in"):
        zones = zone_names(definition.get("while_in"), catalog.zones, problems)
        if each != "piece":
            message = "'while_in' is for a piece's variable"
            place = definition.keys["while_in"].place
            problems.error("wrong-value", message, place, "Write 'each: piece'.")
    if each in ("piece", "zone") and definition.text("seen_by", "all") != "all":
        message = f"the variable of a {each} cannot be hidden"
        hint = "A piece's variable is seen by whoever sees the piece. Remove 'seen_by'."
        problems.error("wrong-value", message, definition.keys["seen_by"].place, hint)
    term = catalog.terms.get(key.text)
    if each == "piece" and (
        key.text in (*catalog.attributes, "holder") or (term and term.receiver)
    ):
        message = f"pieces already have a '{key.text}'"
        problems.error("duplicate-name", message, key.place, "Rename the variable.")
    return each, zones


def _held_type(
    scope: Scope, key: Scalar, definition: Mapping, one_of: Type, start: Expr | None
) -> Type:
    zones = {name: Type("zone", choices=frozenset([name])) for name in scope.catalog.zones}
    known = {"zone": Type("zone", choices=frozenset(zones))} | scope.catalog.attributes | _HOLDS
    if scope.catalog.colour != NOTHING:
        known["colour"] = scope.catalog.colour
    if holds := definition.scalar("holds"):
        if holds.text in zones | known:
            return (zones | known)[holds.text]
        message = f"a variable cannot hold '{holds.text}'"
        return scope.fail_unknown(holds.text, message, Span(holds), suggest(holds.text, known)).type
    if one_of != NOTHING:
        return one_of
    if start and start.type.kind != "word" and NOTHING not in (start.type, start.type.item):
        return start.type
    if scope.catalog.problems.dropped:
        return UNKNOWN
    hint = "Add 'start: 0', 'holds: player' or 'one_of: [a, b]', for example."
    return scope.fail("missing-key", f"what does '{key.text}' hold?", Span(key), hint).type


def check_secrets(scope: Scope) -> None:
    """A bot guesses at a hidden variable, so it must be able to tell what the value could be."""
    for key, _ in scope.catalog.document.section("variables").items():
        variable = scope.catalog.variables[key.text]
        kind = (variable.type.item or variable.type).kind
        if variable.seen_by == "all" or variable.each in ("piece", "zone"):
            continue
        if kind == "zone":
            hint = "Keep its number in a hidden variable, and find it with item(…)."
            scope.fail("wrong-value", "a hidden variable cannot hold a zone", Span(key), hint)
        elif kind == "piece":
            hint = "Keep hidden pieces in a zone."
            scope.fail("wrong-value", "a hidden variable cannot hold pieces", Span(key), hint)
        elif kind == "number" and not (variable.one_of or variable.faces):
            message = f"the hidden variable '{key.text}' needs the values that it can have"
            scope.fail("missing-key", message, Span(key), "Add, for example, 'one_of: 0..10'.")


def check_component(scope: Scope, component: Component) -> Copies | None:
    catalog, definition = scope.catalog, scope.catalog.written("components", component.name)
    key = catalog.document.section("components").keys[component.name]
    start, zone = definition.scalar("start"), catalog.zones.get(component.start)
    catalog.used.add(("zones", component.start))
    if start is None:
        if "start" not in catalog.problems.dropped:
            hint = suggest(
                key.text, set(catalog.components) - {key.text}, "Add 'start:' with a zone."
            )
            scope.fail("missing-key", f"where do the '{key.text}' start?", Span(key), hint)
    elif zone is None:
        hint = suggest(start.text, catalog.zones) or "Declare it under 'zones'."
        scope.fail_unknown(start.text, f"there is no zone '{start.text}'", Span(start), hint)
    elif zone.per_player and not component.per_player and "each" not in catalog.problems.dropped:
        hint = "Give the component 'each: player', or start it in a shared zone and deal."
        scope.fail(
            "wrong-value", f"every player has a '{zone.name}'; whose is meant?", Span(start), hint
        )
    elif zone.seen_by != "all" and component.name in catalog.dice:
        hint = "Secret dice are rolled into a hidden variable: {roll: die, times: 5, as: cup}."
        scope.fail("wrong-value", "dice must lie where everyone sees them", Span(start), hint)
    span = Span(key)
    piece = Local("it", PIECE)
    inner = replace(scope, reads_printed=True).about(use(piece, span))
    copies, only = definition.get("copies"), definition.get("only")
    sets = _before_play(inner, copies, NUMBER) if copies else build.constant(1, span)
    counts: list[tuple[Atom, Expr]] = [
        (face.name, _before_play(inner, formula, NUMBER))
        for face in component.faces
        if face in catalog.entries and (formula := count_formula(catalog.entries[face]))
    ]
    if counts:
        name = typed.Attribute(span, catalog.attributes["name"], use(piece, span), "name")
        count = build.looked_up(name, counts, build.constant(1, span), NUMBER)
        sets = typed.Arithmetic(counts[0][1].span, NUMBER, "*", sets, count)
    if only:
        wanted = _before_play(inner, only, TRUTH)
        sets = typed.Conditional(wanted.span, NUMBER, wanted, sets, build.constant(0, span))
    return Copies(piece, sets) if copies or only or counts else None


def check_scoring(scope: Scope) -> Scoring:
    scoring = scope.catalog.document.section("scoring")
    player = Local("player", PLAYER)
    sources = []
    for key, definition in scope.catalog.points.sections():
        inner = replace(scope, player=use(player, Span(key)), in_score=True)
        node = definition.get("worth")
        worth = check_as(inner, node, NUMBER) if node else None
        sources.append(PointSource(key.text, worth))
    tie_breaks = []
    for node in listed(scoring.get("tie_breaks")):
        inner = scope.bind("player", use(player, Span(scoring.keys["tie_breaks"])))
        tie_breaks.append(check_as(inner, node, NUMBER))
    wins = check_wins(scope, use(player, Span(word("", scoring.place))))
    return Scoring(player, sources, scoring.text("wins") == "lowest", tie_breaks, wins)


def check_piles(scope: Scope) -> None:
    catalog = scope.catalog
    known = [*catalog.attributes, *["colour"] * (catalog.colour != NOTHING)]
    for zone in catalog.zones.values():
        if not (by := catalog.written("zones", zone.name).scalar("piles_by")):
            continue
        catalog.used.add(("attributes", by.text))
        if by.text not in known or by.text == "owner":
            hint = suggest(by.text, known, "Name an attribute, such as 'name'.")
            scope.fail_unknown(by.text, f"the pieces have no '{by.text}'", Span(by), hint)
        elif zone.seen_by != "all":
            hint = "Write 'seen_by: all'. For face-down piles, use a zone with a 'count'."
            scope.fail("wrong-value", "these piles would show what they hold", Span(by), hint)
