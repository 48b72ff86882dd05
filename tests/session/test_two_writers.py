"""No writer replaces moves that it has not seen, and no move is given up while it can be saved."""

import errno
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pytest

from interpreter.session.saves.disk import SaveChanged, SaveFile, saves_folder
from interpreter.session.saves.record import read_record, restore

from ..helpers import COMMAND, interrupt

TWO = ["human", "human"]


def moves_in(path):
    return json.loads(Path(path).read_text("utf-8"))["moves"]


class Window:
    """A real process, waiting at its prompt."""

    def __init__(self, *arguments):
        self.process = subprocess.Popen(
            [*COMMAND, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self.wait_for(b"Your move")

    def wait_for(self, words):
        while words not in (line := self.process.stdout.readline()):
            assert line

    def type(self, text):
        self.process.stdin.write(text.encode())
        self.process.stdin.flush()

    def finish(self, typed=""):
        output = self.process.communicate(typed.encode())[0].decode()
        return self.process.returncode, " ".join(output.split())


@pytest.fixture
def save(cli):
    cli("play", "goofspiel", "--seats", "human,random", "--seed", 1, typed="")
    (path,) = saves_folder().iterdir()
    return path


def test_quitting_a_stale_window_keeps_the_other_windows_moves(cli, save):
    stale = Window("resume", save)
    cli("resume", save, typed="1\n" * 5)
    status, output = stale.finish("quit\n")
    assert (status, len(moves_in(save)), list(save.parent.iterdir())) == (0, 10, [save])
    assert "played on in another window" in output
    assert f"cardrules resume {save}" in output


def test_a_move_in_a_stale_window_is_kept_in_a_copy(cli, save):
    stale = Window("resume", save)
    cli("resume", save, typed="1\n" * 5)
    status, output = stale.finish("13\n1\n1\n")
    copy = output.rpartition("cardrules resume ")[2]
    assert (status, len(moves_in(save))) == (1, 10)
    assert moves_in(copy) == [{"action": "bid", "picks": {"card": "bid_13"}}]
    assert cli("resume", typed="").output.endswith(f"resume {save}\n")


def test_a_window_that_was_only_opened_is_in_nobodys_way(cli, save):
    first = Window("resume", save)
    cli("resume", save, "--seats", "human,search:2", typed="")
    assert (first.finish("1\n1\n")[0], len(moves_in(save))) == (0, 4)


def test_another_file_in_the_saves_place_is_left_and_the_game_is_kept(cli, save):
    window = Window("resume", save)
    save.write_text("precious")
    copy = window.finish("quit\n")[1].rpartition("cardrules resume ")[2]
    assert (save.read_text(), moves_in(copy)) == ("precious", [])


def test_of_writers_that_race_from_one_position_exactly_one_wins(save):
    windows = [Window("resume", save) for _ in range(3)]
    for number, window in enumerate(windows, 1):
        window.type(f"{number}\n")
    assert sorted(window.finish()[0] for window in windows) == [0, 1, 1]
    kept = sorted(moves_in(path)[0]["picks"]["card"] for path in save.parent.iterdir())
    assert kept == ["bid_1", "bid_2", "bid_3"]


def test_two_copies_that_race_for_one_name_are_both_kept(cli, save, monkeypatch):
    windows = [SaveFile(save, restore(read_record(save), "")) for _ in range(2)]
    cli("resume", save, typed="1\n")
    for number, window in enumerate(windows, 1):
        window.match.play(window.match.state.legal[number])
    monkeypatch.setattr(os.path, "lexists", lambda _: False)  # both look before either writes
    copies = [window.keep_copy(SaveChanged(same_game=True)) for window in windows]
    assert [moves_in(copy)[0]["picks"]["card"] for copy in copies] == ["bid_2", "bid_3"]


def test_a_game_whose_folder_has_gone_is_kept_in_another(cli):
    Path("stick").mkdir()
    window = Window("play", "goofspiel", "--seats", "human,random", "--save", "stick/g.json")
    Path("stick").rename("unplugged")
    Path("stick").touch()
    status, output = window.finish("1\nquit\n")
    assert (status, len(moves_in(output.rpartition("cardrules resume ")[2]))) == (0, 2)


def test_the_last_move_of_a_game_is_tried_again(cli, monkeypatch):
    fsync, failures = os.fsync, [errno.ENOSPC]

    def full_once_the_game_is_over(descriptor):
        if failures and any('"fold"' in p.read_text()[:400] for p in Path().glob(".*.tmp")):
            raise OSError(failures.pop(), "No space left on device")
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", full_once_the_game_is_over)
    cli("play", "kuhn-poker", "--seats", "human,human", "--save", "g.json", typed="\nbet\n\nfold\n")
    assert (failures, len(moves_in("g.json"))) == ([], 2)


@pytest.mark.parametrize("how", [signal.SIGHUP, signal.SIGTERM])
def test_a_window_that_is_closed_tries_again_to_save(save, how):
    window, aside = Window("resume", save), save.rename("aside.json")
    save.mkdir()
    window.type("1\n")
    window.wait_for(b"Cannot save")
    window.wait_for(b"Your move")
    save.rmdir()
    aside.rename(save)
    interrupt(window.process, how)
    window.finish()
    assert len(moves_in(save)) == 2


def test_what_a_killed_writer_left_is_cleared_and_a_living_writers_file_is_not(cli, save, write):
    script = (
        "import sys, pathlib\nfrom interpreter.session.saves.atomic import replacing\n"
        "with replacing(pathlib.Path(sys.argv[1])) as f:\n print(flush=True); f.write(input())"
    )
    old = [write(save.parent / name, "") for name in (".0123456789ab.tmp", ".mine.tmp")]
    cli("resume", typed="")
    assert [path.exists() for path in old] == [False, True]
    killed, living = (
        subprocess.Popen(
            [sys.executable, "-c", script, save.parent / name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        for name in ("killed.csv", "living.csv")
    )
    assert killed.stdout.readline() == living.stdout.readline() == b"\n"
    killed.kill()
    killed.communicate()
    cli("resume", typed="")
    living.communicate(b"whole\n")
    assert {path.name for path in save.parent.iterdir()} == {save.name, ".mine.tmp", "living.csv"}


@pytest.mark.own_process
def test_a_second_server_on_one_folder_is_told_what_to_do(server, tmp_path):
    command = [*COMMAND, "serve", "--port", "0", "--folder", tmp_path / "tables"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as second:
        line = second.stdout.readline()
        second.terminate()
    assert b"another --folder" in line
    leftover = tmp_path / "tables/.0123456789ab.tmp"
    leftover.touch()
    server.restart()
    assert not leftover.exists()


def test_a_table_catches_up_with_moves_made_in_the_terminal(cli, server, tmp_path):
    link, *_ = server.create("goofspiel", ["human", "random"])
    (path,) = tmp_path.glob("tables/*.json")
    cli("resume", path, typed="1\n" * 5)
    position = server.move(link, Random(1))
    assert "played on elsewhere" in position["trouble"]
    assert (len(moves_in(path)), len(position["turn"]["choice"]["marked"])) == (10, 8)
    assert server.move(link, Random(1))["trouble"] == ""
    assert len(moves_in(path)) > 10


@pytest.mark.own_process
@pytest.mark.parametrize("then", ["wait", signal.SIGINT, signal.SIGTERM, signal.SIGHUP, "close"])
def test_a_server_tries_again_to_save_a_move(server, tmp_path, then):
    link, *_ = server.create("goofspiel", TWO)
    (path,) = tmp_path.glob("tables/*.json")
    aside = path.rename("aside.json")
    path.mkdir()
    assert "could not be saved" in server.move(link, Random(1))["trouble"]
    if then == "close":
        server.client.post(server.host_link + "close", json={"id": path.stem})
    path.rmdir()
    aside.rename(path)
    if then == "wait":
        for _ in range(3000):
            if not server.news(link)["trouble"]:
                break
            time.sleep(0.02)
    else:
        server.stop(signal.SIGINT if then == "close" else then)
    assert len(moves_in(path)) == 1
