"""Decides where each named value lives: in a Python variable, and in a slot if it must last."""

import ast
from typing import Any

from ..language.model import Local
from .code import Code
from .tables import Tables, shape_of


class Locals:
    """A local gets a slot only if some other function reads it, as after a decision."""

    def __init__(self, code: Code, tables: Tables) -> None:
        self.code, self.tables = code, tables
        self._names: dict[Local, str] = {}
        self._slots: dict[Local, int] = {}
        self._assignments: list[tuple[Local, ast.Assign]] = []

    def declare(self, local: Local) -> ast.expr:
        """The Python variable for a local that only the current function will read."""
        self.code.here.function.has.add(local)
        if local not in self._names:
            self._names[local] = self.code.fresh("x")
        return self.code.name(self._names[local])

    def assign(self, local: Local, value: Any) -> None:
        self._assignments.append((local, self.code.emit("_0 = _1", self.declare(local), value)))

    def read(self, local: Local) -> ast.expr:
        if local in self.code.here.function.has:
            return self.declare(local)
        if local not in self._slots:
            self._slots[local] = self.tables.new_slot(shape_of(local.type))
        return self.code.expr("v[_0]", self._slots[local])

    def store_lasting(self) -> None:
        for local, assignment in self._assignments:
            if local in self._slots:
                assignment.targets += self.code.statement("v[_0] = 0", self._slots[local]).targets
