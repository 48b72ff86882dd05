import json

import pytest


@pytest.fixture
def judged(cli, write):
    """The verdict on a game's text, as JSON."""

    def run(text, *flags, games=60, seconds=1):
        amount = ["--seconds", seconds, *(["--games", games] if games else [])]
        arguments = [write("tiny.yaml", text), *flags, *amount, "--seed", 1, "--jobs", 1]
        return json.loads(cli("balance", *arguments, "--json").stdout)

    return run
