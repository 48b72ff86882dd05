"""Where batches are played: in this process, on this machine's cores, or on a Dask cluster."""

import logging
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import metadata
from typing import Any, TypeAlias

from ..bots.custom import BotNotFound
from ..extras import require
from ..processes import WORKER_DIED, Pool
from .batch import play_batch
from .job import Job
from .totals import Totals

# Gives a job's batches in order, so that the sums are the same wherever they were played.
Workers: TypeAlias = Callable[[Job], Iterator[Totals]]
_CONNECT_SECONDS, _WORKER_SECONDS = 5, 30


class WorkersError(Exception):
    """The games could not be handed out. The message says what to do."""


def in_process(job: Job) -> Iterator[Totals]:
    return (play_batch(job, numbers) for numbers in job.batches())


def in_order(
    submit: Callable[..., Any], wait: Callable[[Any], Totals], ahead: int, job: Job
) -> Iterator[Totals]:
    """Only a few batches are out at a time, which keeps memory flat.

    If the run ends early, they are left to finish. pebble cancels work by killing its worker, which
    may by then have taken a batch of the next run. That batch would be waited for for ever.
    """
    waiting: deque[Any] = deque()
    for numbers in job.batches():
        waiting.append(submit(play_batch, job, numbers))
        if len(waiting) > (ahead // 2 if job.allowance else ahead):
            yield wait(waiting.popleft())
    while waiting:
        yield wait(waiting.popleft())


@contextmanager
def local(jobs: int) -> Iterator[Workers]:
    if jobs == 1:
        yield in_process
        return
    with Pool(jobs) as pool:
        try:
            yield partial(in_order, pool.submit, lambda future: future.result(), 4 * jobs)
            pool.stop()  # any batch that is still out is not wanted
        except WORKER_DIED:
            raise WorkersError("a worker process was killed. Try fewer --jobs.") from None


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    distributed = require("distributed", "cluster")
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, AssertionError):
        hint = "Start one with 'dask scheduler', and give the address that it prints."
        raise WorkersError(f"cannot reach a Dask scheduler at {address}. {hint}") from None

    def await_workers() -> None:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            hint = f"Start some with 'dask worker {address}'."
            raise WorkersError(f"the scheduler at {address} has no workers. {hint}") from None

    def wait(future: Any) -> Totals:
        while True:
            try:
                totals: Totals = future.result(timeout=5)
            except TimeoutError:
                await_workers()
            else:
                return totals

    with client:
        try:
            await_workers()
            _check_versions(client)
            ahead = max(4 * sum(client.nthreads().values()), 32)
            yield partial(in_order, partial(client.submit, pure=False), wait, ahead)
            _check_versions(client)  # more may have joined
        except BotNotFound as error:
            hint = "Every worker needs that file, at that path from the folder that it started in."
            raise WorkersError(f"on a worker of the cluster, {error}. {hint}") from None
        except _cluster_faults(distributed) as error:
            hint = "Check that it is up, and that every worker has this version of cardrules."
            raise WorkersError(f"the cluster at {address} failed ({error}). {hint}") from None


def _own_version() -> str:
    return metadata.version("cardrules")


def _check_versions(client: Any) -> None:
    """Another version may play the same rules differently."""
    own = _own_version()
    for worker, version in client.run(metadata.version, "cardrules", on_error="ignore").items():
        if version != own:
            raise WorkersError(
                f"the worker at {worker} has cardrules {version}, and this is {own}. "
                "Install the same version on every worker, and start it again."
            )


def _cluster_faults(distributed: Any) -> tuple[type[BaseException], ...]:
    return (
        distributed.KilledWorker,
        distributed.CancelledError,
        distributed.comm.CommClosedError,
        ImportError,
    )
