"""Fifty tables at once, on a server on loopback: python -m benchmarks.tables

At each, one person plays against bots, and clicks about once a second.
"""

import asyncio
import json
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect

import interpreter
from interpreter.source.base import bundled
from tests.web.server import Server, random_tap

TABLES, SECONDS = 50, 60
GAMES = list(bundled.games())
Waits = dict[str, list[float]]


class Visitor:
    """Asks the server for what a seat's page would, and notes how long each answer takes."""

    def __init__(self, client: httpx.AsyncClient, waits: Waits, rng: Random) -> None:
        self.client, self.waits, self.rng = client, waits, rng
        self.end = time.monotonic() + SECONDS

    @contextmanager
    def timing(self, kind: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.waits[kind].append(time.perf_counter() - start)

    async def post(self, address: str, **body: object) -> Any:
        return (await self.client.post(address, json=body)).raise_for_status().json()

    async def visit(self, host_link: str, game: str, bot: str) -> None:
        seats = ["human"] + [bot] * (interpreter.load(game).count_players(None) - 1)
        await asyncio.sleep(2 + self.rng.random() * 3)
        while time.monotonic() < self.end:
            with self.timing("new table"):
                table = await self.post(host_link + "create", game=game, seats=seats)
            await self.play(table["places"][0]["link"])
            await self.post(host_link + "close", id=table["id"])

    async def play(self, link: str) -> None:
        async with connect(f"ws{link[4:]}news", proxy=None) as socket:
            news = await next_news(socket)
            while not news["result"] and time.monotonic() < self.end:
                if news["turn"]:
                    move = await self.choose(link, news)
                    with self.timing("move"):
                        await self.post(link + "play", version=news["version"], move=move)
                        news = await news_after_turn(socket, news["turn"]["round"])
                    with self.timing("static file"):
                        await self.client.get(link.split("/seat/")[0] + "/static/icon.svg")
                else:
                    with self.timing("bot's move"):
                        news = await next_news(socket)

    async def choose(self, link: str, news: dict[str, Any]) -> int:
        """Taps at random, and sooner or later confirms a move."""
        choice = news["turn"]["choice"]
        while True:
            await asyncio.sleep(0.5 + self.rng.random())
            if not isinstance(tapped := random_tap(choice, self.rng), str):
                return int(tapped)
            with self.timing("selection"):
                selected = [*choice["selected"], tapped]
                choice = await self.post(
                    link + "select", version=news["version"], selected=selected
                )


async def next_news(socket: ClientConnection) -> dict[str, Any]:
    """Past any heartbeats."""
    while not (news := json.loads(await socket.recv())):
        pass
    return dict(news)


async def news_after_turn(socket: ClientConnection, answered: str) -> dict[str, Any]:
    """Where players choose together, a bot's answer may have brought news of the same turn."""
    news = await next_news(socket)
    while news["turn"] and news["turn"]["round"] == answered:
        news = await next_news(socket)
    return news


async def load(server: Server, bot: str) -> Waits:
    waits: Waits = defaultdict(list)
    limits = httpx.Limits(max_connections=2, keepalive_expiry=2)
    clients = [
        httpx.AsyncClient(timeout=60, trust_env=False, verify=False, limits=limits)
        for _ in range(TABLES)
    ]
    visits = [
        Visitor(client, waits, Random(n)).visit(server.host_link, GAMES[n % len(GAMES)], bot)
        for n, client in enumerate(clients)
    ]
    await asyncio.gather(*visits)
    for client in clients:
        await client.aclose()
    return waits


def main() -> None:
    for bot, pause in (("search", 0.7), ("random", 0)):
        with tempfile.TemporaryDirectory() as folder:
            server = Server(folder, pause=pause)
            try:
                waits = asyncio.run(load(server, bot))
            finally:
                server.stop()
        print(f"against {bot}: requests, median and 95th percentile")
        for kind, times in waits.items():
            middle, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            print(f"  {kind:12} {len(times):5} {middle * 1000:6.0f} ms {high * 1000:6.0f} ms")


if __name__ == "__main__":
    main()
