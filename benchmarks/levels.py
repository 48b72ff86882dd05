"""`easy` and `expert` against other bots: python -m benchmarks.levels [GAME or BOT…]"""

import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

from .contests import FIRST_SEED, bot_of, contest, score_together, setting, with_interval

BITWA, SETTE_MARI = setting("bitwa-na-morzu", 3), setting("re-dei-sette-mari")
FIREWORKS = setting("fireworks", 2)
# `expert` gets this share of its usual time, so that enough games can be played.
HASTE = 0.1
# With the number of deals.
CONTESTS = [
    (BITWA, "expert", "search", 200),
    (SETTE_MARI, "expert", "search", 200),
    (BITWA, "easy", "random", 300),
    (SETTE_MARI, "easy", "random", 300),
    (BITWA, "easy", "search", 100),
    (SETTE_MARI, "easy", "search", 100),
]
# Games of Fireworks, with one kind of bot in both seats.
TOGETHER = {"learned": 400, "expert": 12}


def _is_asked(*names: str) -> bool:
    return set(names).issuperset(sys.argv[1:])


def main() -> None:
    for table, bot, rival, deals in CONTESTS:
        if _is_asked(table.name, bot):
            ours = replace(bot_of(table, bot), seconds=HASTE) if bot == "expert" else bot
            outcome = contest(table, ours, rival, deals)
            print(f"{table}: {bot} against {rival}".ljust(44), outcome, flush=True)
    for bot, deals in TOGETHER.items():
        if _is_asked(FIREWORKS.name, bot):
            play = partial(score_together, FIREWORKS, bot_of(FIREWORKS, bot))
            with ProcessPoolExecutor() as pool:
                scores = list(pool.map(play, range(FIRST_SEED, FIRST_SEED + deals)))
            print(f"{FIREWORKS}: {bot}, {deals} deals, scores", with_interval(scores), flush=True)


if __name__ == "__main__":
    main()
