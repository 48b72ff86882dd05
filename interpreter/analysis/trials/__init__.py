"""Experiments with learned players: play a deal, change one thing, and play the same deal again.

`bench` runs them, on a thread a player. `plans` changes how a side plays, and `stalls` looks for
plans that never end the game. `worth` changes one of a player's cards, as `trading` does it and
where `survey` says that it should.

A random player does worse than a learned one, on the same deals:

>>> import interpreter
>>> from interpreter.analysis.trials.bench import Bench
>>> from interpreter.bots.learning.matches import AT_RANDOM, Way
>>> from interpreter.bots.learning.training import Recipe, train
>>> program = interpreter.load("leduc-poker").program(2)
>>> with Bench(program, [train(program, Recipe(0.3), 1)], threads=1, seed=1) as bench:
...     usual, careless = bench.match([Way(AT_RANDOM, [], False, False)], seconds=0.2, longest=50)
>>> careless.leads.mean < 0
True
"""
