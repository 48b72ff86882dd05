"""Trains the learned players that a command needs, while its user watches."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from typing import Any

import click

from ..bots.learning.supply import CannotLearn, packed_model
from ..bots.learning.training import Recipe
from ..bots.seats import EXPERT, Models, recipe_of, stand_in_note
from ..game import Game
from ..source.base.problems import printable
from .arguments import echo

_STEPS = 100


def models_for(tables: Sequence[tuple[Game, int, Iterable[str]]], threads: int) -> list[Models]:
    """For each game, number of players and kinds of seat. Ctrl-C ends the command."""
    found: list[dict[str, bytes]] = [{} for _ in tables]
    wanted = [
        (models, game, players, kind, recipe)
        for models, (game, players, kinds) in zip(found, tables, strict=True)
        for kind in dict.fromkeys(kinds)
        if (recipe := recipe_of(kind, game.strategies))
    ]
    unable: list[Game] = []
    for number, (models, game, players, kind, recipe) in enumerate(wanted, 1):
        title = f"Learning {printable(game.name)} for {players} player{'s' * (players != 1)}"
        title += f" ({number} of {len(wanted)})" * (len(wanted) > 1)
        try:
            models[kind] = _watched(title, game, players, recipe, threads)
        except CannotLearn as error:
            if kind != EXPERT and game not in unable:
                unable.append(game)
                echo(stand_in_note(kind, error), err=True)
        except KeyboardInterrupt:
            echo("Training was stopped, so no game was played.", err=True)
            raise SystemExit(1) from None
    return list(found)


def _watched(title: str, game: Game, players: int, recipe: Recipe, threads: int) -> bytes:
    """Nothing is shown for a player that is in the cache."""
    with ExitStack() as shown:
        bars: list[Any] = []

        def advance(share: float) -> None:
            if not bars:
                echo(title, err=True)  # beside the bar, it could make the line wrap
                hidden = not sys.stderr.isatty()
                bar = click.progressbar(length=_STEPS, file=sys.stderr, width=24, hidden=hidden)
                bars.append(shown.enter_context(bar))
            bars[0].update(int(share * _STEPS) - bars[0].pos)

        return packed_model(game, players, recipe, threads, advance)
