"""Plays seeded random games at each player count, and reports what goes wrong in them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import compress, product
from math import ceil

from ..bots.autoplay import play_out, with_command
from ..bots.seats import RANDOM, Bots
from ..engines.choice import NATIVE, run_entry, run_natively
from ..game import Game
from ..lower.unit import Notes
from ..runtime.core import limits
from ..runtime.core.chance import Chance, digits_of
from ..runtime.state import State
from ..source.base.problems import Place, Problem, Problems, RulesError
from ..source.variants.bisect_changes import fault_of
from .beside_play import faults_beside_play
from .bulk_trials import A_DECISION, TRIALS, Quota, Tried
from .findings import Inspector
from .idle import Usage, check_idle, givers, steps_that_may_idle
from .leaks import leaks_in_choice
from .lifeless import lifeless

# Shared among the player counts. Work is counted in decisions, so that a verdict repeats.
_DECISIONS, _WATCHED_DECISIONS, _GAMES = 15_000, 900, 600
# Only rules that are far slower than any real game use this up. It is in the engine's own units.
_WORK = 300_000_000
# Unwatched games are played by the native engine, so their work counts for so many times less.
_IN_BULK = 4
# The native engine goes on for so many times as long, or until it has done this much more work.
_MORE, _MORE_WORK = 30, 150_000_000
# In those units: following who knows what, for each move, event, piece and zone.
_A_WATCHED_MOVE, _AN_EVENT, _A_PIECE, _A_ZONE = 250, 2_000, 6, 40


class _OutOfWork(Exception):
    pass


class _WatchedEnough(Exception):
    pass


class Trials:
    def __init__(self, game: Game, problems: Problems, arguments: str) -> None:
        self.game = replace(game, notes=Notes.USE)
        self.problems, self.arguments = problems, arguments
        self.played: dict[int, int] = {}
        # For each error, the number of players and the seed of the first game that met it.
        self.failed_games: dict[tuple[str, Place], tuple[int, int]] = {}
        self.usage = Usage()
        # At the present number of players.
        self._givers: list[int] = []
        self._work = self._events_counted = self._tracing_counted = 0
        self._inspector = Inspector()
        # Every third decision might always be the same one of a short game.
        self._sampler = Chance("trials")
        self._to_watch = 0
        self._findings: list[Problem] = []

    def run(self, counts: Sequence[int], share: float = 1) -> None:
        """At these numbers of players, with this share of the usual effort."""
        try:
            for players in counts:
                self._at(players, share / len(counts))
                if any(
                    problem.code in ("limit", "never-ends", "endless")
                    for problem in self.problems.in_order()
                ):
                    break  # these are slow to find, and other counts would only find them again
        except _OutOfWork:
            message = "the trial games were stopped, because they take so much work"
            hint = "These rules are slow to play. Look for a long loop, or a choice with many ways."
            self.problems.warn("slow", message, self.game.rules.play_span.place, hint)
            return
        games = sum(self.played.values())
        if not self.problems.has_errors:
            self.problems.add(*lifeless(self.game, self.usage, games))
        if not self.problems.has_errors:
            check_idle(self.game, self.usage, games, self.problems)

    def _at(self, players: int, share: float) -> None:
        try:
            self._givers = givers(self.game, self.game.program(players).layout)
        except RulesError as error:
            self._report(error.problems, players, 1)
            return
        self.played[players], self._to_watch = 0, int(_WATCHED_DECISIONS * share)
        games, decisions = ceil(_GAMES * share), ceil(_DECISIONS * share)
        try:
            while self._to_watch > 0 and decisions > 0 and self.played[players] < games:
                self.played[players] += 1
                decisions -= self._play(players, self.played[players])
            self._in_bulk(players, share, Quota(games, decisions, _IN_BULK * (_WORK - self._work)))
        except RulesError as error:
            self._report(error.problems, players, self.played[players])

    def _in_bulk(self, players: int, share: float, quota: Quota) -> None:
        program, run = self.game.program(players), digits_of(0)
        rules = [name for section, name in self.game.rules.used if section == "rules"]
        rules += {
            note: None for step in steps_that_may_idle(self.game) for note in step.notes_of_use
        }
        noted = rules, self._givers
        tried = run_entry(program, TRIALS, NATIVE, run, self.played[players] + 1, quota, *noted)
        self._note(players, tried)
        self._work += ceil(tried.work / _IN_BULK)
        if self._work > _WORK:
            raise _OutOfWork
        decisions, work = int(_MORE * _DECISIONS * share), int(_MORE_WORK * share)
        more = Quota(_MORE * quota.last_seed, decisions, work)
        if tried := run_natively(program, TRIALS, run, self.played[players] + 1, more, *noted):
            self._note(players, tried)

    def _note(self, players: int, tried: Tried) -> None:
        program = self.game.program(players)
        self.played[players] = tried.last_seed
        self.usage.decisions += tried.decisions
        self.usage.wins += tried.wins
        self.usage.has_rivals |= len(program.layout.sides) > 1
        self.usage.actions.update(form.action for form in compress(program.forms, tried.forms))
        self.usage.rules.update(tried.rules, program.reached)
        followed = [program.layout.pieces[piece] for piece in self._givers]
        for piece, zone in compress(product(followed, program.layout.zones), tried.lay):
            self.usage.note_place(piece, zone)
        if tried.last_failed:
            self._play_out(self.game.start(players, tried.last_seed), tried.last_seed)

    def _play(self, players: int, seed: int) -> int:
        """A game is watched only once it has been played, as a fault is far quicker to find so."""
        state = self._play_out(self.game.start(players, seed), seed)
        self.usage.actions.update(move.action for move in state.history)
        self.usage.decisions += len(state.history)
        self.usage.wins += bool(state.winners)
        self._to_watch -= 1
        self._events_counted = self._tracing_counted = 0
        try:
            with suppress(_WatchedEnough):
                names = state.layout.names
                watched = State(state.program, seed, Chance(seed), names, True, for_bots=False)
                self._play_out(watched, seed)
        finally:
            self._report(self._findings, players, seed)
            self._findings.clear()
        return len(state.history)

    def _play_out(self, state: State, seed: int) -> State:
        bots = Bots([RANDOM] * state.layout.players, seed)
        play_out(self.game, state, bots.choose, lambda state, _: self._inspect(state))
        self._inspect(state)
        state.standing()
        return state

    def _count_work(self, state: State) -> None:
        """The rules count their own. That of watching is estimated from the sizes of things."""
        self._work += limits.WORK - state.work_left + A_DECISION
        if observer := state.observer:
            events = len(observer.history.events) - self._events_counted
            self._events_counted += events
            self._work += observer.secrets.work - self._tracing_counted
            self._tracing_counted = observer.secrets.work
            followed = _A_PIECE * len(state.at) * state.layout.referee + _A_ZONE * len(state.zones)
            self._work += _A_WATCHED_MOVE * len(state.legal) + events * (_AN_EVENT + followed)
        if self._work > _WORK:
            raise _OutOfWork

    def _inspect(self, state: State) -> None:
        self._count_work(state)
        if not self.problems.has_errors:
            self.problems.add(*faults_beside_play(state, self.game.rules.strategies))
        if state.observer is None:
            return
        for piece in self._givers:
            self.usage.note_place(state.layout.pieces[piece], state.layout.zones[state.at[piece]])
        _ = state.points  # a view needs them at every decision, and they may fail
        self._findings += self._inspector.findings(state)
        self.usage.actions.update(
            o["dummy"]["action"] for o in state.observer.outcomes if "dummy" in o
        )
        if not state.over:
            self._findings += leaks_in_choice(state, thorough=self._sampler.below(3) == 0)
        self._to_watch -= 1
        if self._to_watch <= 0:
            raise _WatchedEnough

    def _report(self, found: list[Problem], players: int, seed: int) -> None:
        for problem in found:
            self.failed_games.setdefault(fault_of(problem), (players, seed))
        seats = [RANDOM] * players
        self.problems.add(*(with_command(p, self.arguments, seats, seed) for p in found))
