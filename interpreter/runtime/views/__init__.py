"""What one viewer may know, as plain data. Pages, the terminal and bots are given nothing else.

>>> zones = load("kuhn-poker").start(players=2, seed=1).view(0)["zones"]
>>> [zone["pieces"][0].get("label", "hidden") for zone in zones if zone["name"] == "hand"]
['Q♠', 'hidden']
"""
