"""Plays many games, and says what they show, each figure with its interval.

A Job is cut into batches that depend only on the job, and those are added up in order. So engines,
cores and clusters give identical figures. Batches start small and grow, so Ctrl-C loses little.

`players` finds a game's good players, and `trials` makes experiments with them. `soundness` is
`balance`, and `tuning` is `tune`.

Fifty wins in a hundred games leave this much doubt:

>>> from interpreter.analysis.statistics import wilson
>>> [round(end, 3) for end in wilson(0.5, 100)]
[0.404, 0.596]
"""
