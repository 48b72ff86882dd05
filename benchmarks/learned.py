"""`learned` against `search`, in each competitive game: python -m benchmarks.learned [GAME…]"""

import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from .contests import (
    FIRST_SEED,
    OWN_GAMES,
    Outcome,
    Setting,
    bot_of,
    mean_and_noise,
    play_deal,
    setting,
    with_interval,
)
from .strength import CONTESTS

# The learner was finished before these were written.
_UNSEEN = ("ferry", "lantern-market", "rope-bridge")
# The seconds of each contest. The first two games get four times as long.
RIVALS = {"search:60": 10, "search:300": 10}
_FEWEST_DEALS, _MOST_DEALS = 12, 3_000
# Here the aim is chips, and not hands won.
_FOR_CHIPS = ("blackjack", "holdem", "kuhn-poker", "leduc-poker")


def _played(table: Setting, rival: str, seconds: float) -> list[Outcome]:
    outcomes: list[Outcome] = []
    play, start = partial(play_deal, table, "learned", rival), time.monotonic()
    with ProcessPoolExecutor() as pool:
        while len(outcomes) < _MOST_DEALS and time.monotonic() - start < seconds:
            first, count = FIRST_SEED + len(outcomes), len(outcomes) // 4 or _FEWEST_DEALS
            outcomes += pool.map(play, range(first, first + count), chunksize=count // 8 + 1)
    return outcomes


def _standing(table: Setting, edges: list[float], leads: list[float]) -> str:
    """Behind if it is clearly so in either wins or points, and else ahead if clearly so in one."""
    figures = list(map(mean_and_noise, [leads] if table.name in _FOR_CHIPS else [edges, leads]))
    if any(mean + noise < 0 for mean, noise in figures):
        return "behind"
    return "ahead" if any(mean - noise > 0 for mean, noise in figures) else "level"


def main() -> None:
    tally: dict[str, Counter[str]] = {rival: Counter() for rival in RIVALS}
    unseen = [setting(str(OWN_GAMES / f"{name}.yaml")) for name in _UNSEEN]
    for number, table in enumerate([*CONTESTS, *unseen]):
        if sys.argv[1:] and str(table).split()[0] not in sys.argv[1:]:
            continue
        start = time.monotonic()
        bot_of(table, "learned")
        print(f"{table}: ready in {time.monotonic() - start:.0f} s")
        for rival, seconds in RIVALS.items():
            outcomes = _played(table, rival, seconds * (4 if number < 2 else 1))
            edges = [100 * (outcome.wins - outcome.rival_wins) for outcome in outcomes]
            leads = [outcome.lead for outcome in outcomes]
            tally[rival][standing := _standing(table, edges, leads)] += table in CONTESTS
            figures = f"edge {with_interval(edges):>13}  lead {with_interval(leads, digits=2):>14}"
            print(f"  {rival:11} {len(outcomes):5} deals  {figures}  {standing}", flush=True)
    for rival, standings in tally.items():
        print(f"Bundled games against {rival}:", dict(standings))


if __name__ == "__main__":
    main()
