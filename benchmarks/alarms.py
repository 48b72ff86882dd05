"""How often `balance` warns of a seat's edge, by the edge's true size: python -m benchmarks.alarms

`drawn` gives the seat test made-up results, thousands of times. `played` runs the whole of
`balance`, with new players each time, on a game whose edge is known.
"""

import json
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from tempfile import TemporaryDirectory

import numpy as np

import interpreter
from interpreter.analysis.job import Job
from interpreter.analysis.players.audition import TRAININGS
from interpreter.analysis.run import Run
from interpreter.analysis.soundness.seats import confirmed_seats
from interpreter.analysis.statistics import Measure
from interpreter.analysis.totals import Totals
from interpreter.processes import cores

from .running import COMMAND, ROOT, measured

EDGES = 0, 3, 5, 10


def made_up_run(
    game: interpreter.Game, odds: np.ndarray, games: int, random: np.random.Generator
) -> Run:
    """`odds` has a row for each learned player. The first seat always starts."""
    totals = Totals(games, line_ups=len(odds))
    for player, own in enumerate(odds):
        for seat, wins in enumerate(random.multinomial(games // len(odds), own).tolist()):
            measure = Measure(games // len(odds), wins, wins)
            for key in (("wins", seat), ("position", seat)):
                totals.measures["line_up", player, *key] = measure
                totals.measures.setdefault(key, Measure()).merge(measure)
    return Run("", game, Job(b"", ("",) * odds.shape[1], games, 0, False, False, ""), totals)


def warning_rate(players: int, games: int, habit: float, edge: float, studies: int) -> float:
    """`habit` is the spread of the edge among learned players. Both are in points of wins."""
    game, random, warnings = interpreter.load("bitwa-na-morzu"), np.random.default_rng(1), 0
    game = game if players > 2 else interpreter.load("kuhn-poker")
    for _ in range(studies):
        habits = random.normal(0, habit / 100, (TRAININGS, players))
        habits = (habits - habits.mean(axis=1, keepdims=True)) * (players / (players - 1)) ** 0.5
        odds = habits + (1 - 1 / players - edge / 100) / (players - 1)
        odds[:, 0] = habits[:, 0] + 1 / players + edge / 100
        warnings += bool(
            confirmed_seats(*(made_up_run(game, odds, games, random) for _ in range(2)))
        )
    return warnings / studies


def drawn() -> None:
    print("players, games, habit; then the share of 2,000 studies that warn, at edges of", EDGES)
    for case in ((2, 60_000, 0.5), (2, 60_000, 2), (4, 60_000, 2), (2, 3_000, 0.5), (2, 300, 0.5)):
        print(*case, *(f"{warning_rate(*case, edge, 2_000):.1%}" for edge in EDGES), flush=True)


def _warnings(edge: int, number: int) -> list[str]:
    settings = "--set", f"edge={edge}", "--set", f"idle_shuffles={number}"
    variant = f"{os.environ['XDG_CACHE_HOME']}/{edge}-{number}"
    measured(
        *COMMAND, "new", variant, "--from", ROOT / "benchmarks/games/known-edge.yaml", *settings
    )
    flags = "--seconds", 8, "--games", 3_000, "--seed", number, "--jobs", 1, "--json"
    verdict = json.loads(measured(*COMMAND, "balance", f"{variant}.yaml", *flags).output)
    return sorted({remark["topic"] for remark in verdict["remarks"] if remark["warning"]})


def played() -> None:
    with TemporaryDirectory() as folder, ThreadPoolExecutor(cores()) as pool:
        os.environ["XDG_CACHE_HOME"] = folder
        for edge in EDGES:
            studies = 6 if edge else 40
            found = list(pool.map(_warnings, [edge] * studies, range(studies)))
            topics = dict(Counter(topic for own in found for topic in own))
            print(f"edge {edge}: {sum(map(bool, found))} of {studies} warn", topics, flush=True)


if __name__ == "__main__":
    for part in (drawn, played):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            part()
