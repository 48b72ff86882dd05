"""Makes a state that one seat cannot tell from the true one."""

from collections.abc import Iterator
from functools import cached_property
from operator import or_
from typing import Any, NamedTuple

from ..core.chance import Chance, QuickChance
from ..core.decisions import with_pieces
from ..core.faults import Fault
from ..core.layout import Shape
from ..core.machine import Frame, Machine, Sealed
from ..core.picks import Place, places
from ..knowledge.blind_picks import blind_order, look_of_moves, unknown_pieces
from ..knowledge.known_pieces import Knowledge
from ..knowledge.log import Log
from ..knowledge.observer import Observer
from ..knowledge.secrets import Branch, Computed, Fact, Guess, Member, Rolled, Secret, sources_of
from ..knowledge.tracing import Audiences, audiences, flattened
from .deal_plan import plan_deals
from .dealing import ATTEMPTS, Plan, Roll, choose_again, deal, deal_until_playable, pieces_among
from .deductions import Deductions, deduce
from .past_tables import fits_the_evidence
from .recompute_secrets import Impossible, Rework

# After this many deals that could not have led here, a stored value may be made up.
_STRICT_ATTEMPTS = 200
# After this many, a deal is given though it does not fit all the evidence.
_PLAIN_ATTEMPTS = 1_000
_SLOTS = -1


class _Stored(NamedTuple):
    """Where a value lies: in the slots, or in one of the frames with its secret beside it."""

    frame: int
    position: int
    secret_position: int


class _Outline(NamedTuple):
    """All that a resampled game keeps of a secret."""

    shape: Shape
    recipe: Guess | Rolled
    audiences: Audiences


class Resampler:
    """Works out once what is uncertain, so that each new deal is cheap.

    Its choices rest only on what the seat knows, so states that look alike give the same deals.
    It serves only until the game's next move.
    """

    plan: Plan

    def __init__(self, machine: Machine, observer: Observer, seat: int, infers: bool) -> None:
        """A search for leaks must not infer, or it would take what has leaked as known."""
        self.seat, self.secrets, self._observer = seat, observer.secrets, observer
        stretches = observer.trail.stretches(machine) if infers else []
        self._plan(machine, deductions := deduce(machine.program, stretches, seat))
        self.tests = deductions.tests
        # A hint stays with its place, whichever piece is dealt there.
        self._hints = {
            places(machine, [piece])[0]: fitting
            for piece, fitting in observer.knowledge.could_be.items()
        }
        self._stored = stored = dict(_stored_secrets(machine, observer))
        self.unknown = {where: s for where, s in stored.items() if self.is_unknown(s)}
        known = [secret for secret in stored.values() if not self.is_unknown(secret)]
        known += [secret for secret, audience in observer.told if audience >> seat & 1]
        self.clues = [secret for secret in dict.fromkeys(known) if self._is_a_clue(secret)]
        self.frames = [list(frame) for frame in (*machine.stack, machine.frame)]
        for where in stored:
            if where.frame != _SLOTS:
                self.frames[where.frame][where.secret_position] = None
        self.bare_frames = [tuple(frame) for frame in self.frames]
        picks_blind = machine.actor == seat and unknown_pieces(machine, observer.knowledge)
        self._blind_moves = look_of_moves(machine, observer.knowledge) if picks_blind else None
        sealed = [entry.seat for entry in machine.sealed]
        if rolls := _rolls_among(self.unknown):
            self.plan = self.plan._replace(rolls=rolls)
        # Whether the pieces, those dice and the others' sealed moves are all that there is to draw.
        self.is_plain = not (
            len(rolls) < len(self.unknown)
            or self._blind_moves
            or seat in sealed
            or (self.clues and (sealed or rolls))
            or any(one.doubtful for record in self._deductions.records for one in record.evidence)
        )

    def is_all_in_view(self, machine: Machine) -> bool:
        """Whether the seat knows no more of the hidden things than the table shows it now."""
        zones, known = machine.layout.zones, self._observer.knowledge.known
        peeked = (
            (known[p] & ~zones[zone].sees) >> self.seat & 1 for p, zone in enumerate(machine.at)
        )
        has_more = self._hints or self._deductions.hands or self._deductions.records or any(peeked)
        return self.is_plain and not has_more

    def _plan(self, machine: Machine, deductions: Deductions) -> None:
        """Deductions are dropped where they would clash with hints, or leave no deal."""
        knowledge, self._deductions = self._observer.knowledge, deductions
        self.plan, self.occupants, self._hands = plan_deals(
            machine, knowledge, self.seat, deductions.hands
        )
        is_hinted = any(machine.at[piece] in deductions.hands for piece in knowledge.could_be)
        if is_hinted or (deductions.hands and not self._has_a_deal(machine)):
            self._plan(machine, Deductions())

    def _has_a_deal(self, machine: Machine) -> bool:
        spare = Machine.with_table([[] for _ in machine.zones], machine.at[:], [])
        spare.layout, plan = machine.layout, self.plan._replace(swaps=0)
        if deal(spare, plan, QuickChance(0)) is None:
            return False
        attempts = (deal(spare, self.plan, QuickChance(seed)) for seed in range(3))
        return not plan.demands or any(dealt is not None for dealt in attempts)

    @cached_property
    def start(self) -> "ResampledStart":
        return ResampledStart(self._observer, self.seat, self._stored, self._hints)

    def is_unknown(self, secret: Secret) -> bool:
        facts: list[Fact] = [secret, *(Member(secret, piece) for piece in secret.pieces)]
        return not self.secrets.knowers_of_all(facts) >> self.seat & 1

    def _is_a_clue(self, secret: Secret) -> bool:
        """Whether a value that the seat knows came from a lot, roll or pick which it does not.

        Its own role is one, where that was dealt by a secret lot.
        """
        recipe = secret.recipe
        if isinstance(recipe, Branch) and recipe.formula and self.is_unknown(recipe.condition):
            recipe = recipe.formula.recipe
        if not isinstance(recipe, Computed) or secret.shape.kind == "piece":
            return False
        sources = [s for s in sources_of(recipe) if s and s.shape.kind != "piece"]
        return any(map(self.is_unknown, sources))

    def rework(self, machine: Machine, chance: Chance) -> Rework:
        """Deal a copy of the machine again."""
        while (dealt := deal(machine, self.plan, chance)) is None:
            pass
        return self._rework_of(machine, dealt, chance, False)

    def _rework_of(
        self, machine: Machine, dealt: list[int], chance: Chance, lenient: bool
    ) -> Rework:
        stand_ins = dict(zip(self.occupants, pieces_among(machine, dealt), strict=True))
        return Rework(machine, self.secrets, self.seat, stand_ins, chance, lenient)

    def deal(self, machine: Machine, chance: Chance) -> None:
        """Deal a copy of the machine again, until the game could have come to that."""
        *stack, machine.frame = self.bare_frames
        machine.stack = tuple(stack)
        for slot in machine.layout.measure_slots:
            machine.slots[slot] = machine.program.slots[slot]
        until_playable = self._deal_until_playable if self.is_plain else self._rework_until_playable
        if not until_playable(machine, chance):
            message = "no other deal of the hidden pieces lets the player to move do so"
            raise Fault("dead-end", message, "Give that player an action with 'last_resort: true'.")

    def _deal_until_playable(self, machine: Machine, chance: Chance) -> bool:
        for _ in range(_PLAIN_ATTEMPTS):
            if (dealt := deal_until_playable(machine, self.plan, self.seat, chance)) is None:
                return False
            if self._fits_the_evidence(dealt, self._rework_of(machine, dealt, chance, False)):
                break
        return True

    def _rework_until_playable(self, machine: Machine, chance: Chance) -> bool:
        slots, sealed, legal = machine.slots, machine.sealed, machine.legal
        for attempt in range(ATTEMPTS):
            machine.slots, machine.sealed, machine.legal = slots[:], sealed, legal
            if (dealt := deal(machine, self.plan, chance)) is None:
                continue
            rework = self._rework_of(machine, dealt, chance, attempt >= _STRICT_ATTEMPTS)
            try:
                *stack, machine.frame = self._store(machine, rework)
                machine.stack = tuple(stack)
                self._follow_sealed_moves(machine, rework)
                if self._blind_moves:
                    self._offer_again(machine, rework)
                if not (rework.lenient or self._fits_the_evidence(dealt, rework)):
                    continue
            except Impossible:
                continue
            if choose_again(machine, self.seat, chance):
                return True
        return False

    def _fits_the_evidence(self, dealt: list[int], rework: Rework) -> bool:
        if not self._deductions.records:
            return True
        pieces = len(rework.layout.pieces)
        entries = {
            zone: [dealt[n] if dealt[n] < pieces else ~(dealt[n] - first_item) for n in numbers]
            for zone, (numbers, first_item) in self._hands.items()
        }
        return fits_the_evidence(self._deductions, entries, rework)

    def _store(self, machine: Machine, rework: Rework) -> list[Frame]:
        for clue in self.clues:
            rework.check(clue)
        frames = [frame[:] for frame in self.frames]
        for where, secret in self.unknown.items():
            values = machine.slots if where.frame == _SLOTS else frames[where.frame]
            values[where.position] = rework.value(secret)
        return [tuple(frame) for frame in frames]

    def _follow_sealed_moves(self, machine: Machine, rework: Rework) -> None:
        """A piece that the seat picks unseen becomes the one that is dealt to its place."""
        stand_ins = rework.stand_ins
        machine.sealed = tuple(
            Sealed(
                seat,
                move.form.move(with_pieces(move, move[1:], stand_ins, ("piece",)), move.details),
                with_pieces(move, values, stand_ins, ("piece", "place")),
            )
            for seat, move, values in machine.sealed
        )

    def _offer_again(self, machine: Machine, rework: Rework) -> None:
        """The rules must offer the seat, from this deal, blind picks that look the same."""
        if rework.lenient:
            moves = [
                move.form.move(with_pieces(move, move[1:], rework.stand_ins, ("piece",)))
                for move in machine.legal
            ]
            moves.sort(key=blind_order)
            machine.legal = tuple(moves)
            return
        try:
            machine.legal = machine.decision.moves(machine, self.seat)
        except Fault:
            raise Impossible from None
        if look_of_moves(machine, self.secrets.knowledge) != self._blind_moves:
            raise Impossible


def _rolls_among(unknown: dict[_Stored, Secret]) -> list[Roll]:
    """A roll that lies in two variables is listed for one, as both must get the same."""
    rolls = {
        secret: Roll(
            where.position, secret.recipe.faces, len(secret.value) if secret.shape.depth else None
        )
        for where, secret in unknown.items()
        if where.frame == _SLOTS and isinstance(secret.recipe, Rolled)
    }
    return list(rolls.values())


def _stored_secrets(machine: Machine, observer: Observer) -> Iterator[tuple[_Stored, Secret]]:
    for slot, secret in sorted(observer.secrets.of_variable.items()):
        yield _Stored(_SLOTS, slot, 0), secret
    for index, frame in enumerate((*machine.stack, machine.frame)):
        for position, secret_position in machine.program.frames[frame[0]].secrets:
            if frame[secret_position]:
                yield _Stored(index, position, secret_position), frame[secret_position]


class ResampledStart:
    """What a resampled game's observer starts from: other seats know only what a spectator does."""

    def __init__(
        self,
        observer: Observer,
        seat: int,
        stored: dict[_Stored, Secret],
        hints: dict[Place, frozenset[int]],
    ) -> None:
        self.seat, self.layout = seat, observer.layout
        self.hints = dict(sorted(hints.items()))
        layout, old = observer.layout, observer.knowledge
        maybe = [old.maybe[self._viewer(viewer)][:] for viewer in range(layout.referee)]
        knowledge = Knowledge(layout, list(map(self._mask, old.known)), maybe)
        self.observer = observer.without_history(knowledge)
        self._true_log: Log | None = observer.history.copy()
        for slot, mask in observer.variables.hidden_from.items():
            sees = layout.variable_at[slot].sees | self._mask(~mask)
            self.observer.variables.hidden_from[slot] = layout.everyone & ~sees
        self.outlines = {where: self._outline(observer, where, s) for where, s in stored.items()}

    def _redact_log(self) -> None:
        """Most resampled games are never read, so this waits until one is."""
        if self._true_log:
            viewers = [self._viewer(viewer) for viewer in range(self.layout.referee + 1)]
            lines = [tuple([line[viewer] for viewer in viewers]) for line in self._true_log.lines()]
            self.observer.history.begin_with(lines)
            self._true_log = None

    def __getstate__(self) -> dict[str, Any]:
        self._redact_log()
        return vars(self)

    def _viewer(self, viewer: int) -> int:
        return self.seat if viewer in (self.seat, self.layout.referee) else self.layout.spectator

    def _mask(self, mask: int) -> int:
        is_public = mask >> self.layout.spectator & 1
        return self.layout.everyone if is_public else mask & 1 << self.seat

    def _outline(self, observer: Observer, where: _Stored, secret: Secret) -> _Outline:
        audience, of_pieces = audiences(observer.secrets, secret)
        recipe: Any = secret.recipe if isinstance(secret.recipe, Rolled) else Guess(())
        audience = self._mask(audience)
        if where.frame == _SLOTS:
            variable = self.layout.variable_at[where.position]
            if variable.sees != self.layout.everyone:
                audience |= variable.sees
            recipe = recipe if isinstance(recipe, Rolled) else Guess(variable.possible)
        own = {piece: self._mask(mask) for piece, mask in of_pieces.items() if self._mask(mask)}
        return _Outline(secret.shape, recipe, Audiences(audience, own))

    def observe(self, machine: Machine) -> Observer:
        """An observer for this deal. The machine's frames get their secrets."""
        self._redact_log()
        observer = self.observer.copy()
        knowledge, where_now = observer.knowledge, [1 << zone for zone in machine.at]
        for piece, zone in enumerate(machine.at):
            knowledge.known[piece] |= self.layout.zones[zone].sees
        knowledge.maybe = [list(map(or_, maybe, where_now)) for maybe in knowledge.maybe]
        for (zone, index), fitting in self.hints.items():
            knowledge.could_be[machine.zones[zone][index]] = fitting
        frames = [list(frame) for frame in (*machine.stack, machine.frame)]
        for where, (shape, recipe, known) in self.outlines.items():
            values = machine.slots if where.frame == _SLOTS else frames[where.frame]
            secret = flattened(observer.secrets, values[where.position], shape, recipe, known)
            if where.frame == _SLOTS:
                observer.secrets.of_variable[where.position] = secret
            else:
                values[where.secret_position] = secret
        machine.stack, machine.frame = tuple(map(tuple, frames[:-1])), tuple(frames[-1])
        return observer
