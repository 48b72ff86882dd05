"""Prints a game's lowered form: python -m interpreter.export.lowered GAME [PLAYERS]"""

import sys

from ..game import Game, load
from ..lower.text import lowered_text


def lowered(game: Game, players: int | None = None) -> str:
    return lowered_text(game.compile(game.count_players(players)).lowered.procedures)


if __name__ == "__main__":
    print(lowered(load(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else None), end="")
