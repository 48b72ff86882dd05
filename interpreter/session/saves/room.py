"""Adds a move to the save of a long game without writing all of it again.

Such a save is ordinary JSON, with blank *room* at the ends of its lists of moves and of chance. A
move is written over some of that room, and then what chance gave in it. Each of the two writes lies
within one page of the disk, so it happens whole or not at all. If only the first has happened, the
seed gives the rest again.
"""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from .record import Record, record_text

# A game is long from so many moves on. Until then its save is quickly written whole.
LONG = 200
PAGE = 4096
# So that a reader who meets a write finds no chance without its move.
_LISTS = ("chance", "moves")


def _encoded(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode(errors="replace")


@dataclass
class Room:
    """The blank end of one list, in bytes from the start of the file."""

    start: int
    stop: int
    is_empty: bool

    def place(self, items: list[Any]) -> tuple[int, bytes] | None:
        """Where these would go, and as what. None if they do not fit."""
        text = b", " * (not self.is_empty) + b", ".join(map(_encoded, items))
        left_on_page = PAGE - self.start % PAGE
        start = self.start + (left_on_page if len(text) > left_on_page else 0)
        return (start, text) if len(text) <= PAGE and start + len(text) <= self.stop else None

    def is_blank(self, stream: BinaryIO) -> bool:
        """Where another writer would have put its items."""
        stream.seek(self.start)
        return not stream.read(min(2 * PAGE, self.stop - self.start)).strip()

    def fill(self, stream: BinaryIO, start: int, text: bytes) -> None:
        stream.seek(start)
        stream.write(text)
        self.start, self.is_empty = start + len(text), False


def text_with_room(record: Record) -> tuple[str, dict[str, Room]]:
    """Each list has room to grow by half, so the whole is written ever more seldom."""
    text = record_text({k: v for k, v in record.items() if k not in _LISTS}).removesuffix("}\n")
    data, rooms = text.encode(errors="replace"), {}
    for name in _LISTS:
        items = _encoded(record[name]).removesuffix(b"]")
        data += b',\n"%s": %s' % (name.encode(), items)
        size = len(items) // 2 + 2 * PAGE
        rooms[name] = Room(len(data), len(data) + size, not record[name])
        data += b" " * size + b"]"
    return (data + b"}\n").decode(), rooms


def add_move(
    path: Path, rooms: dict[str, Room], move: Any, outcomes: list[Any], moved: Callable[[], None]
) -> bool:
    """False if there is no room, and nothing was written. `moved` is called once the move is in."""
    own, others = rooms["moves"].place([move]), rooms["chance"].place(outcomes)
    if own is None or others is None:
        return False
    with path.open("r+b", buffering=0) as stream:
        if not rooms["moves"].is_blank(stream):
            return False
        rooms["moves"].fill(stream, *own)
        moved()
        os.fsync(stream.fileno())
        if outcomes:
            rooms["chance"].fill(stream, *others)
            os.fsync(stream.fileno())
    return True
