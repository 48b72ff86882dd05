"""Other systems, locales and builds, as far as they can be imitated here."""

import errno
import io
import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

import interpreter
from interpreter.cli.main import main
from interpreter.game import unpack_game
from interpreter.session.saves.atomic import locked
from interpreter.source.base.document import plain
from interpreter.source.base.problems import Problems, RulesError, Source
from interpreter.source.formats.yaml_reader import read_yaml
from interpreter.web.server import Listener

from .helpers import COMMAND, ROOT, tiny_game

ASCII = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}


def run(*arguments, before=(), **settings):
    result = subprocess.run([*before, *COMMAND, *arguments], capture_output=True, **settings)
    assert b"Traceback" not in result.stdout + result.stderr
    return result


@pytest.mark.parametrize("closing", ["<&-", ">&- </dev/null", "<&- >&- 2>&-"])
@pytest.mark.sampled(3)
def test_closed_streams_are_as_good_as_empty_ones(closing):
    shell = ["sh", "-c", f'exec "$@" {closing}', "sh"]
    for command in (["play", "kuhn-poker", "--save"], ["resume"], ["replay"]):
        assert run(*command, "game.json", before=shell).returncode == 0


def test_letters_typed_in_an_ascii_locale_are_kept(write):
    write("łodzie.csv", "name,speed,guns,treasure,count\nŁódź,1,1,1,5\nraft,1,1,1,1\n")
    rules = "format: 1\nname: Łódki\nextends: bitwa-na-morzu\n"
    write("own.yaml", rules + "components: {ships: {list: łodzie.csv}}\noptions: {max_tokens: 0}")
    flags = ["--names", "Łoś", "--seats", "human,random"]
    result = run("play", "own.yaml", *flags, input="łódź\n".encode(), env=os.environ | ASCII)
    (save,) = Path().rglob("*.json")
    assert save.name in result.stdout.decode()
    record = json.loads(save.read_text("utf-8"))
    assert record["names"] == ["Łoś"]
    assert "łódź" in [move["picks"]["ship"] for move in record["moves"]]
    run("new", "łoś", env=os.environ | ASCII, check=True)
    assert 'name: "Łoś"' in Path("łoś.yaml").read_text("utf-8")


def test_a_name_in_no_known_encoding_is_refused():
    result = run("play", "kuhn-poker", "--names", "Łoś".encode("cp1250"), input=b"")
    assert (result.returncode, b"UTF-8" in result.stderr) == (2, True)


def reading(text):
    try:
        return plain(read_yaml(Source("a.yaml", text), Problems()))
    except RulesError as error:
        return [(problem.code, problem.place.line) for problem in error.problems]


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ("a: {say: Ready?}", {"a": {"say": "Ready?"}}),
        ("a: [Who? Me?, b]", {"a": ["Who? Me?", "b"]}),
        ("a:\t1\t# one\nb: x\ty\t\nc: {d:\t'\t'}", {"a": 1, "b": "x\ty", "c": {"d": "\t"}}),
        ("a:\n\tb: 1", [("tab", 2)]),
    ],
)
def test_yaml_reads_alike_without_libyaml(monkeypatch, text, data):
    assert reading(text) == data
    monkeypatch.delattr(yaml, "CSafeLoader", raising=False)
    assert reading(text) == data


def test_every_kept_file_reads_alike_without_libyaml(monkeypatch):
    paths = [*ROOT.glob("rulesets/**/*.yaml"), *ROOT.glob("tests/bad_files/yaml-*.yaml")]
    usual = [reading(path.read_text("utf-8")) for path in paths]
    monkeypatch.delattr(yaml, "CSafeLoader", raising=False)
    assert [reading(path.read_text("utf-8")) for path in paths] == usual


def test_a_game_plays_in_a_process_that_never_had_libyaml(write):
    script = "import sys; sys.modules['yaml._yaml'] = None\nimport yaml, interpreter\n"
    script += "print(yaml.__with_libyaml__, interpreter.load('t.yaml').start().view(0)['log'])"
    write("t.yaml", tiny_game("[{say: Ready?}]"))
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"False ['Ready?']"


@pytest.mark.parametrize(
    ("platform", "name", "quoted"),
    [
        ("linux", "my game", "'my game.yaml'"),
        ("win32", "my game", '"my game.yaml"'),
        ("win32", "ala's&ola's", "\"ala's&ola's.yaml\""),
        ("win32", "games\\łoś", "games\\łoś.yaml"),
    ],
)
def test_a_hint_is_quoted_for_the_systems_shell(cli, monkeypatch, platform, name, quoted):
    cli("new", "first")  # imports all that it needs, while the platform is the real one
    monkeypatch.setattr(sys, "platform", platform)
    assert cli("new", name).output.endswith(f"cardrules play {quoted}\n")


@pytest.mark.own_process
@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
def test_every_address_means_ipv4_and_ipv6(serve):
    server = serve("--host", "::")
    path = server.host_link.partition(f":{server.port}")[2]
    for host in ("127.0.0.1", "[::1]"):
        assert server.client.get(f"http://{host}:{server.port}{path}").status_code == 200


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (["simulate", "kuhn-poker", "--seed", 1, "--csv"], "rows.csv"),
        (["print", "kuhn-poker", "--out"], "a.html"),
    ],
)
def test_a_result_whose_file_is_open_in_excel_is_kept_beside_it(cli, monkeypatch, command, name):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    said = cli(*command, name).stdout
    monkeypatch.setattr(os, "replace", refuse)
    result, beside = cli(*command, name, status=1), Path(name.replace(".", "-2."))
    assert beside.read_bytes() == Path(name).read_bytes()
    assert f"The new one is '{beside}'" in result.stderr
    assert result.stdout.splitlines()[2:] == said.splitlines()[2:]


def test_a_network_folder_without_locks_is_written_by_one_at_a_time(cli, monkeypatch):
    def no_locks(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", no_locks)
    Path("share").mkdir()
    cli("print", "kuhn-poker", "--out", "share/a.html")
    lock = Path("share/.server.lock")
    with locked(lock), ThreadPoolExecutor(1) as other:
        assert isinstance(other.submit(locked(lock).__enter__).exception(), BlockingIOError)
    assert [path.name for path in Path("share").iterdir()] == ["a.html"]


def test_a_pipe_on_windows_gets_the_suits(cli, monkeypatch):
    cli("show", "hearts")  # imports all that it needs, while the platform is the real one
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys, "stdout", pipe)
    main(["show", "hearts"], standalone_mode=False)
    assert "Q♠" in pipe.buffer.getvalue().decode()


def test_links_have_the_default_routes_address_and_the_others_are_shown(monkeypatch):
    virtual, real = "192.168.56.1", "10.0.0.7"
    adapters = [
        SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in ("127.0.0.1", virtual, real)
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    monkeypatch.setattr("interpreter.web.server._default_routes_address", lambda: real)
    listener = Listener("0.0.0.0", 0)
    listener.socket.close()
    assert listener.address == f"http://{real}:{listener.port}"
    assert listener.other_addresses == [f"http://{virtual}:{listener.port}"]


@pytest.mark.own_process
def test_seats_links_have_the_address_by_which_the_host_came(serve):
    server = serve("--host", "0.0.0.0")
    server.client.headers["Host"] = name = f"{socket.gethostname().lower()}.local:{server.port}"
    assert server.create("kuhn-poker", ["human", "random"])[0].startswith(f"http://{name}/seat/")


def test_a_game_that_is_sent_to_a_worker_holds_no_path_of_one_system():
    packed = interpreter.load("bitwa-na-morzu").packed()
    assert type(Path()).__name__.encode() not in packed
    assert unpack_game(packed).name == "Bitwa na morzu"


def test_without_pip_the_hint_for_an_extra_uses_uv(cli, monkeypatch):
    for module in ("matplotlib", "pip"):
        monkeypatch.setitem(sys.modules, module, None)
    said = cli("simulate", "kuhn-poker", "--report", "r.html", status=1).stderr
    assert f"Install it with: uv pip install --python {sys.executable} " in said


def test_each_bot_imports_the_file_beside_it_as_that_is_now(cli, write):
    def scores(seats):
        flags = ["--seats", seats, "--jobs", 1, "--games", 50, "--seed", 1, "--json"]
        said = cli("simulate", "kuhn-poker", *flags)
        return [seat["mean_score"] for seat in json.loads(said.stdout)["seats"]]

    for folder, choice in (("a", "0"), ("b", "-1")):
        write(f"{folder}/helper.py", f"CHOICE = {choice}")
        write(f"{folder}/bot.py", "import helper\nchoose = lambda turn: turn.moves[helper.CHOICE]")
        write(f"{folder}.py", f"choose = lambda turn: turn.moves[{choice}]")
    assert scores("b/bot.py,a/bot.py") == scores("b.py,a.py") != scores("b.py,b.py")
    write("a/helper.py", "CHOICE = -1")
    assert scores("b/bot.py,a/bot.py") == scores("b.py,b.py")
