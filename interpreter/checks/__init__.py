"""The checks that need a game to be played or judged as a whole: trial games and scenarios.

>>> from interpreter.checks.validate import validate
>>> verdict = validate("kuhn-poker")
>>> verdict.problems, sorted(verdict.trials)
([], [2, 3, 4, 5])
"""
