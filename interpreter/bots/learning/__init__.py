"""The `learned` bot: a small neural network that learns a game by playing it against itself.

`network` scores moves from what a seat observes. `training` makes a model, out of the lessons of
`self_play`, and `selection` chooses among its versions. `supply` gives one from the cache, or
trains it. `player` makes moves with it, and `guidance` lets a search use it.

>>> import interpreter
>>> from interpreter.bots.learning.player import Learned
>>> from interpreter.bots.learning.training import Recipe, train
>>> game = interpreter.load("kuhn-poker")
>>> model = train(game.program(2), Recipe(seconds=1), threads=2)
>>> state = game.start(seed=1)
>>> Learned(model).choose(state, seed=1) in state.moves()
True
"""
