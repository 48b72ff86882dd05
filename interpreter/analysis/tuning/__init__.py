"""`tune`: finds the values with which a game meets its goals under good play.

`knobs` are the values that may change, and `goals` say what is measured. `search` plays a few dozen
settings. It chooses each by asking Optuna for the best one in a `model` of the results so far.

>>> import interpreter
>>> from interpreter.analysis.tuning.goals import read_goal
>>> read_goal("minutes=10..20", interpreter.load("kuhn-poker"), 2)
Goal(text='minutes=10..20', kind='minutes', target=15.0, tolerance=5.0, is_a_range=True)
"""
