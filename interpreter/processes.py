"""A pool of worker processes that stops at once on Ctrl-C, and never outlives the program."""

import io
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from typing import Any, Self, TypeVar

import pebble

from .interrupts import interrupt_held_back

T = TypeVar("T")
# What a future raises if its worker is killed. The first means that the pool is of no more use.
WORKER_DIED = BrokenExecutor, pebble.ProcessExpired


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _prepare(background: bool) -> None:
    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    # pebble's own handler would have to wait for native code to return.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a worker is ended with no chance to flush
        sys.stdout.reconfigure(line_buffering=True)
    threading.Thread(target=leave_with_parent, daemon=True).start()
    if background and hasattr(os, "nice"):
        os.nice(3)  # any more, and the other programs on a busy computer starve it


@contextmanager
def _blocked(name: str) -> Iterator[None]:
    """A process that starts in here is deaf to this signal from its first moment."""
    if sys.platform == "win32":
        yield
        return
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.Signals[name]})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


class Pool:
    """pebble's pool, with Ctrl-C kept from its workers and out of its starting and stopping.

    A background pool gives way to its parent, and is safe to start from one that has threads.
    """

    def __init__(self, size: int, background: bool = False) -> None:
        context: Any = multiprocessing.get_context("spawn" if background else None)
        # This starts Python's resource tracker now, as its start unblocks Ctrl-C. It must outlast
        # a closed window, or our last try at saving would end in tracebacks.
        with _blocked("SIGHUP"):
            context.Lock()
        self._pool: Any = pebble.ProcessPool(size, 0, _prepare, [background], context)
        self._unfinished: set[Future[Any]] = set()

    def submit(self, work: Callable[..., T], /, *args: Any) -> Future[T]:
        """Raises RuntimeError if the pool has been stopped, or is broken."""
        with interrupt_held_back(), _blocked("SIGINT"):  # it may start workers
            future: Future[T] = self._pool.schedule(work, args)
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        return future

    def stop(self) -> None:
        """Cancels the work under way too, so that nobody waits for it."""
        with interrupt_held_back():
            self._pool.stop()
            self._pool.join()
            for future in list(self._unfinished):
                future.cancel()

    def __enter__(self) -> Self:
        # pebble looks this often at whether it should end, and a command would wait for that.
        self._usual_sleep, pebble.CONSTS.sleep_unit = pebble.CONSTS.sleep_unit, 0.005
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        """Waits for the work under way, unless there is an error or Ctrl-C comes."""
        try:
            if kind is None:
                self._pool.close()
                self._pool.join()
        finally:
            self.stop()
            pebble.CONSTS.sleep_unit = self._usual_sleep
