"""Who plays each seat, and the moves that the bots among them make."""

import re
from collections.abc import Sequence
from random import Random

from ..engines.choice import NATIVE
from ..runtime.chance import Draws
from ..runtime.moves import Move
from ..runtime.state import State
from ..source.problems import suggest
from .custom import load_bot
from .search import PLAYOUTS, Search
from .turn import Bot, Turn

HUMAN, RANDOM, SEARCH = "human", "random", "search"
_SEARCH = re.compile(r"search(?::([1-9][0-9]{0,5}))?")


def is_built_in(kind: str) -> bool:
    return kind in (HUMAN, RANDOM) or bool(_SEARCH.fullmatch(kind))


def bot_for(kind: str, engine: str = NATIVE) -> Bot | None:
    """The bot that thinks for this kind of seat, if one does. Raises ValueError if unknown."""
    if kind in (HUMAN, RANDOM):
        return None
    if found := _SEARCH.fullmatch(kind):
        return Search(int(found[1] or PLAYOUTS), engine)
    if found := re.fullmatch(r"(.+\.py)(?::(\w+))?", kind):
        return load_bot(found[1], found[2] or "choose")
    usual = "A seat is human, random, search, search:N (1 to 999999) or FILE.py:FUNCTION."
    advice = usual if ":" in kind else suggest(kind, [HUMAN, RANDOM, SEARCH], usual)
    raise ValueError(f"'{kind}' cannot take a seat. {advice}")


class Bots:
    """A bot's luck rests on the seed and the move's number alone, so undo and resume keep it."""

    def __init__(self, kinds: Sequence[str], seed: int, engine: str = NATIVE) -> None:
        self._bots = {kind: bot_for(kind, engine) for kind in kinds}
        self._kinds = kinds
        self._draws = Draws(seed)

    def choose(self, state: State) -> Move:
        moves, number = state.legal, len(state.history)
        if (bot := self._bots[self._kinds[state.actor or 0]]) is None:
            return moves[self._draws.below(number, len(moves))]
        return _legal(state, bot(Turn(state, Random(self._draws.at(number)))))


def hint(state: State) -> Move:
    """What `search` would play."""
    return _legal(state, Search()(Turn(state, Random(len(state.history)))))


def _legal(state: State, move: Move) -> Move:
    """A bot is given stand-ins for pieces that it cannot see."""
    return move if move in state.legal else state.legal_move(move)
