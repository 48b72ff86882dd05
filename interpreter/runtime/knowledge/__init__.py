"""Tracks who knows what, by dynamic taint tracking.

Operations give *events* to an Observer, which adds who may see each. `log` puts them into words.

Pieces are opaque: a rule can tell them apart only by an attribute, a place, sameness, or the order
of a hand. So each value that is stored or shown is worked out once more by code that notes those
reads. That gives it a Secret, which says who knows it now. A function is taken to make all the
reads unless its `sees` says less, so a new one cannot leak by omission. `why`, `eval` and `--trace`
use the same tracing.

Each card in a hand is known to one seat, whose bit is set:

>>> state = load("kuhn-poker").start(players=2, seed=1)
>>> [f"{state.watch().knowledge.known[card] & 0b11:02b}" for (card,) in state.zones[1:3]]
['01', '10']
"""
