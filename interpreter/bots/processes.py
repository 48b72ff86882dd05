"""Worker processes for bots to play in, which never outlive the program."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, InvalidStateError, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from ..interrupts import interrupt_held_back

T = TypeVar("T")
# ProcessPoolExecutor refuses more there.
_MOST_ON_WINDOWS = 61


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _prepare(background: bool) -> None:
    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()
    if background and hasattr(os, "nice"):
        os.nice(3)  # any more, and the other programs on a busy computer starve it


@contextmanager
def _interrupt_blocked() -> Iterator[None]:
    """A process that starts in here is deaf to Ctrl-C from its first moment."""
    if sys.platform == "win32":
        yield
        return
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


class _Future(Future[Any]):
    """When a worker dies, Python 3.11 tells cancelled work too, and the pool crashes on that."""

    def set_exception(self, exception: BaseException | None) -> None:
        with suppress(InvalidStateError):
            super().set_exception(exception)


class Pool(ProcessPoolExecutor):
    """A background pool gives way to its parent, and is safe to start from one with threads."""

    def __init__(self, size: int, background: bool = False) -> None:
        context = multiprocessing.get_context("spawn" if background else None)
        if sys.platform == "win32":
            size = min(size, _MOST_ON_WINDOWS)
        super().__init__(size, context, _prepare, (background,))

    def submit(self, work: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        with interrupt_held_back(), _interrupt_blocked():  # it may start workers
            future = super().submit(work, *args, **kwargs)
            future.__class__ = _Future
        return future

    def finish(self) -> None:
        """Waits for the work under way, unless Ctrl-C comes."""
        # An interrupted wait would take the pool's thread for ended, and close the pipes it reads.
        with interrupt_held_back(lambda _: self._kill_workers()):
            self.shutdown(cancel_futures=True)

    def stop(self) -> None:
        """Ends the work under way too."""
        with interrupt_held_back():
            self._kill_workers()
            self.shutdown()

    def abandon_unsent_work(self) -> None:
        """Early releases of Python 3.11 wait for ever to finish sending work to a dead worker."""
        with suppress(AttributeError, OSError):
            self._call_queue._reader.close()  # type: ignore[attr-defined]

    def _kill_workers(self) -> None:
        self.abandon_unsent_work()
        for process in multiprocessing.active_children():
            process.terminate()
        # A worker may have sent half a result. The pool would wait for the rest for as long as its
        # own writing end of the pipe is open, and has no public way to close that.
        with suppress(AttributeError, OSError):
            self._result_queue._writer.close()  # type: ignore[attr-defined]


@contextmanager
def process_pool(size: int) -> Iterator[Pool]:
    pool = Pool(size)
    try:
        yield pool
        pool.finish()
    except BaseException:
        pool.stop()
        raise
