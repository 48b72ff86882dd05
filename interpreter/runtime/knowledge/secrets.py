"""What each stored value rests on, and so who may know it.

A value that was worked out from something hidden has a Secret beside it. That holds the facts
which were read, and a recipe with which `resample` can work the value out afresh.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeAlias, assert_never
from weakref import ref

from ..core.layout import Shape, pieces_in
from ..core.machine import Decision, Site
from ..core.moves import Move
from .known_pieces import Knowledge

_FEW = 64


class Sighting(NamedTuple):
    """The fact of which piece lay in some place at some time."""

    piece: int
    time: int
    # Whether that very piece is meant, and not just one of those in its hand.
    single: bool = False
    audience: int = 0


class Picked(NamedTuple):
    """The fact of which piece was picked. Seeing all that a hand holds does not tell it."""

    piece: int
    time: int
    audience: int


class Member(NamedTuple):
    """The fact that a stored value holds this piece."""

    secret: "Secret"
    piece: int
    audience: int = 0


class Past(NamedTuple):
    """The table at one moment, with what was known of it."""

    zones: Sequence[Sequence[int]]
    slots: list[Any]
    knowledge: Knowledge


class Computed(NamedTuple):
    site: Site
    arguments: tuple[tuple[Any, "Secret | None"], ...]
    variables: Mapping[int, "Secret"]
    past: Past


class Chosen(NamedTuple):
    """A move, whose secret is the tuple of its picks."""

    decision: Decision
    seat: int
    move: Move
    variables: Mapping[int, "Secret"]
    past: Past
    # For each pick, its pieces with the fact of which they are.
    pieces: tuple[Mapping[int, "Fact"], ...]


class ItemOf(NamedTuple):
    source: "Secret"
    position: int


class Lot(NamedTuple):
    items: tuple[Any, ...]
    source: "Secret | None"


class Drawn(NamedTuple):
    """Pieces taken from one zone."""

    zone: int
    past: Past


class Rolled(NamedTuple):
    faces: tuple[Any, ...]


class Guess(NamedTuple):
    """Any of these values, where no more can be said."""

    choices: tuple[Any, ...]


class Branch(NamedTuple):
    """A hidden variable that steps under a secret condition may have changed."""

    condition: "Secret"
    choices: tuple[Any, ...]
    # What it held before, if it may still; and what it holds for one who knows the condition.
    before: "tuple[Any, Secret | None] | None"
    actual: "Secret | None"
    # For simple steps, the secret of an expression that gives its value whichever way they go.
    formula: "Secret | None"


Recipe: TypeAlias = Computed | Chosen | ItemOf | Lot | Drawn | Rolled | Guess | Branch


@dataclass(eq=False, repr=False)
class Secret:
    """The taint on one stored value: the hidden facts that it was made from, and how.

    It is never changed, so that copies of a game can share it.
    """

    number: int
    value: Any
    shape: Shape
    recipe: Recipe
    # Those who know all these facts know the value; for pieces, how many and from where.
    reads: "tuple[Fact, ...] | None"
    # Those who know it anyway. If `reads` is None, nobody else does.
    audience: int = 0
    # What it takes to know which each of its pieces is, and the order that they are in.
    identity: "Mapping[int, tuple[Fact, ...]]" = field(default_factory=dict)
    order: "tuple[Fact, ...]" = ()
    # How many secrets lie behind it in a row.
    depth: int = 1

    @property
    def pieces(self) -> list[int]:
        return pieces_in(self.value, self.shape.depth) if self.shape.kind == "piece" else []


Fact: TypeAlias = Sighting | Picked | Member | Secret


class Secrets:
    """Says who knows each fact now. Every answer is a mask of viewers."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, self.layout = knowledge, knowledge.layout
        self.count = 0
        # How much work has gone into tracing, in the units of the budget.
        self.work = 0
        # By a secret's number: those who have been shown it since, and where its pieces were put.
        self.opened: dict[int, int] = {}
        self.placed: dict[tuple[int, int], Sighting | Picked] = {}
        self.of_variable: dict[int, Secret] = {}
        # The secrets that those numbers belong to, and how many of them it takes to look for dead.
        self._noted: dict[int, ref[Secret]] = {}
        self._sweep_at = _FEW

    def copy(self, knowledge: Knowledge) -> "Secrets":
        twin = Secrets(knowledge)
        twin.count, twin.of_variable = self.count, dict(self.of_variable)
        twin.work = self.work
        twin.opened, twin.placed = dict(self.opened), dict(self.placed)
        twin._noted, twin._sweep_at = dict(self._noted), self._sweep_at
        return twin

    def new(
        self, value: Any, shape: Shape, recipe: Recipe, reads: Iterable[Fact] | None, **more: Any
    ) -> Secret:
        self.count += 1
        secret = Secret(self.count, value, shape, recipe, None, **more)
        secret.reads = None if reads is None else tuple(reads)
        for source in sources_of(recipe):
            if source and source.depth >= secret.depth:
                secret.depth = source.depth + 1
        return secret

    def open(self, secret: Secret | None, audience: int) -> None:
        if secret and audience & ~self.opened.get(secret.number, 0):
            self._note(secret)
            self.opened[secret.number] = self.opened.get(secret.number, 0) | audience

    def _note(self, secret: Secret) -> None:
        """What is noted of a secret goes once nothing holds it, or a long game would slow down."""
        self._noted[secret.number] = ref(secret)
        if len(self._noted) > self._sweep_at:
            alive = self._noted = {n: noted for n, noted in self._noted.items() if noted()}
            self.opened = {number: mask for number, mask in self.opened.items() if number in alive}
            self.placed = {key: fact for key, fact in self.placed.items() if key[0] in alive}
            self._sweep_at = 2 * len(alive) + _FEW

    def knowers(self, fact: Fact | None) -> int:
        if fact is None:
            return self.layout.everyone
        return self._knowers(fact, {}) | 1 << self.layout.referee

    def knowers_of_all(self, facts: Iterable[Fact], memo: dict[Fact, int] | None = None) -> int:
        memo = {} if memo is None else memo
        mask, referee = self.layout.everyone, 1 << self.layout.referee
        for fact in facts:
            if fact not in memo:
                memo[fact] = self._knowers(fact, memo) | referee
            mask &= memo[fact]
            if mask == referee:
                break
        return mask

    def knowers_of_variable(self, slot: int) -> int:
        """Of its whole value, with which pieces it holds."""
        secret = self.of_variable.get(slot)
        facts: list[Fact] = [secret, *(Member(secret, p) for p in secret.pieces)] if secret else []
        return self.knowers_of_all(facts)

    def not_public(self, facts: Iterable[Fact]) -> tuple[Fact, ...]:
        everyone, referee = self.layout.everyone, 1 << self.layout.referee
        memo: dict[Fact, int] = {}
        return tuple([fact for fact in facts if self._knowers(fact, memo) | referee != everyone])

    def _knowers(self, fact: Fact, memo: dict[Fact, int]) -> int:
        # Called so often that `match` would be felt.
        if isinstance(fact, Member):
            secret, piece, audience = fact
            if placed := self.placed.get((secret.number, piece)):
                return audience | self._knowers(placed, memo)
            facts = secret.identity.get(piece, ())
            facts = facts if secret.reads == () else (secret, *facts)
            return audience | self.knowers_of_all(facts, memo)
        if isinstance(fact, Secret):
            if fact.reads == ():
                return self.layout.everyone
            mask = fact.audience | self.opened.get(fact.number, 0)
            if fact.reads is None or mask == self.layout.everyone:
                return mask
            return mask | self.knowers_of_all(fact.reads, memo)
        if isinstance(fact, Picked) or fact.audience == self.layout.everyone:
            return fact.audience
        return self.knowledge.follow(fact.piece, fact.time, fact.single)[0] | fact.audience

    def _behind(self, fact: Fact) -> Iterator[Fact]:
        """The fact and those that it was taken from, back to where the piece was last put."""
        pending, seen = [fact], {fact}
        for found in pending:
            yield found
            if isinstance(found, Member):
                placed = self.placed.get((found.secret.number, found.piece))
                inner = [placed] if placed else found.secret.identity.get(found.piece, ())
                pending += [source for source in inner if source not in seen]
                seen.update(inner)

    def followers(self, fact: Fact, in_hand: bool = False) -> int:
        """Those who could point at where the piece is now, whether or not they know it.

        With `in_hand`, to know the hand that it lies in is enough.
        """
        mask = self.layout.everyone
        for found in self._behind(fact):
            if isinstance(found, Member):
                if (found.secret.number, found.piece) not in self.placed:
                    was_named = not found.secret.identity.get(found.piece)
                    mask &= 0 if was_named else self.knowers(found.secret)
            elif isinstance(found, Sighting) and (found.single or in_hand):
                mask &= self.knowledge.follow(found.piece, found.time, found.single)[1]
            elif isinstance(found, Picked) and in_hand:
                mask &= self.knowledge.follow(found.piece, found.time, True)[1]
            else:
                return 0
        return mask

    def may_be_named(self, fact: Fact) -> bool:
        """Whether a rule may have taken the piece by its kind, from a zone that nobody can tell."""
        members = (found for found in self._behind(fact) if isinstance(found, Member))
        recipes = (
            m.secret.recipe for m in members if (m.secret.number, m.piece) not in self.placed
        )
        return any(isinstance(recipe, Computed) and recipe.site.names_pieces for recipe in recipes)

    def all_can_follow(self, secret: Secret, pieces: Iterable[int]) -> bool:
        """Whether it is no secret how many these pieces are, nor where they lie."""
        everyone, known = self.layout.everyone, self.knowledge.known
        for member in (Member(secret, piece) for piece in pieces):
            followers = self.followers(member, in_hand=True)
            if (
                followers != everyone
                and followers | self.knowers(member) & known[member.piece] != everyone
            ):
                return False
        return self.knowers(secret) == everyone

    def fixed(self, secret: Secret) -> Secret:
        """A copy that is not opened or placed with it from now on."""
        identity = dict(secret.identity)
        for piece in secret.pieces:
            if placed := self.placed.get((secret.number, piece)):
                identity[piece] = (placed,)
        return replace(secret, number=0, audience=self.knowers(secret), identity=identity)

    def is_single(self, fact: Fact) -> bool:
        """Whether the fact is of one particular piece, and not just of one in some hand."""
        return all(found.single for found in self._behind(fact) if isinstance(found, Sighting))

    def place(self, secret: Secret, facts: Iterable[Sighting | Picked]) -> None:
        """Its pieces have been moved or shown, so from now on these facts say which they are."""
        was_public = self.knowers(secret) == self.layout.everyone
        for fact in facts:
            self._place(secret, fact, was_public or _has_one_source(secret))
        self.open(secret, self.layout.everyone)

    def _place(self, secret: Secret, fact: Sighting | Picked, with_sources: bool) -> None:
        earlier = self.placed.get((secret.number, fact.piece))
        if earlier and earlier.time == fact.time and not fact.audience & ~earlier.audience:
            return  # two of a value's sources may have a source in common
        audience = fact.audience | self.knowers(Member(secret, fact.piece))
        self._note(secret)
        self.placed[secret.number, fact.piece] = fact._replace(audience=audience)
        for source in secret.identity.get(fact.piece, ()) if with_sources else ():
            if isinstance(source, Member):
                is_public = self.knowers(source.secret) == self.layout.everyone
                if is_public or not source.secret.shape.depth:
                    self._place(source.secret, fact, is_public or _has_one_source(source.secret))
                    self.open(source.secret, self.layout.everyone)


def _has_one_source(secret: Secret) -> bool:
    """Whether all can tell which stored value its pieces are from, if not how they were chosen."""
    recipe = secret.recipe
    if not isinstance(recipe, Computed):
        return isinstance(recipe, ItemOf)
    sources = [source for source in sources_of(recipe) if source and source.shape.kind == "piece"]
    return len(sources) == 1 and not (recipe.site.reads_zones or recipe.site.names_pieces)


def sources_of(recipe: Recipe) -> list[Secret | None]:
    match recipe:
        case Computed():
            return [*(secret for _, secret in recipe.arguments), *recipe.variables.values()]
        case Chosen():
            return [*recipe.variables.values()]
        case ItemOf() | Lot():
            return [recipe.source]
        case Branch():
            before = recipe.before[1] if recipe.before else None
            return [recipe.condition, recipe.actual, before, recipe.formula]
        case Drawn() | Rolled() | Guess():
            return []
        case _:
            assert_never(recipe)
