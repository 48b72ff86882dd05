"""Slow work, done in other processes so that no table has to wait for another."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from operator import eq
from typing import Any, NamedTuple, TypeVar

from ..bots.hints import Hint, hint
from ..bots.seats import Bots, Models
from ..game import Game, load_text
from ..processes import WORKER_DIED, Pool
from .match import Match
from .saves.record import Record, record_of, restore
from .training import Trainer

T = TypeVar("T")
_MATCHES_KEPT, _MOVES_SENT = 100, 100
# In a worker: the matches that it has seen, so that it need not replay them from the start.
_matches: dict[str, Match] = {}


class WorkerPool:
    def __init__(self, size: int) -> None:
        self.size, self._pool = size, Pool(size, background=True)
        self._is_stopped = False
        self.trainer = Trainer()

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        try:
            return await asyncio.wrap_future(self.submit(work, *args))
        except WORKER_DIED:
            return await asyncio.wrap_future(self.submit(work, *args))

    def run_on(self, match: Match, work: Callable[..., T], *args: Any) -> Awaitable[T]:
        """For work on the match as it is now. Its early moves are sent only if they are needed."""
        first = max(len(match.played) - _MOVES_SENT, 0)
        latest = _Latest(record_of(match, first), first, match.digest(first))
        played, outcomes = match.played[:], match.outcomes

        async def run() -> T:
            with suppress(_Unknown):
                return await self.run(work, latest, *args)
            whole = latest.record | {"moves": [p.record for p in played], "chance": outcomes}
            return await self.run(work, _Latest(whole, 0, b""), *args)

        return run()

    def submit(self, work: Callable[..., T], *args: Any) -> Future[T]:
        """If a worker's death has broken the pool, it starts a new one."""
        try:
            return self._pool.submit(work, *args)
        except RuntimeError:
            if self._is_stopped:
                raise
            self._pool.stop()
            self._pool = Pool(self.size, background=True)
            return self._pool.submit(work, *args)

    def stop(self) -> None:
        self._is_stopped = True
        self.trainer.stop()
        self._pool.stop()


@lru_cache(maxsize=32)
def _game(rules: str, options: tuple[tuple[str, Any], ...], save_format: int) -> Game:
    return load_text(rules, dict(options), save_format=save_format)


def reopen(record: Record, name: str) -> Match:
    game = _game(record["rules"], tuple(record["options"].items()), record["format"])
    return restore(record, name, game)


class _Unknown(Exception):
    """This worker has not seen the moves that a record leaves out."""


class _Latest(NamedTuple):
    """A match, less the moves before `first`."""

    record: Record
    first: int
    digest: bytes


def _caught_up(latest: _Latest) -> Match:
    record, first, digest = latest
    match, moves = _matches.pop(record["id"], None), record["moves"]
    if match is None or len(match.played) < first or match.digest(first) != digest:
        if first:
            raise _Unknown
        match = reopen(record, "the table")
    own = [played.record for played in match.played[first:]]
    shared = len(list(takewhile(bool, map(eq, own, moves))))
    if shared < len(own):
        match.go_back(first + shared)
    for saved in match.story.skimming(moves[shared:]):
        match.play_saved(saved)
    _matches[record["id"]] = match
    if len(_matches) > _MATCHES_KEPT:
        del _matches[next(iter(_matches))]
    return match


def bot_move(latest: _Latest, models: Models) -> int:
    """The index of the move that the bot to act makes."""
    match = _caught_up(latest)
    return match.state.legal.index(
        Bots(latest.record["seats"], match.seed, models=models).choose(match.state)
    )


def hint_for(latest: _Latest, seat: int, model: bytes | None) -> Hint:
    state = _caught_up(latest).state
    if state.actor != seat:  # it chooses together with others, whose moves it cannot know anyway
        state = state.copy()
        while state.actor != seat:
            state.play(state.legal[0])
    return hint(state, model)
