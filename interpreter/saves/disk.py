"""Where saves are kept, and writing a file so that it is never left half written."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from ..source.document import as_name
from .match import Match
from .record import record_of, record_text


def data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("cardrules", appauthor=False)


def saves_folder() -> Path:
    return data_folder() / "saves"


def usual_path(match: Match) -> Path:
    title = as_name(match.game.name).replace("_", "-")[:40]
    return saves_folder() / f"{title}-{match.identity[:8]}.json"


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[TextIO]:
    """A stream whose text takes the file's place only once all of it is on the disk."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise OSError(0, "it is not an ordinary file", str(path))
    draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        descriptor = os.open(
            draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if private else 0o666
        )
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8", errors="replace", newline="") as stream:
            yield stream
            stream.flush()
            os.fsync(descriptor)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: Path, text: str, private: bool = False) -> None:
    with replacing(path, private) as stream:
        stream.write(text)


def write_save(path: Path, match: Match) -> None:
    """Only its owner may read a save, because it holds every secret of the game."""
    write_text(path, record_text(record_of(match)), private=True)
