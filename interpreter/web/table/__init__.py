"""What a seat's or a spectator's link can do. Every answer is built from that seat's view.

A page is sent scenes over a WebSocket. It animates the difference between two views, so a hidden
piece has no identity to follow. The parts of a move can be tapped in any order:

>>> from interpreter.web.table.selection import Selection
>>> from interpreter.web.table.targets import Targets
>>> Selection(Targets(load("bitwa-na-morzu").start(3, 1)), []).as_json()["prompt"]
'Choose a ship to lay.'
"""
