"""Keeps Ctrl-C out of code that must not be left half done."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def interrupt_held_back(hurry: Callable[[BaseException], None] | None = None) -> Iterator[None]:
    """What Ctrl-C raises is raised when the block ends. `hurry` is told of it at once."""
    usual = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(usual):
        yield
        return
    raised: list[BaseException] = []

    def note(*arguments: Any) -> None:
        try:
            usual(*arguments)
        except BaseException as error:
            raised.append(error)
            if hurry and len(raised) == 1:
                hurry(error)

    signal.signal(signal.SIGINT, note)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if raised:
        raise raised[0]
