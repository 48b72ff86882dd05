"""`search` against itself with one technique turned off: python -m benchmarks.techniques"""

import sys
from pathlib import Path

from interpreter.bots.search import PLAYOUTS, Search
from interpreter.bots.techniques import Techniques

from .contests import contest, setting

_WIDE = str(Path(__file__).with_name("wide.yaml"))
# For each, games of the kind that it is meant for, with the number of deals.
CONTESTS = {
    "tree": {setting("leduc-poker"): 2000, setting("goofspiel"): 400},
    "policy": {setting("liars-dice", dice=5): 1000},
    "by_action": {setting("liars-dice", dice=5): 1000},
    "pooling": {setting("bitwa-na-morzu", 3): 3000, setting(_WIDE): 300},
    "stopping_early": {setting("euchre"): 60},
    "win_weight": {setting("bitwa-na-morzu", 3): 800},
    "strategy": {setting("golf", hands=1): 300, setting("crazy-eights"): 300},
}
# Pooling is meant for more moves than there are playouts for, and the weight for many playouts.
_PLAYOUTS = {"pooling": 40, "win_weight": 15_000}


def with_and_without(name: str) -> tuple[Techniques, Techniques]:
    if name == "win_weight":
        return Techniques(win_weight=4.0), Techniques()
    return Techniques(), Techniques(**{name: False})


def main() -> None:
    for name, tables in CONTESTS.items():
        for table, deals in tables.items() if name in (sys.argv[1:] or CONTESTS) else ():
            playouts = _PLAYOUTS.get(name, PLAYOUTS)
            bots = [Search(playouts, techniques=each) for each in with_and_without(name)]
            print(f"{name:14} {table!s:20}", contest(table, *bots, deals), flush=True)


if __name__ == "__main__":
    main()
