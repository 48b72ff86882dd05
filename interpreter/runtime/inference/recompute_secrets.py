"""Works out afresh, for one new deal, the stored values that a seat cannot know.

If a rule has stored `sum(hand by value)` for a rival, and the new deal gives them other cards,
the sum must change with them. Each Secret has the recipe for that, with the table as it then was.
"""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any, TypeVar, assert_never

from ..core.chance import Chance
from ..core.decisions import replaced
from ..core.faults import Fault
from ..core.layout import Shape
from ..core.machine import Machine
from ..core.moves import Move
from ..core.picks import picked_values
from ..knowledge.choices import pieces_of
from ..knowledge.known_pieces import Knowledge
from ..knowledge.secrets import (
    Branch,
    Chosen,
    Computed,
    Drawn,
    Fact,
    Guess,
    ItemOf,
    Lot,
    Member,
    Past,
    Rolled,
    Secret,
    Secrets,
)

T = TypeVar("T")


class Impossible(Exception):
    """With this deal, the game could not have come to where it is."""


class Rework:
    """Follows the recipes of stored secrets on one new deal.

    Nothing here may rest on what the seat does not know, not even how much chance is used. If
    `lenient`, a value that cannot be worked out is made up, and Impossible is never raised.
    """

    def __init__(
        self,
        machine: Machine,
        secrets: Secrets,
        seat: int,
        stand_ins: Mapping[int, int],
        chance: Chance,
        lenient: bool,
    ) -> None:
        self.machine, self.layout, self.secrets, self.seat = machine, machine.layout, secrets, seat
        self.stand_ins, self.chance, self.lenient = stand_ins, chance, lenient
        self._values: dict[Secret, Any] = {}
        self._tables: dict[int, tuple[list[list[int]], list[int]]] = {}

    def _knows(self, fact: Fact) -> bool:
        return bool(self.secrets.knowers(fact) >> self.seat & 1)

    def _any(self, items: Sequence[T]) -> T:
        if not items:
            raise Impossible
        return items[self.chance.below(len(items))]

    def value(self, secret: Secret) -> Any:
        if secret not in self._values:
            try:
                self._values[secret] = self._value(secret)
            except (Impossible, Fault):
                if not self.lenient:
                    raise Impossible from None
                self._values[secret] = self._made_up(secret)
        return self._values[secret]

    def check(self, secret: Secret) -> None:
        """Of a value that the seat knows, though not all that it came from."""
        try:
            if not self.lenient and self._by_recipe(secret) != secret.value:
                raise Impossible
        except Fault:
            raise Impossible from None

    def _given(self, value: Any, secret: Secret | None) -> Any:
        return self.value(secret) if secret else value

    def _value(self, secret: Secret) -> Any:
        if not self._knows(secret):
            return self._by_recipe(secret)
        found = {piece: self._followed(Member(secret, piece)) for piece in secret.pieces}
        if None in found.values() and not self._was_opened(secret):
            return self._by_recipe(secret)
        return self._completed(secret, found)

    def _was_opened(self, secret: Secret) -> bool:
        """What was shown of it since would not come out of its recipe."""
        opened = self.secrets.opened.get(secret.number, 0) >> self.seat & 1
        return bool(opened) or isinstance(secret.recipe, Guess)

    def _followed(self, fact: Fact) -> int | None:
        """The piece, or the one dealt to its place, unless the seat has lost track of it."""
        assert not isinstance(fact, Secret)
        if self._knows(fact):
            return fact.piece
        if self.secrets.followers(fact) >> self.seat & 1:
            return self.stand_ins.get(fact.piece, fact.piece)
        return None

    def _completed(self, secret: Secret, found: dict[int, int | None]) -> Any:
        """The value, with some piece of the right back for each that was lost track of."""
        if not found:
            return secret.value
        infos, known = self.layout.pieces, [p for p in found if self._knows(Member(secret, p))]
        unknown = [piece for piece in found if piece not in known]
        followed = [found[piece] for piece in unknown if found[piece] is not None]
        for piece in sorted((p for p in unknown if found[p] is None), key=lambda p: infos[p].back):
            used = {*known, *followed}
            alike = [n for n, info in enumerate(infos) if info.back == infos[piece].back]
            member = Member(secret, piece)
            knows_zone = self.secrets.followers(member, in_hand=True) >> self.seat & 1
            if knows_zone and not self.secrets.may_be_named(member):
                alike = [n for n in alike if self.machine.at[n] == self._zone_of(piece)]
            found[piece] = self._any([n for n in alike if n not in used] or alike)
            followed.append(found[piece])
        if unknown and secret.shape.depth == 1 and not self._knows_order(secret):
            return tuple(sorted(found[piece] or 0 for piece in secret.value))
        return replaced(secret.value, secret.shape.depth, found)

    def _knows_order(self, secret: Secret) -> bool:
        return bool(self.secrets.knowers_of_all(secret.order) >> self.seat & 1)

    def _zone_of(self, true_piece: int) -> int:
        return self.machine.at[self.stand_ins.get(true_piece, true_piece)]

    def _made_up(self, secret: Secret) -> Any:
        shape = secret.shape
        if self._knows(secret):
            return self._completed(
                secret, {p: self._followed(Member(secret, p)) for p in secret.pieces}
            )
        if shape.kind == "picks":
            return ()
        return () if shape.depth else {"truth": False, "word": None}.get(shape.kind, 0)

    def _by_recipe(self, secret: Secret) -> Any:
        recipe = secret.recipe
        match recipe:
            case Computed():
                arguments = [self._given(*argument) for argument in recipe.arguments]
                machine = self.machine_at(recipe.past, recipe.variables)
                return recipe.site.function()(machine, *arguments)
            case Chosen():
                return self._chosen(recipe)
            case ItemOf():
                items = self.value(recipe.source)
                if recipe.position >= len(items):
                    raise Impossible
                return items[recipe.position]
            case Lot():
                return self._any(self._given(recipe.items, recipe.source))
            case Drawn():
                return self._drawn(secret, recipe)
            case Rolled():
                if secret.shape.depth:
                    return tuple(self._any(recipe.faces) for _ in secret.value)
                return self._any(recipe.faces)
            case Guess():
                return (
                    self._guess(secret.shape, recipe.choices)
                    if recipe.choices
                    else self._made_up(secret)
                )
            case Branch():
                if self._knows(recipe.condition):
                    return self._given(secret.value, recipe.actual)
                if recipe.formula:
                    return self.value(recipe.formula)
                if recipe.before and self.chance.below(2):
                    return self._given(*recipe.before)
                return self._guess(secret.shape, recipe.choices)
            case _:
                assert_never(recipe)

    def _guess(self, shape: Shape, choices: tuple[Any, ...]) -> Any:
        if not shape.depth:
            return self._any(choices)
        return tuple(choice for choice in choices if self.chance.below(2))

    def _drawn(self, secret: Secret, recipe: Drawn) -> tuple[int, ...]:
        was, now = recipe.past.zones[recipe.zone], self._table(recipe.past)[0][recipe.zone]
        found = {piece: self._followed(Member(secret, piece)) for piece in secret.pieces}
        for piece, stand_in in found.items():
            if stand_in is None and self.layout.is_hand[recipe.zone]:
                found[piece] = self._any([other for other in now if other not in found.values()])
            elif stand_in is None:
                found[piece] = now[was.index(piece)]
        return tuple(found[piece] or 0 for piece in secret.pieces)

    def _chosen(self, recipe: Chosen) -> tuple[Any, ...]:
        """The picks of some move that was legal then, and would have looked the same."""
        machine, move = self.machine_at(recipe.past, recipe.variables), recipe.move
        hidden = move.form.secret and recipe.seat != self.seat
        needed = [
            set() if hidden and shape.kind == "place" else set(map(self._followed, facts.values()))
            for shape, facts in zip(move.form.picks.values(), recipe.pieces, strict=True)
        ]
        look = self._look(move, [list(facts) for facts in recipe.pieces], recipe.past.zones, hidden)
        fitting = []
        for other in recipe.decision.moves(machine, recipe.seat):
            if other.action == move.action:
                values = picked_values(machine, other)
                pieces = pieces_of(other, values)
                holds_them = all(n <= {None, *p} for n, p in zip(needed, pieces, strict=True))
                if holds_them and self._look(other, pieces, machine.zones, hidden) == look:
                    fitting.append(values)
        return self._any(fitting)

    def _look(
        self, move: Move, pieces: list[list[int]], zones: Sequence[Sequence[int]], hidden: bool
    ) -> list[Any]:
        """What the seat saw of a move's picks. With `hidden`, only the pieces."""
        infos = self.layout.pieces
        open_zones = [
            z
            for z, info in zip(zones, self.layout.zones, strict=True)
            if info.sees >> self.seat & 1
        ]
        looks: list[Any] = []
        for (_, shape, value), group in zip(move.chosen(), pieces, strict=True):
            if shape.kind == "piece":
                looks.append(
                    sorted((infos[p].back, any(p in z for z in open_zones)) for p in group)
                )
            elif not hidden:
                looks.append(value)
        return looks

    def machine_at(self, past: Past, variables: Mapping[int, Secret]) -> Machine:
        slots = past.slots[:]
        for slot, secret in variables.items():
            slots[slot] = self.value(secret)
        machine = Machine.with_table(*self._table(past), slots)
        machine.layout, machine.program = self.layout, self.machine.program
        return machine

    def _table(self, past: Past) -> tuple[list[list[int]], list[int]]:
        """The zones as they might have been, if the present is as it has been dealt."""
        if id(past) in self._tables:
            return self._tables[id(past)]
        then = past.knowledge
        zones = [list(then.in_public_order(n, z, self.seat)) for n, z in enumerate(past.zones)]
        loose, unused = self._place_stand_ins(zones, then)
        self._fill(zones, loose, unused, then.maybe[self.seat])
        at = [0] * len(then.known)
        for zone, pieces in enumerate(zones):
            if self.layout.is_hand[zone]:
                pieces.sort()
            for piece in pieces:
                at[piece] = zone
        self._tables[id(past)] = zones, at
        return zones, at

    def _place_stand_ins(
        self, zones: list[list[int]], then: Knowledge
    ) -> tuple[list[tuple[int, int]], list[int]]:
        """For the unknown pieces that the seat has followed. Gives the places and pieces left."""
        now, seat = self.secrets.knowledge, self.seat
        # Each place of an unknown piece, with the pieces of this deal that could have come from it.
        unknown: list[tuple[int, int, list[int]]] = []
        unused = set(range(len(then.known)))
        for zone, pieces in enumerate(zones):
            tracks = [now.follow(piece, then.clock, False) for piece in pieces]
            followed = [
                [self.stand_ins.get(piece, piece)] if followers >> seat & 1 else []
                for piece, (_, followers) in zip(pieces, tracks, strict=True)
            ]
            if self.layout.is_hand[zone]:  # which of its pieces went where is not known
                followed = [sorted(chain(*followed))] * len(pieces)
            for index, (piece, (knowers, _)) in enumerate(zip(pieces, tracks, strict=True)):
                if (knowers | then.known[piece]) >> seat & 1:
                    unused.remove(piece)
                else:
                    unknown.append((zone, index, followed[index]))
        loose, infos = [], self.layout.pieces
        for zone, index, stand_ins in unknown:
            back = infos[zones[zone][index]].back
            stand_in = next((p for p in stand_ins if p in unused and infos[p].back == back), None)
            if stand_in is None:
                loose.append((zone, index))
            else:
                zones[zone][index] = stand_in
                unused.remove(stand_in)
        return loose, sorted(unused)

    def _fill(
        self,
        zones: list[list[int]],
        places: list[tuple[int, int]],
        pool: list[int],
        maybe: list[int],
    ) -> None:
        infos = self.layout.pieces
        if pool:
            self.chance.mix(pool)
        for zone, index in places:
            back = infos[zones[zone][index]].back
            fitting = (
                n for n, p in enumerate(pool) if infos[p].back == back and maybe[p] >> zone & 1
            )
            zones[zone][index] = pool.pop(next(fitting, 0))
