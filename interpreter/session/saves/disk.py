"""Where saves are kept, and writing one without losing what another writer put there."""

import errno
import os
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ...source.base import limits
from ...source.base.document import as_name
from ...source.base.files import system_path
from ...source.base.problems import RulesError
from ..match import Match
from .atomic import clear_leftovers, replacing, writing
from .record import read_json, record_of, record_text
from .room import LONG, Room, add_move, text_with_room


class SaveChanged(Exception):
    """The file holds something that this writer has not seen, and has been left as it is."""

    def __init__(self, same_game: bool) -> None:
        super().__init__(same_game)
        self.same_game = same_game


def data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("cardrules", appauthor=False)


def saves_folder() -> Path:
    return data_folder() / "saves"


def usual_path(match: Match) -> Path:
    title = as_name(match.game.name).replace("_", "-")[:40]
    return saves_folder() / system_path(f"{title}-{match.identity[:8]}.json")


class _Written(NamedTuple):
    """A long game's save, as its writer left it."""

    rooms: dict[str, Room]
    seats: list[str]
    stamp: tuple[int, ...]


def _stamp(status: os.stat_result) -> tuple[int, ...]:
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_mode


def write_save(path: Path, match: Match, seen: Sequence[dict[str, Any]] = ()) -> _Written | None:
    """`seen` are the moves that the file held when this writer last read or wrote it."""
    record, rooms = record_of(match), dict[str, Room]()
    if len(match.played) >= LONG and not match.state.over:
        text, rooms = text_with_room(record)
    if not rooms or _is_too_long(text):
        text, rooms = record_text(record), {}
    if _is_too_long(text):
        reason = f"it would pass the limit of {limits.SAVE_BYTES:,} bytes"
        raise OSError(errno.EFBIG, reason, str(path))
    # Only its owner may read a save, because it holds every secret of the game.
    with replacing(path, private=True, tidy=False) as stream:
        if path.exists():
            stored = _stored_moves(path, match.identity)
            if stored not in (list(seen), record["moves"]):
                raise SaveChanged(same_game=stored is not None)
        stream.write(text)
        stream.flush()
        stamp = _stamp(os.fstat(stream.fileno()))
    return _Written(rooms, record["seats"], stamp) if rooms else None


def _is_too_long(text: str) -> bool:
    return len(text.encode(errors="replace")) > limits.SAVE_BYTES


def _stored_moves(path: Path, identity: str) -> Any:
    """None if the file is not a save of that game."""
    path.open("rb").close()  # a file that cannot be read just now has not changed for that
    try:
        record = read_json(path)
    except RulesError:
        return None
    same_game = isinstance(record, dict) and record.get("id") == identity
    return record.get("moves") if same_game else None


class SaveFile:
    """Keeps one match in one file. It starts from the match as the file has it, if it exists."""

    def __init__(self, path: Path, match: Match) -> None:
        self.path, self.match = path, match
        self._seen = match.moves
        self._written: _Written | None = None
        # Whether the last move is in the file, but may not have reached the disk.
        self._has_failed = False
        clear_leftovers(Path(os.path.realpath(path)).parent)

    @property
    def behind(self) -> bool:
        """Whether the match has moves, or has taken some back, that the file lacks."""
        return self._has_failed or (not self._is_followed_by(0) and self.match.moves != self._seen)

    def _is_followed_by(self, more: int) -> bool:
        """Whether the match is the file's game and so many more moves, with no undo between."""
        played, seen = self.match.played, self._seen
        return len(played) == len(seen) + more and (
            not seen or played[-1 - more].record is seen[-1]
        )

    def write(self) -> None:
        """Raises OSError if it is worth trying again, and SaveChanged if it is not."""
        written, self._written = self._written, None
        if written and self._is_followed_by(1) and self._add_last_move(written):
            return
        moves = self.match.moves
        self._written = write_save(self.path, self.match, self._seen)
        self._seen, self._has_failed = moves, False

    def _note_added(self) -> None:
        self._seen.append(self.match.played[-1].record)
        self._has_failed = True

    def _add_last_move(self, written: _Written) -> bool:
        match, move = self.match, self.match.played[-1].record
        if match.state.over or match.seats != written.seats or not self.path.exists():
            return False
        outcomes = match.outcomes_since(len(self._seen))
        with writing(self.path):
            if _stamp(self.path.stat()) != written.stamp:
                return False
            if is_added := add_move(self.path, written.rooms, move, outcomes, self._note_added):
                self._has_failed = False
                self._written = written._replace(stamp=_stamp(self.path.stat()))
        return is_added

    def keep_copy(self, change: SaveChanged) -> Path | None:
        """Save the match beside the changed file, unless that would keep nothing new."""
        if change.same_game and not self.behind:
            return None
        copy = self._copy_into(self.path.parent)
        # The other writer's game stays the one last played, which `resume` takes by default.
        earlier = self.path.stat().st_mtime - 2
        os.utime(copy, (earlier, earlier))
        return copy

    def keep_elsewhere(self) -> Path | None:
        """A last resort, when the file cannot be written. None if no other place can either."""
        for folder in (saves_folder, tempfile.gettempdir):
            with suppress(OSError):
                Path(folder()).mkdir(parents=True, exist_ok=True)
                return self._copy_into(Path(folder()))
        return None

    def _copy_into(self, folder: Path) -> Path:
        number = 0
        while True:
            number += 1
            copy = folder / f"{self.path.stem}-copy-{number}{self.path.suffix}"
            if not os.path.lexists(copy):
                with suppress(SaveChanged):  # another writer has just taken this name
                    write_save(copy, self.match)
                    return copy
