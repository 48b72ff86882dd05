"""Puts the rules into words: the author's descriptions where they hold, and else our sentences.

It walks the written rules, to keep the author's order and names. What each name means comes from
the checker's Readings, and what the options settle comes from the engine.

>>> from interpreter.rulebook.book import Rulebook
>>> game = load("bitwa-na-morzu", options={"rounds": 3})
>>> [line.text for line in Rulebook(game).exact.steps(game.merged.document.get("play"))]
['Carry out “choose starter”.', 'Do this 3 times: carry out “round”.']
"""
