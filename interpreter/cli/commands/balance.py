"""`cardrules balance`."""

from typing import Any

import click

from ..arguments import Settings, as_arguments, game_options, json_flag, load_game, players_option
from ..run_options import (
    games_option,
    jobs_option,
    report_option,
    scheduler_option,
    seconds_option,
    seed_option,
)


@click.command("balance")
@click.argument("game")
@click.argument("changed", required=False)
@game_options
@players_option
@games_option("How many games of good play; by default, as many as there is time for.")
@seconds_option
@seed_option
@jobs_option
@scheduler_option
@report_option
@json_flag
def command(
    game: str, changed: str | None, variants: tuple[str, ...], settings: Settings, **flags: Any
) -> None:
    """Say whether a game, or a change to it, is sound under good play.

    A change is a second game, or else --with or --set.
    """
    from ..runs import Subject, pair_of
    from ..study import study_balance

    if changed is None and not variants and not settings:
        study_balance([Subject(load_game(game), as_arguments(game, (), {}))], **flags)
    else:
        study_balance(pair_of(game, changed, variants, settings), **flags)
