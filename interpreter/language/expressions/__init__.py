"""Type-checks expressions, such as `count(hand) > 2`, and the terms that they use.

>>> from interpreter.language.expressions.check import check
>>> from interpreter.source.base.document import word
>>> game = load("hearts")
>>> str(check(game.scope, word("players.hand.suit", game.merged.document.place)).type)
'a list of words'
"""
