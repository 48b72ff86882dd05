"""A session at which several people play at once, each on a device of their own."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ..bots.seats import RANDOM
from ..runtime.core.moves import Move
from ..runtime.state import State
from ..source.base.problems import RulesError
from .match import Match
from .reactions import Countdown, Pause
from .refusals import NotAllowed, NotNow
from .saves.disk import SaveChanged, SaveFile
from .session import Session, log
from .together import EarlyFile, Round
from .workers import WorkerPool, bot_move

_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 0.5, 15
_MOST_PAUSES = 20
OUTDATED = (
    "This game was played on elsewhere, so the table goes on from there, without its last move."
)


class Pace(NamedTuple):
    """In seconds: the least that a bot takes, and the most that a reaction may, or 0 for any."""

    pause: float
    reaction: float


class Table(Session):
    """It runs in an event loop: bots move by themselves, and people wait in `news_after`.

    Each position has a random *version*, which a request must quote, so a doubled or stale click
    plays nothing. Whoever reads or changes the match holds `lock`, so nobody sees a move that is
    not saved. A `seat` of None is a spectator.
    """

    file: SaveFile

    def __init__(
        self, match: Match, path: Path, pictures: dict[str, Path], workers: WorkerPool, pace: Pace
    ) -> None:
        super().__init__(match, path, workers.trainer)
        self.pictures, self.workers, self.pace = pictures, workers, pace
        self.lock = asyncio.Lock()
        self.trouble = ""
        self.closed = False
        # The seats whose hints are being worked out.
        self.hinting: set[int] = set()
        # Whether another writer has changed the save, so that the table must be opened again.
        self.outdated = False
        self.round = Round(match.state)
        self._pause: Pause | None = None
        self._news = asyncio.Event()
        self._bots_playing: asyncio.Task[None] | None = None
        self._retrying: asyncio.Task[None] | None = None
        self._scene_count = self._new_scenes = 0
        self._new_version()
        self._early_file = EarlyFile(path)
        self._early_file.read_into(self.round, match.state)

    def _new_version(self) -> None:
        match, self.version = self.match, secrets.token_hex(8)
        self.round = self.round.following(match.state, self.version)
        # What a front end has worked out for each seat, for as long as this version lasts.
        self.prepared: dict[int, Any] = {}
        self._new_scenes = match.story.count - self._scene_count
        self._scene_count = match.story.count
        self._countdown = None
        if self.pace.reaction and match.has_company and match.is_awaiting_reaction:
            self._countdown = Countdown(self.pace.reaction, partial(self._pass, self.version))

    def pause_for(self, seat: int | None) -> Pause | None:
        state = self.match.state
        return None if state.is_offering and seat == state.actor else self._pause

    @property
    def is_paused(self) -> bool:
        return self._pause is not None

    def version_for(self, seat: int | None) -> str:
        pause = self.pause_for(seat)
        return pause.version if pause else self.version

    def view_for(self, seat: int | None) -> dict[str, Any]:
        state, pause = self.match.state, self.pause_for(seat)
        if pause is None:
            return state.view(seat)
        history, viewer = state.watch().history, self.viewer(seat)
        read = history.read_by(viewer, history.lines_before(pause.offer.events))
        return pause.offer.table.view(seat) | {"log": read}

    def asked(self, seat: int | None) -> State | None:
        """The game as it is put to the person in this seat, if they have a move to make."""
        if seat not in self.match.humans or seat in self.round.early or self.pause_for(seat):
            return None
        return self.match.state if seat == self.match.state.actor else self.round.later.get(seat)

    def awaited(self, seat: int | None) -> list[int]:
        """Those whom this seat may know that the table is waiting for."""
        state = self.match.state
        if state.actor is None or self.pause_for(seat):
            return []
        if state.is_offering:
            return [seat] if seat == state.actor else []
        return [
            other for other in (state.actor, *self.round.later) if other not in self.round.early
        ]

    def sealed_words(self, seat: int | None) -> str:
        """The move that the seat has made, while it waits for the others to make theirs."""
        state = self.match.state
        moves = {entry.seat: entry.move for entry in state.sealed} | self.round.early
        if seat is None or seat not in moves or self.pause_for(seat):
            return ""
        return moves[seat].worded(state.watch().wording(seat))

    def check_turn(self, seat: int | None, version: str) -> State:
        asked = self.asked(seat)
        self._check_version(version, asked is not None)
        if asked is None:
            raise NotAllowed("It is not your turn.")
        return asked

    def _check_version(self, version: str, any_of_the_round: bool) -> None:
        is_valid = version == self.version or (any_of_the_round and version in self.round.versions)
        if self.closed or not is_valid:
            raise NotNow("The table has moved on.")

    async def news_after(self, seat: int | None, version: str, seconds: float) -> None:
        trouble = self.trouble
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while version == self.version_for(seat) and not self.closed:
                    await self._news.wait()
                    if self._pause is None or self.trouble != trouble:
                        return

    def wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    async def answer(self, asked: State, move: Move) -> None:
        """One that comes before its turn is kept until then."""
        if asked is self.match.state:
            await self._change(lambda: self._play(move))
        else:
            await self._change(lambda: self.round.early.update({asked.actor or 0: move}))

    def _play(self, move: Move) -> None:
        match = self.match
        match.play(move)
        if match.has_company and not move.form.is_pass and (offer := match.story.offer):
            self._pause = Pause(offer, self.pace.pause, self._end_pause)
        elif self._pause and self._pause.has_lasted and not match.state.is_offering:
            self._pause = None

    async def _end_pause(self) -> None:
        async with self.lock:
            if self._pause and self._pause.has_lasted and not self.match.state.is_offering:
                self._pause = None
                self.wake()

    def seconds_left(self) -> float | None:
        return self._countdown.left if self._countdown else None

    def give_more_time(self, seat: int) -> None:
        if self._countdown and seat == self.match.state.actor:
            self._countdown.renew()

    async def _pass(self, version: str) -> None:
        async with self.lock:
            if version == self.version and not self.closed:
                await self.answer(self.match.state, self.match.state.legal[-1])

    def can_undo(self, seat: int | None) -> bool:
        match = self.match
        if seat not in match.humans or self.pause_for(seat) or match.state.over:
            return False
        return seat in self.round.early or not match.why_no_undo(seat)

    async def undo(self, seat: int | None, version: str) -> None:
        self._check_version(version, seat in self.round.early)
        if seat is None or self.match.state.over:
            raise NotAllowed("There is nothing that you can take back.")
        if seat in self.round.early:
            await self._change(partial(self.round.early.pop, seat))
            return
        rewound = await asyncio.to_thread(self.match.rewound, self.match.moves_before_undo(seat))
        await self._change(partial(self.match.go_on_from, rewound))

    async def seat(self, seat: int, kind: str) -> None:
        """Gives a seat to a bot, or back to its person."""

        def change() -> None:
            self.match.seats[seat] = kind

        async with self.lock:
            if not self.closed:
                await self._change(change)

    async def _change(self, change: Callable[[], object]) -> None:
        try:
            change()
        except RulesError as error:
            self._fail(error)
            return
        self._new_version()
        self.trouble = ""
        await self._save()
        self.wake()
        self.start_bots()

    async def _save(self) -> None:
        await asyncio.to_thread(self.save)
        if self.save_failure:
            self.trouble = f"The last move could not be saved: {self.save_failure}. Trying again…"
            if self._retrying is None or self._retrying.done():
                self._retrying = asyncio.create_task(self._retry())
        else:
            self.trouble = OUTDATED if self.outdated else ""

    def _write(self) -> None:
        try:
            super()._write()
            self._early_file.write(self.round, self.match.state)
        except SaveChanged as change:
            copy = self.file.keep_copy(change)
            kept = f" The table's own game is kept as {copy}." if copy else ""
            log.error("%s was changed elsewhere, and is left as it is.%s", self.file.path, kept)
            self.outdated = self.closed = True

    @property
    def unsaved(self) -> bool:
        return (self.file.behind or self._early_file.is_behind(self.round)) and not self.outdated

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
        self._new_version()
        self.wake()

    def start_bots(self) -> None:
        for kind in () if self.match.state.over else self.match.seats:
            self.model_of(kind)
        if self._bots_playing is None or self._bots_playing.done():
            self._bots_playing = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        """Also makes the moves that people chose before their turn."""
        match = self.match
        while not self.closed and (seat := match.state.actor) is not None:
            if self.is_a_persons(seat) and seat not in self.round.early:
                return
            version, moves_made = self.version, len(match.played)
            try:
                move = self.round.early.get(seat) or await self._paced_move(seat)
            except RulesError as error:
                self._fail(error)
                return
            async with self.lock:
                if version == self.version and not self.closed:
                    was_early = self.round.early.pop(seat, None)
                    await self.answer(match.state, move)
                    match.credit_to_people([seat] if was_early else [], moves_made)
                    if len(match.played) == moves_made:
                        return

    async def _paced_move(self, seat: int) -> Move:
        legal = self.match.state.legal
        pause = asyncio.sleep(self._pauses() * self.pace.pause)
        index, _ = await asyncio.gather(self._think(seat), pause)
        return legal[index]

    def _pauses(self) -> int:
        """A bot takes its time only where there is a move to watch."""
        state = self.match.state
        if not self.match.humans:  # with nobody to wait for, the game would outrun the pages
            return min(max(2 * self._new_scenes - 1, 1), _MOST_PAUSES)
        return 0 if state.is_offering or state.sealed or self.round.later else 1

    def _think(self, seat: int) -> Awaitable[int]:
        state, kind = self.match.state, self.match.seats[seat]
        if kind == RANDOM or len(state.legal) == 1:
            return asyncio.sleep(0, state.legal.index(self.bots_move()))
        model = self.model_of(kind)
        return self.workers.run_on(self.match, bot_move, {kind: model} if model else {})
