"""Keeps a match on disk as JSON: its rules, its seed, its moves and what chance gave.

A save is replaced only by a writer that has seen its moves, which is checked under a file lock.
The lock is held just while writing, so a forgotten window is in nobody's way.

>>> from interpreter.session.match import Match
>>> from interpreter.session.saves.record import record_of, restore
>>> match = Match(load("kuhn-poker"), ["human", "random"], seed=1)
>>> restore(record_of(match), "a save").state.view(0) == match.state.view(0)
True
"""
