"""`expert` against the first release's bot, and `easy` among others: python -m benchmarks.levels"""

import sys

from .contests import contest, setting
from .release import RELEASE, ReleasedBot, unpacked

BITWA, SETTE_MARI = setting("bitwa-na-morzu", 3), setting("re-dei-sette-mari")
# With the number of deals.
CONTESTS = [
    (BITWA, "expert", RELEASE, 200),
    (SETTE_MARI, "expert", RELEASE, 300),
    (setting("deck-builder"), "expert", "money", 5),
    (BITWA, "easy", "random", 300),
    (SETTE_MARI, "easy", "random", 300),
    (BITWA, "easy", "search", 100),
    (SETTE_MARI, "easy", "search", 100),
]


def main() -> None:
    with unpacked() as folder:
        for table, bot, rival, deals in CONTESTS:
            if {table.name, bot}.issuperset(sys.argv[1:]):
                player = ReleasedBot(folder, table.name) if rival == RELEASE else rival
                title = f"{table}: {bot} against {rival}"
                print(f"{title:44}", contest(table, bot, player, deals), flush=True)


if __name__ == "__main__":
    main()
