import gc
import shutil
import signal
import textwrap
from contextlib import ExitStack
from random import Random

import pytest
from click.testing import CliRunner
from playwright.sync_api import sync_playwright

from interpreter.cli.main import main

from .helpers import DEALS, PATIENCE
from .web.server import Server

# A shell ignores Ctrl-C for a job in the background, and the programs that we start inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
# So it is with a hang-up under nohup. A handler, unlike ignoring, is not inherited.
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)
# The tests keep every loaded game, and at the usual pace Python's collector spends long on them.
gc.set_threshold(50_000, 20, 20)


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test writes in the checkout, or among the user's own saves."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data/cardrules")
    monkeypatch.setenv("COLUMNS", "100")


@pytest.fixture(autouse=True)
def same_deals(monkeypatch):
    monkeypatch.setattr("interpreter.game._SEEDS", Random(DEALS))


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


@pytest.fixture
def serve(tmp_path):
    """Starts a server with these arguments, which runs until the test ends."""
    with ExitStack() as running:

        def start(*arguments, **settings):
            server = Server(tmp_path / "tables", *arguments, **settings)
            running.callback(server.stop)
            return server

        yield start


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture(scope="module")
def browser():
    """The system's Chromium, or else Playwright's own."""
    names = ("chromium", "chromium-browser", "google-chrome")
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
