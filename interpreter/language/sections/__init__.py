"""Checks the sections that are not steps: seats, variables, scoring, strategies and descriptions.

>>> [source.name for source in load("bitwa-na-morzu").rules.scoring.sources]
['ships', 'chests']
"""
