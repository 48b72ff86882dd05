"""A game with people at it: seats, bots, undo, reactions and saving.

A Match is the game's record. A Session adds its bots and its file, and is what the terminal plays.
A Table is a Session for several devices, and a Lobby a set of tables. None knows HTTP or a screen.

>>> from interpreter.session.match import Match
>>> match = Match(load("kuhn-poker"), ["human", "random"], seed=1)
>>> match.play(match.state.legal[0])
>>> match.undo()
>>> match.moves
[]
"""
