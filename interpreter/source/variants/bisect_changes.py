"""Delta debugging: finds which of a variant's changes makes it fail, by trying without each."""

from collections.abc import Callable, Iterable

from ..base.bundled import is_bundled
from ..base.problems import Place, Problem
from .blame import at_change, nearest_first
from .changes import Change, only_with
from .layers import Merged

# Gives the errors of the merged rules as they now stand.
Attempt = Callable[[], Iterable[Problem]]
ATTEMPTS = 24


def fault_of(problem: Problem) -> tuple[str, Place]:
    """The same wherever the blame has been put."""
    return problem.code, problem.origin.place if problem.origin else problem.place


def is_in_the_base(problem: Problem, merged: Merged) -> bool:
    _, place = fault_of(problem)
    is_a_rule = is_bundled(place) or place.source in merged.folders
    return problem.severity == "error" and is_a_rule and not _is_the_authors(place, merged)


def _is_the_authors(place: Place, merged: Merged) -> bool:
    return merged.from_variant(place) and not is_bundled(place)


def at_culprits(
    problems: list[Problem], merged: Merged, attempt: Attempt, attempts: int = ATTEMPTS
) -> list[Problem]:
    search = _Search(merged, attempt, attempts)
    found = [search.blamed(p) if is_in_the_base(p, merged) else p for p in problems]
    return list({(p.message, p.place): p for p in reversed(found)}.values())[::-1]


class _Search:
    def __init__(self, merged: Merged, attempt: Attempt, attempts: int) -> None:
        self.merged, self.attempt, self.attempts = merged, attempt, attempts
        self.changes = [change for change in merged.changes if not is_bundled(change.place)]
        self.faults: dict[frozenset[Change], set[tuple[str, Place]]] = {}

    def blamed(self, problem: Problem) -> Problem:
        """It drops half the changes at a time, then a quarter, for as long as the fault stays."""
        if not (self.changes and self._stays(problem, self.changes)):
            return problem
        needed = nearest_first(self.changes, problem, self.merged)
        size = max(len(needed) // 2, 1)
        while size and needed:
            for start in reversed(range(0, len(needed), size)):
                fewer = needed[:start] + needed[start + size :]
                if (stays := self._stays(problem, fewer)) is None:
                    is_a_guess = problem.origin is not None  # or else the base may fail alone
                    return at_change(problem, needed, is_sure=False) if is_a_guess else problem
                needed = fewer if stays else needed
            size //= 2
        needed.sort(key=lambda change: change.is_addition)  # one that others use has to stay
        return at_change(problem, needed, is_sure=True) if needed else problem

    def _stays(self, problem: Problem, kept: list[Change]) -> bool | None:
        """None once all the attempts are used up."""
        key = frozenset(kept)
        if key not in self.faults:
            if len(self.faults) >= self.attempts:
                return None
            with only_with(key, self.changes):
                self.faults[key] = set(map(fault_of, self.attempt()))
        return fault_of(problem) in self.faults[key]
