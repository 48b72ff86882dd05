"""Watches a game: takes its events, says who may see each, and keeps the secrets of its values.

A game runs without an observer until somebody asks for a view; then it is replayed with one.
The lowered rules call the methods that take the machine first.
"""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple, Protocol, assert_never

from ..core import events
from ..core.faults import Fault
from ..core.layout import Layout, Role, Shape, pieces_in
from ..core.machine import Machine, Site
from ..core.moves import Move
from ..core.picks import picked_values
from ..core.wording import Wording
from .choices import Choices
from .evidence_log import Trail
from .findings import Findings
from .known_pieces import Knowledge
from .log import Line, Log, Narrator
from .messages import Messages, SiteCall
from .movements import Movements
from .secrets import Drawn, Guess, ItemOf, Lot, Member, Picked, Rolled, Secret, Secrets, Sighting
from .step_trace import Marker, StepTrace
from .tracing import secret_of, snapshot
from .variables import Variables

_DICE_SHOWN, _TOLD_KEPT = 24, 8


class _Step(NamedTuple):
    """The step that is running, with the secrets of its arguments."""

    span: Any
    has_result: bool
    arguments: Sequence[Secret | None]
    quiet: bool = False
    always_told: bool = False


class Follower(Protocol):
    """Is called when the table is whole, and not halfway through a step."""

    def after_step(self, machine: Machine) -> None: ...

    def after_action(self, machine: Machine) -> None: ...


class Observer:
    """Keeps the log and each seat's knowledge, as the rules tell it what they do."""

    def __init__(self, layout: Layout, names: Sequence[str], knowledge: Knowledge) -> None:
        self.layout, self.names, self.knowledge = layout, names, knowledge
        # Names every piece, so it is only for what all may know.
        self.public = Wording(layout, names)
        self.secrets = Secrets(knowledge)
        self.variables = Variables(self.secrets)
        self.findings = Findings()
        self.history = Log(Narrator(layout, names))
        self.trail = Trail(self.variables, self.history)
        # The latest secrets that the rules gave away on purpose, each with who was told.
        self.told: tuple[tuple[Secret, int], ...] = ()
        self.outcomes: list[dict[str, Any]] = []
        # The dice that lie on the table: each open roll of the last move that had any.
        self.rolls: tuple[tuple[int | None, Any], ...] = ()
        self._rolls_are_old = False
        self._messages = Messages(self.secrets)
        self._choices = Choices(self.secrets, self.history)
        self._step = _Step(None, False, ())
        self._result: Secret | None = None
        # By its slot: the value that an open variable had in the last view, and its entry there.
        self.open_variables: dict[int, tuple[Any, dict[str, Any]]] = {}
        # Of a table that cannot change: each value that a view has worked out, and who may know it.
        self.worked_out: dict[Hashable, tuple[Any, int]] | None = None
        # A copy has neither, as what happens to it has not happened to the game.
        self.follower: Follower | None = None
        self.step_trace: StepTrace | None = None

    def copy(self) -> "Observer":
        twin = Observer(self.layout, self.names, self.knowledge.copy())
        twin.secrets = self.secrets.copy(twin.knowledge)
        twin.variables = self.variables.copy(twin.secrets)
        twin.history, twin.outcomes = self.history.copy(), self.outcomes[:]
        twin.trail, twin.told = self.trail.copy(twin.variables, twin.history), self.told
        twin.rolls, twin._rolls_are_old = self.rolls, self._rolls_are_old
        twin._messages = Messages(twin.secrets)
        twin._choices = self._choices.copy(twin.secrets, twin.history)
        return twin

    def without_history(self, knowledge: Knowledge) -> "Observer":
        """One that knows only this of the past, and the dice on the table."""
        fresh = Observer(self.layout, self.names, knowledge)
        fresh.rolls, fresh._rolls_are_old = self.rolls, self._rolls_are_old
        return fresh

    def for_views(self) -> "Observer":
        """A cheap copy that can give views as they are now, without their log."""
        still = self.without_history(self.knowledge.copy())
        still.secrets = self.secrets.copy(still.knowledge)
        still.variables = self.variables.copy(still.secrets)
        still.open_variables, still.worked_out = self.open_variables, {}
        return still

    @property
    def log(self) -> list[Line]:
        return self.history.lines()

    def wording(self, viewer: int) -> Wording:
        known, knowers = self.knowledge.known, self.secrets.knowers_of_variable
        return Wording(
            self.layout,
            self.names,
            lambda piece: known[piece] >> viewer & 1,
            knows_variable=lambda slot: knowers(slot) >> viewer & 1,
        )

    def _record(self, event: events.Event) -> None:
        self.history.events.append(event)
        if not isinstance(event, events.Said) or event.audience == self.layout.everyone:
            self._steps_show()

    def _steps_show(self) -> None:
        """All can now tell which steps are running."""
        self.variables.branches.clear()
        if self.step_trace:
            self.step_trace.something_showed()

    def _record_step(self, event: events.Event) -> None:
        if self._step.quiet:
            self._steps_show()
        else:
            self._record(event)

    def notify(self, machine: Machine, event: events.Event) -> None:
        if isinstance(event, events.Moved):  # by far the commonest
            self._moved(machine, event)
            return
        layout, movements = self.layout, Movements(machine, self.secrets)
        match event:
            case events.PiecesSwapped():
                sources = tuple(machine.at[piece] for piece in event.pieces)
                self._suspect(machine, event.pieces, self._step.arguments, 0)
                movements.swap_pieces(event.pieces, self._step.arguments)
                self._choices.follow(event.pieces)
                for piece, source, target in zip(event.pieces, sources, sources[::-1], strict=True):
                    self.trail.note_moves([piece], [source], target)
                self._record_step(event._replace(sources=sources, seen=self._seen(event.pieces)))
            case events.ZonesSwapped():
                self.trail.note_mixing(event.zones)
                movements.pass_zones(dict(zip(event.zones, event.zones[::-1], strict=True)))
                self._record_step(event)
            case events.ZonesPassed():
                self.trail.note_mixing(event.sources)
                movements.pass_zones(dict(zip(event.sources, event.targets, strict=True)))
                self._record_step(event)
            case events.PutUnder():
                audience = self.secrets.knowers(self._step.arguments[-1])
                movements.put_under(event.zone, audience)
                self._record_step(event._replace(audience=audience))
            case events.Shuffled():
                self._choices.current = None
                self.trail.before_shuffle(machine, event.zone)
                self.knowledge.shuffle(machine, event.zone)
                self._record_step(event)
                self.trail.after_shuffle(machine)
            case events.Turned():
                self._turned(machine, event)
            case events.Attached():
                self._record_step(event)
            case events.Arrived():
                self._arrived(event.pieces)
            case events.Cleared():
                self.secrets.of_variable.pop(event.slot, None)
            case events.PositionNoted():
                self.variables.hide_if_any_is(event.slot, layout.open_slots)
            case events.Triggered():
                self._triggered(machine, event)
            case events.Hinted():
                self.show(machine, self._step.span, self._step.arguments[1])
                for hint in movements.hint(event):
                    self._record(hint)
            case events.Revealed():
                self._suspect(
                    machine, event.pieces, self._step.arguments[:1], layout.mask(event.seats)
                )
                for part in movements.reveal(event, self._step.arguments[0]):
                    self._record(part)
                self._choices.follow(())
            case events.VariableRevealed():
                self.variables.reveal(event.slot, layout.mask(event.seats))
                self._record(event._replace(audience=layout.mask(event.seats)))
            case events.Rolled():
                self._rolled(event)
            case events.LotDrawn():
                self._lot_drawn(machine, event)
            case events.Ranked():
                self._lay_dice(list(zip(event.seats, event.rolls, strict=False)))
                self._record(event._replace(audience=self.secrets.knowers(self._step.arguments[1])))
            case events.TieRolled():
                self._lay_dice(list(zip(event.seats, event.rolls, strict=False)))
                self._record(event)
            case events.Scored() | events.Said() | events.Chose() | events.Offered():
                self._record(event)
            case events.ChanceDrawn():
                self.outcomes.append({event.kind: event.outcome})
                self.knowledge.disclosures += 1
            case _:
                assert_never(event)

    def _seen(self, pieces: Sequence[int]) -> events.Seen:
        return tuple((piece, self.knowledge.known[piece]) for piece in pieces)

    def _suspect(
        self,
        machine: Machine,
        pieces: Sequence[int],
        secrets: Sequence[Secret | None],
        audience: int,
    ) -> None:
        """Those who are not shown the pieces still see how many there are, and where they lie."""
        everyone, known = self.layout.everyone, self.knowledge.known
        if audience == everyone or all(known[piece] | audience == everyone for piece in pieces):
            return
        for position, secret in enumerate(secrets):
            if secret and not self.secrets.all_can_follow(secret, secret.pieces):
                past = snapshot(machine, self.secrets)
                self.findings.handled[self._step.span, position] = self.secrets.fixed(secret), past

    def _moved(self, machine: Machine, event: events.Moved) -> None:
        """The first argument of a draw is how many, and that of a move is which."""
        pieces, step, secrets = event.pieces, self._step, self.secrets
        drawn = event.from_top or event.at_random
        amount, which = (step.arguments[0], None) if drawn else (None, step.arguments[0])
        past = snapshot(machine, secrets) if drawn and step.has_result else None
        sources = tuple(machine.at[piece] for piece in pieces)
        self._suspect(
            machine,
            pieces,
            [which],
            self.layout.everyone if event.openly else self.layout.zones[event.target].sees,
        )
        is_plain = secrets.knowers(which) == self.layout.everyone
        Movements(machine, secrets).move(event, which)
        self.trail.note_moves(pieces, sources, event.target)
        if past:
            identity = {p: (Sighting(p, self.knowledge.clock, True),) for p in pieces}
            recipe = Drawn(sources[0], past)
            self._result = secrets.new(pieces, Shape("piece", 1), recipe, (), identity=identity)
        seen = self._seen(pieces)
        if self._choices.current and self._choices.current.stale.intersection(pieces):
            self.findings.clashes.add(step.span)
        implied = not step.always_told and self._choices.implies(
            which if is_plain else None, pieces
        )
        self._choices.follow(pieces)
        counted_by = secrets.knowers(amount)
        self._record_step(
            event._replace(sources=sources, seen=seen, count_audience=counted_by, implied=implied)
        )

    def _show_to_all(self, machine: Machine, pieces: Sequence[int]) -> list[events.Revealed]:
        """Those of them that somebody does not know yet, zone by zone."""
        news = tuple(p for p in pieces if self.knowledge.known[p] != self.layout.everyone)
        secret = self._step.arguments[0] if news else None
        return list(Movements(machine, self.secrets).reveal(events.Revealed(news, None), secret))

    def _triggered(self, machine: Machine, event: events.Triggered) -> None:
        """To say so would tell that its condition holds, which may be a secret."""
        was_hidden = self._show_to_all(machine, [event.piece])
        if was_hidden or self.secrets.knowers(self._step.arguments[1]) == self.layout.everyone:
            self._record(event._replace(holder=self.layout.zones[machine.at[event.piece]].owner))

    def _turned(self, machine: Machine, event: events.Turned) -> None:
        if event.face_up:
            for shown in self._show_to_all(machine, event.pieces):
                self._record_step(events.Turned(shown.pieces, True, shown.zone))
            self._choices.follow(())
            return
        for zone in dict.fromkeys(machine.at[piece] for piece in event.pieces):
            here = tuple(piece for piece in event.pieces if machine.at[piece] == zone)
            self._record_step(events.Turned(here, False, zone))

    def _arrived(self, pieces: tuple[int, ...]) -> None:
        facts = [Sighting(piece, self.knowledge.clock, True) for piece in pieces]
        self._result = self.secrets.new(
            pieces,
            Shape("piece", 1),
            Guess((pieces,)),
            (),
            identity={fact.piece: (fact,) for fact in facts},
            order=tuple(facts) if len(facts) > 1 else (),
        )

    def _lay_dice(self, rolls: list[tuple[int | None, Any]]) -> None:
        if rolls:
            self.rolls = (*(() if self._rolls_are_old else self.rolls), *rolls)[-_DICE_SHOWN:]
            self._rolls_are_old = False

    def _rolled(self, event: events.Rolled) -> None:
        several = isinstance(event.result, tuple)
        faces = event.result if several else (event.result,)
        if event.secret:
            shape = Shape("word", int(several))
            self._result = self.secrets.new(event.result, shape, Rolled(event.die), None)
            if faces and self._rolls_are_old:
                self.rolls, self._rolls_are_old = (), False
        elif not event.of_pieces:
            self._lay_dice([(event.seat, face) for face in faces])
        self._record(event._replace(audience=self.layout.mask(() if event.secret else None)))

    def _lot_drawn(self, machine: Machine, event: events.LotDrawn) -> None:
        layout, source = self.layout, self._step.arguments[0]
        # Saying which hidden piece was drawn would tell those who know the zone too much.
        unseen = event.kind == "piece" and any(
            layout.zones[machine.at[piece]].sees != layout.everyone for piece in event.items
        )
        shape = Shape(event.kind)
        if event.secret or unseen:
            identity = (
                {event.item: (Picked(event.item, self.knowledge.clock, 0),)} if unseen else {}
            )
            recipe = Lot(event.items, source)
            self._result = self.secrets.new(event.item, shape, recipe, None, identity=identity)
        else:
            self._result = self.secrets.new(event.item, shape, Guess((event.item,)), ())
        self._record(event._replace(audience=self.secrets.knowers(self._result)))

    def secret_of(self, machine: Machine, site: Site, *arguments: Any) -> Secret | None:
        return self.trail.noted(secret_of(machine, self.secrets, site, arguments, False))

    def secret_of_argument(self, machine: Machine, site: Site, *arguments: Any) -> Secret | None:
        return self.trail.noted(secret_of(machine, self.secrets, site, arguments, True))

    def note_telling(self, machine: Machine) -> None:
        self.trail.note_telling()

    def _note_told(self, secrets: Sequence[Secret], audience: int) -> None:
        if secrets:
            self.told = (*self.told, *((secret, audience) for secret in secrets))[-_TOLD_KEPT:]
            self.trail.note_telling()

    def secret_of_item(
        self, machine: Machine, items: Secret | None, previous: Secret | None, item: Any
    ) -> Secret | None:
        """For a loop's next item, given the secret of the one before."""
        if items is None:
            return None
        recipe = previous.recipe if previous else None
        position = recipe.position + 1 if isinstance(recipe, ItemOf) else 0
        shape = Shape(items.shape.kind, items.shape.depth - 1)
        pieces = pieces_in(item, shape.depth) if shape.kind == "piece" else []
        identity = {piece: (Member(items, piece),) for piece in pieces}
        reads, order = (items, *items.order), items.order
        return self.secrets.new(
            item, shape, ItemOf(items, position), reads, identity=identity, order=order
        )

    def disclose(self, machine: Machine, secret: Secret | None) -> None:
        """The rules give this value away on purpose."""
        if secret and self.secrets.knowers(secret) != self.layout.everyone:
            self._note_told([secret], self.layout.everyone)
            self.knowledge.disclosures += 1
            self.secrets.open(secret, self.layout.everyone)

    def begin_step(
        self, machine: Machine, span: Any, has_result: bool, *arguments: Secret | None
    ) -> None:
        self._step, self._result = _Step(span, has_result, arguments), None

    def end_step(self, machine: Machine) -> None:
        if self.follower:
            self.follower.after_step(machine)

    def note_step(self, machine: Machine, marker: Marker, *calls: SiteCall) -> None:
        if self.step_trace:
            self.step_trace.note(machine, self.secrets, self.history, marker, calls)

    def keep_quiet(self, machine: Machine) -> None:
        self._step = self._step._replace(quiet=True)

    def tell_always(self, machine: Machine) -> None:
        self._step = self._step._replace(always_told=True)

    def show(self, machine: Machine, span: Any, secret: Secret | None) -> None:
        """The running step lets everyone tell this value."""
        if secret:
            self.findings.shown[span] = self.secrets.fixed(secret)

    def show_in_points(self, machine: Machine, span: Any, secret: Secret | None) -> None:
        if secret:
            self.findings.scored[span] = self.secrets.fixed(secret)

    def result(self, machine: Machine) -> Secret | None:
        return self.trail.noted(self._result)

    def assign(
        self, machine: Machine, span: Any, slot: int, value: Any, secret: Secret | None
    ) -> None:
        variable = self.layout.variable_at[slot]
        self.variables.assign(variable, value, secret)
        is_shown = variable.sees == self.layout.everyone and variable.role != Role.INTERNAL
        # Of one hidden piece a variable shows only the back anyway.
        if secret and is_shown and variable.shape != Shape("piece"):
            self.findings.note_stored(span, secret)

    def check_value(self, machine: Machine, span: Any, slot: int, value: Any) -> None:
        if value != machine.program.slots[slot]:  # it may always go back to its start
            self.findings.note_assignment(span, self.layout.variable_at[slot], value)

    def begin_branch(
        self,
        machine: Machine,
        key: int,
        condition: Secret | None,
        slots: dict[int, bool],
        *formulas: tuple[int, Secret | None],
    ) -> None:
        self.variables.begin_branch(machine, key, condition, slots, dict(formulas))

    def end_branch(self, machine: Machine, key: int) -> None:
        self.variables.end_branch(machine, key)

    def say(
        self,
        machine: Machine,
        span: Any,
        openly: bool,
        audience: SiteCall | None,
        *parts: str | SiteCall,
    ) -> None:
        """A message cannot change the game, not even by failing."""
        try:
            said = self._messages.said(machine, openly, audience, parts)
        except Fault as fault:
            self.findings.faults.append(fault)
            return
        self.knowledge.disclosures += openly
        self._note_told(self._messages.told, said.audience)
        if any(not isinstance(p, str) and said.audience & ~p.audience for p in said.parts):
            self.findings.withheld_messages.add(span)
        self._record(said)
        self.end_step(machine)

    def offer(self, machine: Machine, seat: int, can_react: bool) -> None:
        """All that follows must be the same whether the seat passes or cannot react."""
        self._choices.current = None
        self.knowledge.disclosures += 1
        self.trail.note_offer()
        self._record(events.Offered(seat, can_react))
        self.end_step(machine)

    def seal(self, machine: Machine, decision: int) -> None:
        self._record(self._choices.seal(machine, machine.program.decisions[decision]))
        self.end_step(machine)

    def choose(
        self, machine: Machine, decision: int, seat: int, move: Move, values: Sequence[Any] | None
    ) -> None:
        """A move is carried out. One that was sealed comes with the values of its picks."""
        if move.form.is_pass:
            self.knowledge.disclosures += 1
            return
        self._rolls_are_old, self._messages = True, Messages(self.secrets)
        self.knowledge.disclosures += values is not None  # to carry out a sealed move shows it
        values = picked_values(machine, move) if values is None else values
        asked = machine.program.decisions[decision]
        self.trail.note_choice(asked)
        self._record(self._choices.begin(machine, asked, seat, move, values))
        self.end_step(machine)

    def secret_of_pick(self, machine: Machine, index: int) -> Secret | None:
        assert self._choices.current is not None
        return self.trail.noted(self._choices.current.picks[index])

    def end_action(self, machine: Machine) -> None:
        self._choices.current = None
        if self.follower:
            self.follower.after_action(machine)
