"""`python -m tests.random_rules 20000` is the long run."""

from collections import Counter

import pytest

from interpreter.builtins import LIBRARY

from ..helpers import trials
from ..random_rules.check import check
from ..random_rules.files import rule_file

FILES, BATCH = trials(6, 300), trials(6, 30)


@pytest.mark.parametrize("first", range(0, FILES, BATCH))
def test_the_engine_agrees_with_the_evaluator_and_keeps_secrets(first):
    counts = sum(map(check, range(first, first + BATCH)), Counter())
    assert counts["finished"] >= BATCH * 5 / 6
    assert counts["decisions"] >= BATCH * 10 / 3
    assert counts["pairs that look alike"] >= BATCH * 4 / 3


def test_the_generator_writes_every_step_and_function():
    text = "".join(map(rule_file, range(30)))
    assert [verb for verb in LIBRARY.verbs if f" {verb}:" not in text.replace("{", " ")] == []
    assert [name for name in LIBRARY.functions if f"{name}(" not in text] == []
