"""`search` against itself with one technique turned off: python -m benchmarks.techniques"""

import sys

from interpreter.bots.search import Search
from interpreter.bots.techniques import Techniques

from .contests import contest, setting

# For each, games of the kind that it is meant for, with the number of deals.
CONTESTS = {
    "tree": {setting("liars-dice", dice=5): 1000, setting("goofspiel"): 150},
    "policy": {setting("liars-dice", dice=5): 1000, setting("draft"): 30},
    "by_action": {setting("liars-dice", dice=5): 1000},
    "pooling": {setting("hearts", hands=1): 150, setting("bitwa-na-morzu", 3): 500},
    "strategy": {setting("golf", hands=1): 150, setting("crazy-eights"): 300},
}


def main() -> None:
    for name, tables in CONTESTS.items():
        for table, deals in tables.items() if name in (sys.argv[1:] or CONTESTS) else ():
            without = Search(techniques=Techniques(**{name: False}))
            print(f"{name:10} {table!s:20}", contest(table, "search", without, deals), flush=True)


if __name__ == "__main__":
    main()
