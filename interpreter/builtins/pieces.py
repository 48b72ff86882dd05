"""The steps that move and show pieces."""

from bisect import insort
from collections.abc import Sequence
from dataclasses import replace

from ..language import build
from ..language.clause import Clause
from ..language.expressions import check, check_as
from ..language.library import Key
from ..language.scope import use
from ..language.terms import written_out
from ..runtime import events
from ..runtime.decisions import by_chance
from ..runtime.faults import Fault
from ..runtime.lists import distinct
from ..runtime.machine import Machine, spend
from ..runtime.numbers import Number, whole
from ..runtime.subset import inlined
from ..runtime.wording import Wording
from ..source.document import listed
from ..typed import expressions as typed
from ..typed.expressions import Expr, Local
from ..typed.primitives import Operation
from ..typed.steps import For, If, Step
from ..typed.types import NUMBER, PIECE, PIECES, PLAYER, PLAYERS, TRUTH, ZONE, type_of
from .declare import EXPRESSION, step
from .numbers import ROUND_DOWN

# Up to this many pieces, work on a zone is covered by what the step itself costs.
_SMALL_ZONE = 200


def _put(machine: Machine, pieces: Sequence[int], target: int) -> None:
    at, zone = machine.at, machine.zones[target]
    for piece in pieces:
        at[piece] = target
    zone += pieces
    if machine.layout.is_hand[target]:
        zone.sort()
    if len(zone) > _SMALL_ZONE:
        spend(machine, len(pieces) + len(zone) // 10)


@inlined
def move_piece(machine: Machine, piece: int, target: int, openly: bool) -> None:
    if machine.observer:
        machine.observer.notify(machine, events.Moved((piece,), target, openly))
    at, zones = machine.at, machine.zones
    if len(at) > _SMALL_ZONE:
        spend(machine, len(zones[at[piece]]) // 5)
    zones[at[piece]].remove(piece)
    at[piece] = target
    if machine.layout.is_hand[target]:
        insort(zones[target], piece)
    else:
        zones[target].append(piece)


def move_pieces(
    machine: Machine, pieces: Sequence[int], target: int, openly: bool, at_random: bool = False
) -> None:
    """They arrive in the order listed, each once."""
    if not pieces:
        return
    zones, at = machine.zones, machine.at
    moving = distinct(pieces) if len(pieces) > 1 else pieces
    if machine.observer:
        event = events.Moved(tuple(moving), target, openly, at_random=at_random)
        machine.observer.notify(machine, event)
    if len(at) <= _SMALL_ZONE:
        zone = zones[target]
        for piece in moving:
            zones[at[piece]].remove(piece)
            zone.append(piece)
            at[piece] = target
        if machine.layout.is_hand[target]:
            zone.sort()
        return
    leaving = set(moving)
    for source in distinct([at[piece] for piece in moving]):
        spend(machine, len(zones[source]))
        zones[source][:] = [piece for piece in zones[source] if piece not in leaving]
    _put(machine, moving, target)


@step(
    "move",
    "move these pieces to the zone in 'to'.",
    needs="to",
    allows="openly",
    sentence=["move {move} to {to}", ", showing everyone{openly}"],
)
def move(clause: Clause) -> list[Step]:
    what, target = clause.any_value("move"), clause.value("to", ZONE)
    body = move_piece if what.type == PIECE else move_pieces
    what = what if what.type == PIECE else build.expect(clause.scope, what, PIECES)
    return [clause.perform(Operation(body), what, target, clause.constant(clause.openly))]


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
                "Give that zone 'refill: …' or 'may_run_out: true', or draw only if it has enough."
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
    del zone[-count:]
    _put(machine, pieces, target)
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
        steps.append(
            clause.perform(Operation(draw_pieces), count, source, target, *flags, result=result)
        )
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
        steps.append(If(span, needed, [clause.perform(Operation(refill_zone), pieces, source)], []))
    return typed.Join(span, PIECES, [first, take(short, False)])


@step(
    "draw",
    "take this many pieces from the top of 'from' and put them in 'to'.",
    needs="from to",
    allows="openly as",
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
    allows="among openly",
    keys={"among": Key("The players who are dealt to. Everyone, if left out.", EXPRESSION)},
    sentence=[
        "deal {deal} to each player",
        " among {among}",
        ", from {from} to {to}",
        ", face up{openly}",
    ],
)
def deal(clause: Clause) -> list[Step]:
    steps: list[Step] = []
    span = clause.span
    source = clause.let(clause.value("from", ZONE), steps)
    among = clause.let(clause.value("among", PLAYERS, build.players(span)), steps)
    if clause.node.value("deal") == "all":
        sizes = build.count(build.as_list(source)), build.count(among)
        amount = build.apply(ROUND_DOWN, NUMBER, typed.Arithmetic(span, NUMBER, "/", *sizes))
    else:
        amount = clause.value("deal", NUMBER)
    amount = clause.let(amount, steps)
    player = Local("player", PLAYER)
    target = check_as(
        clause.scope.bind("player", use(player, span)), clause.node.entries["to"], ZONE
    )
    body: list[Step] = []
    _draw(clause, amount, source, target, body)
    return [*steps, For(span, player, among, body)]


def shuffle_zone(machine: Machine, zone: int) -> None:
    pieces, layout = machine.zones[zone], machine.layout
    if layout.is_hand[zone]:
        return
    spend(machine, 20 * len(pieces))
    machine.chance.shuffle(pieces, layout.piece_key)
    if machine.observer:
        order = [layout.piece_key(piece) for piece in reversed(pieces)]
        machine.observer.notify(machine, events.ChanceDrawn("shuffle", order))
        machine.observer.notify(machine, events.Shuffled(zone))


@step("shuffle", "shuffle this zone.", sentence=["shuffle {shuffle}"])
def shuffle(clause: Clause) -> list[Step]:
    zones = [check_as(clause.scope, zone, ZONE) for zone in listed(clause.node.get("shuffle"))]
    for zone in zones:
        if {clause.scope.catalog.zones[str(name)].layout for name in zone.type.choices} == {"hand"}:
            hint = "A draw from a hand is at random anyway. To keep an order, use 'layout: pile'."
            clause.warn_no_effect("shuffle", "as a hand is always kept sorted", hint)
    return [clause.perform(Operation(shuffle_zone), zone) for zone in zones]


def swap_pieces(machine: Machine, a: int, b: int) -> None:
    zones, at = machine.zones, machine.at
    zone_a, zone_b = at[a], at[b]
    if machine.observer:
        machine.observer.notify(machine, events.PiecesSwapped((a, b)))
    spend(machine, (len(zones[zone_a]) + len(zones[zone_b])) // 5)
    place_a, place_b = zones[zone_a].index(a), zones[zone_b].index(b)
    zones[zone_a][place_a], zones[zone_b][place_b] = b, a
    at[a], at[b] = zone_b, zone_a
    for zone in (zone_a, zone_b):
        if machine.layout.is_hand[zone]:
            zones[zone].sort()


def swap_zones(machine: Machine, a: int, b: int) -> None:
    if machine.observer:
        machine.observer.notify(machine, events.ZonesSwapped((a, b)))
    was_a, was_b = machine.zones[a][:], machine.zones[b][:]
    for zone, pieces in ((a, was_b), (b, was_a)):
        machine.zones[zone].clear()
        _put(machine, pieces, zone)


@step(
    "swap",
    "two pieces, or the contents of two zones, change places: [one, other].",
    sentence=["swap {swap}"],
)
def swap(clause: Clause) -> list[Step]:
    sides = [build.as_place(check(clause.scope, side)) for side in listed(clause.node.get("swap"))]
    if len(sides) != 2:
        clause.scope.fail(
            "arguments", "'swap' takes two things", clause.span, "Write [one, other]."
        )
        return []
    known = next((side for side in sides if side.type.kind != "unknown"), sides[0])
    kind, body = (ZONE, swap_zones) if known.type.kind == "zone" else (PIECE, swap_pieces)
    return [clause.perform(Operation(body), *(build.expect(clause.scope, s, kind) for s in sides))]


def reveal_pieces(
    machine: Machine, pieces: tuple[int, ...], seats: tuple[int, ...], to_all: bool
) -> None:
    if machine.observer:
        machine.observer.notify(machine, events.Revealed(pieces, None if to_all else seats))


def reveal_variable(machine: Machine, slot: int, seats: tuple[int, ...], to_all: bool) -> None:
    if machine.observer:
        event = events.VariableRevealed(slot, machine.slots[slot], None if to_all else seats)
        machine.observer.notify(machine, event)


@step(
    "reveal",
    "show these pieces, or this hidden variable, to everyone or to the players in 'to'.",
    allows="to",
    sentence=["show {reveal}", " only to {to}"],
)
def reveal(clause: Clause) -> list[Step]:
    what = clause.any_value("reveal")
    audience = (
        clause.value("to", PLAYERS, clause.constant(())),
        clause.constant(not clause.has("to")),
    )
    whole = written_out(what)
    inner = written_out(whole.body) if isinstance(whole, typed.Map | typed.FlatMap) else whole
    if not (isinstance(inner, typed.VariableValue) and inner.variable.is_hidden):
        pieces = build.expect(clause.scope, what, PIECES)
        return [clause.perform(Operation(reveal_pieces), pieces, *audience)]
    slot = typed.SlotOf(inner.span, NUMBER, inner.variable, inner.owner)
    shown = clause.perform(Operation(reveal_variable), slot, *audience)
    if isinstance(whole, typed.Map | typed.FlatMap):
        return [For(clause.span, whole.local, whole.items, [shown])]
    return [shown]
