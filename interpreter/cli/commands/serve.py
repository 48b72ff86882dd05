"""`cardrules serve`."""

from pathlib import Path

import click

from ...source.base.problems import printable
from ..arguments import Settings, echo, game_options, load_game, note_if_not_native


@click.command("serve")
@click.argument("game", required=False)
@game_options
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, metavar="N")
@click.option(
    "--host", default="127.0.0.1", metavar="H", help="Listen here; 0.0.0.0 lets other devices in."
)
@click.option(
    "--pause",
    type=click.FloatRange(0, 10),
    default=0.7,
    metavar="SECONDS",
    help="The least time that a bot takes.",
)
@click.option(
    "--reaction-time",
    type=click.FloatRange(0, 3600),
    default=30,
    show_default=True,
    metavar="SECONDS",
    help="Pass for a person who keeps others waiting this long for a reaction; 0 never does.",
)
@click.option(
    "--folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the tables here, not in the usual folder for this port.",
)
def command(
    game: str | None,
    variants: tuple[str, ...],
    settings: Settings,
    port: int,
    host: str,
    pause: float,
    reaction_time: float,
    folder: Path | None,
) -> None:
    """Play in the browser, with friends and bots."""
    from ...session.table import Pace
    from ...web.host.game_list import GameList, Served
    from ...web.server import FolderInUse, Listener

    if game is None and (variants or settings):
        raise click.UsageError("--with and --set need a GAME.")
    served = Served(game, variants, load_game(game, variants, settings)) if game else None
    try:
        listener = Listener(host, port)
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", None) or "that is not an address"
        message = f"cannot listen on {host}, port {port}: {reason}. Try another --port or --host."
        raise click.ClickException(printable(message)) from None
    note_if_not_native("plays the bots more slowly, and expert and learned as search")
    try:
        listener.serve(GameList(served), folder, Pace(pause, reaction_time), echo)
    except FolderInUse as error:
        raise click.ClickException(printable(str(error))) from None
