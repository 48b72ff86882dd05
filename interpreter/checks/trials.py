"""Plays seeded random games at each player count, and reports what goes wrong in them."""

from dataclasses import replace
from itertools import count

from ..bots.autoplay import play_out, with_command
from ..bots.seats import RANDOM, Bots
from ..compiler.cost import steps_cost
from ..game import Game
from ..runtime.chance import Chance
from ..runtime.state import State
from ..source.problems import Problem, Problems, RulesError
from .idle import check_idle
from .leaks import leaks_in_choice, leaks_in_messages, leaks_on_show

# Shared among the player counts. Work is counted in decisions, so that a verdict repeats.
_DECISIONS, _WATCHED_DECISIONS, _GAMES = 15_000, 900, 600
# Only rules that are far slower than any real game use this up. It is in the engine's own units.
_WORK = 300_000_000
# In those units: listing a move, and following who knows what, for each move, event and piece.
_A_MOVE, _A_WATCHED_MOVE, _AN_EVENT, _A_PIECE = 12, 250, 2_000, 6


class _OutOfWork(Exception):
    pass


class Trials:
    def __init__(self, game: Game, problems: Problems, arguments: str) -> None:
        self.game, self.problems, self.arguments = replace(game, metered=True), problems, arguments
        self.played: dict[int, int] = {}
        self._actions: set[str] = set()
        self._reached: set[object] = set()
        self._work = self._counted = self._events_counted = 0
        self._work_of_decision = steps_cost(game.rules.play) // 4
        self._to_watch = 0
        self._leaks: list[Problem] = []

    def run(self) -> None:
        try:
            for players in self.game.player_counts:
                self._at(players, 1 / len(self.game.player_counts))
                if any(
                    problem.code in ("limit", "never-ends", "endless")
                    for problem in self.problems.in_order()
                ):
                    break  # these are slow to find, and other counts would only find them again
        except _OutOfWork:
            message = "the trial games were stopped, because they take so much work"
            hint = "These rules are very slow to play. Look for a choice with very many ways."
            self.problems.warn("slow", message, self.game.rules.play[0].span.place, hint)
            return
        if not self.problems.has_errors:
            fired = self._actions, self._reached
            check_idle(self.game, *fired, sum(self.played.values()), self.problems)

    def _at(self, players: int, share: float) -> None:
        try:
            program = self.game.program(players)
        except RulesError as error:
            self._report(error.problems, players, 1)
            return
        decisions, self._to_watch = 0, int(_WATCHED_DECISIONS * share)
        for seed in count(1):
            self.played[players] = seed
            try:
                decisions += self._play(players, seed)
            except RulesError as error:
                self._report(error.problems, players, seed)
                return
            finally:
                self._report(self._leaks, players, seed)
                self._leaks.clear()
            if decisions >= _DECISIONS * share or seed >= _GAMES * share:
                break
        self._reached |= program.reached

    def _play(self, players: int, seed: int) -> int:
        self._counted = self._events_counted = 0
        if self._to_watch > 0:
            self._to_watch -= 1
            state = self.game.start_watched(players, seed, Chance(seed))
        else:
            state = self.game.start(players, seed)
        play_out(self.game, state, Bots([RANDOM] * players, seed), self._inspect)
        self._inspect(state)
        state.leaders(state.scores)
        self._actions.update(move.action for move in state.history)
        return len(state.history)

    def _count_work(self, state: State) -> None:
        """The engine counts its loops. The rest is estimated from the sizes of things."""
        work, moves = state.work_done, len(state.legal)
        self._work += work - self._counted + self._work_of_decision + _A_MOVE * moves
        self._counted = work
        if witness := state.witness:
            events, self._events_counted = len(witness.log) - self._events_counted, len(witness.log)
            followed = _A_PIECE * len(state.at) * state.layout.referee
            self._work += _A_WATCHED_MOVE * moves + events * (_AN_EVENT + followed)
        if self._work > _WORK:
            raise _OutOfWork

    def _inspect(self, state: State) -> None:
        self._count_work(state)
        if state.witness is None:
            return
        self._leaks += [*leaks_in_messages(state), *leaks_on_show(state)]
        self._actions.update(o["dummy"]["action"] for o in state.witness.outcomes if "dummy" in o)
        if not state.over:
            self._leaks += leaks_in_choice(self.game, state, thorough=self._to_watch % 3 == 0)
        self._to_watch -= 1
        if self._to_watch <= 0:
            state.witness = None

    def _report(self, found: list[Problem], players: int, seed: int) -> None:
        seats = [RANDOM] * players
        self.problems.add(*(with_command(p, self.arguments, seats, seed) for p in found))
