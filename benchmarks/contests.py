"""Plays one bot against another, on every side of the same deals."""

import statistics
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import interpreter
from interpreter.analysis.statistics import ERROR_RATE, Measure, noise
from interpreter.bots.seats import bot_for, real_move

OPPONENTS = Path(__file__).with_name("opponents")
# A seat's name, or a bot that can be pickled.
Player = str | Callable[[interpreter.Turn], Any]


class Setting(NamedTuple):
    name: str
    options: tuple[tuple[str, object], ...] = ()
    players: int | None = None

    def __str__(self) -> str:
        changes = [f"{name}={value}" for name, value in self.options]
        players = [f"({self.players})"] if self.players else []
        return " ".join([Path(self.name).stem, *changes, *players])


def setting(name: str, players: int | None = None, **options: object) -> Setting:
    return Setting(name, tuple(options.items()), players)


@cache
def game_of(setting: Setting) -> interpreter.Game:
    """With the few-line opponent that is written for it."""
    variant = OPPONENTS / f"{setting.name}.yaml"
    return interpreter.load(setting.name, [variant] * variant.exists(), dict(setting.options))


class Outcome(NamedTuple):
    """Means over one deal, for the challenger's side and for one of the others."""

    wins: float
    rival_wins: float
    lead: float


def outcome_of(state: interpreter.State, side: tuple[int, ...]) -> Outcome:
    layout, winners, scores = state.layout, state.winners, state.scores
    rivals = [other for other in layout.player_sides if other != side]

    def wins(side: tuple[int, ...]) -> float:
        return (side[0] in winners) * (1 if layout.wins_by_rule else len(side) / len(winners))

    lead = scores[side[0]] - statistics.mean(scores[other[0]] for other in rivals)
    return Outcome(
        wins(side), statistics.mean(map(wins, rivals)), -lead if layout.lowest_wins else lead
    )


def play_deal(setting: Setting, challenger: Player, rival: Player, seed: int) -> Outcome:
    game, outcomes = game_of(setting), []
    own, other = (
        bot_for(p, game.strategies) if isinstance(p, str) else p for p in (challenger, rival)
    )
    layout = game.program(setting.players).layout
    for side in layout.player_sides:
        state = game.start(setting.players, seed)
        while not state.over:
            turn = interpreter.Turn(state, Random(f"{seed} {len(state.history)}"))
            bot = own if turn.seat in side else other
            state.play(real_move(state, bot(turn) if bot else turn.random.choice(turn.moves)))
        outcomes.append(outcome_of(state, side))
    return Outcome(*map(statistics.mean, zip(*outcomes, strict=True)))


def with_interval(values: list[float], scale: float = 1, digits: int = 1) -> str:
    measure = Measure.of(Counter(scale * value for value in values))
    return f"{measure.mean:.{digits}f} ± {noise(ERROR_RATE, measure):.{digits}f}"


def report(play: Callable[[int], Outcome], deals: int) -> str:
    """The intervals are 95%, and count a deal's games as one."""
    with ProcessPoolExecutor() as pool:
        outcomes = list(pool.map(play, range(1, deals + 1), chunksize=deals // 40 + 1))
    wins = with_interval([outcome.wins for outcome in outcomes], 100)
    edge = with_interval([outcome.wins - outcome.rival_wins for outcome in outcomes], 100)
    lead = with_interval([outcome.lead for outcome in outcomes], digits=2)
    return f"{deals:5} deals  wins {wins:>12}%  edge {edge:>12}  lead {lead:>14}"


def contest(setting: Setting, challenger: Player, rival: Player, deals: int) -> str:
    return report(partial(play_deal, setting, challenger, rival), deals)
