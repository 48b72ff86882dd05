"""The steps that move named pieces, or whole zones."""

from collections.abc import Sequence
from dataclasses import replace

from ..language.expressions import build
from ..language.expressions.check import check, still_in
from ..language.expressions.in_play import zone_of
from ..language.expressions.terms import written_out
from ..language.steps.clause import Clause
from ..language.symbols.library import Key
from ..runtime.core import events
from ..runtime.core.faults import Fault
from ..runtime.core.layout import Role
from ..runtime.core.lists import same_items
from ..runtime.core.machine import Machine, spend
from ..runtime.core.numbers import Number, whole
from ..runtime.core.placing import move_piece, move_pieces, put_pieces
from ..runtime.core.recall import recall_mixing, recall_passing, recall_swapping
from ..source.base.document import listed
from ..typed.expressions import Conditional, Expr, Filter
from ..typed.primitives import Operation
from ..typed.steps import Step
from ..typed.types import NUMBER, PIECE, PIECES, PLAYER, ZONE, Type
from .declare import EXPRESSION, step


def move_under(
    machine: Machine, moving: Sequence[int], target: int, openly: bool, depth: Number
) -> None:
    zone = machine.zones[target]
    move_pieces(machine, moving, target, openly)
    if not moving or machine.layout.is_hand[target]:
        return
    rest = zone[: len(zone) - len(moving)]
    above = min(max(whole(depth, "a depth"), 0), len(rest))
    spend(machine, len(zone))
    if machine.observer:
        machine.observer.notify(machine, events.PutUnder(tuple(moving), target, above))
    if machine.recall:
        recall_mixing(machine, machine.recall, target)
    zone[:] = rest[: len(rest) - above] + list(moving) + rest[len(rest) - above :]


def is_a_hand(clause: Clause, zone: Expr) -> bool:
    return {clause.scope.catalog.zones[str(name)].layout for name in zone.type.choices} == {"hand"}


@step(
    "move",
    "move these pieces to the zone in 'to'.",
    needs="to",
    allows="openly under quiet",
    keys={"under": Key("How many pieces of the pile stay on top of them.", EXPRESSION)},
    sentence=[
        "move {move} to {to}",
        ", under {under} of its {pieces}",
        ", showing everyone{openly}",
    ],
)
def move(clause: Clause) -> list[Step]:
    what, target = clause.any_value("move"), clause.value("to", ZONE)
    source, more = what if what.type.kind == "zone" else None, []
    operation = Operation(move_pieces, works_on=0, takes_each_once=True, is_foreseeable=True)
    if what.type == PIECE:
        operation = Operation(move_piece, lays_one=True, is_foreseeable=True)
    if clause.has("under"):
        operation = Operation(
            move_under, (3,), keeps_secrets=True, works_on=0, takes_each_once=True
        )
        more = [clause.value("under", NUMBER)]
        if is_a_hand(clause, target):
            clause.warn_no_effect("under", "as a hand is always kept sorted")
    if operation.body is not move_piece:
        what = build.expect(clause.scope, what, PIECES)
    moved = clause.perform(operation, what, target, clause.constant(clause.openly), *more)
    # A label cannot say what became of its pieces, where a test decides that.
    sorts = isinstance(written_out(what), Filter) or isinstance(written_out(target), Conditional)
    return clause.moving(replace(moved, always_told=sorts), source, target)


def join_host(machine: Machine, piece: int, target: int) -> None:
    if machine.at[piece] != target:
        move_piece(machine, piece, target, False)


def attach_piece(machine: Machine, piece: int, host: int) -> None:
    layout = machine.layout
    if not layout.zones[machine.at[host]].is_open:
        hint = "Attach it only to a piece in a zone with 'seen_by: all'."
        raise Fault("wrong-zone", "nothing can be attached to a piece that may be hidden", hint)
    above: int | None = host
    while above is not None:
        if above == piece:
            hint = "Leave it, and what is attached to it, out of the choice."
            raise Fault("cycle", "this would attach a piece to itself", hint)
        above = machine.slots[layout.first_host + above]
    machine.slots[layout.first_host + piece] = host
    if machine.observer:
        machine.observer.notify(machine, events.Attached(piece, host))


@step(
    "attach",
    "lay this piece with the one in 'to', which it follows from then on.",
    needs="to",
    allows="quiet",
    sentence=["attach {attach} to {to}"],
)
def attach(clause: Clause) -> list[Step]:
    catalog, steps = clause.scope.catalog, list[Step]()
    catalog.of_each_piece(Role.HOST, clause.span)
    piece, host = (clause.let(clause.value(key, PIECE), steps) for key in ("attach", "to"))
    moved = replace(clause.perform(Operation(join_host), piece, zone_of(catalog, host)), quiet=True)
    attached = clause.perform(Operation(attach_piece), piece, host)
    return steps + clause.moving(moved, None, None, then=attached)


def swap_pieces(machine: Machine, a: int, b: int) -> None:
    zones, at = machine.zones, machine.at
    zone_a, zone_b = at[a], at[b]
    if machine.observer:
        machine.observer.notify(machine, events.PiecesSwapped((a, b)))
    if machine.recall:
        recall_swapping(machine, machine.recall, a, b)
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
    if machine.recall:
        recall_passing(machine, machine.recall, (a, b), (b, a))
    for zone, pieces in ((a, was_b), (b, was_a)):
        machine.zones[zone].clear()
        put_pieces(machine, pieces, zone)


@step(
    "swap",
    "two pieces, or the contents of two zones, change places: [one, other].",
    allows="quiet",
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
    swapped = clause.perform(Operation(body), *(build.expect(clause.scope, s, kind) for s in sides))
    return clause.moving(swapped, None, None)


def pass_zones(machine: Machine, sources: tuple[int, ...], targets: tuple[int, ...]) -> None:
    if not same_items(sources, targets):
        hint = "Pass to 'next(player)' or 'previous(player)', for example."
        raise Fault("wrong-zone", "each player who passes must be passed to once", hint)
    if machine.observer and sources:
        machine.observer.notify(machine, events.ZonesPassed(sources, targets))
    if machine.recall:
        recall_passing(machine, machine.recall, sources, targets)
    contents = [machine.zones[zone][:] for zone in sources]
    for pieces, zone in zip(contents, targets, strict=True):
        machine.zones[zone].clear()
        put_pieces(machine, pieces, zone)


@step(
    "pass",
    "all at once, every player gives all of this zone to the player in 'to'.",
    needs="to",
    allows="quiet",
    sentence=["all at once, each player passes {pass} to {to}"],
)
def pass_(clause: Clause) -> list[Step]:
    steps: list[Step] = []
    scope, span = clause.scope, clause.span

    def own(key: str, kind: Type, player: Expr) -> Expr:
        return replace(clause, scope=scope.bind("player", player)).value(key, kind)

    players = clause.let(still_in(scope, build.players(span)), steps)
    sources = build.mapped(players, lambda player: own("pass", ZONE, player))
    targets = build.mapped(players, lambda player: own("pass", ZONE, own("to", PLAYER, player)))
    if sources.local not in sources.body.free and sources.body.type.kind == "zone":
        hint = "Name a zone that each player has, such as 'hand'."
        scope.fail("wrong-type", "this is the same zone for every player", sources.body.span, hint)
    passed = clause.perform(Operation(pass_zones), sources, targets)
    return steps + clause.moving(passed, sources.body, sources.body)
