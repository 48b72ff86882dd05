"""For code that both engines run: Python calls it, and the native engine translates it.

Such code must keep to a subset of Python. Parameters and empty lists need annotations. There are no
set or dict comprehensions, no `:=`, and no steps in a slice but `[::-1]`. The only handler is
`except FAULTS`. What lies under `if machine.observer` or `if IN_PYTHON` is left out, and so are the
arguments of a `raise`. The translator refuses anything else, and quotes it.

It cannot see the following, so the tests that compare the engines must:

- A whole number has 61 bits and a sign, and an index is not checked.
- A list must not change while a loop goes over it, and `tuple(f())` does not copy.
- A move frees all that the machine does not hold, unless `keep()` was called since it was made.
- `machine.legal` can only be counted and indexed.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from .faults import Fault

T = TypeVar("T")
# What lies under `if IN_PYTHON` is not translated. It must not change the course of a game.
IN_PYTHON = True
# Terms that use each other in a wide circle fill Python's stack before their own limit.
FAULTS = (Fault, RecursionError)


class Entry(NamedTuple):
    """A function that an engine can run whole. It takes a blank machine first."""

    function: Callable[..., Any]
    # The class of all the chance that it gives that machine.
    chance: type
    # Whether it gives that machine a Recall. If not, code under `if machine.recall` is left out.
    recalls: bool = False
    # If there are any, the function gives a pair: a state that stays in the engine, and a result.
    # These can then be called any number of times. Each takes the machine and that state first.
    later: tuple[Callable[..., Any], ...] = ()
    # Whether it runs so briefly that compiling quickly matters more than quick code.
    is_brief: bool = False


def inlined(function: T) -> T:
    """Natively it is written out at each call, as is any function of one statement and no loop."""
    vars(function)["is_inlined"] = True
    return function


def keep() -> int:
    """Keeps all that has been made so far, and gives a mark to release it by.

    Natively, a move frees whatever is neither kept nor held by the machine.
    """
    return 0


def release(mark: int) -> None:
    """Frees all that was made after the mark. The machine must then be set up again."""


def compact(items: list[T], mark: int, limit: int) -> int:
    """Frees all that was made after the mark, but for these items. They must hold no float or dict.

    It does so only if more than `limit` has been made, and gives the limit for the next time.
    """
    return limit


def keep_only(record: Any, mark: int) -> None:
    """May free all that was made after the mark, but for what this older record holds."""
