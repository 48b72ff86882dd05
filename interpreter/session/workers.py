"""Slow work, done in other processes so that no table has to wait for another."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from functools import lru_cache
from typing import Any, TypeVar

from ..bots.hints import Hint, hint
from ..bots.seats import Bots, Models
from ..game import Game, load_text
from ..processes import WORKER_DIED, Pool
from .match import Match
from .saves.record import Record, restore
from .training import Trainer

T = TypeVar("T")
_MATCHES_KEPT = 100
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


def _caught_up(record: Record) -> Match:
    match, moves = _matches.pop(record["id"], None), record["moves"]
    if match is None or match.moves != moves[: len(match.played)]:
        match = reopen(record, "the table")
    for saved in moves[len(match.played) :]:
        match.play_saved(saved)
    _matches[record["id"]] = match
    if len(_matches) > _MATCHES_KEPT:
        del _matches[next(iter(_matches))]
    return match


def bot_move(record: Record, models: Models) -> int:
    """The index of the move that the bot to act makes."""
    match = _caught_up(record)
    return match.state.legal.index(
        Bots(record["seats"], match.seed, models=models).choose(match.state)
    )


def hint_for(record: Record, seat: int, model: bytes | None) -> Hint:
    state = _caught_up(record).state
    if state.actor != seat:  # it chooses together with others, whose moves it cannot know anyway
        state = state.copy()
        while state.actor != seat:
            state.play(state.legal[0])
    return hint(state, model)
