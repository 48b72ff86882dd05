"""Worker processes for bots to play in, which never outlive the program."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress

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


def new_pool(size: int, background: bool = False) -> ProcessPoolExecutor:
    """A background pool gives way to its parent, and is safe to start from one with threads."""
    context = multiprocessing.get_context("spawn" if background else None)
    if sys.platform == "win32":
        size = min(size, _MOST_ON_WINDOWS)
    return ProcessPoolExecutor(size, context, _prepare, (background,))


def abandon_unsent_work(pool: ProcessPoolExecutor) -> None:
    """Early releases of Python 3.11 wait for ever to finish sending work to a dead worker."""
    with suppress(AttributeError, OSError):
        pool._call_queue._reader.close()  # type: ignore[attr-defined]


def stop_workers(pool: ProcessPoolExecutor) -> None:
    """After Ctrl-C, nobody wants to wait for the work under way."""
    abandon_unsent_work(pool)
    for process in multiprocessing.active_children():
        process.terminate()
    # A worker may have sent half a result. The pool would wait for the rest for as long as its
    # own writing end of the pipe is open, and has no public way to close that.
    with suppress(AttributeError):
        pool._result_queue._writer.close()  # type: ignore[attr-defined]


@contextmanager
def process_pool(size: int) -> Iterator[ProcessPoolExecutor]:
    with new_pool(size) as pool:
        try:
            yield pool
            # In here, as Ctrl-C may come while it waits for work that is no longer wanted.
            pool.shutdown(cancel_futures=True)
        except BaseException:
            stop_workers(pool)
            raise
