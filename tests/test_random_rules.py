"""`python -m tests.random_rules 20000` is the long run."""

from collections import Counter

import pytest

from interpreter.builtins import LIBRARY

from .random_rules.check import check
from .random_rules.files import rule_file


@pytest.mark.parametrize("first", range(0, 60, 30))
def test_the_engine_agrees_with_the_evaluator_and_keeps_secrets(first):
    counts = sum(map(check, range(first, first + 30)), Counter())
    assert counts["finished"] >= 25
    assert counts["decisions"] >= 100
    assert counts["pairs that look alike"] >= 40


def test_the_generator_writes_every_step_and_function():
    text = "".join(map(rule_file, range(60)))
    assert [verb for verb in LIBRARY.verbs if f" {verb}:" not in text.replace("{", " ")] == []
    assert [name for name in LIBRARY.functions if f"{name}(" not in text] == []
