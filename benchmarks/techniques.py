"""A search against itself with one technique turned off: python -m benchmarks.techniques"""

import sys

from interpreter.bots.learning.network import Model
from interpreter.bots.search import PLAYOUTS, Search
from interpreter.bots.techniques import Techniques

from .contests import OWN_GAMES, bot_of, contest, setting

_WIDE = str(OWN_GAMES / "wide.yaml")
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
# The same for a search that a learned player guides, as in `expert`. "guide" is that player itself.
GUIDED = {
    "guide": {setting("bitwa-na-morzu", 3): 150, setting("liars-dice", dice=5): 500},
    "reading": {setting("liars-dice", dice=5): 500, setting("leduc-poker"): 1000},
    "tree": {setting("leduc-poker"): 1000},
    "trusting": {setting("bitwa-na-morzu", 3): 1000},
    "fading": {setting("re-dei-sette-mari"): 500},
}
# Pooling, trusting and fading are meant for few playouts, and the weight for many.
_PLAYOUTS = {"pooling": 40, "trusting": 40, "fading": 40, "win_weight": 15_000}


def with_and_without(name: str, model: Model | None) -> list[Search]:
    if name == "guide":
        return [Search(model=model), Search()]
    values = (4.0, 1.0) if name == "win_weight" else (True, False)
    playouts = _PLAYOUTS.get(name, PLAYOUTS)
    return [Search(playouts, techniques=Techniques(**{name: on}), model=model) for on in values]


def main() -> None:
    """The arguments can name techniques, and "plain" or "guided"."""
    for kind, contests in (("plain", CONTESTS), ("guided", GUIDED)):
        for name, tables in contests.items():
            for table, deals in tables.items() if {kind, name}.issuperset(sys.argv[1:]) else ():
                model = bot_of(table, "learned").model if kind == "guided" else None
                outcome = contest(table, *with_and_without(name, model), deals)
                print(f"{kind:7}{name:14} {table!s:20}", outcome, flush=True)


if __name__ == "__main__":
    main()
