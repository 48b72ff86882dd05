"""Plays one setting, and reads the goals' figures from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ...source.base.problems import RulesError
from ..lab import Lab
from ..players.audition import TRAININGS, quick_players
from ..players.seating import Players
from ..run import Run
from ..statistics import FEWEST_GAMES
from ..trials.bench import Bench, Yardstick
from ..trials.survey import markets_of
from ..trials.worth import Worth, worths_of
from .goals import EQUAL_CARDS, FAIR, Goal, Reading, readings_of
from .knobs import Knob, Loader

# The shares of a study's time for the games of a quick look, and for a thorough trial's trades.
_A_LOOK, _THOROUGH_TRADES = 0.015, 0.15
_MOST_IN_A_LOOK, _MOST_TRADES = 20_000, 200_000
_NO_FIGURE = {FAIR: "nobody ever wins", EQUAL_CARDS: "the cards' worth cannot be measured"}


@dataclass
class Trial:
    changes: Mapping[str, str]
    # Whether the good players played it, and not just one of them for a quick look.
    is_thorough: bool
    readings: dict[tuple[str, str], Reading] = field(default_factory=dict)
    games: int = 0
    # Why it has no readings, if so.
    fault: str = ""


@dataclass
class Tester:
    lab: Lab
    load: Loader
    # Those of the game as it stands. Every setting is played by their kind.
    players: Players
    knobs: Sequence[Knob]
    goals: Sequence[Goal]

    def trial(self, changes: Mapping[str, str], is_thorough: bool, seed: int) -> Trial:
        trial = Trial(changes, is_thorough)
        try:
            players = self._players_of(trial)
            run = self._played(players, trial, seed)
        except RulesError as error:
            trial.fault = next(own.message for own in error.problems if own.severity == "error")
            return trial
        if run:
            worths = self._worths(players, run, trial, seed) if self._has_cards else []
            for goal in self.goals:
                if not (readings := readings_of(goal, run, worths)):
                    trial.fault = _NO_FIGURE.get(goal.kind, f"no game gives '{goal.text}' a value")
                trial.readings |= {(goal.text, reading.name): reading for reading in readings}
        return trial

    @property
    def _has_cards(self) -> bool:
        return any(goal.kind == EQUAL_CARDS for goal in self.goals)

    def _players_of(self, trial: Trial) -> Players:
        first = self.players
        if trial.is_thorough and not trial.changes:
            return first
        trainings = (TRAININGS if trial.is_thorough else 1) * (first.are_quick or self._has_cards)
        rival = "" if first.are_quick else first.kind
        game = self.load(trial.changes)
        return quick_players(self.lab, game, first.count, first.seconds, trainings, rival)

    def _played(self, players: Players, trial: Trial, seed: int) -> Run | None:
        if players.pace.often_stalls and self.players.are_quick:
            trial.fault = "learned players stall for ever"
            return None
        games, kind = players.games, players.kind
        if not trial.is_thorough:
            affordable = int(_A_LOOK * self.players.seconds / players.cost(kind, kind))
            games = min(max(affordable, FEWEST_GAMES), _MOST_IN_A_LOOK)
        run = players.run([kind] * players.count, games, seed)
        self.lab.play([[run]], is_enough=lambda _: bool(_fault_in(run)))
        trial.games, trial.fault = run.totals.finished, _fault_in(run)
        return None if trial.fault else run

    def _worths(self, players: Players, run: Run, trial: Trial, seed: int) -> list[Worth]:
        """Of the pieces that are varied, or of all if none is."""
        pieces, found = {knob.piece for knob in self.knobs if knob.piece}, list[Worth]()
        markets = markets_of(players.game, players.count) if players.quick else {}
        wanted = [own for name, own in markets.items() if not pieces or name in dict(pieces)]
        seconds = self.players.seconds * (_THOROUGH_TRADES if trial.is_thorough else 2 * _A_LOOK)
        seconds = min(seconds, _MOST_TRADES * players.pace.a_quick_game)
        program, longest = players.game.program(players.count), players.pace.longest
        with Bench(program, players.learned, self.lab.threads, seed) as bench:
            for market in wanted:
                share = seconds / len(wanted)
                found += worths_of(players.game, bench, market, Yardstick.of(run), share, longest)
        return [worth for worth in found if not pieces or (worth.component, worth.name) in pieces]


def _fault_in(run: Run) -> str:
    """Why its rules failed, if they did. A few games that good players drag out are no fault."""
    totals = run.totals
    failures = [f for f in totals.failures.values() if not f.is_a_stall or totals.hopeless]
    return failures[0].problem.message if failures else ""
