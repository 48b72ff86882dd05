"""Runs all the checks on one seed's rule file."""

from collections import Counter
from functools import cache

import interpreter
from interpreter.checks.validate import validate
from interpreter.rulebook.book import Rulebook
from interpreter.source.base.files import source_from_text

from ..engines.both import check_game, check_ledger, check_search, has_ended
from ..engines.learning import check_learning
from .agreement import MOST_DECISIONS, attempt, check_agreement
from .files import rule_file
from .secrecy import check_secrecy


def check_native(game, seed):
    """Each check has code of its own to compile, so the dearer ones take turns."""
    players = game.player_counts[0]
    program = game.compile(players, optimise=seed % 4 != 0).program
    ends = [check_game(program, seed, number, MOST_DECISIONS) for number in range(3)]
    if seed % 4 == 1:
        attempt(lambda: check_search(program, seed, 6, 12))
    if seed % 4 == 2 and all(map(has_ended, ends)):
        check_ledger(program, seed, 0, 3)
    if seed % 8 == 3:
        attempt(lambda: check_learning(program, seed, all(map(has_ended, ends))))


def check(seed):
    source = source_from_text(f"random-{seed}.yaml", rule_file(seed))
    game = interpreter.load(source)

    @cache
    def warns():
        return any(p.code == "leak" or p.severity == "error" for p in validate(source).problems)

    assert Rulebook(game).sections()
    check_native(game, seed)
    ending, decisions = check_agreement(game, seed)
    return Counter({ending: 1, "decisions": decisions}) + check_secrecy(game, seed, warns)
