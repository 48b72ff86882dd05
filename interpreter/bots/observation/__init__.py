"""What a seat observes of the game and of each of its moves, as features. Both engines run this.

It reads only what the program's Observable lists, and what the machine's Recall holds, so it holds
no secret. `game` observes the table, and `moves` each move, with what `outcomes` foresees of it.
`details` adds more of the table, for the agents of `interpreter.pettingzoo`.

>>> import interpreter
>>> from interpreter.bots.observation.game import observe
>>> from interpreter.bots.observation.sight import new_observation
>>> state = interpreter.load("kuhn-poker").start(seed=1)
>>> _ = state.watch()
>>> seen = new_observation(state, state.recall, [], [])
>>> observe(state, seen, state.actor)
>>> features = seen.features[:]
>>> observe(state.resample(state.actor, 7), seen, state.actor)
>>> seen.features == features
True
"""
