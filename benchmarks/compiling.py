"""From a loaded game to native code, each time in a new process: python -m benchmarks.compiling"""

import statistics
import sys

from interpreter.source.base import bundled

from .running import compile_bytecode, measured

ENTRIES = {
    "simulate": ("analysis.ledger", "RANDOM_GAMES"),
    "search": ("bots.halving", "SEARCH"),
    "validate": ("checks.bulk_trials", "TRIALS"),
}
_TIMED = """
import interpreter, time
import interpreter.engines.native.instance
from interpreter.{module} import {entry}
program = interpreter.load("{game}").program()
start = time.perf_counter()
program.natively({entry})
print(time.perf_counter() - start)
"""


def seconds(game: str, module: str, entry: str) -> float:
    code = _TIMED.format(game=game, module=module, entry=entry)
    return statistics.median(float(measured(sys.executable, "-c", code).output) for _ in range(3))


def main() -> None:
    compile_bytecode()
    print(f"{'':18}", *(f"{title:>8}" for title in ENTRIES))
    for game in bundled.games():
        times = [seconds(game, *entry) for entry in ENTRIES.values()]
        print(f"{game:18}", *(f"{time:6.2f} s" for time in times), flush=True)


if __name__ == "__main__":
    main()
