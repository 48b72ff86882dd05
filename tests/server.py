"""A real `cardrules serve` process on loopback, for tests and benchmarks."""

import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import httpx
from websockets.sync.client import connect

from .helpers import DEALS, PATIENCE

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


class Server:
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
        self.port, self.host_link = int(port), f"http://127.0.0.1:{port}{path}"
        self.client = httpx.Client(timeout=PATIENCE, trust_env=False)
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

    def create(self, game, seats, **fields):
        """The links of a new table: one for each seat, empty for a bot's, then the spectators'."""
        answer = self.client.post(
            self.host_link + "create", json={"game": game, "seats": seats, **fields}
        )
        assert answer.status_code == 200, answer.text
        return [place["link"] for place in answer.json()["places"]]

    def newest_save(self):
        newest = self.client.get(self.host_link + "tables").json()["tables"][0]
        return self.folder / f"{newest['id']}.json"

    def state(self, link, after=""):
        return self.client.get(link + "state", params={"after": after}).raise_for_status().json()

    def follow(self, link, **settings):
        return connect(f"ws{link[4:]}news", proxy=None, open_timeout=PATIENCE, **settings)

    def asked(self, links):
        """The seat that has a question, or None at the end, at a table with no bots.

        Each seat is asked in turn, since nobody else is told who may be reacting.
        """
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            for seat, link in enumerate(links[:-1]):
                position = self.state(link)
                if position["view"]["over"]:
                    return None
                if position["question"]:
                    return seat
        raise TimeoutError("Nobody was asked.")

    def move(self, link, rng):
        """Wait for the seat's turn, and answer at random until a move is made."""
        position = self.state(link)
        while not position["question"] and not position["view"]["over"]:
            position = self.state(link, position["version"])
        reply = position
        while reply["question"] and (reply is position or "version" not in reply):
            question = reply["question"]
            path = [*question["path"], rng.randrange(len(question["options"]))]
            reply = self.choose(link, position["version"], path).raise_for_status().json()
        return reply

    def choose(self, link, version, path):
        return self.client.post(link + "choose", json={"version": version, "path": path})
