"""Runs both checks on one seed's rule file."""

from collections import Counter
from functools import cache

import interpreter
from interpreter.checks.validate import validate
from interpreter.export.rulebook import rulebook
from interpreter.source.files import source_from_text

from .agreement import check_agreement
from .generator import rule_file
from .secrecy import check_secrecy


def check(seed):
    source = source_from_text(f"random-{seed}.yaml", rule_file(seed))
    game = interpreter.load(source)

    @cache
    def warns():
        return any(p.code == "leak" or p.severity == "error" for p in validate(source).problems)

    assert rulebook(game)
    ending, decisions = check_agreement(game, seed)
    return Counter({ending: 1, "decisions": decisions}) + check_secrecy(game, seed, warns)
