"""The machine that compiled rules run on: zones, variables, exact numbers, chance and moves.

Seats, pieces and zones are numbers. A variable's value lies in a *slot*, and one that each player,
piece or zone has is a run of slots. So a game is a few lists, and cheap to copy.

>>> state = load("kuhn-poker").start(players=2, seed=1)
>>> [(zone.key, pieces) for zone, pieces in zip(state.layout.zones, state.zones)][:3]
[('deck', [2]), ('p1.hand', [1]), ('p2.hand', [0])]
"""
