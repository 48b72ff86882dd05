"""`search` against itself with one technique turned off: python -m benchmarks.techniques"""

import sys

from interpreter.bots.search import PLAYOUTS, Search
from interpreter.bots.techniques import Techniques

from .contests import contest, setting

# For each, games of the kind that it is meant for, with the number of deals.
CONTESTS = {
    "tree": {setting("leduc-poker"): 2000, setting("goofspiel"): 400},
    "policy": {setting("liars-dice", dice=5): 1000},
    "by_action": {setting("liars-dice", dice=5): 1000},
    "pooling": {setting("bitwa-na-morzu", 3): 3000},
    "strategy": {setting("golf", hands=1): 300, setting("crazy-eights"): 300},
}
# Pooling is meant for more moves than there are playouts for.
_PLAYOUTS = {"pooling": 40}


def main() -> None:
    for name, tables in CONTESTS.items():
        for table, deals in tables.items() if name in (sys.argv[1:] or CONTESTS) else ():
            playouts = _PLAYOUTS.get(name, PLAYOUTS)
            bots = Search(playouts), Search(playouts, techniques=Techniques(**{name: False}))
            print(f"{name:10} {table!s:20}", contest(table, *bots, deals), flush=True)


if __name__ == "__main__":
    main()
