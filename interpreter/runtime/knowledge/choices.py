"""The secrets of a move's picks, and the move that is being carried out."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..core import events
from ..core.layout import Shape, pieces_in
from ..core.machine import Decision, Machine
from ..core.move_words import as_onlookers_tell_it, with_given
from ..core.moves import Move
from ..core.piece_state import is_turned_up
from .log import Log
from .secrets import Chosen, Fact, ItemOf, Member, Picked, Secret, Secrets, Sighting
from .tracing import snapshot

Picks = tuple[Secret | None, ...]


class Choice(NamedTuple):
    """A move that is being carried out. Its event names each piece that it goes on to show."""

    position: int
    move: Move
    picks: Picks
    unmoved: frozenset[int]
    # Pieces that it picked in secret, and that another move has taken away since.
    stale: frozenset[int]


class _SealedChoice(NamedTuple):
    move: Move
    picks: Picks
    zones: dict[int, int]


class Choices:
    def __init__(self, secrets: Secrets, history: Log) -> None:
        self.secrets, self.history, self.layout = secrets, history, secrets.layout
        self.current: Choice | None = None
        self._sealed: dict[int, _SealedChoice] = {}

    def copy(self, secrets: Secrets, history: Log) -> "Choices":
        twin = Choices(secrets, history)
        twin.current, twin._sealed = self.current, dict(self._sealed)
        return twin

    def seal(self, machine: Machine, decision: Decision) -> events.Chose:
        seat, move, values = machine.sealed[-1]
        picks = pick_secrets(machine, self.secrets, decision, seat, move, values)
        zones = {piece: machine.at[piece] for group in pieces_of(move, values) for piece in group}
        self._sealed[seat] = _SealedChoice(move, picks, zones)
        chooser = self.layout.mask([seat])
        seen = tuple((p, mask & chooser) for p, mask in seen_picks(self.secrets, move, picks))
        return events.Chose(seat, move, True, seen, chooser, chooser)

    def begin(
        self, machine: Machine, decision: Decision, seat: int, move: Move, values: Sequence[Any]
    ) -> events.Chose:
        """Gives the event, which must be the next in the history."""
        layout, sealed = self.layout, self._sealed.pop(seat, None)
        stale: frozenset[int] = frozenset()
        if sealed and sealed.move == move:
            picks = sealed.picks
            stale = frozenset(p for p, zone in sealed.zones.items() if machine.at[p] != zone)
        else:
            picks = pick_secrets(machine, self.secrets, decision, seat, move, values)
        self.current = Choice(
            len(self.history.events), move, picks, frozenset(move.pieces()), stale
        )
        audience = layout.mask([seat] if move.form.secret else None)
        notes_audience = layout.everyone
        for piece in move.pieces():
            notes_audience &= layout.zones[machine.at[piece]].sees
        seen = seen_picks(self.secrets, move, picks)
        given_audience = layout.everyone
        for slot, _ in move.form.given.values():
            given_audience &= self.secrets.knowers_of_variable(slot)
        if decision.reads_hidden and notes_audience & ~layout.mask([seat]):
            move = as_onlookers_tell_it(machine, move, seat, notes_audience)
        # The move that was played may only be equal to the legal one, and lack its details.
        told = with_given(machine, [move])[0]
        return events.Chose(seat, told, False, seen, audience, notes_audience, given_audience)

    def implies(self, secret: Secret | None, pieces: Sequence[int]) -> bool:
        """Whether the label of the current move says that these pieces move."""
        choice = self.current
        if not (choice and choice.move.form.labelled and choice.unmoved.issuperset(pieces)):
            return False
        unnamed = [p for p in pieces if not (secret and comes_from(secret, p, choice.picks))]
        if not unnamed:
            return True
        # Where all can see which pieces were picked, it need not matter how they are named.
        seen = dict(seen_picks(self.secrets, choice.move, choice.picks))
        return all(seen[piece] == self.layout.everyone for piece in unnamed)

    def follow(self, moved: Sequence[int]) -> None:
        """Name picked pieces in the move's own event, as far as they have now been shown."""
        if not (choice := self.current):
            return
        event = self.history.events[choice.position]
        assert isinstance(event, events.Chose)
        if any(knowers != self.layout.everyone for _, knowers in event.seen):
            seen = seen_picks(self.secrets, choice.move, choice.picks)
            if seen != event.seen:
                self.history.amend(choice.position, event._replace(seen=seen))
        if not choice.unmoved.isdisjoint(moved):
            self.current = choice._replace(unmoved=choice.unmoved.difference(moved))


def pieces_of(move: Move, values: Sequence[Any]) -> list[list[int]]:
    """For each pick its pieces, also where it picks them by their place."""
    return [
        pieces_in(value, shape.depth) if shape.kind in ("piece", "place") else []
        for shape, value in zip(move.form.picks.values(), values, strict=True)
    ]


def pick_secrets(
    machine: Machine,
    secrets: Secrets,
    decision: Decision,
    seat: int,
    move: Move,
    values: Sequence[Any],
) -> Picks:
    layout, knowledge, form = machine.layout, secrets.knowledge, move.form
    chooser, shapes = layout.mask([seat]), list(form.picks.values())
    pieces = pieces_of(move, values)
    for zone in {machine.at[piece] for group in pieces for piece in group}:
        if layout.is_hand[zone]:  # it may be a piece that was picked before, or may not
            knowledge.mix(machine.zones[zone], ~layout.zones[zone].sees, True, 0)

    def fact(piece: int, shape: Shape) -> Fact:
        zone, clock = machine.at[piece], knowledge.clock
        sees = layout.zones[zone].sees
        is_in_view = sees == layout.everyone or is_turned_up(machine, piece)
        if shape.kind == "place" or is_in_view or len(machine.zones[zone]) == 1:
            return Sighting(piece, clock, True)
        return Picked(piece, clock, sees | knowledge.known[piece] & chooser)

    facts = tuple(
        {piece: fact(piece, shape) for piece in group}
        for shape, group in zip(shapes, pieces, strict=True)
    )
    if not form.secret and not any(pieces):
        return (None,) * len(shapes)
    variables = {s: secrets.of_variable[s] for s in decision.slots if s in secrets.of_variable}
    recipe = Chosen(decision, seat, move, variables, snapshot(machine, secrets), facts)
    whole = secrets.new(tuple(values), Shape("picks"), recipe, None)
    picks: list[Secret | None] = []
    for index, shape in enumerate(shapes):
        hidden = form.secret and shape.kind != "piece"
        held = Shape("piece", shape.depth) if shape.kind == "place" else shape
        identity = {piece: (fact,) for piece, fact in facts[index].items()}
        secret = secrets.new(
            values[index],
            held,
            ItemOf(whole, index),
            None if hidden else (),
            audience=chooser,
            identity=identity,
        )
        if shape == Shape("piece", 1):
            # A hand is kept sorted, so whoever comes to know the pieces knows their order.
            secret.order = tuple(
                Member(secret, piece) if layout.is_hand[machine.at[piece]] else fact
                for piece, fact in facts[index].items()
            )
        picks.append(secret if hidden or identity else None)
    return tuple(picks)


def seen_picks(secrets: Secrets, move: Move, picks: Picks) -> events.Seen:
    return tuple(
        (piece, secrets.knowers(Member(secret, piece)))
        for shape, secret in zip(move.form.picks.values(), picks, strict=True)
        if secret and shape.kind == "piece"
        for piece in secret.pieces
    )


def comes_from(secret: Secret, piece: int, picks: Picks) -> bool:
    """Whether this value has the piece because it was picked, and not just by chance."""
    pending = [secret]
    for found in pending:
        if found in picks:
            return True
        sources = [f.secret for f in found.identity.get(piece, ()) if isinstance(f, Member)]
        pending += [source for source in sources if source not in pending]
    return False
