"""Checks and plays card and dice games that are written as YAML rule files."""

from .bots.turn import Turn
from .compiler.failures import PlayError
from .game import Game, load
from .runtime.faults import IllegalMove
from .runtime.moves import Move
from .runtime.state import State
from .source.problems import RulesError

__all__ = ["Game", "IllegalMove", "Move", "PlayError", "RulesError", "State", "Turn", "load"]
