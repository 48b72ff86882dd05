"""Lays out where each piece that a seat has not seen could be, for `dealing` to follow."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..core.machine import Machine
from ..knowledge.known_pieces import Knowledge
from .dealing import NO_PIECE, Demand, Group, Plan
from .hands import Hand

# How many swaps are tried for each place, to even out a deal that had to meet conditions.
_SWAPS = 4


class Planned(NamedTuple):
    plan: Plan
    # The true piece in each gap.
    occupants: list[int]
    # For each hand that has been followed, the place of each of its entries, and the item that
    # stands for the first piece that was learnt of it.
    hands: dict[int, tuple[list[int], int]]


class _Place(NamedTuple):
    zone: int
    back: str
    barred: frozenset[int] = frozenset()
    # The pieces that fit its hints, if it has had any.
    fitting: frozenset[int] | None = None


def plan_deals(
    machine: Machine, knowledge: Knowledge, seat: int, hands: Mapping[int, Hand]
) -> Planned:
    layout, known = machine.layout, knowledge.known
    zones, occupants, places = [], [], list[_Place]()
    followed: dict[int, tuple[list[int], int]] = {}
    items = len(layout.pieces)
    for zone, pieces in enumerate(machine.zones):
        if layout.zones[zone].sees >> seat & 1 or not (pieces or zone in hands):
            continue
        ordered, first = knowledge.in_public_order(zone, pieces, seat), len(places)
        unseen = [piece for piece in ordered if not known[piece] >> seat & 1]
        if hand := hands.get(zone):
            order = sorted(range(len(hand.entries)), key=[e.back for e in hand.entries].__getitem__)
            places += [_Place(zone, *hand.entries[number]) for number in order]
            followed[zone] = [first + order.index(number) for number in range(len(order))], items
            items += len(hand.learnt)
        else:
            hints = map(knowledge.could_be.get, unseen)
            backs = (layout.pieces[piece].back for piece in unseen)
            places += [_Place(zone, b, fitting=h) for b, h in zip(backs, hints, strict=True)]
        if unseen:
            zones.append((zone, [p if known[p] >> seat & 1 else NO_PIECE for p in ordered]))
            occupants += unseen
    groups = _groups(machine, places, occupants, knowledge.maybe[seat])
    demands: list[Demand] = []
    for zone, (entries, first_item) in followed.items():
        groups += _learnt_groups(hands[zone], entries, first_item)
        demands += _demands(machine, hands[zone], entries, first_item, occupants)
    groups.sort(key=lambda group: (len(group.places), group.places, group.items))
    is_narrowed = any(hand.is_narrowed for hand in hands.values()) or any(p.fitting for p in places)
    swaps = _SWAPS * len(places) if is_narrowed else 0
    return Planned(Plan(zones, len(places), groups, (), demands, swaps), occupants, followed)


def _groups(
    machine: Machine, places: list[_Place], occupants: list[int], maybe: Sequence[int]
) -> list[Group]:
    infos, twins = machine.layout.pieces, machine.layout.twins
    alike_places: dict[_Place, list[int]] = {}
    for number, place in enumerate(places):
        alike_places.setdefault(place, []).append(number)
    alike: dict[tuple[bool, ...], list[int]] = {}
    for piece in sorted(occupants):
        back, zones, kind = infos[piece].back, maybe[piece], twins[piece]
        fits = [
            zones >> zone & 1 == 1
            and own == back
            and kind not in barred
            and (fitting is None or piece in fitting)
            for zone, own, barred, fitting in alike_places
        ]
        alike.setdefault(tuple(fits), []).append(piece)
    return [
        Group(
            pieces,
            sorted(
                n for own, ok in zip(alike_places.values(), fits, strict=True) if ok for n in own
            ),
        )
        for fits, pieces in alike.items()
    ]


def _learnt_groups(hand: Hand, places: list[int], first_item: int) -> list[Group]:
    alike: dict[tuple[int, ...], list[int]] = {}
    for item, learnt in enumerate(hand.learnt, first_item):
        alike.setdefault(learnt.entries, []).append(item)
    return [Group(items, sorted(places[n] for n in entries)) for entries, items in alike.items()]


def _demands(
    machine: Machine, hand: Hand, places: list[int], first_item: int, occupants: list[int]
) -> list[Demand]:
    found = []
    for kinds, entries, learnt_before in dict.fromkeys(hand.needs):
        later = list(enumerate(hand.learnt, first_item))[learnt_before:]
        learnt = {item: set(one.entries) for item, one in later if one.kind in kinds}
        if not any(own.issubset(entries) for own in learnt.values()):
            pieces = [piece for piece in sorted(occupants) if machine.layout.twins[piece] in kinds]
            found.append(Demand([*pieces, *learnt], [places[number] for number in entries]))
    return found
