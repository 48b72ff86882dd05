"""Runs a function of the subset on one engine or the other."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

from ..runtime.core.machine import Machine, Program
from ..runtime.core.subset import Entry
from .failures import OutOfRoom

NATIVE, PYTHON = "native", "python"


@cache
def why_not_native() -> str | None:
    try:
        from .native.instance import try_out

        try_out()
    except Exception as error:
        return f"{type(error).__name__}: {error}".partition("\n")[0]
    return None


def run_natively(program: Program, entry: Entry, *arguments: Any) -> Any | None:
    """None if native code cannot run here, or this job is too much for it."""
    with _explained(program), suppress(OutOfRoom):
        if not why_not_native():
            return program.natively(entry)(*arguments)
    return None


def run_entry(program: Program, entry: Entry, engine: str, *arguments: Any) -> Any:
    """Both engines give the same, so Python stands in wherever native code cannot serve."""
    if engine == NATIVE and (result := run_natively(program, entry, *arguments)) is not None:
        return result
    with _explained(program):
        return entry.function(Machine.blank(program), *arguments)


def resident(
    program: Program, entry: Entry, engine: str, *arguments: Any
) -> tuple[Callable[..., Any], Any]:
    """Starts an entry that has later functions. Gives what calls one of those, and its result.

    Native code may raise OutOfRoom at any call, and its state is then lost.
    """
    if engine == NATIVE and not why_not_native():
        started: tuple[Callable[..., Any], Any] = program.natively(entry).resident(*arguments)
        return started
    machine = Machine.blank(program)
    state, result = entry.function(machine, *arguments)
    return lambda function, *more: function(machine, state, *more), result


@contextmanager
def _explained(program: Program) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        failure = program.explain(error, None, [])
        raise failure from failure.__cause__
