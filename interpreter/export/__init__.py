"""Writes rule files and scenarios: a starter, a copy, the smallest variant, and what differs.

>>> from interpreter.export.differences import differences
>>> differences(load("bitwa-na-morzu"), load("bitwa-na-morzu", options={"rounds": 3}))
[Difference(kind='changed', subject='the option rounds', details=['default: 6 → 3'])]
"""
