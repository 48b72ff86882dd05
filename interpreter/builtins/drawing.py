"""The steps that take pieces off a pile, or shuffle it."""

from collections.abc import Sequence
from dataclasses import replace

from ..language.expressions import build
from ..language.expressions.check import check_as, still_in
from ..language.steps.clause import Clause
from ..language.symbols.library import Key
from ..language.symbols.scope import use
from ..runtime.core import events
from ..runtime.core.decisions import by_chance
from ..runtime.core.faults import Fault
from ..runtime.core.machine import Machine, spend
from ..runtime.core.numbers import Number, whole
from ..runtime.core.placing import move_pieces, put_pieces
from ..runtime.core.recall import recall_mixing, recall_moving
from ..runtime.core.wording import Wording
from ..source.base.document import listed
from ..typed import expressions as typed
from ..typed.expressions import Expr, Local
from ..typed.primitives import Operation
from ..typed.span import Span
from ..typed.steps import Assign, For, If, Perform, Step
from ..typed.types import NUMBER, PIECES, PLAYER, PLAYERS, TRUTH, ZONE, type_of
from .declare import EXPRESSION, SWITCH, step
from .numbers import ROUND_DOWN
from .pieces import is_a_hand


def draw_pieces(
    machine: Machine, amount: Number, source: int, target: int, openly: bool, may_fall_short: bool
) -> tuple[int, ...]:
    """Take from the top of a pile, or at random from a hand, which has no top."""
    zone, layout = machine.zones[source], machine.layout
    count = amount if type(amount) is int else whole(amount, "the number of pieces to draw")
    if count > len(zone):
        if not (may_fall_short or layout.zones[source].may_run_out):
            where = Wording(layout, layout.names).zone(source)
            hint = (
                "Add pieces, or draw fewer. If it is meant to run out, "
                "give that zone 'refill: …' or 'may_run_out: true'."
            )
            raise Fault(
                "empty-pile", f"cannot draw {count} from {where}, which holds {len(zone)}", hint
            )
        count = len(zone)
    if count <= 0:
        return ()
    if layout.is_hand[source]:
        spend(machine, count * (5 + len(zone) // 5))
        left = zone[:]
        chosen: list[int] = []
        for _ in range(count):
            chosen.append(by_chance(machine, "lot", left, layout.piece_key))
            left.remove(chosen[-1])
        move_pieces(machine, chosen, target, openly, at_random=True)
        return tuple(chosen)
    pieces = tuple(zone[-count:][::-1])
    if machine.observer:
        machine.observer.notify(machine, events.Moved(pieces, target, openly, from_top=True))
    if machine.recall:
        recall_moving(machine, machine.recall, pieces, target, openly)
    del zone[-count:]
    put_pieces(machine, pieces, target)
    return pieces


def refill_zone(machine: Machine, pieces: Sequence[int], target: int) -> None:
    if pieces:
        move_pieces(machine, pieces, target, False)
        shuffle_zone(machine, target)


def _draw(clause: Clause, amount: Expr, source: Expr, target: Expr, steps: list[Step]) -> Expr:
    """Add the steps of a draw, with any refill, and give the pieces drawn."""
    catalog, span = clause.scope.catalog, clause.span
    names = sorted(map(str, source.type.choices))
    catalog.used.update(("draws", name) for name in names)
    refills = {n: refill for n in names if (refill := catalog.written("zones", n).get("refill"))}

    def take(count: Expr, may_fall_short: bool) -> Expr:
        drawn = Local("", PIECES)
        flags = map(clause.constant, (clause.openly, may_fall_short))
        result = drawn if may_fall_short or clause.has("as") else None
        taken = clause.perform(
            Operation(draw_pieces, draws_from=1), count, source, target, *flags, result=result
        )
        steps.extend(clause.moving(taken, source, target))
        return use(drawn, span)

    if not refills:
        return take(amount, False)
    amount, source, target = (clause.let(value, steps) for value in (amount, source, target))
    first = take(amount, True)
    short = clause.let(typed.Arithmetic(span, NUMBER, "-", amount, build.count(first)), steps)
    for name, refill in refills.items():
        needed: Expr = typed.Compare(span, TRUTH, ">", short, clause.constant(0))
        if len(names) > 1:
            called = typed.ZoneFact(span, type_of(names), source, "name")
            is_this = typed.Equal(span, TRUTH, called, clause.constant(name))
            needed = typed.Logic(span, TRUTH, "and", needed, is_this)
        owner = (
            typed.ZoneFact(span, PLAYER, source, "owner")
            if catalog.zones[name].per_player
            else None
        )
        pieces = check_as(replace(clause.scope, bindings=(), player=owner), refill, PIECES)
        refilled = clause.perform(Operation(refill_zone, takes_each_once=True), pieces, source)
        steps.append(If(span, needed, clause.moving(refilled, None, source), []))
    return typed.Join(span, PIECES, [first, take(short, False)])


@step(
    "draw",
    "take this many pieces from the top of 'from' and put them in 'to'.",
    needs="from to",
    allows="openly as quiet",
    sentence=["draw {draw} from {from} to {to}", ", showing everyone{openly}", "; call that {as}"],
)
def draw(clause: Clause) -> list[Step]:
    steps: list[Step] = []
    amount, source = clause.value("draw", NUMBER), clause.value("from", ZONE)
    drawn = _draw(clause, amount, source, clause.value("to", ZONE), steps)
    return steps + clause.keep(drawn)


@step(
    "deal",
    "give every player this many pieces from 'from'. 'all' shares them out evenly.",
    needs="from to",
    allows="among starting_with uneven openly quiet",
    keys={
        "among": Key("The players who are dealt to. Everyone, if left out.", EXPRESSION),
        "starting_with": Key("The player who is dealt to first.", EXPRESSION),
        "uneven": Key("With 'deal: all', the first players also get what is left over.", SWITCH),
    },
    sentence=[
        "deal {deal} from {from} to {to}",
        ", among {among}",
        ", starting with {starting_with}",
        ", even if some get one more{uneven}",
        ", face up{openly}",
    ],
)
def deal(clause: Clause) -> list[Step]:
    steps: list[Step] = []
    span = clause.span
    source = clause.let(clause.value("from", ZONE), steps)
    among, is_all = clause.let(_dealt_to(clause), steps), clause.node.value("deal") == "all"
    steps += _check_of_receivers(clause, among)
    if is_all:
        sizes = build.count(build.as_list(source)), build.count(among)
        amount = build.apply(ROUND_DOWN, NUMBER, typed.Arithmetic(span, NUMBER, "/", *sizes))
    else:
        amount = clause.value("deal", NUMBER)
    amount = clause.let(amount, steps)

    def round_of(count: Expr, only_if: Expr | None) -> Step:
        player, body = Local("player", PLAYER), list[Step]()
        inner = replace(clause, scope=clause.scope.bind("player", use(player, span)))
        _draw(clause, count, source, inner.value("to", ZONE), body)
        return For(span, player, among, [If(span, only_if, body, [])] if only_if else body)

    steps.append(round_of(amount, None))
    if clause.node.value("uneven") and is_all:
        steps.append(round_of(clause.constant(1), typed.Exists(span, TRUTH, build.as_list(source))))
    elif clause.node.value("uneven"):
        clause.warn_no_effect("uneven", "as it is for 'deal: all'")
    return steps


def serve(machine: Machine, players: Sequence[int]) -> None:
    """It is only there for the trial games to note a deal that serves nobody."""


def refuse_all_out(machine: Machine, players: Sequence[int]) -> None:
    if not players:
        hint = (
            "Make it hold only once play has begun. Add a variable 'dealt: false', set it to true "
            "after the deal, and write 'out: dealt and …'."
        )
        raise Fault(
            "all-out", "this holds for everyone before the first deal, so nobody is dealt to", hint
        )


def _check_of_receivers(clause: Clause, among: Expr) -> list[Step]:
    catalog, span = clause.scope.catalog, clause.span
    out = catalog.document.section("players").scalar("out")
    if not (out or clause.has("among")):
        return []
    steps: list[Step] = [clause.perform(Operation(serve, (0,), 0, False, works_on=0), among)]
    if out and not clause.has("among") and not catalog.save_format:
        dealt = typed.VariableValue(span, TRUTH, catalog.internal("dealt", TRUTH, span), None)
        check = Perform(Span(out), Operation(refuse_all_out, (0,), 0, False), [among])
        steps.append(If(span, dealt, [], [check, Assign(span, dealt, clause.constant(True))]))
    return steps


def _dealt_to(clause: Clause) -> Expr:
    span, among = clause.span, clause.value("among", PLAYERS) if clause.has("among") else None
    if not clause.has("starting_with"):
        return among or still_in(clause.scope, build.players(span))
    order = typed.TurnOrder(span, PLAYERS, clause.value("starting_with", PLAYER))
    if among is None:
        return still_in(clause.scope, order)
    return build.filtered(order, lambda player: typed.In(span, TRUTH, player, among))


def shuffle_zone(machine: Machine, zone: int) -> None:
    pieces, layout = machine.zones[zone], machine.layout
    if layout.is_hand[zone]:
        return
    spend(machine, 20 * len(pieces))
    if layout.first_face_up >= 0:
        for piece in pieces:
            machine.slots[layout.first_face_up + piece] = False
    machine.chance.shuffle(pieces, layout.piece_key)
    if machine.recall:
        recall_mixing(machine, machine.recall, zone)
    if machine.observer:
        order = [layout.piece_key(piece) for piece in reversed(pieces)]
        machine.observer.notify(machine, events.ChanceDrawn("shuffle", order))
        machine.observer.notify(machine, events.Shuffled(zone))


@step("shuffle", "shuffle this zone.", allows="quiet", sentence=["shuffle {shuffle}"])
def shuffle(clause: Clause) -> list[Step]:
    zones = [check_as(clause.scope, zone, ZONE) for zone in listed(clause.node.get("shuffle"))]
    for zone in zones:
        if is_a_hand(clause, zone):
            hint = "A draw from a hand is at random anyway. To keep an order, use 'layout: pile'."
            clause.warn_no_effect("shuffle", "as a hand is always kept sorted", hint)
    return [clause.perform(Operation(shuffle_zone, shuffles=True), zone) for zone in zones]
