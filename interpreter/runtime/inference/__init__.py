"""Determinisation: deals the unseen pieces again, in a way that fits all that one seat has seen.

No rule says "a player who did not follow suit has none". It is found by trying the rules.
`evidence` tests a stretch of play on another deal. `probing` runs that test on trial deals, to find
conditions such as "no hearts", and `deductions` and `hands` carry those forward. `deal_plan` and
`dealing` then deal by them, and `past_tables` checks each deal against the evidence itself.

Seat 0 keeps its own card, and its rival may have either of the other two:

>>> state = load("kuhn-poker").start(players=2, seed=1)
>>> sorted({str(state.resample(0, seed).zones[1:3]) for seed in range(20)})
['[[1], [0]]', '[[1], [2]]']
"""
