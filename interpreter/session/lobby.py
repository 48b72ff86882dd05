"""All the tables and their secret links, kept in a folder so that a restart loses nothing."""

import asyncio
import json
import secrets
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from ..bots.seats import HUMAN, is_built_in
from ..game import Game
from ..processes import cores
from ..source.base.problems import RulesError
from .match import Match
from .refusals import Damaged, NotFound, NotNow, Refusal, TooMany
from .saves.atomic import clear_leftovers, write_text
from .saves.disk import write_save
from .saves.record import damaged, read_json, read_record
from .session import log
from .table import OUTDATED, Pace, Table
from .workers import WorkerPool, reopen

TABLES = 100


@dataclass
class Listing:
    """What is known of a table without opening its game, and what its save does not hold."""

    title: str
    names: list[str]
    seats: list[str]
    # A secret for each seat, empty for a bot's, and then one for spectators.
    tokens: list[str]
    format: int = 1
    # When this game was dealt, in seconds since 1970.
    dealt: float = 0
    # The winners of each earlier game at this table.
    winners: list[list[int]] = field(default_factory=list)
    pictures: dict[str, str] = field(default_factory=dict)


def _read_listing(path: Path) -> Listing:
    stored = dict(read_json(path))
    stored.pop("summaries", None)  # 0.1.0 wrote them here, as well as in the save
    return Listing(**stored)


def new_match(game: Game, seats: list[str], names: list[str]) -> Match:
    # A short seed could be found by trying them all against one's own hand.
    return Match(game, seats, secrets.randbits(128), names)


class Lobby:
    """A set of tables. A *token* is the secret in a link, and leads to one seat at one table.

    In `folder`, each table has its save, `ID.json`, and its Listing, `ID.links`.
    """

    def __init__(self, folder: Path, pace: Pace) -> None:
        self.folder, self.pace = folder, pace
        self.workers = WorkerPool(max(cores(), 2))
        self.listings: dict[str, Listing] = {}
        self.tables: dict[str, Table] = {}
        # For each table whose save would not open, why.
        self.damage: dict[str, str] = {}
        self._places: dict[str, tuple[str, int | None]] = {}
        self._closed_tokens: set[str] = set()
        self._opening = asyncio.Lock()
        self._opening_all: asyncio.Task[None] | None = None
        self._closed_unsaved: list[Table] = []
        self._stale_links: set[Path] = set()
        clear_leftovers(folder)
        self.host_key = self._host_key()
        for path in sorted(folder.glob("*.links"), key=lambda path: path.stat().st_mtime_ns):
            try:
                self._list(path.stem, _read_listing(path))
            except (RulesError, TypeError, ValueError):
                log.error("%s is damaged, so its table is left out.", path)

    def _host_key(self) -> str:
        path = self.folder / "host.key"
        key = path.read_text("ascii", "ignore").strip() if path.exists() else ""
        if len(key) < 20:
            key = secrets.token_urlsafe(16)
            write_text(path, key, private=True)
        return key

    def _list(self, identity: str, listing: Listing) -> None:
        """It takes the place of any earlier game that had its links."""
        for earlier in {self._places[t][0] for t in listing.tokens if t in self._places}:
            self._stale_links.add(self._links_path(earlier))
            with suppress(OSError):  # it is tried again at the next start, or when it is closed
                self._remove_links()
            self._unlist(earlier)
        seats = [*range(len(listing.seats)), None]
        self._places |= {
            t: (identity, seat) for t, seat in zip(listing.tokens, seats, strict=False) if t
        }
        self.listings[identity] = listing

    def _remove_links(self, *paths: Path) -> None:
        """With those of earlier games. Any that stayed would bring its table back at a restart."""
        (self.folder / "host.key").stat()  # a file is not gone just because its folder is away
        for path in (*self._stale_links, *paths):
            path.unlink(missing_ok=True)
        self._stale_links.clear()

    def _unlist(self, identity: str) -> None:
        for token in self.listings.pop(identity).tokens:
            self._places.pop(token, None)
        self.damage.pop(identity, None)
        if table := self.tables.pop(identity, None):
            table.closed = True
            table.wake()
            if table.unsaved:
                self._closed_unsaved.append(table)

    def save_path(self, identity: str) -> Path:
        return self.folder / f"{identity}.json"

    def _links_path(self, identity: str) -> Path:
        return self.folder / f"{identity}.links"

    async def add(self, match: Match) -> None:
        tokens = [
            secrets.token_urlsafe(16) if kind == HUMAN else "" for kind in (*match.seats, HUMAN)
        ]
        game = match.game
        listing = Listing(game.name, list(match.state.names), match.seats[:], tokens)
        listing.pictures = {key: str(path) for key, path in game.rules.pictures.items()}
        async with self._opening:
            if len(self.listings) >= TABLES:
                raise TooMany(f"There are already {TABLES} tables. Close one first.")
            await self._store(match, listing)

    async def play_again(self, identity: str, table: Table, asker: int | None = None) -> None:
        """With the same rules, seats and links. A second click names a game that is gone.

        Whoever asks for it is at the table, and so takes their seat back from any bot.
        """
        old = table.match
        seats = [HUMAN if seat == asker else kind for seat, kind in enumerate(old.seats)]
        async with self._opening:
            if self.tables.get(identity) is not table:
                raise NotNow("The next game has been dealt already.")
            if not old.state.over:
                raise NotNow("This game is not over yet.")
            match = await asyncio.to_thread(new_match, old.game, seats, old.names)
            if listing := self.listings.get(identity):  # unless it has just been closed
                winners = [*listing.winners, old.state.winners]
                await self._store(match, replace(listing, winners=winners))

    async def _store(self, match: Match, listing: Listing) -> None:
        def write() -> None:
            write_save(self.save_path(match.identity), match)
            text = json.dumps(asdict(listing))
            write_text(self._links_path(match.identity), text, private=True)

        listing.dealt = time.time()
        await asyncio.to_thread(write)
        self._list(match.identity, listing)
        self._seat(match.identity, match)

    def tally(self, table: Table) -> dict[str, Any]:
        """How many games have been finished at this table, and how many each seat has won."""
        state, listing = table.match.state, self.listings.get(table.match.identity)
        games = listing.winners if listing else []
        if state.over and not table.is_paused:
            games = [*games, state.winners]
        wins = [sum(seat in winners for winners in games) for seat in range(state.layout.seats)]
        return {"games": len(games), "wins": wins}

    def _seat(self, identity: str, match: Match) -> None:
        listing = self.listings[identity]
        people = [seat for seat, kind in enumerate(listing.seats) if kind == HUMAN]
        match.has_company = len(people) > 1
        match.credit_to_people(people)  # a save does not say when a bot stood in
        kept = {key: Path(path) for key, path in listing.pictures.items() if Path(path).is_file()}
        pictures = match.game.rules.pictures | kept
        table = Table(match, self.save_path(identity), pictures, self.workers, self.pace)
        self.tables[identity] = table
        table.start_bots()

    def _reopen(self, path: Path) -> Match:
        match = reopen(read_record(path), str(path))
        if match.identity != path.stem:
            raise damaged(str(path), "it is the save of another game")
        if not all(is_built_in(kind, match.game.strategies) for kind in match.seats):
            raise damaged(str(path), "it seats a bot that the server does not have")
        return match

    def knows(self, token: str) -> bool:
        return token in self._places

    async def find(self, token: str) -> tuple[Table, int | None]:
        """The table and seat that a link leads to."""
        if token in self._closed_tokens:
            raise NotFound("The host has closed this table.")
        if not self.knows(token):
            raise NotFound("This link leads to no table. Ask the host for a new one.")
        identity, seat = self._places[token]
        return await self.table(identity), seat

    async def table(self, identity: str) -> Table:
        """After a restart, the first visit opens it."""
        if not self._is_open(identity):
            async with self._opening:
                if not self._is_open(identity):
                    await self._open(identity)
        return self.tables[identity]

    def _is_open(self, identity: str) -> bool:
        return identity in self.tables and not self.tables[identity].outdated

    def _check_listed(self, identity: str) -> None:
        if identity not in self.listings:
            raise NotFound("There is no such table.")

    async def _open(self, identity: str) -> None:
        self._check_listed(identity)
        try:
            match = await asyncio.to_thread(self._reopen, self.save_path(identity))
        except RulesError as error:
            log.error("%s", error)
            problem = error.problems[0]
            self.damage[identity] = f"{problem.place}: {problem.message}"
            message = "This table's save cannot be opened. The host can see why."
            raise Damaged(message) from None
        self._check_listed(identity)
        self.damage.pop(identity, None)
        trouble = OUTDATED if identity in self.tables else ""
        self._seat(identity, match)
        self.tables[identity].trouble = trouble

    def open_all(self) -> None:
        """One after another and only once, so that the host's page can say how each stands."""

        async def open_each() -> None:
            for identity in list(reversed(self.listings)):
                with suppress(Refusal):
                    await self.table(identity)

        self._opening_all = self._opening_all or asyncio.create_task(open_each())

    def close(self, identity: str) -> None:
        """The links stop working. The save stays, for `cardrules replay` or `resume`."""
        self._check_listed(identity)
        self._remove_links(self._links_path(identity))
        self._closed_tokens.update(self.listings[identity].tokens)
        self._unlist(identity)

    async def save_all(self) -> None:
        """The last try, before the server stops."""
        for table in (*self.tables.values(), *self._closed_unsaved):
            await table.save_again()
            if table.unsaved:
                copy = table.kept_in()
                kept = f" They are kept in {copy}." if copy else ""
                log.error("The last moves could not be saved in %s.%s", table.file.path, kept)
