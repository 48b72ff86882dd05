"""Any rule file as an environment for training agents. It needs the `agents` extra.

`env` is one game for PettingZoo, and `vector_env` is many. Both play `rows` of games in an engine.

>>> table = env("kuhn-poker", players=2)
>>> table.reset(seed=1)
>>> [table.action_names[n] for n in table.last()[0]["action_mask"].nonzero()[0]]
['check', 'bet']
"""

import os
from typing import TYPE_CHECKING

from ..extras import require
from ..game import Game, load

if TYPE_CHECKING:
    from .environment import Environment
    from .vector import VectorEnvironment

__all__ = ["env", "vector_env"]


def env(
    game: str | os.PathLike[str] | Game, players: int | None = None, render_mode: str | None = None
) -> "Environment":
    """An AEC environment for a bundled name, a path or a loaded game."""
    require("pettingzoo", "agents")
    from .environment import Environment

    return Environment(game if isinstance(game, Game) else load(game), players, render_mode)


def vector_env(
    game: str | os.PathLike[str] | Game, size: int, players: int | None = None
) -> "VectorEnvironment":
    """So many games at once, which are stepped together and shown as NumPy arrays."""
    require("pettingzoo", "agents")
    from .vector import VectorEnvironment

    return VectorEnvironment(game if isinstance(game, Game) else load(game), size, players)
