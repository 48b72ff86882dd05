"""The command that opens a table in the browser."""

import click

from .arguments import Settings, game_options


@click.command()
@click.argument("game", required=False)
@game_options
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, metavar="N")
@click.option(
    "--host", default="127.0.0.1", metavar="H", help="Listen here; 0.0.0.0 lets other devices in."
)
def serve(
    game: str | None, variants: tuple[str, ...], settings: Settings, port: int, host: str
) -> None:
    """Play in the browser, with friends and bots."""
