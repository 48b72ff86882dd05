"""Works out what a message says, and who may know each value in it."""

from collections.abc import Sequence
from typing import Any

from ..core import events, limits
from ..core.machine import Machine
from .secrets import Fact, Member, Secret, Secrets
from .tracing import traced

# A site, then its locals, then their secrets.
SiteCall = tuple[Any, ...]


class Messages:
    """Those between two decisions. They have a budget of their own."""

    def __init__(self, secrets: Secrets) -> None:
        self.secrets, self.layout = secrets, secrets.layout
        self._work_left = limits.WORK
        # The secrets that the last message gave away.
        self.told: list[Secret] = []

    def said(
        self,
        machine: Machine,
        openly: bool,
        audience: SiteCall | None,
        parts: Sequence[str | SiteCall],
    ) -> events.Said:
        self.told = []
        seats = self._traced(machine, audience)[0] if audience else None
        said = [p if isinstance(p, str) else self._value(machine, p, openly) for p in parts]
        return events.Said(tuple(said), self.layout.mask(seats))

    def _traced(self, machine: Machine, call: SiteCall) -> tuple[Any, Secret | None]:
        before = self.secrets.work
        try:
            return traced(machine, self.secrets, call[0], call[1:], work=self._work_left)
        finally:
            self._work_left -= self.secrets.work - before

    def _value(self, machine: Machine, call: SiteCall, openly: bool) -> events.SaidValue:
        (value, secret), shape = self._traced(machine, call), call[0].shape
        if openly and secret:
            self.told.append(secret)
        if openly or secret is None:
            return events.SaidValue(value, shape, self.layout.everyone)
        facts: list[Fact] = [secret, *(Member(secret, piece) for piece in secret.pieces)]
        return events.SaidValue(value, shape, self.secrets.knowers_of_all(facts))
