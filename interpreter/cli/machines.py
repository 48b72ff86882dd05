"""The cores or the cluster on which a command's games are played, while its user watches."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from types import TracebackType
from typing import Self

import click

from ..analysis import workers
from ..analysis.lab import Lab, Table
from ..bots.custom import BotNotFound
from ..bots.seats import Models
from ..engines.choice import NATIVE
from ..interrupts import interrupt_held_back
from ..processes import cores
from .arguments import echo, note_if_not_native
from .training import models_for


class Machines(Lab):
    """Ctrl-C ends its block, and so does the loss of its workers once they have played a game."""

    def __init__(self, jobs: int | None, scheduler: str | None, engine: str = NATIVE) -> None:
        super().__init__(jobs or cores())
        # A short run needs no more processes than it has batches.
        self.processes = self.threads
        # If so, it shows no progress.
        self.is_silent = False
        self._scheduler, self._open, self._has_played = scheduler, ExitStack(), False
        self._workers: workers.Workers | None = None
        if engine == NATIVE and not scheduler:
            note_if_not_native("gives the same figures, more slowly")

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> bool:
        try:
            if not self._open.__exit__(kind, error, traceback) and error:
                raise error
        except KeyboardInterrupt:
            pass
        except (workers.WorkersError, BotNotFound) as fault:
            if not self._has_played:
                raise click.ClickException(str(fault)) from None
            echo(f"Error: {fault}", err=True)
        # The games may have taken hours, so a further Ctrl-C waits until their figures are out.
        click.get_current_context().with_resource(interrupt_held_back())
        return True

    def models_for(self, tables: Sequence[Table]) -> list[Models]:
        return super().models_for(tables) if self.is_silent else models_for(tables, self.threads)

    def workers(self) -> workers.Workers:
        if not self._workers:
            address = self._scheduler
            pool = workers.cluster(address) if address else workers.local(self.processes)
            self._workers = self._open.enter_context(pool)
        return self._workers

    @property
    def _is_watched(self) -> bool:
        return sys.stderr.isatty() and not self.is_silent

    def announce(self, title: str) -> None:
        if self._is_watched:
            echo(title, err=True)

    @contextmanager
    def progress(self, title: str, games: int | None) -> Iterator[Callable[[int], None]]:
        """With no number of games, it only counts them."""

        def advance(played: int) -> None:
            self._has_played = True
            if self._is_watched:
                bar.update(played)

        endless = None if games else iter(int, 1)
        bar = click.progressbar(endless, games, title, file=sys.stderr, show_pos=True, width=24)
        with bar if self._is_watched else nullcontext():
            yield advance
