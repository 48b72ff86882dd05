"""`cardrules resume`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ...bots.seats import is_built_in
from ...source.base.problems import printable
from ..arguments import FILE, check_seats, seats_option

if TYPE_CHECKING:
    pass
from ..arguments import latest_save


@click.command("resume")
@click.argument("file", type=FILE, required=False)
@seats_option
def command(file: Path | None, seats: list[str] | None) -> None:
    """Go on with a saved game, by default the last one played."""
    from ...session.saves.record import read_record, restore
    from ...source.base import bundled
    from ..terminal_game import TerminalGame

    file = file or latest_save()
    if str(file) in bundled.games() and not file.exists():
        raise click.UsageError(
            f"'{file}' is a game, and not a save. Start it with 'cardrules play {file}', "
            "or go on with your last game with 'cardrules resume'."
        )
    match = restore(read_record(file), str(file))
    check_seats(match.game, seats)
    if seats and len(seats) != len(match.seats):
        raise click.UsageError(
            f"This game has {len(match.seats)} players, but --seats lists {len(seats)}."
        )
    # A save may come from a stranger, so it cannot make us run the Python that it names.
    if not seats and not all(is_built_in(k, match.game.strategies) for k in match.seats):
        listed = printable(",".join(match.seats))
        raise click.ClickException(
            f"'{file}' seats a bot of its own ({listed}). Say who plays with --seats."
        )
    match.seats = seats or match.seats
    match.credit_to_people(match.humans)
    TerminalGame(match, file).run()
