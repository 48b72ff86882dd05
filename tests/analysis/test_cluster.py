"""A real Dask scheduler and two workers on loopback."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import distributed
import pytest

from ..helpers import COMMAND, PATIENCE

DASK = [sys.executable, "-m", "dask"]
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address and the workers, which run in a folder without the rule files."""
    folder = tmp_path / "elsewhere"
    folder.mkdir()

    def start(*arguments):
        command = [*DASK, *arguments, *LOCAL, "--scheduler-file", "scheduler.json"]
        apart = os.environ | {"XDG_CACHE_HOME": str(folder)}
        return subprocess.Popen(command, cwd=folder, env=apart, stderr=subprocess.DEVNULL)

    processes = [start("scheduler", "--port", "0")]
    processes += [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
    try:
        with distributed.Client(
            scheduler_file=str(folder / "scheduler.json"), timeout=PATIENCE
        ) as client:
            client.wait_for_workers(2, timeout=PATIENCE)
            yield client.scheduler.address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.thorough
def test_a_cluster_gives_the_same_figures_though_a_worker_dies(cli, variant, cluster):
    address, workers = cluster
    variant("options: {max_tokens: 1}")
    arguments = ["simulate", "house.yaml", "--games", "150000", "--seed", "3", "--json"]
    run = subprocess.Popen(
        [*COMMAND, *arguments, "--scheduler", address, "--csv", "rows.csv"], stdout=subprocess.PIPE
    )
    while not any(path.stat().st_size > 20_000 for path in Path().glob(".*.tmp")):
        assert run.poll() is None
        time.sleep(0.02)
    workers[0].kill()
    assert not Path("rows.csv").exists()
    remote = json.loads(run.communicate(timeout=PATIENCE)[0])
    assert run.returncode == 0
    assert remote | {"seconds": 0} == json.loads(cli(*arguments).stdout) | {"seconds": 0}


def test_an_unreachable_scheduler_gets_a_clear_error(cli):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        result = cli("simulate", "kuhn-poker", "--scheduler", address, status=1)
    assert f"cannot reach a Dask scheduler at {address}" in result.stderr


def test_a_bot_that_a_worker_lacks_is_named_and_one_that_changes_is_read_again(cli, write, cluster):
    flags = ["simulate", "kuhn-poker", "--seats", "bot.py,random", "--games", 4, "--json"]
    flags += ["--scheduler", cluster[0]]
    write("bot.py", "def choose(turn): return turn.moves[0]")
    message = cli(*flags, status=1).stderr
    assert "on a worker of the cluster, cannot read the bot 'bot.py'" in message
    write("elsewhere/bot.py", "def choose(turn): return None")
    assert json.loads(cli(*flags, status=1).stdout)["failed"] == 4
    write("elsewhere/bot.py", "def choose(turn): return turn.moves[0]")
    assert json.loads(cli(*flags).stdout)["failed"] == 0


def test_a_worker_with_another_version_is_named(cli, cluster, monkeypatch):
    monkeypatch.setattr("interpreter.analysis.workers._own_version", lambda: "9.9")
    said = cli("simulate", "kuhn-poker", "--scheduler", cluster[0], status=1).stderr
    assert "and this is 9.9. Install the same version" in said


def test_workers_are_sent_the_learned_player(cli, cluster):
    flags = ["simulate", "kuhn-poker", "--seats", "learned:1,search:9", "--games", 20, "--json"]
    flags += ["--seed", 1]
    remote = json.loads(cli(*flags, "--scheduler", cluster[0]).stdout)
    assert not Path("elsewhere/cardrules").exists()
    assert remote | {"seconds": 0} == json.loads(cli(*flags).stdout) | {"seconds": 0}
