"""Worker processes stop at once and in silence, whenever Ctrl-C comes or one of them is killed."""

import multiprocessing
import subprocess
import sys
from textwrap import indent

import pytest

from .helpers import PATIENCE

PROGRAM = """
import multiprocessing.connection, os, pathlib, signal, threading, time
from interpreter.processes import WORKER_DIED, Pool

def ctrl_c():
    os.kill(os.getpid(), signal.SIGINT)

def wait_until(condition):
    while not condition():
        time.sleep(0.01)

def endless_work(pool):
    work = pool.submit(time.sleep, 9999)
    wait_until(work.running)
    return work

def linger(_):
    "As a callback, makes the stopping slow, as a loaded computer may."
    time.sleep(0.3)
    print("the pool has ended")

def stall_in_sending_the_result():
    def send_half(connection, data):
        os.write(connection.fileno(), data[:10])
        pathlib.Path("half").touch()
        time.sleep(9999)
    multiprocessing.connection.Connection._send = send_half

if __name__ == "__main__":
    try:
        with Pool({workers}) as pool:
{body}
    except KeyboardInterrupt:
        print("stopped")
"""


@pytest.fixture
def printed(write):
    """The lines that a program prints which does this with a pool."""

    def run(body, workers=1):
        path = write("program.py", PROGRAM.format(workers=workers, body=indent(body, " " * 12)))
        ended = subprocess.run(
            [sys.executable, path], capture_output=True, text=True, timeout=PATIENCE
        )
        assert (ended.stderr, ended.returncode) == ("", 0)
        return ended.stdout.splitlines()

    return run


def test_ctrl_c_stops_workers_that_are_only_being_waited_for(printed):
    body = """
endless_work(pool).add_done_callback(linger)
threading.Timer(0.5, ctrl_c).start()
"""
    assert printed(body) == ["the pool has ended", "stopped"]


def test_a_second_ctrl_c_does_not_cut_the_stopping_short(printed):
    body = """
work = endless_work(pool)
work.add_done_callback(lambda _: (time.sleep(0.1), ctrl_c()))
work.add_done_callback(linger)
raise KeyboardInterrupt
"""
    assert printed(body) == ["the pool has ended", "stopped"]


@pytest.mark.skipif(multiprocessing.get_all_start_methods()[0] != "fork", reason="it hooks a fork")
def test_ctrl_c_while_the_workers_start(printed):
    body = """
os.register_at_fork(after_in_child=ctrl_c, after_in_parent=ctrl_c)
pool.submit(len, "")
"""
    assert printed(body) == ["stopped"]


def test_a_worker_that_is_still_loading_python_does_not_hear_ctrl_c(printed):
    body = """
with Pool(1, background=True) as spawned:
    work = spawned.submit(len, "abc")
    os.kill(multiprocessing.active_children()[0].pid, signal.SIGINT)
    print(work.result())
"""
    assert printed(body) == ["3"]


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_a_closed_window_or_a_shutdown_signals_every_process_and_none_complains(printed, name):
    body = f"""
os.setpgrp()
signal.signal(signal.{name}, signal.default_int_handler)
with Pool(1, background=True) as spawned:
    endless_work(spawned)
    os.killpg(0, signal.{name})
    time.sleep(9999)
"""
    assert printed(body) == ["stopped"]


def test_ctrl_c_stops_workers_while_their_next_work_is_half_sent(printed):
    body = """
endless_work(pool)
too_large_for_the_pipe = pool.submit(len, bytes(10**6))
time.sleep(0.5)
raise KeyboardInterrupt
"""
    assert printed(body) == ["stopped"]


def test_ctrl_c_stops_a_worker_that_has_sent_half_a_result(printed):
    body = """
pool.submit(stall_in_sending_the_result)
wait_until(lambda: os.path.exists("half"))
raise KeyboardInterrupt
"""
    assert printed(body, workers=2) == ["stopped"]


def test_ctrl_c_after_work_was_cancelled(printed):
    body = """
work = [pool.submit(time.sleep, 9999) for _ in range(9)]
assert work[-1].cancel()
raise KeyboardInterrupt
"""
    assert printed(body) == ["stopped"]


def test_work_hears_that_its_worker_was_killed_and_what_is_behind_cancelled_work_is_done(printed):
    body = """
first = endless_work(pool)
work = [pool.submit(len, "abc") for _ in range(9)]
assert work[-2].cancel()
multiprocessing.active_children()[0].kill()
print(isinstance(first.exception(), WORKER_DIED), work[-1].result())
"""
    assert printed(body) == ["True 3"]


def test_without_ctrl_c_a_worker_finishes_what_it_has_begun(printed):
    body = """
work = pool.submit(time.sleep, 0.3)
wait_until(lambda: work.running() or work.done())
work.add_done_callback(lambda _: print(work.exception()))
"""
    assert printed(body) == ["None"]


def test_what_a_worker_prints_is_not_lost(printed):
    assert printed("pool.submit(print, 'from a bot').result()") == ["from a bot"]
