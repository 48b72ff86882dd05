"""What `compare --paired` saves, and how often `--precision` errs: python -m benchmarks.pairing"""

from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from typing import NamedTuple

import interpreter
from interpreter.analysis import workers
from interpreter.analysis.comparison import Comparison, compare
from interpreter.analysis.job import Job
from interpreter.analysis.run import Run, play_together
from interpreter.analysis.statistics import wilson
from interpreter.analysis.totals import Key, Totals
from interpreter.engines.choice import NATIVE

from .running import ROOT


class Change(NamedTuple):
    game: str
    variant: str
    seats: tuple[str, ...]
    # In shares.
    precision: float


CHANGES = [
    Change("bitwa-na-morzu", "bitwa/heavy-guns", ("random",) * 3, 0.01),
    Change("re-dei-sette-mari", "sette-mari/sweeps-score", ("random",) * 2, 0.01),
    Change("re-dei-sette-mari", "sette-mari/rotating-deal", ("random",) * 2, 0.01),
    Change("bitwa-na-morzu", "bitwa/heavy-guns", ("search:30",) * 3, 0.05),
]
_TRIALS, _TRIAL_PRECISION, _GAMES_FOR_THE_TRUTH = 400, 0.04, 500_000


@cache
def _games(change: Change) -> list[interpreter.Game]:
    variant = ROOT / f"examples/{change.variant}.yaml"
    return [interpreter.load(change.game), interpreter.load(change.game, [variant])]


def run(change: Change, is_paired: bool, seed: int, games: int = 10**7) -> Comparison:
    """As the command does: until the precision is reached, or the games are played."""
    runs = []
    for number, game in enumerate(_games(change)):
        own_seed = 2 * seed + (0 if is_paired else number)
        job = Job(game.packed(), change.seats, games, own_seed, False, False, NATIVE, is_paired)
        runs.append(Run(game.name, game, job, Totals()))

    def is_precise() -> bool:
        return compare(*runs).is_within(change.precision)

    play_together(runs, workers.in_process, lambda *_: None, is_precise)
    return compare(*runs)


def _games_needed(change: Change, is_paired: bool) -> int:
    return run(change, is_paired, 1).fewest_games


def _errs(change: Change, truth: dict[Key, float], is_paired: bool, seed: int) -> bool:
    """Whether any interval misses the true change. A figure that never varied has none."""
    findings = run(change._replace(precision=_TRIAL_PRECISION), is_paired, seed).findings
    known = [found for found in findings if found.key in truth]
    return any(abs(found.change - truth[found.key]) > found.noise > 0 for found in known)


def main() -> None:
    with ProcessPoolExecutor() as pool:
        for change in CHANGES:
            apart, paired = pool.map(partial(_games_needed, change), (False, True))
            title = f"{change.variant}, {change.seats[0]}, to ± {change.precision:.0%}"
            print(f"{title:48} {apart:6} games, or {paired:6} paired: {apart / paired:.1f}×")
        for change in CHANGES[0], CHANGES[2]:
            findings = run(change._replace(precision=0), True, 0, _GAMES_FOR_THE_TRUTH).findings
            # Lead changes are counted in too few games to give a true value.
            truth = {f.key: f.change for f in findings if f.key != ("lead_changes",)}
            for is_paired in (False, True):
                trial = partial(_errs, change, truth, is_paired)
                rate = sum(pool.map(trial, range(1, _TRIALS + 1), chunksize=10)) / _TRIALS
                low, high = wilson(rate, _TRIALS)
                title = f"{change.variant}, {'paired' if is_paired else 'apart'}"
                print(f"{title:48} errs in {rate:.1%} ({low:.1%} to {high:.1%})", flush=True)


if __name__ == "__main__":
    main()
