"""Gives the model for a game: from the cache, or else newly trained."""

import logging
from collections.abc import Callable

from ...engines.choice import why_not_native
from ...engines.failures import OutOfRoom
from ...game import Game
from .storage import cache_folder, key_of, pack, store, stored
from .training import Recipe, train

_log = logging.getLogger("cardrules")


class CannotLearn(Exception):
    """The message says why."""


def packed_model(
    game: Game,
    players: int,
    recipe: Recipe,
    threads: int,
    on_progress: Callable[[float], None] = lambda _: None,
    key: str = "",
) -> bytes:
    """`on_progress` is told the share of the training that is done. Raises CannotLearn.

    `key` is for a game that was loaded from the text of another, which is to find the model too.
    """
    if why := why_not_native():
        raise CannotLearn(f"the native engine cannot run here ({why})")
    if packed := stored(key := key or key_of(game, players, recipe)):
        return packed
    try:
        packed = pack(train(game.program(players), recipe, threads, on_progress))
    except OutOfRoom:
        reason = "these rules need more memory, or longer fractions, than the native engine has"
        raise CannotLearn(reason) from None
    try:
        store(key, packed)
    except OSError as error:
        message = "Note: the learned player cannot be kept in %s (%s), so it will learn again."
        _log.warning(message, cache_folder(), error.strerror)
    return packed
