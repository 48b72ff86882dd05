"""Collects the problems in cells. One mistake often runs down a column, and is told once."""

from collections import Counter
from dataclasses import replace

from ..base.problems import Problem, Problems
from .sheet import Sheet


class Complaints:
    def __init__(self, table: Sheet) -> None:
        self.table = table
        self._first: dict[tuple[int, str], Problem] = {}
        self._times: Counter[tuple[int, str]] = Counter()

    def add_error(self, kind: str, row: int, column: int, message: str, hint: str) -> None:
        message, place = self.table.located(row, column, message), self.table.place(row, column)
        self._add((column, kind), Problem("sheet", message, place, hint))

    def add_warning(self, kind: str, row: int, column: int, message: str, hint: str) -> None:
        message, place = self.table.located(row, column, message), self.table.place(row, column)
        self._add((column, kind), Problem("sheet-guess", message, place, hint, "warning"))

    def _add(self, key: tuple[int, str], problem: Problem) -> None:
        self._first.setdefault(key, problem)
        self._times[key] += 1

    def report(self, problems: Problems) -> None:
        for key, problem in self._first.items():
            more = self._times[key] - 1
            also = f" (and {more} more like it)" if more else ""
            problems.add(replace(problem, message=problem.message + also))
