"""Chooses the good players of a game, by short matches.

The *quick players* are six learned ones, each trained by itself. A *rival* is a bot that thinks
longer, or a strategy from the rule file. A rival takes their place if it beats them and there is
time for enough of its games, or if it beats them by so much that their figures would mislead.
"""

from collections.abc import Sequence
from dataclasses import replace

from ...bots.learning.storage import unpack
from ...bots.search import PLAYOUTS
from ...bots.seats import LEARNED, RANDOM, SEARCH, trained_again
from ...game import Game
from ..lab import Lab
from ..statistics import FEWEST_GAMES
from ..trials.bench import Bench
from .ladder import Match
from .pace import Pace, Sample, longest_for
from .seating import LARGE_LEAD, SLOW_MATCH, Players, playouts_of

USUAL_SECONDS = 60
TRAININGS = 6
# The shares of the time: for all the trainings, for timing their games, and for the strategies.
_TRAINING, _PILOT, _STRATEGIES = 0.4, 0.005, 0.04
# A small game is learnt sooner: a training takes at most so many seconds for each of its decisions.
_FOR_A_DECISION = 0.4
# With time for so many of a rival's games, any clear lead will do. With less, it must be large.
_AMPLE_GAMES, _MOST_STRATEGIES = 2_000, 3
# In so many games of a match, the rival's choices are counted.
_COUNTED = 1_000
# For each number of playouts, the fewest games for which it is tried.
_PLAYOUTS = {PLAYOUTS: 400, 60: 30, 20: FEWEST_GAMES}
# Matches have seeds of their own, so that every command chooses the same players.
_SEED = 10**6


def _search(playouts: int) -> str:
    return SEARCH if playouts == PLAYOUTS else f"{SEARCH}:{playouts}"


def quick_players(
    lab: Lab, game: Game, count: int, seconds: float, trainings: int = TRAININGS, rival: str = ""
) -> Players:
    """Trained and timed, but tried against nobody. A rival that is named is taken to be better."""
    sample = Sample(game, count)
    length = min(_TRAINING * seconds / TRAININGS, _FOR_A_DECISION * sample.decisions)
    quick = f"{LEARNED}:{max(round(length, 2 if length < 10 else 0), 0.01):g}"
    kinds = [trained_again(quick, game.strategies, times) for times in range(trainings)]
    (models,), pilot = lab.models_for([(game, count, kinds)]), None
    if models and len(models) == trainings:
        learned = list(map(unpack, models.values()))
        with Bench(game.program(count), learned, lab.threads, _SEED) as bench:
            pilot, *_ = bench.match([], _PILOT * seconds, longest_for(sample.decisions))
    else:
        quick, models = "", {}
    players = Players(game, count, seconds, Pace(sample, pilot), quick, models, rival or quick)
    if not rival and (not quick or players.pace.often_stalls):
        players.kind = _best_search(players) or quick or _search(min(_PLAYOUTS))
    return players


def choose_players(lab: Lab, game: Game, count: int, seconds: float) -> Players:
    """`seconds` is the time for a whole study, of which this takes about half."""
    players = quick_players(lab, game, count, seconds)
    if not players.are_quick:
        return players
    strategies = game.strategies[:_MOST_STRATEGIES]
    shares = dict.fromkeys(strategies, _STRATEGIES / max(len(strategies), 1))
    if search := _best_search(players):
        shares[search] = SLOW_MATCH
    for rival, share in shares.items():
        games = players.games_in(share * seconds, rival, players.quick)
        if games >= FEWEST_GAMES:
            players.matches.append(players.match(rival, players.quick, games, _SEED))
    for match in players.matches:
        match.runs[0].job = replace(match.runs[0].job, choice_games=_COUNTED)
    _play(lab, players.matches)
    winners = [match for match in players.matches if _would_serve(players, match)]
    for match in sorted(winners, key=lambda match: players.cost(match.first, match.first)):
        # It may just have been lucky, so it must do as well again, against the best so far.
        rival = match.first
        games = max(players.games_in(shares[rival] * seconds, rival, players.kind), FEWEST_GAMES)
        again = players.match(rival, players.kind, games, _SEED + 1)
        _play(lab, [again])
        if players.are_quick:
            players.matches.remove(match)
        players.matches.append(again)
        if _would_serve(players, again):
            players.kind = rival
    return players


def choose_for_all(lab: Lab, games: Sequence[Game], count: int, seconds: float) -> list[Players]:
    """For games that are to be compared: a change of players must not pass for one of the rules.

    Where they do not all choose the same, the quick players serve in all, if they can.
    """
    chosen: dict[str, Players] = {}
    for game in games:  # in a sweep of `compare`, the same rules may stand many times
        if (rules := f"{game.options} {game.text}") not in chosen:
            chosen[rules] = choose_players(lab, game, count, seconds)
    each = [replace(chosen[f"{game.options} {game.text}"], game=game) for game in games]
    if len({players.kind for players in each}) == 1:
        return each
    if all(players.quick and not players.pace.often_stalls for players in each):
        return [replace(players, kind=players.quick) for players in each]
    searches = [_best_search(players) or _search(min(_PLAYOUTS)) for players in each]
    return [replace(players, kind=min(searches, key=playouts_of)) for players in each]


def _play(lab: Lab, matches: list[Match]) -> None:
    if matches:
        lab.play([[run] for match in matches for run in match.runs], "Trying other bots")


def _best_search(players: Players) -> str:
    """The one that thinks longest and still has time for a match, if any does."""
    for playouts, fewest in _PLAYOUTS.items():
        kind = _search(playouts)
        if players.games_in(SLOW_MATCH * players.seconds, kind, RANDOM) >= fewest:
            return kind
    return ""


def _would_serve(players: Players, match: Match) -> bool:
    """Of seats that choose together, a search guesses better in the later ones. That would pass
    for an edge of theirs, so there it can only be a rival."""
    if players.pace.has_secret_rounds and playouts_of(match.first):
        return False
    games, lead = players.games_for(match.first), match.step.sure_gain
    return lead > (0 if games >= _AMPLE_GAMES else LARGE_LEAD) and games >= FEWEST_GAMES
