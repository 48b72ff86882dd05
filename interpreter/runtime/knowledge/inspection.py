"""Works out values beside the game, with who may know each. It changes nothing in the game."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..core import limits
from ..core.faults import Fault, too_deep
from ..core.layout import Layout, Shape, pieces_in
from ..core.machine import Machine, Site
from ..core.wording import Wording
from .secrets import Guess, Secret, Secrets, Sighting
from .tracing import Trace, audiences, run_traced

HIDDEN = "hidden"


class Seen(NamedTuple):
    value: Any
    shape: Shape
    secret: Secret | None
    # Who knows the value; for pieces, how many they are. Then who knows each of those.
    audience: int
    of_pieces: dict[int, int]

    def is_counted_by(self, viewer: int) -> bool:
        return bool(self.audience >> viewer & 1)

    def is_known_to(self, viewer: int) -> bool:
        return all(mask >> viewer & 1 for mask in (self.audience, *self.of_pieces.values()))

    def text(self, layout: Layout, names: Sequence[str], viewer: int) -> str:
        if not self.is_counted_by(viewer):
            return HIDDEN
        wording = Wording(layout, names, lambda p: self.of_pieces.get(p, -1) >> viewer & 1)
        return wording.value(self.value, self.shape)


class Failed(Exception):
    """That an expression fails can tell of a secret too, so a fault has an audience."""

    def __init__(self, fault: Fault, audience: int) -> None:
        super().__init__(fault, audience)
        self.fault, self.audience = fault, audience


class Inspection:
    """One budget serves all its values, so that slow rules cannot hang it."""

    def __init__(self, machine: Machine, secrets: Secrets) -> None:
        self.machine, self._secrets = machine, secrets.copy(secrets.knowledge)
        self._last_work = secrets.work + limits.WORK

    def value(self, site: Site, arguments: Sequence[Any]) -> Seen:
        """`arguments` are the site's locals, and then their secrets. Raises Failed."""
        secrets, half = self._secrets, len(arguments) // 2
        trace, values = Trace(secrets, site, arguments[half:]), arguments[:half]
        try:
            value = run_traced(self.machine, trace, values, self._last_work - secrets.work)
        except (Fault, RecursionError) as error:
            fault = error if isinstance(error, Fault) else too_deep()
            raise Failed(fault, secrets.knowers_of_all(trace.reads)) from None
        return self._seen(value, site.shape, trace.secret(self.machine, value, values, False))

    def given(self, value: Any, shape: Shape) -> Seen:
        """A value that a player points at. Its pieces are known to those who see them."""
        pieces = pieces_in(value, shape.depth) if shape.kind == "piece" else []
        if not pieces:
            return self._seen(value, shape, None)
        clock = self._secrets.knowledge.clock
        identity = {piece: (Sighting(piece, clock, True),) for piece in pieces}
        secret = self._secrets.new(value, shape, Guess((value,)), (), identity=identity)
        return self._seen(value, shape, secret)

    def _seen(self, value: Any, shape: Shape, secret: Secret | None) -> Seen:
        if secret is None:
            return Seen(value, shape, None, self._secrets.layout.everyone, {})
        return Seen(value, shape, secret, *audiences(self._secrets, secret))
