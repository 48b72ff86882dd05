"""Turns an exception inside compiled rules into an error at the rule's line."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from traceback import walk_tb

from ..language.syntax import Span
from ..runtime import faults
from ..runtime.faults import Fault
from ..runtime.moves import Move
from ..source.problems import Place, Problem, RulesError
from .code import FILENAME

_RECENT_MOVES = 6


class PlayError(RulesError):
    """The rules failed during play. `seed` and `moves` lead to the failure again."""

    seed: object = None
    moves: Sequence[str] = ()


def _as_fault(error: Exception) -> Fault | None:
    if isinstance(error, Fault):
        return error
    if isinstance(error, ZeroDivisionError):
        return Fault(
            "divide-by-zero", "this divides by zero", "Guard it with 'if … then … else …'."
        )
    if isinstance(error, OverflowError):
        message = f"a number grows past the limit of {faults.NUMBER:,}"
        return Fault("limit", message, "Keep it within bounds with min(…).")
    if isinstance(error, RecursionError):
        return Fault("endless", "a tie goes on and on", "Break ties with a die of more faces.")
    if isinstance(error, TypeError) and "NoneType" in str(error):
        hint = (
            "The top of an empty zone is nothing, and so is a variable that has not been set. "
            "Test with 'is nothing', or add 'otherwise …'."
        )
        return Fault("nothing", "this needs a value, but finds nothing", hint)
    return None


@dataclass
class Explainer:
    spans: list[Span | None]
    fallback: Place
    locate: Callable[[Problem], Problem]

    def __call__(self, error: Exception, seed: object, history: list[Move]) -> Exception:
        fault = _as_fault(error)
        if fault is None:
            return error
        lines = [
            n for frame, n in walk_tb(error.__traceback__) if frame.f_code.co_filename == FILENAME
        ]
        span = self.spans[lines[-1] - 1] if lines else None
        moves = [str(move) for move in history]
        hint = fault.hint
        if seed is not None:
            recent = "; ".join(["…"] * (len(moves) > _RECENT_MOVES) + moves[-_RECENT_MOVES:])
            hint += f"\nIt happened with seed {seed}, " + (
                f"after: {recent}." if moves else "before any move."
            )
        place = span.place if span else self.fallback
        failure = PlayError([self.locate(Problem(fault.code, fault.message, place, hint.strip()))])
        failure.seed, failure.moves = seed, moves
        return failure
