"""A running game: its pieces and chance, who knows what, and what each seat is shown.

From the bottom up: `core` is what rules read and change; `knowledge` tracks who knows what; `views`
shows a seat that; `inference` imagines the rest; `state` is the API; and `presenting` serves front
ends. It knows nothing of rule files.

>>> state = load("kuhn-poker").start(players=2, seed=1)
>>> state.play(state.moves()[0])
>>> state.actor, state.view(1)["log"][-1]
(1, 'Player 1: check')
"""
