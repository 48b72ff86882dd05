"""Players that are not people. Each is handed a Turn, which has only what its seat may know.

`search` is information-set Monte Carlo tree search, and its module lists its parts. `easy` and
`expert` are searches whose budgets are counted in work, never by a clock, so a seed repeats.

>>> from interpreter.bots.seats import Bots
>>> state = load("kuhn-poker").start(players=2, seed=1)
>>> Bots(["search:20", "random"], seed=1).choose(state) in state.moves()
True
"""
