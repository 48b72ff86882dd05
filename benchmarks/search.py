"""Games between search seats, beside the first release, on one core: python -m benchmarks.search"""

import json
import statistics
import subprocess
import sys
from pathlib import Path

from .release import RELEASE, ROOT, unpacked
from .running import COMMAND

ROUNDS = 5
# The players, and the games in a round: ours and the release's, which take about as long.
CONTESTS = {"bitwa-na-morzu": (3, 300, 10), "re-dei-sette-mari": (2, 120, 4)}


def games_a_second(checkout: Path, game: str, players: int, games: int, seed: int) -> float:
    """The time includes compiling."""
    flags = ["--seats", ",".join(["search:300"] * players), "--games", games, "--seed", seed]
    command = [*COMMAND, "simulate", game, *map(str, flags), "--jobs", "1", "--json"]
    summary = json.loads(subprocess.check_output(command, cwd=checkout))
    return float(summary["finished"] / summary["seconds"])


def main() -> None:
    with unpacked() as release:
        for game in sys.argv[1:] or CONTESTS:
            players, many, few = CONTESTS[game]
            rates = [
                (
                    games_a_second(ROOT, game, players, many, seed),
                    games_a_second(release, game, players, few, seed),
                )
                for seed in range(ROUNDS)
            ]
            ours, theirs = (statistics.median(side) for side in zip(*rates, strict=True))
            ratio = statistics.median(a / b for a, b in rates)
            print(f"{game:18} {ours:6.1f}/s  {RELEASE} {theirs:5.2f}/s  {ratio:.1f}×", flush=True)


if __name__ == "__main__":
    main()
