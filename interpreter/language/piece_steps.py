"""The steps that move, show and roll things."""

from dataclasses import replace

from ..source.document import Node, listed
from . import build
from .clause import Clause
from .expressions import check, check_as
from .model import Effect, Expr, For, If, Local, Step
from .scope import use
from .types import (
    NUMBER,
    PIECE,
    PIECES,
    PLAYER,
    PLAYERS,
    TRUTH,
    UNKNOWN,
    ZONE,
    list_of,
    type_of,
)
from .values import spoken


def move(step: Clause) -> list[Step]:
    what, target = step.any_value("move"), step.value("to", ZONE)
    openly = step.fixed(step.node.value("openly", False))
    if what.type == PIECE:
        return [step.effect("move_one", what, target, openly)]
    if what.type.kind == "zone":
        return [step.effect("move_all", what, target, openly)]
    return [step.effect("move", build.expect(step.scope, what, PIECES), target, openly)]


def draw(step: Clause) -> list[Step]:
    steps: list[Step] = []
    drawn = _draw(
        step, step.value("draw", NUMBER), step.value("from", ZONE), step.value("to", ZONE), steps
    )
    return steps + step.keep(drawn)


def deal(step: Clause) -> list[Step]:
    steps: list[Step] = []
    source = step.let(step.value("from", ZONE), steps)
    among = step.let(step.value("among", PLAYERS, build.players(step.span)), steps)
    if step.node.value("deal") == "all":
        share = Expr(
            "divide", NUMBER, step.span, build.count(build.as_list(source)), build.count(among)
        )
        amount = build.call("round_down", NUMBER, share)
    else:
        amount = step.value("deal", NUMBER)
    amount = step.let(amount, steps)
    player = Local("player", PLAYER)
    target = check_as(
        step.scope.bind("player", use(player, step.span)), step.node.entries["to"], ZONE
    )
    body: list[Step] = []
    _draw(step, amount, source, target, body)
    return [*steps, For(step.span, player, among, body)]


def _draw(step: Clause, amount: Expr, source: Expr, target: Expr, steps: list[Step]) -> Expr:
    """Add the steps of a draw, with any refill, and give the pieces drawn."""
    openly = step.fixed(step.node.value("openly", False))
    definitions = [step.scope.catalog.zones[str(name)].definition for name in source.type.choices]
    may_run_out = step.fixed(all(zone.value("may_run_out", False) for zone in definitions))
    refill: Node | None = definitions[0].get("refill") if len(definitions) == 1 else None
    drawn = Local("", PIECES)
    if refill is None:
        steps.append(step.effect("draw", amount, source, target, openly, may_run_out, result=drawn))
        return use(drawn, step.span)
    amount, source, target = (step.let(value, steps) for value in (amount, source, target))
    steps.append(
        step.effect("draw", amount, source, target, openly, step.fixed(True), result=drawn)
    )
    short = step.let(
        Expr("subtract", NUMBER, step.span, amount, build.count(use(drawn, step.span))), steps
    )
    owner = Expr("zone_owner", PLAYER, step.span, source)
    scope = replace(step.scope, frames=(), player=owner if definitions[0].get("each") else None)
    is_short = Expr("compare", TRUTH, step.span, short, build.constant(0, step.span), value=">")
    fresh = step.effect("refill", check_as(scope, refill, PIECES), source)
    steps.append(If(step.span, is_short, [fresh]))
    rest = Local("", PIECES)
    steps.append(step.effect("draw", short, source, target, openly, may_run_out, result=rest))
    return build.call("join", PIECES, use(drawn, step.span), use(rest, step.span))


def shuffle(step: Clause) -> list[Step]:
    return [
        step.effect("shuffle", check_as(step.scope, zone, ZONE))
        for zone in listed(step.node.get("shuffle"))
    ]


def swap(step: Clause) -> list[Step]:
    sides = [check(step.scope, side) for side in listed(step.node.get("swap"))]
    if len(sides) != 2:
        step.scope.fail("arguments", "'swap' takes two things", step.span, "Write [one, other].")
        return []
    kind = ZONE if sides[0].type.kind == "zone" else PIECE
    return [step.effect(f"swap_{kind.kind}s", *(build.expect(step.scope, s, kind) for s in sides))]


def reveal(step: Clause) -> list[Step]:
    what = step.any_value("reveal")
    audience = step.value("to", PLAYERS, step.fixed(None))
    inner = what.args[1] if what.op in ("map", "flatmap") else what
    if inner.op == "variable" and inner.value.seen_by != "all":
        shown = step.effect("reveal_variable", inner, audience)
        return [shown if inner is what else For(step.span, what.value, what.args[0], [shown])]
    return [step.effect("reveal", build.expect(step.scope, what, PIECES), audience)]


def roll(step: Clause) -> list[Step]:
    die = step.die("roll")
    kind = type_of(die.value) if die.value else UNKNOWN
    times = step.value("times", NUMBER, step.fixed(None))
    result = Local("", list_of(kind) if step.has("times") else kind)
    variable = step.scope.catalog.variables.get(step.node.text("as"))
    hidden = variable is not None and variable.seen_by != "all"
    if variable and die.value:
        variable.rolled, variable.one_of = True, die.value
    roller = step.scope.player or step.fixed(None)
    rolled = step.effect("roll", die, times, roller, step.fixed(hidden), result=result)
    return [rolled, *step.keep(use(result, step.span))]


def lot(step: Clause) -> list[Step]:
    items = build.expect_many(step.scope, step.any_value("lot"))
    result = Local("", items.type.element)
    if result.type.kind == "list":
        hint = "Draw from a list of players, pieces, numbers or words."
        step.scope.fail("wrong-type", "a lot cannot be drawn among lists", items.span, hint)
    drawn = step.effect("lot", items, step.fixed(result.type.kind), result=result)
    return [*step.shown(items), drawn, *step.keep(use(result, step.span))]


def rank(step: Clause) -> list[Step]:
    steps: list[Step] = []
    players = step.let(step.value("rank", PLAYERS), steps)
    keys = step.fixed(None)
    if step.has("by"):
        by = step.node.entries["by"]
        keys = build.mapped(players, lambda player: check_as(step.scope.about(player), by, NUMBER))
    dice = [step.die("adding"), step.die("ties")]
    for die in dice:
        if die.value and type_of(die.value) != NUMBER:
            step.scope.fail(
                "wrong-type", "this die does not show numbers", step.span, "Use another."
            )
    places = step.value("places", NUMBER, step.fixed(None))
    result = Local("", PLAYERS)
    measure = step.fixed(spoken(step.node.text("by")))
    ranked: Effect = step.effect("rank", players, keys, measure, *dice, places, result=result)
    return [*steps, *step.shown(keys), ranked, *step.keep(use(result, step.span))]
