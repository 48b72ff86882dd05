"""Every step and function of the language, each declared once, in the file of its family.

A declaration gives its keys, its check and its words. docs/contributing.md shows how to add one.

>>> LIBRARY.verbs["draw"].needs, LIBRARY.verbs["draw"].sentence[0]
(('from', 'to'), 'draw {draw} from {from} to {to}')
"""

# Importing a family declares its members. This is the order in which messages list them.
from . import pieces, drawing, showing, chance, values, turns, asking, flow  # noqa: F401, I001
from . import lists, groups, numbers, players  # noqa: F401
from .declare import LIBRARY

__all__ = ["LIBRARY"]
