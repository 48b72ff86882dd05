"""Lowers typed rules to an intermediate representation of a few simple operations, in `ir`.

It does so for one set of options and one number of players. Every check is an operation, with its
place in the rule file: for nothing, for the limit on numbers, for depth and for work. The budget of
work is counted here, so every engine refuses the same games. Each decision renews it.

Optimisation inlines small procedures, folds constants, makes a table of what depends on one piece
or player, works out once what a loop cannot change or what is written twice, and copies short
segments over the jumps to them. `game.compile(players, optimise=False)` turns it off.
`python -m interpreter.export.lowered GAME [PLAYERS]` prints the result:

>>> from interpreter.export.lowered import lowered
>>> from interpreter.source.base.files import source_from_text
>>> text = "{format: 1, name: T, players: 1, variables: {pot: 1}, play: {add: {pot: 2}},"
>>> game = load(source_from_text("tiny.yaml", text + " scoring: {points: {share: pot}}}"))
>>> print(lowered(game).partition("points")[0].strip())
play():
  @0():
    t: whole = slot[0] + 2
    check t within 1e+15, or too_large()
    slot[0] = t
    finish
"""
