"""Runs the real command in a process of its own, and measures it."""

import compileall
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

import interpreter

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "interpreter"]


class Usage(NamedTuple):
    output: str
    seconds: float
    # The peak of the largest process, workers included.
    megabytes: float


def compile_bytecode() -> None:
    """An installed package has it, whatever the environment says about writing it."""
    compileall.compile_dir(Path(interpreter.__file__).parent, quiet=1)


def measured(*command: object) -> Usage:
    start = time.perf_counter()
    with subprocess.Popen(
        list(map(str, command)), stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
    ) as process:
        assert process.stdout
        output = process.stdout.read()
        *_, usage = os.wait4(process.pid, 0)
    return Usage(output, time.perf_counter() - start, usage.ru_maxrss / 1024)


def simulate(*arguments: object) -> tuple[dict[str, Any], Usage]:
    usage = measured(*COMMAND, "simulate", *arguments, "--seed", 1, "--json")
    return json.loads(usage.output), usage
