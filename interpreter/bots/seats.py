"""Who plays each seat, and the moves that the bots among them make."""

import re
from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeAlias

from ..engines.choice import NATIVE
from ..runtime.core.chance import Draws
from ..runtime.core.moves import Move
from ..runtime.state import State
from ..source.base.problems import suggest
from .custom import load_bot
from .learning.player import SEEDS, Learned
from .learning.storage import unpack
from .learning.training import USUAL_SECONDS, Recipe
from .levels import Easy, Expert
from .search import PLAYOUTS, Search
from .strategy import ByStrategy
from .turn import Bot, Turn

HUMAN, RANDOM, EASY, SEARCH, EXPERT = "human", "random", "easy", "search", "expert"
LEARNED = "learned"
# It is no seat itself. A simulation fills its table with the best bots that it has time for.
GOOD = "good"
_SEARCH = re.compile(r"search(?::([1-9][0-9]{0,5}))?")
_LEARNED = re.compile(r"learned(?::([1-9][0-9]{0,3}|[0-9]\.[0-9]?[1-9])(?::([0-9]{1,9}))?)?")
# The packed model for each kind of seat that has one. A `learned` seat without plays as `search`.
Models: TypeAlias = Mapping[str, bytes]
_NO_MODELS: Models = {}


def thinks(kind: str) -> bool:
    return kind in (EASY, EXPERT) or bool(_SEARCH.fullmatch(kind) or _LEARNED.fullmatch(kind))


def recipe_of(kind: str, strategies: Sequence[str]) -> Recipe | None:
    """How this kind of seat is trained, if it is. A game's own strategy may be called `learned`."""
    if (found := _LEARNED.fullmatch(kind)) and kind not in strategies:
        seconds = float(found[1] or USUAL_SECONDS)
        return Recipe(int(seconds) if seconds.is_integer() else seconds, int(found[2] or 1))
    return Recipe() if kind == EXPERT else None


def trained_again(kind: str, strategies: Sequence[str], times: int) -> str:
    """A `learned` seat like this one, but from another seed. Any other seat stays as it is."""
    if kind == EXPERT or not times or (recipe := recipe_of(kind, strategies)) is None:
        return kind
    return f"{LEARNED}:{recipe.seconds}:{(recipe.seed + 1_000 * times) % 10**9}"


def stand_in_note(kind: str, why: object) -> str:
    return f"Note: '{kind}' cannot learn, as {why}. 'search' takes its seat."


def is_built_in(kind: str, strategies: Sequence[str]) -> bool:
    """Whether it runs no code of a user's."""
    return kind in (HUMAN, RANDOM, *strategies) or thinks(kind)


def bot_for(
    kind: str, strategies: Sequence[str], engine: str = NATIVE, models: Models = _NO_MODELS
) -> Bot | None:
    """The bot that plays this kind of seat, if it takes one. Raises ValueError if unknown."""
    if kind in (HUMAN, RANDOM):
        return None
    model = unpack(models[kind]) if kind in models else None
    if kind in (EASY, EXPERT):
        return Easy(engine) if kind == EASY else Expert(engine, model)
    if kind in strategies:
        return ByStrategy(strategies.index(kind), engine)
    if found := _SEARCH.fullmatch(kind):
        return Search(int(found[1] or PLAYOUTS), engine)
    if _LEARNED.fullmatch(kind):
        return Learned(model, engine) if model else Search(engine=engine)
    if found := re.fullmatch(r"(.+\.py)(?::(\w+))?", kind):
        return load_bot(found[1], found[2] or "choose")
    names = [HUMAN, RANDOM, EASY, SEARCH, LEARNED, EXPERT, *strategies]
    usual = f"A seat is {', '.join(names)}, search:N (1 to 999999 playouts), "
    usual += "learned:N (0.01 to 9999 seconds of training), learned:N:SEED or FILE.py:FUNCTION."
    usual += " To seat a strategy of your own, give its file with --with, and its name here."
    advice = usual if ":" in kind else suggest(kind, names, usual)
    raise ValueError(f"'{kind}' cannot take a seat. {advice}")


class Bots:
    """A bot's luck rests on the seed and the move's number alone, so undo and resume keep it."""

    def __init__(
        self, kinds: Sequence[str], seed: int, engine: str = NATIVE, models: Models = _NO_MODELS
    ) -> None:
        self._kinds, self._engine, self._models = kinds, engine, models
        self._bots: dict[str, Bot | None] = {}
        self._draws = Draws(seed)

    def choose(self, state: State) -> Move:
        moves, number = state.legal, len(state.history)
        if (kind := self._kinds[state.actor or 0]) not in self._bots:
            self._bots[kind] = bot_for(kind, state.layout.strategies, self._engine, self._models)
        if (bot := self._bots[kind]) is None:
            return moves[self._draws.below(number, len(moves))]
        if isinstance(bot, Learned):  # as a batch of its games plays natively
            return bot.choose(state, self._draws.below(number, SEEDS))
        return real_move(state, bot(Turn(state, Random(self._draws.at(number)))))


def real_move(state: State, move: Move) -> Move:
    """A bot is given stand-ins for pieces that it cannot see."""
    return move if move in state.legal else state.legal_move(move)
