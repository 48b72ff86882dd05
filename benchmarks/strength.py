"""The search bot against random seats, in the bundled games: python -m benchmarks.strength"""

import sys

import interpreter

from .running import simulate

# Games to play, and flags. Long matches are cut to one hand, to keep the run short.
_ONE_HAND = ["--set", "hands=1"]
CONTESTS: dict[str, tuple[int, list[str]]] = {
    "bitwa-na-morzu": (3000, []),
    "re-dei-sette-mari": (2000, []),
    "kuhn-poker": (2000, []),
    "leduc-poker": (2000, []),
    "liars-dice": (2000, []),
    "crazy-eights": (2000, []),
    "goofspiel": (2000, []),
    "go-fish": (600, []),
    "hearts": (2000, _ONE_HAND),
    "euchre": (2000, _ONE_HAND),
    "scopa": (2000, _ONE_HAND),
    "golf": (600, _ONE_HAND),
    "rummy": (100, _ONE_HAND),
    "oh-hell": (2000, ["--set", "single_hand=7"]),
    "duel": (200, []),
    "draft": (300, []),
    "traitor": (600, []),
    "holdem": (600, _ONE_HAND),
    "yacht": (100, []),
    "durak": (300, []),
}


def main() -> None:
    print("game, players, games: share of wins for a search seat, and for a random seat")
    for name in sys.argv[1:] or CONTESTS:
        games, flags = CONTESTS[name]
        players = max(interpreter.load(name).count_players(None), 3 * (name == "bitwa-na-morzu"))
        # In a game of partners, a search seat needs a partner like itself to be told apart.
        seats = (
            ["search", "random"] * 2
            if name == "euchre"
            else ["search"] + ["random"] * (players - 1)
        )
        summary, _ = simulate(
            name, *flags, "--seats", ",".join(seats), "--rotate", "--games", games
        )
        cells = [
            f"{bot['win_rate']:6.1%} ({bot['win_rate_ci'][0]:.1%}–{bot['win_rate_ci'][1]:.1%})"
            for bot in summary["bots"]
        ]
        print(f"{name:18} {players} {games:5}  {'  '.join(cells)}", flush=True)


if __name__ == "__main__":
    main()
