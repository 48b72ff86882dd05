"""Finds which of a variant's changes made a trial game fail, by playing again without each."""

from collections.abc import Iterator

from ..bots.autoplay import play_out
from ..bots.seats import RANDOM, Bots
from ..game import Game, check_game
from ..source.base.problems import Place, Problem, Problems, RulesError
from ..source.variants.bisect_changes import ATTEMPTS, at_culprits, fault_of, is_in_the_base

# Without one change the same seed may give another game, so a few more seeds are tried.
_GAMES, _DECISIONS = 20, 2_000
# It takes long to meet these, so they get fewer attempts.
_SLOW, _SLOW_ATTEMPTS = ("limit", "endless", "never-ends"), 4


def with_causes(
    problems: list[Problem], game: Game, failed_games: dict[tuple[str, Place], tuple[int, int]]
) -> list[Problem]:
    faults = [fault_of(problem) for problem in problems if is_in_the_base(problem, game.merged)]
    tables = dict.fromkeys(failed_games[fault] for fault in faults if fault in failed_games)
    if not tables:
        return problems

    def attempt() -> Iterator[Problem]:
        try:
            changed = check_game(game.merged, game.changed_options, Problems())
        except RulesError:
            return
        for players, seed in tables:
            yield from _first_failure(changed, players, seed)

    is_slow = any(code in _SLOW for code, _ in faults)
    return at_culprits(problems, game.merged, attempt, _SLOW_ATTEMPTS if is_slow else ATTEMPTS)


def _first_failure(game: Game, players: int, first_seed: int) -> list[Problem]:
    decisions = 0
    try:
        for seed in range(first_seed, first_seed + _GAMES):
            state = game.start(players, seed)
            play_out(game, state, Bots([RANDOM] * players, seed).choose, lambda *_: None)
            state.standing()
            if (decisions := decisions + len(state.history)) > _DECISIONS:
                break
    except RulesError as error:
        return error.problems
    return []
