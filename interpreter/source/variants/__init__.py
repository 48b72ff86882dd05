"""Stacks parts, a game and its variants, and finds which change is to blame for a problem.

Files merge as in JSON Merge Patch: maps merge by key, lists replace, and null removes.

>>> [change.words for change in load("crazy-eights", ["draw-twos"]).merged.changes][0]
"adding 'cards_owed'"
"""
