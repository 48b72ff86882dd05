"""Fixtures and options for all the tests. docs/contributing.md says how to run and to add them."""

import gc
import shutil
import signal
import textwrap
from collections import Counter
from concurrent.futures import Future
from contextlib import ExitStack
from random import Random
from zlib import crc32

import pytest
from click.testing import CliRunner

from interpreter.cli.main import main

from . import sharing
from .helpers import DEALS, IS_THOROUGH, PATIENCE

# A shell ignores Ctrl-C for a job in the background, and the programs that we start inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
# So it is with a hang-up under nohup. A handler, unlike ignoring, is not inherited.
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)
# The tests keep every loaded game, and at the usual pace Python's collector spends long on them.
gc.set_threshold(100_000, 50, 100)
sharing.begin()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Marks the browser's tests, and leaves out of a quick run what only a thorough one has."""
    counts, kept, left = Counter(), [], []
    is_whole = IS_THOROUGH or config.option.keyword or any("::" in name for name in config.args)
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        marker, name = item.get_closest_marker("sampled"), item.originalname
        counts[name] += 1
        # Each test starts at another case, so that between them the tests reach every game.
        is_left = marker and (counts[name] + crc32(name.encode())) % marker.args[0]
        is_left = is_left or item.get_closest_marker("thorough")
        (left if is_left and not is_whole else kept).append(item)
    items[:] = kept
    config.hook.pytest_deselected(items=left)


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test writes in the checkout, or among the user's own saves and learned players."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data/cardrules")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(
        "platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache/cardrules"
    )
    monkeypatch.setenv("COLUMNS", "100")


@pytest.fixture(autouse=True)
def no_training_meanwhile(request, monkeypatch):
    """`expert` would start to learn beside every game. A test marked `trains` lets it."""
    if not request.node.get_closest_marker("trains"):
        monkeypatch.setattr("interpreter.session.training.Trainer.model", lambda *_: Future())


@pytest.fixture(autouse=True)
def short_studies(monkeypatch):
    """Good players would take half a minute to train. A test that needs better gives --seconds."""
    monkeypatch.setattr("interpreter.analysis.players.audition.USUAL_SECONDS", 1)


@pytest.fixture(autouse=True)
def same_deals(monkeypatch):
    monkeypatch.setattr("interpreter.game._SEEDS", Random(DEALS))
    monkeypatch.setattr("secrets.randbits", Random(DEALS).getrandbits)


@pytest.fixture
def cli():
    """Runs a command, and fails on a traceback or on any status but the expected one."""

    def run(*arguments, typed=None, status=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def write(tmp_path):
    def write_file(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return path

    return write_file


@pytest.fixture
def variant(write):
    def write_variant(rules, base="bitwa-na-morzu", name="house.yaml"):
        return write(name, f"format: 1\nname: House\nextends: {base}\n{textwrap.dedent(rules)}")

    return write_variant


@pytest.fixture(scope="session")
def shared_workers():
    from .web.server import SharedWorkers, WorkerPool

    yield (workers := SharedWorkers(2))
    WorkerPool.stop(workers)


@pytest.fixture
def serve(request, tmp_path, shared_workers):
    """Starts a server, which runs until the test ends.

    It has a process of its own only if the test is marked `own_process`.
    """
    from .web.server import Server, ServerInThread

    with ExitStack() as running:

        def start(*arguments, pause=0):
            if request.node.get_closest_marker("own_process"):
                server = Server(tmp_path / "tables", *arguments, pause=pause)
            else:
                server = ServerInThread(
                    tmp_path / "tables", shared_workers, *arguments, pause=pause
                )
            running.callback(server.stop)
            return server

        yield start


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture(scope="session")
def browser():
    """The system's Chromium, if possible its light headless build, or else Playwright's own."""
    from playwright.sync_api import sync_playwright

    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def new_page(browser):
    """Opens a page in a browser profile of its own. No page may raise a script error."""
    pages, errors = [], []

    def open_page(address, **settings):
        pages.append(page := browser.new_page(**settings))
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda error: errors.append(error))
        if address:
            page.goto(address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert errors == []
