"""Keeps one page up to date over a WebSocket: the scenes since its last news, and the table."""

import asyncio
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from ...rulebook.outcome import outcome
from ...runtime.core.events import Chose
from ...runtime.presenting.scenes import Scene, Story
from ...session.lobby import Lobby
from ...session.refusals import Refusal
from ...session.session import log
from ...session.table import Table
from ...source.base.problems import RulesError
from .drawings import Drawings
from .scenes import scenes_json
from .selection import Selection
from .targets import targets_at

# A page that hears nothing for much longer than this takes the connection to be lost.
_HEARTBEAT_SECONDS = 5
_LOG_LINES = 300


class Feed:
    """`read` is how many lines of this game's log the page has had, or None if it is new."""

    def __init__(self, table: Table, seat: int | None, read: int | None) -> None:
        self.table, self.seat, self._read = table, seat, read
        self.viewer = table.viewer(seat)
        self.drawings = Drawings(table.match.game, table.pictures)
        self._story: Story | None = None
        self._scenes = self._lines = 0
        self._sent: object = None

    def news(self, tally: dict[str, Any]) -> dict[str, Any]:
        """Empty if there is none."""
        table, seat, match = self.table, self.seat, self.table.match
        if self._sent == (sent := (table.version_for(seat), table.trouble)):
            return {}
        pause, view = table.pause_for(seat), table.view_for(seat)
        state, last = (pause.offer.table, pause.offer.scenes) if pause else (match.state, None)
        scenes = self._unseen_scenes(last)
        self._sent, self._scenes = sent, match.story.count if last is None else last
        if match.story.rolls_were_ranked and not pause:
            view["rolls"] = []
        first = max(min(self._lines, len(view["log"])), len(view["log"]) - _LOG_LINES)
        self._lines = len(view["log"])
        return {
            "version": sent[0],
            "trouble": table.trouble,
            "game": {"id": match.identity, "name": view["game"]},
            "scenes": scenes_json(match.state, scenes, self.viewer, self.drawings),
            "table": self.drawings.table(state, view),
            "log": {"first": first, "lines": view["log"][first:]},
            "kinds": match.seats,
            "awaited": table.awaited(seat),
            "turn": self._turn(),
            "chosen": table.sealed_words(seat),
            "can_undo": table.can_undo(seat),
            "can_recall": bool(match.story.last_moment(last)),
            "result": outcome(match.game, state)._asdict() if state.over else None,
            "tally": tally,
            "designs": self.drawings.new_designs(),
        }

    def _turn(self) -> dict[str, Any] | None:
        table = self.table
        if (targets := targets_at(table, self.seat)) is None:
            return None
        return {
            "round": table.round.name,
            "seconds": table.seconds_left(),
            "zones": targets.zones,
            "choice": Selection(targets, []).as_json(),
        }

    def _unseen_scenes(self, last: int | None) -> list[Scene]:
        story, earlier = self.table.match.story, self._story
        self._story = story
        if earlier is story:
            return story.since(self._scenes, last)
        if earlier:  # a move was taken back
            self._lines = 0
            return []
        history, scenes = self.table.match.state.watch().history, story.since(0, last)
        if self._read is None:
            # A page that is new sees how the game began, unless it is well under way.
            chose = (event for event in history.events if isinstance(event, Chose))
            is_late = any(self.seat in (event.seat, None) for event in chose)
            return [] if is_late or story.count > len(story.scenes) else scenes
        own = [number for number, line in enumerate(history.lines()) if line[self.viewer]]
        unread = own[self._read :]
        return [s for s in scenes if unread and history.lines_before(s.start) >= unread[0]]


async def follow(socket: WebSocket) -> None:
    await socket.accept()
    sending = asyncio.create_task(_send_news(socket))
    try:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
    finally:
        sending.cancel()


async def _send_news(socket: WebSocket) -> None:
    # Sending fails in one of these ways once the page has gone.
    with suppress(WebSocketDisconnect, RuntimeError):
        try:
            await _keep_sending(socket)
        except Refusal as refusal:
            await socket.send_json({"ended": str(refusal)})
        except RulesError as error:
            log.error("%s", error)
            await socket.send_json({"ended": "The rules failed. The host can see why."})
        finally:
            await socket.close()


async def _keep_sending(socket: WebSocket) -> None:
    lobby: Lobby = socket.app.state.lobby
    token, asked = socket.path_params["token"], socket.query_params
    read = asked.get("read", "")
    feed = None
    while True:
        table, seat = await lobby.find(token)
        if feed is None or feed.table is not table:
            is_known = asked.get("game") == table.match.identity and read.isdecimal()
            feed = Feed(table, seat, int(read[:9]) if is_known and not feed else None)
        elif table.closed:
            return  # the server is stopping
        async with table.lock:
            news, version = feed.news(lobby.tally(table)), table.version_for(seat)
        await socket.send_json(news)
        await table.news_after(seat, version, _HEARTBEAT_SECONDS)
