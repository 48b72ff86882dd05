"""Trains learned players beside a game that people are playing, so that nobody has to wait."""

from concurrent.futures import Future
from typing import Any

from ..bots.learning.storage import key_of, stored
from ..bots.learning.supply import CannotLearn, packed_model
from ..bots.learning.training import Recipe
from ..game import load_text
from ..processes import Pool, cores
from .match import Match

_KEPT = 64


def _train(
    rules: str, options: dict[str, Any], save_format: int, players: int, recipe: Recipe, key: str
) -> bytes | str:
    game = load_text(rules, options, save_format=save_format)
    try:
        return packed_model(game, players, recipe, max(cores() - 1, 1), key=key)
    except CannotLearn as error:
        return str(error)


class Trainer:
    """It trains one player at a time in another process, and leaves a core free."""

    def __init__(self) -> None:
        self._pool: Pool | None = None
        self._asked: dict[str, Future[bytes | str]] = {}

    def model(self, match: Match, recipe: Recipe) -> Future[bytes | str]:
        """A packed model, or why there can be none."""
        game, players = match.game, len(match.seats)
        key = key_of(game, players, recipe)
        if key not in self._asked:
            if len(self._asked) == _KEPT:
                del self._asked[next(iter(self._asked))]
            if packed := stored(key):
                self._asked[key] = Future()
                self._asked[key].set_result(packed)
            else:
                self._pool = self._pool or Pool(1, background=True)
                rules = game.text, game.options, game.save_format
                self._asked[key] = self._pool.submit(_train, *rules, players, recipe, key)
        return self._asked[key]

    def stop(self) -> None:
        if self._pool:
            self._pool.stop()


def result_of(training: Future[bytes | str]) -> bytes | str:
    """Of one that is done."""
    if training.cancelled() or training.exception():
        return "its training was cut short"
    return training.result()
