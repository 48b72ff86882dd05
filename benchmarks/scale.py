"""Speed across cores and engines, and memory over many games: python -m benchmarks.scale"""

import statistics
import sys

from interpreter.processes import cores

from .running import measured, simulate

GAME, GAMES = "bitwa-na-morzu", 1_000_000
_API_LOOP = """
import interpreter, random, sys
game = interpreter.load(sys.argv[1])
for seed in range(int(sys.argv[2])):
    state = game.start(3, seed)
    while not state.over:
        state.play(random.choice(state.moves()))
"""


def main() -> None:
    def rate(jobs: int, engine: str = "native", games: int = GAMES) -> float:
        flags = ["--players", 3, "--games", games, "--jobs", jobs, "--engine", engine]
        summary, _ = simulate(GAME, *flags)
        return games / float(summary["seconds"])

    rates = [(rate(1), rate(cores()), rate(1, "python", GAMES // 50)) for _ in range(3)]
    one, all_cores, python = map(statistics.median, zip(*rates, strict=True))
    print(f"simulate: {one:,.0f} games/s on 1 core, {all_cores:,.0f} on {cores()}")
    print(f"  {all_cores / one / cores():.2f}× linear")
    print(f"  --engine python: {python:,.0f} on 1 core, {one / python:.0f}× as slow")
    for games in (100_000, 10_000_000):
        _, usage = simulate(GAME, "--players", 3, "--games", games)
        print(f"simulate, {games:,} games: {usage.megabytes:.0f} MB")
    for game in (GAME, "re-dei-sette-mari"):
        for games in (10_000, 100_000):
            usage = measured(sys.executable, "-c", _API_LOOP, game, games)
            print(f"Python API, {game}, {games:,} games: {usage.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
