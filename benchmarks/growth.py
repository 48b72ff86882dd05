"""How costs grow with a game's length and its cards: python -m benchmarks.growth"""

import tempfile
from pathlib import Path

import yaml

import interpreter
from tests.helpers import many_auras, source

from . import ways
from .gaps import LONG, in_units


def at_move(folder: Path, moves: int) -> ways.Trial:
    rules = yaml.safe_load(LONG.read_text("utf-8"))
    rules["options"]["rounds"]["default"] = 2 * moves
    (path := folder / f"long-{moves}.yaml").write_text(yaml.safe_dump(rules, sort_keys=False))
    return ways.Trial(path)


def main() -> None:
    ways.MOVES = 94  # twice through the pack, as a view costs more when the open pile is high
    with tempfile.TemporaryDirectory() as folder:
        trials = [at_move(Path(folder), moves) for moves in (100, 1_000, 10_000)]
        print("At move 100, 1,000 and 10,000")
        for way in ("resume", "undo", "terminal", "server"):
            print(f"{way:10}", *(f"{in_units(ways.WAYS[way][1](trial)):>10}" for trial in trials))
    for cards in (100, 200, 400, 800):
        rules = source(many_auras(cards))
        seconds = ways.once(lambda rules=rules: interpreter.load(rules).start(seed=1).view(0))
        print(f"{cards} cards with 'gives' and 'whenever', to the first view: {in_units(seconds)}")


if __name__ == "__main__":
    main()
