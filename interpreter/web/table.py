"""One table: its match, its bots, and the browsers that are waiting for news of it."""

import asyncio
import logging
import random
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from starlette.exceptions import HTTPException

from ..bots.seats import HUMAN, RANDOM, Bots
from ..runtime.moves import Move
from ..runtime.state import State
from ..saves.disk import SaveChanged, SaveFile
from ..saves.match import CannotUndo, Match
from ..saves.record import record_of
from ..source.problems import RulesError
from .workers import WorkerPool, bot_move

log = logging.getLogger("cardrules")
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 0.5, 15
# The least and the most, in a bot's pauses.
_PAUSES_FOR_AN_OFFER = 1, 4
OUTDATED = (
    "This game was played on elsewhere, so the table goes on from there, without its last move."
)


class Pause(NamedTuple):
    """While players may be reacting, all but the one who is asked are shown the earlier table.

    It comes after every chance to react, taken or not, so that waiting gives nobody away.
    """

    before: State
    version: str
    timer: "asyncio.Task[None]"


class Table:
    """Whoever reads or changes the match holds `lock`, so nobody sees a move that is not saved."""

    def __init__(self, match: Match, path: Path, workers: WorkerPool, pause: float) -> None:
        self.match, self.workers, self.pause = match, workers, pause
        self.file = SaveFile(path, match)
        self.lock = asyncio.Lock()
        self.trouble = ""
        self.closed = self.hinting = False
        # Whether another writer has changed the save, so that the table must be opened again.
        self.outdated = False
        self.version = secrets.token_hex(8)
        self._pause: Pause | None = None
        self._news = asyncio.Event()
        self._bots = Bots(match.seats, match.seed)
        self._bots_playing: asyncio.Task[None] | None = None
        self._retrying: asyncio.Task[None] | None = None

    def check_version(self, version: str) -> None:
        """Every position has a version of its own, so a doubled or stale click is told apart."""
        if version != self.version or self.closed:
            raise HTTPException(409, "The table has moved on.")

    def pause_for(self, seat: int | None) -> Pause | None:
        state = self.match.state
        return None if state.is_offering and seat == state.actor else self._pause

    def version_for(self, seat: int | None) -> str:
        pause = self.pause_for(seat)
        return pause.version if pause else self.version

    async def news_after(self, seat: int | None, version: str, seconds: float) -> None:
        trouble = self.trouble
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while version == self.version_for(seat):
                    await self._news.wait()
                    if self._pause is None or self.closed or self.trouble != trouble:
                        return

    def wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    async def play(self, move: Move) -> None:
        await self._change(lambda: self._play(move))

    def _play(self, move: Move) -> None:
        match, events = self.match, self.match.events
        has_offers = any(decision.is_offer for decision in match.state.program.decisions)
        before = match.state.copy() if has_offers and len(match.humans) > 1 else None
        match.play(move)
        if before and not move.form.is_pass and match.offers_since(events):
            timer = asyncio.create_task(self._end_pause_later())
            self._pause = Pause(before, secrets.token_hex(8), timer)
        elif self._pause and self._pause.timer.done() and not match.state.is_offering:
            self._pause = None

    async def _end_pause_later(self) -> None:
        await asyncio.sleep(self.pause * random.uniform(*_PAUSES_FOR_AN_OFFER))
        async with self.lock:
            is_ours = self._pause and self._pause.timer is asyncio.current_task()
            if is_ours and not self.match.state.is_offering:
                self._pause = None
                self.wake()

    async def undo(self, seat: int) -> None:
        try:
            await self._change(lambda: self.match.undo(seat))
        except CannotUndo as reason:
            raise HTTPException(409, str(reason)) from None

    async def _change(self, change: Callable[[], None]) -> None:
        try:
            change()
        except RulesError as error:
            self._fail(error)
            return
        self.version, self.trouble = secrets.token_hex(8), ""
        await self._save()
        self.wake()
        self.start_bots()

    async def _save(self) -> None:
        try:
            await asyncio.to_thread(self._write)
        except OSError as error:
            self.trouble = f"The last move could not be saved: {error.strerror}. Trying again…"
            if self._retrying is None or self._retrying.done():
                self._retrying = asyncio.create_task(self._retry())
        else:
            self.trouble = OUTDATED if self.outdated else ""

    def _write(self) -> None:
        try:
            self.file.write()
        except SaveChanged as change:
            copy = self.file.keep_copy(change)
            kept = f" The table's own game is kept as {copy}." if copy else ""
            log.error("%s was changed elsewhere, and is left as it is.%s", self.file.path, kept)
            self.outdated = self.closed = True

    @property
    def unsaved(self) -> bool:
        return self.file.behind and not self.outdated

    async def save_again(self) -> None:
        async with self.lock:
            if self.unsaved:
                await self._save()
                self.wake()

    async def _retry(self) -> None:
        seconds = _FIRST_RETRY_SECONDS
        while self.unsaved:
            await asyncio.sleep(seconds)
            await self.save_again()
            seconds = min(2 * seconds, _LAST_RETRY_SECONDS)

    def _fail(self, error: RulesError) -> None:
        """The full error tells the seed and secret moves, so only the host's terminal gets it."""
        log.error("%s", error)
        place = error.problems[0].place
        where = f"line {place.line} of {Path(place.source.name).name}"
        self.trouble = (
            f"The rules failed at {where}, so that move was not made. The host can see why."
        )
        self.version = secrets.token_hex(8)
        self.wake()

    def start_bots(self) -> None:
        if self._bots_playing is None or self._bots_playing.done():
            self._bots_playing = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        match = self.match
        while (
            not self.closed
            and (seat := match.state.actor) is not None
            and match.seats[seat] != HUMAN
        ):
            version, moves_made = self.version, len(match.played)
            try:
                index, _ = await asyncio.gather(self._think(seat), asyncio.sleep(self.pause))
            except RulesError as error:
                self._fail(error)
                return
            async with self.lock:
                if version == self.version and not self.closed:
                    await self.play(match.state.legal[index])
                    if len(match.played) == moves_made:
                        return

    def _think(self, seat: int) -> Awaitable[int]:
        state = self.match.state
        if self.match.seats[seat] == RANDOM or len(state.legal) == 1:
            return asyncio.sleep(0, state.legal.index(self._bots.choose(state)))
        return self.workers.run(bot_move, record_of(self.match))
