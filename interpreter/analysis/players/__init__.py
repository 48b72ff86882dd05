"""The good players of a game: the best that there is time for.

`pace` says what a game costs, so that a study can be planned with no clock. `ladder` sets one kind
of seat against another, and `audition` chooses among them by such matches. `seating` has the
result.

>>> import interpreter
>>> from interpreter.analysis.lab import Lab
>>> from interpreter.analysis.players.audition import choose_players
>>> players = choose_players(Lab(1), interpreter.load("kuhn-poker"), 2, seconds=0.3)
>>> players.quick
'learned:0.02'
"""
