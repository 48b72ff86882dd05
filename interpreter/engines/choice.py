"""Runs a function of the subset on one engine or the other."""

from contextlib import suppress
from functools import cache
from typing import Any

from ..runtime.machine import Machine, Program
from ..runtime.subset import Entry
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


def run_entry(program: Program, entry: Entry, engine: str, *arguments: Any) -> Any:
    """Both engines give the same, so Python stands in wherever native code cannot serve."""
    try:
        if engine == NATIVE and not why_not_native():
            with suppress(OutOfRoom):
                return program.natively(entry)(*arguments)
        return entry.function(Machine.blank(program), *arguments)
    except Exception as error:
        failure = program.explain(error, None, [])
        raise failure from failure.__cause__
