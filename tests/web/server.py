"""The server on loopback, for tests and benchmarks, with what a page would do to it."""

import json
import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from unittest.mock import AsyncMock

import httpx
from websockets.sync.client import connect

from interpreter.cli.arguments import load_game
from interpreter.cli.commands import serve
from interpreter.session.lobby import Lobby
from interpreter.session.table import Pace
from interpreter.session.workers import WorkerPool
from interpreter.web.host.game_list import GameList, Served
from interpreter.web.server import Listener
from interpreter.web.workshop.state import Workshop

from ..helpers import DEALS, PATIENCE

# `python -m interpreter`, but with deals that repeat. No flag does that: a seed tells every hand.
_SEEDED = f"""
import random, runpy, secrets
secrets.randbits = random.Random({DEALS}).getrandbits
runpy.run_module("interpreter", run_name="__main__", alter_sys=True)
"""


def next_news(socket):
    """Past any heartbeats."""
    while not (news := json.loads(socket.recv(PATIENCE))):
        pass
    return news


def random_tap(choice, rng):
    """The number of a whole move, or the name of something more to select."""
    buttons = [button["name"] for row in choice["rows"] for button in row["buttons"]]
    zones = [str(place["zone"]) for place in choice["places"] if place["move"] is None]
    names = [name for name in choice["marked"] + buttons + zones if name not in choice["selected"]]
    moves = [one["move"] for one in choice["moves"] + choice["places"] if one["move"] is not None]
    return rng.choice(moves if moves and (not names or rng.random() < 0.7) else names)


class Server:
    """A real `cardrules serve` process."""

    def __init__(self, folder, *arguments, pause=0):
        self.arguments = [*map(str, arguments), "--folder", str(folder), "--pause", str(pause)]
        self.folder, self.port = Path(folder), 0
        self.start()

    def start(self):
        command = [sys.executable, "-c", _SEEDED, "serve", *self.arguments]
        self.process = subprocess.Popen(
            [*command, "--port", str(self.port)], stdout=subprocess.PIPE, text=True
        )
        port, path = re.search(r"http://\S+:(\d+)(/\S+)", self.process.stdout.readline()).groups()
        self._connect(int(port), path)

    def _connect(self, port, path):
        self.port, self.host_link = port, f"http://127.0.0.1:{port}{path}"
        # There is no TLS here, and loading the certificates is slow.
        self.client = httpx.Client(timeout=PATIENCE, trust_env=False, verify=False)
        self.client.get(self.host_link).raise_for_status()

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.process.wait(PATIENCE)
        self.process.stdout.close()
        self.client.close()

    def restart(self):
        """After a kill, with no chance to tidy up."""
        self.stop(signal.SIGKILL)
        self.start()

    def ask_host(self, route, **fields):
        answer = self.client.post(self.host_link + route, json=fields)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def create(self, game, seats, **fields):
        """The links of a new table: one for each seat, empty for a bot's, then the spectators'."""
        table = self.ask_host("create", game=game, seats=seats, **fields)
        return [place["link"] for place in table["places"]]

    def create_from(self, text, seats, **fields):
        """The same for a rule file's text, by way of a draft in the workshop."""
        draft = self.ask_host("draft/new", game="kuhn-poker")
        self.ask_host("draft/save", id=draft["id"], version=draft["version"], text=text)
        return self.create("", seats, draft_id=draft["id"], **fields)

    def newest_save(self):
        newest = self.client.get(self.host_link + "tables").json()["tables"][0]
        return self.folder / f"{newest['id']}.json"

    def news(self, link, after=None):
        """What a page that opens now is sent, once the table has left the version `after`."""
        while True:
            with self.follow(link) as socket:
                news = next_news(socket)
                if "ended" in news or news["version"] != after:
                    return news
                next_news(socket)

    def follow(self, link, **settings):
        return connect(f"ws{link[4:]}news", proxy=None, open_timeout=PATIENCE, **settings)

    def asked(self, links):
        """The seat that has a question, or None at the end, at a table with no bots.

        Each seat is asked in turn, since nobody else is told who may be reacting.
        """
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            for seat, link in enumerate(links[:-1]):
                news = self.news(link)
                if news["table"]["over"]:
                    return None
                if news["turn"]:
                    return seat
        raise TimeoutError("Nobody was asked.")

    def move(self, link, rng):
        """Waits for the seat's turn, taps at random until a move is made, and gives the news."""
        news = self.news(link)
        while not news["turn"]:
            if news["table"]["over"]:
                return news
            news = self.news(link, news["version"])
        choice, version = news["turn"]["choice"], news["version"]
        while isinstance(tapped := random_tap(choice, rng), str):
            asked = {"version": version, "selected": [*choice["selected"], tapped]}
            choice = self.client.post(link + "select", json=asked).raise_for_status().json()
        self.play(link, version, tapped).raise_for_status()
        return self.news(link)

    def play(self, link, version, move):
        return self.client.post(link + "play", json={"version": version, "move": move})


class SharedWorkers(WorkerPool):
    """They serve one test after another, since starting them takes longer than most tests do."""

    def stop(self):
        pass


class ServerInThread(Server):
    """The same app in the tests' own process, where the games are compiled already."""

    def __init__(self, folder, workers, *arguments, pause=0):
        self._workers = workers
        super().__init__(folder, *arguments, pause=pause)

    def start(self):
        given = serve.command.make_context("serve", self.arguments[:]).params
        rules = [given[key] for key in ("game", "variants", "settings")]
        games = GameList(Served(*rules[:2], load_game(*rules)) if given["game"] else None)
        self.folder.mkdir(exist_ok=True)
        lobby = Lobby(self.folder, Pace(given["pause"], given["reaction_time"]))
        workshop, listener = Workshop(self.folder), Listener(given["host"], self.port)
        lobby.workers = workshop.workers = workshop.players = self._workers
        self._server = listener.server(lobby, workshop, games)
        self._thread = threading.Thread(target=self._server.run, args=([listener.socket],))
        self._thread.start()
        self._connect(listener.port, f"/host/{lobby.host_key}/")

    def stop(self, how=signal.SIGINT):
        if how == signal.SIGKILL:
            self._server.lobby.save_all = AsyncMock()
        self.client.close()
        self._server.should_exit = True
        self._thread.join(PATIENCE)
