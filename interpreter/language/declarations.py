"""Checks the declarations that hold expressions: seating, variables, piece counts and scoring."""

from dataclasses import replace

from ..source.document import Mapping, Node, Scalar, listed, scalars
from ..source.problems import suggest
from ..typed import expressions as typed
from ..typed.declarations import Component, Seating, Variable
from ..typed.expressions import Constant, Expr, Local
from ..typed.rules import Copies, PointSource, Scoring
from ..typed.span import Span
from ..typed.types import (
    NOTHING,
    NUMBER,
    NUMBERS,
    PIECE,
    PIECES,
    PLAYER,
    PLAYERS,
    TRUTH,
    UNKNOWN,
    Type,
    type_of,
)
from ..typed.walk import walk
from . import build
from .expressions import check, check_as
from .scope import Scope, use
from .values import read_atoms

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
        if start is None:
            empty = {"number": 0, "truth": False, "list": ()}.get(kind.kind)
            start = Constant(Span(key), kind, empty)
        variable = catalog.variables[key.text] = Variable(
            key.text,
            kind,
            per_player=definition.get("each") is not None,
            seen_by=catalog.visibility(key, definition, "all"),
            quiet=definition.value("quiet", False),
            one_of=one_of,
        )
        catalog.starts[variable] = build.expect(scope, start, kind)


def _held_type(
    scope: Scope, key: Scalar, definition: Mapping, one_of: Type, start: Expr | None
) -> Type:
    known = scope.catalog.attributes | _HOLDS
    if scope.catalog.colour != NOTHING:
        known["colour"] = scope.catalog.colour
    if holds := definition.scalar("holds"):
        if holds.text in known:
            return known[holds.text]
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
        if variable.seen_by == "all":
            continue
        if kind == "piece":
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
    span = Span(key)
    piece = Local("it", PIECE)
    inner = scope.about(use(piece, span))
    copies, only = definition.get("copies"), definition.get("only")
    sets = _before_play(inner, copies, NUMBER) if copies else build.constant(1, span)
    if only:
        wanted = _before_play(inner, only, TRUTH)
        sets = typed.Conditional(wanted.span, NUMBER, wanted, sets, build.constant(0, span))
    return Copies(piece, sets) if copies or only else None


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
    return Scoring(player, sources, scoring.text("wins") == "lowest", tie_breaks)
