"""What the host's link can do: choose a game, set a table, and hand out its links.

>>> from interpreter.web.host.game_list import GameList
>>> GameList(None).game("bitwa-na-morzu", options={"rounds": 3}).changed_options
{'rounds': 3}
"""
