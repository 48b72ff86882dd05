"""Watches a game, keeping each viewer's knowledge and log.

A game runs without one until somebody asks for a view; then it is replayed with one.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from .knowledge import Knowledge, Route
from .layout import Layout, Shape, pieces_in
from .machine import Machine
from .moves import Move
from .wording import Wording, capital

_DICE_SHOWN = 24


class Told(NamedTuple):
    """A value in a message, with the pieces and variables that were read to work it out."""

    value: Any
    shape: Shape
    reads: list[int]


class _Choice(NamedTuple):
    """The move being carried out. Its log line names each piece that the action goes on to show."""

    line: int
    seat: int
    move: Move
    seen: dict[int, int]
    unmoved: frozenset[int]


class Witness:
    def __init__(self, layout: Layout, names: Sequence[str], knowledge: Knowledge) -> None:
        self.layout, self.names, self.knowledge = layout, names, knowledge
        # Names every piece, so it is only for what all may know.
        self.public = Wording(layout, names)
        # Each line is worded once for every viewer; an empty one is not for that viewer.
        self.log: list[tuple[str, ...]] = []
        self.outcomes: list[dict[str, Any]] = []
        self.hidden_from: dict[int, int] = {}
        # For a variable's slot and a piece in it, the viewers who have seen which piece that is.
        self.recognised: dict[tuple[int, int], int] = {}
        # For the validator: messages that failed, or that tried to give a secret away.
        self.mishaps: list[Exception] = []
        # The secrets behind each named value; and, for the validator, behind each value on show.
        self.derived: dict[int, set[int]] = {}
        self.suspects: dict[Any, set[int]] = {}
        self.choice: _Choice | None = None
        # The dice that lie on the table: each open roll of the last move that had any.
        self.rolls: tuple[tuple[int | None, Any], ...] = ()
        self._rolls_are_old = False
        self._sealed_moves = 0

    def copy(self) -> "Witness":
        twin = Witness(self.layout, self.names, self.knowledge.copy())
        twin.log, twin.outcomes = self.log[:], self.outcomes[:]
        twin.hidden_from, twin.recognised = dict(self.hidden_from), dict(self.recognised)
        twin.mishaps, twin.derived = self.mishaps[:], dict(self.derived)
        twin.rolls, twin._rolls_are_old = self.rolls, self._rolls_are_old
        twin._sealed_moves = self._sealed_moves
        return twin

    def wording(self, viewer: int, slot: int = -1) -> Wording:
        """With a variable's slot, it also names the pieces that the viewer knows that to hold."""
        known, recognised = self.knowledge.known, self.recognised
        return Wording(
            self.layout,
            self.names,
            lambda p: (known[p] | recognised.get((slot, p), 0)) >> viewer & 1,
        )

    def _recognise(self, machine: Machine) -> None:
        """Losing track of a piece is not forgetting that a variable holds it."""
        for slot, depth in self.layout.piece_variables:
            for piece in pieces_in(machine.slots[slot], depth):
                earlier = self.recognised.get((slot, piece), 0)
                self.recognised[slot, piece] = earlier | self.knowledge.known[piece]

    def announce(self, text: str) -> None:
        self.log.append((text,) * (self.layout.seats + 2))

    def tell(self, sentence: Callable[[int], str]) -> None:
        self.log.append(tuple(map(sentence, range(self.layout.seats + 2))))

    def chance(self, kind: str, outcome: Any) -> None:
        self.outcomes.append({kind: outcome})
        self.knowledge.disclosures += 1

    def rolled(self, rolls: Iterable[tuple[int | None, Any]]) -> None:
        self.rolls = (*(() if self._rolls_are_old else self.rolls), *rolls)[-_DICE_SHOWN:]
        self._rolls_are_old = False

    def sealed(self, seat: int, move: Move) -> None:
        self._sealed_moves += 1
        mask, name = self.layout.mask([seat]), self.names[seat]
        self.tell(
            lambda viewer: (
                f"{name} chooses in secret"
                + (f": {move.worded(self.wording(viewer))}" if mask >> viewer & 1 else "")
            )
        )

    def chose(self, machine: Machine, seat: int, move: Move) -> None:
        self._rolls_are_old = True
        if self._sealed_moves:  # carrying out a move that was chosen in secret shows it
            self._sealed_moves -= 1
            self.knowledge.disclosures += 1
        chooser = self.layout.mask([seat])
        # Knowing what a hand holds is not knowing which of it was picked.
        seen = {
            piece: self.layout.zones[machine.at[piece]].sees | self.knowledge.known[piece] & chooser
            for piece in move.pieces()
        }
        self.log.append(())
        self._word(_Choice(len(self.log) - 1, seat, move, seen, frozenset(seen)))

    def _word(self, choice: _Choice) -> None:
        def sentence(viewer: int) -> str:
            wording = Wording(self.layout, self.names, lambda p: choice.seen[p] >> viewer & 1)
            hide = choice.move.form.secret and viewer not in (choice.seat, self.layout.referee)
            return f"{self.names[choice.seat]}: {choice.move.worded(wording, hide)}"

        self.choice = choice
        self.log[choice.line] = tuple(map(sentence, range(self.layout.seats + 2)))

    def _follow_choice(
        self, pieces: Sequence[int], viewers: Callable[[int], int], moved: bool
    ) -> bool:
        """Show picked pieces in the move's own line. True if that line says all there is to say."""
        choice = self.choice
        if choice is None or not choice.unmoved.issuperset(pieces):
            return False
        seen = choice.seen | {piece: choice.seen[piece] | viewers(piece) for piece in pieces}
        self._word(
            choice._replace(seen=seen, unmoved=choice.unmoved.difference(pieces if moved else ()))
        )
        return choice.move.form.labelled

    def moving(
        self,
        machine: Machine,
        pieces: Sequence[int],
        target: int,
        openly: bool,
        from_top: bool = False,
    ) -> None:
        self._recognise(machine)
        groups = _by_zone(machine, pieces)
        self.knowledge.move(machine, [Route(g, target, from_top) for g in groups.values()], openly)
        if not pieces or self._follow_choice(pieces, self.knowledge.known.__getitem__, moved=True):
            return
        if self.choice:
            self.choice = self.choice._replace(unmoved=self.choice.unmoved.difference(pieces))
        origin = f" from {self.public.zone(machine.at[pieces[0]])}" if len(groups) == 1 else ""
        route = f"{'goes' if len(pieces) == 1 else 'go'}{origin} to {self.public.zone(target)}"
        self.tell(lambda viewer: f"{self.wording(viewer).pieces(pieces)} {route}")

    def swapping_zones(self, machine: Machine, a: int, b: int) -> None:
        self._recognise(machine)
        self.knowledge.swap_zones(machine, a, b)
        self.announce(
            f"The contents of {self.public.value([a, b], Shape('zone', 1))} change places"
        )

    def swapping(self, machine: Machine, a: int, b: int) -> None:
        self._recognise(machine)
        self.knowledge.move(machine, [Route([a], machine.at[b]), Route([b], machine.at[a])], False)
        known = self.knowledge.known
        self._follow_choice([a], known.__getitem__, moved=True)
        self._follow_choice([b], known.__getitem__, moved=True)
        zone_a, zone_b = (self.public.zone(machine.at[piece]) for piece in (a, b))
        self.tell(
            lambda viewer: (
                f"{self.wording(viewer).pieces([a])} from {zone_a} changes places "
                f"with {self.wording(viewer).pieces([b])} from {zone_b}"
            )
        )

    def shuffled(self, machine: Machine, zone: int) -> None:
        self.choice = None
        self._recognise(machine)
        self.knowledge.shuffle(machine, zone)
        self.announce(f"{capital(self.public.zone(zone))} is shuffled")

    def revealing(
        self, machine: Machine, pieces: Sequence[int], seats: Sequence[int] | None
    ) -> None:
        audience = self.layout.mask(seats)
        self.knowledge.show(machine, pieces, audience)
        self._follow_choice(pieces, lambda _: audience, moved=False)
        for zone, group in _by_zone(machine, pieces).items():
            where = self.public.zone(zone)
            self._shown(where, self.public.pieces(group), seats)

    def _shown(self, where: str, what: str, seats: Sequence[int] | None) -> None:
        audience = self.layout.mask(seats)
        line = f"{capital(where)} is shown"
        if seats is not None:
            line += f" to {self.public.value(seats, Shape('player', 1))}"
        self.tell(lambda viewer: f"{line}: {what}" if audience >> viewer & 1 else line)

    def assigned(self, slot: int, value: Any) -> None:
        variable = next(v for v in self.layout.variables if v.slot == slot)
        self.hidden_from[slot] = self.layout.everyone & ~variable.sees
        if variable.shape.kind == "piece":
            # One piece may be the same as before by chance, which nobody can tell.
            kept = pieces_in(value, variable.shape.depth) if variable.shape.depth else []
            seen = self.recognised.items()
            self.recognised = {key: who for key, who in seen if key[0] != slot or key[1] in kept}

    def revealing_variable(self, machine: Machine, slot: int, seats: Sequence[int] | None) -> None:
        self.hidden_from[slot] = self.hidden_from.get(slot, 0) & ~self.layout.mask(seats)
        self.knowledge.disclosures += 1
        variable = next(v for v in self.layout.variables if v.slot == slot)
        owner = "the" if variable.owner is None else f"{self.names[variable.owner]}'s"
        value = self.public.value(machine.slots[slot], variable.shape)
        self._shown(f"{owner} {variable.name.replace('_', ' ')}", value, seats)

    def hides(self, read: int, viewer: int) -> bool:
        """`read` is a piece, or the complement (~) of a hidden variable's slot."""
        if read < 0:
            return bool(self.hidden_from.get(~read, 0) >> viewer & 1)
        return not self.knowledge.known[read] >> viewer & 1

    def secrets_among(self, reads: Iterable[int]) -> set[int]:
        return {read for read in reads if self.hides(read, self.layout.spectator)}

    def say(self, parts: Sequence[str | Told], seats: Sequence[int] | None, openly: bool) -> bool:
        """Log a message, leaving out what a listener may not know. True if anything was."""
        audience, withheld = self.layout.mask(seats), set()
        self.knowledge.disclosures += openly

        def words(part: str | Told, viewer: int) -> str:
            if isinstance(part, str):
                return part
            named = pieces_in(part.value, part.shape.depth) if part.shape.kind == "piece" else []
            if not openly and any(self.hides(read, viewer) for read in (*part.reads, *named)):
                withheld.add(viewer)
                return "(hidden)"
            return self.public.value(part.value, part.shape)

        self.tell(lambda v: "".join(words(part, v) for part in parts) if audience >> v & 1 else "")
        return bool(withheld)


def _by_zone(machine: Machine, pieces: Sequence[int]) -> dict[int, list[int]]:
    groups: dict[int, list[int]] = {}
    for piece in dict.fromkeys(pieces):
        groups.setdefault(machine.at[piece], []).append(piece)
    return groups
