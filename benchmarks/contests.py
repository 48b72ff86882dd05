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
from interpreter.bots.learning.supply import packed_model
from interpreter.bots.seats import Models, bot_for, real_move, recipe_of
from interpreter.processes import cores

OPPONENTS = Path(__file__).with_name("opponents")
OWN_GAMES = Path(__file__).with_name("games")
# Of the deals that are reported. Try out a change to a bot on others.
FIRST_SEED = 1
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


@cache
def models_of(setting: Setting, kind: str) -> Models:
    """Trained on first use, and then read from the cache."""
    game = game_of(setting)
    recipe, players = recipe_of(kind, game.strategies), game.count_players(setting.players)
    return {kind: packed_model(game, players, recipe, cores())} if recipe else {}


def bot_of(setting: Setting, player: Player) -> Any:
    if not isinstance(player, str):
        return player
    return bot_for(player, game_of(setting).strategies, models=models_of(setting, player))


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


def _played(setting: Setting, bots: list[Any], seed: int) -> interpreter.State:
    state = game_of(setting).start(setting.players, seed)
    while not state.over:
        turn = interpreter.Turn(state, Random(f"{seed} {len(state.history)}"))
        bot = bots[turn.seat]
        state.play(real_move(state, bot(turn) if bot else turn.random.choice(turn.moves)))
    return state


def play_deal(setting: Setting, challenger: Player, rival: Player, seed: int) -> Outcome:
    own, other = (bot_of(setting, player) for player in (challenger, rival))
    layout, outcomes = game_of(setting).program(setting.players).layout, []
    for side in layout.player_sides:
        bots = [own if seat in side else other for seat in range(layout.players)]
        outcomes.append(outcome_of(_played(setting, bots, seed), side))
    return Outcome(*map(statistics.mean, zip(*outcomes, strict=True)))


def score_together(setting: Setting, player: Player, seed: int) -> float:
    """In a game that all the seats play on one side."""
    bots = [bot_of(setting, player)] * game_of(setting).count_players(setting.players)
    return float(_played(setting, bots, seed).scores[0])


def mean_and_noise(values: list[float]) -> tuple[float, float]:
    measure = Measure.of(Counter(values))
    return measure.mean, noise(ERROR_RATE, measure)


def with_interval(values: list[float], scale: float = 1, digits: int = 1) -> str:
    mean, half = mean_and_noise([scale * value for value in values])
    return f"{mean:.{digits}f} ± {half:.{digits}f}"


def report(play: Callable[[int], Outcome], seeds: range) -> str:
    """The intervals are 95%, and count a deal's games as one."""
    deals = len(seeds)
    with ProcessPoolExecutor() as pool:
        outcomes = list(pool.map(play, seeds, chunksize=deals // 40 + 1))
    wins = with_interval([outcome.wins for outcome in outcomes], 100)
    edge = with_interval([outcome.wins - outcome.rival_wins for outcome in outcomes], 100)
    lead = with_interval([outcome.lead for outcome in outcomes], digits=2)
    return f"{deals:5} deals  wins {wins:>12}%  edge {edge:>12}  lead {lead:>14}"


def contest(setting: Setting, challenger: Player, rival: Player, deals: int) -> str:
    for player in (challenger, rival):
        bot_of(setting, player)  # any training is done once, before the workers start
    seeds = range(FIRST_SEED, FIRST_SEED + deals)
    return report(partial(play_deal, setting, challenger, rival), seeds)
