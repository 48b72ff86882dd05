"""Helps a front end to ask for a move, and to show what followed as a row of scenes.

>>> from interpreter.runtime.presenting.move_builder import MoveBuilder
>>> builder = MoveBuilder(load("bitwa-na-morzu").start(players=3, seed=1))
>>> [builder.label(part) for part in builder.choices()][:3]
['sloop', 'brig', 'schooner']
"""
