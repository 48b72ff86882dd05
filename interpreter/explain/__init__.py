"""Answers questions about a position: why a move is not allowed, and what a value comes to.

It follows the typed rule down to the test that fails, and takes a turning only on a value that the
seat knows. So an answer gives nothing away.

>>> from interpreter.explain.values import evaluate
>>> game = load("kuhn-poker")
>>> [evaluate(game, game.start(2, 1), 0, text) for text in ("count(deck)", "top(deck).value")]
['1', 'That rests on something hidden from you.']
"""
