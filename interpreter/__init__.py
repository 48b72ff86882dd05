"""Checks and plays card and dice games that are written as YAML rule files.

docs/python.md has the public API, and docs/architecture.md a map of the packages. The example at
the top of each package can be typed after `from interpreter import load`.

>>> state = load("kuhn-poker").start(players=2, seed=1)
>>> [str(move) for move in state.moves()]
['check', 'bet']
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .bots.turn import Turn
    from .engines.failures import PlayError
    from .game import Game, load
    from .runtime.core.faults import IllegalMove
    from .runtime.core.moves import Move
    from .runtime.state import State
    from .source.base.problems import RulesError

__all__ = ["Game", "IllegalMove", "Move", "PlayError", "RulesError", "State", "Turn", "load"]
_HOMES = {
    "Game": "game",
    "IllegalMove": "runtime.core.faults",
    "Move": "runtime.core.moves",
    "PlayError": "engines.failures",
    "RulesError": "source.base.problems",
    "State": "runtime.state",
    "Turn": "bots.turn",
    "load": "game",
}


def __getattr__(name: str) -> object:
    """Each is imported when it is first used, so that a command pays only for what it needs."""
    if name == "pettingzoo":
        return import_module(f"{__name__}.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return globals().setdefault(name, getattr(import_module(f"{__name__}.{_HOMES[name]}"), name))


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
