"""Runs some rows of games on the native engine, or on Python's where that cannot serve."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import NDArray

from ..engines.choice import NATIVE, PYTHON, resident
from ..engines.failures import OutOfRoom
from ..game import Game
from ..runtime.core.chance import digits_of
from ..runtime.core.machine import Program
from ..runtime.core.subset import FAULTS
from . import rows
from .actions import Actions
from .columns import columns_for
from .rows import CHOSEN, GAMES, NO_FAILURE, PROGRESS, ROWS, STEPS, Columns, Survey
from .spelling import NO_MOVE, Alphabet

# The native engine takes a seed of at most so many characters.
_LONGEST_SEED = 100
# Old actions are dropped each time that so many more have been taken.
_TRIMMED_EVERY = 256


class Encoding(NamedTuple):
    """What a game's actions and observations mean, for one number of players."""

    action_names: list[str]
    alphabet: Alphabet
    columns: Columns
    # The most legal moves that a decision is likely to have.
    widest: int

    @property
    def width(self) -> int:
        return len(self.columns.features) + self.columns.spare + self.alphabet.size


@lru_cache(maxsize=8)
def encoding_of(game: Game, players: int) -> Encoding:
    program = game.program(players)
    actions = Actions(game.rules, program)
    alphabet = actions.alphabet()

    def survey(engine: str) -> Any:
        return resident(program, ROWS, engine, alphabet, Columns([], 1), 1, 0)[0](rows.survey)

    try:
        found: Survey = survey(NATIVE)
    except OutOfRoom:
        found = survey(PYTHON)
    columns = columns_for(found.features, found.counts, len(program.observable.pieces))
    return Encoding(actions.names, alphabet, columns, found.widest)


class Batch:
    """Its arrays are the engine's own, and hold only until the next call.

    It remembers the actions of the games under way. With those, Python can play a game again to
    say why it failed, or take over all of them if they outgrow the native engine.
    """

    def __init__(self, game: Game, players: int, size: int, stride: int) -> None:
        self._program: Program = game.program(players)
        self._game, self._encoding = game, encoding_of(game, players)
        self.size, self._stride, self._seed = size, stride, 0
        self._engine = ""
        self._mask_starts = np.arange(size) * self._encoding.alphabet.size
        # The latest steps' actions, and how far the rows had got before the last of them.
        self._actions: list[bytes] = []
        self._before = b""

    def _open(self, engine: str) -> None:
        _, alphabet, columns, _ = self._encoding
        self._engine = ""
        self._call, sheet = resident(
            self._program, ROWS, engine, alphabet, columns, self.size, self._stride
        )
        self._engine, self.sheet = engine, sheet

        def by_row(buffer: memoryview, kind: type) -> NDArray[Any]:
            return np.frombuffer(buffer, kind).reshape(self.size, -1)

        self.observations = by_row(sheet.observations, np.uint8)
        self.masks, self.rewards = by_row(sheet.masks, np.bool_), by_row(sheet.rewards, np.int8)
        self.scores = by_row(sheet.scores, np.float64)
        self.progress = by_row(sheet.progress, np.int64)
        self.seats, self.endings = (
            np.frombuffer(b, np.uint8) for b in (sheet.seats, sheet.endings)
        )
        self.actions = np.frombuffer(sheet.actions, np.int64)

    def deal(self, seed: int) -> None:
        self._seed, self._actions, self._before = seed, [], bytes(8 * PROGRESS * self.size)
        text = digits_of(seed)
        with suppress(OutOfRoom):
            if len(text) <= _LONGEST_SEED:
                if self._engine != NATIVE:
                    self._open(NATIVE)
                return self._check(self._call(rows.deal_all, text))
        self._open(PYTHON)
        return self._check(self._call(rows.deal_all, text))

    def first_illegal(self) -> int | None:
        """The first row whose mask does not allow what is in `actions`."""
        is_legal = self.actions.view(np.uint64) < self.masks.shape[1]
        is_legal &= self.masks.take(self._mask_starts + self.actions, mode="clip")
        return None if is_legal.all() else int(is_legal.argmin())

    def step(self) -> None:
        """Takes `actions`."""
        if len(self._actions) % _TRIMMED_EVERY == _TRIMMED_EVERY - 1:
            del self._actions[: len(self._actions) - self.progress[:, STEPS].max()]
        self._before = self.sheet.progress.tobytes()
        self._actions.append(self.sheet.actions.tobytes())
        try:
            failed = self._call(rows.step_all)
        except OutOfRoom:
            self._open(PYTHON)
            return self._play_again(range(self.size))
        return self._check(failed)

    def look(self, seat: int) -> Sequence[int]:
        try:
            columns: list[int] = self._call(rows.look, seat)
        except OutOfRoom:
            self._open(PYTHON)
            self._play_again([0])
            return self.look(seat)
        return columns

    def _check(self, failed: int) -> None:
        if failed != NO_FAILURE:
            self._open(PYTHON)
            self._play_again([failed])
            raise AssertionError("a game failed on one engine alone")

    def _play_again(self, indexes: Iterable[int]) -> None:
        """Up to and with the latest actions. Raises PlayError."""
        before = np.frombuffer(self._before, np.int64).reshape(self.size, PROGRESS)
        actions = np.frombuffer(b"".join(self._actions), np.int64).reshape(-1, self.size)
        text = digits_of(self._seed)
        for index in indexes:
            games, steps = (int(before[index, what]) for what in (GAMES, STEPS))
            moves: list[int] = []
            try:
                self._call(rows.choose_game, index, text, games)
                self._call(rows.deal, index)
                for action in actions[-1 - steps :, index].tolist():
                    try:
                        self._call(rows.step, index, action)
                    finally:
                        moves.append(int(self.progress[index, CHOSEN]))
            except FAULTS as fault:
                self._explain(fault, index, moves if self.progress[index, STEPS] else [])

    def seed_of(self, index: int) -> int:
        """Of the row's present game."""
        return self._seed + index + int(self.progress[index, GAMES]) * self._stride

    def _explain(self, fault: Exception, index: int, moves: list[int]) -> NoReturn:
        state = self._game.start(self._program.layout.players, self.seed_of(index))
        for move in moves:
            if move != NO_MOVE:
                state.play(state.legal[move])
        state.standing()
        raise self._program.explain(fault, None, [])
