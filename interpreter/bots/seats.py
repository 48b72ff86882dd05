"""Who plays each seat, and the moves that the bots among them make."""

import re
from collections.abc import Sequence
from random import Random

from ..engines.choice import NATIVE
from ..runtime.core.chance import Draws
from ..runtime.core.moves import Move
from ..runtime.state import State
from ..source.base.problems import suggest
from .custom import load_bot
from .levels import Easy, Expert
from .search import PLAYOUTS, Search
from .strategy import ByStrategy
from .turn import Bot, Turn

HUMAN, RANDOM, EASY, SEARCH, EXPERT = "human", "random", "easy", "search", "expert"
_SEARCH = re.compile(r"search(?::([1-9][0-9]{0,5}))?")


def thinks(kind: str) -> bool:
    return kind in (EASY, EXPERT) or bool(_SEARCH.fullmatch(kind))


def is_built_in(kind: str, strategies: Sequence[str]) -> bool:
    """Whether it runs no code of a user's."""
    return kind in (HUMAN, RANDOM, *strategies) or thinks(kind)


def bot_for(kind: str, strategies: Sequence[str], engine: str = NATIVE) -> Bot | None:
    """The bot that plays this kind of seat, if it takes one. Raises ValueError if unknown."""
    if kind in (HUMAN, RANDOM):
        return None
    if kind in (EASY, EXPERT):
        return Easy(engine) if kind == EASY else Expert(engine)
    if kind in strategies:
        return ByStrategy(strategies.index(kind), engine)
    if found := _SEARCH.fullmatch(kind):
        return Search(int(found[1] or PLAYOUTS), engine)
    if found := re.fullmatch(r"(.+\.py)(?::(\w+))?", kind):
        return load_bot(found[1], found[2] or "choose")
    names = [HUMAN, RANDOM, EASY, SEARCH, EXPERT, *strategies]
    usual = f"A seat is {', '.join(names)}, search:N (1 to 999999) or FILE.py:FUNCTION."
    usual += " To seat a strategy of your own, give its file with --with, and its name here."
    advice = usual if ":" in kind else suggest(kind, names, usual)
    raise ValueError(f"'{kind}' cannot take a seat. {advice}")


class Bots:
    """A bot's luck rests on the seed and the move's number alone, so undo and resume keep it."""

    def __init__(self, kinds: Sequence[str], seed: int, engine: str = NATIVE) -> None:
        self._kinds, self._engine = kinds, engine
        self._bots: dict[str, Bot | None] = {}
        self._draws = Draws(seed)

    def choose(self, state: State) -> Move:
        moves, number = state.legal, len(state.history)
        if (kind := self._kinds[state.actor or 0]) not in self._bots:
            self._bots[kind] = bot_for(kind, state.layout.strategies, self._engine)
        if (bot := self._bots[kind]) is None:
            return moves[self._draws.below(number, len(moves))]
        return real_move(state, bot(Turn(state, Random(self._draws.at(number)))))


def real_move(state: State, move: Move) -> Move:
    """A bot is given stand-ins for pieces that it cannot see."""
    return move if move in state.legal else state.legal_move(move)
