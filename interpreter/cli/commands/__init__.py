"""A module for each command. Each imports what it needs when it is run, so that all start quickly.

>>> from interpreter.cli.commands import show
>>> [parameter.name for parameter in show.command.params]
['game', 'variants', 'settings', 'players']
"""
