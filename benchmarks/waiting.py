"""How long a person waits, beside an empty Python's start: python -m benchmarks.waiting"""

import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import interpreter
from interpreter.bots.seats import hint
from interpreter.source import bundled
from tests.hostile import HOSTILE

from .running import COMMAND, measured


def typical(*command: object) -> float:
    return statistics.median(measured(*command).seconds for _ in range(5))


def thinking(name: str) -> float:
    """The slowest of the search bot's answers in a game's first forty decisions."""
    state, rng, slowest = interpreter.load(name).start(seed=1), Random(1), 0.0
    while not state.over and len(state.history) < 40:
        start = time.perf_counter()
        hint(state)
        slowest = max(slowest, time.perf_counter() - start)
        state.play(rng.choice(state.moves()))
    return slowest


def loading(folder: Path, cards: int) -> float:
    listed = "".join(f"      s{n}: {{speed: 1, guns: 2, treasure: 3}}\n" for n in range(cards))
    path = folder / "many.yaml"
    path.write_text(
        "format: 1\nextends: bitwa-na-morzu\noptions: {max_tokens: 0}\n"
        f"components:\n  ships:\n    list:\n{listed}"
    )
    times = []
    for _ in range(3):
        start = time.perf_counter()
        interpreter.load(path).start(3, 1)
        times.append(time.perf_counter() - start)
    return min(times)


def main() -> None:
    print(f"an empty Python: {typical(sys.executable, '-c', ''):.2f} s")
    print("game: to the first prompt, validate, search's slowest answer")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for game in bundled.games():
            saves = (folder / f"{game}-{seed}.json" for seed in range(5))
            prompt = statistics.median(
                measured(*COMMAND, "play", game, "--seed", seed, "--save", save).seconds
                for seed, save in enumerate(saves)
            )
            print(
                f"{game:18} {prompt:.2f} s  {typical(*COMMAND, 'validate', game):.2f} s  {thinking(game):.2f} s"
            )
        print(
            f"5,000 cards load in {loading(folder, 5000) / loading(folder, 500):.1f}× the time of 500"
        )
        refusals = {}
        for title, text in HOSTILE.items():
            (folder / "big.yaml").write_text(text)
            refusals[title] = measured(*COMMAND, "validate", folder / "big.yaml")
        slowest = max(refusals, key=lambda title: refusals[title].seconds)
        memory = max(usage.megabytes for usage in refusals.values())
        print(
            f"{len(refusals)} refusals: at most {refusals[slowest].seconds:.1f} s ({slowest}), {memory:.0f} MB"
        )


if __name__ == "__main__":
    main()
