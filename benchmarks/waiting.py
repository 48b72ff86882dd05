"""How long a person waits, beside an empty Python's start: python -m benchmarks.waiting"""

import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import interpreter
from interpreter.bots.hints import hint
from interpreter.bots.learning.storage import pack
from interpreter.bots.learning.training import Recipe, train
from interpreter.source.base import bundled
from tests.helpers import many_effects
from tests.source.hostile import HOSTILE

from .running import COMMAND, compile_bytecode, measured


def typical(*command: object) -> float:
    return statistics.median(measured(*command).seconds for _ in range(5))


def thinking(name: str) -> float:
    """The slowest of the expert's answers in a game's first twenty decisions."""
    state, rng, slowest = interpreter.load(name).start(seed=1), Random(1), 0.0
    model = pack(train(state.program, Recipe(1), 1))  # a longer training thinks no more slowly
    while not state.over and len(state.history) < 20:
        start = time.perf_counter()
        hint(state, model)
        slowest = max(slowest, time.perf_counter() - start)
        state.play(rng.choice(state.moves()))
    return slowest


def many_ships(cards: int) -> str:
    listed = "".join(f"      s{n}: {{speed: 1, guns: 2, treasure: 3}}\n" for n in range(cards))
    return (
        "format: 1\nextends: bitwa-na-morzu\nplayers: 3\noptions: {max_tokens: 0}\n"
        f"components:\n  ships:\n    list:\n{listed}"
    )


def loading(folder: Path, text: str) -> float:
    path = folder / "many.yaml"
    path.write_text(text)
    times = []
    for _ in range(3):
        start = time.perf_counter()
        interpreter.load(path).start(seed=1)
        times.append(time.perf_counter() - start)
    return min(times)


def games(folder: Path) -> None:
    print("game: to the first prompt, validate, expert's slowest answer")
    for game in bundled.games():
        saves = [folder / f"{game}-{number}.json" for number in range(5)]
        runs = [measured(*COMMAND, "play", game, "--save", s) for s in saves]
        prompt = statistics.median(run.seconds for run in runs)
        times = (prompt, typical(*COMMAND, "validate", game), thinking(game))
        print(f"{game:18}", *(f"{seconds:5.2f} s" for seconds in times))


def refusals(folder: Path) -> None:
    runs = {}
    for title, text in HOSTILE.items():
        (folder / "big.yaml").write_text(text)
        runs[title] = measured(*COMMAND, "validate", folder / "big.yaml")
    seconds, title = max((run.seconds, title) for title, run in runs.items())
    memory = max(run.megabytes for run in runs.values())
    print(f"{len(runs)} refusals: at most {seconds:.1f} s ({title}) and {memory:.0f} MB")


def main() -> None:
    compile_bytecode()
    print(f"an empty Python: {typical(sys.executable, '-c', ''):.2f} s")
    print(f"--version: {typical(*COMMAND, '--version'):.2f} s")
    with tempfile.TemporaryDirectory() as name:
        refusals(Path(name))  # first, as a child's memory is counted from its parent's
        games(Path(name))
        few, many = (loading(Path(name), many_ships(cards)) for cards in (500, 5000))
        print(f"5,000 cards load in {many / few:.1f}× the time of 500")
        few, many = (loading(Path(name), many_effects(cards, 20)) for cards in (100, 1000))
        print(f"1,000 cards with effects load in {many:.2f} s, {many / few:.1f}× the time of 100")


if __name__ == "__main__":
    main()
