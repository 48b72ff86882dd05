"""All the tables and their secret links, kept in a folder so that a restart loses nothing."""

import asyncio
import json
import secrets
from dataclasses import asdict, dataclass
from pathlib import Path

from starlette.exceptions import HTTPException

from ..bots.seats import HUMAN, is_built_in
from ..saves.atomic import clear_leftovers, write_text
from ..saves.disk import write_save
from ..saves.match import Match
from ..saves.record import FORMAT, damaged, read_json, read_record
from ..source.problems import RulesError
from .table import OUTDATED, Table, log
from .workers import WorkerPool, reopen

TABLES = 100


@dataclass
class Listing:
    """What is known of a table without opening its game."""

    title: str
    names: list[str]
    seats: list[str]
    # A secret for each seat, empty for a bot's, and then one for spectators.
    tokens: list[str]
    format: int = FORMAT


class Lobby:
    def __init__(self, folder: Path, pause: float) -> None:
        self.folder, self.pause = folder, pause
        self.workers = WorkerPool()
        self.listings: dict[str, Listing] = {}
        self.tables: dict[str, Table] = {}
        self._places: dict[str, tuple[str, int | None]] = {}
        self._opening = asyncio.Lock()
        self._closed_unsaved: list[Table] = []
        clear_leftovers(folder)
        self.host_key = self._host_key()
        for path in sorted(folder.glob("*.links"), key=lambda path: path.stat().st_mtime_ns):
            try:
                self._list(path.stem, Listing(**read_json(path)))
            except (RulesError, TypeError):
                log.error("%s is damaged, so its table is left out.", path)

    def _host_key(self) -> str:
        path = self.folder / "host.key"
        key = path.read_text("ascii", "ignore").strip() if path.exists() else ""
        if len(key) < 20:
            key = secrets.token_urlsafe(16)
            write_text(path, key, private=True)
        return key

    def _list(self, identity: str, listing: Listing) -> None:
        seats = [*range(len(listing.seats)), None]
        self._places |= {
            t: (identity, seat) for t, seat in zip(listing.tokens, seats, strict=False) if t
        }
        self.listings[identity] = listing

    def save_path(self, identity: str) -> Path:
        return self.folder / f"{identity}.json"

    async def add(self, match: Match) -> None:
        tokens = [
            secrets.token_urlsafe(16) if kind == HUMAN else "" for kind in (*match.seats, HUMAN)
        ]
        listing = Listing(match.game.name, list(match.state.names), match.seats, tokens)
        path = self.save_path(match.identity)

        def store() -> None:
            write_save(path, match)
            write_text(path.with_suffix(".links"), json.dumps(asdict(listing)), private=True)

        async with self._opening:
            if len(self.listings) >= TABLES:
                raise HTTPException(429, f"There are already {TABLES} tables. Close one first.")
            await asyncio.to_thread(store)
            self._list(match.identity, listing)
            self._seat(match.identity, match)

    def _seat(self, identity: str, match: Match) -> None:
        table = self.tables[identity] = Table(
            match, self.save_path(identity), self.workers, self.pause
        )
        table.start_bots()

    def _reopen(self, path: Path) -> Match:
        match = reopen(read_record(path), str(path))
        if not all(is_built_in(kind, match.game.strategies) for kind in match.seats):
            raise damaged(str(path), "it seats a bot that the server does not have")
        return match

    def knows(self, token: str) -> bool:
        return token in self._places

    async def find(self, token: str) -> tuple[Table, int | None]:
        """The table and seat that a link leads to. After a restart, the first visit opens it."""
        if not self.knows(token):
            raise HTTPException(404, "This link leads to no table. Ask the host for a new one.")
        identity, seat = self._places[token]
        if not self._is_open(identity):
            async with self._opening:
                if not self._is_open(identity):
                    await self._open(identity)
        return self.tables[identity], seat

    def _is_open(self, identity: str) -> bool:
        return identity in self.tables and not self.tables[identity].outdated

    async def _open(self, identity: str) -> None:
        try:
            match = await asyncio.to_thread(self._reopen, self.save_path(identity))
        except RulesError as error:
            log.error("%s", error)
            message = "This table's save cannot be opened. The host can see why."
            raise HTTPException(410, message) from None
        trouble = OUTDATED if identity in self.tables else ""
        self._seat(identity, match)
        self.tables[identity].trouble = trouble

    def close(self, identity: str) -> None:
        """The links stop working. The save stays, for `cardrules replay` or `resume`."""
        if identity not in self.listings:
            raise HTTPException(404, "There is no such table.")
        self.save_path(identity).with_suffix(".links").unlink(missing_ok=True)
        for token in self.listings.pop(identity).tokens:
            self._places.pop(token, None)
        if table := self.tables.pop(identity, None):
            table.closed = True
            table.wake()
            if table.unsaved:
                self._closed_unsaved.append(table)

    async def save_all(self) -> None:
        """The last try, before the server stops."""
        for table in (*self.tables.values(), *self._closed_unsaved):
            await table.save_again()
            if table.unsaved:
                copy = table.file.keep_elsewhere()
                kept = f" They are kept in {copy}." if copy else ""
                log.error("The last moves could not be saved in %s.%s", table.file.path, kept)
