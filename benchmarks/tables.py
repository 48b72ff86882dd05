"""Fifty tables at once, on a server on loopback: python -m benchmarks.tables

At each, one person plays against bots, and clicks about once a second.
"""

import asyncio
import statistics
import tempfile
import time
from random import Random
from typing import Any

import httpx

import interpreter
from interpreter.source import bundled
from tests.server import Server

TABLES, SECONDS = 50, 60
GAMES = list(bundled.games())


async def sit(
    server: Server, client: httpx.AsyncClient, number: int, bot: str, waits: dict[str, list[float]]
) -> None:
    rng, game, end = Random(number), GAMES[number % len(GAMES)], time.monotonic() + SECONDS
    seats = ["human"] + [bot] * (interpreter.load(game).count_players(None) - 1)

    async def timed(kind: str, address: str, body: object = None) -> Any:
        start = time.perf_counter()
        answer = await (client.post(address, json=body) if body else client.get(address))
        waits[kind].append(time.perf_counter() - start)
        return answer.raise_for_status()

    await asyncio.sleep(2 + rng.random() * 3)
    while time.monotonic() < end:
        table = await timed(
            "new table", server.host_link + "create", {"game": game, "seats": seats}
        )
        link = table.json()["places"][0]["link"]
        position = (await client.get(link + "state")).json()
        question = position["question"]
        while not position["view"]["over"] and time.monotonic() < end:
            if question:
                await asyncio.sleep(0.5 + rng.random())
                path = [*question["path"], rng.randrange(len(question["options"]))]
                reply = (
                    await timed(
                        "move", link + "choose", {"version": position["version"], "path": path}
                    )
                ).json()
                await timed("static file", link.split("/seat/")[0] + "/static/icon.svg")
            else:
                reply = (
                    await timed("bot's move", f"{link}state?after={position['version']}")
                ).json()
            position, question = reply if "version" in reply else position, reply["question"]
        await client.post(server.host_link + "close", json={"id": table.json()["id"]})


async def load(server: Server, bot: str) -> dict[str, list[float]]:
    waits: dict[str, list[float]] = {
        kind: [] for kind in ("move", "static file", "bot's move", "new table")
    }
    limits = httpx.Limits(max_connections=2, keepalive_expiry=2)
    clients = [
        httpx.AsyncClient(timeout=60, trust_env=False, verify=False, limits=limits)
        for _ in range(TABLES)
    ]
    await asyncio.gather(*(sit(server, client, n, bot, waits) for n, client in enumerate(clients)))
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
