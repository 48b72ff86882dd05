"""Checks and plays card and dice games that are written as YAML rule files.

docs/python.md has the public API, and docs/architecture.md a map of the packages. The example at
the top of each package can be typed after `from interpreter import load`.

>>> state = load("kuhn-poker").start(players=2, seed=1)
>>> [str(move) for move in state.moves()]
['check', 'bet']
"""

from importlib import import_module

from .bots.turn import Turn
from .engines.failures import PlayError
from .game import Game, load
from .runtime.core.faults import IllegalMove
from .runtime.core.moves import Move
from .runtime.state import State
from .source.base.problems import RulesError

__all__ = ["Game", "IllegalMove", "Move", "PlayError", "RulesError", "State", "Turn", "load"]


def __getattr__(name: str) -> object:
    """`interpreter.pettingzoo` needs an extra, so it is imported only when it is used."""
    if name != "pettingzoo":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.{name}")
