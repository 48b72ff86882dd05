"""What an observer notices that the author should be told. The validator collects it."""

from typing import Any

from .faults import Fault
from .layout import VariableInfo
from .secrets import Past, Secret


class Findings:
    """Each is kept under the span of its rule."""

    def __init__(self) -> None:
        # Messages that could not be worded, and those that had to leave something out.
        self.faults: list[Fault] = []
        self.withheld_messages: set[Any] = set()
        # Values that may rest on a secret: in open variables, in plain view, and pieces that are handled unseen.
        self.stored: dict[Any, Secret] = {}
        self.shown: dict[Any, Secret] = {}
        self.handled: dict[tuple[Any, int], tuple[Secret, Past]] = {}
        # Variables that were given a value which their declaration does not list.
        self.strays: dict[Any, tuple[VariableInfo, Any]] = {}
        # Steps that moved a piece which another player's move had taken first.
        self.clashes: set[Any] = set()

    def note_assignment(self, span: Any, variable: VariableInfo, value: Any) -> None:
        for item in value if variable.shape.depth else [value]:
            if variable.allowed and item is not None and item not in variable.allowed:
                self.strays.setdefault(span, (variable, item))
