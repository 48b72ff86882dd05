"""The operations that compiled rules perform on pieces, dice and points."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, TypeVar

from . import faults
from .faults import Fault, whole
from .layout import Shape
from .machine import Machine, spend
from .moves import Move, move_record
from .wording import Wording, listing, number_text

T = TypeVar("T")


def _put(machine: Machine, pieces: Sequence[int], target: int) -> None:
    at, zone = machine.at, machine.zones[target]
    for piece in pieces:
        at[piece] = target
    zone += pieces
    if machine.layout.is_hand[target]:
        zone.sort()
    if len(zone) > 200:
        spend(machine, len(pieces) + len(zone) // 50)


def move(machine: Machine, pieces: Sequence[int], target: int, openly: bool) -> None:
    if machine.witness:
        machine.witness.moving(machine, pieces, target, openly)
    zones, at = machine.zones, machine.at
    if len(pieces) < 8:
        for piece in pieces:
            zones[at[piece]].remove(piece)
            zones[target].append(piece)
            at[piece] = target
        if machine.layout.is_hand[target]:
            zones[target].sort()
        return
    moving = dict.fromkeys(pieces)
    for source in {at[piece] for piece in moving}:
        zones[source][:] = [piece for piece in zones[source] if piece not in moving]
    _put(machine, list(moving), target)


def move_all(machine: Machine, source: int, target: int, openly: bool) -> None:
    zone = machine.zones[source]
    pieces = zone[:]
    if machine.witness:
        machine.witness.moving(machine, pieces, target, openly)
    zone.clear()
    _put(machine, pieces, target)


def draw(
    machine: Machine, amount: float, source: int, target: int, openly: bool, may_run_out: bool
) -> Sequence[int]:
    """Take from the top of a pile, or at random from a hand, which has no top."""
    zone = machine.zones[source]
    count = amount if type(amount) is int else whole(amount, "the number of pieces to draw")
    if count > len(zone):
        if not may_run_out:
            where = Wording(machine.layout, machine.layout.names).zone(source)
            hint = (
                "Give that zone 'refill: …' or 'may_run_out: true', or draw only if it has enough."
            )
            raise Fault(
                "empty-pile", f"cannot draw {count} from {where}, which holds {len(zone)}", hint
            )
        count = len(zone)
    if count <= 0:
        return ()
    if machine.layout.is_hand[source]:
        spend(machine, count * len(zone) // 20)
        left, pieces = zone[:], []
        for _ in range(count):
            pieces.append(_chosen(machine, "lot", left, machine.layout.piece_key))
            left.remove(pieces[-1])
        move(machine, pieces, target, openly)
        return pieces
    pieces = zone[: -count - 1 : -1]
    if machine.witness:
        machine.witness.moving(machine, pieces, target, openly, from_top=True)
    del zone[-count:]
    _put(machine, pieces, target)
    return pieces


def refill(machine: Machine, pieces: Sequence[int], target: int) -> None:
    if pieces:
        move(machine, tuple(pieces), target, False)
        shuffle(machine, target)


def shuffle(machine: Machine, zone: int) -> None:
    pieces, layout = machine.zones[zone], machine.layout
    if layout.is_hand[zone]:
        return
    spend(machine, 5 * len(pieces))
    machine.chance.shuffle(pieces, layout.piece_key)
    if machine.witness:
        machine.witness.chance("shuffle", [layout.piece_key(piece) for piece in reversed(pieces)])
        machine.witness.shuffled(machine, zone)


def swap_pieces(machine: Machine, a: int, b: int) -> None:
    zones, at = machine.zones, machine.at
    zone_a, zone_b = at[a], at[b]
    if machine.witness:
        machine.witness.swapping(machine, a, b)
    place_a, place_b = zones[zone_a].index(a), zones[zone_b].index(b)
    zones[zone_a][place_a], zones[zone_b][place_b] = b, a
    at[a], at[b] = zone_b, zone_a
    for zone in (zone_a, zone_b):
        if machine.layout.is_hand[zone]:
            zones[zone].sort()


def swap_zones(machine: Machine, a: int, b: int) -> None:
    if machine.witness:
        machine.witness.swapping_zones(machine, a, b)
    was_a, was_b = machine.zones[a][:], machine.zones[b][:]
    for zone, pieces in ((a, was_b), (b, was_a)):
        machine.zones[zone].clear()
        _put(machine, pieces, zone)


def _chosen(machine: Machine, kind: str, items: Sequence[T], name: Callable[[T], Any]) -> T:
    item = machine.chance.choose(kind, items, name)
    if machine.witness:
        machine.witness.chance(kind, name(item))
    return item


def _itself(face: T) -> T:
    return face


def roll(
    machine: Machine, faces: Sequence[Any], times: float | None, seat: int | None, hidden: bool
) -> Any:
    count = 1 if times is None else whole(times, "the number of dice")
    if count > faults.LIST:
        raise Fault(
            "limit", f"this rolls more than the limit of {faults.LIST:,} dice", "Roll fewer."
        )
    spend(machine, 10 * max(count, 0))
    rolls = tuple([_chosen(machine, "roll", faces, _itself) for _ in range(count)])
    if (witness := machine.witness) and rolls:
        witness.rolled((seat, face) for face in rolls if not hidden)
        what = "in secret" if hidden else witness.public.value(rolls, Shape("word", 1))
        witness.announce(
            f"The roll is {what}" if seat is None else f"{witness.names[seat]} rolls {what}"
        )
    return rolls[0] if times is None else rolls


def lot(machine: Machine, items: Sequence[Any], kind: str) -> Any:
    if not items:
        raise Fault("empty-pile", "there is nothing to draw lots among", "Draw only if there is.")
    layout = machine.layout
    name = layout.piece_key if kind == "piece" else lambda item: layout.meaning(item, Shape(kind))
    item = _chosen(machine, "lot", items, name)
    if witness := machine.witness:
        # Saying which hidden piece was drawn would tell those who know the zone too much.
        hidden = kind == "piece" and layout.zones[machine.at[item]].sees != layout.everyone
        drawn = "a hidden piece" if hidden else witness.public.value(item, Shape(kind))
        witness.announce(f"The lot falls on {drawn}")
    return item


def dummy_chooses(machine: Machine, moves: Sequence[Move]) -> None:
    machine.dummy_move = _chosen(machine, "dummy", moves, lambda move: move_record(move, moves))


def rank(
    machine: Machine,
    seats: Sequence[int],
    keys: Sequence[float] | None,
    measure: str,
    adding: Sequence[int] | None,
    ties: Sequence[int] | None,
    places: float | None,
) -> tuple[int, ...]:
    totals = list(keys or [0] * len(seats))
    rolls = [_chosen(machine, "roll", adding, _itself) for _ in seats] if adding else []
    for index, rolled in enumerate(rolls):
        totals[index] += rolled
    if witness := machine.witness:
        if rolls:
            witness.rolled(zip(seats, rolls, strict=True))
        for index, seat in enumerate(seats):
            sum_of = [f"rolls {rolls[index]}"] if rolls else []
            sum_of += (
                [f"{'' if rolls else 'has '}{measure} {number_text(keys[index])}"] if keys else []
            )
            total = f" = {number_text(totals[index])}" if rolls and keys else ""
            if sum_of:
                witness.announce(f"{witness.names[seat]} {' + '.join(sum_of)}{total}")
    return tuple(_in_order(machine, seats, totals, ties, len(seats) if places is None else places))


def _in_order(
    machine: Machine,
    seats: Sequence[int],
    totals: Sequence[float],
    die: Sequence[int] | None,
    places: float,
) -> list[int]:
    indexes = sorted(range(len(seats)), key=totals.__getitem__, reverse=True)
    if die is None or len(set(totals)) == len(seats):
        return [seats[index] for index in indexes]
    order: list[int] = []
    for _, group in groupby(indexes, totals.__getitem__):
        level = [seats[index] for index in group]
        if len(level) > 1 and len(order) < places:
            rolls = [_chosen(machine, "roll", die, _itself) for _ in level]
            if witness := machine.witness:
                witness.rolled(zip(level, rolls, strict=True))
                throws = [
                    f"{witness.names[s]} rolls {r}" for s, r in zip(level, rolls, strict=True)
                ]
                witness.announce(f"To break the tie, {listing(throws)}")
            level = _in_order(machine, level, rolls, die, places - len(order))
        order += level
    return order


def score(machine: Machine, points: float, seats: Sequence[int], source: int) -> None:
    for seat in seats:
        machine.slots[machine.layout.tally(seat, source)] += points
        if abs(machine.slots[machine.layout.tally(seat, source)]) > faults.NUMBER:
            raise OverflowError
        if (witness := machine.witness) and points:
            name = machine.layout.sources[source][0].replace("_", " ")
            witness.announce(f"{witness.names[seat]} scores {number_text(points)} for {name}")


def no_legal_move(machine: Machine, seat: int) -> Fault:
    hint = "Add an action with 'last_resort: true', such as passing, or give this step an 'else:'."
    return Fault("dead-end", f"{machine.layout.names[seat]} has no legal move", hint)
