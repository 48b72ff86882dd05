"""What the server holds for the workshop."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from ...editing.comparing import Comparing
from ...editing.draft_store import Drafts
from ...processes import cores
from ...session.workers import WorkerPool

T = TypeVar("T")


class Workshop:
    """It has workers of its own, so that no table waits behind its work."""

    def __init__(self, folder: Path) -> None:
        self.drafts = Drafts(folder / "drafts")
        self.workers, self.players = WorkerPool(3), WorkerPool(max(cores() - 1, 1))
        # The file for each address that a review has given out.
        self.pictures: dict[str, str] = {}
        self.comparing: Comparing | None = None
        self._writing = asyncio.Lock()

    async def write(self, change: Callable[..., T], *arguments: Any) -> T:
        """For a method of `drafts`."""
        async with self._writing:
            return await asyncio.to_thread(change, *arguments)

    def stop(self) -> None:
        if self.comparing:
            self.comparing.is_stopped = True
        self.workers.stop()
        self.players.stop()
