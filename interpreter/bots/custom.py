"""Loads a bot that a user wrote in Python. Only the command line can name one."""

import runpy
from functools import cache
from pathlib import Path
from traceback import extract_tb

from ..engines.failures import InternalError
from ..runtime.moves import Move
from ..source.problems import Place, RulesError, Source, refusal
from .turn import Bot, Turn


class BotNotFound(ValueError):
    pass


def load_bot(path: str, name: str) -> Bot:
    try:
        status = Path(path).stat()
        return _load(path, name, (status.st_ino, status.st_mtime_ns, status.st_size))
    except OSError as error:
        raise BotNotFound(f"cannot read the bot '{path}': {error.strerror}") from None


@cache
def _load(path: str, name: str, version: object) -> Bot:
    """A worker outlives a run, so `version` keeps it from playing a bot as it was before."""
    try:
        function = runpy.run_path(path).get(name)
    except OSError:
        raise
    except Exception as error:
        raise _blame(path, error) from None
    if not callable(function):
        raise BotNotFound(f"'{path}' has no function '{name}'")

    def bot(turn: Turn) -> Move:
        moves = turn.moves
        try:
            move = function(turn)
        except InternalError:
            raise
        except Exception as error:
            raise _blame(path, error) from None
        if move not in moves:
            place = Place(
                Source(path), getattr(getattr(function, "__code__", 0), "co_firstlineno", 1)
            )
            raise refusal("bot", f"'{name}' returned {move!r}", place, "Return one of turn.moves.")
        return moves[moves.index(move)]

    return bot


def _blame(path: str, error: Exception) -> RulesError:
    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == path]
    line = lines[-1] if lines else getattr(error, "lineno", 1)
    message = f"the bot raised {type(error).__name__}: {error}"
    return refusal("bot", message, Place(Source(path), line or 1), "Mend the bot.")
