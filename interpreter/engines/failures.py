"""Turns an exception inside the running rules into an error at the rule's line."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from traceback import walk_tb

from ..runtime.core import faults, limits
from ..runtime.core.faults import Fault
from ..runtime.core.moves import Move
from ..source.base.problems import Place, Problem, RulesError
from ..typed.span import Span
from .python import FILENAME

_RECENT_MOVES = 6


class PlayError(RulesError):
    """The rules failed during play. `seed` and `moves` lead to the failure again."""

    seed: object = None
    moves: Sequence[str] = ()


class InternalError(Exception):
    """A fault in cardrules itself. The exception that it met is the cause."""


class OutOfRoom(Exception):
    """The work passes a cap of the native engine."""


def internal_error(cause: Exception, where: str) -> InternalError:
    frame, line = [*walk_tb(cause.__traceback__)][-1]
    code = f"{Path(frame.f_code.co_filename).name}, line {line}"
    error = InternalError(
        f"cardrules itself went wrong {where}: {type(cause).__name__}: {cause} ({code})\n"
        "This is not a mistake in the rules. Please report it, with the rule file."
    )
    error.__cause__ = cause
    return error


@dataclass
class Explainer:
    spans: list[Span]
    fallback: Place
    locate: Callable[[Problem], Problem]

    def __call__(self, error: Exception, seed: object, history: Sequence[Move]) -> Exception:
        if isinstance(error, RulesError | InternalError | MemoryError):
            return error
        lines = [
            n for frame, n in walk_tb(error.__traceback__) if frame.f_code.co_filename == FILENAME
        ]
        place = self.spans[lines[-1] - 1].place if lines else self.fallback
        moves = [str(move) for move in history]
        when = ""
        if seed is not None:
            recent = "; ".join(["…"] * (len(moves) > _RECENT_MOVES) + moves[-_RECENT_MOVES:])
            when = f"with seed {seed}, " + (f"after: {recent}" if moves else "before any move")
        # Terms that use each other in a wide circle fill Python's stack before their own limit.
        if isinstance(error, RecursionError) and len(lines) > limits.DEPTH:
            error = faults.too_deep()
        if not isinstance(error, Fault):
            return internal_error(error, f"near {place}" + f", {when}" * bool(when))
        problem = Problem(error.code, error.message, place, error.hint, outcome=error.outcome)
        problem = problem.repeated_by(f"It happened {when}.") if when else problem
        failure = PlayError([self.locate(problem)])
        failure.seed, failure.moves = seed, moves
        return failure
