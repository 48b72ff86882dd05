"""Each way in which a user can reach a game, for `benchmarks.gaps` to time.

A way is given a Trial, and says how many seconds one use of it takes.
"""

import asyncio
import io
import json
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

import numpy as np
from click.testing import CliRunner

import interpreter
from interpreter.analysis.batch import play_batch
from interpreter.analysis.job import Job
from interpreter.analysis.totals import Totals
from interpreter.bots.learning.storage import pack
from interpreter.bots.learning.training import Recipe, train
from interpreter.bots.seats import Bots
from interpreter.cli.main import main
from interpreter.cli.terminal_game import TerminalGame
from interpreter.editing.draft import Draft
from interpreter.editing.review import review
from interpreter.engines.choice import NATIVE
from interpreter.session.match import Match
from interpreter.session.saves.disk import write_save
from interpreter.session.saves.record import read_record, restore
from interpreter.session.table import Pace, Table
from interpreter.session.workers import WorkerPool
from interpreter.web.table.feed import Feed

# Work that is quick is repeated for so long, and so many moves are timed.
SECONDS, MOVES = 0.1, 8


class CommandFailed(Exception):
    """A command that stops at an error has not done the work that was to be timed."""


class Trial:
    """A rule file, and a game of it that has gone on for half of its length."""

    def __init__(self, path: Path) -> None:
        self.path, self.game, self.rng = path, interpreter.load(path), Random(1)
        self.players = self.game.count_players(None)

    @cached_property
    def first_half(self) -> list[int]:
        """The indexes of its moves. There are none if the game does not end."""
        state, indexes = self.game.start(seed=1), list[int]()
        while not state.over and len(indexes) < 20_000:
            indexes.append(self.rng.randrange(len(state.legal)))
            state.play(state.legal[indexes[-1]])
        return indexes[: len(indexes) // 2] if state.over else []

    @cached_property
    def _match(self) -> Match:
        return Match(self.game, ["human"] * self.players, 1)

    def match(self) -> Match:
        """The same one each time, taken back to halfway."""
        match = self._match
        if len(match.played) > len(self.first_half):
            match.go_back(len(self.first_half))
        for index in self.first_half[len(match.played) :]:
            match.play(match.state.legal[index])
        return match

    def decisions(self) -> Iterator[interpreter.State]:
        """The game at each of its next decisions, watched."""
        state = self.match().state.copy()
        state.view(None)
        while not state.over:
            yield state
            state.play(self.rng.choice(state.legal))

    @cached_property
    def model(self) -> bytes:
        """A longer training plays no more slowly."""
        return pack(train(self.game.program(), Recipe(0.05), 1))

    def new_file(self, suffix: str) -> Path:
        return self.path.with_name(f"{time.time_ns()}{suffix}")


def once(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def repeated(work: Callable[[], int]) -> float:
    """`work` says how many things it has done. Its first call may compile, and is left out."""
    work()
    done, start = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < SECONDS:
        done += work()
    return elapsed / max(done, 1)


def usual(times: list[float]) -> float:
    return float(np.median(times))


def command(*arguments: object) -> float:
    """Without starting Python, which `benchmarks.waiting` times."""
    start = time.perf_counter()
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    if result.exit_code:
        raise CommandFailed(result.output)
    return time.perf_counter() - start


def resume(trial: Trial) -> float:
    write_save(path := trial.new_file(".json"), trial.match())
    return once(lambda: restore(read_record(path), "the save").state.view(0))


def undo(trial: Trial) -> float:
    match = trial.match()
    return once(partial(match.go_back, max(len(match.played) - 1, 0)))


def terminal_move(trial: Trial) -> float:
    """From one answer to the next question, with the save."""
    match, asked = trial.match(), list[float]()

    def ask(_: object) -> interpreter.Move:
        asked.append(time.perf_counter())
        if len(asked) > MOVES:
            raise EOFError
        return trial.rng.choice(match.state.legal)

    with (
        patch("interpreter.cli.menus.Menu.ask", ask),
        patch("builtins.input", lambda _: ""),
        redirect_stdout(io.StringIO()),
    ):
        TerminalGame(match, trial.new_file(".json")).run()
    return usual(list(np.diff([*asked, time.perf_counter()])))


def server_move(trial: Trial) -> float:
    """With the save, and the news for each seat's page."""

    async def play() -> float:
        workers, times = WorkerPool(1), list[float]()
        table = Table(trial.match(), trial.new_file(".json"), {}, workers, Pace(0, 0))
        feeds = [Feed(table, seat, None) for seat in range(trial.players)]
        while len(times) < MOVES and not (state := table.match.state).over:
            start = time.perf_counter()
            await table.answer(state, trial.rng.choice(state.legal))
            json.dumps([feed.news({}) for feed in feeds])
            times.append(time.perf_counter() - start)
        workers.stop()
        return usual(times)

    return asyncio.run(play())


def at_each_decision(trial: Trial, work: Callable[[interpreter.State], object]) -> float:
    return usual([once(partial(work, state)) for state in islice(trial.decisions(), MOVES)])


def bot(kind: str, trial: Trial) -> float:
    models = {kind: trial.model} if kind in ("learned", "expert") else {}
    bots = Bots([kind] * trial.players, 1, models=models)
    choices = (state for state in trial.decisions() if len(state.legal) > 1)
    times = list[float]()
    for state in islice(choices, 1 if kind == "expert" else 3):
        if not times:
            bots.choose(state.copy())  # it compiles
        times.append(once(partial(bots.choose, state)))
    return usual(times or [0])


def api_move(trial: Trial) -> float:
    def play() -> int:
        state = trial.game.start(seed=trial.rng.getrandbits(32))
        while not state.over and len(state.history) < 2_000:
            state.play(trial.rng.choice(state.moves()))
        return len(state.history)

    return repeated(play)


def env_stepper(game: interpreter.Game, players: int | None = None) -> Callable[[], int]:
    table, rng = interpreter.pettingzoo.env(game, players), Random(1)
    table.reset(seed=1)

    def step() -> int:
        observation, _, over, cut_off, _ = table.last()
        if over or cut_off:
            table.reset()
            return 0
        table.step(rng.choice(observation["action_mask"].nonzero()[0]))
        return 1

    return step


def random_actions(masks: Any, rng: np.random.Generator) -> Any:
    rows, actions = np.divmod(np.flatnonzero(masks), masks.shape[1])
    counts = np.bincount(rows)
    return actions[counts.cumsum() - counts + rng.integers(counts)]


def vector_timer(
    game: interpreter.Game, players: int | None = None, size: int = 1024
) -> Callable[[], float]:
    """It says how long a row's step takes. Choosing actions is the agent's work, and left out."""
    tables, rng = interpreter.pettingzoo.vector_env(game, size, players), np.random.default_rng(1)
    masks = tables.reset(seed=1).masks

    def time_some() -> float:
        nonlocal masks
        steps, spent = 0, 0.0
        while spent < SECONDS:
            actions, start = random_actions(masks, rng), time.perf_counter()
            masks = tables.step(actions).masks
            steps, spent = steps + 1, spent + time.perf_counter() - start
        return spent / steps / size

    time_some()  # at first all the games are at the same stage, and their memory is new
    return time_some


def simulator(game: interpreter.Game, players: int) -> Callable[[], int]:
    """It plays a batch from far into a long run, adds it up, and says how many decisions it had."""
    job = Job(game.packed(), ("random",) * players, 10**9, 1, False, False, NATIVE)
    totals, first, size = Totals(), 100_000, 2

    def play() -> int:
        nonlocal first, size
        start = time.perf_counter()
        totals.merge(batch := play_batch(job, range(first, first + size)))
        first += size
        if time.perf_counter() - start < SECONDS / 4:
            size = min(4 * size, 10_000)
        return round(batch.measure("decisions").mean * batch.games)

    for _ in range(8):  # a run's batches grow too
        play()

    return play


# For each way: the seconds that a user would accept, and what measures it.
WAYS: dict[str, tuple[float, Callable[[Trial], float]]] = {
    "load": (0.5, lambda t: once(lambda: interpreter.load(t.path).start(seed=1))),
    "validate": (1, lambda t: command("validate", t.path)),
    "show": (1, lambda t: command("show", t.path)),
    "print": (1, lambda t: command("print", t.path, "--out", t.new_file(".html"))),
    "workshop": (0.5, lambda t: once(partial(review, Draft(t.game.text)))),
    "resume": (1, resume),
    "undo": (0.1, undo),
    "terminal": (0.03, terminal_move),
    "server": (0.03, server_move),
    "move": (50e-6, api_move),
    "view": (300e-6, lambda t: at_each_decision(t, lambda s: s.view(s.actor))),
    "resample": (0.01, lambda t: at_each_decision(t, lambda s: s.resample(s.actor or 0, 1))),
    "env": (50e-6, lambda t: repeated(env_stepper(t.game))),
    "vector_env": (2e-6, lambda t: vector_timer(t.game)()),
    "simulate": (1e-6, lambda t: repeated(simulator(t.game, t.players))),
    "easy": (0.1, partial(bot, "easy")),
    "search": (0.1, partial(bot, "search")),
    "learned": (0.005, partial(bot, "learned")),
    "expert": (2, partial(bot, "expert")),
}
