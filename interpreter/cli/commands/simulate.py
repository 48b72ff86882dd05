"""`cardrules simulate`."""

from typing import Any

import click

from ..arguments import Settings, as_arguments, load_game
from ..run_options import run_options, swept


@click.command("simulate")
@click.argument("game")
@run_options
def command(
    game: str, variants: tuple[str, ...], settings: Settings, sweep: list[Settings], **flags: Any
) -> None:
    """Play many games, and say what they show.

    The seats are random, or in a sweep good, unless --seats says otherwise.
    """
    from ..experiment import Experiment
    from ..runs import Subject

    changes = [settings | change for change in sweep or [{}]]
    subjects = [
        Subject(load_game(game, variants, c), as_arguments(game, variants, c)) for c in changes
    ]
    Experiment(**flags).simulate(subjects, swept(sweep))
