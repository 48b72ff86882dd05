"""Games between bots on one core, beside the latest release: python -m benchmarks.search [GAME…]"""

import json
import statistics
import subprocess
import sys
from pathlib import Path

from .release import RELEASE, ROOT, unpacked
from .running import COMMAND

ROUNDS = 5
SEARCH = "search:300"
# The players, and the games in a round: of `learned` and of `search`, which take about as long.
CONTESTS = {"bitwa-na-morzu": (3, 60_000, 60), "re-dei-sette-mari": (2, 20_000, 24)}


def games_a_second(checkout: Path, game: str, seats: list[str], games: int, seed: int) -> float:
    """The time includes compiling, but not training."""
    flags = ["--seats", ",".join(seats), "--games", games, "--seed", seed]
    command = [*COMMAND, "simulate", game, *map(str, flags), "--jobs", "1", "--json"]
    summary = json.loads(subprocess.check_output(command, cwd=checkout))
    return float(summary["finished"] / summary["seconds"])


def main() -> None:
    with unpacked() as release:
        for game in sys.argv[1:] or CONTESTS:
            players, many, few = CONTESTS[game]
            runs = [(release, SEARCH, few), (ROOT, SEARCH, few), (ROOT, "learned", many)]
            rounds = [
                [games_a_second(at, game, [bot] * players, games, seed) for at, bot, games in runs]
                for seed in range(ROUNDS)
            ]
            for number, title in enumerate((f"{SEARCH} at {RELEASE}", SEARCH, "learned")):
                rate = statistics.median(rates[number] for rates in rounds)
                low, *_, high = ratios = sorted(rates[number] / rates[0] for rates in rounds)
                ratio = f"{statistics.median(ratios):.1f}× ({low:.1f} to {high:.1f})"
                print(f"{game:18} {title:22} {rate:8.1f}/s  {ratio}", flush=True)


if __name__ == "__main__":
    main()
