"""Loads a bot that a user wrote in Python. Only the command line can name one."""

import runpy
import sys
from pathlib import Path
from traceback import extract_tb
from typing import Any, NamedTuple

from ..engines.failures import InternalError
from ..runtime.core.moves import Move
from ..source.base.problems import Place, RulesError, Source, refusal
from .turn import Bot, Turn


class BotNotFound(ValueError):
    pass


class _Loaded(NamedTuple):
    bot: Bot
    # Its own file and those that it imports from beside it, each as it was then.
    files: dict[Path, object]


_loaded: dict[tuple[str, str], _Loaded] = {}


def load_bot(path: str, name: str) -> Bot:
    """A worker outlives a run, so a bot is loaded again once any of its files has changed."""
    try:
        known = _loaded.get((path, name))
        if not known or any(_version(file) != old for file, old in known.files.items()):
            files = {Path(path): _version(Path(path))}
            known = _loaded[path, name] = _Loaded(_load(path, name, files), files)
    except OSError as error:
        _loaded.pop((path, name), None)
        raise BotNotFound(f"cannot read the bot '{path}': {error.strerror}") from None
    return known.bot


def _version(file: Path) -> object:
    status = file.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size


def _run(path: str, files: dict[Path, object]) -> dict[str, Any]:
    """As Python runs a script, which can import what lies beside it. That is added to `files`."""
    folder, before = Path(path).resolve().parent, set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        return runpy.run_path(path)
    finally:
        sys.path.remove(str(folder))
        if str(folder) not in sys.path:
            sys.path.append(str(folder))  # for an import inside a function; last, to hide nothing
        for module in set(sys.modules) - before:
            top, file = module.partition(".")[0], getattr(sys.modules[module], "__file__", None)
            is_beside = file and {folder / f"{top}.py", folder / top} & {
                Path(file),
                *Path(file).parents,
            }
            if file and is_beside and top not in before:
                files[Path(file)] = _version(Path(file))
                del sys.modules[module]  # another bot may have another file of that name


def _load(path: str, name: str, files: dict[Path, object]) -> Bot:
    try:
        function = _run(path, files).get(name)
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
