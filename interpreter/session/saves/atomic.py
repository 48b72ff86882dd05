"""Writes a file so that it is never left half written, and one writer at a time."""

import errno
import hashlib
import os
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TextIO

_WAIT_SECONDS = 20
_LEFTOVER = re.compile(r"\.[0-9a-f]{12}\.(tmp|lock|held)")
_NO_LOCKS = (errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP)


@contextmanager
def locked(lock_file: Path, wait: float = 0) -> Iterator[None]:
    """Raises BlockingIOError if another holds the lock. A killed holder's lock is free at once."""
    import filelock

    lock_file.parent.stat()  # filelock would make a folder that is missing
    try:
        try:
            lock = filelock.FileLock(lock_file).acquire(wait, poll_interval=0.01).lock
        except OSError as error:
            if error.errno not in _NO_LOCKS:
                raise
            # A network folder may have no locks. Then the lock is that a file exists.
            lock_file.unlink(missing_ok=True)
            marker = filelock.SoftFileLock(lock_file.with_suffix(".held"))
            lock = marker.acquire(wait, poll_interval=0.01).lock
    except filelock.Timeout:
        raise BlockingIOError(errno.EAGAIN, "another cardrules is writing it") from None
    try:
        yield
    finally:
        # A waiter that gets the removed file tries again. On Windows, release() removes it.
        with suppress(OSError):
            lock_file.unlink()
        lock.release()


def clear_leftovers(folder: Path) -> None:
    """Remove the temporary files of writers that were killed. A living writer holds its lock."""
    with suppress(OSError):
        for path in list(folder.iterdir()):
            if _LEFTOVER.fullmatch(path.name):
                with suppress(OSError), locked(path.with_suffix(".lock")):
                    path.with_suffix(".tmp").unlink(missing_ok=True)


def _draft_of(target: Path) -> Path:
    # Some file systems take names that differ in case for one file.
    stem = hashlib.sha256(os.fsencode(target.name).lower()).hexdigest()[:12]
    return target.with_name(f".{stem}.tmp")


def writing(path: Path) -> AbstractContextManager[None]:
    """No other writer can change the file meanwhile."""
    return locked(_draft_of(Path(os.path.realpath(path))).with_suffix(".lock"), _WAIT_SECONDS)


@contextmanager
def replacing(
    path: Path,
    private: bool = False,
    tidy: bool = True,
    if_in_use: Callable[[Path], None] | None = None,
) -> Iterator[TextIO]:
    """A stream whose text takes the file's place only once all of it is on the disk.

    No other writer can replace the file meanwhile. `tidy` first clears its folder's leftovers.
    Windows cannot replace a file that a program has open. Given `if_in_use`, the text then goes to
    a new file beside it, with which that is called.
    """
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise OSError(0, "it is not an ordinary file", str(path))
    if tidy:
        clear_leftovers(target.parent)
    draft, opened = _draft_of(target), False
    try:
        with writing(target):
            draft.unlink(missing_ok=True)
            try:
                with _new_file(draft, private) as stream:
                    opened = True
                    yield stream
                    stream.flush()
                    os.fsync(stream.fileno())
                try:
                    draft.replace(target)
                except PermissionError:
                    if if_in_use is None:
                        raise
                    if_in_use(draft.rename(_free_name(target)))
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        if opened:
            raise
        raise OSError(error.errno, error.strerror, str(path)) from None


def _free_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(name for name in names if not os.path.lexists(name))


def _new_file(path: Path, private: bool) -> TextIO:
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if private else 0o666)
    return os.fdopen(descriptor, "w", encoding="utf-8", errors="replace", newline="")


def write_text(path: Path, text: str, private: bool = False) -> None:
    with replacing(path, private) as stream:
        stream.write(text)
