"""The taint tracker: notes what an expression reads of the hidden state, while it is worked out.

`top(deck).value > 5` reads the face of one piece, so those who know that piece know the result.
Only the reads here can tell one piece from another, whichever functions make a value. Who knows a
piece is kept by the piece, so a list that holds one hidden piece twice can show that. The validator
warns of it.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..core import limits
from ..core.events import Event
from ..core.layout import Shape, pieces_in
from ..core.machine import Machine, Site
from .secrets import Computed, Fact, Guess, Member, Past, Picked, Rolled, Secret, Secrets, Sighting

# A value with more secrets than this behind it in a row is guessed at, not worked out.
_LONGEST_CHAIN = 50


class Audiences(NamedTuple):
    of_value: int
    of_pieces: dict[int, int]


class Trace:
    """Stands in for the observer while a site's function runs."""

    def __init__(self, secrets: Secrets, site: Site, arguments: Sequence[Secret | None]) -> None:
        self.secrets, self.knowledge, self.site = secrets, secrets.knowledge, site
        self.arguments = arguments
        self.reads: dict[Fact, None] = {}
        self.used: dict[Secret, None] = {}
        # For each piece that came from a stored value, the facts of which it is.
        self._stored: dict[int, list[Member]] = {}
        self._order: list[Fact] = []
        self._hands: dict[int, None] = {}

    def notify(self, machine: Machine, event: Event) -> None:
        raise AssertionError("an expression changes nothing")

    def _note(self, facts: Sequence[Fact]) -> None:
        for fact in facts:
            self.reads[fact] = None

    def read_local(self, machine: Machine, index: int) -> None:
        self._use(self.arguments[index])

    def read_variable(self, machine: Machine, slot: int) -> None:
        self._use(self.secrets.of_variable.get(slot))

    def read_zone(self, machine: Machine, zone: int | None) -> None:
        if zone is not None and machine.layout.is_hand[zone]:
            known, everyone = self.knowledge.known, machine.layout.everyone
            if any(known[piece] != everyone for piece in machine.zones[zone]):
                self._hands[zone] = None

    def _use(self, secret: Secret | None) -> None:
        if secret is None:
            return
        self.reads[secret] = None
        if secret not in self.used:
            self.used[secret] = None
            self._order += secret.order
            for piece in secret.pieces:
                self._stored.setdefault(piece, []).append(Member(secret, piece))

    def read_faces(self, machine: Machine, value: Any, depth: int) -> None:
        """Something is read that is printed on these pieces."""
        stored, known = self._stored, self.knowledge.known
        for piece in pieces_in(value, depth) if depth or value is None else (value,):
            if piece in stored:
                self._note(stored[piece])
            if self.site.reads_zones and known[piece] != machine.layout.everyone:
                self.reads[Sighting(piece, self.knowledge.clock)] = None

    def read_sameness(self, machine: Machine, value: Any, depth: int) -> None:
        """It matters whether these pieces are the same as others."""
        if self.site.names_pieces:
            self.read_faces(machine, value, depth)
        self._read_stored_places(machine)

    def read_places(self, machine: Machine, value: Any, depth: int) -> None:
        """It matters where these pieces are."""
        if self.site.names_pieces:
            self._note([Sighting(p, self.knowledge.clock) for p in pieces_in(value, depth)])
            self._read_stored_pieces()
        self._read_stored_places(machine)

    def _read_stored_pieces(self) -> None:
        """A piece that the site names may happen to be a stored one, which would show."""
        for members in self._stored.values():
            self._note(members)

    def _read_stored_places(self, machine: Machine) -> None:
        if not self._stored:
            return
        # Two picks from one hand may be the same piece, and nobody else can tell.
        sources = [zone for s in self.used for zone in {machine.at[p] for p in s.pieces}]
        for piece, members in self._stored.items():
            is_alone = sources.count(machine.at[piece]) == 1
            for member in members:
                followers = self.secrets.followers(member, in_hand=is_alone)
                if followers != machine.layout.everyone:
                    here = Sighting(piece, self.knowledge.clock, audience=followers)
                    self._note([here, Member(member.secret, piece, followers)])

    def read_order(self, machine: Machine, value: Any, depth: int) -> None:
        if self._order or self._hands:
            self._note(self._order_of(machine, pieces_in(value, depth)))

    def _order_of(self, machine: Machine, pieces: list[int]) -> list[Fact]:
        """A hand is kept sorted, so its order rests on what its pieces are."""
        if len(pieces) < 2:
            return []
        hands = [zone for zone in self._hands if len(machine.zones[zone]) > 1]
        if not (self.site.names_pieces or self._stored):  # or else it is a secret where they lie
            hands = [zone for zone in hands if any(machine.at[piece] == zone for piece in pieces)]
        held = [piece for zone in hands for piece in machine.zones[zone]]
        return [*self._order, *(Sighting(piece, self.knowledge.clock) for piece in held)]

    def mark(self, machine: Machine) -> int:
        return len(self.reads)

    def forget_since(self, machine: Machine, mark: int) -> None:
        while len(self.reads) > mark:
            self.reads.popitem()

    def identity(self, machine: Machine, piece: int) -> list[Fact]:
        facts: list[Fact] = list(self._stored.get(piece, ()))
        if self.site.reads_zones:
            zone = machine.at[piece]
            single = not machine.layout.is_hand[zone] or len(machine.zones[zone]) == 1
            facts.append(
                Sighting(piece, self.knowledge.clock, single and not self.site.names_pieces)
            )
        return facts

    def secret(
        self, machine: Machine, value: Any, arguments: Sequence[Any], as_argument: bool
    ) -> Secret | None:
        secrets, site = self.secrets, self.site
        if site.is_variable and len(self.used) == 1 and next(iter(self.used)).value is value:
            return next(iter(self.used))
        pieces = pieces_in(value, site.shape.depth) if site.shape.kind == "piece" else []
        if site.names_pieces and pieces:
            self._read_stored_pieces()
        reads = self._unknown(list(self.reads))
        if not reads and not pieces:
            return None
        # An argument keeps even what all know, which says which pick it came from.
        identity = {piece: tuple(self.identity(machine, piece)) for piece in pieces}
        if not as_argument:
            identity = {piece: self._unknown(facts) for piece, facts in identity.items()}
        order = self._unknown(self._order_of(machine, pieces))
        variables = {s: secrets.of_variable[s] for s in site.slots if s in secrets.of_variable}
        if not (reads or order or any(identity.values())):
            return secrets.new(value, site.shape, Guess((value,)), ())
        given = tuple(zip(arguments, self.arguments, strict=True))
        recipe = Computed(site, given, variables, snapshot(machine, secrets))
        secret = secrets.new(value, site.shape, recipe, reads, identity=identity, order=order)
        return shortened(secrets, secret, ())

    def _unknown(self, facts: Sequence[Fact]) -> tuple[Fact, ...]:
        """What all know now they always will, so it need not be kept."""
        return self.secrets.not_public(dict.fromkeys(facts)) if facts else ()


def traced(
    machine: Machine,
    secrets: Secrets,
    site: Site,
    arguments: Sequence[Any],
    as_argument: bool = False,
    work: int = 4 * limits.WORK,
) -> tuple[Any, Secret | None]:
    """A site's value and secret. `arguments` are its locals, and then their secrets.

    For a step's argument, where its pieces lie is read too. The game's budget is left alone.
    """
    half = len(arguments) // 2
    values, trace = arguments[:half], Trace(secrets, site, arguments[half:])
    value = run_traced(machine, trace, values, work)
    if as_argument and site.shape.kind == "piece":
        trace.read_places(machine, value, site.shape.depth)
    return value, trace.secret(machine, value, values, as_argument)


def secret_of(
    machine: Machine, secrets: Secrets, site: Site, arguments: Sequence[Any], as_argument: bool
) -> Secret | None:
    """As `traced` gives it. A site that can read nothing hidden need not be worked out."""
    is_plain = not (site.reads_zones or site.names_pieces or site.shape.kind == "piece")
    is_plain = is_plain and not any(arguments[len(arguments) // 2 :])
    if is_plain and secrets.of_variable.keys().isdisjoint(site.slots):
        return None
    return traced(machine, secrets, site, arguments, as_argument)[1]


def run_traced(machine: Machine, trace: Trace, values: Sequence[Any], work: int) -> Any:
    outer = machine.observer, machine.work_left, machine.depth
    machine.observer, machine.work_left = trace, work
    try:
        return trace.site.function()(machine, *values)
    finally:
        trace.secrets.work += work - machine.work_left
        machine.observer, machine.work_left, machine.depth = outer


def snapshot(machine: Machine, secrets: Secrets) -> Past:
    return Past(list(map(tuple, machine.zones)), machine.slots[:], secrets.knowledge.copy())


def shortened(secrets: Secrets, secret: Secret, choices: tuple[Any, ...]) -> Secret:
    """Cuts a chain of secrets that has grown too long to follow, keeping who knows it now."""
    if secret.depth <= _LONGEST_CHAIN:
        return secret
    return flattened(
        secrets, secret.value, secret.shape, Guess(choices), audiences(secrets, secret)
    )


def audiences(secrets: Secrets, secret: Secret) -> Audiences:
    of_pieces = {piece: secrets.knowers(Member(secret, piece)) for piece in secret.pieces}
    return Audiences(secrets.knowers(secret), of_pieces)


def flattened(
    secrets: Secrets, value: Any, shape: Shape, recipe: Guess | Rolled, known: Audiences
) -> Secret:
    """A secret with these audiences, which rests on nothing."""
    pieces = pieces_in(value, shape.depth) if shape.kind == "piece" else []
    clock = secrets.knowledge.clock
    identity = {p: (Picked(p, clock, known.of_pieces.get(p, 0)),) for p in pieces}
    return secrets.new(value, shape, recipe, None, audience=known.of_value, identity=identity)
