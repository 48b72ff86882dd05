"""Games between bots on one core: python -m benchmarks.search [GAME…]"""

import json
import statistics
import subprocess
import sys

from .running import COMMAND

ROUNDS = 5
SEARCH = "search:300"
# The players, and the games in a round: of `learned` and of `search`, which take about as long.
CONTESTS = {"bitwa-na-morzu": (3, 60_000, 60), "re-dei-sette-mari": (2, 20_000, 24)}


def games_a_second(game: str, seats: list[str], games: int, seed: int) -> float:
    """The time includes compiling, but not training."""
    flags = ["--seats", ",".join(seats), "--games", games, "--seed", seed]
    command = [*COMMAND, "simulate", game, *map(str, flags), "--jobs", "1", "--json"]
    summary = json.loads(subprocess.check_output(command))
    return float(summary["finished"] / summary["seconds"])


def main() -> None:
    for game in sys.argv[1:] or CONTESTS:
        players, many, few = CONTESTS[game]
        for bot, games in ((SEARCH, few), ("learned", many)):
            rates = [games_a_second(game, [bot] * players, games, seed) for seed in range(ROUNDS)]
            print(f"{game:18} {bot:12} {statistics.median(rates):8.1f}/s", flush=True)


if __name__ == "__main__":
    main()
