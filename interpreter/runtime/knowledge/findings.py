"""What an observer notices that the author should be told. The validator collects it."""

from collections import Counter
from typing import Any

from ..core.faults import Fault
from ..core.layout import VariableInfo
from .secrets import Member, Past, Secret


class Findings:
    """Each is kept under the span of its rule."""

    def __init__(self) -> None:
        # Messages that could not be worded, and those that had to leave something out.
        self.faults: list[Fault] = []
        self.withheld_messages: set[Any] = set()
        # What may rest on a secret: open variables, values in plain view, and unseen pieces.
        self.stored: dict[Any, Secret] = {}
        self.shown: dict[Any, Secret] = {}
        self.handled: dict[tuple[Any, int], tuple[Secret, Past]] = {}
        # Points, and who gets them. At the end of a game, these are meant to tell of secrets.
        self.scored: dict[Any, Secret] = {}
        # Open lists that hold one piece twice. Who knows it is kept by the piece, so that shows.
        self.repeats: dict[Any, Member] = {}
        # Variables that were given a value which their declaration does not list.
        self.strays: dict[Any, tuple[VariableInfo, Any]] = {}
        # Steps that moved a piece which another player's move had taken first.
        self.clashes: set[Any] = set()

    def note_stored(self, span: Any, secret: Secret) -> None:
        self.stored[span] = secret
        for piece, times in Counter(secret.pieces).items():
            if times > 1:
                self.repeats[span] = Member(secret, piece)

    def note_assignment(self, span: Any, variable: VariableInfo, value: Any) -> None:
        for item in value if variable.shape.depth else [value]:
            if variable.allowed and item is not None and item not in variable.allowed:
                self.strays.setdefault(span, (variable, item))
