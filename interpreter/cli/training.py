"""Trains the learned players that a command needs, while its user watches."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from typing import Any

import click

from ..bots.learning.supply import CannotLearn, packed_model
from ..bots.seats import EXPERT, Models, recipe_of, stand_in_note
from ..game import Game
from ..words.text import counted
from .arguments import echo, title_of

_STEPS = 100


def models_for(tables: Sequence[tuple[Game, int, Iterable[str]]], threads: int) -> list[Models]:
    """Ctrl-C ends the command."""
    try:
        return [_watched(*table, threads) for table in tables]
    except KeyboardInterrupt:
        echo("Training was stopped, so no game was played.", err=True)
        raise SystemExit(1) from None


def _watched(game: Game, players: int, kinds: Iterable[str], threads: int) -> Models:
    """Nothing is shown for players that are in the cache."""
    recipes = {kind: recipe for kind in kinds if (recipe := recipe_of(kind, game.strategies))}
    title = f"Learning {title_of(game)} for {counted(players, 'player')}"
    models: dict[str, bytes] = {}
    with ExitStack() as shown:
        bars: list[Any] = []

        def advance(share: float) -> None:
            if not bars:
                # Beside the bar, it could make the line wrap.
                echo(title + f" ({len(recipes)} bots)" * (len(recipes) > 1), err=True)
                hidden = not sys.stderr.isatty()
                bar = click.progressbar(length=_STEPS, file=sys.stderr, width=24, hidden=hidden)
                bars.append(shown.enter_context(bar))
            bars[0].update(int((len(models) + share) / len(recipes) * _STEPS) - bars[0].pos)

        try:
            for kind, recipe in recipes.items():
                models[kind] = packed_model(game, players, recipe, threads, advance)
        except CannotLearn as error:
            for kind in [kind for kind in recipes if kind not in (*models, EXPERT)][:1]:
                echo(stand_in_note(kind, error), err=True)
    return models
